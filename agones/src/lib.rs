//! The Agones kinds, as the custom resources and admission webhooks that they are on a cluster.

mod allocation;
mod amount;
mod autoscaling;
mod census;
mod fleets;
mod kinds;
mod lifecycle;
pub mod names;
pub mod rpc;
pub mod sdk;
pub mod server;
mod sidecars;
mod webhook;

use std::sync::{Arc, LazyLock};

pub use allocation::service as allocator;
use coracle_controllers::runtime::Registration;
use coracle_registry::{ActionResource, Admission, Resource, custom::Definition};

use crate::kinds::{autoscaler, fleet, game_server};

/// The release of Agones whose behaviour this is.
pub const VERSION: &str = "1.60.0";

/// What each kind's CustomResourceDefinition says. The schemas are compiled once, for all clusters.
pub fn definitions() -> &'static [Definition] {
    static DEFINITIONS: LazyLock<[Definition; 4]> = LazyLock::new(|| {
        [game_server::definition(), fleet::set_definition(), fleet::definition(), autoscaler::definition()]
            .map(|definition| definition.expect("each definition is a valid constant"))
    });
    &*DEFINITIONS
}

/// The resources to add to a cluster's storage map.
pub fn resources() -> Vec<Resource> {
    definitions().iter().map(Definition::resource).collect()
}

/// The GameServerAllocation, which goes in the storage map too.
pub fn allocations() -> ActionResource {
    allocation::resource()
}

/// The steps that default and validate the kinds. They go after the built-in ones, as webhooks do.
pub fn admission() -> Vec<Arc<dyn Admission>> {
    let webhooks = [game_server::WEBHOOK, fleet::SET_WEBHOOK, fleet::WEBHOOK, autoscaler::WEBHOOK];
    webhooks.into_iter().map(|webhook| Arc::new(webhook) as _).collect()
}

/// Agones' controllers, which all have one name.
pub fn controllers() -> Vec<Registration> {
    vec![
        Registration::of(lifecycle::Lifecycle::default()),
        Registration::of(fleets::Fleets::default()),
        Registration::of(autoscaling::Autoscalers),
    ]
}
