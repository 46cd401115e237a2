//! What objects use of a ResourceQuota. Writes are charged here, and a controller gives back what is no longer used.

mod charge;
mod scope;
mod usage;

pub(crate) use charge::Charge;
pub use scope::in_scope;
pub use usage::{Counted, Usage, overdue_at};
