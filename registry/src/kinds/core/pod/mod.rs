//! Pods.

mod binding;
mod create;
mod defaults;
mod ephemeral;
mod eviction;
mod resize;
mod status;
mod table;
mod update;

use std::sync::Arc;

use coracle_schema::{Kind, Object, Scope, Tree, catalogue::core_v1, check::Check};
use serde_json::{Value, json};

pub use binding::bindings;

use crate::{
    Generation, Habits, Resource, Selectable, Strategy, Subresource, UpdateStrategy,
    kinds::pod_spec::{gates, warnings},
};

/// The `pods` resource.
pub fn resource() -> Resource {
    Resource {
        short_names: vec!["po".into()],
        categories: vec!["all".into()],
        generation: Generation::Of(&["spec"]),
        habits: Habits { delete_returns_object: true, ..Habits::default() },
        selectable: vec![
            Selectable::path("spec.nodeName"),
            Selectable::path("spec.restartPolicy"),
            Selectable::path("spec.schedulerName"),
            Selectable::path("spec.serviceAccountName"),
            Selectable::path("status.nominatedNodeName"),
            Selectable::path("status.phase"),
            Selectable::path("status.podIP"),
            Selectable::computed("spec.host", |pod| pod.text("spec.nodeName").into()),
            Selectable::computed("spec.hostNetwork", |pod| pod.flag("spec.hostNetwork").to_string()),
            // The real server takes this name, but never gives it a value.
            Selectable::computed("status.podIPs", |_| String::new()),
        ],
        table: table::table(),
        subresources: vec![
            ("binding", binding::subresource()),
            ("ephemeralcontainers", Subresource::Part(Arc::new(ephemeral::EphemeralContainers))),
            ("eviction", eviction::subresource()),
            ("resize", Subresource::Part(Arc::new(resize::Resize))),
            ("status", Subresource::Part(Arc::new(status::Status))),
        ],
        ..Resource::new(Kind::built_in("v1", "Pod", &core_v1::POD), "pods", Scope::Namespaced, Pod)
    }
}

struct Pod;

impl Strategy for Pod {
    fn apply_defaults(&self, pod: &mut Object) {
        defaults::apply(pod);
    }

    fn early_warnings(&self, pod: &Object) -> Vec<String> {
        create::app_armor_warnings(pod)
    }

    fn prepare_create(&self, pod: &mut Object) {
        create::prepare(pod);
    }

    fn validate_create(&self, pod: &Check<'_>) {
        create::validate(pod);
    }

    fn create_warnings(&self, pod: &Object) -> Vec<String> {
        warnings::name(pod, "the Pod's hostname").into_iter().chain(warnings::template(pod, "")).collect()
    }

    fn grace_period(&self, pod: &Object, requested: Option<i64>) -> Option<i64> {
        let nothing_runs = !pod.has("spec.nodeName") || has_ended(pod);
        let period = requested.unwrap_or_else(|| pod.int("spec.terminationGracePeriodSeconds"));
        Some(if nothing_runs { 0 } else { usable_grace_period(period) })
    }
}

impl UpdateStrategy for Pod {
    fn prepare_update(&self, pod: &mut Object, old: &Object) {
        pod.copy_from(old, "status");
        gates::drop_disabled(pod.make("spec"));
    }

    fn validate_update(&self, pod: &Check<'_>, old: &Object) {
        update::validate(pod, old);
    }
}

/// A negative period stands for the shortest one that is still graceful.
fn usable_grace_period(seconds: i64) -> i64 {
    if seconds < 0 { 1 } else { seconds }
}

/// Puts back the metadata that a subresource of the spec may not change.
fn keep_metadata(pod: &mut Object, old: &Object) {
    for name in ["labels", "annotations", "ownerReferences", "finalizers", "deletionTimestamp"] {
        pod.make("metadata").copy_from(old.at("metadata"), name);
    }
}

fn has_ended(pod: &Value) -> bool {
    matches!(pod.text("status.phase"), "Succeeded" | "Failed")
}

/// A PodScheduled condition that has had its status since a time.
fn scheduled_condition(status: &str, since: &Value) -> Value {
    json!({"type": "PodScheduled", "status": status, "lastProbeTime": null, "lastTransitionTime": since})
}
