//! The latest changes, in order.
//!
//! ```text
//! revision   2        3        4          5
//! change     put a=1  put b=1  put a=2    delete b
//!                              (was a=1)  (was b=1)
//! ```
//!
//! Compacting at 3 drops the first two. Revision 3 can still be read, by undoing 5 and 4, and a watch after 3 still
//! gets both. Revision 2 is gone.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::{Change, EMPTY_REVISION, Error, Revision};

/// How many changes share one allocation.
const SEGMENT_LEN: usize = 256;

/// How much history a store keeps. As writes pass either limit, the oldest whole revisions are compacted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HistoryLimit {
    /// The most changes to keep.
    pub changes: usize,
    /// The most bytes of replaced and deleted values to keep.
    pub bytes: usize,
}

impl Default for HistoryLimit {
    fn default() -> Self {
        Self { changes: 100_000, bytes: 64 << 20 }
    }
}

/// A run of changes, never empty. It is copied on write, so that a reader scans it without holding a lock.
type Segment<M> = Arc<VecDeque<Change<M>>>;

pub(crate) struct History<M> {
    limit: HistoryLimit,
    /// Every change after this revision is kept.
    oldest: Revision,
    segments: VecDeque<Segment<M>>,
    changes: usize,
    bytes: usize,
}

impl<M> History<M> {
    /// The history of a store that starts at `revision`.
    pub(crate) fn new(revision: Revision, limit: HistoryLimit) -> Self {
        // Nothing led up to an empty store, so its history is complete from 0.
        let oldest = if revision == EMPTY_REVISION { 0 } else { revision };
        Self { limit, oldest, segments: VecDeque::new(), changes: 0, bytes: 0 }
    }

    /// Forgets everything up to `revision`, of which it may have seen only a part.
    pub(crate) fn restart_at(&mut self, revision: Revision) {
        *self = Self::new(revision, self.limit);
    }

    pub(crate) fn push(&mut self, change: Change<M>) {
        self.changes += 1;
        self.bytes += change.superseded_bytes();
        match self.segments.back_mut().filter(|segment| segment.len() < SEGMENT_LEN) {
            Some(segment) => Arc::make_mut(segment).push_back(change),
            None => self.segments.push_back(Arc::new([change].into())),
        }
    }

    /// Compacts until the history is within its limit. The last revision pushed must be complete.
    pub(crate) fn trim(&mut self) {
        while (self.changes > self.limit.changes || self.bytes > self.limit.bytes)
            && let Some(revision) = self.first_revision()
        {
            self.drop_through(revision);
        }
    }

    pub(crate) fn compact(&mut self, revision: Revision) -> Result<(), Error> {
        self.check_kept(revision)?;
        self.drop_through(revision);
        Ok(())
    }

    /// The size of the replaced and deleted values that it keeps.
    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    /// The changes after `revision`.
    pub(crate) fn after(&self, revision: Revision) -> Result<Tail<M>, Error> {
        self.check_kept(revision)?;
        let first = self.segments.partition_point(|run| run.back().is_some_and(|last| last.revision <= revision));
        Ok(Tail { after: revision, segments: self.segments.range(first..).cloned().collect() })
    }

    fn check_kept(&self, requested: Revision) -> Result<(), Error> {
        if requested < self.oldest { Err(Error::Compacted { requested, oldest: self.oldest }) } else { Ok(()) }
    }

    fn first_revision(&self) -> Option<Revision> {
        Some(self.segments.front()?.front()?.revision)
    }

    fn drop_through(&mut self, revision: Revision) {
        while let Some(segment) = self.segments.front_mut()
            && let Some(change) = Arc::make_mut(segment).pop_front_if(|change| change.revision <= revision)
        {
            self.changes -= 1;
            self.bytes -= change.superseded_bytes();
            self.segments.pop_front_if(|segment| segment.is_empty());
        }
        self.oldest = revision;
    }
}

impl<M> Clone for History<M> {
    fn clone(&self) -> Self {
        Self { segments: self.segments.clone(), ..*self }
    }
}

/// The end of the history as it was at one moment.
pub(crate) struct Tail<M> {
    after: Revision,
    segments: Vec<Segment<M>>,
}

impl<M> Tail<M> {
    /// The changes, oldest first.
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &Change<M>> {
        self.segments.iter().flat_map(|run| run.range(run.partition_point(|change| change.revision <= self.after)..))
    }
}
