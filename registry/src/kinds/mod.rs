//! The built-in kinds. Each is a strategy, and one line here.

pub(crate) mod apiextensions;
mod apps;
pub(crate) mod client_config;
mod core;
pub mod pod_spec;

use crate::StorageMap;

/// The storage map of the built-in kinds, with groups in the order in which discovery lists them.
pub fn built_in() -> StorageMap {
    let mut map = StorageMap::default();
    map.insert(core::config_map::resource());
    map.insert(core::event::resource());
    map.insert(core::namespace::resource());
    map.insert(core::pod::resource());
    map.insert_action(core::pod::bindings());
    map.insert(apps::deployment::resource());
    map.insert(core::node::resource());
    map.insert(core::secret::resource());
    map.insert(core::service::resource());
    map.insert(core::service_account::resource());
    map.insert(apiextensions::resource());
    map
}
