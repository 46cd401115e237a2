//! Event: a report of something that happened to an object.

use coracle_schema::{Kind, Meta, Object, Scope, Tree, catalogue::core_v1, check::Check, names};
use serde_json::Value;

use crate::{Column, Habits, Resource, Row, Selectable, Strategy, Table, UpdateStrategy};

const SELECTABLE: [&str; 10] = [
    "involvedObject.apiVersion",
    "involvedObject.fieldPath",
    "involvedObject.kind",
    "involvedObject.name",
    "involvedObject.namespace",
    "involvedObject.resourceVersion",
    "involvedObject.uid",
    "reason",
    "reportingComponent",
    "type",
];

pub fn resource() -> Resource {
    let by_source = Selectable::computed("source", |event| component(event).into());
    Resource {
        short_names: vec!["ev".into()],
        habits: Habits { update_creates: true, no_dependents: true, ..Habits::default() },
        selectable: SELECTABLE.into_iter().map(Selectable::path).chain([by_source]).collect(),
        table: Table::new([
            Column::new("Last Seen", "string", last_seen),
            Column::text("Type", "type", ""),
            Column::text("Reason", "reason", ""),
            Column::new("Object", "string", |row| involved_object(row.object)),
            Column::text("Subobject", "involvedObject.fieldPath", "").wide(),
            Column::new("Source", "string", |row| source(row.object)).wide(),
            Column::new("Message", "string", |row| row.object.text("message").trim().to_owned()),
            Column::new("First Seen", "string", first_seen).wide(),
            Column::new("Count", "string", |row| count(row.object)).wide(),
            Column::name().wide(),
        ]),
        ..Resource::new(Kind::built_in("v1", "Event", &core_v1::EVENT), "events", Scope::Namespaced, Event)
    }
}

struct Event;

impl Strategy for Event {
    fn validate_create(&self, event: &Check<'_>) {
        validate(event, "reportingComponent");
    }
}

impl UpdateStrategy for Event {
    fn validate_update(&self, event: &Check<'_>, _old: &Object) {
        self.validate_create(event);
    }
}

/// An event with an `eventTime` is of the newer style, which has stricter rules. `reporter` is what the request's
/// version calls `reportingComponent`.
pub fn validate(event: &Check<'_>, reporter: &str) {
    let (is_new_style, home) = (event.has("eventTime"), Meta::of(event).namespace());
    let involved = event.text("involvedObject.namespace");
    let belongs = match involved {
        "" => home == "default" || is_new_style && home == "kube-system",
        _ => home == involved || is_new_style,
    };
    event.field("involvedObject.namespace").when(!belongs).invalid_value(involved, "does not match event.namespace");
    if !is_new_style {
        return;
    }
    event.field("reportingComponent").named(reporter).required();
    event.field("reportingComponent").named(reporter).format(names::qualified_name);
    for field in ["reportingInstance", "action", "reason"] {
        at_most(event.field(field).required(), 128);
    }
    at_most(event.field("message"), 1024);
}

fn at_most(text: Check<'_>, limit: usize) {
    if text.text("").len() > limit {
        text.invalid_value("", format_args!("can have at most {limit} characters"));
    }
}

/// The text at one path, or else at another: most facts have an old field and a new one.
fn either<'a>(event: &'a Value, path: &str, other: &str) -> &'a str {
    event.at(path).as_str().unwrap_or_else(|| event.text(other))
}

fn component(event: &Value) -> &str {
    either(event, "source.component", "reportingComponent")
}

fn source(event: &Value) -> String {
    match either(event, "source.host", "reportingInstance") {
        "" => component(event).into(),
        instance => format!("{}, {instance}", component(event)),
    }
}

fn involved_object(event: &Value) -> String {
    let kind = event.text("involvedObject.kind").to_lowercase();
    match event.text("involvedObject.name") {
        "" => kind,
        name => format!("{kind}/{name}"),
    }
}

fn first_seen(row: Row<'_>) -> String {
    row.since(either(row.object, "firstTimestamp", "eventTime"))
}

fn last_seen(row: Row<'_>) -> String {
    match row.object.at("lastTimestamp").as_str() {
        _ if row.object.has("series") => row.since(row.object.text("series.lastObservedTime")),
        Some(last) => row.since(last),
        None => first_seen(row),
    }
}

fn count(event: &Value) -> i64 {
    if event.has("series") { event.int("series.count") } else { event.at("count").as_i64().unwrap_or(1) }
}
