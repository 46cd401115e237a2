//! When leases end.
//!
//! The store keeps each lease and its keys. Deadlines are kept here, in memory and in real time, so that keeping a
//! lease alive writes nothing. As in etcd, a start gives every lease its whole time again.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::time::{Instant, sleep, timeout_at};

use crate::{Error, LeaseId, Revision, Store};

/// The longest that a lease can last, as in etcd.
pub const MAX_LEASE_SECONDS: i64 = 9_000_000_000;
/// The most leases that expire in one go, and so share a sync.
const EXPIRY_BATCH: usize = 1024;
/// How long an expired lease stays after the store refused to revoke it, as on a full disk.
const RETRY: Duration = Duration::from_millis(500);

/// The leases of a store, with their deadlines. They expire only while [`Leases::expire`] runs.
pub struct Leases<M> {
    store: Store<M>,
    deadlines: Arc<Mutex<Deadlines>>,
    granted: Arc<Notify>,
}

/// Every stored lease has a deadline. One that a failed call leaves without a lease goes when it comes due.
#[derive(Default)]
struct Deadlines {
    by_lease: HashMap<LeaseId, Instant>,
    in_order: BTreeSet<(Instant, LeaseId)>,
}

impl Deadlines {
    fn start(&mut self, id: LeaseId, seconds: i64) {
        let deadline = Instant::now() + Duration::from_secs(seconds.clamp(0, MAX_LEASE_SECONDS).unsigned_abs());
        if let Some(earlier) = self.by_lease.insert(id, deadline) {
            self.in_order.remove(&(earlier, id));
        }
        self.in_order.insert((deadline, id));
    }

    /// Forgets a deadline, unless the lease has been given another since.
    fn forget(&mut self, id: LeaseId, deadline: Instant) {
        if self.in_order.remove(&(deadline, id)) {
            self.by_lease.remove(&id);
        }
    }

    fn of(&self, id: LeaseId) -> Result<Instant, Error> {
        self.by_lease.get(&id).copied().ok_or(Error::LeaseNotFound { id })
    }
}

impl<M: Send + Sync + 'static> Leases<M> {
    /// Starts the time of every lease in `store`, which must have no other `Leases`.
    pub fn new(store: Store<M>) -> Self {
        let mut deadlines = Deadlines::default();
        store.snapshot().leases().for_each(|(id, seconds)| deadlines.start(id, seconds));
        Self { store, deadlines: Arc::new(deadlines.into()), granted: Arc::default() }
    }

    /// Adds a lease that ends once it was not kept alive for `seconds`.
    ///
    /// # Errors
    ///
    /// [`Error::LeaseExists`], or as [`Store::edit`].
    pub async fn grant(&self, id: LeaseId, seconds: i64) -> Result<(), Error> {
        let (deadlines, granted) = (Arc::clone(&self.deadlines), Arc::clone(&self.granted));
        // The time starts within the edit, which happens even if this future is dropped.
        let grant = self.store.edit(move |draft| {
            draft.grant(id, seconds)?;
            deadlines.lock().start(id, seconds);
            granted.notify_one();
            Ok(())
        });
        grant.await
    }

    /// Ends a lease and deletes its keys. Returns the store's revision after that.
    ///
    /// # Errors
    ///
    /// [`Error::LeaseNotFound`], or as [`Store::edit`].
    pub async fn revoke(&self, id: LeaseId) -> Result<Revision, Error> {
        self.revoke_if(id, |_| true).await
    }

    /// Gives a lease its whole time again, and returns that in seconds.
    ///
    /// # Errors
    ///
    /// [`Error::LeaseNotFound`], also for one that has expired and is about to be revoked.
    pub fn keep_alive(&self, id: LeaseId) -> Result<i64, Error> {
        let seconds = self.store.snapshot().lease_seconds(id)?;
        let mut deadlines = self.deadlines.lock();
        if deadlines.of(id)? <= Instant::now() {
            return Err(Error::LeaseNotFound { id });
        }
        deadlines.start(id, seconds);
        Ok(seconds)
    }

    /// How long a lease has left.
    ///
    /// # Errors
    ///
    /// [`Error::LeaseNotFound`].
    pub fn remaining(&self, id: LeaseId) -> Result<Duration, Error> {
        self.store.snapshot().lease_seconds(id)?;
        Ok(self.deadlines.lock().of(id)?.saturating_duration_since(Instant::now()))
    }

    /// Every lease, in the order in which they would expire.
    pub fn list(&self) -> Vec<LeaseId> {
        let state = self.store.snapshot();
        self.deadlines.lock().in_order.iter().map(|&(_, id)| id).filter(|&id| state.lease_seconds(id).is_ok()).collect()
    }

    /// Revokes each lease as its time runs out, for ever. In between it sleeps.
    pub async fn expire(&self) {
        loop {
            let first = self.deadlines.lock().in_order.first().copied();
            match first {
                None => self.granted.notified().await,
                Some((deadline, _)) if deadline > Instant::now() => {
                    _ = timeout_at(deadline, self.granted.notified()).await;
                }
                Some(_) => self.revoke_due().await,
            }
        }
    }

    async fn revoke_due(&self) {
        let now = Instant::now();
        let due =
            Vec::from_iter(self.deadlines.lock().in_order.range(..=(now, LeaseId::MAX)).take(EXPIRY_BATCH).copied());
        let revoke = async |(deadline, id)| match self.revoke_if(id, move |latest| latest == deadline).await {
            Ok(_) | Err(Error::LeaseNotFound { .. }) => self.deadlines.lock().forget(id, deadline),
            Err(_) => sleep(RETRY).await,
        };
        join_all(due.into_iter().map(revoke)).await;
    }

    /// `is_meant` tells a lease from a later one with its id, by the deadline.
    async fn revoke_if(
        &self,
        id: LeaseId,
        is_meant: impl FnOnce(Instant) -> bool + Send + 'static,
    ) -> Result<Revision, Error> {
        let deadlines = Arc::clone(&self.deadlines);
        let revoke = self.store.edit(move |draft| {
            let deadline = deadlines.lock().of(id)?;
            if !is_meant(deadline) {
                return Err(Error::LeaseNotFound { id });
            }
            draft.revoke(id)?;
            Ok((deadline, draft.current().revision()))
        });
        let (deadline, revision) = revoke.await?;
        self.deadlines.lock().forget(id, deadline);
        Ok(revision)
    }
}
