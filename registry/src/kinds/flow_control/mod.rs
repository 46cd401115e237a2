//! The kinds of flowcontrol.apiserver.k8s.io. They are checked and stored, and no request waits because of them.

mod dangling;
pub(super) mod flow_schema;
pub(super) mod priority_level;

use std::collections::HashSet;

use coracle_schema::{Object, check::Check};

use crate::{Subresource, kinds::status::Status};

pub(crate) const API_VERSION: &str = "flowcontrol.apiserver.k8s.io/v1";

fn status() -> (&'static str, Subresource) {
    Status::alone(conditions).keeping(&["metadata", "spec"]).serve()
}

fn conditions(object: &Check<'_>, _old: &Object) {
    let mut types = HashSet::new();
    object
        .field("status.conditions")
        .for_each(|condition| _ = condition.field("type").unique_in(&mut types).required());
}
