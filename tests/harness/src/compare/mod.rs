//! Sequences of writes that can be sent to any server, and their answers in a form that can be compared.
//!
//! `cargo xtask compare` draws them at random, and the replay test sends a stored sample of them.

mod answer;
mod collection;
mod examples;
pub mod sample;
mod session;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use answer::{Answer, Outcome};
pub use collection::{CUSTOM, Collection};
pub use examples::{Example, examples};
pub use session::Session;

/// How a write is sent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verb {
    /// A POST.
    Create,
    /// A PUT. Its body is a JSON patch, to be applied first to the object as that server last showed it.
    Update,
    /// A PUT of the body as it is.
    Put,
    /// A JSON patch.
    JsonPatch,
    /// A JSON merge patch.
    Merge,
    /// A strategic merge patch.
    Strategic,
    /// A server-side apply.
    Apply,
    /// A server-side apply that takes fields from other managers.
    Force,
    /// A DELETE, whose body is its options.
    Delete,
}

/// The subresource that takes and gives another kind than the object's.
pub const SCALE: &str = "scale";

/// One request about a sequence's object.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Write {
    /// How it is sent.
    pub verb: Verb,
    /// The subresource, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub part: Option<String>,
    /// The field manager.
    pub manager: String,
    /// Whether it is a dry run.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dry: bool,
    /// What is sent.
    pub body: Value,
}
