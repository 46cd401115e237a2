//! The controller that takes a GameServer through its life. Each reconcile makes at most one transition.

mod hosting;
mod pod;
mod ports;
mod supervise;

use coracle_controllers::{
    resources::{NODES, PODS},
    runtime::{Context, Controller, Next, Notice, Queue},
};
use coracle_registry::{Change, DeleteOptions, Interest, ObjectKey, Propagation, Record};
use coracle_schema::{ApiError, Object, Reason, Result, time};
use hosting::Location;
use imbl::HashSet;
use ports::PortPool;

use crate::{
    names::{self, GAME_SERVERS},
    server::{GameServer, State},
    sidecars::Sidecars,
};

const COMPONENT: &str = "gameserver-controller";

#[derive(Clone, Default)]
pub(crate) struct Lifecycle {
    ports: PortPool,
    /// The servers whose Pod was seen to go. Agones reports that in other words than a Pod that is just not there.
    bereft: HashSet<ObjectKey>,
}

impl Controller for Lifecycle {
    type Key = ObjectKey;
    const NAME: &str = names::CONTROLLER;
    const MANAGER: &str = names::MANAGER;
    const INTEREST: Interest = Interest::In(&[GAME_SERVERS, PODS, NODES]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, context: &Context) {
        let record = change.record();
        if record.is(GAME_SERVERS) {
            self.ports.observe(change);
            if change.after().is_none() {
                self.bereft.remove(&record.key());
            }
            // A leader that is elected again has missed pings meanwhile, so its checks start afresh.
            if change.before().is_none() || change.after().is_none() {
                context.registry().transient::<Sidecars>().forget(record.uid());
            }
            queue.push(record.key());
        } else if record.is(PODS) {
            let key = GAME_SERVERS.key(record.namespace(), record.name());
            let Some(server) = context.get(&key) else { return };
            if change.after().is_none() && !server.is_deleting() {
                self.bereft.insert(key.clone());
            }
            queue.push(key);
        } else if hosting::node_has_moved(change) {
            queue.extend(context.list(GAME_SERVERS, "").iter().map(Record::key));
        }
    }

    fn reserve(&mut self, key: &ObjectKey, context: &Context) {
        self.ports.reserve(key, context.registry().random());
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        let Some(record) = context.get(key) else {
            return context.registry().remove_note(key).await.map(|()| Next::Idle);
        };
        let is_own = |pod: &Record| pod.controller().is_some_and(|owner| owner.uid == record.uid());
        let pod = context.get(&PODS.key(key.namespace(), key.name())).filter(is_own);
        let turn = Turn { server: GameServer::of(&record)?, record, pod, context };
        match (turn.server.status.state, turn.server.dev_address()) {
            _ if turn.record.is_deleting() => turn.finalize().await,
            (State::Unset | State::Unhealthy | State::Error, _) => Ok(Next::Idle),
            (State::Shutdown, _) => turn.shut_down().await,
            (State::PortAllocation, _) => turn.assign_ports(&self.ports).await,
            (_, Some(address)) => turn.follow_outside(address).await,
            (State::Creating, None) => turn.start().await,
            (_, None) => turn.supervise(self.bereft.contains(key)).await,
        }
    }
}

/// One look at one server.
struct Turn<'a> {
    context: &'a Context,
    record: Record,
    server: GameServer,
    pod: Option<Record>,
}

impl Turn<'_> {
    async fn assign_ports(&self, pool: &PortPool) -> Result<Next> {
        // A server that is newer than what was observed comes round again.
        let Some(numbers) = pool.reserved_for(&self.record) else { return Ok(Next::Idle) };
        self.enter(State::Creating, |server| ports::assign(server, &self.server.spec.ports, numbers)).await?;
        self.report(Notice::normal(COMPONENT, State::PortAllocation.name(), "Port allocated")).await
    }

    async fn start(&self) -> Result<Next> {
        let mut split = self.record.object()?;
        ports::split_dual_protocols(&mut split);
        if self.pod.is_none() {
            match pod::create(&split, self.context).await {
                Ok(_) => {}
                Err(error) if matches!(error.reason, Reason::Invalid | Reason::Forbidden) => {
                    return self.fail(error).await;
                }
                Err(error) => return Err(error),
            }
            let message = format!("Pod {} created", self.record.name());
            self.report(Notice::normal(COMPONENT, State::Creating.name(), message)).await?;
        }
        self.enter(State::Starting, ports::split_dual_protocols).await
    }

    async fn fail(&self, error: ApiError) -> Result<Next> {
        let now = time::seconds(self.context.now());
        self.enter(State::Error, |server| server.set_annotation(names::ERRORED_AT, &now)).await?;
        self.report(Notice::warning(COMPONENT, State::Error.name(), error.message)).await
    }

    /// A server with a development address has no Pod, and nothing checks its health.
    async fn follow_outside(&self, address: &str) -> Result<Next> {
        match self.server.status.state {
            State::Creating => {
                self.enter(State::Ready, |server| Location::outside(address).write(&self.server.spec, server)).await
            }
            State::RequestReady => self.enter(State::Ready, |_| {}).await,
            _ => self.keep_time(None).await,
        }
    }

    async fn shut_down(&self) -> Result<Next> {
        let options = DeleteOptions { propagation: Some(Propagation::Background), ..DeleteOptions::default() };
        self.context.delete(&self.record, options).await?;
        self.report(Notice::normal(COMPONENT, State::Shutdown.name(), "Deletion started")).await
    }

    /// A deleted server keeps its state, and goes after its Pod.
    async fn finalize(&self) -> Result<Next> {
        match &self.pod {
            Some(pod) if pod.is_deleting() => Ok(Next::Idle),
            Some(pod) => {
                self.context.delete(pod, DeleteOptions::default()).await?;
                let message = format!("Deleting Pod {}", pod.name());
                self.report(Notice::normal(COMPONENT, self.server.status.state.name(), message)).await
            }
            None => {
                let release = |server: &mut Object| {
                    server.remove_finalizer(names::FINALIZER);
                    // Manifests that were saved from older releases of Agones have this one.
                    server.remove_finalizer("agones.dev");
                };
                self.context.update(&self.record, release).await.map(|_| Next::Idle)
            }
        }
    }

    /// Writes a state, with whatever else changes with it. The write brings the next turn.
    async fn enter(&self, state: State, change: impl Fn(&mut Object)) -> Result<Next> {
        let transition = |server: &mut Object| {
            state.write(server);
            change(server);
        };
        self.context.update(&self.record, transition).await.map(|_| Next::Idle)
    }

    async fn report(&self, notice: Notice<'_>) -> Result<Next> {
        self.context.report(&self.record, notice).await;
        Ok(Next::Idle)
    }
}
