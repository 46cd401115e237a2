//! A compare-and-swap over any number of keys.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use bytes::Bytes;

use crate::{Change, Entry, Key, Revision};

/// The `mod_revision` that an absent key compares as, as in etcd.
pub(crate) const ABSENT: Revision = 0;

/// Operations that happen together, at one revision, if every compare holds. Each key takes one operation at most.
#[must_use]
pub struct Txn<M> {
    pub(crate) compares: Vec<Compare>,
    pub(crate) operations: Vec<Operation<M>>,
}

pub(crate) struct Compare {
    pub(crate) key: Key,
    pub(crate) mod_revision: Revision,
}

pub(crate) enum Operation<M> {
    Put { key: Key, value: Bytes, memo: OnceLock<M> },
    Delete { key: Key },
}

/// What became of a transaction.
#[derive(Debug)]
#[must_use]
pub enum Outcome<M> {
    /// Every compare held, and the operations are durable and visible.
    Committed {
        /// The new revision, or the store's revision if there was no put and nothing to delete.
        revision: Revision,
        /// One entry for each put, in order.
        written: Vec<Arc<Entry<M>>>,
    },
    /// A compare did not hold, and nothing was written. The write that broke it is visible.
    Failed {
        /// The key of the first compare that did not hold.
        key: Key,
    },
}

impl<M> Txn<M> {
    /// A transaction that requires nothing and does nothing.
    pub fn new() -> Self {
        Self { compares: Vec::new(), operations: Vec::new() }
    }

    /// Requires that `key` does not exist.
    pub fn when_absent(self, key: impl Into<Key>) -> Self {
        self.when_revision(key, ABSENT)
    }

    /// Requires that `key` was last written at `mod_revision`. An absent key compares as 0.
    pub fn when_revision(mut self, key: impl Into<Key>, mod_revision: Revision) -> Self {
        self.compares.push(Compare { key: key.into(), mod_revision });
        self
    }

    /// Stores `value` at `key`. As in etcd, this is a change even if the bytes are the same.
    pub fn put(self, key: impl Into<Key>, value: impl Into<Bytes>) -> Self {
        self.then(Operation::Put { key: key.into(), value: value.into(), memo: OnceLock::new() })
    }

    /// Stores `value` at `key`, with what [`Entry::memo`] would otherwise derive from it.
    pub fn put_with_memo(self, key: impl Into<Key>, value: impl Into<Bytes>, memo: M) -> Self {
        self.then(Operation::Put { key: key.into(), value: value.into(), memo: memo.into() })
    }

    /// Deletes `key`, if it exists.
    pub fn delete(self, key: impl Into<Key>) -> Self {
        self.then(Operation::Delete { key: key.into() })
    }

    fn then(mut self, operation: Operation<M>) -> Self {
        self.operations.push(operation);
        self
    }

    /// The first key that has two operations.
    pub(crate) fn duplicate_key(&self) -> Option<&Key> {
        if self.operations.len() < 2 {
            return None;
        }
        let mut seen = BTreeSet::new();
        self.operations.iter().map(Operation::key).find(|&key| !seen.insert(&key[..]))
    }

    /// Works out, without writing, what the transaction does to a store at `revision` whose entries `get` returns.
    pub(crate) fn evaluate(
        self,
        revision: Revision,
        get: impl Fn(&[u8]) -> Option<Arc<Entry<M>>>,
    ) -> (Outcome<M>, Vec<Change<M>>) {
        for Compare { key, mod_revision } in self.compares {
            if get(&key).map_or(ABSENT, |entry| entry.mod_revision) != mod_revision {
                return (Outcome::Failed { key }, Vec::new());
            }
        }
        let mut changes = Vec::with_capacity(self.operations.len());
        for operation in self.operations {
            let previous = get(operation.key());
            changes.extend(operation.change(previous, revision + 1));
        }
        let revision = changes.last().map_or(revision, |change| change.revision);
        let written = changes.iter().filter_map(|change| change.current.clone()).collect();
        (Outcome::Committed { revision, written }, changes)
    }
}

impl<M> Default for Txn<M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M> Operation<M> {
    fn key(&self) -> &Key {
        let (Self::Put { key, .. } | Self::Delete { key }) = self;
        key
    }

    fn change(self, previous: Option<Arc<Entry<M>>>, revision: Revision) -> Option<Change<M>> {
        let Self::Put { key, value, memo } = self else {
            return previous.is_some().then_some(Change { revision, current: None, previous });
        };
        Some(Change::put(revision, Entry { memo, ..Entry::detached(key, value) }, previous))
    }
}
