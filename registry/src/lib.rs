//! The Kubernetes API without HTTP: one [`Registry`] with every verb, a small [`Strategy`] for each kind,
//! the [`StorageMap`] that ties them to names, admission and authorization.

pub mod admission;
pub mod authentication;
mod authorization;
mod bootstrap;
mod cache;
mod claim;
mod clock;
pub mod custom;
mod definitions;
mod feed;
mod key;
pub mod kinds;
pub mod outbound;
pub mod quota;
mod random;
mod record;
mod registry;
mod request;
mod resource;
mod storage_map;
mod summary;
mod transient;
mod user;
mod verbs;
mod versions;
pub mod volumes;

pub use admission::{Admission, Operation, Review};
pub use authorization::{Access, AccessTarget, Decision};
pub use cache::Cache;
pub use claim::Claim;
pub use clock::Clock;
pub use coracle_storage::Revision;
pub use feed::{Change, Feed, Interest};
pub use key::{ObjectKey, ResourceName};
pub use random::Random;
pub use record::Record;
pub use registry::{Registry, Store};
pub use request::{FieldValidation, Request, no_such_resource, no_such_verb};
pub use resource::*;
pub use storage_map::{Endpoint, GroupVersion, Handler, StorageMap, Verb};
pub use summary::Summary;
pub use user::{MASTERS, User};
pub use verbs::*;
pub use versions::Versioning;
