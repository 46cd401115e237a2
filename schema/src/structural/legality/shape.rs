//! What makes a schema structural: every value has one type and one place, and `allOf`, `anyOf`, `oneOf` and `not`
//! only narrow what is declared outside them.

use serde_json::{Value, json};

use super::{EMBEDDED, INT_OR_STRING, LIST_KEYS, LIST_TYPE, MAP_TYPE, PRESERVE, require_type};
use crate::{Tree, check::Check, structural::Pattern, tree::is_zero};

/// Why one schema cannot even be read as a structural one.
pub(super) fn obstacle(node: &Value) -> Option<&'static str> {
    node.entries("").find_map(|(keyword, value)| match keyword {
        "id" => Some("OpenAPIV3Schema 'id' is not supported"),
        "$schema" => Some("OpenAPIV3Schema 'schema' is not supported"),
        "$ref" if *value != "" => Some("OpenAPIV3Schema '$ref' is not supported"),
        "patternProperties" => Some("OpenAPIV3Schema 'patternProperties' is not supported"),
        "dependencies" if !is_zero(value) => Some("OpenAPIV3Schema 'dependencies' is not supported"),
        "additionalItems" => Some("OpenAPIV3Schema 'additionalItems' is not supported"),
        "definitions" => Some("OpenAPIV3Schema 'definitions' is not supported"),
        "items" if value.is_array() => Some("OpenAPIV3Schema 'items' must be a schema, but is an array"),
        PRESERVE if *value == false => {
            Some("internal error: 'x-kubernetes-preserve-unknown-fields' must be true or undefined")
        }
        _ => None,
    })
}

pub(super) fn validate(root: &Check<'_>) {
    declared(root, "at the root");
    root.field("type").optional().must(root.text("type") == "object", "must be object at the root");
    root.field("additionalProperties").if_set().forbidden("must not be used at the root");
    if !root.flag(EMBEDDED) {
        implied_fields(root);
    }
    let properties = root.field("properties");
    narrows_only_names(&properties.key("metadata"));
    // The real server looks for undeclared fields only in the branches of the root.
    branches(root, &mut |branch| is_declared(branch, root));
}

/// A schema outside every branch, which declares a value.
fn declared(node: &Check<'_>, place: &str) {
    let (mut has_branches, mut is_typed) = (false, false);
    for (keyword, value) in node.entries("") {
        let here = node.member(keyword, value);
        match keyword {
            "type" => {
                is_typed = true;
                node.field("items").when(*value == "array" && !node.has("items")).missing("must be specified");
            }
            "items" => declared(&here, "for specified array items"),
            "properties" => here.each_entry().for_each(|(_, field)| declared(&field, "for specified object fields")),
            "additionalProperties" if value.is_object() => declared(&here, "for specified object fields"),
            "pattern" => pattern(&here),
            "allOf" | "anyOf" | "oneOf" | "not" => has_branches = true,
            PRESERVE => is_typed = true,
            INT_OR_STRING => {
                is_typed = true;
                for other in [PRESERVE, EMBEDDED] {
                    node.field(other).optional().invalid("must be false if x-kubernetes-int-or-string is true");
                }
            }
            EMBEDDED => {
                is_typed = true;
                embedded(node);
            }
            _ => {}
        }
    }
    node.field("type").when(!is_typed).missing(format_args!("must not be empty {place}"));
    if has_branches {
        narrowings(node);
    }
}

fn embedded(node: &Check<'_>) {
    require_type(node, "object", "x-kubernetes-embedded-resource is true");
    node.field("additionalProperties").if_set().forbidden("must not be used if x-kubernetes-embedded-resource is set");
    node.field("properties").when(!node.flag(PRESERVE)).required_because(
        "must not be empty if x-kubernetes-embedded-resource is true without x-kubernetes-preserve-unknown-fields",
    );
    implied_fields(node);
}

fn implied_fields(resource: &Check<'_>) {
    let properties = resource.field("properties");
    for (name, wanted) in [("kind", "string"), ("apiVersion", "string"), ("metadata", "object")] {
        let field = properties.key(name).if_set();
        let found = field.text("type");
        field.field("type").when(found != wanted).invalid_value(found, format_args!("must be {wanted}"));
    }
}

fn narrows_only_names(metadata: &Check<'_>) {
    let is_allowed = |(keyword, value): (&str, &Value)| match keyword {
        "properties" => value.entries("").all(|(name, _)| matches!(name, "name" | "generateName")),
        _ => matches!(keyword, "type" | "default" | "example" | "externalDocs"),
    };
    metadata
        .when(!metadata.entries("").all(is_allowed))
        .forbidden("must not specify anything other than name and generateName, but metadata is implicitly specified");
}

fn pattern(text: &Check<'_>) {
    if let Err(error) = Pattern::try_from(text.text("").to_owned()) {
        text.invalid(format_args!("must be a valid regular expression, but isn't: {error}"));
    }
}

/// Calls a function on each schema in a node's `allOf`, `anyOf`, `oneOf` and `not`.
fn branches(node: &Check<'_>, action: &mut dyn FnMut(&Check<'_>)) {
    for keyword in ["allOf", "anyOf", "oneOf"] {
        node.field(keyword).for_each(&mut *action);
    }
    node.field("not").if_present(action);
}

/// The branches of a declared schema. They may spell out that it is an integer or a string, in two places.
fn narrowings(node: &Check<'_>) {
    let either = json!([{"type": "integer"}, {"type": "string"}]);
    let first = node.items("allOf").first().unwrap_or(&Value::Null);
    let spelled_out = [node.at("anyOf"), first.at("anyOf")].into_iter().filter(|list| **list == either);
    let exempt: Vec<_> = spelled_out.flat_map(|list| list.items("")).collect();
    branches(node, &mut |branch| narrowing(branch, &exempt));
}

fn narrowing(node: &Check<'_>, exempt: &[&Value]) {
    if exempt.iter().any(|schema| std::ptr::eq(*schema, node.value())) {
        return;
    }
    branches(node, &mut |branch| narrowing(branch, exempt));
    for (keyword, value) in node.entries("") {
        let here = node.member(keyword, value);
        match keyword {
            "items" => narrowing(&here, exempt),
            "properties" => {
                here.each_entry().for_each(|(_, field)| narrowing(&field, exempt));
                here.key("metadata").if_set().forbidden("must not be specified in a nested context");
            }
            "pattern" => pattern(&here),
            "additionalProperties" if *value == false => {}
            "type" | "title" | "description" | LIST_KEYS | "x-kubernetes-validations" => {
                here.forbidden("must be empty to be structural");
            }
            "additionalProperties" | "default" | LIST_TYPE | MAP_TYPE => {
                here.forbidden("must be undefined to be structural");
            }
            "nullable" | PRESERVE | EMBEDDED | INT_OR_STRING => here.forbidden("must be false to be structural"),
            _ => {}
        }
    }
}

fn is_declared(branch: &Check<'_>, declaration: &Check<'_>) {
    if declaration.is_null() {
        return declaration.missing(format_args!("because it is defined in {branch}"));
    }
    branches(branch, &mut |inner| is_declared(inner, declaration));
    branch.field("items").if_present(|items| is_declared(items, &declaration.field("items")));
    let (narrowed, declared) = (branch.field("properties"), declaration.field("properties"));
    narrowed.each_entry().for_each(|(name, field)| is_declared(&field, &declared.key(name)));
}
