//! The bytes of the two kinds of record. Numbers are big-endian.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use bytes::{Buf, Bytes};

use crate::{Change, EMPTY_REVISION, Entry, Key, Revision};

/// The key of the one [`Head`] record.
pub(super) const HEAD_KEY: &[u8] = b"head";
/// What the key of each part of an entry starts with.
pub(super) const ENTRY_PREFIX: &[u8] = b"k";

/// The most bytes of a value in one record. This keeps sled's pages, of about 16 records, under the 128 KiB from which
/// it writes them as blobs: it lets thousands of superseded blobs pile up, and hangs if the disk fills up under one.
const PART_BYTES: usize = 4096;

/// What is true of the store as a whole. It is written with every group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Head {
    /// The latest revision, which no entry shows if it was a deletion.
    pub(super) revision: Revision,
    /// The wrapping sum of every entry's `mod_revision`. A lost, stale or resurrected entry changes it.
    pub(super) checksum: i64,
}

impl Head {
    pub(super) const EMPTY: Self = Self { revision: EMPTY_REVISION, checksum: 0 };

    pub(super) fn after<M>(self, change: &Change<M>) -> Self {
        let [added, removed] =
            [&change.current, &change.previous].map(|entry| entry.as_ref().map_or(0, |entry| entry.mod_revision));
        Self { revision: change.revision, checksum: self.checksum.wrapping_add(added).wrapping_sub(removed) }
    }

    pub(super) fn encode(self) -> Vec<u8> {
        [self.revision, self.checksum].map(i64::to_be_bytes).concat()
    }

    pub(super) fn decode(mut record: &[u8]) -> Option<Self> {
        Some(Self { revision: record.try_get_i64().ok()?, checksum: record.try_get_i64().ok()? })
    }
}

/// The key of an entry's part, counting from 0.
pub(super) fn part_key(key: &[u8], part: u32) -> Vec<u8> {
    [ENTRY_PREFIX, key, &part.to_be_bytes()].concat()
}

/// An entry's parts, at least one. Each repeats the header, so that parts of two versions are never joined.
pub(super) fn encode_parts<M>(entry: &Entry<M>) -> impl Iterator<Item = Vec<u8>> {
    let header = [entry.create_revision, entry.mod_revision, entry.version, entry.value.len() as i64];
    let header = header.map(i64::to_be_bytes);
    let pieces = entry.value.chunks(PART_BYTES).chain(entry.value.is_empty().then_some(&[][..]));
    pieces.map(move |piece| [header.as_flattened(), piece].concat())
}

/// Joins parts into entries. Each step returns `None` if the parts do not fit together.
#[derive(Default)]
pub(super) struct Assembly {
    values: BTreeMap<Key, (Header, Vec<u8>)>,
}

/// `create_revision`, `mod_revision`, `version`, and the length of the whole value.
type Header = [i64; 4];

impl Assembly {
    /// Takes the next record, in key order.
    pub(super) fn add(&mut self, part_key: &[u8], mut part: &[u8]) -> Option<()> {
        let (key, _) = part_key.strip_prefix(ENTRY_PREFIX)?.split_last_chunk::<{ size_of::<u32>() }>()?;
        let mut number = || part.try_get_i64().ok();
        let header = [number()?, number()?, number()?, number()?];
        let (expected, value) = self.values.entry(Key::copy_from_slice(key)).or_insert((header, Vec::new()));
        value.extend_from_slice(part);
        (header == *expected).then_some(())
    }

    pub(super) fn finish<M>(self) -> Option<Vec<Arc<Entry<M>>>> {
        let entry = |(key, ([create_revision, mod_revision, version, length], value)): (Key, (Header, Vec<u8>))| {
            let value = Bytes::from(value.into_boxed_slice());
            (value.len() as i64 == length)
                .then(|| Arc::new(Entry { key, value, create_revision, mod_revision, version, memo: OnceLock::new() }))
        };
        self.values.into_iter().map(entry).collect()
    }
}
