//! The bytes of each kind of record. Numbers are big-endian.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bytes::{Buf, Bytes};

use crate::draft::Pending;
use crate::{EMPTY_REVISION, Entry, Key, KeyRange, LeaseId, NO_LEASE, Revision, Snapshot};

/// The key of the one [`Head`] record.
pub(super) const HEAD_KEY: &[u8] = b"head";
// What the keys of the other records start with.
const ENTRY: u8 = b'k';
const ATTACHMENT: u8 = b'a';
const LEASE: u8 = b'l';

/// The most bytes of a value in one record. This keeps sled's pages, of about 16 records, under the 128 KiB from which
/// it writes them as blobs: it lets thousands of superseded blobs pile up, and hangs if the disk fills up under one.
const PART_BYTES: usize = 4096;

/// What is true of the store as a whole. It is written with every group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Head {
    /// The latest revision, which no entry shows if it was a deletion.
    pub(super) revision: Revision,
    /// The wrapping sum of every entry's `mod_revision` and `lease`, and of every lease's id and seconds. A lost,
    /// stale or resurrected record changes it.
    pub(super) checksum: i64,
}

impl Head {
    pub(super) const EMPTY: Self = Self { revision: EMPTY_REVISION, checksum: 0 };

    pub(super) fn of<M: Send + Sync>(state: &Snapshot<M>) -> Self {
        let entries = state.range(&KeyRange::all()).map(|entry| entry_weight(Some(entry)));
        let leases = state.leases().map(|(id, _)| lease_weight(state, id));
        Self { revision: state.revision(), checksum: entries.chain(leases).fold(0, i64::wrapping_add) }
    }

    /// The head after `pending`, given the state that this one is of.
    pub(super) fn after<M>(self, before: &Snapshot<M>, Pending { state, changes, leases }: &Pending<M>) -> Self {
        let entries = changes.iter().map(|it| (entry_weight(it.previous.as_ref()), entry_weight(it.current.as_ref())));
        let leases =
            BTreeSet::from_iter(leases).into_iter().map(|&id| (lease_weight(before, id), lease_weight(state, id)));
        let checksum =
            entries.chain(leases).fold(self.checksum, |sum, (old, new)| sum.wrapping_sub(old).wrapping_add(new));
        Self { revision: state.revision(), checksum }
    }

    pub(super) fn encode(self) -> Vec<u8> {
        [self.revision, self.checksum].map(i64::to_be_bytes).concat()
    }

    pub(super) fn decode(mut record: &[u8]) -> Option<Self> {
        Some(Self { revision: record.try_get_i64().ok()?, checksum: record.try_get_i64().ok()? })
    }
}

fn entry_weight<M>(entry: Option<&Arc<Entry<M>>>) -> i64 {
    entry.map_or(0, |entry| entry.mod_revision.wrapping_add(entry.lease))
}

fn lease_weight<M>(state: &Snapshot<M>, id: LeaseId) -> i64 {
    state.lease_seconds(id).map_or(0, |seconds| id.wrapping_add(seconds))
}

/// What records are about.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    /// A key's value, in parts.
    Entry(Key),
    /// Which lease a key has, if it has one.
    Attachment(Key),
    /// The seconds that a lease was granted for.
    Lease(LeaseId),
}

impl Subject {
    pub(super) fn changed_by<M>(pending: &Pending<M>) -> impl Iterator<Item = Self> {
        let lease = |entry: &Option<Arc<Entry<M>>>| entry.as_ref().map_or(NO_LEASE, |entry| entry.lease);
        let moved = pending.changes.iter().filter(move |change| lease(&change.current) != lease(&change.previous));
        let entries = pending.changes.iter().map(|change| Self::Entry(change.key().clone()));
        let attachments = moved.map(|change| Self::Attachment(change.key().clone()));
        entries.chain(attachments).chain(pending.leases.iter().copied().map(Self::Lease))
    }
}

pub(super) fn attachment_key(key: &[u8]) -> Vec<u8> {
    [&[ATTACHMENT], key].concat()
}

pub(super) fn lease_key(id: LeaseId) -> Vec<u8> {
    [&[LEASE][..], &id.to_be_bytes()].concat()
}

/// The key of an entry's part, counting from 0.
pub(super) fn part_key(key: &[u8], part: u32) -> Vec<u8> {
    [&[ENTRY], key, &part.to_be_bytes()].concat()
}

/// An entry's parts, at least one. Each repeats the header, so that parts of two versions are never joined.
pub(super) fn encode_parts<M>(entry: &Entry<M>) -> impl Iterator<Item = Vec<u8>> {
    let header = [entry.create_revision, entry.mod_revision, entry.version, entry.value.len() as i64];
    let header = header.map(i64::to_be_bytes);
    let pieces = entry.value.chunks(PART_BYTES).chain(entry.value.is_empty().then_some(&[][..]));
    pieces.map(move |piece| [header.as_flattened(), piece].concat())
}

/// Joins records into a state. Each step returns `None` if they do not fit together.
#[derive(Default)]
pub(super) struct Assembly {
    values: BTreeMap<Key, (Header, Vec<u8>)>,
    attachments: BTreeMap<Key, LeaseId>,
    leases: Vec<(LeaseId, i64)>,
}

/// `create_revision`, `mod_revision`, `version`, and the length of the whole value.
type Header = [i64; 4];

impl Assembly {
    /// Takes the next record, in key order.
    pub(super) fn add(&mut self, key: &[u8], mut value: &[u8]) -> Option<()> {
        match key.split_first()? {
            (&ENTRY, part_key) => self.add_part(part_key, value)?,
            (&ATTACHMENT, key) => _ = self.attachments.insert(Key::copy_from_slice(key), value.try_get_i64().ok()?),
            (&LEASE, mut id) => self.leases.push((id.try_get_i64().ok()?, value.try_get_i64().ok()?)),
            _ => (key == HEAD_KEY).then_some(())?,
        }
        Some(())
    }

    fn add_part(&mut self, part_key: &[u8], mut part: &[u8]) -> Option<()> {
        let (key, _) = part_key.split_last_chunk::<{ size_of::<u32>() }>()?;
        let mut number = || part.try_get_i64().ok();
        let header = [number()?, number()?, number()?, number()?];
        let (expected, value) = self.values.entry(Key::copy_from_slice(key)).or_insert((header, Vec::new()));
        value.extend_from_slice(part);
        (header == *expected).then_some(())
    }

    pub(super) fn finish<M>(self, revision: Revision) -> Option<Snapshot<M>> {
        let entry = |(key, ([create_revision, mod_revision, version, length], value)): (Key, (Header, Vec<u8>))| {
            let lease = self.attachments.get(&key).copied().unwrap_or(NO_LEASE);
            let entry = Entry::detached(key, Bytes::from(value.into_boxed_slice()));
            (entry.value.len() as i64 == length)
                .then(|| Arc::new(Entry { create_revision, mod_revision, version, lease, ..entry }))
        };
        let mut state = Snapshot::new(revision, self.values.into_iter().map(entry).collect::<Option<Vec<_>>>()?);
        self.leases.into_iter().for_each(|(id, seconds)| state.set_lease(id, Some(seconds)));
        Some(state)
    }
}
