//! What `kubectl get hpa` prints.

use coracle_schema::Tree;
use serde_json::Value;

use super::SOURCES;
use crate::{Column, Table};

const SHOWN_METRICS: usize = 2;

pub(super) fn table() -> Table {
    let reference = |target: &Value| format!("{}/{}", target.text("kind"), target.text("name"));
    Table::new([
        Column::name(),
        Column::new("Reference", "string", move |row| reference(row.object.at("spec.scaleTargetRef"))),
        Column::new("Targets", "string", |row| targets(row.object)),
        Column::new("MinPods", "string", |row| row.object.int("spec.minReplicas").to_string()),
        Column::new("MaxPods", "string", |row| row.object.int("spec.maxReplicas")),
        Column::new("Replicas", "string", |row| row.object.int("status.currentReplicas")),
        Column::age(),
    ])
}

fn targets(autoscaler: &Value) -> String {
    let metrics = autoscaler.items("spec.metrics");
    let statuses = autoscaler.items("status.currentMetrics").iter().chain(std::iter::repeat(&Value::Null));
    let shown: Vec<_> = metrics.iter().zip(statuses).take(SHOWN_METRICS).map(progress).collect();
    match metrics.len().saturating_sub(SHOWN_METRICS) {
        0 => shown.join(", "),
        more => format!("{} + {more} more...", shown.join(", ")),
    }
}

/// A metric's current value and its target, such as `cpu: 12%/80%`.
fn progress((metric, status): (&Value, &Value)) -> String {
    let field = SOURCES.into_iter().find(|(name, _)| *name == metric.text("type")).map_or("", |(_, field)| field);
    let (source, status) = (metric.at(field), status.at(field));
    let is_resource = matches!(field, "resource" | "containerResource");
    let (measure, suffix) = match (source.has("target.averageValue"), is_resource || field == "pods") {
        (true, true) => ("averageValue", ""),
        (true, false) => ("averageValue", " (avg)"),
        (false, true) => ("averageUtilization", ""),
        (false, false) => ("value", ""),
    };
    let shown = |value: &Value| match value {
        Value::String(quantity) => quantity.clone(),
        Value::Number(percent) => format!("{percent}%"),
        // Go prints a missing quantity where the real server does not expect one to be missing.
        _ if !status.is_null() && suffix.is_empty() && measure != "averageUtilization" => "<nil>".into(),
        _ => "<unknown>".into(),
    };
    let label = if is_resource { format!("{}: ", source.text("name")) } else { String::new() };
    format!("{label}{}/{}{suffix}", shown(status.at("current").at(measure)), shown(source.at("target").at(measure)))
}
