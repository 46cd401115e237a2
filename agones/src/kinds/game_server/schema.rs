//! The GameServer's structural schema.

use coracle_schema::catalogue::core_v1::POD_TEMPLATE_SPEC;
use serde_json::{Value, json};

use coracle_registry::custom::words::*;

/// The most counters, the most lists, and the most values in a list.
const MAX_TRACKED: i64 = 1000;

const STATES: [&str; 11] = [
    "PortAllocation",
    "Creating",
    "Starting",
    "Scheduled",
    "RequestReady",
    "Ready",
    "Shutdown",
    "Error",
    "Unhealthy",
    "Reserved",
    "Allocated",
];

pub(super) fn game_server() -> Value {
    object([("spec", spec()), ("status", status())]).requiring(&["spec"])
}

pub(crate) fn spec() -> Value {
    let container =
        text().with("minLength", 0).with("maxLength", 63).with("pattern", "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$");
    object([
        ("template", built_in(&POD_TEMPLATE_SPEC)),
        ("container", container),
        ("ports", list(port()).nullable()),
        ("sdkServer", sdk_server()),
        ("scheduling", one_of(&["Packed", "Distributed"])),
        ("health", health()),
        ("players", object([("initialCapacity", at_least(0))]).nullable()),
        ("counters", counters()),
        ("lists", lists()),
        ("eviction", eviction()),
        ("immutableReplicas", one_replica()),
    ])
    .requiring(&["template"])
}

fn status() -> Value {
    let players = object([("count", integer()), ("capacity", integer()), ("ids", list(text()).nullable())]);
    object([
        ("state", one_of(&STATES)),
        ("ports", list(object([("name", text()), ("port", integer())])).nullable()),
        ("address", text()),
        ("addresses", list(object([("address", text()), ("type", text())])).nullable()),
        ("nodeName", text()),
        ("reservedUntil", text().with("format", "date-time").nullable()),
        ("players", players.nullable()),
        ("counters", counters()),
        ("lists", lists()),
        ("eviction", eviction()),
        ("immutableReplicas", one_replica()),
    ])
}

fn port() -> Value {
    object([
        ("name", text()),
        ("range", text()),
        ("portPolicy", one_of(&["Dynamic", "Static", "Passthrough", "None"])),
        ("protocol", one_of(&["UDP", "TCP", "TCPUDP"])),
        ("container", text()),
        ("containerPort", port_number()),
        ("hostPort", port_number()),
    ])
}

fn sdk_server() -> Value {
    let log_level = one_of(&["Error", "Info", "Debug", "Trace"]);
    object([("logLevel", log_level), ("grpcPort", port_number()), ("httpPort", port_number())])
}

fn health() -> Value {
    const MAX: i64 = 1 << 31;
    object([
        ("disabled", boolean()),
        ("initialDelaySeconds", between(0, MAX)),
        ("periodSeconds", between(0, MAX)),
        ("failureThreshold", between(1, MAX)),
    ])
}

fn counters() -> Value {
    tracked(object([("count", at_least(0).or(0)), ("capacity", at_least(0).or(1000))]))
}

fn lists() -> Value {
    let values = list(text()).with("x-kubernetes-list-type", "set").with("maxItems", MAX_TRACKED).or(json!([]));
    tracked(object([("capacity", between(0, MAX_TRACKED).or(MAX_TRACKED)), ("values", values)]))
}

pub(crate) fn tracked(value: Value) -> Value {
    map(value).with("maxProperties", MAX_TRACKED).nullable()
}

fn eviction() -> Value {
    object([("safe", one_of(&["Always", "OnUpgrade", "Never"]))])
}

fn port_number() -> Value {
    between(1, 65535)
}

fn one_replica() -> Value {
    between(1, 1).or(1)
}
