//! What etcd's flags can change.

use std::time::Duration;

use super::Keyspace;

/// How a [`Server`](super::Server) behaves. The defaults are etcd's.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Which of the store's keys clients see, and may write.
    pub keyspace: Keyspace,
    /// The member's name.
    pub name: String,
    /// Where the member list says that clients reach the member.
    pub client_urls: Vec<String>,
    /// Where the member list says that peers reach it. Nothing listens there.
    pub peer_urls: Vec<String>,
    /// The most compares, and the most operations in a branch, of one transaction.
    pub max_txn_ops: usize,
    /// The largest request that writes.
    pub max_request_bytes: usize,
    /// The [size](crate::Store::bytes) past which puts are refused, until the alarm is cleared.
    pub quota_bytes: usize,
    /// The shortest lease. One that is asked for shorter gets this.
    pub min_lease_seconds: i64,
    /// How often a quiet watch that asked for it is told the revision. It must not be zero.
    pub progress_interval: Duration,
    /// How much history to keep, if less than the store's own limit allows.
    pub retention: Option<Retention>,
}

/// How much history automatic compaction leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retention {
    /// At least what was written in this time.
    Period(Duration),
    /// At least this many revisions.
    Revisions(i64),
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            keyspace: Keyspace::Whole,
            name: "default".into(),
            client_urls: Vec::new(),
            peer_urls: vec!["http://localhost:2380".into()],
            max_txn_ops: 128,
            max_request_bytes: 1536 << 10,
            quota_bytes: 2 << 30,
            min_lease_seconds: 2,
            progress_interval: Duration::from_secs(600),
            retention: None,
        }
    }
}

impl Settings {
    /// The largest message of any kind, which is also the size of a watch's fragments.
    pub(super) fn max_message_bytes(&self) -> usize {
        self.max_request_bytes.saturating_add(512 << 10)
    }
}
