//! What Agones adds to a new GameServer.

use coracle_schema::{Meta, Object, Tree};
use serde_json::{Value, json};

use crate::names::{FINALIZER, SAFE_TO_EVICT, SDK_VERSION};

pub(super) fn apply(server: &mut Object) {
    server.set_annotation(SDK_VERSION, crate::VERSION);
    server.add_finalizer(FINALIZER);
    let mut status = server.remove("status").unwrap_or_default();
    default_spec(server.make("spec"));
    seed_status(&mut status, server.at("spec"));
    server.set("status", status);
}

pub(crate) fn default_spec(spec: &mut Value) {
    if let [only] = spec.items("template.spec.containers") {
        match only.text("name").to_owned() {
            name if name.is_empty() => drop(spec.remove("container")),
            name => spec.set("container", name),
        }
    }
    let container = spec.text("container").to_owned();
    for port in spec.items_mut("ports") {
        port.set_default("portPolicy", "Dynamic");
        port.set_default("range", "default");
        port.set_default("protocol", "UDP");
        port.set_default("container", container.as_str());
    }
    let health = spec.make("health");
    for (name, default) in [("initialDelaySeconds", 5), ("periodSeconds", 5), ("failureThreshold", 3)] {
        if !health.flag("disabled") && health.int(name) <= 0 {
            health.set(name, default);
        }
    }
    spec.set_default("eviction.safe", "Never");
    spec.set_default("scheduling", "Packed");
    spec.set_default("sdkServer.logLevel", "Info");
    spec.set_default("sdkServer.grpcPort", 9357);
    spec.set_default("sdkServer.httpPort", 9358);
}

fn seed_status(status: &mut Value, spec: &Value) {
    let needs_ports =
        spec.items("ports").iter().any(|port| matches!(port.text("portPolicy"), "Dynamic" | "Passthrough"));
    status.set_default("state", if needs_ports { "PortAllocation" } else { "Creating" });
    status.set_default("players", json!({"count": 0, "capacity": 0, "ids": null}));
    if spec.has("players") {
        status.set("players.capacity", spec.int("players.initialCapacity"));
    }
    for seeded in ["eviction", "counters", "lists"].into_iter().filter(|name| spec.has(name)) {
        status.copy_from(spec, seeded);
    }
    if Meta::of(spec.at("template")).annotation(SAFE_TO_EVICT) == Some("true") {
        status.set("eviction.safe", "Always");
    }
}
