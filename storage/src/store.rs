//! The store's contract.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use tokio::sync::oneshot;

use crate::backend::{Backend, ConnectError, Disk, Election, Etcd, EtcdOptions, Memory};
use crate::mirror::Mirror;
use crate::{Draft, Entry, Error, HistoryLimit, Image, KeyRange, OpenError, Outcome, Revision, Snapshot, Txn, Watcher};

/// What a write to a data folder has survived once it is acknowledged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Durability {
    /// A power cut.
    Synced,
    /// The end of the process. A power cut may lose writes, or damage the folder.
    Unsynced,
}

/// A handle to a store. Clones share it, and dropping the last one closes it.
///
/// A write is acknowledged, read and watched only once it is durable. An empty store is at revision 1, and no
/// revision is ever given twice. `M` is the type of [`Entry::memo`].
pub struct Store<M> {
    parts: Arc<Parts<M>>,
}

struct Parts<M> {
    // Dropped first, so that watchers get the last writes before they end.
    backend: Box<dyn Backend<M>>,
    mirror: CloseOnDrop<M>,
}

struct CloseOnDrop<M>(Arc<Mirror<M>>);

impl<M> Drop for CloseOnDrop<M> {
    fn drop(&mut self) {
        self.0.close();
    }
}

impl<M: Send + Sync + 'static> Store<M> {
    /// An empty store that uses no thread, task or file.
    pub fn in_memory(history: HistoryLimit) -> Self {
        let mirror = Mirror::new(Snapshot::empty(), history);
        Self::new(Memory(Arc::clone(&mirror)), mirror)
    }

    /// A store in memory that goes on from where another was.
    pub fn from_image(image: &Image<M>) -> Self {
        let mirror = Mirror::with_history(image.history.clone(), image.latest.clone());
        Self::new(Memory(Arc::clone(&mirror)), mirror)
    }

    /// Opens the store in `folder`, or creates both. It blocks while it loads every entry.
    ///
    /// The store uses only the names `store`, `store.lock` and `store.scratch` in the folder. History starts at the
    /// loaded revision.
    ///
    /// # Errors
    ///
    /// A folder that is locked, damaged or of a newer format is refused, and left as it is.
    pub fn open(folder: &Path, history: HistoryLimit) -> Result<Self, OpenError> {
        Self::open_with(folder, history, Durability::Synced)
    }

    /// As [`Self::open`], with a choice of whether writes are synced.
    pub fn open_with(folder: &Path, history: HistoryLimit, durability: Durability) -> Result<Self, OpenError> {
        let (disk, mirror) = Disk::open(folder, history, durability)?;
        Ok(Self::new(disk, mirror))
    }

    /// Opens the store that a prefix of an etcd holds, or would hold, as one of its replicas. It needs a tokio runtime.
    ///
    /// Revisions are etcd's, so other programs' writes leave gaps in them. History starts at the loaded revision.
    ///
    /// # Errors
    ///
    /// A prefix that holds keys of another program is refused, and left as it is.
    pub async fn on_etcd(options: &EtcdOptions, history: HistoryLimit) -> Result<(Self, Election<M>), ConnectError> {
        let (etcd, mirror) = Etcd::connect(options, history).await?;
        let election = etcd.election();
        Ok((Self::new(etcd, mirror), election))
    }

    fn new(backend: impl Backend<M> + 'static, mirror: Arc<Mirror<M>>) -> Self {
        Self { parts: Arc::new(Parts { backend: Box::new(backend), mirror: CloseOnDrop(mirror) }) }
    }

    fn mirror(&self) -> &Arc<Mirror<M>> {
        &self.parts.mirror.0
    }

    /// Whether this is one of any number of replicas.
    pub fn is_shared(&self) -> bool {
        self.parts.backend.is_shared()
    }

    /// The latest visible revision.
    pub fn revision(&self) -> Revision {
        self.mirror().revision()
    }

    /// The size of the keys and values that the store holds, with the values in its history.
    pub fn bytes(&self) -> usize {
        self.mirror().bytes()
    }

    /// The latest visible entry at `key`. Unlike a snapshot, this lets writers keep changing the map in place.
    pub fn get(&self, key: &[u8]) -> Option<Arc<Entry<M>>> {
        self.mirror().get(key)
    }

    /// The latest visible state, as a pointer copy.
    pub fn snapshot(&self) -> Snapshot<M> {
        self.mirror().snapshot()
    }

    /// The latest visible state with its history, as pointer copies.
    pub fn image(&self) -> Image<M> {
        self.mirror().image()
    }

    /// The state at `revision`. It is right only for the keys in `range`.
    ///
    /// # Errors
    ///
    /// [`Error::Compacted`] or [`Error::FutureRevision`].
    pub fn snapshot_at(&self, revision: Revision, range: &KeyRange) -> Result<Snapshot<M>, Error> {
        self.mirror().snapshot_at(revision, range)
    }

    /// Waits until every write that was acknowledged before the call is visible. A consistent read starts with this.
    pub async fn catch_up(&self) -> Result<(), Error> {
        self.parts.backend.catch_up().await
    }

    /// Waits until `revision` is visible, which may be never: the caller sets the deadline.
    pub async fn wait_for(&self, revision: Revision) {
        self.mirror().wait_for(revision).await;
    }

    /// Runs `txn`. One that changes nothing makes no revision. If the future is dropped, the transaction happens
    /// completely or not at all.
    ///
    /// # Errors
    ///
    /// [`Error::DuplicateKey`], [`Error::Unavailable`] or [`Error::Closed`].
    pub async fn commit(&self, txn: Txn<M>) -> Result<Outcome<M>, Error> {
        if let Some(key) = txn.duplicate_key() {
            return Err(Error::DuplicateKey { key: key.clone() });
        }
        self.parts.backend.commit(txn).await
    }

    /// Runs `edit` as one transaction, which may read and write whatever it likes. Every other write waits for it.
    /// If it fails, nothing is written. If the future is dropped, it happens completely or not at all.
    ///
    /// # Errors
    ///
    /// The edit's own, [`Error::Unavailable`] or [`Error::Closed`].
    pub async fn edit<T: Send + 'static, E: From<Error> + Send + 'static>(
        &self,
        edit: impl FnOnce(&mut Draft<'_, M>) -> Result<T, E> + Send + 'static,
    ) -> Result<T, E> {
        let (reply, mut outcome) = oneshot::channel();
        let edit = Box::new(|draft: &mut Draft<'_, M>| {
            let outcome = edit(draft);
            let keep = outcome.is_ok();
            // The caller may have stopped waiting.
            _ = reply.send(outcome);
            keep
        });
        self.parts.backend.edit(edit).await?;
        outcome.try_recv().map_err(|_| Error::Closed)?
    }

    /// Follows the changes in `range` whose revision is above `after`, which may be in the future.
    ///
    /// # Errors
    ///
    /// [`Error::Compacted`] or [`Error::Closed`].
    pub fn watch(&self, range: KeyRange, after: Revision) -> Result<Watcher<M>, Error> {
        Watcher::start(Arc::clone(self.mirror()), range, after)
    }

    /// Forgets the history before `revision`, which becomes the oldest that can be read or watched after.
    ///
    /// # Errors
    ///
    /// [`Error::Compacted`] or [`Error::FutureRevision`].
    pub fn compact(&self, revision: Revision) -> Result<(), Error> {
        self.mirror().compact(revision)
    }

    /// Finishes the writes that are waiting, releases the data folder and ends every watcher.
    ///
    /// Later commits and watches get [`Error::Closed`]. Reads go on showing the last state.
    pub async fn close(&self) {
        self.parts.backend.close().await;
        self.mirror().close();
    }
}

impl<M> Clone for Store<M> {
    fn clone(&self) -> Self {
        Self { parts: Arc::clone(&self.parts) }
    }
}

impl<M: Send + Sync + 'static> fmt::Debug for Store<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Store").field("revision", &self.revision()).finish()
    }
}
