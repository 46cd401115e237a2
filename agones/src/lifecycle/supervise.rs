//! A server that has had its Pod: what the Pod's fate, the node, the game and the clock do to it.

use coracle_controllers::runtime::{Next, Notice};
use coracle_schema::{
    Result, Tree,
    time::{self, Time},
};
use serde_json::Value;

use super::{
    COMPONENT, Turn,
    hosting::{Ending, Location, Pod},
};
use crate::{
    server::State,
    sidecars::{self, Sidecars},
};

const POD_ISSUE: (&str, &str) = ("health-controller", "Issue with Gameserver pod");
const POD_MISSING: (&str, &str) = ("missing-pod-controller", "Pod is missing");
const NODE_MOVED: (&str, &str) = ("migration-controller", "Node migration occurred");
const PINGS_MISSED: (&str, &str) = (sidecars::COMPONENT, "Health check failure");

impl Turn<'_> {
    pub(super) async fn supervise(&self, saw_pod_go: bool) -> Result<Next> {
        let Some(pod_record) = &self.pod else {
            return self.give_up(if saw_pod_go { POD_ISSUE } else { POD_MISSING }).await;
        };
        // However its containers end, a Pod that is being deleted counts once it is gone.
        if pod_record.is_deleting() {
            return self.keep_time(None).await;
        }
        let pod: Pod = pod_record.view()?;
        match pod.ending() {
            Some(Ending::Failed) => return self.give_up(POD_ISSUE).await,
            Some(Ending::Succeeded) => {
                self.enter(State::Shutdown, |_| {}).await?;
                return self
                    .report(Notice::normal("succeeded-controller", "Shutdown", "Pod is in Succeeded state"))
                    .await;
            }
            None => {}
        }

        let (status, is_running) = (&self.server.status, pod.is_running(&self.server.spec.container));
        if let Some(location) = pod.location(self.context)? {
            match status.state {
                State::Starting => return self.place(State::Scheduled, &location).await,
                State::RequestReady if status.node_name.is_empty() => return self.place(status.state, &location).await,
                _ if !status.node_name.is_empty() && !location.matches(status) => return self.migrate(&location).await,
                _ => {}
            }
        }
        match status.state {
            State::Scheduled if is_running && !self.server.is_manual() => self.request_ready().await,
            State::RequestReady if !status.node_name.is_empty() => {
                self.enter(State::Ready, |_| {}).await?;
                self.report(Notice::normal(COMPONENT, State::Ready.name(), "SDK.Ready() complete")).await
            }
            _ => self.keep_time(self.health_deadline(is_running)).await,
        }
    }

    /// Acts on the end of a reservation or on a health deadline, whichever comes first, or waits for it.
    pub(super) async fn keep_time(&self, health_deadline: Option<Time>) -> Result<Next> {
        match [health_deadline, self.reservation_end()].into_iter().flatten().min() {
            None => Ok(Next::Idle),
            Some(time) if time > self.context.now() => Ok(Next::At(time)),
            due if due == health_deadline => self.give_up(PINGS_MISSED).await,
            Some(_) => self.request_ready().await,
        }
    }

    fn health_deadline(&self, is_running: bool) -> Option<Time> {
        let (sidecars, health) = (self.context.registry().transient::<Sidecars>(), self.server.spec.health);
        if is_running && self.server.is_manual() && !health.disabled {
            if let Some(ping) = self.context.registry().note(&self.record.key()).as_deref().and_then(time::parse) {
                sidecars.ping(self.record.uid(), ping);
            }
            return sidecars.health_deadline(self.record.uid(), health, self.context.now());
        }
        sidecars.stop_health_checks(self.record.uid());
        None
    }

    fn reservation_end(&self) -> Option<Time> {
        let status = &self.server.status;
        let shown = time::parse(status.reserved_until.as_ref().filter(|_| status.state == State::Reserved)?)?;
        Some(self.context.registry().transient::<Sidecars>().reservation_end(self.record.uid(), shown))
    }

    /// What the sidecar does when the game calls Ready, and when a reservation ends.
    async fn request_ready(&self) -> Result<Next> {
        self.enter(State::RequestReady, |server| server.set("status.reservedUntil", Value::Null)).await?;
        self.report(Notice::normal(sidecars::COMPONENT, State::RequestReady.name(), sidecars::STATE_CHANGE)).await
    }

    async fn place(&self, state: State, location: &Location) -> Result<Next> {
        self.enter(state, |server| location.write(&self.server.spec, server)).await?;
        self.report(Notice::normal(COMPONENT, state.name(), "Address and port populated")).await
    }

    /// Players may have the old address of a server that has been Ready.
    async fn migrate(&self, location: &Location) -> Result<Next> {
        let state = self.server.status.state;
        if !state.is_before_ready() {
            return self.give_up(NODE_MOVED).await;
        }
        self.enter(state, |server| location.write(&self.server.spec, server)).await?;
        self.report(Notice::warning(NODE_MOVED.0, state.name(), "Address updated due to Node migration")).await
    }

    async fn give_up(&self, (component, message): (&str, &str)) -> Result<Next> {
        self.enter(State::Unhealthy, |_| {}).await?;
        self.report(Notice::warning(component, State::Unhealthy.name(), message)).await
    }
}
