//! CustomResourceDefinition, as an object. What it makes the cluster serve is in [`crate::definitions`].

mod conversion;
mod validation;
mod versions;

use std::{collections::HashSet, sync::Arc};

use coracle_schema::{
    Kind, Object, Scope, Tree,
    catalogue::apiextensions_v1,
    check::{Check, metadata},
    go::{lower_case, quote},
    ownership::Reach,
    structural,
    time::Time,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    Generation, Habits, Resource, Strategy, Subresource, UpdateStrategy,
    definitions::{CLEANUP_FINALIZER, Condition, DEFINITIONS, Status},
};

pub(crate) static KIND: Kind =
    Kind::built_in(DEFINITIONS.api_version, "CustomResourceDefinition", &apiextensions_v1::CUSTOM_RESOURCE_DEFINITION);

pub fn resource() -> Resource {
    Resource {
        short_names: vec!["crd".into(), "crds".into()],
        categories: vec!["api-extensions".into()],
        generation: Generation::Of(&["spec"]),
        habits: Habits { update_needs_version: true, no_dependents: true, ..Habits::default() },
        subresources: vec![("status", Subresource::Part(Arc::new(StatusPart)))],
        ..Resource::new(KIND.clone(), DEFINITIONS.plural, Scope::Cluster, CustomResourceDefinition)
    }
}

struct CustomResourceDefinition;

impl Strategy for CustomResourceDefinition {
    fn apply_defaults(&self, crd: &mut Object) {
        let kind = crd.text("spec.names.kind").to_owned();
        if !kind.is_empty() {
            crd.set_default("spec.names.singular", lower_case(&kind));
            crd.set_default("spec.names.listKind", kind + "List");
        }
        crd.set_default("spec.conversion", json!({"strategy": "None"}));
        if let Some(service) = crd.at_mut("spec.conversion.webhook.clientConfig.service") {
            service.set_default("port", 443);
        }
        if crd.items("status.storedVersions").is_empty() {
            note_storage_version(crd);
        }
    }

    fn prepare_create(&self, crd: &mut Object) {
        crd.set("status", json!({}));
        note_storage_version(crd);
    }

    fn validate_create(&self, crd: &Check<'_>) {
        validation::create(crd);
    }

    fn create_warnings(&self, crd: &Object) -> Vec<String> {
        self.update_warnings(crd, &Object::default())
    }

    fn begin_termination(&self, crd: &mut Object, now: Time) -> bool {
        let mut status = Status::deserialize(crd.at("status")).unwrap_or_default();
        status.set(Condition::DELETION_PENDING, now);
        crd.set("status", json!(status));
        crd.add_finalizer(CLEANUP_FINALIZER);
        true
    }
}

impl UpdateStrategy for CustomResourceDefinition {
    fn prepare_update(&self, crd: &mut Object, old: &Object) {
        crd.copy_from(old, "status");
        note_storage_version(crd);
    }

    fn validate_update(&self, crd: &Check<'_>, old: &Object) {
        validation::update(crd, old);
    }

    fn update_warnings(&self, crd: &Object, old: &Object) -> Vec<String> {
        let known: HashSet<_> = unrecognized_formats(old).collect();
        let new = unrecognized_formats(crd).filter(|format| !known.contains(format));
        new.map(|format| format!("unrecognized format {}", quote(format))).collect()
    }
}

struct StatusPart;

impl UpdateStrategy for StatusPart {
    fn reach(&self) -> Option<Reach> {
        Some(Reach::all_but(&["metadata", "spec"]))
    }

    fn prepare_update(&self, crd: &mut Object, old: &Object) {
        crd.copy_from(old, "spec");
    }

    fn validate_update(&self, crd: &Check<'_>, old: &Object) {
        metadata::validate_update(crd, old);
        validation::names(&crd.field("status.acceptedNames"));
    }
}

fn note_storage_version(crd: &mut Object) {
    let storage = crd.items("spec.versions").iter().find(|version| version.flag("storage"));
    if let Some(name) = storage.map(|version| version.at("name").clone())
        && !crd.items("status.storedVersions").contains(&name)
    {
        crd.push("status.storedVersions", name);
    }
}

fn unrecognized_formats(crd: &Value) -> impl Iterator<Item = &str> {
    let schemas = crd.items("spec.versions").iter().map(|version| version.at("schema.openAPIV3Schema"));
    schemas.flat_map(structural::unrecognized_formats)
}
