//! A contiguous set of keys.

use std::ops::Bound;

use crate::Key;

/// The keys from a start, inclusive, up to an end, exclusive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyRange {
    start: Key,
    /// `None` when no key is too large.
    end: Option<Key>,
}

impl KeyRange {
    /// Every key.
    pub fn all() -> Self {
        Self { start: Key::new(), end: None }
    }

    /// The keys that begin with `prefix`.
    pub fn prefix(prefix: impl Into<Key>) -> Self {
        let start: Key = prefix.into();
        let end = start.iter().rposition(|&byte| byte < u8::MAX).map(|last| {
            let mut end = start[..=last].to_vec();
            end[last] += 1;
            end.into()
        });
        Self { start, end }
    }

    /// The keys from `start` up to `end`, or with no end. It is empty unless `end` is above `start`.
    pub fn between(start: Key, end: Option<Key>) -> Self {
        Self { start, end }
    }

    /// One key alone.
    pub fn single(key: impl Into<Key>) -> Self {
        let start: Key = key.into();
        let end = [&start[..], &[0]].concat().into();
        Self { start, end: Some(end) }
    }

    /// This range without the keys below `key`. It never grows, and may become empty.
    #[must_use]
    pub fn starting_at(self, key: impl Into<Key>) -> Self {
        Self { start: self.start.max(key.into()), end: self.end }
    }

    /// Whether `key` is in the range.
    pub fn contains(&self, key: &[u8]) -> bool {
        *self.start <= *key && self.end.as_deref().is_none_or(|end| key < end)
    }

    pub(crate) fn bounds(&self) -> (Bound<&[u8]>, Bound<&[u8]>) {
        (Bound::Included(&self.start), self.end.as_deref().map_or(Bound::Unbounded, Bound::Excluded))
    }

    /// A prefix that every key in the range has.
    pub(crate) fn stem(&self) -> Key {
        self.start.slice(..shared_prefix_len(&self.start, self.end.as_deref().unwrap_or_default()))
    }
}

pub(crate) fn shared_prefix_len(left: &[u8], right: &[u8]) -> usize {
    left.iter().zip(right).take_while(|(left, right)| left == right).count()
}
