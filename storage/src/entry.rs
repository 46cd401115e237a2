//! A stored value, and one change to it.

use std::fmt;
use std::sync::{Arc, OnceLock};

use bytes::Bytes;

use crate::{Key, LeaseId, NO_LEASE, Revision};

/// A key's value as one revision wrote it. It never changes afterwards.
///
/// `M` is what the layer above derives from the value, such as labels. Storage never looks inside it.
pub struct Entry<M> {
    /// Where the value is stored.
    pub key: Key,
    /// The stored bytes.
    pub value: Bytes,
    /// The revision that created the key, or last created it again after a deletion.
    pub create_revision: Revision,
    /// The revision that wrote this value.
    pub mod_revision: Revision,
    /// How many puts the key has had since `create_revision`, counting that one.
    pub version: i64,
    /// The lease that the key ends with, or [`NO_LEASE`].
    pub lease: LeaseId,
    pub(crate) memo: OnceLock<M>,
}

impl<M> Entry<M> {
    /// An entry that is in no store, and so has no revision.
    pub fn detached(key: Key, value: Bytes) -> Self {
        Self { key, value, create_revision: 0, mod_revision: 0, version: 0, lease: NO_LEASE, memo: OnceLock::new() }
    }

    /// The memo that came with the put. Without one, as after a restart, `derive` makes it, once.
    pub fn memo(&self, derive: impl FnOnce(&Self) -> M) -> &M {
        self.memo.get_or_init(|| derive(self))
    }
}

// Values may be secrets, so only their length is shown.
impl<M> fmt::Debug for Entry<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entry")
            .field("key", &self.key)
            .field("value_len", &self.value.len())
            .field("create_revision", &self.create_revision)
            .field("mod_revision", &self.mod_revision)
            .field("version", &self.version)
            .field("lease", &self.lease)
            .finish()
    }
}

/// What one revision did to one key. At least one of `current` and `previous` is present.
#[derive(Debug)]
pub struct Change<M> {
    /// The revision that made the change.
    pub revision: Revision,
    /// The entry after the change, or `None` if the key was deleted.
    pub current: Option<Arc<Entry<M>>>,
    /// The entry before the change, or `None` if the key was created.
    pub previous: Option<Arc<Entry<M>>>,
}

impl<M> Change<M> {
    /// The change that stores a detached `entry` in place of `previous`.
    pub(crate) fn put(revision: Revision, entry: Entry<M>, previous: Option<Arc<Entry<M>>>) -> Self {
        // Every version of a key shares the first one's key bytes.
        let (key, create_revision, version) = match &previous {
            Some(previous) => (previous.key.clone(), previous.create_revision, previous.version + 1),
            None => (entry.key, revision, 1),
        };
        let current = Entry { key, create_revision, mod_revision: revision, version, ..entry };
        Self { revision, current: Some(Arc::new(current)), previous }
    }

    /// The key that changed.
    pub fn key(&self) -> &Key {
        static NO_KEY: Key = Key::new();
        self.current.as_ref().or(self.previous.as_ref()).map_or(&NO_KEY, |entry| &entry.key)
    }

    /// The size of the value that the change wrote.
    pub(crate) fn written_bytes(&self) -> usize {
        self.current.as_ref().map_or(0, |entry| entry.value.len())
    }

    /// The size of the value that the change replaced or deleted.
    pub(crate) fn superseded_bytes(&self) -> usize {
        self.previous.as_ref().map_or(0, |entry| entry.value.len())
    }
}

impl<M> Clone for Change<M> {
    fn clone(&self) -> Self {
        Self { revision: self.revision, current: self.current.clone(), previous: self.previous.clone() }
    }
}
