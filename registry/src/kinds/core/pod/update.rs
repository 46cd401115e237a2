//! The little that an update may change in a Pod.

use std::collections::{HashMap, HashSet};

use coracle_schema::{
    Tree,
    catalogue::core_v1::{CONTAINER, NODE_SELECTOR_TERM, POD_SPEC},
    check::Check,
    equivalence::same_fields,
    go_form,
    tree::is_zero,
};
use serde_json::Value;

use super::{super::finalizers::validate_metadata_update, create};
use crate::kinds::pod_spec::{
    LASTING_CONTAINER_LISTS, POD_AFFINITIES, REQUIRED_TERMS, profiles::APP_ARMOR, validation,
};
use crate::kinds::spec_diff;

const NODE_AFFINITY: &str = "affinity.nodeAffinity";

const FROZEN_SPEC: &str = "pod updates may not change fields other than `spec.containers[*].image`,\
    `spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,\
    `spec.tolerations` (only additions to existing tolerations),\
    `spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)";

pub(super) fn validate(pod: &Check<'_>, old: &Value) {
    let (spec, old_spec) = (pod.field("spec"), old.at("spec"));
    validate_metadata_update(pod, old);
    create::validate_any(pod, Some(old));
    annotations(pod, old);
    let goes_on = LASTING_CONTAINER_LISTS.iter().all(|list| same_containers(&spec.field(list), old_spec.items(list)))
        && deadline_not_extended(&spec.field("activeDeadlineSeconds"), old_spec.at("activeDeadlineSeconds"));
    if !goes_on {
        return;
    }
    tolerations_only_added(&spec.field("tolerations"), old_spec.items("tolerations"));
    gates_only_removed(&spec.field("schedulingGates"), old_spec.items("schedulingGates"));

    let mut changeable = vec!["activeDeadlineSeconds", "schedulingGates", "tolerations"];
    if old_spec.has("schedulingGates") {
        changeable.push("nodeSelector");
        placement_only_narrowed(&spec, old_spec);
        if spec.at(NODE_AFFINITY) != old_spec.at(NODE_AFFINITY) {
            let is_kept = |path| spec.at(path) == old_spec.at(path);
            changeable.push(if POD_AFFINITIES.into_iter().all(is_kept) { "affinity" } else { NODE_AFFINITY });
        }
    }
    if !is_otherwise_unchanged(&spec, old_spec, &changeable) {
        let forbidden_changes = without_allowed_changes(&spec, old_spec, &changeable);
        spec.forbidden(format_args!("{FROZEN_SPEC}\n{}", spec_diff::unified(old_spec, &forbidden_changes, &POD_SPEC)));
    }
}

/// The rules for annotations, which hold for an update of the status too.
pub(super) fn annotations(pod: &Check<'_>, old: &Value) {
    let (annotations, old) = (pod.field("metadata.annotations"), old.at("metadata.annotations"));
    let changed = old.entries("").filter(|(key, value)| annotations.get(key) != Some(value));
    let added = annotations.entries("").filter(|(key, _)| old.get(key).is_none());
    for (key, verb) in changed.map(|(key, _)| (key, "remove or update")).chain(added.map(|(key, _)| (key, "add"))) {
        if key.starts_with(APP_ARMOR.prefix) {
            annotations.key(key).forbidden(format_args!("may not {verb} AppArmor annotations"));
        } else if key == validation::MIRROR_ANNOTATION {
            annotations.key(key).forbidden(format_args!("may not {verb} mirror pod annotation"));
        }
    }
    validation::changed_pod_annotations(&annotations, &pod.field("spec"), old);
}

/// Returns whether the rest of the update is worth checking.
fn same_containers(containers: &Check<'_>, old: &[Value]) -> bool {
    if containers.items("").len() != old.len() {
        containers.forbidden("pod updates may not add or remove containers");
        return false;
    }
    containers.for_each(|container| {
        container.field("image").required();
        validation::trimmed_image(container);
    });
    true
}

/// Returns whether the rest of the update is worth checking.
fn deadline_not_extended(deadline: &Check<'_>, old: &Value) -> bool {
    let Some(seconds) = deadline.as_i64() else {
        deadline.must(old.is_null(), "must not update from a positive integer to nil value");
        return true;
    };
    let (allowed, faults) = (0..=i64::from(i32::MAX), deadline.fault_count());
    deadline
        .in_range(allowed.clone())
        .when(allowed.contains(&seconds))
        .must(old.as_i64().is_none_or(|old| seconds <= old), "must be less than or equal to previous value");
    deadline.fault_count() == faults
}

fn tolerations_only_added(tolerations: &Check<'_>, old: &[Value]) {
    fn identity(toleration: &Value) -> [&str; 4] {
        ["key", "operator", "value", "effect"].map(|field| toleration.text(field))
    }
    let all_kept = tolerations.items("").starts_with(old) || {
        let kept: HashSet<_> = tolerations.items("").iter().map(identity).collect();
        old.iter().all(|toleration| kept.contains(&identity(toleration)))
    };
    if all_kept {
        validation::tolerations(tolerations);
    } else {
        tolerations.forbidden("existing toleration can not be modified except its tolerationSeconds");
    }
}

fn gates_only_removed(gates: &Check<'_>, old: &[Value]) {
    let mut added: HashMap<_, _> = gates.items("").iter().map(|gate| gate.text("name")).zip(0..).collect();
    old.iter().for_each(|gate| _ = added.remove(gate.text("name")));
    for (index, gate) in gates.each().enumerate() {
        let name = gate.text("name");
        if added.get(name) == Some(&index) {
            gate.field("name")
                .forbidden(format_args!("only deletion is allowed, but found new scheduling gate '{name}'"));
        }
    }
}

/// While a Pod is gated, it may be confined to fewer nodes.
fn placement_only_narrowed(spec: &Check<'_>, old: &Value) {
    let selector = spec.field("nodeSelector");
    selector.must(
        old.entries("nodeSelector").all(|(key, value)| selector.get(key) == Some(value)),
        "only additions to spec.nodeSelector are allowed (no mutations or deletions)",
    );

    let path = format!("{NODE_AFFINITY}.{REQUIRED_TERMS}.nodeSelectorTerms");
    let (terms, old_terms) = (spec.field(&path), old.items(&path));
    if !old_terms.is_empty() && terms.items("").len() != old_terms.len() {
        let detail = "no additions/deletions to non-empty NodeSelectorTerms list are allowed";
        return terms.invalid_shown_as(go_form::shown(&terms, &NODE_SELECTOR_TERM), detail);
    }
    for (term, old_term) in terms.each().zip(old_terms) {
        // An empty term matches no node, so adding to it would widen it.
        let is_narrowed = is_zero(old_term) == is_zero(&term)
            && ["matchExpressions", "matchFields"]
                .iter()
                .all(|list| term.items(list).starts_with(old_term.items(list)));
        if !is_narrowed {
            let detail = "only additions are allowed (no mutations or deletions)";
            term.invalid_shown_as(go_form::shown(&term, &NODE_SELECTOR_TERM), detail);
        }
    }
}

fn is_otherwise_unchanged(spec: &Value, old: &Value, changeable: &[&str]) -> bool {
    let same_but_image = |(container, old)| same_fields(container, old, &CONTAINER, |field| field != "image");
    same_fields(spec, old, &POD_SPEC, |field| !changeable.contains(&field) && !LASTING_CONTAINER_LISTS.contains(&field))
        && LASTING_CONTAINER_LISTS
            .iter()
            .flat_map(|list| spec.items(list).iter().zip(old.items(list)))
            .all(same_but_image)
}

fn without_allowed_changes(spec: &Value, old: &Value, changeable: &[&str]) -> Value {
    let mut spec = spec.clone();
    changeable.iter().for_each(|path| spec.copy_from(old, path));
    for list in LASTING_CONTAINER_LISTS {
        spec.items_mut(list)
            .iter_mut()
            .zip(old.items(list))
            .for_each(|(container, old)| container.copy_from(old, "image"));
    }
    spec
}
