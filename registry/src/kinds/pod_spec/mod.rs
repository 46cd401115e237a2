//! What is shared by Pods and by every kind that holds a Pod template.

pub(crate) mod defaults;
pub(crate) mod gates;
pub mod image;
pub(crate) mod profiles;
pub mod resources;
pub(crate) mod validation;
pub(crate) mod warnings;

use coracle_schema::{Tree, check::Check};
use serde_json::Value;

/// The lists of containers in a spec, in the order in which the real server visits them.
pub const CONTAINER_LISTS: [&str; 3] = ["initContainers", "containers", "ephemeralContainers"];
/// The lists of containers that a Pod is created with.
pub const LASTING_CONTAINER_LISTS: [&str; 2] = ["containers", "initContainers"];
/// A container's probes.
pub const PROBES: [&str; 3] = ["livenessProbe", "readinessProbe", "startupProbe"];
/// A container's hooks, whose actions are like those of its probes.
pub const HOOKS: [&str; 2] = ["lifecycle.postStart", "lifecycle.preStop"];
/// The affinities whose terms select other Pods.
pub const POD_AFFINITIES: [&str; 2] = ["affinity.podAffinity", "affinity.podAntiAffinity"];
/// The terms of an affinity that must be met.
pub const REQUIRED_TERMS: &str = "requiredDuringSchedulingIgnoredDuringExecution";
/// The terms of an affinity that are weighed.
pub const PREFERRED_TERMS: &str = "preferredDuringSchedulingIgnoredDuringExecution";

/// Every container of a spec.
pub fn containers(spec: &Value) -> impl Iterator<Item = &Value> + Clone {
    CONTAINER_LISTS.into_iter().flat_map(|list| spec.items(list))
}

/// Visits every container of a spec, with its path.
pub fn for_each_container(spec: &Check<'_>, mut visit: impl FnMut(&Check<'_>)) {
    for list in CONTAINER_LISTS {
        spec.field(list).for_each(&mut visit);
    }
}

/// Changes every container of a spec.
pub fn change_containers(spec: &mut Value, mut change: impl FnMut(&mut Value)) {
    for list in CONTAINER_LISTS {
        spec.items_mut(list).iter_mut().for_each(&mut change);
    }
}

/// Whether an init container keeps running beside the main ones.
pub fn is_sidecar(init_container: &Value) -> bool {
    init_container.text("restartPolicy") == "Always"
}

/// Whether a spec says that it is for Windows.
pub fn is_windows(spec: &Value) -> bool {
    spec.text("os.name") == "windows"
}
