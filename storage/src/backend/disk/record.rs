//! The bytes of the two kinds of record. Numbers are 64 bits, big-endian.

use std::sync::OnceLock;

use bytes::{Buf, Bytes};

use crate::{Change, EMPTY_REVISION, Entry, Revision};

/// The key of the one [`Head`] record.
pub(super) const HEAD_KEY: &[u8] = b"head";
/// What the key of each entry's record starts with.
pub(super) const ENTRY_PREFIX: &[u8] = b"k";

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

pub(super) fn encode_key(key: &[u8]) -> Vec<u8> {
    [ENTRY_PREFIX, key].concat()
}

pub(super) fn encode_entry<M>(entry: &Entry<M>) -> Vec<u8> {
    let numbers = [entry.create_revision, entry.mod_revision, entry.version].map(i64::to_be_bytes);
    [numbers.as_flattened(), &entry.value].concat()
}

pub(super) fn decode_entry<M>(key: &[u8], mut record: &[u8]) -> Option<Entry<M>> {
    Some(Entry {
        key: Bytes::copy_from_slice(key.strip_prefix(ENTRY_PREFIX)?),
        create_revision: record.try_get_i64().ok()?,
        mod_revision: record.try_get_i64().ok()?,
        version: record.try_get_i64().ok()?,
        value: Bytes::copy_from_slice(record),
        memo: OnceLock::new(),
    })
}
