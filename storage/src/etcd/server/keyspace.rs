//! How the keys that clients name lie in the store.

use bytes::Bytes;

use crate::etcd::wire::KeyValue;
use crate::{Entry, Key, KeyRange, Snapshot};

// Beside an owner, a client's key is stored behind one of these, by which side of the shown prefix it sorts on. That
// keeps the order of all keys, and leaves everything that begins with `/` to the owner.
const BELOW: &[u8] = b"!";
const ABOVE: &[u8] = b"~";

/// The `range_end` that stands for no end.
pub(super) const NO_END: &[u8] = &[0];

/// Which of a store's keys are the clients'.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyspace {
    /// All, under their own names.
    Whole,
    /// The store has an owner, whose keys all begin with `/`. Clients can read those that have this prefix, and see no
    /// others. Every name outside the prefix is free for them, even one that the owner uses too.
    Beside(&'static str),
}

impl Keyspace {
    /// Where a client's key is stored. It is a copy, since a slice of a request would keep the whole buffer alive.
    pub(super) fn stored(self, key: &[u8]) -> Key {
        match self {
            Self::Beside(shown) if key < shown.as_bytes() => [BELOW, key].concat().into(),
            Self::Beside(shown) if !key.starts_with(shown.as_bytes()) => [ABOVE, key].concat().into(),
            _ => Key::copy_from_slice(key),
        }
    }

    /// What clients call a stored key, if they can see it.
    pub(super) fn shown(self, stored: &Key) -> Option<Key> {
        self.mark_len(stored).map(|mark| stored.slice(mark..))
    }

    fn mark_len(self, stored: &[u8]) -> Option<usize> {
        match self {
            Self::Beside(shown) if !stored.starts_with(shown.as_bytes()) => {
                [BELOW, ABOVE].into_iter().find(|mark| stored.starts_with(mark)).map(<[u8]>::len)
            }
            _ => Some(0),
        }
    }

    /// Where a request's keys are stored. Unless it is writable, the range may hold hidden keys too.
    pub(super) fn range(self, key: &[u8], range_end: &[u8]) -> KeyRange {
        let start = self.stored(key);
        match (self, range_end) {
            (_, []) => KeyRange::single(start),
            (_, NO_END) => KeyRange::between(start, None),
            // This end lets in no shown key, so it must let in no hidden one.
            (Self::Beside(shown), end) if end == shown.as_bytes() => {
                KeyRange::between(start, Some([BELOW, end].concat().into()))
            }
            (_, end) => KeyRange::between(start, Some(self.stored(end))),
        }
    }

    /// Whether no key that a request could write is the owner's.
    pub(super) fn is_writable(self, key: &[u8], range_end: &[u8]) -> bool {
        let Self::Beside(shown) = self else { return true };
        !key.starts_with(shown.as_bytes()) && !self.range(key, range_end).contains(shown.as_bytes())
    }

    /// The entries in `range` that clients can see.
    pub(super) fn entries<'a, M: Send + Sync>(
        self,
        state: &'a Snapshot<M>,
        range: &KeyRange,
    ) -> impl Iterator<Item = &'a Entry<M>> + use<'a, M> {
        state.range(range).map(AsRef::as_ref).filter(move |entry| self.mark_len(&entry.key).is_some())
    }

    /// A visible entry as a message.
    pub(super) fn message<M>(self, entry: &Entry<M>) -> KeyValue {
        let &Entry { create_revision, mod_revision, version, lease, .. } = entry;
        let (key, value) = (self.shown(&entry.key).unwrap_or_default(), Bytes::clone(&entry.value));
        KeyValue { key, create_revision, mod_revision, version, value, lease }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn beside_an_owner_ranges_mean_the_same_and_writes_miss_its_keys() {
        let keyspace = Keyspace::Beside("/r/");
        let names = ["\0", "!", "!/r/", "/", "/c/1", "/r", "/r/", "/r/\0", "/r/a", "/r0", "/s", "~", "~a", "\u{7f}"];
        let owned = ["/c/1", "/r", "/r/", "/r/a", "/r0", "/s"].map(Key::from);
        assert_eq!(Vec::from_iter(owned.iter().filter_map(|key| keyspace.shown(key))), ["/r/", "/r/a"]);

        let names = names.map(str::as_bytes);
        for (key, end) in names.iter().flat_map(|key| names.into_iter().chain([&b""[..]]).map(move |end| (*key, end))) {
            let (meant, stored) = (Keyspace::Whole.range(key, end), keyspace.range(key, end));
            for name in names {
                assert_eq!(stored.contains(&keyspace.stored(name)), meant.contains(name), "{key:?} {end:?} {name:?}");
                assert_eq!(keyspace.shown(&keyspace.stored(name)).as_deref(), Some(name));
            }
            let reaches_the_owner = owned.iter().any(|owned| stored.contains(owned));
            assert!(!(reaches_the_owner && keyspace.is_writable(key, end)), "{key:?} {end:?}");
        }
    }
}
