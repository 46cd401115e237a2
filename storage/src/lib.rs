//! A revisioned key-value store with etcd's model, in memory or on disk.
//!
//! One counter numbers every transaction that changes something. Each key remembers the revision that created it
//! and the one that last wrote it, and a bounded history gives reads at a past revision and watches from one.
//!
//! ```
//! use coracle_storage::{HistoryLimit, KeyRange, Outcome, Store, Txn};
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), coracle_storage::Error> {
//! let store = Store::<()>::in_memory(HistoryLimit::default());
//! let mut pods = store.watch(KeyRange::prefix("/pods/"), store.revision())?;
//!
//! let create = || Txn::new().when_absent("/pods/web").put("/pods/web", "{}");
//! assert!(matches!(store.commit(create()).await?, Outcome::Committed { revision: 2, .. }));
//! assert!(matches!(store.commit(create()).await?, Outcome::Failed { .. }));
//!
//! assert_eq!(pods.next().await?[0].key(), "/pods/web");
//! # Ok(())
//! # }
//! ```
//!
//! A [`Store`] is two parts. Its *backend* orders transactions, numbers them and makes them durable. Only then does
//! it publish them to the *mirror*, the copy in memory that answers every read and feeds every watcher.

mod backend;
mod draft;
mod entry;
mod error;
pub mod etcd;
mod history;
mod image;
mod leases;
mod mirror;
mod range;
mod snapshot;
mod store;
mod txn;
mod watch;

pub use backend::{ConnectError, Election, EtcdOptions, Term};
pub use draft::Draft;
pub use entry::{Change, Entry};
pub use error::{Error, OpenError};
pub use history::HistoryLimit;
pub use image::Image;
pub use leases::{Leases, MAX_LEASE_SECONDS};
pub use range::KeyRange;
pub use snapshot::Snapshot;
pub use store::{Durability, Store};
pub use txn::{Outcome, Txn};
pub use watch::Watcher;

/// A position in the store's one sequence of transactions.
pub type Revision = i64;

/// A key, such as `/registry/pods/default/web`. Keys are ordered byte by byte.
pub type Key = bytes::Bytes;

/// Names a lease: a term whose end deletes the keys that were put under it.
pub type LeaseId = i64;

/// The lease of a key that has none.
pub const NO_LEASE: LeaseId = 0;

/// The revision of a store that was never written to, as in etcd.
const EMPTY_REVISION: Revision = 1;
