//! The FleetAutoscaler's structural schema.

use coracle_registry::custom::words::*;
use coracle_schema::Tree;
use serde_json::Value;

pub(super) fn autoscaler() -> Value {
    let fleet_name =
        text().with("minLength", 1).with("maxLength", 63).with("pattern", r"^[a-z0-9]([-\.a-z0-9]*[a-z0-9])?$");
    let interval = object([("seconds", at_least(0).with("exclusiveMinimum", true))]).requiring(&["seconds"]);
    let sync = object([("type", one_of(&["FixedInterval"])), ("fixedInterval", interval.nullable())]);
    let spec = object([("fleetName", fleet_name), ("policy", any_policy()), ("sync", sync.requiring(&["type"]))]);
    let status = object([
        ("currentReplicas", integer()),
        ("desiredReplicas", integer()),
        ("lastScaleTime", text().with("format", "date-time").nullable()),
        ("ableToScale", boolean()),
        ("scalingLimited", boolean()),
        ("lastAppliedPolicy", text().or("")),
    ]);
    object([("spec", spec.requiring(&["fleetName", "policy"])), ("status", status)])
}

/// A chain may hold schedules, and a schedule only a plain policy.
fn any_policy() -> Value {
    let between = object([("start", text()), ("end", text())]);
    let period = object([("timezone", text()), ("startCron", text()), ("duration", text())]);
    let schedule =
        object([("between", between.nullable()), ("activePeriod", period.nullable()), ("policy", plain_policy())]);
    let scheduled = also(plain_policy(), "Schedule", schedule.requiring(&["policy"]));
    let entry = scheduled.clone().with("properties.id", text()).nullable();
    also(scheduled, "Chain", list(entry))
}

fn also(mut policy: Value, kind: &str, settings: Value) -> Value {
    policy.push("properties.type.enum", kind);
    policy.set_entry("properties", &kind.to_ascii_lowercase(), settings.nullable());
    policy
}

fn plain_policy() -> Value {
    let buffer =
        object([("minReplicas", at_least(0)), ("maxReplicas", at_least(1)), ("bufferSize", integer_or_text())]);
    let wasm = object([
        ("function", text().or("scale")),
        ("config", map(text())),
        ("from", object([("url", client_config())]).requiring(&["url"])),
        ("hash", text().with("pattern", "^[a-fA-F0-9]{64}$")),
    ]);
    object([
        ("type", one_of(&["Buffer", "Webhook", "Counter", "List", "Wasm"])),
        ("buffer", buffer.requiring(&["maxReplicas"]).nullable()),
        ("webhook", client_config()),
        ("counter", capacity()),
        ("list", capacity()),
        ("wasm", wasm.requiring(&["from"]).nullable()),
    ])
    .requiring(&["type"])
}

fn capacity() -> Value {
    object([
        ("key", text()),
        ("minCapacity", at_least(0)),
        ("maxCapacity", at_least(1)),
        ("bufferSize", integer_or_text()),
    ])
    .requiring(&["key", "bufferSize", "maxCapacity"])
    .nullable()
}

fn client_config() -> Value {
    let service = object([("namespace", text()), ("name", text()), ("path", text()), ("port", integer())]);
    object([
        ("url", text()),
        ("service", service.requiring(&["namespace", "name"])),
        ("caBundle", text().with("format", "byte")),
    ])
    .nullable()
}
