//! The visible state: what a backend has published, and what every read and watch is served from.

use std::sync::Arc;

use parking_lot::{RwLock, RwLockUpgradableReadGuard, RwLockWriteGuard};
use tokio::sync::Notify;

use crate::draft::{Edit, Pending};
use crate::history::{History, Tail};
use crate::watch::{Inbox, WatchIndex};
use crate::{Change, Entry, Error, HistoryLimit, Image, KeyRange, Outcome, Revision, Snapshot, Txn};

/// One lock keeps the entries, the history and the watchers in step. No scan, wake-up or I/O happens under it.
pub(crate) struct Mirror<M> {
    state: RwLock<State<M>>,
    advanced: Notify,
}

struct State<M> {
    latest: Snapshot<M>,
    history: History<M>,
    watchers: WatchIndex<M>,
    closed: bool,
}

impl<M> Mirror<M> {
    pub(crate) fn new(latest: Snapshot<M>, limit: HistoryLimit) -> Arc<Self> {
        Self::with_history(History::new(latest.revision(), limit), latest)
    }

    pub(crate) fn with_history(history: History<M>, latest: Snapshot<M>) -> Arc<Self> {
        let state = State { latest, history, watchers: WatchIndex::new(), closed: false };
        Arc::new(Self { state: RwLock::new(state), advanced: Notify::new() })
    }

    pub(crate) fn revision(&self) -> Revision {
        self.state.read().latest.revision()
    }

    pub(crate) fn get(&self, key: &[u8]) -> Option<Arc<Entry<M>>> {
        self.state.read().latest.get(key).cloned()
    }

    pub(crate) fn snapshot(&self) -> Snapshot<M> {
        self.state.read().latest.clone()
    }

    pub(crate) fn bytes(&self) -> usize {
        let state = self.state.read();
        state.latest.bytes() + state.history.bytes()
    }

    pub(crate) fn image(&self) -> Image<M> {
        let state = self.state.read();
        Image { latest: state.latest.clone(), history: state.history.clone() }
    }

    pub(crate) fn snapshot_at(&self, revision: Revision, range: &KeyRange) -> Result<Snapshot<M>, Error> {
        let (mut snapshot, later) = {
            let state = self.state.read();
            state.latest.check_reached(revision)?;
            (state.latest.clone(), state.history.after(revision)?)
        };
        snapshot.rewind(revision, later.iter().filter(|change| range.contains(change.key())));
        Ok(snapshot)
    }

    pub(crate) fn changes_after(&self, revision: Revision) -> Result<Tail<M>, Error> {
        self.state.read().history.after(revision)
    }

    /// Calls `read` with the latest revision, while no other is on its way into the inboxes.
    pub(crate) fn between_writes<T>(&self, read: impl FnOnce(Revision) -> T) -> T {
        let state = self.state.read();
        read(state.latest.revision())
    }

    pub(crate) async fn wait_for(&self, revision: Revision) {
        loop {
            let advanced = self.advanced.notified();
            if self.revision() >= revision {
                return;
            }
            advanced.await;
        }
    }

    pub(crate) fn compact(&self, revision: Revision) -> Result<(), Error> {
        let mut state = self.state.write();
        state.latest.check_reached(revision)?;
        state.history.compact(revision)
    }

    /// Sends `inbox` every later change in `range`, and returns the changes that it is already too late for.
    pub(crate) fn subscribe(&self, range: &KeyRange, inbox: &Arc<Inbox<M>>) -> Result<Tail<M>, Error> {
        let mut state = self.state.write();
        state.check_open()?;
        let earlier = state.history.after(inbox.after())?;
        state.watchers.insert(range, inbox);
        Ok(earlier)
    }

    pub(crate) fn unsubscribe(&self, range: &KeyRange, inbox: &Arc<Inbox<M>>) {
        self.state.write().watchers.remove(range, inbox);
    }

    /// Evaluates and publishes `txn` in one step, for a backend that has nothing to do in between.
    pub(crate) fn execute(&self, txn: Txn<M>) -> Result<Outcome<M>, Error> {
        let mut state = self.state.write();
        state.check_open()?;
        let (outcome, changes) = txn.evaluate(state.latest.revision(), |key| state.latest.get(key).cloned());
        changes.iter().for_each(|change| state.latest.apply(change));
        self.announce_and_unlock(state, changes);
        Ok(outcome)
    }

    /// As [`Self::execute`]. An edit may scan, so reads go on while it runs.
    pub(crate) fn edit(&self, edit: Edit<M>) -> Result<(), Error> {
        let state = self.state.upgradable_read();
        state.check_open()?;
        let mut pending = Pending::after(state.latest.clone());
        pending.edit(edit, &|revision| state.history.after(revision));
        if !pending.is_empty() {
            self.advance_and_unlock(RwLockUpgradableReadGuard::upgrade(state), pending);
        }
        Ok(())
    }

    /// Makes whole revisions visible. They must come in order.
    pub(crate) fn publish(&self, changes: Vec<Change<M>>) {
        let mut state = self.state.write();
        changes.iter().for_each(|change| state.latest.apply(change));
        self.announce_and_unlock(state, changes);
    }

    /// Shows a later state, without the changes that led to it. Each watcher that may have missed one expires.
    pub(crate) fn replace(&self, latest: Snapshot<M>) {
        let mut state = self.state.write();
        let (left, reached) = (state.latest.revision(), latest.revision());
        let mut wakers = Vec::new();
        if reached > left {
            state.history.restart_at(reached);
            wakers.extend(state.watchers.inboxes().filter_map(|inbox| inbox.miss(left, reached)));
        }
        let _dropped_unlocked = std::mem::replace(&mut state.latest, latest);
        drop(state);
        wakers.into_iter().for_each(std::task::Waker::wake);
        self.advanced.notify_waiters();
    }

    /// Makes transactions visible that began from the latest state.
    pub(crate) fn advance(&self, pending: Pending<M>) {
        self.advance_and_unlock(self.state.write(), pending);
    }

    fn advance_and_unlock(&self, mut state: RwLockWriteGuard<'_, State<M>>, pending: Pending<M>) {
        let _freed_after_the_lock = std::mem::replace(&mut state.latest, pending.state);
        self.announce_and_unlock(state, pending.changes);
    }

    fn announce_and_unlock(&self, mut state: RwLockWriteGuard<'_, State<M>>, changes: Vec<Change<M>>) {
        let mut wakers = Vec::new();
        for change in changes {
            state.watchers.for_each_watching(change.key(), |inbox| wakers.extend(inbox.deliver(&change)));
            state.history.push(change);
        }
        state.history.trim();
        drop(state);
        wakers.into_iter().for_each(std::task::Waker::wake);
        self.advanced.notify_waiters();
    }

    /// Ends every watcher, and refuses new ones. Reads go on.
    pub(crate) fn close(&self) {
        let watchers = {
            let mut state = self.state.write();
            state.closed = true;
            std::mem::replace(&mut state.watchers, WatchIndex::new())
        };
        watchers.inboxes().for_each(|inbox| inbox.close());
    }
}

impl<M> State<M> {
    fn check_open(&self) -> Result<(), Error> {
        if self.closed { Err(Error::Closed) } else { Ok(()) }
    }
}
