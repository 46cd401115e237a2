//! The kinds of flowcontrol.apiserver.k8s.io. They are checked and stored, and no request waits because of them.

mod dangling;
pub(super) mod flow_schema;
pub(super) mod priority_level;

use std::collections::HashSet;

use coracle_schema::{Object, check::Check};

pub(crate) const API_VERSION: &str = "flowcontrol.apiserver.k8s.io/v1";

fn conditions(object: &Check<'_>, _old: &Object) {
    let mut types = HashSet::new();
    object
        .field("status.conditions")
        .for_each(|condition| _ = condition.field("type").unique_in(&mut types).required());
}
