//! The rules of a definition, apart from those of its versions and their conversion.

use std::collections::BTreeMap;

use coracle_schema::{
    Meta, Object, Scope, Tree,
    check::{Check, metadata},
    go::lower_case,
    names::{self, Format},
    structural,
};
use serde::Deserialize;
use serde_json::Value;

use super::{conversion, versions};
use crate::definitions::{APPROVAL, Approval, Status};

pub(super) fn create(crd: &Check<'_>) {
    metadata::validate(crd, Scope::Cluster, names::dns_subdomain);
    let wanted = format!("{}.{}", crd.text("spec.names.plural"), crd.text("spec.group"));
    for field in ["metadata.generateName", "metadata.name"] {
        crd.field(field).optional().must(crd.text(field) == wanted, "must be spec.names.plural+\".\"+spec.group");
    }
    spec(&crd.field("spec"), None);
    rest(crd, None);
}

pub(super) fn update(crd: &Check<'_>, old: &Object) {
    metadata::validate_update(crd, old);
    let is_established = Status::deserialize(old.at("status")).is_ok_and(|status| status.is_established());
    spec(&crd.field("spec"), Some(old.at("spec")).filter(|_| is_established));
    for field in ["spec.scope", "spec.names.kind"] {
        crd.field(field).when(is_established).immutable(old.at(field));
    }
    for field in ["spec.group", "spec.names.plural"] {
        crd.field(field).immutable(old.at(field));
    }
    rest(crd, Some(old));
}

/// `established` is the spec that is being replaced, if that is served.
fn spec(spec: &Check<'_>, established: Option<&Value>) {
    let group = spec.field("group").required();
    if group.passes(|group| joined(group, names::dns_subdomain)) {
        group.must(group.text("").contains('.'), "should be a domain with at least one dot");
    }
    one_of(spec.field("scope"), &["Cluster", "Namespaced"]);
    let schemas = || spec.items("versions").iter().map(|version| version.at("schema.openAPIV3Schema"));
    if spec.flag("preserveUnknownFields") && schemas().any(structural::has_defaults) {
        spec.field("preserveUnknownFields").invalid("must be false in order to use defaults in the schema");
    }
    versions::validate(spec);
    for name in ["plural", "singular", "kind", "listKind"] {
        spec.field("names").field(name).required();
    }
    names(&spec.field("names"));
    versions::validate_shared(spec);
    conversion::validate(spec, established);
}

fn rest(crd: &Check<'_>, old: Option<&Object>) {
    names(&crd.field("status.acceptedNames"));
    stored_versions(&crd.field("status.storedVersions"), crd.items("spec.versions"));
    approval(crd, old);
    crd.field("spec.preserveUnknownFields").optional().invalid(
        "cannot set to true, set x-kubernetes-preserve-unknown-fields to true in spec.versions[*].schema instead",
    );
}

pub(super) fn names(names: &Check<'_>) {
    let label = |name: &Check<'_>| joined(name, names::dns_1035_label);
    for field in ["plural", "singular"] {
        label(&names.field(field).optional());
    }
    for field in ["kind", "listKind"] {
        let faults = names::dns_1035_label(&lower_case(names.text(field))).join(",");
        let detail = format_args!("may have mixed case, but should otherwise match: {faults}");
        names.field(field).optional().must(faults.is_empty(), detail);
    }
    names.field("shortNames").for_each(label);
    names
        .field("listKind")
        .optional()
        .must(names.at("kind") != names.at("listKind"), "kind and listKind may not be the same");
    names.field("categories").for_each(label);
}

/// A format whose faults make one message.
pub(super) fn joined(text: &Check<'_>, format: Format) {
    let faults = format(text.text(""));
    text.must(faults.is_empty(), faults.join(","));
}

/// A required choice.
pub(super) fn one_of(text: Check<'_>, allowed: &[&str]) {
    text.required().when(!allowed.contains(&text.text(""))).unsupported_text(allowed);
}

fn stored_versions(stored: &Check<'_>, versions: &[Value]) {
    let mut places: BTreeMap<_, _> = stored.texts("").zip(0..).collect();
    if places.is_empty() {
        return stored.invalid("must have at least one stored version");
    }
    let shown_bytes = stored.texts("").map(str::len).sum();
    for version in versions {
        let name = version.text("name");
        if places.remove(name).is_none() && version.flag("storage") && stored.may_repeat(shown_bytes) {
            stored.invalid(format_args!("must have the storage version {name}"));
        }
    }
    for (name, index) in places {
        stored.index(index).invalid(format_args!(
            "missing from spec.versions; {name} was previously a storage version, and must remain in spec.versions \
             until a storage migration ensures no data remains persisted in {name} and removes {name} from \
             status.storedVersions"
        ));
    }
}

fn approval(crd: &Check<'_>, old: Option<&Object>) {
    let of = |object| Approval::of(crd.text("spec.group"), Meta::of(object).annotation(APPROVAL).unwrap_or_default());
    let Some((approval, message)) = of(crd) else { return };
    let annotations = crd.field("metadata.annotations");
    let is_unchanged = old.and_then(|old| of(old)).is_some_and(|(before, _)| before == approval);
    match approval {
        _ if is_unchanged => {}
        Approval::Missing => annotations.key(APPROVAL).missing(message),
        Approval::Invalid => annotations.key(APPROVAL).invalid(message),
        Approval::Given | Approval::Bypassed => {}
    }
}
