//! The built-in kinds. Each is a strategy, and one line here.

mod admissionregistration;
mod api_service;
pub(crate) mod apiextensions;
mod apps;
mod autoscaling;
mod batch;
pub(crate) mod client_config;
mod coordination;
mod core;
mod devices;
mod endpoint_slice;
mod events;
pub(crate) mod flow_control;
mod networking;
pub mod pod_spec;
mod policy;
pub(crate) mod priority_class;
mod rbac;
mod reviews;
mod runtime_class;
mod signing_request;
mod spec_diff;
mod status;
mod storage;

pub(crate) use networking::ingress::CLASS_ANNOTATION as INGRESS_CLASS_ANNOTATION;
pub use policy::allow_disruptions;

use crate::StorageMap;

/// The storage map of the built-in kinds, with groups in the order in which discovery lists them.
pub fn built_in() -> StorageMap {
    let mut map = StorageMap::default();
    map.insert(core::component_status::resource());
    map.insert(core::config_map::resource());
    map.insert(core::endpoints::resource());
    map.insert(core::event::resource());
    map.insert(core::limit_range::resource());
    map.insert(core::namespace::resource());
    map.insert(core::node::resource());
    map.insert(core::persistent_volume::resource());
    map.insert(core::persistent_volume_claim::resource());
    map.insert_action(core::pod::bindings());
    map.insert(core::pod::resource());
    map.insert(core::pod_template::resource());
    map.insert(core::replication_controller::resource());
    map.insert(core::resource_quota::resource());
    map.insert(core::secret::resource());
    map.insert(core::service::resource());
    map.insert(core::service_account::resource());
    map.insert(api_service::resource());
    map.insert(apps::controller_revision::resource());
    map.insert(apps::daemon_set::resource());
    map.insert(apps::deployment::resource());
    map.insert(apps::replica_set::resource());
    map.insert(apps::stateful_set::resource());
    map.insert(events::resource());
    reviews::resources().into_iter().for_each(|resource| map.insert_action(resource));
    map.insert(autoscaling::v2());
    map.insert(autoscaling::v1());
    map.insert(batch::cron_job::resource());
    map.insert(batch::job::resource());
    map.insert(signing_request::resource());
    map.insert(networking::ingress::resource());
    map.insert(networking::ingress_class::resource());
    map.insert(networking::ip_address::resource());
    map.insert(networking::network_policy::resource());
    map.insert(networking::service_cidr::resource());
    map.insert(policy::budgets());
    rbac::resources().into_iter().for_each(|resource| map.insert(resource));
    map.insert(storage::classes::storage_classes());
    map.insert(storage::classes::volume_attributes_classes());
    map.insert(storage::csi_driver::resource());
    map.insert(storage::csi_node::resource());
    map.insert(storage::csi_storage_capacity::resource());
    map.insert(storage::volume_attachment::resource());
    map.insert(admissionregistration::webhooks::mutating());
    map.insert(admissionregistration::policy::resource());
    map.insert(admissionregistration::binding::resource());
    map.insert(admissionregistration::webhooks::validating());
    map.insert(apiextensions::resource());
    map.insert(priority_class::resource());
    map.insert(coordination::leases());
    map.insert(runtime_class::resource());
    map.insert(endpoint_slice::resource());
    map.insert(devices::claim::claims());
    map.insert(devices::claim::templates());
    map.insert(devices::device_class::resource());
    map.insert(devices::slice::resource());
    map.insert(flow_control::flow_schema::resource());
    map.insert(flow_control::priority_level::resource());
    map
}
