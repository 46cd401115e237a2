//! Rules for Coracle's own kinds that a schema cannot state.

use coracle_schema::{Tree, check::Check, go};
use serde_json::Value;

/// Checks a length of time, and gives its nanoseconds.
pub fn delay(field: &Check<'_>) -> i64 {
    let nanoseconds = go::parse_duration(field.value().as_str().unwrap_or("0")).ok().filter(|length| *length >= 0);
    if nanoseconds.is_none() {
        field.invalid("must be a length of time that is not negative, such as 500ms or 1m30s");
    }
    nanoseconds.unwrap_or_default()
}

/// Refuses the fields that a schema does not name, and lists those that it does.
pub fn no_unknown_fields(place: &Check<'_>, schema: &Value) {
    place.each().for_each(|item| no_unknown_fields(&item, schema.at("items")));
    let Some(known) = schema.at("properties").as_object() else { return };
    for (name, value) in place.entries("") {
        let member = place.member(name, value);
        match known.get(name) {
            Some(schema) => no_unknown_fields(&member, schema),
            None if known.is_empty() => member.forbidden("unknown field; this takes none"),
            None => {
                let names: Vec<_> = known.keys().map(String::as_str).collect();
                member.forbidden(format_args!("unknown field; choose from {}", names.join(", ")));
            }
        }
    }
}
