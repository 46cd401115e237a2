//! autoscaling/v1, which has fields only for the use of CPU. All else travels as JSON in annotations.

use coracle_schema::{
    Object, Tree,
    catalogue::{autoscaling_v2 as v2, meta_v1::LABEL_SELECTOR},
    codec::{self, part_to_json},
    go::escape_json,
    go_form,
    model::{Shape, Shared, Struct},
};
use serde_json::{Value, json};

use super::{cpu_target, default_metrics};

const METRICS: &str = "autoscaling.alpha.kubernetes.io/metrics";
const BEHAVIOR: &str = "autoscaling.alpha.kubernetes.io/behavior";
const CURRENT_METRICS: &str = "autoscaling.alpha.kubernetes.io/current-metrics";
const CONDITIONS: &str = "autoscaling.alpha.kubernetes.io/conditions";
const TOLERANCES: [&str; 2] =
    ["autoscaling.alpha.kubernetes.io/scale-down-tolerance", "autoscaling.alpha.kubernetes.io/scale-up-tolerance"];

/// One field of a source in an annotation: its name there, its path in v2, and whether it is `"0"` if it is missing.
type Field = (&'static str, &'static str, bool);
/// Each source of a metric with its fields, in the order in which they are written.
type Layout = [(&'static str, &'static [Field]); 5];

const NAME: Field = ("name", "name", false);
const CONTAINER: Field = ("container", "container", false);
const DESCRIBED: Field = ("target", "describedObject", false);
const METRIC_NAME: Field = ("metricName", "metric.name", false);
const SELECTOR: Field = ("selector", "metric.selector", false);
const METRIC_SELECTOR: Field = ("metricSelector", "metric.selector", false);
const TARGET_UTILIZATION: Field = ("targetAverageUtilization", "target.averageUtilization", false);
const TARGET_AVERAGE: Field = ("targetAverageValue", "target.averageValue", false);
const CURRENT_UTILIZATION: Field = ("currentAverageUtilization", "current.averageUtilization", false);
const CURRENT_AVERAGE: Field = ("currentAverageValue", "current.averageValue", true);
const CURRENT_VALUE: Field = ("currentValue", "current.value", true);

#[rustfmt::skip]
const TARGETS: Layout = [
    ("object", &[DESCRIBED, METRIC_NAME, ("targetValue", "target.value", true), SELECTOR, ("averageValue", "target.averageValue", false)]),
    ("pods", &[METRIC_NAME, ("targetAverageValue", "target.averageValue", true), SELECTOR]),
    ("resource", &[NAME, TARGET_UTILIZATION, TARGET_AVERAGE]),
    ("containerResource", &[NAME, TARGET_UTILIZATION, TARGET_AVERAGE, CONTAINER]),
    ("external", &[METRIC_NAME, METRIC_SELECTOR, ("targetValue", "target.value", false), TARGET_AVERAGE]),
];

#[rustfmt::skip]
const STATUSES: Layout = [
    ("object", &[DESCRIBED, METRIC_NAME, CURRENT_VALUE, SELECTOR, ("averageValue", "current.averageValue", false)]),
    ("pods", &[METRIC_NAME, CURRENT_AVERAGE, SELECTOR]),
    ("resource", &[NAME, CURRENT_UTILIZATION, CURRENT_AVERAGE]),
    ("containerResource", &[NAME, CURRENT_UTILIZATION, CURRENT_AVERAGE, CONTAINER]),
    ("external", &[METRIC_NAME, METRIC_SELECTOR, CURRENT_VALUE, ("currentAverageValue", "current.averageValue", false)]),
];

pub(super) fn drop_annotations(autoscaler: &mut Object) {
    for key in [METRICS, BEHAVIOR, CURRENT_METRICS, CONDITIONS].into_iter().chain(TOLERANCES) {
        autoscaler.remove_entry("metadata.annotations", key);
    }
}

pub(super) fn from_v2(autoscaler: &mut Object) {
    let [metrics, statuses, conditions, behavior] =
        ["spec.metrics", "status.currentMetrics", "status.conditions", "spec.behavior"]
            .map(|path| autoscaler.remove(path).unwrap_or_default());
    let (metrics, statuses) = (metrics.items(""), statuses.items(""));
    if let Some(percent) = metrics.iter().find_map(|metric| cpu_percent(metric, "target")) {
        autoscaler.set("spec.targetCPUUtilizationPercentage", percent);
    }
    if let Some(percent) = statuses.iter().rev().find_map(|status| cpu_percent(status, "current")) {
        autoscaler.set("status.currentCPUUtilizationPercentage", percent);
    }
    let others = metrics.iter().filter(|metric| cpu_percent(metric, "target").is_none());
    let condition = |condition| part_to_json(condition, &v2::HORIZONTAL_POD_AUTOSCALER_CONDITION);
    let lists: [(_, Vec<_>); 3] = [
        (METRICS, others.map(|metric| write_metric(metric, &TARGETS)).collect()),
        (CURRENT_METRICS, statuses.iter().map(|status| write_metric(status, &STATUSES)).collect()),
        (CONDITIONS, conditions.items("").iter().map(condition).collect()),
    ];
    for (key, items) in lists.into_iter().filter(|(_, items)| !items.is_empty()) {
        autoscaler.set_annotation(key, &escape_json(&format!("[{}]", items.join(","))));
    }
    if !behavior.is_null() {
        autoscaler.set_annotation(BEHAVIOR, &go_form::shown(&behavior, &v2::HORIZONTAL_POD_AUTOSCALER_BEHAVIOR));
    }
}

/// An annotation that cannot be read is ignored.
pub(super) fn to_v2(autoscaler: &mut Object) {
    let annotation = |key| serde_json::from_str::<Value>(autoscaler.meta().annotation(key)?).ok().map(lower_initials);
    let list = |key, owner, convert: &dyn Fn(&Value) -> Value| -> Option<Vec<Value>> {
        annotation(key)?.as_array()?.iter().map(|item| typed(convert(item), owner)).collect()
    };
    let mut metrics = list(METRICS, &v2::METRIC_SPEC, &read_target).unwrap_or_default();
    let statuses = list(CURRENT_METRICS, &v2::METRIC_STATUS, &|status| read_metric(status, &STATUSES));
    let conditions = list(CONDITIONS, &v2::HORIZONTAL_POD_AUTOSCALER_CONDITION, &Value::clone);
    let behavior = annotation(BEHAVIOR).and_then(|tree| typed(tree, &v2::HORIZONTAL_POD_AUTOSCALER_BEHAVIOR));
    drop_annotations(autoscaler);

    metrics.extend(autoscaler.remove("spec.targetCPUUtilizationPercentage").map(cpu_target));
    autoscaler.set("spec.metrics", metrics);
    default_metrics(autoscaler);
    if let Some(behavior) = behavior.filter(|behavior| behavior.entries("").next().is_some()) {
        autoscaler.set("spec.behavior", behavior);
    }
    let cpu =
        |percent| json!({"type": "Resource", "resource": {"name": "cpu", "current": {"averageUtilization": percent}}});
    let only_cpu = autoscaler.remove("status.currentCPUUtilizationPercentage").map(|percent| vec![cpu(percent)]);
    autoscaler.set("status.currentMetrics", statuses.or(only_cpu).filter(|statuses| !statuses.is_empty()));
    autoscaler.set("status.conditions", conditions);
}

fn cpu_percent(metric: &Value, side: &str) -> Option<i64> {
    let is_cpu = metric.text("type") == "Resource" && metric.text("resource.name") == "cpu";
    metric.at("resource").at(side).at("averageUtilization").as_i64().filter(|_| is_cpu)
}

fn write_metric(metric: &Value, layout: &Layout) -> String {
    let mut members = vec![format!("\"type\":{}", metric.at("type"))];
    for (name, fields) in layout.iter().filter(|(name, _)| metric.has(name)) {
        let field = |&(field, path, is_never_missing): &Field| {
            let text = match (metric.at(name).at(path), path) {
                (Value::Null, _) => is_never_missing.then_some("\"0\"")?.into(),
                (value, "describedObject") => part_to_json(value, &v2::CROSS_VERSION_OBJECT_REFERENCE),
                (value, "metric.selector") => part_to_json(value, &LABEL_SELECTOR),
                (value, _) => value.to_string(),
            };
            Some(format!("\"{field}\":{text}"))
        };
        members.push(format!("\"{name}\":{{{}}}", fields.iter().filter_map(field).collect::<Vec<_>>().join(",")));
    }
    format!("{{{}}}", members.join(","))
}

fn read_metric(written: &Value, layout: &Layout) -> Value {
    let mut metric = json!({"type": written.at("type")});
    for (name, fields) in layout.iter().filter(|(name, _)| written.has(name)) {
        for &(field, path, is_never_missing) in *fields {
            let value = written.at(name).at(field);
            metric.make(name).set(path, if value.is_null() && is_never_missing { "0".into() } else { value.clone() });
        }
    }
    metric
}

/// A target's type follows from the values that it has.
fn read_target(written: &Value) -> Value {
    let mut metric = read_metric(written, &TARGETS);
    for (name, _) in TARGETS {
        let Some(target) = metric.at_mut(name).map(|source| source.make("target")) else { continue };
        let target_type = match name {
            _ if target.has("averageUtilization") => "Utilization",
            "object" if !target.has("averageValue") => "Value",
            "external" if target.has("value") => "Value",
            _ => "AverageValue",
        };
        target.set("type", target_type);
    }
    metric
}

fn typed(tree: Value, owner: &'static Struct) -> Option<Value> {
    let read = codec::read(tree, &Shape::Struct(Shared::Static(owner))).ok()?;
    Some(read.tree).filter(|tree| read.mismatch.is_none() && tree.is_object())
}

/// Go matches field names in any case, and writes those of a behavior with capitals.
fn lower_initials(tree: Value) -> Value {
    let member = |(mut name, value): (String, Value)| {
        name.get_mut(..1).map(str::make_ascii_lowercase);
        let value = if name == "matchLabels" { value } else { lower_initials(value) };
        (name, value)
    };
    match tree {
        Value::Object(members) => members.into_iter().map(member).collect(),
        Value::Array(items) => items.into_iter().map(lower_initials).collect(),
        scalar => scalar,
    }
}
