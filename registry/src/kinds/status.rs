//! The `status` subresource of a kind that has nothing special about it but its rules.

use std::sync::Arc;

use coracle_schema::{Object, Tree, check::Check, ownership::Reach};

use crate::{Subresource, UpdateStrategy};

/// What a write to the status of a newer kind cannot change.
pub const ALL_BUT_STATUS: &[&str] = &[
    "spec",
    "metadata.labels",
    "metadata.annotations",
    "metadata.finalizers",
    "metadata.ownerReferences",
    "metadata.deletionTimestamp",
    "metadata.selfLink",
];

type Rules = fn(&Check<'_>, &Object);

/// A `status` through which metadata can be changed too, as it can for most kinds.
pub fn with_metadata(rules: Rules) -> (&'static str, Subresource) {
    Status::alone(rules).keeping(&["spec"]).reaching(Reach::all_but(&["spec"])).serve()
}

/// A `status` through which nothing else can be changed or owned.
pub fn alone(rules: Rules) -> (&'static str, Subresource) {
    Status::alone(rules).serve()
}

/// A `status`, for a kind that varies one of the two above.
pub struct Status {
    kept: &'static [&'static str],
    disabled: &'static [&'static str],
    reach: Reach,
    rules: Rules,
}

impl Status {
    pub fn alone(rules: Rules) -> Self {
        Self { kept: ALL_BUT_STATUS, disabled: &[], reach: Reach::all_but(&["metadata", "spec"]), rules }
    }

    /// Puts back these paths, in place of the usual ones.
    pub fn keeping(self, kept: &'static [&'static str]) -> Self {
        Self { kept, ..self }
    }

    /// Lets managers own these fields, even those that are not stored.
    pub fn reaching(self, reach: Reach) -> Self {
        Self { reach, ..self }
    }

    /// Drops the fields of features that are turned off.
    pub fn dropping(self, disabled: &'static [&'static str]) -> Self {
        Self { disabled, ..self }
    }

    pub fn serve(self) -> (&'static str, Subresource) {
        ("status", Subresource::Part(Arc::new(self)))
    }
}

impl UpdateStrategy for Status {
    fn prepare_update(&self, object: &mut Object, old: &Object) {
        self.kept.iter().for_each(|path| object.copy_from(old, path));
        self.disabled.iter().for_each(|path| _ = object.remove(path));
    }

    fn validate_update(&self, object: &Check<'_>, old: &Object) {
        (self.rules)(object, old);
    }

    fn reach(&self) -> Option<Reach> {
        Some(self.reach)
    }
}
