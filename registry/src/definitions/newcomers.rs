//! The definitions that are not established yet because a test has asked for that to lag.

use std::collections::HashMap;

use chrono::TimeDelta;
use coracle_schema::time::Time;

use super::Installed;

/// When each was first seen, by its uid. A creation time is only right to the second.
#[derive(Default)]
pub(crate) struct Newcomers(HashMap<String, Time>);

impl Newcomers {
    /// Takes note of the definitions that there are now.
    pub(super) fn follow<'a>(&mut self, all: impl Iterator<Item = &'a Installed>, now: Time) {
        let uids = all.filter(|installed| !installed.status.is_established()).map(|installed| installed.record.uid());
        self.0 = uids.map(|uid| (uid.to_owned(), self.0.get(uid).copied().unwrap_or(now))).collect();
    }

    /// Whether a definition has yet to wait.
    pub(super) fn holds(&self, installed: &Installed, lag: TimeDelta, now: Time) -> bool {
        self.0.get(installed.record.uid()).is_some_and(|seen| *seen + lag > now)
    }

    /// When the next one has waited enough.
    pub(super) fn next_due(&self, lag: TimeDelta, now: Time) -> Option<Time> {
        self.0.values().map(|seen| *seen + lag).filter(|due| *due > now).min()
    }
}
