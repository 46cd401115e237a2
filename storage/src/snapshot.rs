//! The keys and values at one revision.

use std::fmt;
use std::sync::Arc;

use imbl::{OrdMap, OrdSet};

use crate::{Change, EMPTY_REVISION, Entry, Error, Key, KeyRange, LeaseId, NO_LEASE, Revision};

/// The store's contents at one revision, which later writes do not affect. A clone is a pointer copy.
pub struct Snapshot<M> {
    revision: Revision,
    entries: OrdMap<Key, Arc<Entry<M>>>,
    /// The seconds that each lease was granted for.
    leases: OrdMap<LeaseId, i64>,
    leased: OrdSet<(LeaseId, Key)>,
    /// The size of all keys and values.
    bytes: usize,
}

impl<M> Snapshot<M> {
    pub(crate) fn empty() -> Self {
        Self::new(EMPTY_REVISION, [])
    }

    pub(crate) fn new(revision: Revision, entries: impl IntoIterator<Item = Arc<Entry<M>>>) -> Self {
        let mut state =
            Self { revision, entries: OrdMap::new(), leases: OrdMap::new(), leased: OrdSet::new(), bytes: 0 };
        entries.into_iter().for_each(|entry| state.set(&entry.key, Some(&entry)));
        state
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

    /// Each lease, with the seconds that it was granted for. Leases have no history: these are never a past state's.
    pub fn leases(&self) -> impl Iterator<Item = (LeaseId, i64)> {
        self.leases.iter().map(|(&id, &seconds)| (id, seconds))
    }

    /// The seconds that a lease was granted for.
    ///
    /// # Errors
    ///
    /// [`Error::LeaseNotFound`].
    pub fn lease_seconds(&self, id: LeaseId) -> Result<i64, Error> {
        self.leases.get(&id).copied().ok_or(Error::LeaseNotFound { id })
    }

    /// The keys that end with a lease, in order.
    pub fn leased_keys(&self, id: LeaseId) -> impl Iterator<Item = &Key> {
        self.leased.range((id, Key::new())..).map_while(move |(lease, key)| (*lease == id).then_some(key))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(crate) fn check_reached(&self, requested: Revision) -> Result<(), Error> {
        let current = self.revision;
        if requested > current { Err(Error::FutureRevision { requested, current }) } else { Ok(()) }
    }

    pub(crate) fn set_lease(&mut self, id: LeaseId, seconds: Option<i64>) {
        match seconds {
            Some(seconds) => self.leases.insert(id, seconds),
            None => self.leases.remove(&id),
        };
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
        let replaced = match entry {
            Some(entry) => self.entries.insert(key.clone(), Arc::clone(entry)),
            None => self.entries.remove(key),
        };
        if let Some(replaced) = replaced {
            self.bytes -= key.len() + replaced.value.len();
            if replaced.lease != NO_LEASE {
                self.leased.remove(&(replaced.lease, key.clone()));
            }
        }
        if let Some(entry) = entry {
            self.bytes += key.len() + entry.value.len();
            if entry.lease != NO_LEASE {
                self.leased.insert((entry.lease, key.clone()));
            }
        }
    }
}

impl<M> Clone for Snapshot<M> {
    fn clone(&self) -> Self {
        Self { entries: self.entries.clone(), leases: self.leases.clone(), leased: self.leased.clone(), ..*self }
    }
}

impl<M> fmt::Debug for Snapshot<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot").field("revision", &self.revision).field("keys", &self.entries.len()).finish()
    }
}
