//! Forks that a client asks for. Each lasts as long as its object.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::Arc,
    time::Duration,
};

use async_trait::async_trait;
use chrono::Utc;
use coracle_registry::{
    Context, Effect, Record,
    custom::{rules::delay, words::*},
};
use coracle_schema::{ApiError, Object, Result, Tree, check::Check, time};
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::sync::oneshot;

use crate::{
    Controls, Snapshot,
    clock::later,
    kind::{AGE, Kind, Serving, duration, unchanged},
};

const DEFAULT_LIFETIME: Duration = Duration::from_secs(3600);

pub(crate) const KIND: Kind = Kind {
    name: "Fork",
    plural: "forks",
    schema,
    columns: &[
        ["Server", "string", ".status.server"],
        ["Kubeconfig", "string", ".status.kubeconfigPath"],
        ["Snapshot", "string", ".spec.snapshot"],
        ["Expires", "string", ".status.expirationTimestamp"],
        AGE,
    ],
    serving: Serving::Stored(rules, || Arc::new(Fork)),
};

/// What can make a whole cluster, which the controls cannot.
#[async_trait]
pub trait Host: Send + Sync {
    /// Starts a copy of a snapshot that listens on a free port.
    async fn fork(&self, snapshot: &Snapshot) -> Result<Forked>;
}

/// A fork that listens.
pub struct Forked {
    /// Its URL.
    pub server: String,
    /// Its administrator's token.
    pub token: String,
    /// Its certificate authority, as PEM.
    pub certificate_authority: String,
    /// Its kubeconfig.
    pub kubeconfig: String,
    /// Where that lies.
    pub kubeconfig_path: String,
    /// Holds the fork. To await it closes the fork and waits for its port, and to drop it only closes it.
    pub close: BoxFuture<'static, ()>,
}

/// A cluster's forks, by their objects' uids.
pub(crate) struct Forks {
    host: Box<dyn Host>,
    live: Mutex<HashMap<String, Live>>,
}

struct Live {
    /// There is none while the fork starts.
    close: Option<BoxFuture<'static, ()>>,
    /// Its timer ends when this is dropped.
    _timer: oneshot::Sender<()>,
}

impl Forks {
    pub fn new(host: Box<dyn Host>) -> Self {
        Self { host, live: Mutex::default() }
    }

    pub fn end_all(&self) {
        let all = std::mem::take(&mut *self.live.lock());
        drop(all);
    }

    async fn end(&self, uid: &str) {
        let live = self.live.lock().remove(uid);
        if let Some(close) = live.and_then(|live| live.close) {
            close.await;
        }
    }
}

fn schema() -> Value {
    let status = ["server", "token", "certificateAuthority", "kubeconfig", "kubeconfigPath", "expirationTimestamp"];
    object([
        ("spec", strict([("snapshot", text()), ("lifetime", text())])),
        ("status", object(status.map(|field| (field, text())))),
    ])
}

fn rules(spec: &Check<'_>, old: Option<&Object>, controls: &Controls) -> Result<()> {
    if let Some(old) = old {
        return unchanged(spec, old);
    }
    let lifetime = spec.field("lifetime").if_set();
    lifetime.must(duration(spec.text("lifetime")) != Some(Duration::ZERO), "must be longer than zero");
    delay(&spec.field("lifetime"));
    controls.require_own_storage(KIND.name)?;
    spec.at("snapshot").as_str().map_or(Ok(()), |name| controls.saved(name).map(drop))
}

struct Fork;

#[async_trait]
impl Effect for Fork {
    async fn written(&self, record: Record, context: Context<'_>) -> Result<Record> {
        let (controls, object) = (Controls::of(context.registry)?, record.object()?);
        let lifetime = duration(object.text("spec.lifetime")).unwrap_or(DEFAULT_LIFETIME);
        if object.has("status") || object.meta().is_deleting() || !controls.begin_life(&record, lifetime) {
            return Ok(record);
        }
        let started = controls.start_fork(&record, object.at("spec.snapshot").as_str(), lifetime).await;
        if started.is_err() {
            controls.forks.end(record.uid()).await;
        }
        controls.or_withdraw(&record, started).await
    }

    async fn removed(&self, record: &Record, context: Context<'_>) -> Result<()> {
        Controls::of(context.registry)?.forks.end(record.uid()).await;
        Ok(())
    }
}

impl Controls {
    /// Sets a fork's timer, unless it has one. That keeps real time, since it guards against a test that has died.
    fn begin_life(self: &Arc<Self>, record: &Record, lifetime: Duration) -> bool {
        let (timer, ended) = oneshot::channel();
        match self.forks.live.lock().entry(record.uid().into()) {
            Entry::Occupied(_) => return false,
            Entry::Vacant(place) => _ = place.insert(Live { close: None, _timer: timer }),
        }
        let (controls, record) = (Arc::downgrade(self), record.clone());
        tokio::spawn(async move {
            if tokio::time::timeout(lifetime, ended).await.is_err()
                && let Some(controls) = controls.upgrade()
            {
                controls.forks.end(record.uid()).await;
                // It fails only if the cluster has stopped.
                _ = controls.withdraw(&record).await;
            }
        });
        true
    }

    async fn start_fork(&self, record: &Record, snapshot: Option<&str>, lifetime: Duration) -> Result<Record> {
        let expiry = time::seconds(later(Utc::now(), lifetime));
        let snapshot = match snapshot {
            Some(name) => self.saved(name)?,
            None => self.save().await?,
        };
        let fork = self.forks.host.fork(&snapshot).await?;
        let status = json!({
            "server": fork.server, "token": fork.token, "certificateAuthority": fork.certificate_authority,
            "kubeconfig": fork.kubeconfig, "kubeconfigPath": fork.kubeconfig_path, "expirationTimestamp": expiry,
        });
        let request = self.request(KIND.plural, record.name())?;
        let ended = || ApiError::conflict(request.subject(), "the fork was deleted or expired while it started");
        self.forks.live.lock().get_mut(record.uid()).ok_or_else(ended)?.close = Some(fork.close);
        let show = |object: &mut Object| {
            object.set("status", status.clone());
            if object.meta().uid() == record.uid() { Ok(()) } else { Err(ended()) }
        };
        self.annex.rewrite(&request, show).await
    }
}
