//! Where transactions are ordered and kept.

mod disk;
mod etcd;
mod memory;

use async_trait::async_trait;

pub use self::etcd::{ConnectError, Election, EtcdOptions, Term};
pub(crate) use self::{disk::Disk, etcd::Etcd, memory::Memory};
use crate::draft::Edit;
use crate::{Error, Outcome, Txn};

/// Orders transactions, gives them their revisions, and publishes each to the store's mirror once it is durable.
#[async_trait]
pub(crate) trait Backend<M: 'static>: Send + Sync {
    /// Runs `txn`, and returns once the state that decided its outcome is visible.
    ///
    /// If the future is dropped, the transaction happens completely or not at all.
    async fn commit(&self, txn: Txn<M>) -> Result<Outcome<M>, Error>;

    /// As [`Self::commit`], for an edit. Only a backend that is its data's one writer can hold other writes back.
    async fn edit(&self, _: Edit<M>) -> Result<(), Error> {
        Err(Error::Unavailable { reason: "a shared backend takes only compare-and-swap transactions".into() })
    }

    /// Returns once the mirror shows every write that was acknowledged, to anyone, before the call.
    async fn catch_up(&self) -> Result<(), Error> {
        // A backend that is its data's only writer publishes before it acknowledges.
        Ok(())
    }

    /// Whether other processes may write its data too.
    fn is_shared(&self) -> bool {
        false
    }

    /// Finishes the commits that are waiting, and releases what the backend holds. Dropping it must do the same.
    async fn close(&self) {}
}
