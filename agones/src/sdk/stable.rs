//! `agones.dev.sdk.SDK`: states, health, metadata and the server itself.

use chrono::TimeDelta;
use coracle_schema::{
    Tree,
    go::{format_duration, quote},
    names::{label_value, qualified_name},
    time,
};
use futures_util::{StreamExt, stream::BoxStream};

use super::{
    Outcome, Sdk,
    messages::{Duration, Empty, GameServer, KeyValue},
};
use crate::{
    rpc::{Code, Status},
    server::{State, mark_allocated},
    sidecars::STATE_CHANGE,
};

const METADATA_PREFIX: &str = "agones.dev/sdk-";

impl Sdk {
    pub(super) async fn ready(&self, _: Empty) -> Outcome<Empty> {
        self.enter(State::RequestReady, None).await
    }

    pub(super) async fn allocate(&self, _: Empty) -> Outcome<Empty> {
        self.enter(State::Allocated, None).await
    }

    pub(super) async fn shutdown(&self, _: Empty) -> Outcome<Empty> {
        self.enter(State::Shutdown, None).await
    }

    pub(super) async fn reserve(&self, Duration { seconds }: Duration) -> Outcome<Empty> {
        self.enter(State::Reserved, (seconds > 0).then(|| seconds.saturating_mul(1_000_000_000))).await
    }

    /// Health is checked by the leader, which may be another replica.
    pub(super) async fn ping(&self) {
        let now = self.context.now();
        self.sidecars().ping(&self.uid, now);
        if let Ok(record) = self.record() {
            // While storage is away, no server can be marked Unhealthy either.
            _ = self.context.registry().leave_note(&record.key(), now.to_rfc3339()).await;
        }
    }

    pub(super) async fn get_game_server(&self, _: Empty) -> Outcome<GameServer> {
        GameServer::of(&self.record()?)
    }

    pub(super) async fn watch_game_server(&self, _: Empty) -> Outcome<BoxStream<'static, Outcome<GameServer>>> {
        Ok(self.versions().await?.map(|record| GameServer::of(&record?)).boxed())
    }

    pub(super) async fn set_label(&self, KeyValue { key, value }: KeyValue) -> Outcome<Empty> {
        require_valid(qualified_name(&key), || format!("label key {}", quote(&key)))?;
        require_valid(label_value(&value), || format!("label value {} for key {}", quote(&value), quote(&key)))?;
        self.set_metadata("metadata.labels", &key, &value).await
    }

    pub(super) async fn set_annotation(&self, KeyValue { key, value }: KeyValue) -> Outcome<Empty> {
        require_valid(qualified_name(&key), || format!("annotation key {}", quote(&key)))?;
        self.set_metadata("metadata.annotations", &key, &value).await
    }

    async fn set_metadata(&self, map: &str, key: &str, value: &str) -> Outcome<Empty> {
        self.change(|_, object| {
            object.set_entry(map, &[METADATA_PREFIX, key].concat(), value);
            Ok(Empty {})
        })
        .await
    }

    /// Any state leads to any other, but nothing brings back a server that is Unhealthy or on its way out.
    async fn enter(&self, state: State, nanoseconds: Option<i64>) -> Outcome<Empty> {
        let now = self.context.now();
        let until = nanoseconds.map(|span| now + TimeDelta::nanoseconds(span));
        let entered = self.change(|server, object| {
            if server.is_leaving() || server.status.state == State::Unhealthy {
                return Ok(false);
            }
            match state {
                State::Allocated => mark_allocated(object, now),
                _ => state.write(object),
            }
            until.into_iter().for_each(|until| self.sidecars().reserve(&self.uid, until));
            object.set("status.reservedUntil", until.map(time::seconds));
            Ok(true)
        });
        // A server that went during the call was on its way out too.
        if entered.await.or_else(|error| if error.code() == Code::NotFound { Ok(false) } else { Err(error) })? {
            let span = nanoseconds.map(|span| format!(", for {}", format_duration(span))).unwrap_or_default();
            self.report(state.name(), format!("{STATE_CHANGE}{span}")).await;
        }
        Ok(Empty {})
    }
}

fn require_valid(faults: Vec<String>, what: impl FnOnce() -> String) -> Outcome<()> {
    if faults.is_empty() {
        return Ok(());
    }
    Err(Status::invalid_argument(format!("invalid {}: {}", what(), faults.join(", "))))
}
