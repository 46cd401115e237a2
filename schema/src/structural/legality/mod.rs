//! Checks a schema itself, as the real server does before it takes a CustomResourceDefinition.

mod defaults;
mod keywords;
mod lists;
mod shape;

use serde_json::Value;

use super::formats::Format;
use crate::{
    Tree,
    check::{Check, FieldError, check},
};

/// What the root may say if `status` is checked apart from the rest, with the real server's name for each.
const ROOT_KEYWORDS_WITH_STATUS: [(&str, &str); 22] = [
    ("description", "Description"),
    ("type", "Type"),
    ("format", "Format"),
    ("title", "Title"),
    ("maximum", "Maximum"),
    ("exclusiveMaximum", "ExclusiveMaximum"),
    ("minimum", "Minimum"),
    ("exclusiveMinimum", "ExclusiveMinimum"),
    ("maxLength", "MaxLength"),
    ("minLength", "MinLength"),
    ("pattern", "Pattern"),
    ("maxItems", "MaxItems"),
    ("minItems", "MinItems"),
    ("uniqueItems", "UniqueItems"),
    ("multipleOf", "MultipleOf"),
    ("required", "Required"),
    ("items", "Items"),
    ("properties", "Properties"),
    ("externalDocs", "ExternalDocs"),
    ("example", "Example"),
    ("x-kubernetes-preserve-unknown-fields", "XPreserveUnknownFields"),
    ("x-kubernetes-validations", "XValidations"),
];

const EMBEDDED: &str = "x-kubernetes-embedded-resource";
const INT_OR_STRING: &str = "x-kubernetes-int-or-string";
const PRESERVE: &str = "x-kubernetes-preserve-unknown-fields";
const LIST_TYPE: &str = "x-kubernetes-list-type";
const LIST_KEYS: &str = "x-kubernetes-list-map-keys";
const MAP_TYPE: &str = "x-kubernetes-map-type";

/// Checks an `openAPIV3Schema` that has been decoded as part of a definition. One that passes will [compile](super::compile).
///
/// If its structure and its defaults are sound, this gives the paths of the keywords that are at fault all the same.
pub fn validate_definition(root: &Check<'_>, has_status: bool) -> Option<Vec<String>> {
    let before = root.fault_count();
    if has_status {
        allows_status(root);
    }
    root.field("nullable").unset("nullable cannot be true at the root");

    let mut obstacle = None;
    visit(root, &mut |node| obstacle = obstacle.or_else(|| shape::obstacle(node)));
    let is_sound = obstacle.is_none() && root.passes(structure) && root.passes(defaults::validate);
    let flawed = root.faulty_fields(keywords::validate);
    if let Some(obstacle) = obstacle.filter(|_| root.fault_count() == before) {
        root.invalid_value("", obstacle);
    }
    is_sound.then_some(flawed)
}

fn structure(root: &Check<'_>) {
    let mut faults = check(&Value::Null, |scratch| shape::validate(&scratch.member(&root.to_string(), root)));
    faults.sort_by_cached_key(FieldError::to_string);
    faults.into_iter().for_each(|fault| root.report(fault));
}

/// The formats of text in a schema that nothing checks.
pub fn unrecognized_formats(root: &Value) -> Vec<&str> {
    let mut formats = Vec::new();
    visit(root, &mut |node| {
        let name = node.get("format").and_then(Value::as_str).filter(|_| node.text("type") == "string");
        formats.extend(name.filter(|name| !Format::from((*name).to_owned()).is_checked()));
    });
    formats
}

/// Whether a schema has a default anywhere.
pub fn has_defaults(root: &Value) -> bool {
    let mut found = false;
    visit(root, &mut |node| found |= node.has("default"));
    found
}

fn allows_status(root: &Check<'_>) {
    let is_allowed = |keyword: &str| ROOT_KEYWORDS_WITH_STATUS.iter().any(|(allowed, _)| *allowed == keyword);
    if !matches!(root.text("type"), "" | "object") {
        root.field("type").invalid(
            "only \"object\" is allowed as the type at the root of the schema if the status subresource is enabled",
        );
    } else if !root.entries("").all(|(keyword, _)| is_allowed(keyword)) {
        root.invalid(format_args!(
            "only [{}] fields are allowed at the root of the schema if the status subresource is enabled",
            ROOT_KEYWORDS_WITH_STATUS.map(|(_, name)| name).join(" ")
        ));
    }
}

/// Calls a function on a schema and on each that it holds.
fn visit<'a>(node: &'a Value, action: &mut impl FnMut(&'a Value)) {
    let Value::Object(keywords) = node else { return };
    action(node);
    for (keyword, value) in keywords {
        match keyword.as_str() {
            "properties" => value.entries("").for_each(|(_, property)| visit(property, action)),
            "items" | "additionalProperties" | "not" => visit(value, action),
            "allOf" | "anyOf" | "oneOf" => value.items("").iter().for_each(|branch| visit(branch, action)),
            _ => {}
        }
    }
}

/// Whether a property is one that every resource has, whatever its schema says.
fn is_implied(name: &str) -> bool {
    matches!(name, "apiVersion" | "kind" | "metadata")
}

/// Checks the type of a schema that has a keyword which only fits one.
fn require_type(node: &Check<'_>, wanted: &str, condition: &str) {
    let detail = format_args!("must be {wanted} if {condition}");
    node.field("type").required_because(detail).must(node.text("type") == wanted, detail);
}
