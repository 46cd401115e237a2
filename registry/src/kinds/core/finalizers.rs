//! The core group's own rule for metadata: a finalizer is a standard one, or has a domain.

use coracle_schema::{
    Scope, Tree,
    check::{
        Check,
        metadata::{self, FOREGROUND_FINALIZER, ORPHAN_FINALIZER},
    },
    names::Format,
};
use serde_json::Value;

/// The finalizer that keeps a namespace until it is empty.
pub const KUBERNETES_FINALIZER: &str = "kubernetes";

/// Checks the metadata of a new object.
pub fn validate_metadata(object: &Check<'_>, scope: Scope, name_format: Format) {
    metadata::validate(object, scope, name_format);
    object.field("metadata.finalizers").for_each(standard_or_qualified);
}

/// Checks the metadata of an updated object.
pub fn validate_metadata_update(object: &Check<'_>, old: &Value) {
    metadata::validate_update(object, old);
    object.field("metadata.finalizers").for_each(standard_or_qualified);
}

pub fn standard_or_qualified(finalizer: &Check<'_>) {
    let name = finalizer.text("");
    finalizer.must(
        name.contains('/') || [KUBERNETES_FINALIZER, ORPHAN_FINALIZER, FOREGROUND_FINALIZER].contains(&name),
        "name is neither a standard finalizer name nor is it fully qualified",
    );
}
