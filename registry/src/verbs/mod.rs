//! The verbs, each written once for every kind.
//!
//! A write flows one way: decode, default, track field owners, mutating admission, strategy, validation, validating
//! admission, compare-and-swap. When the swap is lost, the write starts again from what won.

mod apply;
mod commit;
mod connect;
mod create;
mod delete;
mod filter;
mod intake;
mod list;
mod owners;
mod patch;
mod scale;
mod update;
mod version;
mod view;
mod watch;

pub use apply::Configuration;
pub use connect::{ByteStream, Connect, Connection};
pub use delete::{DeleteOptions, Deleted, Preconditions, Propagation};
pub use list::{ListOptions, Page};
pub use update::{MODIFIED, Updated};
pub use view::View;
pub(crate) use watch::watch_failure;
pub use watch::{Event, Watch};
