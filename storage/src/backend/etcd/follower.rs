//! The only writer of the mirror: it lists the prefix, and then publishes what a watch of it brings.

use std::sync::{Arc, OnceLock};

use bytes::Bytes;
use tonic::Streaming;

use super::client::Client;
use super::marker::{self, LATEST};
use super::{ConnectError, Replica};
use crate::etcd::wire::{
    Event, EventKind, KeyValue, RangeRequest, RangeResponse, WatchCommand, WatchCreateRequest, WatchRequest,
    WatchResponse, path,
};
use crate::{Change, Entry, Error, Key, Outcome, Revision, Snapshot};

/// How many keys one call lists.
const PAGE: i64 = 1000;
/// A page has fewer keys if those of the last were large.
const PAGE_BYTES: usize = 16 << 20;
const FIRST_PAGE: i64 = 64;

pub(super) type Events = Streaming<WatchResponse>;

/// How far a replica has followed etcd.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    /// The revision of etcd up to which the mirror has every change. It is 0 before the first list.
    pub(super) position: Revision,
    /// The revision that elected the leader, if there is one.
    pub(super) term: Option<Revision>,
}

pub(super) struct Follower<M> {
    replica: Arc<Replica<M>>,
    /// The marker as it is at the position.
    marker: Option<KeyValue>,
}

impl<M> Follower<M> {
    pub(super) fn new(replica: Arc<Replica<M>>) -> Self {
        Self { replica, marker: None }
    }

    /// Starts a watch from where the mirror is, after a new list if etcd's history does not reach back so far.
    pub(super) async fn attach(&mut self, client: &Client) -> Result<Events, ConnectError> {
        let layout = &self.replica.layout;
        let (marker, revision) = marker::read(client, layout, LATEST).await?;
        if marker.as_ref().is_some_and(|marker| !marker::is_known_format(marker)) {
            return Err(ConnectError::NewerFormat(layout.prefix.clone()));
        }
        if !self.can_resume(client, marker.as_ref()).await? {
            self.list(client, revision, marker).await?;
        }
        let ((key, range_end), start_revision) = (self.replica.layout.bounds(), self.position() + 1);
        let create = WatchCreateRequest { key, range_end, start_revision, ..Default::default() };
        let (created, events) =
            client.open(path::WATCH, WatchRequest { command: Some(WatchCommand::Create(create)) }).await?;
        self.take(client, created)?;
        Ok(events)
    }

    /// Publishes events until the watch fails, which breaks the connection.
    pub(super) async fn follow(&mut self, client: &Client, mut events: Events) -> Result<(), Error> {
        loop {
            self.take(client, client.next(&mut events).await?)?;
        }
    }

    fn position(&self) -> Revision {
        self.replica.progress.borrow().position
    }

    /// An etcd that was emptied or restored from a backup would give revisions a second time, and is not used.
    async fn can_resume(&self, client: &Client, latest: Option<&KeyValue>) -> Result<bool, Error> {
        let Some(seen) = &self.marker else { return Ok(false) };
        let diverged = || client.give_up("it has lost writes that this replica has seen; restart Coracle to use it");
        let follows_seen = |it: &KeyValue| it.create_revision == seen.create_revision && it.version >= seen.version;
        if !latest.is_some_and(follows_seen) {
            return Err(diverged());
        }
        match marker::read(client, &self.replica.layout, self.position()).await {
            Ok((then, _)) if then.as_ref() == Some(seen) => Ok(true),
            Err(Error::Refused { reason }) if reason.contains("compacted") => Ok(false),
            Ok(_) | Err(Error::Refused { .. }) => Err(diverged()),
            Err(error) => Err(error),
        }
    }

    /// Replaces the mirror with what etcd holds at a revision.
    async fn list(&mut self, client: &Client, at: Revision, marker: Option<KeyValue>) -> Result<(), ConnectError> {
        let Replica { layout, mirror, progress, .. } = &*self.replica;
        let (known, (key, range_end)) = (mirror.snapshot(), layout.bounds());
        // Without the marker, the values may be another program's secrets.
        let keys_only = marker.is_none();
        let mut request =
            RangeRequest { key, range_end, revision: at, limit: FIRST_PAGE, keys_only, ..Default::default() };
        let (mut entries, mut term) = (Vec::new(), None);
        loop {
            let RangeResponse { kvs, more, .. } = client.call(path::RANGE, request.clone()).await?;
            for kv in &kvs {
                if kv.key == layout.leader {
                    term = Some(kv.create_revision);
                } else if marker.is_none() {
                    return Err(ConnectError::ForeignKeys(layout.prefix.clone()));
                } else if let Some(key) = layout.inner(&kv.key) {
                    let unchanged = known.get(&key).filter(|entry| entry.mod_revision == kv.mod_revision).cloned();
                    entries.push(unchanged.unwrap_or_else(|| entry(key, kv, OnceLock::new())));
                }
            }
            let Some(last) = kvs.last().filter(|_| more) else { break };
            let mean_bytes = kvs.iter().map(|kv| kv.value.len()).sum::<usize>() / kvs.len();
            request.key = [&last.key[..], &[0]].concat().into();
            request.limit = PAGE.min((PAGE_BYTES / mean_bytes.max(1)) as i64 + 1);
        }
        let written = entries.iter().map(|entry| entry.mod_revision).chain(marker.iter().map(|it| it.mod_revision));
        mirror.replace(Snapshot::new(written.fold(known.revision(), Revision::max), entries));
        progress.send_replace(Progress { position: at, term });
        self.marker = marker;
        Ok(())
    }

    fn take(&mut self, client: &Client, response: WatchResponse) -> Result<(), Error> {
        if response.canceled {
            let why = if response.compact_revision > 0 { "compacted" } else { &response.cancel_reason };
            return Err(client.give_up(&format!("the watch was cancelled: {why}")));
        }
        let events: Vec<_> = response.events.into_iter().filter_map(Written::of).collect();
        // etcd splits a revision over responses only for a watch that asks for fragments.
        for revision in events.chunk_by(|left, right| left.kv.mod_revision == right.kv.mod_revision) {
            if revision.iter().any(|event| event.is_deletion && event.kv.key == self.replica.layout.marker) {
                return Err(client.give_up("the marker was deleted"));
            }
            self.publish(revision);
        }
        Ok(())
    }

    /// Publishes the events of one revision, and answers its transaction if that is ours.
    fn publish(&mut self, events: &[Written]) {
        let Replica { layout, mirror, progress, tickets, .. } = &*self.replica;
        let Progress { mut position, mut term } = *progress.borrow();
        let marker = events.iter().map(|event| &event.kv).find(|kv| kv.key == layout.marker);
        let mut own = marker.and_then(|marker| tickets.redeem(&marker.value));
        let mut changes = Vec::with_capacity(events.len());
        for Written { kv, is_deletion } in events {
            position = kv.mod_revision;
            if kv.key == layout.leader {
                term = (!is_deletion).then_some(kv.create_revision);
            } else if let Some(key) = layout.inner(&kv.key) {
                let memo = own.as_mut().and_then(|own| own.memos.remove(&key)).unwrap_or_default();
                let previous = mirror.get(&key);
                // Every version of a key shares the first one's key bytes.
                let key = previous.as_ref().map_or(key, |previous| previous.key.clone());
                changes.push(Change {
                    revision: position,
                    current: (!is_deletion).then(|| entry(key, kv, memo)),
                    previous,
                });
            }
        }
        let written = changes.iter().filter_map(|change| change.current.clone()).collect();
        mirror.publish(changes);
        progress.send_replace(Progress { position, term });
        if let Some(own) = own {
            // The caller may have stopped waiting.
            _ = own.reply.send(Outcome::Committed { revision: position, written });
        }
        self.marker = marker.cloned().or(self.marker.take());
    }
}

/// What one revision did to one key of etcd.
struct Written {
    kv: KeyValue,
    is_deletion: bool,
}

impl Written {
    fn of(event: Event) -> Option<Self> {
        Some(Self { is_deletion: event.kind() == EventKind::Delete, kv: event.kv? })
    }
}

/// The value is copied, since a part of a response would keep all of it in memory.
fn entry<M>(key: Key, kv: &KeyValue, memo: OnceLock<M>) -> Arc<Entry<M>> {
    let KeyValue { create_revision, mod_revision, version, .. } = *kv;
    Arc::new(Entry {
        create_revision,
        mod_revision,
        version,
        memo,
        ..Entry::detached(key, Bytes::copy_from_slice(&kv.value))
    })
}
