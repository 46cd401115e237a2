//! What a Kubernetes object is: types, codecs, selectors and patches. Nothing here does I/O.

pub mod catalogue;
pub mod check;
pub mod codec;
pub mod conditions;
pub mod cron;
pub mod embedded;
pub mod equivalence;
pub mod go;
pub mod go_form;
pub mod indexes;
pub mod ip;
pub mod jsonpath;
mod kind;
pub mod model;
pub mod names;
mod object;
pub mod openapi;
pub mod ownership;
pub mod patch;
pub mod quantity;
pub mod selector;
pub mod status;
pub mod structural;
pub mod time;
pub mod tree;

pub use kind::{Dialect, Kind, Scope, split_api_version, version_rank};
pub use object::{Meta, Object, OwnerReference};
pub use quantity::Quantity;
pub use status::{ApiError, Reason, Result, Subject};
pub use tree::Tree;
