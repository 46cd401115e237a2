//! The spec of a PersistentVolume, which a VolumeAttachment can also hold inline.

use coracle_schema::{Tree, check::Check, names, quantity::Quantity};
use serde_json::Value;

use super::sources;
use crate::kinds::pod_spec::{
    defaults,
    resources::{self, quantity},
    validation::{affinity, claim},
};

const POLICY: &str = "persistentVolumeReclaimPolicy";

/// The defaults that a spec gets wherever it is.
pub fn source_defaults(spec: &mut Value) {
    resources::round(spec, "capacity");
    for (kind, source) in spec.as_object_mut().into_iter().flatten() {
        defaults::volume_source(kind, source);
    }
}

/// Checks the spec of the named PersistentVolume.
pub(super) fn stored(spec: &Check<'_>, name: &str) {
    claim::access_modes(&spec.field("accessModes").required());
    capacity(&spec.field("capacity"));
    spec.field(POLICY).one_of(&["Delete", "Recycle", "Retain"]);
    spec.field("nodeAffinity").if_present(|affinity| match affinity.present("required") {
        Some(required) => affinity::node_selector(&required),
        None => affinity.field("required").missing("must specify required node constraints"),
    });
    sources::exactly_one(spec, name);
    spec.field("storageClassName").optional().format(names::dns_subdomain);
    spec.field("volumeMode").one_of(&["Block", "Filesystem"]);
    if let Some(class) = spec.present("volumeAttributesClassName") {
        class.required_because("an empty string is disallowed").format(names::dns_subdomain);
        spec.field("csi").when(!spec.has("csi")).missing("has to be specified when using volumeAttributesClassName");
    }
}

/// Checks a spec that stands for a volume written into a Pod.
pub fn inline(spec: &Check<'_>) {
    const INLINE: &str = "in the context of inline volumes";
    let refuse = |field| spec.field(field).if_set().forbidden(format_args!("may not be specified {INLINE}"));
    refuse("claimRef");
    refuse("capacity");
    spec.field("csi").when(!spec.has("csi")).missing(format_args!("has to be specified {INLINE}"));
    claim::access_modes(&spec.field("accessModes").required());
    spec.field(POLICY)
        .if_set()
        .when(spec.text(POLICY) != "Retain")
        .forbidden(format_args!("may only be Retain {INLINE}"));
    refuse("nodeAffinity");
    sources::exactly_one(spec, "");
    refuse("storageClassName");
    let mode = spec.field("volumeMode").if_set();
    mode.when(mode.text("") != "Filesystem")
        .forbidden(format_args!("may not specify volumeMode other than Filesystem {INLINE}"));
}

fn capacity(capacity: &Check<'_>) {
    capacity.required();
    if !capacity.entries("").map(|(name, _)| name).eq(["storage"]) {
        capacity.unsupported_shown_as(capacity.value(), &["storage"]);
    }
    for (_, amount) in capacity.each_entry() {
        basic_amount(&amount);
        amount.must(quantity(&amount) > Quantity::zero(), "must be greater than zero");
    }
}

/// An amount of storage must not be negative.
pub(in super::super) fn basic_amount(amount: &Check<'_>) {
    let whole = quantity(amount).value();
    amount.when(whole < 0).invalid_value(whole, "must be a valid resource quantity");
}
