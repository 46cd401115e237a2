//! The few hooks through which a kind differs from every other.

use coracle_schema::{Object, Result, check::Check, ownership::Reach, time::Time};
use serde_json::Value;

use crate::{Claim, Registry, Request, Verb};

/// What a hook may know about the write that it is part of.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The cluster: its clock, its randomness and its other objects.
    pub registry: &'a Registry,
    /// Who asked for what.
    pub request: &'a Request,
}

/// Two paths that hold one map, so that what [`Strategy::prepare_create`] adds to the source shows in both.
#[derive(Clone, Copy)]
pub struct SharedDefault {
    /// The path that was left out.
    pub defaulted: &'static str,
    /// The path that it was defaulted from.
    pub source: &'static str,
}

/// How an update through one endpoint is treated. A kind has one for itself and one for each subresource
/// that writes a part of it, such as `status`.
pub trait UpdateStrategy: Send + Sync + 'static {
    /// Puts back what this endpoint may not change, and fills in what follows from the change.
    fn prepare_update(&self, _object: &mut Object, _old: &Object) {}

    /// Notes in the prepared object when something changed.
    fn stamp_update(&self, _object: &mut Object, _old: &Object, _now: Time) {}

    /// Checks the update. The rules that hold for all metadata have already run once.
    fn validate_update(&self, object: &Check<'_>, old: &Object);

    /// Checks a new or updated object against others in the cluster, before the rules that need only the object.
    fn validate_in_cluster(&self, _object: &Check<'_>, _old: Option<&Object>, _context: Context<'_>) {}

    /// What is allowed in the update but deserves a warning.
    fn update_warnings(&self, _object: &Object, _old: &Object) -> Vec<String> {
        Vec::new()
    }

    /// The fields that can be owned through this endpoint, where that is not the usual: all but `spec` through
    /// `status`, and all but `status` through any other endpoint of a kind that has that subresource.
    fn reach(&self) -> Option<Reach> {
        None
    }

    /// The verbs of the subresource that this serves.
    fn verbs(&self) -> &'static [Verb] {
        &[Verb::Get, Verb::Patch, Verb::Update]
    }
}

/// What is particular to one kind.
pub trait Strategy: UpdateStrategy {
    /// Why a decoded object cannot be read after all, as when an annotation holds a number.
    fn unreadable(&self, _object: &Object) -> Option<String> {
        None
    }

    /// Fills in what the client left out. It runs on whatever is decoded, for any endpoint of the kind.
    fn apply_defaults(&self, _object: &mut Object) {}

    /// The default that a new object gets by sharing another of its parts, given the object as it was sent.
    fn shared_default(&self, _sent: &Value) -> Option<SharedDefault> {
        None
    }

    /// Whether a cluster stores this new object without a default that it then shows. Its first update stores that
    /// default, and so makes a revision even if it changes nothing.
    fn is_first_stored_bare(&self, _object: &Object) -> bool {
        false
    }

    /// What deserves a warning in a new object before it is prepared, even if it is then refused.
    fn early_warnings(&self, _object: &Object) -> Vec<String> {
        Vec::new()
    }

    /// Resets what a client may not set on a new object, such as its status. The object has its name by now.
    fn prepare_create(&self, _object: &mut Object) {}

    /// Notes in the prepared object who made it, or when.
    fn stamp_create(&self, _object: &mut Object, _context: Context<'_>) {}

    /// Checks a new object, its metadata included.
    fn validate_create(&self, object: &Check<'_>);

    /// What is allowed in the new object but deserves a warning.
    fn create_warnings(&self, _object: &Object) -> Vec<String> {
        Vec::new()
    }

    /// Picks values that must be unique in the cluster, such as addresses, before the object is prepared.
    /// [`Registry::is_claimed`] tells which are taken. If another write takes one first, this runs again.
    fn allocate(&self, _object: &mut Object, _old: Option<&Object>, _context: Context<'_>) -> Result<()> {
        Ok(())
    }

    /// The unique values that an object holds. They are taken and released in the transaction that writes it.
    fn claims(&self, _object: &Object) -> Vec<Claim> {
        Vec::new()
    }

    /// How long a deleted object is given to stop, or `None` for a kind that is not deleted gracefully.
    fn grace_period(&self, _object: &Object, _requested: Option<i64>) -> Option<i64> {
        None
    }

    /// For a kind that must be emptied before it goes: shows on the object that this has begun, and
    /// returns true. The first delete then does nothing else.
    fn begin_termination(&self, _object: &mut Object, _now: Time) -> bool {
        false
    }

    /// Whether something besides `metadata.finalizers` keeps a deleted object.
    fn holds_deletion(&self, _object: &Object) -> bool {
        false
    }
}
