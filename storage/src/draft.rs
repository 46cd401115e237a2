//! Transactions that decide as they go: any reads, puts, deletions and changes to leases, as one step.

use std::sync::Arc;

use bytes::Bytes;

use crate::history::Tail;
use crate::{Change, Entry, Error, Key, KeyRange, LeaseId, NO_LEASE, Outcome, Revision, Snapshot, Txn};

/// Fills in a draft, and says whether to keep it.
pub(crate) type Edit<M> = Box<dyn FnOnce(&mut Draft<'_, M>) -> bool + Send>;

/// Gives the published changes after a revision.
type Published<'a, M> = &'a dyn Fn(Revision) -> Result<Tail<M>, Error>;

/// Transactions that are decided, and not yet visible.
pub(crate) struct Pending<M> {
    /// What they lead to.
    pub(crate) state: Snapshot<M>,
    pub(crate) changes: Vec<Change<M>>,
    /// The leases that they grant or revoke.
    pub(crate) leases: Vec<LeaseId>,
}

impl<M> Pending<M> {
    pub(crate) fn after(state: Snapshot<M>) -> Self {
        Self { state, changes: Vec::new(), leases: Vec::new() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.leases.is_empty()
    }

    pub(crate) fn commit(&mut self, txn: Txn<M>) -> Outcome<M> {
        let (outcome, changes) = txn.evaluate(self.state.revision(), |key| self.state.get(key).cloned());
        changes.into_iter().for_each(|change| self.push(change));
        outcome
    }

    pub(crate) fn edit(&mut self, edit: Edit<M>, published: Published<'_, M>) {
        let (changes, leases) = (self.changes.len(), self.leases.len());
        let mut draft = Draft { before: self.state.clone(), pending: self, published };
        if !edit(&mut draft) {
            self.state = draft.before;
            self.changes.truncate(changes);
            self.leases.truncate(leases);
        }
    }

    fn push(&mut self, change: Change<M>) {
        self.state.apply(&change);
        self.changes.push(change);
    }
}

/// A transaction in the making, given by [`Store::edit`](crate::Store::edit). No other write happens while it lives.
///
/// All its changes to keys share one revision. Granting a lease, or revoking one without keys, makes none.
pub struct Draft<'a, M> {
    before: Snapshot<M>,
    pending: &'a mut Pending<M>,
    published: Published<'a, M>,
}

impl<M: Send + Sync> Draft<'_, M> {
    /// The state that the transaction began with.
    pub fn before(&self) -> &Snapshot<M> {
        &self.before
    }

    /// The state with the transaction's changes so far.
    pub fn current(&self) -> &Snapshot<M> {
        &self.pending.state
    }

    /// The state at a revision from before the transaction. It is right only for the keys in `range`.
    ///
    /// # Errors
    ///
    /// [`Error::Compacted`] or [`Error::FutureRevision`].
    pub fn at(&self, revision: Revision, range: &KeyRange) -> Result<Snapshot<M>, Error> {
        self.before.check_reached(revision)?;
        let published = (self.published)(revision)?;
        let later = published.iter().chain(self.pending.changes.iter().filter(|change| change.revision > revision));
        let mut past = self.current().clone();
        past.rewind(revision, later.filter(|change| range.contains(change.key())));
        Ok(past)
    }

    /// Stores `value` at `key`, until `lease` ends if it is not [`NO_LEASE`]. Returns the entry that it replaces.
    ///
    /// # Errors
    ///
    /// [`Error::LeaseNotFound`].
    pub fn put(&mut self, key: Key, value: Bytes, lease: LeaseId) -> Result<Option<Arc<Entry<M>>>, Error> {
        if lease != NO_LEASE {
            self.current().lease_seconds(lease)?;
        }
        let previous = self.current().get(&key).cloned();
        let entry = Entry { lease, ..Entry::detached(key, value) };
        self.pending.push(Change::put(self.revision(), entry, previous.clone()));
        Ok(previous)
    }

    /// Deletes every key in `range`, and returns their entries.
    pub fn delete(&mut self, range: &KeyRange) -> Vec<Arc<Entry<M>>> {
        let deleted: Vec<_> = self.current().range(range).cloned().collect();
        self.remove(&deleted);
        deleted
    }

    /// Adds a lease. It ends only when it is revoked: [`Leases`](crate::Leases) keeps the time.
    ///
    /// # Errors
    ///
    /// [`Error::LeaseExists`], which [`NO_LEASE`] also counts as.
    pub fn grant(&mut self, id: LeaseId, seconds: i64) -> Result<(), Error> {
        if id == NO_LEASE || self.current().lease_seconds(id).is_ok() {
            return Err(Error::LeaseExists { id });
        }
        self.set_lease(id, Some(seconds));
        Ok(())
    }

    /// Ends a lease, and deletes its keys.
    ///
    /// # Errors
    ///
    /// [`Error::LeaseNotFound`].
    pub fn revoke(&mut self, id: LeaseId) -> Result<(), Error> {
        let state = self.current();
        state.lease_seconds(id)?;
        let deleted: Vec<_> = state.leased_keys(id).filter_map(|key| state.get(key).cloned()).collect();
        self.remove(&deleted);
        self.set_lease(id, None);
        Ok(())
    }

    fn revision(&self) -> Revision {
        self.before.revision() + 1
    }

    fn remove(&mut self, entries: &[Arc<Entry<M>>]) {
        for entry in entries {
            self.pending.push(Change { revision: self.revision(), current: None, previous: Some(Arc::clone(entry)) });
        }
    }

    fn set_lease(&mut self, id: LeaseId, seconds: Option<i64>) {
        self.pending.state.set_lease(id, seconds);
        self.pending.leases.push(id);
    }
}
