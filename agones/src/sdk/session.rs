//! How the SDK's methods read, change and follow their server.

use std::{pin::pin, sync::Arc, time::Duration};

use coracle_controllers::runtime::{Context, Notice};
use coracle_registry::{Event, ListOptions, ObjectKey, Record, Registry, Request};
use coracle_schema::{ApiError, Object, Reason, selector::FieldSelector};
use futures_util::{
    StreamExt, TryStreamExt,
    future::ready,
    stream::{self, BoxStream},
};
use serde::Deserialize;

use super::Outcome;
use crate::{
    rpc::{Code, Status},
    server::{GameServer, State},
    sidecars::{self, Sidecars},
};

/// How long a call waits, in real time, for a new server to get its Pod.
const START_PATIENCE: Duration = Duration::from_secs(5);

/// The SDK of one server.
pub(super) struct Sdk {
    pub(super) context: Context,
    pub(super) uid: String,
    key: ObjectKey,
}

impl Sdk {
    /// It is looked up for each call, since a restore replaces it while a stream of pings is open.
    pub(super) fn sidecars(&self) -> Arc<Sidecars> {
        self.context.registry().transient()
    }

    /// A sidecar answers only once its Pod runs. A state written before that would skip the Pod.
    pub(super) async fn of(registry: Arc<Registry>, server: &Record) -> Outcome<Self> {
        let sdk = Self {
            context: Context::acting_as(registry, "agones-sdk", "sdk-server"),
            uid: server.uid().into(),
            key: server.key(),
        };
        let mut state = state_of(server)?;
        if is_starting(state) {
            let mut versions = pin!(sdk.versions().await?.take_until(tokio::time::sleep(START_PATIENCE)));
            while is_starting(state)
                && let Some(record) = versions.try_next().await?
            {
                state = state_of(&record)?;
            }
        }
        if is_starting(state) || state == State::Error {
            let name = server.name();
            return Err(Status::unavailable(format!(
                "the GameServer {name} has no sidecar: its state is {}",
                state.name()
            )));
        }
        Ok(sdk)
    }

    pub(super) fn record(&self) -> Outcome<Record> {
        self.context.get(&self.key).filter(|record| record.uid() == self.uid).ok_or_else(|| self.gone())
    }

    pub(super) fn read(&self) -> Outcome<GameServer> {
        GameServer::of(&self.record()?).map_err(failure)
    }

    /// Decides on the server's latest state and writes the result in one step, so that racing calls all count.
    pub(super) async fn change<T>(&self, mut decide: impl FnMut(GameServer, &mut Object) -> Outcome<T>) -> Outcome<T> {
        let mut decision = None;
        let attempt = |object: &mut Object| {
            let server = GameServer::deserialize(&**object).map_err(ApiError::internal)?;
            let outcome = if object.meta().uid() == self.uid { decide(server, object) } else { Err(self.gone()) };
            decision.insert(outcome).as_ref().map(drop).map_err(|refusal| ApiError::bad_request(refusal.message()))
        };
        let written = self.context.registry().modify(&self.request()?, attempt).await;
        match (written, decision) {
            (_, Some(Err(refusal))) => Err(refusal),
            (Err(error), _) => Err(failure(error)),
            (Ok(_), decision) => decision.unwrap_or_else(|| Err(self.gone())),
        }
    }

    /// The server as it is, then after each write, until it is gone.
    pub(super) async fn versions(&self) -> Outcome<BoxStream<'static, Outcome<Record>>> {
        let (mut request, uid) = (self.request()?, self.uid.clone());
        let field_selector = FieldSelector::equals("metadata.name", &std::mem::take(&mut request.name));
        let options = ListOptions { field_selector, ..ListOptions::default() };
        let watch = self.context.registry().watch(&request, &options).await.map_err(failure)?;
        self.record()?;
        let batches = stream::unfold(watch, |mut watch| async { Some((watch.next().await?, watch)) });
        let events = batches.map_ok(|events| stream::iter(events).map(Ok)).map_err(failure).try_flatten();
        let living = events.map_ok(move |event| match event {
            Event::Added(record) | Event::Modified(record) if record.uid() == uid => Some(record),
            _ => None,
        });
        Ok(living.scan((), |(), version| ready(version.transpose())).boxed())
    }

    pub(super) async fn report(&self, reason: &str, message: String) {
        if let Ok(record) = self.record() {
            self.context.report(&record, Notice::normal(sidecars::COMPONENT, reason, message)).await;
        }
    }

    fn request(&self) -> Outcome<Request> {
        self.context.request(&self.key, "").map_err(failure)
    }

    fn gone(&self) -> Status {
        Status::not_found(format!("the GameServer {} is gone", self.key.name()))
    }
}

fn state_of(record: &Record) -> Outcome<State> {
    GameServer::of(record).map(|server| server.status.state).map_err(failure)
}

fn is_starting(state: State) -> bool {
    matches!(state, State::PortAllocation | State::Creating | State::Starting)
}

pub(super) fn failure(error: ApiError) -> Status {
    let code = match error.reason {
        Reason::NotFound => Code::NotFound,
        Reason::Invalid | Reason::BadRequest | Reason::RequestEntityTooLarge => Code::InvalidArgument,
        Reason::Forbidden => Code::PermissionDenied,
        Reason::ServiceUnavailable => Code::Unavailable,
        _ => Code::Unknown,
    };
    Status::new(code, error.message)
}
