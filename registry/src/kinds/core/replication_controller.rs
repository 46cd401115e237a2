//! ReplicationControllers.

use coracle_schema::{Kind, Object, Scope, Tree, catalogue::core_v1, check::Check, names};
use serde_json::Value;

use super::finalizers::{validate_metadata, validate_metadata_update};
use crate::{
    Column, Generation, Habits, Resource, Selectable, Strategy, Table, UpdateStrategy,
    kinds::apps::{
        columns,
        workload::{self, TEMPLATE},
    },
    kinds::pod_spec::{defaults, warnings},
};

/// The `replicationcontrollers` resource.
pub fn resource() -> Resource {
    let kind = Kind::built_in("v1", "ReplicationController", &core_v1::REPLICATION_CONTROLLER);
    let wide = columns::containers("spec").into_iter().chain([columns::labels("Selector", "spec.selector")]);
    Resource {
        short_names: vec!["rc".into()],
        categories: vec!["all".into()],
        generation: Generation::Of(&["spec"]),
        habits: Habits { orphans_by_default: true, ..Habits::default() },
        selectable: vec![Selectable::computed("status.replicas", |set| set.int("status.replicas").to_string())],
        table: Table::new(columns::replicas().into_iter().chain(wide.map(Column::wide))),
        subresources: vec![workload::scale(), workload::status(workload::replica_status)],
        ..Resource::new(kind, "replicationcontrollers", Scope::Namespaced, ReplicationController)
    }
}

struct ReplicationController;

impl Strategy for ReplicationController {
    fn apply_defaults(&self, controller: &mut Object) {
        controller.set_default("spec.replicas", 1);
        controller.at_mut(TEMPLATE).map(defaults::template);
        if let Some(labels) = controller.at_mut("spec.template.metadata.labels").cloned() {
            controller.set_default("spec.selector", labels.clone());
            controller.set_default("metadata.labels", labels);
        }
    }

    fn prepare_create(&self, controller: &mut Object) {
        workload::prepare(controller, TEMPLATE, None);
    }

    fn validate_create(&self, controller: &Check<'_>) {
        validate(controller, None);
    }

    fn create_warnings(&self, controller: &Object) -> Vec<String> {
        workload::name_and_template_warnings(controller)
    }
}

impl UpdateStrategy for ReplicationController {
    fn prepare_update(&self, controller: &mut Object, old: &Object) {
        workload::prepare(controller, TEMPLATE, Some(old));
    }

    /// The real server reports each fault twice.
    fn validate_update(&self, controller: &Check<'_>, old: &Object) {
        validate(controller, Some(old.at("spec")));
        validate_metadata_update(controller, old);
        validate_spec(&controller.field("spec"), Some(old.at("spec")));
    }

    /// The real server looks at the template that is replaced.
    fn update_warnings(&self, controller: &Object, old: &Object) -> Vec<String> {
        workload::if_changed(controller, old, || warnings::template(old, TEMPLATE))
    }
}

fn validate(controller: &Check<'_>, old_spec: Option<&Value>) {
    validate_metadata(controller, Scope::Namespaced, names::dns_subdomain);
    validate_spec(&controller.field("spec"), old_spec);
}

fn validate_spec(spec: &Check<'_>, old: Option<&Value>) {
    spec.field("minReadySeconds").non_negative();
    spec.field("selector").required();
    spec.field("replicas").non_negative();
    if !spec.has("template") {
        return spec.field("template").missing("");
    }
    let labels = spec.at("template.metadata.labels");
    workload::labels_match(spec, spec.entries("selector").all(|(key, value)| labels.get(key) == Some(value)));
    workload::template(spec, old);
    workload::runs_forever(spec, "ReplicationController");
}
