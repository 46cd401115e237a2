//! The test controls. Each is a resource in `coracle.test/v1`, over a method of [`Controls`] that Rust calls directly.
//!
//! Their objects are kept in a second registry, the cluster's *annex*. So they have every verb, and yet are not stored,
//! forked or restored with the cluster, move none of its resourceVersions, and pass none of its webhooks.

mod clock;
mod controls;
mod error;
mod fault;
mod fork;
mod kind;
mod log;
mod settle;
mod snapshot;
mod wait;

pub use clock::Clock;
pub use controls::{Controls, Keeping, Setup};
pub use error::ControlError;
pub use fault::{Fault, Injected};
pub use fork::{Forked, Host};
pub use kind::serve;
pub use log::{LoggedRequest, Observer};
pub use snapshot::{Snapshot, StoredObjects};
pub use wait::Wait;
