//! The Watch service: any number of watches on one stream.
//!
//! Nothing is spawned. The stream works only while its client reads, so a slow client's changes wait in the store's
//! bounded inboxes and in its history.

mod events;

use std::collections::{BTreeMap, VecDeque};
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};

use futures_util::stream::{self, Fuse};
use futures_util::{Stream, StreamExt};
use tokio::sync::mpsc;
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at};
use tonic::Streaming;

use self::events::Format;
use super::keyspace::NO_END;
use super::{Answer, Server, header};
use crate::etcd::wire::{WatchCommand, WatchCreateRequest, WatchRequest, WatchResponse};
use crate::{Error, Revision, Watcher};

type WatchId = i64;

/// The id of an answer that is about no one watch.
const NO_WATCH: WatchId = -1;

pub(super) fn serve<M: Send + Sync + 'static>(
    server: Arc<Server<M>>,
    requests: Streaming<WatchRequest>,
) -> impl Stream<Item = Answer<WatchResponse>> + Send + use<M> {
    stream::try_unfold(Session::new(server, requests), |mut session| async {
        session.next().await.map(|response| Some((response, session)))
    })
}

struct Session<M> {
    server: Arc<Server<M>>,
    /// Watches go on after the client has ended its half of the stream.
    requests: Fuse<Streaming<WatchRequest>>,
    watches: BTreeMap<WatchId, Watch<M>>,
    next_id: WatchId,
    /// Each watch that may have changes is named here, so that a write costs nothing for the others.
    woken: mpsc::UnboundedReceiver<WatchId>,
    wake: mpsc::UnboundedSender<WatchId>,
    ticks: Interval,
    owes_progress: bool,
    outbox: VecDeque<WatchResponse>,
}

struct Watch<M> {
    /// `None` once compaction has ended it. Its id stays taken until the client cancels it.
    changes: Option<Watcher<M>>,
    start_revision: Revision,
    format: Format,
    waker: Waker,
    wants_notices: bool,
    had_events_since_tick: bool,
}

struct WakeWatch(WatchId, mpsc::UnboundedSender<WatchId>);

impl Wake for WakeWatch {
    fn wake(self: Arc<Self>) {
        // The stream may have ended.
        _ = self.1.send(self.0);
    }
}

impl<M> Watch<M> {
    /// Whether it has begun, and not ended.
    fn is_running_at(&self, revision: Revision) -> bool {
        self.changes.is_some() && self.start_revision <= revision
    }

    fn has_sent_through(&self, revision: Revision) -> bool {
        self.changes.as_ref().is_some_and(|changes| changes.progress() >= revision)
    }
}

impl<M: Send + Sync + 'static> Session<M> {
    fn new(server: Arc<Server<M>>, requests: Streaming<WatchRequest>) -> Self {
        let period = server.settings.progress_interval;
        let mut ticks = interval_at(Instant::now() + period, period);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let (wake, woken) = mpsc::unbounded_channel();
        let (watches, outbox) = Default::default();
        Self {
            server,
            requests: requests.fuse(),
            watches,
            next_id: 0,
            woken,
            wake,
            ticks,
            owes_progress: false,
            outbox,
        }
    }

    async fn next(&mut self) -> Answer<WatchResponse> {
        loop {
            if let Some(response) = self.outbox.pop_front().or_else(|| self.owed_progress()) {
                return Ok(response);
            }
            tokio::select! {
                Some(request) = self.requests.next() => match request?.command {
                    Some(WatchCommand::Create(request)) => self.create(&request)?,
                    Some(WatchCommand::Cancel(request)) => self.cancel(request.watch_id),
                    Some(WatchCommand::Progress(_)) => self.owes_progress = true,
                    None => {}
                },
                Some(id) = self.woken.recv() => self.collect(id)?,
                _ = self.ticks.tick() => self.give_notices(),
            }
        }
    }

    fn create(&mut self, request: &WatchCreateRequest) -> Answer<()> {
        // The least key stands in for an empty one.
        let key = if request.key.is_empty() { &[0] } else { &request.key[..] };
        let latest = self.server.store.revision();
        let created = WatchResponse { created: true, ..notice(NO_WATCH, latest) };
        let id = match self.choose_id(request, key) {
            Ok(id) => id,
            Err(reason) => {
                self.outbox.push_back(WatchResponse { canceled: true, cancel_reason: reason.into(), ..created });
                return Ok(());
            }
        };
        self.outbox.push_back(WatchResponse { watch_id: id, ..created });

        let (start, compacted) = (request.start_revision, self.server.compacted());
        let range = self.server.settings.keyspace.range(key, &request.range_end);
        let changes = match start {
            0 => self.server.store.watch(range, latest),
            _ if start < compacted => Err(Error::Compacted { requested: start, oldest: compacted - 1 }),
            _ => self.server.store.watch(range, start.max(1) - 1),
        };
        let watch = Watch {
            changes: changes.map(Some).or_else(|error| self.end(id, error).map(|()| None))?,
            start_revision: start,
            format: Format::new(&self.server.settings, request, id, compacted, latest),
            waker: Arc::new(WakeWatch(id, self.wake.clone())).into(),
            wants_notices: request.progress_notify,
            had_events_since_tick: false,
        };
        watch.waker.wake_by_ref();
        self.watches.insert(id, watch);
        Ok(())
    }

    /// The id of a new watch, or why there can be none.
    fn choose_id(&mut self, request: &WatchCreateRequest, key: &[u8]) -> Result<WatchId, &'static str> {
        if !matches!(&request.range_end[..], [] | NO_END) && *key >= request.range_end {
            return Err("mvcc: watcher range is empty");
        }
        match request.watch_id {
            0 => loop {
                let id = self.next_id;
                self.next_id += 1;
                if !self.watches.contains_key(&id) {
                    return Ok(id);
                }
            },
            id if self.watches.contains_key(&id) => Err("mvcc: duplicate watch ID provided on the WatchStream"),
            id => Ok(id),
        }
    }

    fn cancel(&mut self, id: WatchId) {
        if self.watches.remove(&id).is_some() {
            self.outbox.push_back(WatchResponse { canceled: true, ..notice(id, self.server.store.revision()) });
        }
    }

    /// Moves one batch of a watch's changes to the outbox.
    fn collect(&mut self, id: WatchId) -> Answer<()> {
        let Some(watch) = self.watches.get_mut(&id) else { return Ok(()) };
        let Some(changes) = &mut watch.changes else { return Ok(()) };
        let batch = pin!(changes.next()).poll(&mut Context::from_waker(&watch.waker));
        match batch {
            Poll::Pending => {}
            Poll::Ready(Ok(batch)) => {
                watch.format.write(&batch, &mut self.outbox);
                watch.had_events_since_tick |= !self.outbox.is_empty();
                // There may be more, which waits its turn behind the other watches.
                watch.waker.wake_by_ref();
            }
            Poll::Ready(Err(error)) => {
                watch.changes = None;
                self.end(id, error)?;
            }
        }
        Ok(())
    }

    /// Tells the client that compaction has ended a watch. Any other failure ends the whole stream.
    fn end(&mut self, id: WatchId, error: Error) -> Answer<()> {
        let Error::Compacted { oldest, .. } = error else { return Err(error.into()) };
        self.outbox.push_back(WatchResponse { canceled: true, compact_revision: oldest + 1, ..notice(id, 0) });
        Ok(())
    }

    /// The answer to a progress request, once every watch has caught up.
    fn owed_progress(&mut self) -> Option<WatchResponse> {
        let latest = self.owes_progress.then(|| self.server.store.revision())?;
        // As in etcd, a request gets no answer unless there are watches and all of them run.
        self.owes_progress = !self.watches.is_empty() && self.watches.values().all(|watch| watch.is_running_at(latest));
        if !self.owes_progress || !self.watches.values().all(|watch| watch.has_sent_through(latest)) {
            return None;
        }
        self.owes_progress = false;
        Some(notice(NO_WATCH, latest))
    }

    fn give_notices(&mut self) {
        let latest = self.server.store.revision();
        for (&id, watch) in self.watches.iter_mut().filter(|(_, watch)| watch.wants_notices) {
            let was_quiet = !std::mem::take(&mut watch.had_events_since_tick);
            if was_quiet && watch.is_running_at(latest) && watch.has_sent_through(latest) {
                self.outbox.push_back(notice(id, latest));
            }
        }
    }
}

/// An answer without events.
fn notice(watch_id: WatchId, revision: Revision) -> WatchResponse {
    WatchResponse { header: header(revision), watch_id, ..WatchResponse::default() }
}
