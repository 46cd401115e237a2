//! The handle of a running cluster.

use std::{fmt, sync::Arc};

use coracle_api::{Api, transport::Credentials};
use coracle_controllers::runtime::Runtime;
use coracle_registry::Registry;
use futures_util::FutureExt;
use tokio::sync::OnceCell;

use crate::{
    Access, Builder, Error, Service,
    access::{Listening, Site},
    replica::Leadership,
};

/// A running cluster. It stops when it is dropped.
pub struct Cluster {
    access: OnceCell<Access>,
    runtime: Runtime,
    /// What runs the other controllers, on a replica.
    pub(crate) leadership: Option<Leadership>,
    api: Api,
    registry: Arc<Registry>,
    credentials: Credentials,
}

impl Cluster {
    /// The options of a new cluster.
    pub fn builder() -> Builder {
        Builder::default()
    }

    pub(crate) fn new(api: Api, registry: Arc<Registry>, runtime: Runtime, credentials: Credentials) -> Self {
        Self { access: OnceCell::new(), runtime, leadership: None, api, registry, credentials }
    }

    /// The API as a tower service that needs no socket, for `kube::Client::new`. Its user is the administrator.
    pub fn service(&self) -> Service {
        Service::new(self.api.clone())
    }

    /// The cluster's URL and kubeconfig. Unless it listens already, it begins to, on a free loopback port.
    pub async fn listen(&self) -> Result<&Access, Error> {
        self.listen_at(|| Listening::default().reserve()).await
    }

    /// Waits until the built-in controllers have nothing left to do but wait for a time. A replica that does not
    /// lead waits for none of the leader's.
    pub async fn settle(&self) {
        if let Some(leadership) = &self.leadership {
            leadership.settle().await;
        }
        self.runtime.settle().await;
    }

    /// Stops the cluster, and waits until its ports and its data folder are free.
    pub async fn close(mut self) {
        if let Some(leadership) = self.leadership.take() {
            leadership.resign().await;
        }
        self.registry.close().await;
        if let Some(access) = self.access.take() {
            access.close().await;
        }
    }

    pub(crate) async fn listen_at(&self, site: impl FnOnce() -> Result<Site, Error>) -> Result<&Access, Error> {
        self.access.get_or_try_init(async || site()?.open(&self.api, &self.registry, &self.credentials)).await
    }
}

/// A client may outlive the handle. It must not go on using a cluster in which nothing acts any more.
impl Drop for Cluster {
    fn drop(&mut self) {
        self.registry.close().now_or_never();
    }
}

impl fmt::Debug for Cluster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cluster").field("access", &self.access.get()).finish_non_exhaustive()
    }
}
