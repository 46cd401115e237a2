//! The scopes that narrow a quota to some Pods or claims.

use coracle_schema::Tree;
use serde_json::Value;

use super::Counted;
use crate::{
    kinds::pod_spec::{POD_AFFINITIES, PREFERRED_TERMS, REQUIRED_TERMS, resources::qos_class},
    volumes,
};

/// Whether an object of a resource meets every scope of a quota.
pub fn in_scope(quota: &Value, counted: Counted<'_>, object: &Value) -> bool {
    let listed = quota.texts("spec.scopes").map(|scope| (scope, &Value::Null));
    let selected = quota
        .items("spec.scopeSelector.matchExpressions")
        .iter()
        .map(|expression| (expression.text("scopeName"), expression));
    let spec = object.at("spec");
    listed.chain(selected).all(|(scope, expression)| match (counted, scope) {
        (Counted::PODS, "Terminating") => spec.has("activeDeadlineSeconds"),
        (Counted::PODS, "NotTerminating") => !spec.has("activeDeadlineSeconds"),
        (Counted::PODS, "BestEffort") => qos_class(spec) == "BestEffort",
        (Counted::PODS, "NotBestEffort") => qos_class(spec) != "BestEffort",
        (Counted::PODS, "CrossNamespacePodAffinity") => looks_across_namespaces(spec),
        (Counted::PODS, "PriorityClass") => selects(expression, spec.at("priorityClassName").as_str()),
        (Counted::VOLUME_CLAIMS, "VolumeAttributesClass") => {
            let mut classes = volumes::attributes_classes(object);
            selects(expression, classes.next()) || classes.any(|class| selects(expression, Some(class)))
        }
        _ => false,
    })
}

/// A scope that is only listed has no expression, and asks for any class at all.
fn selects(expression: &Value, class: Option<&str>) -> bool {
    let is_listed = || expression.texts("values").any(|value| Some(value) == class);
    match expression.text("operator") {
        "In" => is_listed(),
        "NotIn" => !is_listed(),
        "DoesNotExist" => class.is_none(),
        _ => class.is_some(),
    }
}

fn looks_across_namespaces(spec: &Value) -> bool {
    POD_AFFINITIES.iter().map(|path| spec.at(path)).any(|affinity| {
        let preferred = affinity.items(PREFERRED_TERMS).iter().map(|weighted| weighted.at("podAffinityTerm"));
        affinity
            .items(REQUIRED_TERMS)
            .iter()
            .chain(preferred)
            .any(|term| term.has("namespaces") || term.has("namespaceSelector"))
    })
}
