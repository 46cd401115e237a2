//! One cluster's controls, and their place between its API and its clients.

use std::sync::{Arc, OnceLock, Weak};

use axum::response::Response;
use coracle_api::{Attempt, Events, Filter};
use coracle_controllers::runtime::{Registration, Runtime};
use coracle_registry::{DeleteOptions, Preconditions, Record, Registry, Request, Store, Watch, no_such_resource};
use coracle_schema::{ApiError, Reason, Result};
use futures_util::{FutureExt, future::BoxFuture};

use crate::{
    Host, Observer,
    fault::Faults,
    fork::Forks,
    kind::{self, API_VERSION},
    log::Log,
    snapshot::Snapshots,
};

/// Where a cluster's objects are kept, which decides what may be done to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeping {
    /// In this process alone.
    Memory,
    /// In a data folder.
    Folder,
    /// In an etcd that other replicas may share.
    Etcd,
}

/// What the controls need from whoever puts a cluster together.
pub struct Setup {
    /// Where the objects are kept.
    pub keeping: Keeping,
    /// The controllers, which do not run yet.
    pub controllers: Vec<Registration>,
    /// What starts forks.
    pub host: Box<dyn Host>,
    /// What is told of each request.
    pub observer: Option<Observer>,
}

/// The controls of one cluster. They hold its controllers, which they stop, copy and wait for.
pub struct Controls {
    pub(crate) registry: Arc<Registry>,
    pub(crate) annex: Arc<Registry>,
    pub(crate) runtime: Runtime,
    pub(crate) keeping: Keeping,
    pub(crate) faults: Faults,
    pub(crate) forks: Forks,
    pub(crate) snapshots: Snapshots,
    pub(crate) log: Log,
    /// Held by a snapshot, a restore or an advance of the clock, none of which may see another half done.
    pub(crate) turn: tokio::sync::Mutex<()>,
}

/// How the kinds, which all clusters share, find the controls from the annex.
#[derive(Default)]
struct Owner(OnceLock<Weak<Controls>>);

impl Controls {
    /// The controls of a registry whose map [serves](crate::serve) them.
    pub fn new(registry: Arc<Registry>, Setup { keeping, controllers, host, observer }: Setup) -> Arc<Self> {
        let annex = Registry::new(Store::in_memory(Default::default()), kind::map(), vec![Arc::new(kind::Rules)]);
        let annex = Arc::new(annex.with_clock(registry.clock().clone()));
        registry.set_annex(annex.clone());
        let controls = Arc::new(Self {
            runtime: Runtime::new(registry.clone(), controllers),
            faults: Faults::new(registry.clone(), annex.clone()),
            forks: Forks::new(host),
            snapshots: Snapshots::default(),
            log: Log::new(observer),
            turn: Default::default(),
            keeping,
            registry,
            annex,
        });
        controls.annex.transient::<Owner>().0.get_or_init(|| Arc::downgrade(&controls));
        controls
    }

    /// The cluster's controllers.
    pub fn runtime(&self) -> &Runtime {
        &self.runtime
    }

    /// Ends the controllers, the forks, and whatever a fault holds. A client may keep the rest alive.
    pub fn close(&self) {
        self.annex.close().now_or_never();
        drop(self.runtime.stop());
        self.forks.end_all();
        self.faults.clear();
    }

    pub(crate) fn of(annex: &Registry) -> Result<Arc<Self>> {
        let controls = annex.transient::<Owner>().0.get().and_then(Weak::upgrade);
        controls.ok_or_else(|| ApiError::new(Reason::ServiceUnavailable, "the cluster has stopped"))
    }

    /// A request of the server's own for one of the controls' objects.
    pub(crate) fn request(&self, plural: &str, name: &str) -> Result<Request> {
        self.annex.request(API_VERSION, plural, "", name)
    }

    /// Deletes one of the controls' objects, unless it is gone or another has taken its name.
    pub(crate) async fn withdraw(&self, record: &Record) -> Result<()> {
        let map = self.annex.storage_map();
        let endpoint = map.endpoint_for_key(&record.key()).ok_or_else(no_such_resource)?;
        let preconditions = Preconditions { uid: Some(record.uid().into()), resource_version: None };
        let options = DeleteOptions { preconditions, ..DeleteOptions::default() };
        match self.annex.delete(&self.request(&endpoint.name, record.name())?, &options).await {
            Err(error) if !matches!(error.reason, Reason::NotFound | Reason::Conflict) => Err(error),
            _ => Ok(()),
        }
    }

    /// Takes a new object back if what it stands for could not be made.
    pub(crate) async fn or_withdraw<T>(&self, record: &Record, made: Result<T>) -> Result<T> {
        if made.is_err() {
            self.withdraw(record).await?;
        }
        made
    }

    /// Refuses a control that would reach only one of several replicas.
    pub(crate) fn require_own_storage(&self, control: &str) -> Result<()> {
        if self.keeping != Keeping::Etcd {
            return Ok(());
        }
        Err(ApiError::bad_request(format_args!(
            "a {control} cannot work on a real etcd, which other replicas may share; \
             run the cluster in memory or in a data folder"
        )))
    }
}

impl Filter for Controls {
    fn is_active(&self) -> bool {
        self.faults.are_set()
    }

    fn around<'a>(
        &'a self,
        attempt: &'a mut Attempt,
        answer: BoxFuture<'a, Response>,
    ) -> BoxFuture<'a, Result<Response>> {
        self.faults.around(attempt, answer).boxed()
    }

    fn watch(&self, attempt: Attempt, watch: Watch) -> Events {
        self.faults.watch(attempt, watch)
    }

    fn finished(&self, attempt: Attempt) {
        self.log.add(attempt, self.registry.clock().now());
    }
}
