//! The built-in kinds. Each is a strategy, and one line here.

mod admissionregistration;
pub(crate) mod apiextensions;
mod apps;
mod autoscaling;
mod batch;
pub(crate) mod client_config;
mod coordination;
mod core;
mod events;
pub mod pod_spec;
mod policy;
mod rbac;
mod reviews;

pub use policy::allow_disruptions;

use crate::StorageMap;

/// The storage map of the built-in kinds, with groups in the order in which discovery lists them.
pub fn built_in() -> StorageMap {
    let mut map = StorageMap::default();
    map.insert(core::config_map::resource());
    map.insert(core::event::resource());
    map.insert(core::namespace::resource());
    map.insert(core::pod::resource());
    map.insert_action(core::pod::bindings());
    map.insert(core::pod_template::resource());
    map.insert(core::replication_controller::resource());
    map.insert(apps::controller_revision::resource());
    map.insert(apps::daemon_set::resource());
    map.insert(apps::deployment::resource());
    map.insert(apps::replica_set::resource());
    map.insert(apps::stateful_set::resource());
    map.insert(events::resource());
    map.insert(autoscaling::v2());
    map.insert(autoscaling::v1());
    map.insert(batch::cron_job::resource());
    map.insert(batch::job::resource());
    map.insert(policy::budgets());
    map.insert(coordination::leases());
    map.insert(core::node::resource());
    map.insert(core::secret::resource());
    map.insert(core::service::resource());
    map.insert(core::service_account::resource());
    rbac::resources().into_iter().for_each(|resource| map.insert(resource));
    reviews::resources().into_iter().for_each(|resource| map.insert_action(resource));
    map.insert(admissionregistration::webhooks::mutating());
    map.insert(admissionregistration::policy::resource());
    map.insert(admissionregistration::binding::resource());
    map.insert(admissionregistration::webhooks::validating());
    map.insert(apiextensions::resource());
    map
}
