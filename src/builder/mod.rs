//! The options of a cluster.

mod assembly;
mod template;

use std::{path::PathBuf, sync::Arc, time::SystemTime};

use coracle_controllers::nodes;
use coracle_controls::{Keeping, Observer};
use coracle_registry::{Review, admission::Closure};
use coracle_streams::{Exec, ExecHandler};

use crate::{
    ApiError, Cluster, Controllers, Error, LoggedRequest, Object, ServiceMapping, Settings, access::Listening,
    manifests, replica::Etcd,
};

const DEFAULT_NODES: u32 = 3;

/// The options of a [`Cluster`]. By default it lives in memory, runs every controller and opens no socket.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Builder {
    data_dir: Option<PathBuf>,
    pub(crate) etcd: Option<Etcd>,
    without_election: bool,
    controllers: Controllers,
    nodes: Option<u32>,
    without_agones: bool,
    manifests: Vec<PathBuf>,
    service_mappings: Vec<ServiceMapping>,
    steps: Vec<Closure>,
    exec: Option<ExecHandler>,
    seed: Option<u64>,
    frozen_at: Option<SystemTime>,
    observer: Option<Observer>,
    listening: Option<Listening>,
    settings: Arc<Settings>,
}

impl Builder {
    /// Keeps objects and credentials in a folder, so that a later cluster finds them there.
    pub fn data_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.data_dir = Some(folder.into());
        self
    }

    /// Chooses the controllers that run.
    pub fn controllers(mut self, controllers: Controllers) -> Self {
        self.controllers = controllers;
        self
    }

    /// Runs the controllers at once on an etcd, without waiting to lead. It is for a cluster's only replica.
    pub fn without_election(mut self) -> Self {
        self.without_election = true;
        self
    }

    /// Sets how many simulated nodes are registered, if the `nodes` controller runs. Each has room for 1,000 Pods.
    pub fn nodes(mut self, count: u32) -> Self {
        self.nodes = Some(count);
        self
    }

    /// Sets whether the Agones kinds are served, as they are by default.
    pub fn agones(mut self, served: bool) -> Self {
        self.without_agones = !served;
        self
    }

    /// Applies a manifest, or the `.yaml`, `.yml` and `.json` files in a folder, before the start returns.
    pub fn apply(mut self, path: impl Into<PathBuf>) -> Self {
        self.manifests.push(path.into());
        self
    }

    /// Says where on this machine a Service is served, for the webhooks that name it.
    pub fn map_service(mut self, mapping: ServiceMapping) -> Self {
        self.service_mappings.push(mapping);
        self
    }

    /// Sets what kube-apiserver's flags would, such as the range of Service addresses.
    pub fn settings(mut self, settings: Settings) -> Self {
        self.settings = settings.into();
        self
    }

    /// Adds an admission step that may change what is created or updated through an endpoint, such as
    /// `("apps/v1", "deployments")`. Defaults are applied again after it.
    pub fn mutate(
        mut self,
        api_version: &str,
        endpoint: &str,
        step: impl Fn(&mut Object, &Review<'_>) -> Result<(), ApiError> + Send + Sync + 'static,
    ) -> Self {
        self.steps.push(Closure::mutating(api_version, endpoint, step));
        self
    }

    /// Adds an admission step that may refuse a write through an endpoint, such as `("v1", "pods/status")`.
    /// For a delete it is given the stored object.
    pub fn validate(
        mut self,
        api_version: &str,
        endpoint: &str,
        step: impl Fn(&Object, &Review<'_>) -> Result<(), ApiError> + Send + Sync + 'static,
    ) -> Self {
        self.steps.push(Closure::validating(api_version, endpoint, step));
        self
    }

    /// Answers the commands that clients run in containers, where no PodBehavior does. It gives the exit code.
    ///
    /// ```
    /// let builder = coracle::Cluster::builder().exec(|exec| async move {
    ///     exec.write(format!("{} ran in {}\n", exec.command.join(" "), exec.pod)).await;
    ///     0
    /// });
    /// ```
    pub fn exec<F: Future<Output = u8> + Send + 'static>(
        mut self,
        answer: impl Fn(Exec) -> F + Send + Sync + 'static,
    ) -> Self {
        self.exec = Some(ExecHandler::new(answer));
        self
    }

    /// Makes generated names and uids the same in every run.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Starts with the [clock](Cluster::clock) frozen at a time, so that timestamps are the same in every run.
    pub fn frozen_at(mut self, time: SystemTime) -> Self {
        self.frozen_at = Some(time);
        self
    }

    /// Calls a closure for each request to the cluster or one of its forks, just before the answer is sent.
    pub fn on_request(mut self, observe: impl Fn(&LoggedRequest) + Send + Sync + 'static) -> Self {
        self.observer = Some(Observer::new(observe));
        self
    }

    /// Listens on a loopback port from the start. Zero picks a free one.
    pub fn port(mut self, port: u16) -> Self {
        self.listening.get_or_insert_default().port = port;
        self
    }

    /// Listens from the start, and writes the kubeconfig here and not in a temporary folder.
    pub fn kubeconfig(mut self, path: impl Into<PathBuf>) -> Self {
        self.listening.get_or_insert_default().kubeconfig = Some(path.into());
        self
    }

    /// Listens from the start, and also serves plain HTTP without credentials on a loopback port.
    pub fn insecure_port(mut self, port: u16) -> Self {
        self.listening.get_or_insert_default().insecure_port = Some(port);
        self
    }

    /// Listens from the start, and also serves etcd's API on a loopback port, to the holder of `admin.crt`.
    /// There the cluster's objects can be read under `/registry/`, and all other keys are the clients' own.
    pub fn etcd_port(mut self, port: u16) -> Self {
        self.listening.get_or_insert_default().etcd_port = Some(port);
        self
    }

    /// Starts the cluster on the current tokio runtime.
    pub async fn start(self) -> Result<Cluster, Error> {
        // Whatever can be refused is refused before anything is stored.
        self.node_count()?;
        let manifests = manifests::read(&self.manifests)?;
        let site = self.listening.as_ref().map(Listening::reserve).transpose()?;

        let options = Arc::new(self);
        let cluster = match options.keeping() {
            Keeping::Memory if site.is_none() => options.start_in_process().await?,
            Keeping::Etcd if site.is_none() => options.start_settled().await?,
            _ => options.start_anew().await?,
        };
        manifests::apply(cluster.registry(), manifests).await?;
        if let Some(site) = site {
            cluster.listen_at(|| Ok(site)).await?;
        }
        Ok(cluster)
    }

    fn node_count(&self) -> Result<u32, Error> {
        match (self.nodes, self.controllers.includes(nodes::NAME)) {
            (Some(1..), false) => Err(Error::NodesWithoutController),
            (Some(count), _) if count > nodes::MAX_NODES => Err(Error::TooManyNodes(count)),
            (count, runs) => Ok(count.unwrap_or(if runs { DEFAULT_NODES } else { 0 })),
        }
    }
}
