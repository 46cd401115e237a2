//! IngressClass: the controller that serves some Ingresses.

use coracle_schema::{Kind, Object, Scope, Tree, catalogue::networking_v1, check::Check, names};
use serde_json::Value;

use super::API_VERSION;
use crate::{
    Column, Generation, Resource, Strategy, Table, UpdateStrategy,
    kinds::core::finalizers::{validate_metadata, validate_metadata_update},
};

pub fn resource() -> Resource {
    let kind = Kind::built_in(API_VERSION, "IngressClass", &networking_v1::INGRESS_CLASS);
    Resource {
        generation: Generation::Of(&["spec"]),
        table: Table::new([
            Column::name(),
            Column::text("Controller", "spec.controller", ""),
            Column::new("Parameters", "string", |row| match row.object.at("spec.parameters") {
                Value::Null => "<none>".into(),
                named => {
                    let dot = if named.has("apiGroup") { "." } else { "" };
                    format!("{}{dot}{}/{}", named.text("kind"), named.text("apiGroup"), named.text("name"))
                }
            }),
            Column::age(),
        ]),
        ..Resource::new(kind, "ingressclasses", Scope::Cluster, IngressClass)
    }
}

struct IngressClass;

impl Strategy for IngressClass {
    fn apply_defaults(&self, class: &mut Object) {
        if let Some(parameters) = class.at_mut("spec.parameters") {
            parameters.set_if_missing("scope", "Cluster");
        }
    }

    fn validate_create(&self, class: &Check<'_>) {
        validate_metadata(class, Scope::Cluster, names::dns_subdomain);
        class.field("spec.controller").max_bytes(250).required().domain_prefixed_path();
        class.field("spec.parameters").if_present(|parameters| {
            typed_reference(parameters);
            let namespace = parameters.field("namespace");
            match parameters.text("scope") {
                "Cluster" => namespace.if_set().forbidden("`parameters.scope` is set to 'Cluster'"),
                "Namespace" if namespace.is_null() => namespace.missing("`parameters.scope` is set to 'Namespace'"),
                "Namespace" => _ = namespace.format(names::dns_label),
                _ => parameters.field("scope").unsupported_text(&["Cluster", "Namespace"]),
            }
        });
    }
}

impl UpdateStrategy for IngressClass {
    fn validate_update(&self, class: &Check<'_>, old: &Object) {
        validate_metadata_update(class, old);
        class.field("spec.controller").immutable(old.at("spec.controller"));
        self.validate_create(class);
    }
}

/// Checks a reference to an object of any kind.
pub(super) fn typed_reference(reference: &Check<'_>) {
    reference.field("apiGroup").if_set().format(names::dns_subdomain);
    reference.field("kind").required().format(names::path_segment);
    reference.field("name").required().format(names::path_segment);
}
