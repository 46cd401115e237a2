//! One leader among the replicas of a store: whoever holds the leader key, under a lease.
//!
//! A leader cannot know in time that its lease has run out, as when its process was suspended. So each of its
//! transactions also requires that the key is still the one that it wrote.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep, timeout, timeout_at};

use super::swap::written_at;
use super::{Replica, patiently};
use crate::etcd::wire::{
    HeaderResponse, LeaseGrantRequest, LeaseRef, LeaseResponse, PutRequest, Request, RequestOp, TxnRequest,
    TxnResponse, path,
};
use crate::txn::ABSENT;
use crate::{Error, Revision};

/// How long the others wait for a leader that has died.
const LEASE: Duration = Duration::from_secs(5);
const RENEWAL_INTERVAL: Duration = Duration::from_millis(1500);
/// How long before its lease could run out a leader gives up.
const MARGIN: Duration = Duration::from_millis(500);
/// The pause after an attempt that failed.
const RETRY_INTERVAL: Duration = Duration::from_millis(200);

/// A replica's part in choosing the leader. It does not keep its store open.
pub struct Election<M>(Arc<Replica<M>>);

/// The time for which a replica leads. Drop it only once the leader's work has stopped: until then, no write of
/// this replica is made after the next leader's election.
pub struct Term<M> {
    replica: Arc<Replica<M>>,
    lease: i64,
    elected_at: Revision,
    /// When the last renewal that etcd took was sent.
    renewed: Instant,
}

impl<M> Election<M> {
    pub(super) fn new(replica: Arc<Replica<M>>) -> Self {
        Self(replica)
    }

    /// Waits until this replica leads.
    pub async fn win(&self) -> Term<M> {
        loop {
            _ = self.0.progress.subscribe().wait_for(|progress| progress.term.is_none()).await;
            self.0.link.connected().await;
            match self.stand().await {
                Ok(Some(term)) => return term,
                Ok(None) | Err(_) => sleep(RETRY_INTERVAL).await,
            }
        }
    }

    /// Takes the lead, unless another replica has it. The store then shows all that earlier leaders wrote.
    ///
    /// # Errors
    ///
    /// [`Error::Unavailable`] or [`Error::Refused`].
    pub async fn stand(&self) -> Result<Option<Term<M>>, Error> {
        let Replica { layout, link, progress, fence, .. } = &*self.0;
        if progress.borrow().term.is_some() {
            return Ok(None);
        }
        let (client, renewed) = (link.client().await?, Instant::now());
        let grant = LeaseGrantRequest { ttl: LEASE.as_secs() as i64, id: 0 };
        // A lease that comes to nothing runs out by itself.
        let LeaseResponse { id: lease, .. } = client.call(path::LEASE_GRANT, grant).await?;
        let put = Request::Put(PutRequest { key: layout.leader.clone(), lease, ..Default::default() });
        let (compare, success) =
            (vec![written_at(layout.leader.clone(), ABSENT)], vec![RequestOp { request: Some(put) }]);
        let TxnResponse { succeeded, header, .. } =
            client.call(path::TXN, TxnRequest { compare, success, failure: Vec::new() }).await?;
        if !succeeded {
            return Ok(None);
        }
        let elected_at = header.unwrap_or_default().revision;
        patiently(self.0.reach(elected_at)).await?;
        fence.send_replace(Some(elected_at));
        Ok(Some(Term { replica: Arc::clone(&self.0), lease, elected_at, renewed }))
    }
}

impl<M> Term<M> {
    /// Renews the lease, and returns when the lead is lost or is about to be.
    pub async fn keep(&mut self) {
        let (mut progress, own) = (self.replica.progress.subscribe(), Some(self.elected_at));
        let renewals = async {
            while let Ok(Some(renewed)) = timeout_at(self.renewed + LEASE - MARGIN, self.renew()).await {
                self.renewed = renewed;
            }
        };
        tokio::select! {
            () = renewals => {}
            _ = progress.wait_for(|progress| progress.term != own) => {}
        }
    }

    /// Lets another replica lead at once, if etcd can be told. Otherwise the lease runs out.
    pub async fn resign(self) {
        let (link, lease) = (self.replica.link.clone(), LeaseRef { id: self.lease });
        drop(self);
        let revoke = async { link.client().await?.call::<_, HeaderResponse>(path::LEASE_REVOKE, lease).await };
        _ = timeout(RENEWAL_INTERVAL, revoke).await;
    }

    /// Renews the lease when that is due, and gives the time from which it now counts, unless it has run out.
    async fn renew(&self) -> Option<Instant> {
        tokio::time::sleep_until(self.renewed + RENEWAL_INTERVAL).await;
        loop {
            let sent = Instant::now();
            let renewal = async {
                self.replica.link.client().await?.open(path::LEASE_KEEP_ALIVE, LeaseRef { id: self.lease }).await
            };
            if let Ok((LeaseResponse { ttl, .. }, _)) = renewal.await {
                return (ttl > 0).then_some(sent);
            }
            sleep(RETRY_INTERVAL).await;
        }
    }
}

impl<M> Drop for Term<M> {
    fn drop(&mut self) {
        self.replica.fence.send_replace(None);
    }
}
