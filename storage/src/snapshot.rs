//! The keys and values at one revision.

use std::fmt;
use std::sync::Arc;

use imbl::OrdMap;

use crate::{Change, EMPTY_REVISION, Entry, Key, KeyRange, Revision};

/// The store's contents at one revision, which later writes do not affect. A clone is a pointer copy.
pub struct Snapshot<M> {
    revision: Revision,
    entries: OrdMap<Key, Arc<Entry<M>>>,
}

impl<M> Snapshot<M> {
    pub(crate) fn empty() -> Self {
        Self::new(EMPTY_REVISION, [])
    }

    pub(crate) fn new(revision: Revision, entries: impl IntoIterator<Item = Arc<Entry<M>>>) -> Self {
        Self { revision, entries: entries.into_iter().map(|entry| (entry.key.clone(), entry)).collect() }
    }

    /// The revision that this snapshot shows.
    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// The entry at `key`.
    pub fn get(&self, key: &[u8]) -> Option<&Arc<Entry<M>>> {
        self.entries.get(key)
    }

    /// The entries in `range`, in key order. Keys are compared only to find the two ends.
    pub fn range<'a>(&'a self, range: &KeyRange) -> impl Iterator<Item = &'a Arc<Entry<M>>> + Send + use<'a, M>
    where
        M: Send + Sync,
    {
        self.entries.range::<_, [u8]>(range.bounds()).map(|(_, entry)| entry)
    }

    /// Moves forward by one change.
    pub(crate) fn apply(&mut self, change: &Change<M>) {
        self.set(change.key(), change.current.as_ref());
        self.revision = change.revision;
    }

    /// Moves back to `revision` by undoing `later`, the changes since then, given oldest first.
    pub(crate) fn rewind<'a>(&mut self, revision: Revision, later: impl DoubleEndedIterator<Item = &'a Change<M>>)
    where
        M: 'a,
    {
        for change in later.rev() {
            self.set(change.key(), change.previous.as_ref());
        }
        self.revision = revision;
    }

    fn set(&mut self, key: &Key, entry: Option<&Arc<Entry<M>>>) {
        match entry {
            Some(entry) => self.entries.insert(key.clone(), Arc::clone(entry)),
            None => self.entries.remove(key),
        };
    }
}

impl<M> Clone for Snapshot<M> {
    fn clone(&self) -> Self {
        Self { revision: self.revision, entries: self.entries.clone() }
    }
}

impl<M> fmt::Debug for Snapshot<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot").field("revision", &self.revision).field("keys", &self.entries.len()).finish()
    }
}
