//! The rules for metadata, and for the label selectors that many kinds embed.

use std::collections::{BTreeSet, HashSet};

use serde_json::Value;

use super::Check;
use crate::{
    Meta, OwnerReference, Scope, Tree,
    go::{is_printable, lower_case, quote},
    names::{self, Format},
};

/// The finalizer that makes the garbage collector release an object's dependents.
pub const ORPHAN_FINALIZER: &str = "orphan";
/// The finalizer that makes the garbage collector delete an object's dependents before it.
pub const FOREGROUND_FINALIZER: &str = "foregroundDeletion";

pub(crate) const MAX_ANNOTATION_BYTES: usize = 256 * 1024;
/// How long the name of a field manager may be.
pub const MAX_MANAGER_BYTES: usize = 128;
const MAX_SUBRESOURCE_BYTES: usize = 256;

/// Checks an object's metadata, given the format of its kind's names.
pub fn validate(object: &Check<'_>, scope: Scope, name_format: Format) {
    let metadata = object.field("metadata");
    generate_name(&metadata.field("generateName"), name_format);
    metadata.field("name").required_because("name or generateName is required").format(name_format);
    match scope {
        Scope::Namespaced => metadata.field("namespace").required().format(names::dns_label),
        Scope::Cluster => metadata.field("namespace").unset("not allowed on this type"),
    };
    metadata.field("generation").non_negative();
    labels(&metadata.field("labels"));
    annotations(&metadata.field("annotations"));
    owner_references(&metadata.field("ownerReferences"), Meta::of(object));
    finalizers(&metadata.field("finalizers"));
    managed_fields(&metadata.field("managedFields"));
}

/// Checks what an update may do to an object's metadata.
pub fn validate_update(object: &Check<'_>, old: &Value) {
    let (metadata, old_meta, old) = (object.field("metadata"), Meta::of(old), old.at("metadata"));
    if old_meta.is_deleting() {
        no_new_finalizers(&metadata.field("finalizers"), old_meta);
    }
    metadata.field("generation").must(metadata.int("generation") >= old_meta.generation(), "must not be decremented");
    for name in ["name", "namespace", "uid", "creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds"] {
        metadata.field(name).immutable(old.at(name));
    }
    labels(&metadata.field("labels"));
    annotations(&metadata.field("annotations"));
    owner_references(&metadata.field("ownerReferences"), Meta::of(object));
    managed_fields(&metadata.field("managedFields"));
}

/// Checks the entries of `managedFields`, apart from their fields.
pub fn managed_fields(entries: &Check<'_>) {
    entries.for_each(|entry| {
        let is_known = matches!(entry.text("operation"), "Apply" | "Update");
        entry.field("operation").must(is_known, "must be `Apply` or `Update`");
        entry.field("fieldsType").optional().must(entry.text("fieldsType") == "FieldsV1", "must be `FieldsV1`");
        field_manager(&entry.field("manager"));
        entry.field("subresource").max_bytes(MAX_SUBRESOURCE_BYTES);
    });
}

/// Checks the name of a field manager.
pub fn field_manager(manager: &Check<'_>) {
    manager.max_bytes(MAX_MANAGER_BYTES);
    let unprintable = manager.text("").char_indices().filter(|(_, symbol)| !is_printable(*symbol));
    for (at, symbol) in unprintable.take(MAX_MANAGER_BYTES) {
        manager.invalid(format_args!("invalid character U+{:04X} (at position {at})", u32::from(symbol)));
    }
}

/// Checks a map of labels.
pub fn labels(labels: &Check<'_>) {
    for (key, value) in labels.entries("") {
        labels.format_of(key, names::qualified_name).format_of(value.text(""), names::label_value);
    }
}

/// Checks a map of annotations.
pub fn annotations(annotations: &Check<'_>) {
    let mut bytes = 0;
    for (key, value) in annotations.entries("") {
        annotations.format_of(key, qualified_name_in_any_case);
        bytes += key.len() + value.text("").len();
    }
    if bytes > MAX_ANNOTATION_BYTES {
        annotations.too_long(MAX_ANNOTATION_BYTES);
    }
}

/// Checks a selector of `matchLabels` and `matchExpressions`.
pub fn label_selector(selector: &Check<'_>) {
    labels(&selector.field("matchLabels"));
    selector.field("matchExpressions").for_each(|expression| {
        set_operator(expression);
        expression.field("key").format(names::qualified_name);
        expression.field("values").for_each(|value| _ = value.format(names::label_value));
    });
}

/// Checks that a selector's expression has an operator on sets, and values if that takes any.
pub fn set_operator(expression: &Check<'_>) {
    let values = expression.field("values");
    match expression.text("operator") {
        "In" | "NotIn" => _ = values.required_because("must be specified when `operator` is 'In' or 'NotIn'"),
        "Exists" | "DoesNotExist" => {
            values.unset("may not be specified when `operator` is 'Exists' or 'DoesNotExist'");
        }
        other => expression.field("operator").invalid_as_json(other, "not a valid selector operator"),
    }
}

/// Checks a list of conditions of the common type, which newer kinds have in their status.
pub fn conditions(conditions: &Check<'_>) {
    const NOT_REASON: &str = "a condition reason must start with alphabetic character, optionally followed by a \
        string of alphanumeric characters or '_,:', and must end with an alphanumeric character or '_' \
        (e.g. 'my_name',  or 'MY_NAME',  or 'MyName',  or 'ReasonA,ReasonB',  or 'ReasonA:ReasonB', \
        regex used for validation is '[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?')";
    let mut seen = HashSet::new();
    conditions.for_each(|condition| {
        condition.field("type").unique_in(&mut seen).format(names::qualified_name);
        condition.field("status").one_of(&["False", "True", "Unknown"]);
        condition
            .field("observedGeneration")
            .must(condition.int("observedGeneration") >= 0, "must be greater than or equal to zero");
        condition.field("lastTransitionTime").required();
        let reason = condition.text("reason");
        let is_reason = reason.starts_with(|first: char| first.is_ascii_alphabetic())
            && !reason.ends_with([',', ':'])
            && reason.chars().all(|symbol| symbol.is_ascii_alphanumeric() || "_,:".contains(symbol));
        condition.field("reason").required().must(is_reason, NOT_REASON).max_bytes(1024);
        condition.field("message").max_bytes(32 * 1024);
    });
}

fn qualified_name_in_any_case(key: &str) -> Vec<String> {
    let faults = names::qualified_name(key);
    if faults.is_empty() { faults } else { names::qualified_name(&lower_case(key)) }
}

/// Checks the prefix of a name.
pub fn generate_name(prefix: &Check<'_>, name_format: Format) {
    let Some(text) = prefix.as_str() else { return };
    names::as_prefix(text, name_format).into_iter().for_each(|fault| prefix.invalid(fault));
}

fn owner_references(references: &Check<'_>, meta: Meta<'_>) {
    let mut controller: Option<&Value> = None;
    for owner in references.items("") {
        let (owner_check, api_version) = (references.holding(owner), owner.text("apiVersion"));
        let has_version =
            api_version.matches('/').count() <= 1 && !api_version.is_empty() && !api_version.ends_with('/');
        owner_check.field("apiVersion").must(has_version, "version must not be empty");
        for name in ["kind", "name", "uid"] {
            owner_check.field(name).must(!owner.text(name).is_empty(), "must not be empty");
        }
        if api_version == "v1" && owner.text("kind") == "Event" {
            let shown = serde_json::from_value::<OwnerReference>(owner.clone()).unwrap_or_default();
            references.invalid_shown_as(in_field_order(&shown), "/v1, Kind=Event is disallowed from being an owner");
        }
        if owner.flag("controller")
            && let Some(first) = controller.replace(owner)
        {
            let [first_name, name] =
                [first, owner].map(|owner| format!("{}/{}", owner.text("kind"), owner.text("name")));
            references.invalid_shown_as(
                in_field_order(&meta.owner_references().collect::<Vec<_>>()),
                format_args!(
                    "Only one reference can have Controller set to true. \
                     Found \"true\" in references for {first_name} and {name}"
                ),
            );
            // Each further fault would print the whole list again.
            return;
        }
    }
}

fn in_field_order(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

fn finalizers(finalizers: &Check<'_>) {
    for finalizer in finalizers.texts("") {
        finalizers.format_of(finalizer, names::qualified_name);
    }
    let has = |name| finalizers.texts("").any(|finalizer| finalizer == name);
    finalizers.must(
        !(has(ORPHAN_FINALIZER) && has(FOREGROUND_FINALIZER)),
        format_args!("finalizer {ORPHAN_FINALIZER} and {FOREGROUND_FINALIZER} cannot be both set"),
    );
}

fn no_new_finalizers(finalizers: &Check<'_>, old: Meta<'_>) {
    let (now, before): (BTreeSet<_>, BTreeSet<_>) = (finalizers.texts("").collect(), old.finalizers().collect());
    let added: Vec<_> = now.difference(&before).map(|name| quote(name).to_string()).collect();
    if !added.is_empty() {
        finalizers.forbidden(format_args!(
            "no new finalizers can be added if the object is being deleted, found new finalizers []string{{{}}}",
            added.join(", ")
        ));
    }
}
