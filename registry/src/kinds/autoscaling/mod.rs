//! HorizontalPodAutoscaler, stored as autoscaling/v2 and also served as v1.

mod table;
mod v1;
mod validation;

use std::sync::Arc;

use coracle_schema::{
    Kind, Object, Scope, Tree,
    catalogue::{autoscaling_v1, autoscaling_v2},
    check::Check,
    names,
};
use serde_json::{Value, json};

use super::core::finalizers::{validate_metadata, validate_metadata_update};
use crate::{Resource, Strategy, Subresource, UpdateStrategy, versions::Translation};

const NAME: &str = "HorizontalPodAutoscaler";

/// Each type of metric and the field that holds it, in the order in which they are checked.
const SOURCES: [(&str, &str); 5] = [
    ("Object", "object"),
    ("External", "external"),
    ("Pods", "pods"),
    ("Resource", "resource"),
    ("ContainerResource", "containerResource"),
];

pub fn v2() -> Resource {
    let kind = Kind::built_in("autoscaling/v2", NAME, &autoscaling_v2::HORIZONTAL_POD_AUTOSCALER);
    Resource {
        short_names: vec!["hpa".into()],
        categories: vec!["all".into()],
        table: table::table(),
        subresources: vec![("status", Subresource::Part(Arc::new(Status)))],
        ..Resource::new(kind, "horizontalpodautoscalers", Scope::Namespaced, Autoscaler)
    }
}

pub fn v1() -> Resource {
    let translation = Translation {
        to_stored: v1::to_v2,
        from_stored: v1::from_v2,
        // A manager owns the fields that the object has after its way through v2.
        apply_defaults: |autoscaler| {
            autoscaler.set_default("spec.minReplicas", 1);
            v1::to_v2(autoscaler);
            v1::from_v2(autoscaler);
        },
    };
    translation.serve(Kind::built_in("autoscaling/v1", NAME, &autoscaling_v1::HORIZONTAL_POD_AUTOSCALER), v2())
}

struct Autoscaler;

impl Strategy for Autoscaler {
    fn apply_defaults(&self, autoscaler: &mut Object) {
        v1::drop_annotations(autoscaler);
        autoscaler.set_default("spec.minReplicas", 1);
        default_metrics(autoscaler);
        if let Some(behavior) = autoscaler.at_mut("spec.behavior") {
            let policy = |name, value| json!({"type": name, "value": value, "periodSeconds": 15});
            behavior.set_default("scaleUp.stabilizationWindowSeconds", 0);
            behavior.set_default("scaleUp.policies", json!([policy("Pods", 4), policy("Percent", 100)]));
            behavior.set_default("scaleDown.policies", json!([policy("Percent", 100)]));
            for rules in ["scaleUp.selectPolicy", "scaleDown.selectPolicy"] {
                if !behavior.has(rules) {
                    behavior.set(rules, "Max");
                }
            }
        }
    }

    fn prepare_create(&self, autoscaler: &mut Object) {
        autoscaler.set("status", json!({}));
        drop_tolerances(autoscaler);
    }

    fn validate_create(&self, autoscaler: &Check<'_>) {
        validate_metadata(autoscaler, Scope::Namespaced, names::dns_subdomain);
        validation::spec(&autoscaler.field("spec"));
    }
}

impl UpdateStrategy for Autoscaler {
    fn prepare_update(&self, autoscaler: &mut Object, old: &Object) {
        autoscaler.copy_from(old, "status");
        drop_tolerances(autoscaler);
    }

    fn validate_update(&self, autoscaler: &Check<'_>, old: &Object) {
        validate_metadata_update(autoscaler, old);
        validation::spec(&autoscaler.field("spec"));
    }
}

struct Status;

impl UpdateStrategy for Status {
    fn prepare_update(&self, autoscaler: &mut Object, old: &Object) {
        autoscaler.copy_from(old, "spec");
    }

    fn validate_update(&self, autoscaler: &Check<'_>, old: &Object) {
        validate_metadata_update(autoscaler, old);
        autoscaler.field("status.currentReplicas").non_negative();
        autoscaler.field("status.desiredReplicas").non_negative();
    }
}

fn default_metrics(autoscaler: &mut Object) {
    if autoscaler.items("spec.metrics").is_empty() {
        autoscaler.push("spec.metrics", cpu_target(80.into()));
    }
}

fn cpu_target(percent: Value) -> Value {
    json!({"type": "Resource", "resource": {"name": "cpu", "target": {"type": "Utilization", "averageUtilization": percent}}})
}

/// Their feature is off in 1.34.
fn drop_tolerances(autoscaler: &mut Object) {
    autoscaler.remove("spec.behavior.scaleUp.tolerance");
    autoscaler.remove("spec.behavior.scaleDown.tolerance");
}
