//! The Event of events.k8s.io: the core group's objects, with other field names and stricter rules.

use std::sync::Arc;

use coracle_schema::{
    Kind, Object, Scope, Tree,
    catalogue::{core_v1, events_v1},
    check::Check,
    go_form,
    model::Shape,
    names,
    tree::is_zero,
};

use super::core::{
    event,
    finalizers::{validate_metadata, validate_metadata_update},
};
use crate::{Resource, Selectable, Strategy, UpdateStrategy, versions::Translation};

/// Each field that has another name here, and its name in the core group.
const RENAMED: [(&str, &str); 7] = [
    ("regarding", "involvedObject"),
    ("note", "message"),
    ("reportingController", "reportingComponent"),
    ("deprecatedSource", "source"),
    ("deprecatedFirstTimestamp", "firstTimestamp"),
    ("deprecatedLastTimestamp", "lastTimestamp"),
    ("deprecatedCount", "count"),
];

const SELECTABLE: [&str; 10] = [
    "reason",
    "regarding.apiVersion",
    "regarding.fieldPath",
    "regarding.kind",
    "regarding.name",
    "regarding.namespace",
    "regarding.resourceVersion",
    "regarding.uid",
    "reportingController",
    "type",
];

const IMMUTABLE: [&str; 14] = [
    "involvedObject",
    "reason",
    "message",
    "source",
    "firstTimestamp",
    "lastTimestamp",
    "count",
    "reason",
    "type",
    "eventTime",
    "action",
    "related",
    "reportingComponent",
    "reportingInstance",
];

pub fn resource() -> Resource {
    let translation = Translation {
        to_stored: |event| RENAMED.iter().for_each(|(own, core)| rename(event, own, core)),
        from_stored: |event| RENAMED.iter().for_each(|(own, core)| rename(event, core, own)),
        apply_defaults: |_| {},
    };
    let selectable = SELECTABLE.into_iter().map(Selectable::path).collect();
    let stored = Resource { strategy: Arc::new(Event), selectable, ..event::resource() };
    translation.serve(Kind::built_in("events.k8s.io/v1", "Event", &events_v1::EVENT), stored)
}

fn rename(event: &mut Object, from: &str, to: &str) {
    if let Some(value) = event.remove(from).filter(|value| *value != "") {
        event.set(to, value);
    }
}

/// The rules, for the core group's field names, by which the real server reports their faults.
struct Event;

impl Strategy for Event {
    fn validate_create(&self, event: &Check<'_>) {
        event::validate(event, "reportingController");
        validate_metadata(event, Scope::Namespaced, names::dns_subdomain);
        series(event);
        event.field("eventTime").required();
        let event_type = event.text("type");
        event
            .field("type")
            .when(!matches!(event_type, "Normal" | "Warning"))
            .invalid_value("", format_args!("has invalid value: {event_type}"));
        for field in ["firstTimestamp", "lastTimestamp", "count", "source"] {
            event.field(field).optional().invalid_value("", "needs to be unset");
        }
    }
}

impl UpdateStrategy for Event {
    fn validate_update(&self, event: &Check<'_>, old: &Object) {
        event::validate(event, "reportingController");
        validate_metadata_update(event, old);
        if event.at("series") != old.at("series") {
            series(event);
        }
        for name in IMMUTABLE.into_iter().filter(|name| event.at(name) != old.at(name)) {
            let field =
                event.field(name).named(if name == "reportingComponent" { "reportingController" } else { name });
            match core_v1::EVENT.field(name).map(|field| &field.schema.shape) {
                Some(Shape::Struct(owner)) => {
                    field.invalid_shown_as(go_form::shown(&field, owner), "field is immutable")
                }
                Some(Shape::String) => field.invalid_value(field.text(""), "field is immutable"),
                Some(Shape::Int32) if is_zero(&field) => field.invalid_value(0, "field is immutable"),
                _ => field.invalid("field is immutable"),
            }
        }
    }
}

fn series(event: &Check<'_>) {
    event.field("series").if_present(|series| {
        series.field("count").when(series.int("count") < 2).invalid_value("", "should be at least 2");
        series.field("lastObservedTime").required();
    });
}
