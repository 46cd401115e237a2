//! Who owns which field of an object: `metadata.managedFields`, and server-side apply.
//!
//! An update gives its manager the fields that it changes. An apply gives its manager the fields that it names,
//! is refused if it would change another manager's, and removes what its manager named last time and nobody wants now.
//!
//! The [`Managers`] of an object are kept beside its tree and not in it, each with its fields as text. A write
//! parses only the entries that it may touch, and copies the others.
//!
//! ```
//! use coracle_schema::{Kind, catalogue::core_v1, ownership::{Managers, Reach, Writer}};
//! use serde_json::json;
//!
//! let kind = Kind::built_in("v1", "ConfigMap", &core_v1::CONFIG_MAP);
//! let writer = |manager| Writer {
//!     kind: &kind, manager, subresource: "", reach: Reach::ALL, now: Default::default(), versions: &(),
//! };
//! let colored = |color| json!({"apiVersion": "v1", "kind": "ConfigMap", "data": {"color": color}});
//!
//! let (object, managers) = writer("painter").apply(None, Managers::default(), &colored("red"), false)?;
//! let refusal = writer("rival").apply(Some(&object), managers, &colored("blue"), false).unwrap_err();
//! assert_eq!(refusal.message, r#"Apply failed with 1 conflict: conflict with "painter": .data.color"#);
//! # Ok::<(), coracle_schema::ApiError>(())
//! ```

mod apply;
mod compare;
mod conflict;
mod conform;
mod last_applied;
mod managers;
mod merge;
mod place;
mod prune;
mod reach;
mod scale;
mod set;
mod step;
mod stored;
#[cfg(test)]
mod tests;
mod versions;
mod writer;

pub use managers::Managers;
pub use reach::Reach;
pub use versions::Versions;
pub use writer::Writer;
