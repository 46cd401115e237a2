//! The one key that every transaction writes.
//!
//! It says that the prefix is Coracle's. Its revision is that of the store's last write, whatever other keys have
//! done to etcd's, so a consistent read knows what to wait for. Its value names the transaction, so a replica knows
//! its own writes when the watch brings them.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, RandomState};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use bytes::Bytes;
use parking_lot::Mutex;
use tokio::sync::oneshot;

use super::client::Client;
use super::layout::Layout;
use crate::etcd::wire::{KeyValue, RangeRequest, RangeResponse, path};
use crate::{Error, Key, Outcome, Revision};

/// What the marker's value begins with, in the layout that this build reads and writes.
const FORMAT: &str = "coracle/1 ";
/// Asks for etcd's latest revision.
pub(super) const LATEST: Revision = 0;

/// The marker at a revision, and the latest revision that etcd has.
pub(super) async fn read(
    client: &Client,
    layout: &Layout,
    at: Revision,
) -> Result<(Option<KeyValue>, Revision), Error> {
    let request = RangeRequest { key: layout.marker.clone(), revision: at, ..Default::default() };
    let RangeResponse { mut kvs, header, .. } = client.call(path::RANGE, request).await?;
    Ok((kvs.pop(), header.unwrap_or_default().revision))
}

pub(super) fn is_known_format(marker: &KeyValue) -> bool {
    marker.value.starts_with(FORMAT.as_bytes())
}

/// The transactions of this replica that the watch has yet to bring, by their marker's value.
pub(super) struct Tickets<M> {
    replica: u64,
    issued: AtomicU64,
    waiting: Mutex<HashMap<Bytes, Waiting<M>>>,
}

pub(super) struct Waiting<M> {
    pub(super) memos: BTreeMap<Key, OnceLock<M>>,
    pub(super) reply: oneshot::Sender<Outcome<M>>,
}

/// One transaction's place among the waiting, which it gives up on drop.
pub(super) struct Ticket<'a, M> {
    pub(super) marker: Bytes,
    pub(super) outcome: oneshot::Receiver<Outcome<M>>,
    tickets: &'a Tickets<M>,
}

impl<M> Tickets<M> {
    pub(super) fn new() -> Self {
        // The standard hasher's keys come from the operating system's randomness.
        Self { replica: RandomState::new().hash_one(()), issued: AtomicU64::new(0), waiting: Mutex::default() }
    }

    pub(super) fn issue(&self, memos: BTreeMap<Key, OnceLock<M>>) -> Ticket<'_, M> {
        let number = self.issued.fetch_add(1, Ordering::Relaxed);
        let marker = Bytes::from(format!("{FORMAT}{:016x} {number}", self.replica));
        let (reply, outcome) = oneshot::channel();
        self.waiting.lock().insert(marker.clone(), Waiting { memos, reply });
        Ticket { marker, outcome, tickets: self }
    }

    pub(super) fn redeem(&self, marker: &[u8]) -> Option<Waiting<M>> {
        self.waiting.lock().remove(marker)
    }
}

impl<M> Drop for Ticket<'_, M> {
    fn drop(&mut self) {
        self.tickets.redeem(&self.marker);
    }
}
