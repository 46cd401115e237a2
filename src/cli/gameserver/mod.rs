//! `coracle gameserver run`: real processes behind GameServers. It plays the kubelet's part for the game's container.

mod client;
mod game;
mod relay;
mod target;

use std::{collections::HashMap, path::PathBuf, process::ExitCode, sync::Arc, time::Duration};

use clap::{ArgGroup, Args, Subcommand};
use client::Client;
use coracle_agones::server::{GameServer, State};
use coracle_schema::Object;
use game::{Game, Launcher};
use serde::Deserialize;
use target::Target;
use tokio::{
    signal::unix::{SignalKind, signal},
    sync::{Semaphore, watch},
    task::JoinSet,
};

use super::{Outcome, process, signals};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The most time that a game gets between SIGTERM and SIGKILL when this command is itself stopping.
const LAST_GRACE: Duration = Duration::from_secs(5);

#[derive(Subcommand)]
pub enum Command {
    /// Run a game behind a GameServer, or one process for each server of a Fleet
    Run(Run),
}

#[derive(Args)]
#[command(group = ArgGroup::new("target").required(true))]
pub struct Run {
    /// The GameServer
    #[arg(group = "target")]
    name: Option<String>,
    /// The Fleet, in place of one GameServer
    #[arg(long, group = "target", value_name = "NAME")]
    fleet: Option<String>,
    /// The namespace [default: that of the kubeconfig's context]
    #[arg(long, short)]
    namespace: Option<String>,
    /// The running cluster's kubeconfig [default: $KUBECONFIG, or .coracle/kubeconfig]
    #[arg(long, value_name = "PATH")]
    kubeconfig: Option<PathBuf>,
    /// The most games at once; further servers wait for one to end
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..))]
    max_processes: u16,
    /// The game, in which {port}, {port:NAME}, {address} and {name} stand for those of its server
    #[arg(last = true, required = true)]
    command: Vec<String>,
}

impl Command {
    pub async fn run(self) -> Outcome {
        let Self::Run(run) = self;
        run.run().await.map_err(|error| error as _)
    }
}

impl Run {
    async fn run(self) -> Result<ExitCode> {
        // The games are outside the terminal's process group, so they would not hear it close.
        let (stop, mut hangup) = (signals::stop_request()?, signal(SignalKind::hangup())?);
        let client = Client::connect(self.kubeconfig, self.namespace).await?;
        let target = match self.fleet {
            Some(fleet) => Target::Fleet(fleet),
            None => Target::Server(self.name.unwrap_or_default()),
        };
        process::adopt_orphans()?;
        let was_simulated = target.take_over(&client).await?;
        let launcher = Launcher { client, command: self.command, room: Semaphore::new(self.max_processes.into()) };
        let mut games = Games { launcher: Arc::new(launcher), stops: HashMap::new(), running: JoinSet::new() };
        let outcome = tokio::select! {
            outcome = games.follow(&target) => outcome,
            () = stop => Ok(ExitCode::SUCCESS),
            _ = hangup.recv() => Ok(ExitCode::SUCCESS),
        };
        // If the cluster has gone, there is nothing to put back.
        if was_simulated {
            _ = tokio::time::timeout(LAST_GRACE, target.hand_back(&games.launcher.client)).await;
        }
        games.stop_all().await;
        process::kill_orphans();
        outcome
    }
}

/// The games that have been started.
struct Games {
    launcher: Arc<Launcher>,
    /// By its server's uid, how each is told to stop and within what time.
    stops: HashMap<String, watch::Sender<Option<Duration>>>,
    running: JoinSet<Result<u8>>,
}

impl Games {
    /// Runs until a single server's game ends, or something fails.
    async fn follow(&mut self, target: &Target) -> Result<ExitCode> {
        let mut watch = self.launcher.client.watch(&target.servers()).await?;
        let is_single = matches!(target, Target::Server(_));
        loop {
            tokio::select! {
                event = watch.next() => {
                    let (object, is_gone) = event?;
                    if !self.observe(object, is_gone)? && is_single && self.running.is_empty() {
                        return Err(format!("{target} ended before its game began").into());
                    }
                }
                Some(ended) = self.running.join_next() => match ended?? {
                    code if is_single => return Ok(code.into()),
                    _ => {}
                },
            }
        }
    }

    /// Starts or stops a server's game, and tells whether the server lives on.
    fn observe(&mut self, object: Object, is_gone: bool) -> Result<bool> {
        let (server, uid) = (GameServer::deserialize(&*object)?, object.meta().uid());
        if is_gone || server.is_leaving() || matches!(server.status.state, State::Unhealthy | State::Error) {
            if let Some(stop) = self.stops.remove(uid) {
                stop.send_replace(Some(game::grace_period(&object)));
            }
            return Ok(false);
        }
        if server.is_manual() && !server.status.node_name.is_empty() && !self.stops.contains_key(uid) {
            let (stop, stop_request) = watch::channel(None);
            self.stops.insert(uid.into(), stop);
            self.running.spawn(Game::new(self.launcher.clone(), &object, server).run(stop_request));
        }
        Ok(true)
    }

    async fn stop_all(mut self) {
        for stop in self.stops.values() {
            stop.send_replace(Some(LAST_GRACE));
        }
        // A game that was given longer is killed when its task is dropped.
        _ = tokio::time::timeout(LAST_GRACE + Duration::from_secs(1), async {
            while self.running.join_next().await.is_some() {}
        })
        .await;
        self.running.shutdown().await;
    }
}
