//! Compaction, as etcd counts it.
//!
//! After a compaction at 5, etcd can still send revision 5 to a watcher. The store's history holds only what comes
//! after its oldest revision, so it is compacted at 4, and the server itself refuses to read 4.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tokio::time::sleep;

use super::{Answer, Retention, Server, errors};
use crate::etcd::wire::{CompactionRequest, HeaderResponse};
use crate::{Error, Revision};

/// How often etcd compacts when it keeps a number of revisions.
const REVISION_INTERVAL: Duration = Duration::from_secs(300);

impl<M: Send + Sync + 'static> Server<M> {
    pub(super) fn compact(&self, request: &CompactionRequest) -> Answer<HeaderResponse> {
        self.compact_at(request.revision).map(|()| HeaderResponse { header: self.latest_header() })
    }

    fn compact_at(&self, revision: Revision) -> Answer<()> {
        if revision > self.store.revision() {
            return Err(errors::future_revision());
        }
        if self.compacted.fetch_max(revision, Relaxed) >= revision {
            return Err(errors::compacted());
        }
        match self.store.compact((revision - 1).max(0)) {
            // The history began at this very revision, as it does after a start.
            Err(Error::Compacted { oldest, .. }) if oldest == revision => Ok(()),
            outcome => Ok(outcome?),
        }
    }

    pub(super) fn compacted(&self) -> Revision {
        self.compacted.load(Relaxed)
    }

    pub(super) fn check_kept(&self, revision: Revision) -> Answer<()> {
        if revision < self.compacted() { Err(errors::compacted()) } else { Ok(()) }
    }

    /// Compacts as the settings ask, for ever. It waits for a write before it sets a timer.
    pub(super) async fn retire_history(&self) {
        let Some(retention) = self.settings.retention else { return };
        loop {
            let earlier = self.store.revision();
            let (seen, oldest) = match retention {
                Retention::Period(period) => {
                    sleep(period).await;
                    (earlier, earlier)
                }
                Retention::Revisions(count) => {
                    sleep(REVISION_INTERVAL).await;
                    let latest = self.store.revision();
                    (latest, latest.saturating_sub(count))
                }
            };
            // A client may have compacted further.
            _ = self.compact_at(oldest);
            self.store.wait_for(seen + 1).await;
        }
    }
}
