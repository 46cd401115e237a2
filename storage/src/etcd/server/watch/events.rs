//! Changes as one watch asked to see them.

use std::collections::VecDeque;

use prost::Message;
use prost::encoding::message;

use super::{WatchId, notice};
use crate::etcd::wire::{Event, EventKind, KeyValue, WatchCreateRequest, WatchFilter, WatchResponse};
use crate::etcd::{Keyspace, Settings};
use crate::{Change, Entry, Revision};

/// The number of a response's `events` on the wire.
const EVENTS_TAG: u32 = 11;

pub(super) struct Format {
    id: WatchId,
    keyspace: Keyspace,
    puts: bool,
    deletes: bool,
    /// Changes after this revision come with the entry that they replace.
    previous_after: Revision,
    /// The store's revision when the watch began.
    began_at: Revision,
    fragment_bytes: Option<usize>,
}

impl Format {
    pub(super) fn new(
        settings: &Settings,
        request: &WatchCreateRequest,
        id: WatchId,
        compacted: Revision,
        began_at: Revision,
    ) -> Self {
        let lacks = |unwanted| request.filters().all(|filter| filter != unwanted);
        Self {
            id,
            keyspace: settings.keyspace,
            puts: lacks(WatchFilter::NoPut),
            deletes: lacks(WatchFilter::NoDelete),
            previous_after: if request.prev_kv { compacted } else { Revision::MAX },
            began_at,
            fragment_bytes: request.fragment.then(|| settings.max_message_bytes()),
        }
    }

    /// As in etcd, changes from before the watch began share a response, and each later revision has its own.
    pub(super) fn write<M>(&self, changes: &[Change<M>], outbox: &mut VecDeque<WatchResponse>) {
        let revision = |change: &Change<M>| change.revision.max(self.began_at);
        for group in changes.chunk_by(|left, right| revision(left) == revision(right)) {
            let mut response = notice(self.id, group.first().map_or(self.began_at, revision));
            let envelope = response.encoded_len() + size_of::<u16>();
            let mut size = envelope;
            for event in group.iter().filter_map(|change| self.event(change, group)) {
                if let Some(limit) = self.fragment_bytes {
                    let added = message::encoded_len(EVENTS_TAG, &event);
                    if size + added >= limit && !response.events.is_empty() {
                        let events = std::mem::take(&mut response.events);
                        outbox.push_back(WatchResponse { fragment: true, events, ..response.clone() });
                        size = envelope;
                    }
                    size += added;
                }
                response.events.push(event);
            }
            if !response.events.is_empty() {
                outbox.push_back(response);
            }
        }
    }

    fn event<M>(&self, change: &Change<M>, group: &[Change<M>]) -> Option<Event> {
        let key = self.keyspace.shown(change.key())?;
        let (kind, kv) = match &change.current {
            Some(entry) if self.puts => (EventKind::Put, self.keyspace.message(entry)),
            None if self.deletes => {
                (EventKind::Delete, KeyValue { key, mod_revision: change.revision, ..KeyValue::default() })
            }
            _ => return None,
        };
        let previous = (change.revision > self.previous_after).then(|| before_its_revision(change, group)).flatten();
        Some(Event { kind: kind.into(), kv: Some(kv), prev_kv: previous.map(|entry| self.keyspace.message(entry)) })
    }
}

/// What a change replaced. If its own transaction put that, it is what the transaction found.
fn before_its_revision<'a, M>(change: &'a Change<M>, group: &'a [Change<M>]) -> Option<&'a Entry<M>> {
    let previous = change.previous.as_deref()?;
    if previous.mod_revision < change.revision {
        return Some(previous);
    }
    group.iter().find(|first| first.revision == change.revision && first.key() == change.key())?.previous.as_deref()
}
