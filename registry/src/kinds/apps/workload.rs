//! The rules shared by the kinds that run Pods from a template.

use std::sync::Arc;

use coracle_schema::{
    Object, Tree,
    catalogue::meta_v1::LABEL_SELECTOR,
    check::{Check, metadata},
    go_form,
    model::Struct,
    names,
    selector::LabelSelector,
    tree::is_zero,
};
use serde_json::{Value, json};

use crate::{
    ScalePaths, Subresource, UpdateStrategy,
    kinds::{
        core::finalizers::validate_metadata_update,
        pod_spec::{gates, validation, warnings},
    },
};

/// Where most workloads keep their Pod template.
pub const TEMPLATE: &str = "spec.template";

/// The `scale` subresource.
pub fn scale() -> (&'static str, Subresource) {
    let paths = ScalePaths {
        spec_replicas: "spec.replicas".into(),
        status_replicas: "status.replicas".into(),
        selector: Some("spec.selector".into()),
    };
    ("scale", Subresource::Scale(paths))
}

/// The `status` subresource, given the rules for an object with a new status and for the old object.
pub fn status(rules: fn(&Check<'_>, &Value)) -> (&'static str, Subresource) {
    ("status", Subresource::Part(Arc::new(Status(rules))))
}

struct Status(fn(&Check<'_>, &Value));

impl UpdateStrategy for Status {
    fn prepare_update(&self, object: &mut Object, old: &Object) {
        object.copy_from(old, "spec");
        // Its feature gate is off by default.
        object.remove("status.terminatingReplicas");
    }

    fn validate_update(&self, object: &Check<'_>, old: &Object) {
        (self.0)(object, old);
    }
}

/// Gives an object the status that it had, or an empty one, and drops the gated fields of its template.
pub fn prepare(object: &mut Object, template: &str, old: Option<&Object>) {
    object.set("status", old.map_or_else(|| json!({}), |old| old.at("status").clone()));
    if let Some(template) = object.at_mut(template) {
        gates::drop_disabled(template.make("spec"));
    }
}

/// The warnings about a new object whose name begins its Pods' names.
pub fn name_and_template_warnings(object: &Object) -> Vec<String> {
    let name = warnings::name(object, "Pod names and hostnames");
    name.into_iter().chain(warnings::template(object, TEMPLATE)).collect()
}

/// An update is warned about only if it changes what is wanted.
pub fn if_changed(object: &Object, old: &Object, warnings: impl FnOnce() -> Vec<String>) -> Vec<String> {
    if object.meta().generation() == old.meta().generation() { Vec::new() } else { warnings() }
}

/// Checks the selector and the template of a ReplicaSet, or of a Deployment for its ReplicaSets.
pub fn selector_and_template(spec: &Check<'_>, old_spec: Option<&Value>) {
    if selector(spec, "deployment", "invalid label selector") {
        template_is_selected(spec);
        template(spec, old_spec);
        runs_forever(spec, "ReplicaSet");
    }
}

/// Checks that a spec selects some Pods and not all, and tells whether its selector can be read.
pub fn selector(spec: &Check<'_>, kind: &str, if_unreadable: &str) -> bool {
    let selector = spec.field("selector");
    if selector.is_null() {
        selector.missing("");
        return true;
    }
    metadata::label_selector(&selector);
    selector_is_not_empty(&selector, kind);
    let is_readable = LabelSelector::from_structured(&selector).is_ok();
    invalid_struct(&selector.when(!is_readable), &LABEL_SELECTOR, if_unreadable);
    is_readable
}

/// A selector must not select every Pod.
pub fn selector_is_not_empty(selector: &Check<'_>, kind: &str) {
    selector.if_set().must(!is_zero(selector), format_args!("empty selector is invalid for {kind}"));
}

/// A selector that can be read must select the template's labels. A missing one selects nothing.
pub fn template_is_selected(spec: &Check<'_>) {
    let (selector, labels) = (spec.at("selector"), spec.at("template.metadata.labels"));
    let selects = |parsed: LabelSelector| parsed.matches(|key| labels.get(key)?.as_str());
    labels_match(spec, !selector.is_null() && LabelSelector::from_structured(selector).ok().is_none_or(selects));
}

/// Reports a template that its selector misses.
pub fn labels_match(spec: &Check<'_>, is_selected: bool) {
    spec.field("template.metadata.labels").must(is_selected, "`selector` does not match template `labels`");
}

/// Checks a spec's template.
pub fn template(spec: &Check<'_>, old_spec: Option<&Value>) {
    validation::template(&spec.field("template"), old_spec.map(|old| old.at("template")));
}

/// A spec's Pods must not be made to end.
pub fn runs_forever(spec: &Check<'_>, kind: &str) {
    spec.field("template.spec.restartPolicy").one_of(&["Always"]);
    if let Some(deadline) = spec.present("template.spec.activeDeadlineSeconds") {
        deadline.forbidden(format_args!("activeDeadlineSeconds in {kind} is not Supported"));
    }
}

/// Reports a struct, as the real server's own types print.
pub fn invalid_struct(place: &Check<'_>, shape: &Struct, detail: &str) {
    place.invalid_shown_as(go_form::shown(place, shape), detail);
}

/// A struct in a spec must be what it was.
pub fn immutable_struct(spec: &Check<'_>, old_spec: &Value, name: &str, shape: &Struct) {
    if spec.at(name) != old_spec.at(name) {
        invalid_struct(&spec.field(name), shape, "field is immutable");
    }
}

/// A spec's selector must be what it was.
pub fn selector_is_immutable(spec: &Check<'_>, old_spec: &Value) {
    immutable_struct(spec, old_spec, "selector", &LABEL_SELECTOR);
}

/// None of these counts may be negative.
pub fn counts(owner: &Check<'_>, names: &[&str]) {
    names.iter().for_each(|name| _ = owner.field(name).non_negative());
}

/// No part of the replicas may be more than all of them, and an available one is ready.
pub fn parts_of_replicas(status: &Check<'_>, parts: &[&str], ready_shown_as: &str) {
    let of_all = parts.iter().map(|part| (*part, "replicas", "status.replicas"));
    for (part, whole, shown) in of_all.chain([("availableReplicas", "readyReplicas", ready_shown_as)]) {
        if status.int(part) > status.int(whole) {
            status.field(part).invalid_value(status.int(part), format_args!("cannot be greater than {shown}"));
        }
    }
}

/// The count of hash collisions only rises.
pub fn collisions_are_kept(object: &Check<'_>, old: &Value) {
    let collisions = object.field("status.collisionCount");
    if collisions.as_i64() < old.at("status.collisionCount").as_i64() {
        collisions.invalid_value(collisions.int(""), "cannot be decremented");
    }
}

/// The rules for the status of a ReplicaSet or a ReplicationController.
pub fn replica_status(object: &Check<'_>, old: &Value) {
    const PARTS: [&str; 3] = ["fullyLabeledReplicas", "readyReplicas", "availableReplicas"];
    validate_metadata_update(object, old);
    let status = object.field("status");
    counts(&status, &[&["replicas"][..], &PARTS, &["observedGeneration"]].concat());
    parts_of_replicas(&status, &PARTS, "readyReplicas");
}

/// A number of Pods must be a count or a percentage.
pub fn int_or_percent(amount: &Check<'_>) {
    amount.non_negative().when(amount.is_string()).format(names::percent);
}

/// A percentage of Pods must not be more than all of them.
pub fn at_most_all(amount: &Check<'_>) {
    amount.must(percentage(amount).is_none_or(|percent| percent <= 100), "must not be greater than 100%");
}

/// Whether a count or a percentage comes to nothing, as malformed text does.
pub fn is_none_at_all(amount: &Value) -> bool {
    let count = || amount.as_i64().or_else(|| amount.text("").parse().ok());
    percentage(amount).or_else(count).unwrap_or_default() == 0
}

fn percentage(amount: &Value) -> Option<i64> {
    let digits = amount.as_str().filter(|text| names::percent(text).is_empty())?.strip_suffix('%')?;
    Some(digits.parse().unwrap_or(i64::MAX))
}
