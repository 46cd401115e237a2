//! ReplicaSets.

use coracle_schema::{Kind, Object, Scope, Tree, catalogue::apps_v1, check::Check, names};
use serde_json::Value;

use super::{
    columns,
    workload::{self, TEMPLATE},
};
use crate::{
    Generation, Resource, Strategy, Table, UpdateStrategy,
    kinds::core::finalizers::{validate_metadata, validate_metadata_update},
    kinds::pod_spec::{defaults, warnings},
};

/// The `replicasets` resource.
pub fn resource() -> Resource {
    let kind = Kind::built_in("apps/v1", "ReplicaSet", &apps_v1::REPLICA_SET);
    Resource {
        short_names: vec!["rs".into()],
        categories: vec!["all".into()],
        generation: Generation::Of(&["spec"]),
        table: Table::new(columns::replicas().into_iter().chain(columns::wide("spec"))),
        subresources: vec![workload::scale(), workload::status(workload::replica_status)],
        ..Resource::new(kind, "replicasets", Scope::Namespaced, ReplicaSet)
    }
}

struct ReplicaSet;

impl Strategy for ReplicaSet {
    fn apply_defaults(&self, set: &mut Object) {
        set.set_default("spec.replicas", 1);
        defaults::template(set.make(TEMPLATE));
    }

    fn prepare_create(&self, set: &mut Object) {
        workload::prepare(set, TEMPLATE, None);
    }

    fn validate_create(&self, set: &Check<'_>) {
        validate_metadata(set, Scope::Namespaced, names::dns_subdomain);
        validate_spec(&set.field("spec"), None);
    }

    fn create_warnings(&self, set: &Object) -> Vec<String> {
        workload::name_and_template_warnings(set)
    }
}

impl UpdateStrategy for ReplicaSet {
    fn prepare_update(&self, set: &mut Object, old: &Object) {
        workload::prepare(set, TEMPLATE, Some(old));
    }

    fn validate_update(&self, set: &Check<'_>, old: &Object) {
        validate_metadata_update(set, old);
        validate_spec(&set.field("spec"), Some(old.at("spec")));
        workload::selector_is_immutable(&set.field("spec"), old.at("spec"));
    }

    fn update_warnings(&self, set: &Object, old: &Object) -> Vec<String> {
        workload::if_changed(set, old, || warnings::template(set, TEMPLATE))
    }
}

fn validate_spec(spec: &Check<'_>, old: Option<&Value>) {
    workload::counts(spec, &["replicas", "minReadySeconds"]);
    workload::selector_and_template(spec, old);
}
