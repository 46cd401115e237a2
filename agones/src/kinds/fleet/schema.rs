//! The structural schemas of the Fleet and the GameServerSet.

use coracle_registry::custom::words::*;
use coracle_schema::catalogue::meta_v1::OBJECT_META;
use serde_json::Value;

use crate::kinds::game_server::schema as server;

pub(super) fn fleet() -> Value {
    let rolling = object([("maxSurge", integer_or_text()), ("maxUnavailable", integer_or_text())]);
    let strategy = object([("type", one_of(&["Recreate", "RollingUpdate"])), ("rollingUpdate", rolling.nullable())]);
    let spec = spec(order().or("Ascending")).with("properties.strategy", strategy).requiring(&["template"]);
    object([("spec", spec), ("status", status("allocations"))])
}

pub(super) fn set() -> Value {
    object([("spec", spec(order()).requiring(&["replicas", "template"])), ("status", status("shutdownReplicas"))])
}

fn spec(order: Value) -> Value {
    let priority = object([("type", one_of(&["Counter", "List"])), ("key", text()), ("order", order)]);
    object([
        ("replicas", at_least(0)),
        ("allocationOverflow", object([("labels", map(text())), ("annotations", map(text()))]).nullable()),
        ("scheduling", one_of(&["Packed", "Distributed"])),
        ("priorities", list(priority).nullable()),
        ("template", object([("metadata", built_in(&OBJECT_META)), ("spec", server::spec())]).requiring(&["spec"])),
    ])
}

fn order() -> Value {
    one_of(&["Ascending", "Descending"])
}

fn status(own_count: &str) -> Value {
    let totals = object([
        ("allocatedCount", at_least(0)),
        ("allocatedCapacity", at_least(0)),
        ("count", at_least(0).or(0)),
        ("capacity", at_least(0)),
    ]);
    object([
        ("replicas", at_least(0)),
        ("readyReplicas", at_least(0)),
        ("reservedReplicas", at_least(0)),
        ("allocatedReplicas", at_least(0)),
        (own_count, at_least(0)),
        ("players", object([("count", at_least(0)), ("capacity", at_least(0))]).nullable()),
        ("counters", server::tracked(totals.clone())),
        ("lists", server::tracked(totals)),
    ])
}
