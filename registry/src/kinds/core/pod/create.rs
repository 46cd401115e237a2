//! What happens to a new Pod, and the rules that it must meet.

use coracle_schema::{
    Scope, Tree,
    check::{Check, check},
    names,
};
use serde_json::{Value, json};

use super::{super::finalizers::validate_metadata, scheduled_condition};
use crate::kinds::pod_spec::{
    LASTING_CONTAINER_LISTS, POD_AFFINITIES, PREFERRED_TERMS, REQUIRED_TERMS, change_containers, containers, gates,
    is_windows,
    profiles::{APP_ARMOR, app_armor_field},
    resources::qos_class,
    validation, warnings,
};

const MAX_LABEL_BYTES: usize = 63;

pub(super) fn prepare(pod: &mut Value) {
    let mut spec = pod.make("spec").take();
    gates::drop_disabled(&mut spec);
    select_by_label_keys(&mut spec, pod.at("metadata.labels"));
    adopt_app_armor_annotations(&mut spec, pod.at("metadata.annotations"));

    // The class is the one part of a status that the real server takes from the client.
    let class = pod.remove("status.qosClass").unwrap_or_else(|| qos_class(&spec).into());
    pod.set("status", json!({"phase": "Pending", "qosClass": class}));
    if spec.has("schedulingGates") {
        let mut condition = scheduled_condition("False", pod.at("metadata.creationTimestamp"));
        condition.set("reason", "SchedulingGated");
        condition.set("message", "Scheduling is blocked due to non-empty scheduling gates");
        pod.push("status.conditions", condition);
    }
    pod.set("spec", spec);
}

/// Turns `matchLabelKeys` and `mismatchLabelKeys` into requirements on the values that this Pod's labels have.
fn select_by_label_keys(spec: &mut Value, labels: &Value) {
    // A longer value gets the Pod refused, and must not first be copied once for each key.
    let label = |key: &str| labels.get(key).filter(|value| value.text("").len() <= MAX_LABEL_BYTES);
    let merge = |term: &mut Value| {
        for (keys, operator) in [("matchLabelKeys", "In"), ("mismatchLabelKeys", "NotIn")] {
            let requirement = |key| Some(json!({"key": key, "operator": operator, "values": [label(key)?]}));
            let requirements: Vec<_> = term.texts(keys).filter_map(requirement).collect();
            if let Some(selector) = term.at_mut("labelSelector") {
                requirements.into_iter().for_each(|requirement| selector.push("matchExpressions", requirement));
            }
        }
    };
    for path in POD_AFFINITIES {
        let Some(affinity) = spec.at_mut(path) else { continue };
        affinity.items_mut(REQUIRED_TERMS).iter_mut().for_each(merge);
        affinity
            .items_mut(PREFERRED_TERMS)
            .iter_mut()
            .filter_map(|term| term.at_mut("podAffinityTerm"))
            .for_each(merge);
    }
    spec.items_mut("topologySpreadConstraints").iter_mut().for_each(merge);
}

/// These are worked out before the annotations are copied to fields.
pub(super) fn app_armor_warnings(pod: &Value) -> Vec<String> {
    let (spec, mut found) = (pod.at("spec"), Vec::new());
    check(pod, |pod| {
        if let Some(annotations) = pod.present("metadata.annotations").filter(|_| !is_windows(spec)) {
            found.extend(containers(spec).filter_map(|container| warnings::app_armor(&annotations, spec, container)));
        }
    });
    found
}

/// Gives a container the profile that its annotation names, unless it has its own or inherits the same.
fn adopt_app_armor_annotations(spec: &mut Value, annotations: &Value) {
    if annotations.is_null() || is_windows(spec) {
        return;
    }
    let inherited = spec.at(APP_ARMOR.field).clone();
    change_containers(spec, |container| {
        let profile = APP_ARMOR.annotation(annotations, container).and_then(|(_, value)| app_armor_field(value));
        if let Some(profile) = profile.filter(|profile| *profile != inherited) {
            container.set_default(APP_ARMOR.field, profile);
        }
    });
}

pub(super) fn validate(pod: &Check<'_>) {
    validate_any(pod, None);
    let spec = pod.field("spec");
    spec.field("ephemeralContainers").unset("cannot be set on create");
    spec.field("nodeName")
        .when(spec.has("schedulingGates"))
        .unset("cannot be set until all schedulingGates have been cleared");
    validation::profiles_match_annotations(&spec, pod.at("metadata.annotations"));
}

/// The rules for a new Pod that hold for an updated one too.
pub(super) fn validate_any(pod: &Check<'_>, old: Option<&Value>) {
    let spec = pod.field("spec");
    validate_metadata(pod, Scope::Namespaced, names::dns_subdomain);
    let old_annotations = old.map_or(&Value::Null, |old| old.at("metadata.annotations"));
    validation::changed_pod_annotations(&pod.field("metadata.annotations"), &spec, old_annotations);
    validation::pod_spec(&spec, pod.at("metadata"), old.map(|old| old.at("spec")));
    for volume in spec.field("volumes").when(!spec.has("serviceAccountName")).each() {
        volume.field("projected.sources").for_each(|source| {
            source.field("serviceAccountToken").unset("must not be specified when serviceAccountName is not set");
        });
    }
    for list in LASTING_CONTAINER_LISTS {
        spec.field(list).for_each(validation::trimmed_image);
    }
}
