//! The rules of an autoscaler's spec.

use coracle_schema::{Quantity, Tree, check::Check, names, split_api_version};

use super::SOURCES;
use crate::kinds::pod_spec::validation::container_resource_name;

const TYPES: [&str; 5] = ["ContainerResource", "External", "Object", "Pods", "Resource"];

pub(super) fn spec(spec: &Check<'_>) {
    let (least, most) = (spec.int("minReplicas"), spec.int("maxReplicas"));
    spec.field("minReplicas").must(least >= 1, "must be greater than or equal to 1");
    spec.field("maxReplicas")
        .must(most >= 1, "must be greater than 0")
        .must(most >= least, "must be greater than or equal to `minReplicas`");
    reference(&spec.field("scaleTargetRef"), spec.text("scaleTargetRef.kind") != "ReplicationController");
    let metrics = spec.field("metrics").for_each(metric);
    let works_without_pods = metrics.each().any(|metric| matches!(metric.text("type"), "Object" | "External"));
    metrics
        .when(least == 0 && !works_without_pods)
        .forbidden("must specify at least one Object or External metric to support scaling to zero replicas");
    spec.field("behavior.scaleUp").if_present(scaling_rules);
    spec.field("behavior.scaleDown").if_present(scaling_rules);
}

fn reference(reference: &Check<'_>, needs_group: bool) {
    reference.field("kind").required().format(names::path_segment);
    reference.field("name").required().format(names::path_segment);
    let (field, text) = (reference.field("apiVersion"), reference.text("apiVersion"));
    if text.matches('/').count() > 1 {
        field.invalid(format_args!("unexpected GroupVersion string: {text}"));
    } else if needs_group && split_api_version(text).0.is_empty() {
        field.invalid_value(text, "apiVersion must specify API group");
    }
}

fn metric(metric: &Check<'_>) {
    let metric_type = metric.field("type");
    metric_type.required_because("must specify a metric source type");
    metric_type.one_of(&TYPES);
    let present: Vec<_> = SOURCES.into_iter().map(|(_, field)| field).filter(|field| metric.has(field)).collect();
    if let Some(first) = present.first() {
        source(first, &metric.field(first));
    }
    let expected = SOURCES.into_iter().find_map(|(name, field)| (*metric_type == name).then_some(field));
    match expected.map(|field| metric.field(field)) {
        Some(source) => source.when(source.is_null()).missing("must populate information for the given metric source"),
        None => metric_type.unsupported(&TYPES),
    }
    for other in present.iter().filter(|field| present.len() > 1 && Some(**field) != expected) {
        metric.field(other).forbidden("must populate the given metric source only");
    }
}

fn source(name: &str, source: &Check<'_>) {
    match name {
        "object" => reference(&source.field("describedObject"), false),
        "resource" => _ = source.field("name").required_because("must specify a resource name"),
        "containerResource" => {
            let resource = source.field("name").required_because("must specify a resource name");
            container_resource_name(resource.text(""), &resource);
            source.field("container").required_because("must specify a container").format(names::dns_label);
        }
        _ => {}
    }
    if matches!(name, "object" | "external" | "pods") {
        source.field("metric.name").required_because("must specify a metric name").format(names::path_segment);
    }
    target(name, &source.field("target"));
}

fn target(source: &str, target: &Check<'_>) {
    target.field("type").required_because("must specify a metric target type");
    target
        .field("type")
        .when(!matches!(target.text("type"), "Utilization" | "Value" | "AverageValue"))
        .invalid_as_json(target.text("type"), "must be either Utilization, Value, or AverageValue");
    let [value, average, utilization] = ["value", "averageValue", "averageUtilization"].map(|name| target.field(name));
    for quantity in [value, average] {
        quantity
            .must(quantity.text("").parse().ok().is_none_or(|it: Quantity| it > Quantity::zero()), "must be positive");
    }
    utilization.if_set().must(utilization.int("") >= 1, "must be greater than 0");

    match (source, !value.is_null(), !average.is_null(), !utilization.is_null()) {
        ("object", false, false, _) => average.missing("must set either a target value or averageValue"),
        ("external", false, false, _) => {
            average.missing("must set either a target value for metric or a per-pod target")
        }
        ("external", true, true, _) => {
            value.forbidden("may not set both a target value for metric and a per-pod target")
        }
        ("pods", _, false, _) => average.missing("must specify a positive target averageValue"),
        ("resource" | "containerResource", _, false, false) => {
            utilization.missing("must set either a target raw value or a target utilization");
        }
        ("resource" | "containerResource", _, true, true) => {
            average.forbidden("may not set both a target raw value and a target utilization");
        }
        _ => {}
    }
}

fn scaling_rules(rules: &Check<'_>) {
    let window = rules.field("stabilizationWindowSeconds");
    at_most(window.must(window.int("") >= 0, "must be greater than or equal to zero"), 3600);
    rules.field("selectPolicy").if_set().one_of(&["Disabled", "Max", "Min"]);
    rules.field("policies").required_because("must specify at least one Policy").for_each(|policy| {
        policy.field("type").one_of(&["Percent", "Pods"]);
        policy.field("value").must(policy.int("value") > 0, "must be greater than zero");
        at_most(policy.field("periodSeconds").must(policy.int("periodSeconds") > 0, "must be greater than zero"), 1800);
    });
}

fn at_most(number: Check<'_>, limit: i64) {
    number.must(number.int("") <= limit, format_args!("must be less than or equal to {limit}"));
}
