//! Where a store's keys lie in etcd.
//!
//! ```text
//! /coracle/registry/pods/default/web    the key /registry/pods/default/web
//! /coracle/~Other                       the key Other, which does not begin with a slash and a small letter
//! /coracle/@marker                      written by every transaction
//! /coracle/@leader                      held by the leader's lease
//! ```

use bytes::Bytes;

use super::ConnectError;
use crate::Key;

const ESCAPE: &[u8] = b"/~";

pub(super) struct Layout {
    pub(super) prefix: String,
    pub(super) marker: Bytes,
    pub(super) leader: Bytes,
}

impl Layout {
    pub(super) fn new(prefix: &str) -> Result<Self, ConnectError> {
        match prefix.trim_end_matches('/') {
            "" => Err(ConnectError::EmptyPrefix),
            prefix => Ok(Self {
                prefix: prefix.into(),
                marker: format!("{prefix}/@marker").into(),
                leader: format!("{prefix}/@leader").into(),
            }),
        }
    }

    /// The start and the end of all that is ours. `/coracle-2/` is outside.
    pub(super) fn bounds(&self) -> (Bytes, Bytes) {
        (format!("{}/", self.prefix).into(), format!("{}0", self.prefix).into())
    }

    /// Where etcd has a key of the store.
    pub(super) fn outer(&self, key: &[u8]) -> Bytes {
        [self.prefix.as_bytes(), if is_plain(key) { b"" } else { ESCAPE }, key].concat().into()
    }

    /// The key of the store that lies at a key of etcd, if one does.
    pub(super) fn inner(&self, key: &[u8]) -> Option<Key> {
        let rest = key.strip_prefix(self.prefix.as_bytes())?;
        let key = if is_plain(rest) { rest } else { rest.strip_prefix(ESCAPE).filter(|key| !is_plain(key))? };
        Some(Key::copy_from_slice(key))
    }
}

fn is_plain(key: &[u8]) -> bool {
    matches!(key, [b'/', b'a'..=b'z', ..])
}
