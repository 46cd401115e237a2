//! Checks what Kubernetes adds to OpenAPI: embedded resources, and lists whose items have an identity.

use std::collections::HashMap;

use serde_json::Value;

use super::{Rules, identity, item, member};
use crate::{
    Scope, Tree,
    check::{Check, metadata},
    model::{ListIdentity, Schema, Shape},
    names,
};

/// Checks the `apiVersion`, `kind` and metadata of each resource that is embedded in an object.
pub fn validate_embedded_resources(object: &Check<'_>, schema: &Schema) {
    visit(object, schema, &|place, schema| {
        if Rules::of(schema).embedded && place.is_object() {
            embedded_resource(place);
        }
    });
}

/// Checks that no set and no keyed list in an object has an item twice.
pub fn validate_list_identities(object: &Check<'_>, schema: &Schema) {
    visit(object, schema, &|place, schema| {
        let Shape::List(list) = &schema.shape else { return };
        match &list.identity {
            ListIdentity::Unspecified | ListIdentity::Atomic => {}
            ListIdentity::Set => unique(place, place.items("").iter()),
            ListIdentity::Keys(keys) => match place.each().find(|item| !item.is_object() && !item.is_null()) {
                Some(item) => item.invalid("must be an object for an array of list-type map"),
                None => unique(place, place.items("").iter().map(|item| identity(item, keys))),
            },
        }
    });
}

/// Calls back on each list and object that the schema knows.
fn visit(place: &Check<'_>, schema: &Schema, callback: &impl Fn(&Check<'_>, &Schema)) {
    callback(place, schema);
    let has_parts = |value: &Value| value.is_object() || value.is_array();
    if let Some(item) = item(schema) {
        place.each().filter(|place| has_parts(place)).for_each(|place| visit(&place, item, callback));
    }
    for (name, value) in place.entries("").filter(|(_, value)| has_parts(value)) {
        match (&schema.shape, member(schema, name)) {
            (_, None) => {}
            (Shape::Map(_), Some(known)) => visit(&place.key(name), known, callback),
            (_, Some(known)) => visit(&place.member(name, value), known, callback),
        }
    }
}

/// Only the second of several equal items is reported.
fn unique<T: std::borrow::Borrow<Value> + Clone + Eq + std::hash::Hash>(
    list: &Check<'_>,
    identities: impl Iterator<Item = T>,
) {
    let mut counts = HashMap::new();
    for (index, identity) in identities.enumerate() {
        if *counts.entry(identity.clone()).and_modify(|count| *count += 1).or_insert(1_usize) == 2 {
            list.index(index).duplicate(identity.borrow().clone());
        }
    }
}

fn embedded_resource(resource: &Check<'_>) {
    let (api_version, kind) = (resource.field("apiVersion"), resource.field("kind"));
    for field in [api_version, kind] {
        match field.as_str() {
            None => field.missing(""),
            Some("") => field.invalid("must not be empty"),
            Some(_) => {}
        }
    }
    let text = api_version.text("");
    api_version.must(text.matches('/').count() <= 1, format_args!("unexpected GroupVersion string: {text}"));
    let faults = names::dns_1035_label(&kind.text("").to_lowercase()).join(",");
    kind.optional().must(faults.is_empty(), format_args!("may have mixed case, but should otherwise match: {faults}"));

    if resource.has("metadata") {
        // An embedded resource needs no name.
        let mut named = serde_json::json!({"metadata": resource.at("metadata")});
        named.set_default("metadata.name", "unnamed");
        let scope = if named.has("metadata.namespace") { Scope::Namespaced } else { Scope::Cluster };
        metadata::validate(&resource.holding(&named), scope, names::path_segment);
    }
}
