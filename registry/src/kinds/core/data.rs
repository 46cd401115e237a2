//! What ConfigMaps and Secrets have in common.

use coracle_schema::{Tree, check::Check};
use serde_json::Value;

/// The most that all the values of one object may hold.
pub const MAX_BYTES: usize = 1024 * 1024;

/// How many bytes base64 text stands for.
pub fn decoded_length(base64: &str) -> usize {
    base64.trim_end_matches('=').len() * 3 / 4
}

/// Once `immutable` is set, neither it nor these fields may change.
pub fn frozen_if_immutable(object: &Check<'_>, old: &Value, fields: &[&str]) {
    for name in ["immutable"].iter().chain(fields) {
        let changed = old.flag("immutable") && object.at(name) != old.at(name);
        object.field(name).when(changed).forbidden("field is immutable when `immutable` is set");
    }
}
