//! What `kubectl get nodes` prints.

use std::collections::BTreeSet;

use coracle_schema::{Meta, Tree};
use serde_json::Value;

use crate::{Column, Table, joined};

pub(super) fn table() -> Table {
    Table::new([
        Column::name(),
        Column::new("Status", "string", |row| status(row.object)),
        Column::new("Roles", "string", |row| roles(row.object)),
        Column::age(),
        Column::text("Version", "status.nodeInfo.kubeletVersion", ""),
        address("Internal-IP", "InternalIP"),
        address("External-IP", "ExternalIP"),
        Column::text("OS-Image", "status.nodeInfo.osImage", "<unknown>").wide(),
        Column::text("Kernel-Version", "status.nodeInfo.kernelVersion", "<unknown>").wide(),
        Column::text("Container-Runtime", "status.nodeInfo.containerRuntimeVersion", "<unknown>").wide(),
    ])
}

fn status(node: &Value) -> String {
    let ready = node.items("status.conditions").iter().rfind(|condition| condition.text("type") == "Ready");
    let readiness = match ready.map(|condition| condition.text("status")) {
        Some("True") => "Ready",
        Some(_) => "NotReady",
        None => "Unknown",
    };
    if node.flag("spec.unschedulable") { format!("{readiness},SchedulingDisabled") } else { readiness.into() }
}

fn roles(node: &Value) -> String {
    let roles = Meta::of(node).labels().filter_map(|(key, value)| match key {
        "kubernetes.io/role" => Some(value),
        _ => key.strip_prefix("node-role.kubernetes.io/"),
    });
    joined(roles.filter(|role| !role.is_empty()).collect::<BTreeSet<_>>(), "<none>")
}

fn address(name: &'static str, address_type: &'static str) -> Column {
    Column::new(name, "string", move |row| {
        let found = row.object.items("status.addresses").iter().find(|address| address.text("type") == address_type);
        found.map_or("<none>", |address| address.text("address")).to_owned()
    })
    .wide()
}
