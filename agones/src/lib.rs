//! The Agones kinds, as the custom resources and admission webhooks that they are on a cluster.

mod kinds;
mod lifecycle;
pub mod names;
pub mod rpc;
pub mod server;
mod sidecars;
mod webhook;

use std::sync::{Arc, LazyLock};

use coracle_controllers::runtime::Registration;
use coracle_registry::{Admission, Resource, custom::Definition};

/// The release of Agones whose behaviour this is.
pub const VERSION: &str = "1.60.0";

/// What each kind's CustomResourceDefinition says. The schemas are compiled once, for all clusters.
pub fn definitions() -> &'static [Definition] {
    static DEFINITIONS: LazyLock<[Definition; 1]> =
        LazyLock::new(|| [kinds::game_server::definition().expect("the GameServer's definition is a valid constant")]);
    &*DEFINITIONS
}

/// The resources to add to a cluster's storage map.
pub fn resources() -> Vec<Resource> {
    definitions().iter().map(Definition::resource).collect()
}

/// The steps that default and validate the kinds. They go after the built-in ones, as webhooks do.
pub fn admission() -> Vec<Arc<dyn Admission>> {
    vec![Arc::new(kinds::game_server::WEBHOOK)]
}

/// Agones' controllers, which all have one name.
pub fn controllers() -> Vec<Registration> {
    vec![Registration::of(lifecycle::Lifecycle::default())]
}
