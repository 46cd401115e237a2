//! What a cluster is made of, and the order in which that is put together.

use std::sync::Arc;

use coracle_agones::allocator;
use coracle_api::{Api, SideService, transport::Credentials};
use coracle_controllers::{
    behavior, metrics, nodes,
    runtime::{Registration, Runtime},
    volumes::provisioner,
};
use coracle_controls::{Controls, Keeping, Setup, Snapshot};
use coracle_registry::{Admission, Clock, Random, Registry, StorageMap, Store, Summary, admission, kinds};
use coracle_storage::{Election, HistoryLimit};

use crate::{
    Builder, Cluster, Error,
    access::credentials,
    replica::{self, Leadership},
    snapshot::Forker,
};

impl Builder {
    /// A cluster that begins with what its storage holds, and whatever that lacks of the first objects.
    pub(super) async fn start_anew(self: &Arc<Self>) -> Result<Cluster, Error> {
        let (node_count, mut controllers) = (self.node_count()?, self.chosen_controllers()?);
        let (store, election) = self.store().await?;
        // After a restart, a seed must not give the names and uids that it gave before.
        let random = self.seed.map(|seed| Random::seeded(seed ^ store.revision().cast_unsigned().rotate_left(32)));
        let registry = Registry::new(store, self.storage_map(), self.admission())
            .with_clock(self.frozen_at.map(|time| Clock::frozen_at(time.into())).unwrap_or_default())
            .with_random(random.unwrap_or_default());
        let credentials = match election {
            Some(_) => Some(replica::shared_credentials(&registry).await?),
            None => self.data_dir.as_deref().map(credentials::load_or_generate).transpose()?,
        };
        let authority = credentials.as_ref().map_or_else(Credentials::new_authority, |kept| Ok(kept.authority()))?;
        let registry = self.configure(registry.with_authority(authority));
        self.store_first_objects(&registry, node_count).await?;

        // Only the leader runs the chosen controllers, so a replica that has none must not lead.
        let election = election.filter(|_| !controllers.is_empty() && !self.without_election);
        let led = election.map(|election| (election, Runtime::new(registry.clone(), std::mem::take(&mut controllers))));
        controllers.push(coracle_controllers::of_api_server());
        let mut cluster = self.assemble(registry, self.keeping(), controllers, credentials);
        cluster.controls().runtime().start();
        if let Some((election, runtime)) = led {
            cluster.leadership = Some(Leadership::stand(election, runtime).await);
        }
        Ok(cluster)
    }

    /// A cluster in memory that goes on from a snapshot of one with these options.
    pub(crate) async fn start_fork(self: &Arc<Self>, snapshot: &Snapshot) -> Result<Cluster, Error> {
        let registry = Registry::fork(&snapshot.image, self.admission(), Credentials::new_authority()?).await?;
        let cluster = self.assemble(self.configure(registry), Keeping::Memory, snapshot.controllers.clone(), None);
        cluster.controls().resume().await;
        Ok(cluster)
    }

    pub(super) fn keeping(&self) -> Keeping {
        match (&self.data_dir, &self.etcd) {
            (_, Some(_)) => Keeping::Etcd,
            (Some(_), None) => Keeping::Folder,
            (None, None) => Keeping::Memory,
        }
    }

    async fn store(&self) -> Result<(Store, Option<Election<Summary>>), Error> {
        match (&self.data_dir, &self.etcd) {
            (Some(_), Some(_)) => Err(Error::EtcdOptions("both a data folder and an etcd are given; choose one")),
            (None, Some(_)) if self.listening.as_ref().is_some_and(|listening| listening.etcd_port.is_some()) => {
                Err(Error::EtcdOptions("a cluster that is kept in an etcd has no etcd port; read that etcd instead"))
            }
            (None, Some(_)) if self.seed.is_some() || self.frozen_at.is_some() => Err(Error::EtcdOptions(
                "a seed or a frozen clock cannot work on an etcd, which other replicas may share",
            )),
            (None, Some(etcd)) => etcd.connect().await.map(|(store, election)| (store, Some(election))),
            (Some(folder), None) => Ok((Store::open(folder, HistoryLimit::default())?, None)),
            (None, None) => Ok((Store::in_memory(HistoryLimit::default()), None)),
        }
    }

    /// Gives a registry, new or forked, the options that it reads as it runs.
    fn configure(&self, registry: Registry) -> Arc<Registry> {
        Arc::new(registry.with_settings(self.settings.clone()).with_service_mappings(self.service_mappings.clone()))
    }

    async fn store_first_objects(&self, registry: &Arc<Registry>, node_count: u32) -> Result<(), Error> {
        if self.controllers.includes("role-aggregation") {
            registry.store_aggregated_roles().await?;
        }
        registry.bootstrap().await?;
        nodes::register(registry.clone(), node_count).await?;
        metrics::register(registry).await?;
        if self.controllers.includes(provisioner::NAME) {
            provisioner::register_default_class(registry).await?;
        }
        Ok(())
    }

    fn assemble(
        self: &Arc<Self>,
        registry: Arc<Registry>,
        keeping: Keeping,
        controllers: Vec<Registration>,
        credentials: Option<Credentials>,
    ) -> Cluster {
        let host = Box::new(Forker(self.clone()));
        let setup = Setup { keeping, controllers, host, observer: self.observer.clone() };
        let controls = Controls::new(registry.clone(), setup);
        let allocator = SideService { paths: &allocator::PATHS, serve: allocator::serve };
        let api = Api::new(registry.clone(), controls.clone());
        let api = api.with_side_service((!self.without_agones).then_some(allocator));
        Cluster::new(self.clone(), api, registry, controls, credentials)
    }

    fn chosen_controllers(&self) -> Result<Vec<Registration>, Error> {
        let mut offered = coracle_controllers::built_in();
        if !self.without_agones {
            offered.extend(coracle_agones::controllers());
        }
        self.controllers.choose(offered)
    }

    fn storage_map(&self) -> StorageMap {
        let mut map = kinds::built_in();
        coracle_streams::serve(&mut map, self.exec.clone());
        self.settings.unserved.iter().for_each(|api_version| map.remove_version(api_version));
        coracle_controls::serve(&mut map);
        if self.controllers.includes(nodes::NAME) {
            map.insert(behavior::resource());
            metrics::serve(&mut map);
        }
        if !self.without_agones {
            let has_sidecars = self.controllers.includes(coracle_agones::names::CONTROLLER);
            for resource in coracle_agones::resources() {
                map.insert(if has_sidecars { coracle_agones::sdk::attach(resource) } else { resource });
            }
            map.publish(coracle_agones::definitions);
            map.insert_action(coracle_agones::allocations());
        }
        map
    }

    fn admission(&self) -> Vec<Arc<dyn Admission>> {
        let mut admission = admission::built_in();
        admission.retain(|step| self.settings.admits_with(step.name()));
        // Without its controller no namespace would have the account that the step asks for.
        if !self.controllers.includes("service-account") && !self.settings.admission.contains_key("ServiceAccount") {
            admission.retain(|step| step.name() != "ServiceAccount");
        }
        if self.controllers.includes(nodes::NAME) {
            admission.push(behavior::admission());
        }
        if !self.without_agones {
            admission.extend(coracle_agones::admission());
        }
        admission.extend(self.steps.iter().map(|step| Arc::new(step.clone()) as _));
        admission
    }
}
