//! Namespace, with `status` and `finalize`.

use std::sync::Arc;

use coracle_schema::{Kind, Object, Scope, Tree, catalogue::core_v1, check::Check, names, time::Time};
use serde_json::json;

use super::finalizers::{KUBERNETES_FINALIZER, standard_or_qualified, validate_metadata, validate_metadata_update};
use crate::{Column, Habits, Resource, Selectable, Strategy, Subresource, Table, UpdateStrategy, Verb};

pub fn resource() -> Resource {
    let kind = Kind::built_in("v1", "Namespace", &core_v1::NAMESPACE);
    Resource {
        short_names: vec!["ns".into()],
        habits: Habits {
            delete_returns_object: true,
            delete_checks_itself: true,
            no_delete_collection: true,
            ..Habits::default()
        },
        selectable: vec![Selectable::path("status.phase")],
        table: Table::new([Column::name(), Column::text("Status", "status.phase", ""), Column::age()]),
        subresources: vec![
            ("status", Subresource::Part(Arc::new(Status))),
            ("finalize", Subresource::Part(Arc::new(Finalize))),
        ],
        ..Resource::new(kind, "namespaces", Scope::Cluster, Namespace)
    }
}

struct Namespace;

impl Strategy for Namespace {
    fn apply_defaults(&self, namespace: &mut Object) {
        let name = namespace.meta().name().to_owned();
        if !name.is_empty() {
            namespace.set_label("kubernetes.io/metadata.name", &name);
        }
        namespace.set_default("status.phase", "Active");
    }

    fn prepare_create(&self, namespace: &mut Object) {
        namespace.set("status", json!({}));
        // A generated name is only known now.
        self.apply_defaults(namespace);
        if !namespace.texts("spec.finalizers").any(|finalizer| finalizer == KUBERNETES_FINALIZER) {
            namespace.push("spec.finalizers", KUBERNETES_FINALIZER);
        }
    }

    fn validate_create(&self, namespace: &Check<'_>) {
        validate_metadata(namespace, Scope::Cluster, names::dns_label);
        let finalizers = namespace.field("spec.finalizers");
        finalizers.items("").iter().for_each(|finalizer| validate_finalizer(&finalizers.holding(finalizer)));
    }

    fn begin_termination(&self, namespace: &mut Object, _now: Time) -> bool {
        namespace.set("status.phase", "Terminating");
        true
    }

    fn holds_deletion(&self, namespace: &Object) -> bool {
        !namespace.items("spec.finalizers").is_empty()
    }
}

impl UpdateStrategy for Namespace {
    fn prepare_update(&self, namespace: &mut Object, old: &Object) {
        namespace.copy_from(old, "spec");
        namespace.copy_from(old, "status");
    }

    fn validate_update(&self, namespace: &Check<'_>, old: &Object) {
        self.validate_create(namespace);
        validate_metadata_update(namespace, old);
    }
}

struct Status;

impl UpdateStrategy for Status {
    fn prepare_update(&self, namespace: &mut Object, old: &Object) {
        namespace.copy_from(old, "spec");
    }

    fn validate_update(&self, namespace: &Check<'_>, old: &Object) {
        validate_metadata_update(namespace, old);
        let (allowed, why) = if namespace.has("metadata.deletionTimestamp") {
            ("Terminating", "may only be 'Terminating' if `deletionTimestamp` is not empty")
        } else {
            ("Active", "may only be 'Active' if `deletionTimestamp` is empty")
        };
        namespace.field("status.phase").named("status.Phase").must(namespace.text("status.phase") == allowed, why);
    }
}

struct Finalize;

impl UpdateStrategy for Finalize {
    fn prepare_update(&self, namespace: &mut Object, old: &Object) {
        namespace.copy_from(old, "status");
    }

    fn validate_update(&self, namespace: &Check<'_>, old: &Object) {
        validate_metadata_update(namespace, old);
        namespace.field("spec.finalizers").for_each(validate_finalizer);
    }

    fn verbs(&self) -> &'static [Verb] {
        &[Verb::Update]
    }
}

fn validate_finalizer(finalizer: &Check<'_>) {
    standard_or_qualified(&finalizer.format(names::qualified_name));
}
