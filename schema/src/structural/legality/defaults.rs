//! Each default must be a value that its own schema would keep and accept.

use serde_json::{Value, json};

use super::{EMBEDDED, is_implied};
use crate::{
    Tree,
    check::{Check, FieldError, check},
    model::Schema,
    status::aggregate,
    structural::{self, compile::compile_part, settle::unknown_fields},
};

/// Puts a value where it would stand in the resource around it.
type Placement<'a> = &'a dyn Fn(Value) -> Value;

pub(super) fn validate(root: &Check<'_>) {
    below(root, None, true);
}

/// `placement` is set within a resource's `apiVersion`, `kind` and `metadata`.
fn below(node: &Check<'_>, placement: Option<Placement<'_>>, is_root: bool) {
    let is_resource = is_root || node.flag(EMBEDDED);
    let placement = placement.filter(|_| !is_resource);
    // A schema that does not compile has faults that are reported elsewhere.
    if let Some(default) = node.present("default")
        && let Ok(schema) = compile_part(node)
    {
        let is_sound = match placement {
            Some(place) => default.passes(|default| makes_valid_metadata(default, place)),
            None => has_sound_metadata(&default, &schema),
        };
        if is_sound {
            default.report_below(structural::validate(&default, None, &schema));
        }
    }
    if let Some(items) = node.present("items") {
        let as_item = placement.map(|place| move |value| place(json!([value])));
        below(&items, as_item.as_ref().map(|place| place as _), false);
    }
    for (name, property) in node.field("properties").each_entry() {
        let as_member = |value| match placement {
            Some(place) => place(json!({name: value})),
            None => json!({name: value}),
        };
        below(&property, (placement.is_some() || is_resource && is_implied(name)).then_some(&as_member), false);
    }
}

/// Also reports the fields that would be pruned, which do not keep the rest from being checked.
fn has_sound_metadata(default: &Check<'_>, schema: &Schema) -> bool {
    match unknown_fields(default.value().clone(), schema) {
        Ok(unknown) => {
            default.must(unknown.is_empty(), "must not have unknown fields");
            default.passes(|default| structural::validate_embedded_resources(default, schema))
        }
        Err(fault) => {
            default.report_below([fault]);
            false
        }
    }
}

fn makes_valid_metadata(default: &Check<'_>, place: Placement<'_>) {
    let mut resource = place(default.value().clone());
    for (name, stand_in) in [("apiVersion", "validation/v1"), ("kind", "Validation")] {
        resource[name] = resource.get(name).cloned().unwrap_or_else(|| stand_in.into());
    }
    let Ok(schema) = compile_part(&json!({"type": "object", EMBEDDED: true})) else { return };
    let faults: Vec<FieldError> = match unknown_fields(resource.clone(), &schema) {
        Ok(_) => check(&resource, |resource| structural::validate_embedded_resources(resource, &schema)),
        Err(fault) => vec![fault],
    };
    default.must(faults.is_empty(), format_args!("must result in valid metadata: {}", aggregate(&faults)));
}
