//! The handle of a running cluster.

use std::{fmt, sync::Arc};

use coracle_api::{Api, transport::Credentials};
use coracle_controls::Controls;
use coracle_registry::{Registry, User};
use futures_util::FutureExt;
use tokio::{net::TcpListener, sync::OnceCell};

use crate::{
    Access, Builder, Error, Service, TlsIdentity,
    access::{Listening, Site},
    replica::Leadership,
};

/// A running cluster. It stops when it is dropped.
pub struct Cluster {
    access: OnceCell<Access>,
    options: Arc<Builder>,
    controls: Arc<Controls>,
    /// What runs the other controllers, on a replica.
    pub(crate) leadership: Option<Leadership>,
    api: Api,
    registry: Arc<Registry>,
    /// Those that outlast the process. Others are made when the cluster first listens.
    credentials: Option<Credentials>,
}

impl Cluster {
    /// The options of a new cluster.
    pub fn builder() -> Builder {
        Builder::default()
    }

    pub(crate) fn new(
        options: Arc<Builder>,
        api: Api,
        registry: Arc<Registry>,
        controls: Arc<Controls>,
        credentials: Option<Credentials>,
    ) -> Self {
        Self { access: OnceCell::new(), options, controls, leadership: None, api, registry, credentials }
    }

    /// The API as a tower service that needs no socket, for `kube::Client::new`. Its user is the administrator.
    pub fn service(&self) -> Service {
        Service::new(self.api.clone())
    }

    /// As [`service`](Self::service), for an administrator of another name, by which faults and the log tell it apart.
    pub fn service_as(&self, user: &str) -> Service {
        Service::for_user(self.api.clone(), User::master(user))
    }

    /// The cluster's URL and kubeconfig. Unless it listens already, it begins to, on a free loopback port.
    pub async fn listen(&self) -> Result<&Access, Error> {
        self.listen_at(|| Listening::default().reserve()).await
    }

    /// Serves on a socket of yours, with certificates of yours, for as long as the future is polled.
    pub fn serve(
        &self,
        listener: TcpListener,
        identity: &TlsIdentity,
    ) -> Result<impl Future<Output = ()> + use<>, Error> {
        Ok(coracle_api::transport::serve_tls_as(self.api.clone(), listener, identity)?)
    }

    /// Stops the cluster, and waits until its ports and its data folder are free.
    pub async fn close(mut self) {
        if let Some(leadership) = self.leadership.take() {
            leadership.resign().await;
        }
        self.controls.close();
        self.registry.close().await;
        if let Some(access) = self.access.take() {
            access.close().await;
        }
    }

    pub(crate) async fn listen_at(&self, site: impl FnOnce() -> Result<Site, Error>) -> Result<&Access, Error> {
        let credentials = || self.credentials.clone().map_or_else(|| Credentials::under(self.registry.authority()), Ok);
        self.access.get_or_try_init(async || site()?.open(&self.api, &self.registry, &credentials()?)).await
    }

    pub(crate) fn options(&self) -> &Arc<Builder> {
        &self.options
    }

    pub(crate) fn controls(&self) -> &Arc<Controls> {
        &self.controls
    }

    pub(crate) fn registry(&self) -> &Arc<Registry> {
        &self.registry
    }
}

/// A client may outlive the handle. It must not go on using a cluster in which nothing acts any more.
impl Drop for Cluster {
    fn drop(&mut self) {
        self.controls.close();
        self.registry.close().now_or_never();
    }
}

impl fmt::Debug for Cluster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cluster").field("access", &self.access.get()).finish_non_exhaustive()
    }
}
