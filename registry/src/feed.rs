//! The changes that a controller in this process follows.

use std::{
    future::poll_fn,
    pin::pin,
    task::{Context, Poll, Waker},
};

use coracle_schema::Result;
use coracle_storage::{KeyRange, Watcher};

use crate::{ObjectKey, Record, Registry, ResourceName, Revision, Summary, key, verbs::watch_failure};

/// Which objects to follow.
#[derive(Clone, Copy, Debug)]
pub enum Interest {
    /// Those of every resource, present and future.
    Everything,
    /// Those of some resources.
    In(&'static [ResourceName]),
}

/// What one write did to one object.
#[derive(Clone, Debug)]
pub enum Change {
    /// It exists, and was not seen before.
    Added(Record),
    /// It changed.
    Modified {
        /// What it was.
        old: Record,
        /// What it is.
        new: Record,
    },
    /// It is gone. This was its last state.
    Deleted(Record),
}

impl Change {
    /// The object before the write.
    pub fn before(&self) -> Option<&Record> {
        match self {
            Self::Added(_) => None,
            Self::Modified { old, .. } | Self::Deleted(old) => Some(old),
        }
    }

    /// The object after the write.
    pub fn after(&self) -> Option<&Record> {
        match self {
            Self::Added(new) | Self::Modified { new, .. } => Some(new),
            Self::Deleted(_) => None,
        }
    }

    /// The object's latest state, or its last.
    pub fn record(&self) -> &Record {
        let (Self::Added(record) | Self::Modified { new: record, .. } | Self::Deleted(record)) = self;
        record
    }
}

/// The objects that exist, then every change to them. It fails as `Expired` if it is left unread for too long.
pub struct Feed {
    pending: Vec<Change>,
    ranges: Vec<KeyRange>,
    watchers: Vec<Watcher<Summary>>,
}

/// How far a feed has come in each of its ranges.
#[derive(Clone, Debug)]
pub struct Position(Vec<(KeyRange, Revision)>);

impl Position {
    /// The position of a feed of everything, at a revision.
    pub fn of_everything(revision: Revision) -> Self {
        Self(vec![(KeyRange::prefix(key::ROOT), revision)])
    }
}

impl Registry {
    /// Starts to follow some objects.
    pub fn feed(&self, interest: Interest) -> Result<Feed> {
        self.feed_of(match interest {
            Interest::Everything => vec![KeyRange::prefix(key::ROOT)],
            Interest::In(resources) => resources.iter().map(|resource| KeyRange::prefix(resource.prefix())).collect(),
        })
    }

    /// Starts to follow one object.
    pub fn feed_of_one(&self, key: &ObjectKey) -> Result<Feed> {
        self.feed_of(vec![KeyRange::single(key.0.clone())])
    }

    fn feed_of(&self, ranges: Vec<KeyRange>) -> Result<Feed> {
        let snapshot = self.store.snapshot();
        let existing = ranges.iter().flat_map(|range| snapshot.range(range));
        let pending = existing.map(|entry| Change::Added(Record::new(entry.clone()))).collect();
        let position = Position(ranges.into_iter().map(|range| (range, snapshot.revision())).collect());
        Ok(Feed { pending, ..self.feed_from(&position)? })
    }

    /// Follows the changes after a position, in this registry or in the one that it was forked from.
    pub fn feed_from(&self, Position(places): &Position) -> Result<Feed> {
        let watchers =
            places.iter().map(|(range, after)| self.store.watch(range.clone(), *after).map_err(watch_failure));
        let ranges = places.iter().map(|(range, _)| range.clone()).collect();
        Ok(Feed { pending: Vec::new(), ranges, watchers: watchers.collect::<Result<_>>()? })
    }
}

impl Feed {
    /// Where it is, right after a [`take`](Self::take).
    pub fn position(&self) -> Position {
        Position(self.ranges.iter().cloned().zip(self.watchers.iter().map(Watcher::progress)).collect())
    }

    /// Takes every change that is visible now, among them all writes that have returned.
    pub fn take(&mut self) -> Result<Vec<Change>> {
        self.gather(&mut Context::from_waker(Waker::noop()))?;
        Ok(std::mem::take(&mut self.pending))
    }

    /// Waits until there is a change to take. Dropping the future loses nothing.
    pub async fn changed(&mut self) -> Result<()> {
        poll_fn(|context| match self.gather(context) {
            Ok(()) if self.pending.is_empty() => Poll::Pending,
            outcome => Poll::Ready(outcome),
        })
        .await
    }

    fn gather(&mut self, context: &mut Context<'_>) -> Result<()> {
        let mut changes = Vec::new();
        for watcher in &mut self.watchers {
            while let Poll::Ready(batch) = pin!(watcher.next()).poll(context) {
                changes.extend(batch.map_err(watch_failure)?);
            }
        }
        changes.sort_by_key(|change| change.revision);
        self.pending.extend(changes.into_iter().filter_map(|change| {
            match (change.previous.map(Record::new), change.current.map(Record::new)) {
                (Some(old), Some(new)) => Some(Change::Modified { old, new }),
                (old, new) => new.map(Change::Added).or(old.map(Change::Deleted)),
            }
        }));
        Ok(())
    }
}
