//! The annotations that mean something on a Pod.

use coracle_schema::{Tree, check::Check, codec::syntax_message, go::quote};
use serde_json::Value;

use super::{formats, scheduling, seen::Seen};
use crate::kinds::pod_spec::{
    containers, for_each_container, is_windows,
    profiles::{APP_ARMOR, POD_SECCOMP_ANNOTATION, ProfileKind, SECCOMP},
};

/// Marks the copy of a Pod that a kubelet runs from a file.
pub const MIRROR_ANNOTATION: &str = "kubernetes.io/config.mirror";
const DELETION_COST: &str = "controller.kubernetes.io/pod-deletion-cost";
const TOLERATIONS: &str = "scheduler.alpha.kubernetes.io/tolerations";

/// Checks the annotations of a Pod or a template that have a meaning for its spec.
pub fn pod_annotations(annotations: &Check<'_>, spec: &Check<'_>) {
    changed_pod_annotations(annotations, spec, &Value::Null);
}

/// As [`pod_annotations`], given the annotations that a Pod had. A binding copies its own to the Pod unchecked.
pub fn changed_pod_annotations(annotations: &Check<'_>, spec: &Check<'_>, old: &Value) {
    if annotations.is_null() {
        return;
    }
    let is_bound = !spec.text("nodeName").is_empty();
    annotations
        .key(MIRROR_ANNOTATION)
        .if_set()
        .must(is_bound, "must set spec.nodeName if mirror pod annotation is set");
    tolerations(annotations);
    let is_cost_allowed = has_valid_cost(annotations) || !has_valid_cost(old);
    annotations.key(DELETION_COST).must(is_cost_allowed, "must be a 32bit integer");
    let of_containers = annotations.entries("").map(|(key, _)| key).filter(|key| key.starts_with(SECCOMP.prefix));
    for key in [POD_SECCOMP_ANNOTATION].into_iter().chain(of_containers) {
        annotations.key(key).named(key).if_present(seccomp_profile);
    }
    app_armor_profiles(annotations, spec);
}

fn has_valid_cost(annotations: &Value) -> bool {
    let is_cost = |text: &str| text == "0" || (!text.starts_with(['+', '0']) && text.parse::<i32>().is_ok());
    annotations.get(DELETION_COST).is_none_or(|cost| is_cost(cost.text("")))
}

fn seccomp_profile(profile: &Check<'_>) {
    match profile.text("").strip_prefix("localhost/") {
        Some(path) => profile.format_of(path, formats::descending_path),
        None => profile.must(SECCOMP.profile(profile.text("")).is_some(), "must be a valid seccomp profile"),
    };
}

fn app_armor_profiles(annotations: &Check<'_>, spec: &Value) {
    let mut names: Option<Seen<_>> = None;
    for (key, profile) in annotations.each_entry() {
        let Some(container) = key.strip_prefix(APP_ARMOR.prefix) else { continue };
        let names = names.get_or_insert_with(|| containers(spec).map(|container| container.text("name")).collect());
        if !names.contains(container) {
            profile.invalid_value(container, "container not found");
        }
        let name = profile.text("");
        profile
            .optional()
            .must(APP_ARMOR.profile(name).is_some(), format_args!("invalid AppArmor profile name: {}", quote(name)));
    }
}

/// Checks that where a seccomp or AppArmor profile is named by both an annotation and a field, the two agree.
pub fn profiles_match_annotations(spec: &Check<'_>, annotations: &Value) {
    if annotations.is_null() {
        return;
    }
    if let Some(annotation) = annotations.get(POD_SECCOMP_ANNOTATION) {
        profile_matches(&spec.field(SECCOMP.field), SECCOMP, annotation.text(""));
    }
    for_each_container(spec, |container| {
        if let Some((_, annotation)) = SECCOMP.annotation(annotations, container) {
            profile_matches(&container.field(SECCOMP.field), SECCOMP, annotation);
        }
    });
    for_each_container(&spec.when(!is_windows(spec)), |container| {
        if let Some((_, annotation)) = APP_ARMOR.annotation(annotations, container) {
            let own = container.field(APP_ARMOR.field);
            let profile = if own.is_null() { own.holding(spec.at(APP_ARMOR.field)) } else { own };
            profile_matches(&profile, APP_ARMOR, annotation);
        }
    });
}

fn profile_matches(profile: &Check<'_>, kind: ProfileKind, annotation: &str) {
    let annotated = kind.profile(annotation).unwrap_or_default();
    let differs = |field| profile.at(field) != annotated.at(field);
    let (field, what) = match profile.text("type") {
        "Localhost" | "RuntimeDefault" | "Unconfined" if differs("type") => ("type", "type"),
        "Localhost" if differs("localhostProfile") => ("localhostProfile", "profile"),
        _ => return,
    };
    profile.field(field).forbidden(format_args!("{} {what} in annotation and field must match", kind.name));
}

/// Tolerations as JSON text, from before they had a field.
fn tolerations(annotations: &Check<'_>) {
    let Some(text) = annotations.get(TOLERATIONS).and_then(Value::as_str).filter(|text| !text.is_empty()) else {
        return;
    };
    match read_tolerations(text) {
        Ok(list) => scheduling::tolerations(&annotations.field(TOLERATIONS).holding(&list)),
        Err(fault) => annotations.invalid_value(TOLERATIONS, fault),
    }
}

/// Unlike a request's body, this text may spell its keys in any case.
fn read_tolerations(text: &str) -> Result<Value, String> {
    const FIELDS: [(&str, &str, &str); 5] = [
        ("key", "Key", "string"),
        ("operator", "Operator", "core.TolerationOperator"),
        ("value", "Value", "string"),
        ("effect", "Effect", "core.TaintEffect"),
        ("tolerationSeconds", "TolerationSeconds", "int64"),
    ];
    let read_one = |item: &Value| {
        if !item.is_object() && !item.is_null() {
            return Err(cannot_unmarshal(item, "value", "core.Toleration"));
        }
        let known = item.entries("").filter(|(_, value)| !value.is_null()).filter_map(|(key, value)| {
            let (name, go_name, go_type) = FIELDS.into_iter().find(|(name, ..)| name.eq_ignore_ascii_case(key))?;
            let fits = if go_type == "int64" { value.is_i64() } else { value.is_string() };
            let fault = || cannot_unmarshal(value, &format!("struct field Toleration.{go_name}"), go_type);
            Some(fits.then(|| (name, value.clone())).ok_or_else(fault))
        });
        known.collect::<Result<Value, _>>()
    };
    match serde_json::from_str(text).map_err(|error| syntax_message(&error))? {
        Value::Null => Ok(Value::Null),
        Value::Array(items) => items.iter().map(read_one).collect(),
        other => Err(cannot_unmarshal(&other, "value", "[]core.Toleration")),
    }
}

fn cannot_unmarshal(value: &Value, target: &str, go_type: &str) -> String {
    let found = match value {
        Value::Number(number) if go_type == "int64" => &format!("number {number}"),
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
        Value::Bool(_) | Value::Null => "bool",
    };
    format!("json: cannot unmarshal {found} into Go {target} of type {go_type}")
}
