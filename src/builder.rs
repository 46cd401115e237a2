//! What a cluster is made of, and the order in which it starts.

use std::{path::PathBuf, sync::Arc};

use coracle_agones::allocator;
use coracle_api::{Api, SideService, transport::Credentials};
use coracle_controllers::{
    behavior, metrics, nodes,
    runtime::{Registration, Runtime},
    volumes::provisioner,
};
use coracle_registry::{Registry, Review, Store, Summary, admission, admission::Closure, kinds};
use coracle_storage::{Election, HistoryLimit};
use coracle_streams::{Exec, ExecHandler};

use crate::{
    ApiError, Cluster, Controllers, Error, Object, ServiceMapping,
    access::{Listening, credentials},
    manifests,
    replica::{self, Etcd, Leadership},
};

const DEFAULT_NODES: u32 = 3;

/// The options of a [`Cluster`]. By default it lives in memory, runs every controller and opens no socket.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Builder {
    data_dir: Option<PathBuf>,
    pub(crate) etcd: Option<Etcd>,
    controllers: Controllers,
    nodes: Option<u32>,
    without_agones: bool,
    manifests: Vec<PathBuf>,
    service_mappings: Vec<ServiceMapping>,
    steps: Vec<Closure>,
    exec: Option<ExecHandler>,
    listening: Option<Listening>,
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
        let node_count = self.node_count()?;
        let manifests = manifests::read(&self.manifests)?;
        let site = self.listening.as_ref().map(Listening::reserve).transpose()?;

        let (store, election) = self.store().await?;
        let registry = Arc::new(self.registry(store));
        let credentials = match election {
            Some(_) => replica::shared_credentials(&registry).await?,
            None => credentials::load_or_generate(self.data_dir.as_deref())?,
        };
        let mut controllers = self.controllers.choose(self.offered_controllers(&credentials))?;
        // Only the leader runs those, so a replica that has none must not lead.
        let election = election.filter(|_| !std::mem::take(&mut controllers).is_empty());
        controllers.push(coracle_controllers::of_api_server());
        if self.controllers.includes("role-aggregation") {
            registry.store_aggregated_roles().await?;
        }
        registry.bootstrap().await?;
        nodes::register(registry.clone(), node_count).await?;
        if self.controllers.includes(provisioner::NAME) {
            provisioner::register_default_class(&registry).await?;
        }
        let runtime = Runtime::start(registry.clone(), controllers);
        let mut cluster = Cluster::new(self.api(registry.clone()), registry.clone(), runtime, credentials.clone());
        if let Some(election) = election {
            let (builder, registry) = (self.clone(), registry.clone());
            let chosen = move || builder.controllers.choose(builder.offered_controllers(&credentials));
            let start = move || Runtime::start(registry.clone(), chosen().unwrap_or_default());
            cluster.leadership = Some(Leadership::stand(election, start).await);
        }
        // A client in the process can ask before any controller has had a turn.
        if site.is_none() && self.data_dir.is_none() {
            cluster.settle().await;
        }
        manifests::apply(&registry, manifests).await?;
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

    fn api(&self, registry: Arc<Registry>) -> Api {
        let allocator = SideService { paths: &allocator::PATHS, serve: allocator::serve };
        Api::new(registry).with_side_service((!self.without_agones).then_some(allocator))
    }

    fn offered_controllers(&self, credentials: &Credentials) -> Vec<Registration> {
        let mut offered = coracle_controllers::built_in(&credentials.authority());
        if !self.without_agones {
            offered.extend(coracle_agones::controllers());
        }
        offered
    }

    async fn store(&self) -> Result<(Store, Option<Election<Summary>>), Error> {
        match (&self.data_dir, &self.etcd) {
            (Some(_), Some(_)) => Err(Error::EtcdOptions("both a data folder and an etcd are given; choose one")),
            (None, Some(_)) if self.listening.as_ref().is_some_and(|listening| listening.etcd_port.is_some()) => {
                Err(Error::EtcdOptions("a cluster that is kept in an etcd has no etcd port; read that etcd instead"))
            }
            (None, Some(etcd)) => etcd.connect().await.map(|(store, election)| (store, Some(election))),
            (Some(folder), None) => Ok((Store::open(folder, HistoryLimit::default())?, None)),
            (None, None) => Ok((Store::in_memory(HistoryLimit::default()), None)),
        }
    }

    fn registry(&self, store: Store) -> Registry {
        let (mut map, mut admission) = (kinds::built_in(), admission::built_in());
        coracle_streams::serve(&mut map, self.exec.clone());
        // Without its controller no namespace would have the account that the step asks for.
        if !self.controllers.includes("service-account") {
            admission.retain(|step| step.name() != "ServiceAccount");
        }
        if self.controllers.includes(nodes::NAME) {
            map.insert(behavior::resource());
            metrics::serve(&mut map);
            admission.push(behavior::admission());
        }
        if !self.without_agones {
            let has_sidecars = self.controllers.includes(coracle_agones::names::CONTROLLER);
            for resource in coracle_agones::resources() {
                map.insert(if has_sidecars { coracle_agones::sdk::attach(resource) } else { resource });
            }
            map.publish(coracle_agones::definitions);
            map.insert_action(coracle_agones::allocations());
            admission.extend(coracle_agones::admission());
        }
        admission.extend(self.steps.iter().map(|step| Arc::new(step.clone()) as _));
        Registry::new(store, map, admission).with_service_mappings(self.service_mappings.clone())
    }
}
