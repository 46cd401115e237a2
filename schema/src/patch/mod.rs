//! JSON patch, merge patch and strategic merge patch, as the real server applies them.
//!
//! Each changes its target in place. After an error the target is half changed, and only fit to be dropped.

mod json;
mod merge;
mod strategic;

use serde_json::Value;

pub use json::{json, json_unknown_fields};
pub use merge::merge;
pub use strategic::strategic;

/// The kinds of patch, other than server-side apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatchType {
    /// `application/json-patch+json`: RFC 6902.
    Json,
    /// `application/merge-patch+json`: RFC 7386.
    Merge,
    /// `application/strategic-merge-patch+json`, for built-in kinds.
    Strategic,
}

/// Why a patch was not applied. Each variant is one Status of the real server, and displays as its message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PatchError {
    /// The patch does not have the form of its type: 400, reason `BadRequest`, no details.
    #[error("{0}")]
    Malformed(String),
    /// A JSON patch has this many operations, which is too many: 413, reason `RequestEntityTooLarge`, no details.
    #[error(
        "Request entity too large: The allowed maximum operations in a JSON patch is {max}, got {0}",
        max = json::MAX_OPERATIONS
    )]
    TooManyOperations(usize),
    /// The patch does not fit the object, as when a `test` fails: 422, reason `Invalid`, empty details (`{}`).
    /// The real server never tells what went wrong.
    #[error("the server rejected our request due to an error in our request")]
    Rejected,
    /// A strategic merge cannot be done, as when an item lacks its merge key: 500, no reason, no details.
    #[error("{0}")]
    Unmergeable(String),
}

/// Go's complaint about JSON of the wrong type, which its first byte tells.
fn cannot_unmarshal(json: &str, into: &str) -> String {
    let found = match json.as_bytes().first() {
        Some(b'{') => "object",
        Some(b'[') => "array",
        Some(b'"') => "string",
        Some(b't' | b'f') => "bool",
        _ => "number",
    };
    format!("json: cannot unmarshal {found} into Go {into}")
}

fn not_an_object(patch: &Value) -> String {
    cannot_unmarshal(&patch.to_string(), "value of type map[string]interface {}")
}

fn undecodable(why: impl std::fmt::Display) -> PatchError {
    PatchError::Malformed(format!("error decoding patch: {why}"))
}

/// Removes the null fields of every object within a value.
fn drop_null_fields(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_null_fields),
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(drop_null_fields);
        }
        _ => {}
    }
}
