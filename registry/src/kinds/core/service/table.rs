//! What `kubectl get services` prints.

use coracle_schema::Tree;
use serde_json::Value;

use super::spec::{Spec, Type};
use crate::{Column, Table, joined};

pub(super) fn table() -> Table {
    Table::new([
        Column::name(),
        Column::text("Type", "spec.type", ""),
        Column::text("Cluster-IP", "spec.clusterIP", "<none>"),
        Column::new("External-IP", "string", |row| external_addresses(row.object)),
        Column::new("Port(s)", "string", |row| joined(row.object.items("spec.ports").iter().map(port), "<none>")),
        Column::age(),
        Column::new("Selector", "string", |row| {
            joined(
                row.object.entries("spec.selector").map(|(key, value)| format!("{key}={}", value.text(""))),
                "<none>",
            )
        })
        .wide(),
    ])
}

fn external_addresses(service: &Value) -> String {
    let listed = service.texts("spec.externalIPs");
    match Spec::of(service).service_type() {
        Type::ExternalName => service.text("spec.externalName").into(),
        Type::LoadBalancer => joined(super::load_balancer::addresses(service).into_iter().chain(listed), "<pending>"),
        _ => joined(listed, "<none>"),
    }
}

fn port(port: &Value) -> String {
    let (number, protocol) = (port.int("port"), port.text("protocol"));
    match port.int("nodePort") {
        ..=0 => format!("{number}/{protocol}"),
        node_port => format!("{number}:{node_port}/{protocol}"),
    }
}
