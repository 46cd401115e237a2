//! Following the changes to a range of keys.
//!
//! A write is pushed into the inbox of each watcher whose range holds its key. A full inbox takes no more, and notes
//! only which revisions it missed. The watcher reads those from the history at its own pace. So a watcher depends on
//! the history only while it has missed a change in its own range.

mod inbox;
mod index;

use std::fmt;
use std::future::poll_fn;
use std::sync::Arc;

use self::inbox::{Batch, Missed};
pub(crate) use self::{inbox::Inbox, index::WatchIndex};
use crate::mirror::Mirror;
use crate::{Change, Error, KeyRange, Revision};

/// The changes to a range of keys, each once and in order. It does not keep its store open.
pub struct Watcher<M> {
    mirror: Arc<Mirror<M>>,
    range: KeyRange,
    inbox: Arc<Inbox<M>>,
    /// Revisions to read from the history before anything in the inbox.
    missed: Option<Missed>,
}

impl<M> Watcher<M> {
    pub(crate) fn start(mirror: Arc<Mirror<M>>, range: KeyRange, after: Revision) -> Result<Self, Error> {
        let inbox = Arc::new(Inbox::new(after));
        let earlier = mirror.subscribe(&range, &inbox)?;
        let missed = {
            let mut revisions = earlier.iter().filter(|change| range.contains(change.key())).map(|it| it.revision);
            revisions.next().map(|first| Missed { first, last: revisions.next_back().unwrap_or(first) })
        };
        Ok(Self { mirror, range, inbox, missed })
    }

    /// Waits for the next changes: one or more whole revisions, in a batch of bounded size. It is cancel-safe.
    ///
    /// # Errors
    ///
    /// [`Error::Compacted`] if the watcher fell so far behind that one of its changes is gone, and [`Error::Closed`]
    /// once the store is closed and every change was returned. Both are final.
    pub async fn next(&mut self) -> Result<Vec<Change<M>>, Error> {
        if let Some(missed) = self.missed {
            return self.read_history(missed);
        }
        let (changes, missed) =
            poll_fn(|context| self.mirror.between_writes(|_| self.inbox.poll_take(context))).await?;
        self.missed = missed;
        match missed {
            Some(missed) if changes.is_empty() => self.read_history(missed),
            _ => Ok(changes),
        }
    }

    /// The revision up to which every change has been returned, and after which a new watch would resume this one.
    ///
    /// It follows the store's revision while nothing is pending, and is never below where the watch began.
    pub fn progress(&self) -> Revision {
        self.mirror.between_writes(|published| {
            let pending = self.missed.map(|missed| missed.first).or_else(|| self.inbox.first_pending());
            pending.map_or(published.max(self.inbox.after()), |revision| revision - 1)
        })
    }

    fn read_history(&mut self, Missed { first, last }: Missed) -> Result<Vec<Change<M>>, Error> {
        let tail = self.mirror.changes_after(first - 1)?;
        let mut batch = Batch::new();
        self.missed = tail
            .iter()
            .take_while(|change| change.revision <= last)
            .filter(|change| self.range.contains(change.key()))
            .find(|change| !batch.try_push(change))
            .map(|refused| Missed { first: refused.revision, last });
        Ok(batch.take())
    }
}

impl<M> Drop for Watcher<M> {
    fn drop(&mut self) {
        self.mirror.unsubscribe(&self.range, &self.inbox);
    }
}

impl<M> fmt::Debug for Watcher<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watcher").field("range", &self.range).field("progress", &self.progress()).finish()
    }
}
