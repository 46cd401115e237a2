//! One server's game, from its command line to the report of its exit.

use std::{sync::Arc, time::Duration};

use coracle_agones::{
    names::{GAME_CONTAINER, GRPC_PORT_VARIABLE, HTTP_PORT_VARIABLE},
    server::{GameServer, Status},
};
use coracle_schema::{Meta, Object, Tree};
use serde_json::{Value, json};
use tokio::{
    process::Command,
    sync::{Semaphore, watch},
    time::Instant,
};

use super::{Result, client::Client, relay::Relay};
use crate::cli::process::Group;

/// A Fleet replaces an ended server at once, so a game that cannot start is reported no sooner than this.
const SHORTEST_LIFE: Duration = Duration::from_secs(1);

/// What all games share.
pub struct Launcher {
    pub client: Client,
    pub command: Vec<String>,
    /// How many more games may start.
    pub room: Semaphore,
}

pub struct Game {
    launcher: Arc<Launcher>,
    name: String,
    uid: String,
    status: Status,
}

impl Game {
    pub fn new(launcher: Arc<Launcher>, object: &Object, server: GameServer) -> Self {
        Self { launcher, name: object.meta().name().into(), uid: object.meta().uid().into(), status: server.status }
    }

    /// Runs the game until it exits or is told to stop, and gives its exit code.
    pub async fn run(self, mut stop: watch::Receiver<Option<Duration>>) -> Result<u8> {
        let name = &self.name;
        if self.launcher.room.available_permits() == 0 {
            eprintln!("coracle: {name} waits for another game to end; --max-processes allows more");
        }
        let _place = tokio::select! {
            biased;
            _ = stop.changed() => return Ok(0),
            place = self.launcher.room.acquire() => place?,
        };
        let relay = Relay::open(&self.launcher, name).await?;
        let mut command = self.command(&relay)?;
        let spawned = Group::spawn(&mut command);
        let mut group = spawned.map_err(|error| format!("cannot run {:?}: {error}", command.as_std().get_program()))?;
        let (started, Relay { grpc_port, http_port, .. }) = (Instant::now(), &relay);
        eprintln!("coracle: {name} has started, with its SDK on ports {grpc_port} (gRPC) and {http_port} (REST)");

        let code = tokio::select! {
            code = group.wait() => code?,
            _ = stop.changed() => {
                let grace = stop.borrow().unwrap_or_default();
                group.terminate(grace).await?
            }
        };
        drop(group);
        eprintln!("coracle: {name} has exited with code {code}");
        if code != 0 && stop.borrow().is_none() {
            tokio::time::sleep_until(started + SHORTEST_LIFE).await;
        }
        // The Pod, or the whole cluster, may have gone first.
        _ = self.report_exit(code).await;
        Ok(code)
    }

    fn command(&self, relay: &Relay) -> Result<Command> {
        let Status { address, ports, .. } = &self.status;
        let first_port = ports.first().map(|port| port.port.to_string());
        let mut values = vec![("{name}".into(), self.name.clone()), ("{address}".into(), address.clone())];
        values.extend(first_port.clone().map(|port| ("{port}".into(), port)));
        values.extend(ports.iter().map(|port| (format!("{{port:{}}}", port.name), port.port.to_string())));
        let fill = |word: &String| values.iter().fold(word.clone(), |word, (hole, value)| word.replace(hole, value));
        let words: Vec<_> = self.launcher.command.iter().map(fill).collect();
        if let Some(word) = words.iter().find(|word| word.contains("{port}") || word.contains("{port:")) {
            return Err(format!("{word:?} names a port that the GameServer {} does not have", self.name).into());
        }
        let (program, arguments) = words.split_first().ok_or("there is no command to run")?;
        let mut command = Command::new(program);
        command
            .args(arguments)
            .env(GRPC_PORT_VARIABLE, relay.grpc_port.to_string())
            .env(HTTP_PORT_VARIABLE, relay.http_port.to_string())
            .env("CORACLE_GAME_NAME", &self.name)
            .env("CORACLE_GAME_ADDRESS", address)
            .envs(first_port.map(|port| ("CORACLE_GAME_PORT", port)));
        Ok(command)
    }

    /// Ends the server's Pod as its kubelet would. The controller draws the consequences.
    async fn report_exit(&self, code: u8) -> Result<()> {
        let (client, path) = (&self.launcher.client, self.launcher.client.pod_status_path(&self.name));
        let mut pod = client.get(&path).await?;
        if Meta::of(&pod).is_deleting() || !Meta::of(&pod).owner_references().any(|owner| owner.uid == self.uid) {
            return Ok(());
        }
        let game = Meta::of(&pod).annotation(GAME_CONTAINER).unwrap_or_default().to_owned();
        for container in pod.items_mut("status.containerStatuses") {
            let code = if container.text("name") == game { code } else { 0 };
            let (reason, started_at) =
                (if code == 0 { "Completed" } else { "Error" }, container.at("state.running.startedAt"));
            container
                .set("state", json!({"terminated": {"exitCode": code, "reason": reason, "startedAt": started_at}}));
            container.set("ready", false);
            container.set("started", false);
        }
        let phase = if code == 0 { "Succeeded" } else { "Failed" };
        let status = json!({"phase": phase, "containerStatuses": pod.at("status.containerStatuses")});
        client.patch(&path, &json!({"metadata": {"uid": Meta::of(&pod).uid()}, "status": status})).await.map(drop)
    }
}

/// How long a server's game is given between SIGTERM and SIGKILL.
pub fn grace_period(server: &Value) -> Duration {
    Duration::from_secs(server.at("spec.template.spec.terminationGracePeriodSeconds").as_u64().unwrap_or(30))
}
