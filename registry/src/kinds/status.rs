//! The `status` subresource of a kind that has nothing special about it but its rules.

use std::sync::Arc;

use coracle_schema::{Object, Tree, check::Check};

use crate::{Subresource, UpdateStrategy};

/// What a write to the status of a newer kind cannot change.
pub const ALL_BUT_STATUS: &[&str] =
    &["spec", "metadata.labels", "metadata.annotations", "metadata.finalizers", "metadata.ownerReferences"];

type Rules = fn(&Check<'_>, &Object);

/// A `status` through which metadata can be changed too, as it can for most kinds.
pub fn with_metadata(rules: Rules) -> (&'static str, Subresource) {
    ("status", Subresource::Part(Arc::new(Status { kept: &["spec"], rules })))
}

/// A `status` through which nothing else can be changed.
pub fn alone(rules: Rules) -> (&'static str, Subresource) {
    ("status", Subresource::Part(Arc::new(Status { kept: ALL_BUT_STATUS, rules })))
}

struct Status {
    kept: &'static [&'static str],
    rules: Rules,
}

impl UpdateStrategy for Status {
    fn prepare_update(&self, object: &mut Object, old: &Object) {
        self.kept.iter().for_each(|path| object.copy_from(old, path));
    }

    fn validate_update(&self, object: &Check<'_>, old: &Object) {
        (self.rules)(object, old);
    }
}
