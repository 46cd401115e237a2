//! Values that only one object in a cluster may hold.

use std::fmt::Display;

use coracle_storage::Key;

pub(crate) const ROOT: &str = "/claims/";

/// A value from a pool, such as a node port. Holding it means that a key of its own exists in storage.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Claim(pub(crate) Key);

impl Claim {
    /// The claim on one value of a pool.
    pub fn new(pool: &str, value: impl Display) -> Self {
        Self(format!("{ROOT}{pool}/{value}").into())
    }
}
