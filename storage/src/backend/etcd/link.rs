//! Keeps one connection to some member of etcd, and the mirror following through it.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use super::ConnectError;
use super::client::{Client, Member};
use super::follower::{Events, Follower};
use crate::Error;

/// The least time from one round of attempts to the next.
const RETRY_INTERVAL: Duration = Duration::from_millis(100);
/// How long a start waits for an etcd that may be starting too.
const START_PATIENCE: Duration = Duration::from_secs(3);

/// What calls go through.
#[derive(Clone)]
pub(super) struct Link(watch::Sender<State>);

enum State {
    /// Calls wait while the connection is broken, since the next member may be there at once.
    Connected(Arc<Client>),
    /// Every member has been tried, so calls fail without waiting.
    Away(Error),
}

impl Link {
    pub(super) fn new() -> Self {
        Self(watch::Sender::new(State::Away(Error::Closed)))
    }

    /// A connection through which the mirror follows etcd.
    pub(super) async fn client(&self) -> Result<Arc<Client>, Error> {
        self.wait_for(|state| match state {
            State::Connected(client) => (!client.is_broken()).then(|| Ok(Arc::clone(client))),
            State::Away(error) => Some(Err(error.clone())),
        })
        .await
    }

    /// Waits, for however long, until there is such a connection.
    pub(super) async fn connected(&self) {
        self.wait_for(|state| matches!(state, State::Connected(client) if !client.is_broken()).then_some(())).await;
    }

    /// Lets go of the connection, and fails calls until there is another.
    pub(super) fn fail(&self, error: Error) {
        self.0.send_replace(State::Away(error));
    }

    async fn wait_for<T>(&self, pick: impl Fn(&State) -> Option<T>) -> T {
        let mut states = self.0.subscribe();
        loop {
            if let Some(picked) = pick(&states.borrow_and_update()) {
                return picked;
            }
            // The sender is `self`, so it has not gone.
            _ = states.changed().await;
        }
    }
}

/// The work behind a link.
pub(super) struct Keeper<M> {
    pub(super) link: Link,
    /// The first is tried first.
    pub(super) members: Vec<Member>,
    pub(super) follower: Follower<M>,
}

impl<M: Send + Sync> Keeper<M> {
    /// Fills the mirror, and gives the work that keeps it up to date from then on.
    pub(super) async fn start(mut self) -> Result<impl Future<Output = ()> + Send, ConnectError> {
        let deadline = Instant::now() + START_PATIENCE;
        loop {
            let next_round = Instant::now() + RETRY_INTERVAL;
            match self.attach().await {
                Ok(attached) => return Ok(self.run(attached)),
                Err(ConnectError::Unreachable(_)) if Instant::now() < deadline => sleep_until(next_round).await,
                Err(error) => return Err(error),
            }
        }
    }

    async fn run(mut self, first: (Arc<Client>, Events)) {
        let mut attached = Ok(first);
        loop {
            let next_round = Instant::now() + RETRY_INTERVAL;
            match attached {
                Ok((client, events)) => tokio::select! {
                    _ = self.follower.follow(&client, events) => {}
                    () = client.broken() => {}
                },
                Err(ConnectError::Unreachable(reason)) => self.link.fail(Error::Unavailable { reason }),
                Err(other) => self.link.fail(Error::Unavailable { reason: other.to_string() }),
            }
            sleep_until(next_round).await;
            attached = self.attach().await;
        }
    }

    /// Tries each member once. The one that serves goes last in the next round, which begins when it has failed.
    async fn attach(&mut self) -> Result<(Arc<Client>, Events), ConnectError> {
        let mut reasons = Vec::new();
        for _ in 0..self.members.len() {
            let member = self.members[0].clone();
            self.members.rotate_left(1);
            match self.attach_to(&member).await {
                Err(ConnectError::Unreachable(reason)) => reasons.push(reason),
                settled => return settled,
            }
        }
        Err(ConnectError::Unreachable(reasons.join("; ")))
    }

    async fn attach_to(&mut self, member: &Member) -> Result<(Arc<Client>, Events), ConnectError> {
        let client = Arc::new(member.connect().await?);
        let events = self.follower.attach(&client).await?;
        self.link.0.send_replace(State::Connected(Arc::clone(&client)));
        Ok((client, events))
    }
}
