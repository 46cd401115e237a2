//! PodTemplates.

use coracle_schema::{Kind, Object, Scope, Tree, catalogue::core_v1, check::Check, names};

use super::finalizers::{validate_metadata, validate_metadata_update};
use crate::{
    Column, Generation, Habits, Resource, Strategy, Table, UpdateStrategy,
    kinds::apps::{columns, workload},
    kinds::pod_spec::{defaults, gates, warnings},
};

/// The `podtemplates` resource.
pub fn resource() -> Resource {
    let kind = Kind::built_in("v1", "PodTemplate", &core_v1::POD_TEMPLATE);
    let [containers, images] = columns::containers("");
    Resource {
        generation: Generation::Of(&["template"]),
        habits: Habits { delete_returns_object: true, ..Habits::default() },
        table: Table::new([
            Column::name(),
            containers,
            images,
            columns::labels("Pod Labels", "template.metadata.labels"),
        ]),
        ..Resource::new(kind, "podtemplates", Scope::Namespaced, PodTemplate)
    }
}

struct PodTemplate;

impl Strategy for PodTemplate {
    fn apply_defaults(&self, holder: &mut Object) {
        defaults::template(holder.make("template"));
    }

    fn prepare_create(&self, holder: &mut Object) {
        gates::drop_disabled(holder.make("template.spec"));
    }

    fn validate_create(&self, holder: &Check<'_>) {
        validate_metadata(holder, Scope::Namespaced, names::dns_subdomain);
        workload::template(holder, None);
    }

    fn create_warnings(&self, holder: &Object) -> Vec<String> {
        warnings::template(holder, "template")
    }
}

impl UpdateStrategy for PodTemplate {
    fn prepare_update(&self, holder: &mut Object, _: &Object) {
        self.prepare_create(holder);
    }

    fn validate_update(&self, holder: &Check<'_>, old: &Object) {
        validate_metadata_update(holder, old);
        workload::template(holder, Some(old));
    }

    fn update_warnings(&self, holder: &Object, old: &Object) -> Vec<String> {
        workload::if_changed(holder, old, || self.create_warnings(holder))
    }
}
