//! What each keyword may hold, wherever in a schema it stands.

use super::{EMBEDDED, LIST_KEYS, LIST_TYPE, MAP_TYPE, PRESERVE, is_implied, lists, require_type};
use crate::{Tree, check::Check};

/// What follows from the schemas around one.
#[derive(Clone, Copy, Default)]
struct Surroundings<'a> {
    is_root: bool,
    /// Within the `apiVersion`, `kind` or `metadata` of a resource.
    in_implied_field: bool,
    /// The place that rules out a default, if one does.
    no_defaults: Option<&'a str>,
}

pub(super) fn validate(root: &Check<'_>) {
    schema(root, Surroundings { is_root: true, ..Surroundings::default() });
}

fn schema(node: &Check<'_>, around: Surroundings<'_>) {
    let within = Surroundings { is_root: false, ..around };
    for (keyword, value) in node.entries("") {
        let here = node.member(keyword, value);
        match keyword {
            "type" => type_name(&here),
            "default" => {
                around.no_defaults.iter().for_each(|place| here.forbidden(format_args!("must not be set {place}")))
            }
            "id" | "additionalItems" | "patternProperties" | "definitions" | "dependencies" | "$ref" => {
                here.forbidden(format_args!("{keyword} is not supported"));
            }
            "uniqueItems" => {
                here.forbidden("uniqueItems cannot be set to true since the runtime complexity becomes quadratic");
            }
            "properties" => properties(&here, around, node.flag(EMBEDDED)),
            "additionalProperties" => {
                here.when(node.has("properties") && *value != true)
                    .forbidden("additionalProperties and properties are mutual exclusive");
                let place =
                    around.in_implied_field.then_some("inside additionalProperties applying to object metadata");
                schema(&here, Surroundings { no_defaults: place.or(around.no_defaults), ..within });
            }
            "items" if value.is_array() => {
                here.forbidden("items must be a schema object and not an array");
                here.for_each(|item| schema(item, within));
            }
            "items" | "not" => schema(&here, within),
            "allOf" | "anyOf" | "oneOf" => _ = here.for_each(|branch| schema(branch, within)),
            EMBEDDED => here.when(around.in_implied_field).forbidden("must not be used inside of resource meta"),
            PRESERVE => _ = here.must(*value == true, "must be true or undefined"),
            MAP_TYPE => {
                require_type(node, "object", "x-kubernetes-map-type is specified");
                here.one_of(&["atomic", "granular"]);
            }
            LIST_TYPE => lists::validate(node),
            LIST_KEYS => {
                let (list_type, detail) =
                    (node.field(LIST_TYPE), "must be map if x-kubernetes-list-map-keys is non-empty");
                list_type.when(list_type.is_null()).missing(detail);
                list_type.if_set().must(*list_type == "map", detail);
            }
            _ => {}
        }
    }
}

fn type_name(name: &Check<'_>) {
    name.one_of(&["array", "boolean", "integer", "number", "object", "string"]);
    name.when(**name == "null").forbidden("type cannot be set to null, use nullable as an alternative");
}

fn properties(properties: &Check<'_>, around: Surroundings<'_>, is_embedded: bool) {
    for (name, property) in properties.each_entry() {
        let is_implied = (around.is_root || is_embedded) && is_implied(name);
        let place = (is_implied && around.is_root).then(|| format!("in top-level {name}"));
        let within = Surroundings {
            is_root: false,
            in_implied_field: around.in_implied_field || is_implied,
            no_defaults: place.as_deref().or(around.no_defaults),
        };
        schema(&property, within);
    }
}
