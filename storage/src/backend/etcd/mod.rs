//! The backend that keeps entries in an etcd, which several replicas may share. `docs/replicas.md` has the layout.
//!
//! etcd decides each transaction. Every change, a replica's own too, reaches the mirror through one watch, so all
//! replicas publish the same changes in the same order.

mod client;
mod election;
mod follower;
mod layout;
mod link;
mod marker;
mod options;
mod swap;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use parking_lot::Mutex;
use tokio::sync::{Semaphore, mpsc, oneshot, watch};
use tokio::task::JoinSet;

use self::client::Member;
pub use self::election::{Election, Term};
use self::follower::{Follower, Progress};
use self::layout::Layout;
use self::link::{Keeper, Link};
use self::marker::{LATEST, Tickets};
pub use self::options::{ConnectError, EtcdOptions};
use self::swap::{Swap, written_at};
use super::Backend;
use crate::etcd::wire::{CompactionRequest, HeaderResponse, TxnResponse, path};
use crate::mirror::Mirror;
use crate::{Error, HistoryLimit, Outcome, Revision, Snapshot, Txn};

/// How long a commit or a catch-up may take in all, a change of member included.
const PATIENCE: Duration = Duration::from_secs(7);
/// The most transactions that are with etcd at once. It refuses all of them when some thousands queue.
const MAX_WRITES: u32 = 256;

/// A request for the revision of the store's last write.
type Probe = oneshot::Sender<Result<Revision, Error>>;

/// What the parts of one replica share.
struct Replica<M> {
    layout: Layout,
    link: Link,
    mirror: Arc<Mirror<M>>,
    progress: watch::Sender<Progress>,
    tickets: Tickets<M>,
    /// The term in which this replica leads. While there is one, etcd takes its writes only during that term.
    fence: watch::Sender<Option<Revision>>,
}

pub(crate) struct Etcd<M> {
    replica: Arc<Replica<M>>,
    probes: mpsc::UnboundedSender<Probe>,
    writes: Semaphore,
    closing: AtomicBool,
    tasks: Mutex<JoinSet<()>>,
}

impl<M: Send + Sync + 'static> Etcd<M> {
    /// Loads the prefix, and writes nothing. Returns the backend, and the mirror that it publishes to.
    pub(crate) async fn connect(
        options: &EtcdOptions,
        history: HistoryLimit,
    ) -> Result<(Self, Arc<Mirror<M>>), ConnectError> {
        let members = options.servers.iter().map(|url| Member::new(url, options.tls.as_ref()));
        let members = members.collect::<Result<Vec<_>, _>>()?;
        if members.is_empty() {
            return Err(ConnectError::Url(String::new()));
        }
        let mirror = Mirror::new(Snapshot::empty(), history);
        let replica = Arc::new(Replica {
            layout: Layout::new(&options.prefix)?,
            link: Link::new(),
            mirror: Arc::clone(&mirror),
            progress: watch::Sender::default(),
            tickets: Tickets::new(),
            fence: watch::Sender::default(),
        });
        let keeper = Keeper { link: replica.link.clone(), members, follower: Follower::new(Arc::clone(&replica)) };
        let (mut tasks, (probes, queue)) = (JoinSet::new(), mpsc::unbounded_channel());
        tasks.spawn(keeper.start().await?);
        tasks.spawn(Arc::clone(&replica).answer(queue));
        if let Some(interval) = options.compaction_interval {
            tasks.spawn(Arc::clone(&replica).compact_every(interval));
        }
        let writes = Semaphore::new(MAX_WRITES as usize);
        Ok((Self { replica, probes, writes, closing: false.into(), tasks: tasks.into() }, mirror))
    }

    pub(crate) fn election(&self) -> Election<M> {
        Election::new(Arc::clone(&self.replica))
    }
}

#[async_trait]
impl<M: Send + Sync + 'static> Backend<M> for Etcd<M> {
    async fn commit(&self, txn: Txn<M>) -> Result<Outcome<M>, Error> {
        if self.closing.load(Ordering::Relaxed) {
            return Err(Error::Closed);
        }
        let _turn = self.writes.acquire().await.map_err(|_| Error::Closed)?;
        patiently(self.swap(txn)).await.unwrap_or_else(|late| Err(unknown_outcome(late)))
    }

    async fn catch_up(&self) -> Result<(), Error> {
        let (probe, revision) = oneshot::channel();
        self.probes.send(probe).map_err(|_| Error::Closed)?;
        patiently(async {
            self.replica.reach(revision.await.map_err(|_| Error::Closed)??).await;
            Ok(())
        })
        .await?
    }

    fn is_shared(&self) -> bool {
        true
    }

    async fn close(&self) {
        self.closing.store(true, Ordering::Relaxed);
        let _every_turn = self.writes.acquire_many(MAX_WRITES).await;
        self.writes.close();
        self.tasks.lock().abort_all();
        self.replica.link.fail(Error::Closed);
    }
}

impl<M: Send + Sync + 'static> Etcd<M> {
    /// A transaction is sent again only after etcd has said that it did not happen.
    async fn swap(&self, txn: Txn<M>) -> Result<Outcome<M>, Error> {
        let Replica { layout, link, mirror, tickets, .. } = &*self.replica;
        let (swap, memos) = Swap::of(txn);
        let mut ticket = tickets.issue(memos);
        let mut compares = swap.plain_compares(layout);
        loop {
            if let Some(mut compares) = compares {
                compares.extend(self.replica.current_term().await.map(|term| written_at(layout.leader.clone(), term)));
                let (client, request) = (link.client().await?, swap.request(layout, compares, &ticket.marker));
                let TxnResponse { succeeded, .. } = client.call(path::TXN, request).await.map_err(unknown_outcome)?;
                if succeeded {
                    return (&mut ticket.outcome).await.map_err(|_| Error::Closed);
                }
            }
            self.catch_up().await?;
            let state = mirror.snapshot();
            if let Some(key) = swap.unmet(&state) {
                return Ok(Outcome::Failed { key: key.clone() });
            }
            compares = swap.plain_compares(layout).or_else(|| swap.compares_in(layout, &state));
            if compares.is_none() {
                return Ok(Outcome::Committed { revision: state.revision(), written: Vec::new() });
            }
        }
    }
}

impl<M> Replica<M> {
    /// Waits until the mirror has every change up to a revision of etcd.
    async fn reach(&self, revision: Revision) {
        _ = self.progress.subscribe().wait_for(|progress| progress.position >= revision).await;
    }

    /// The term that a write must be made in. After one has ended, this waits until its work has stopped.
    async fn current_term(&self) -> Option<Revision> {
        let mut fence = self.fence.subscribe();
        *fence.wait_for(|fence| fence.is_none() || *fence == self.progress.borrow().term).await.ok()?
    }

    /// One read of the marker answers every probe that came before it was sent.
    async fn answer(self: Arc<Self>, mut queue: mpsc::UnboundedReceiver<Probe>) {
        let mut probes = Vec::new();
        while queue.recv_many(&mut probes, usize::MAX).await > 0 {
            let revision = self.last_write().await;
            probes.drain(..).for_each(|probe| _ = probe.send(revision.clone()));
        }
    }

    async fn last_write(&self) -> Result<Revision, Error> {
        loop {
            match marker::read(&*self.link.client().await?, &self.layout, LATEST).await {
                // That broke the connection, so the next attempt is through another, or fails at once.
                Err(Error::Unavailable { .. }) => {}
                read => return Ok(read?.0.map_or(0, |marker| marker.mod_revision)),
            }
        }
    }

    async fn compact_every(self: Arc<Self>, interval: Duration) {
        loop {
            let revision = self.mirror.revision();
            tokio::time::sleep(interval).await;
            if let Ok(client) = self.link.client().await {
                // Another replica may have come first, and otherwise there is a next time.
                _ = client
                    .call::<_, HeaderResponse>(path::COMPACT, CompactionRequest { revision, physical: false })
                    .await;
            }
        }
    }
}

async fn patiently<T>(work: impl Future<Output = T>) -> Result<T, Error> {
    let late = |_| Error::Unavailable { reason: format!("etcd did not answer within {PATIENCE:?}") };
    tokio::time::timeout(PATIENCE, work).await.map_err(late)
}

fn unknown_outcome(error: Error) -> Error {
    let Error::Unavailable { reason } = error else { return error };
    Error::Unavailable { reason: format!("{reason}; the write may or may not have been made") }
}
