//! The bounded queue between writers and one watcher.

use std::mem;
use std::task::{Context, Poll, Waker};

use parking_lot::Mutex;

use crate::{Change, Error, Revision};

/// A batch is full at this many changes.
const BATCH_CHANGES: usize = 512;
/// A batch is full at this many bytes of values, old and new.
const BATCH_BYTES: usize = 4 << 20;

/// Changes in order. It passes its limits only to finish a revision.
pub(super) struct Batch<M> {
    changes: Vec<Change<M>>,
    bytes: usize,
}

impl<M> Batch<M> {
    pub(super) fn new() -> Self {
        Self { changes: Vec::new(), bytes: 0 }
    }

    /// Adds `change` if there is room for it. An empty batch always has room.
    pub(super) fn try_push(&mut self, change: &Change<M>) -> bool {
        let has_room = (self.changes.len() < BATCH_CHANGES && self.bytes < BATCH_BYTES)
            || self.changes.last().is_some_and(|last| last.revision == change.revision);
        if has_room {
            self.bytes += change.written_bytes() + change.superseded_bytes();
            self.changes.push(change.clone());
        }
        has_room
    }

    pub(super) fn take(&mut self) -> Vec<Change<M>> {
        mem::replace(self, Self::new()).changes
    }
}

/// The span of history that a watcher has to read for itself. Both ends are revisions that changed its range.
#[derive(Clone, Copy)]
pub(super) struct Missed {
    pub(super) first: Revision,
    pub(super) last: Revision,
}

/// What a watcher takes from its inbox: changes, and the span that it missed after them.
type Delivery<M> = (Vec<Change<M>>, Option<Missed>);

pub(crate) struct Inbox<M> {
    after: Revision,
    state: Mutex<State<M>>,
}

struct State<M> {
    queued: Batch<M>,
    pace: Pace,
    waker: Option<Waker>,
    closed: bool,
}

enum Pace {
    /// Every pending change is queued.
    Synced,
    /// The queue filled up, or the mirror was replaced, and these revisions came after it.
    Lagging(Missed),
}

impl<M> State<M> {
    fn first_missed(&self) -> Option<Revision> {
        if let Pace::Lagging(missed) = self.pace { Some(missed.first) } else { None }
    }
}

impl<M> Inbox<M> {
    pub(super) fn new(after: Revision) -> Self {
        let state = State { queued: Batch::new(), pace: Pace::Synced, waker: None, closed: false };
        Self { after, state: Mutex::new(state) }
    }

    /// The revision that the watch starts after.
    pub(crate) fn after(&self) -> Revision {
        self.after
    }

    /// Queues `change`, or notes that it was missed. Returns the task to wake, if one waits.
    pub(crate) fn deliver(&self, change: &Change<M>) -> Option<Waker> {
        let revision = change.revision;
        if revision <= self.after {
            return None;
        }
        let state = &mut *self.state.lock();
        if let Pace::Lagging(missed) = &mut state.pace {
            missed.last = revision;
        } else if !state.queued.try_push(change) {
            state.pace = Pace::Lagging(Missed { first: revision, last: revision });
        }
        state.waker.take()
    }

    /// Notes that any revision after `left`, up to `last`, may have been missed. Returns the task to wake.
    pub(crate) fn miss(&self, left: Revision, last: Revision) -> Option<Waker> {
        if last <= self.after {
            return None;
        }
        let state = &mut *self.state.lock();
        let first = state.first_missed().unwrap_or(left.max(self.after) + 1);
        state.pace = Pace::Lagging(Missed { first, last });
        state.waker.take()
    }

    pub(crate) fn close(&self) {
        let mut state = self.state.lock();
        state.closed = true;
        let waker = state.waker.take();
        drop(state);
        waker.into_iter().for_each(Waker::wake);
    }

    pub(super) fn first_pending(&self) -> Option<Revision> {
        let state = self.state.lock();
        state.queued.changes.first().map(|change| change.revision).or(state.first_missed())
    }

    /// Empties the inbox, which is then synced again. No revision may be half delivered.
    pub(super) fn poll_take(&self, context: &Context<'_>) -> Poll<Result<Delivery<M>, Error>> {
        let mut state = self.state.lock();
        if !state.queued.changes.is_empty() || state.first_missed().is_some() {
            let missed = match mem::replace(&mut state.pace, Pace::Synced) {
                Pace::Synced => None,
                Pace::Lagging(missed) => Some(missed),
            };
            return Poll::Ready(Ok((state.queued.take(), missed)));
        }
        if state.closed {
            return Poll::Ready(Err(Error::Closed));
        }
        state.waker = Some(context.waker().clone());
        Poll::Pending
    }
}
