//! Finds the watchers of a key without visiting the others.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Bound;
use std::sync::Arc;

use super::Inbox;
use crate::range::shared_prefix_len;
use crate::{Key, KeyRange};

/// Watched ranges, filed under their stems. Only a range whose stem is a prefix of a key can hold that key.
pub(crate) struct WatchIndex<M> {
    by_stem: BTreeMap<Key, Vec<Audience<M>>>,
}

/// Everyone who watches one range.
struct Audience<M> {
    range: KeyRange,
    inboxes: Vec<Arc<Inbox<M>>>,
}

impl<M> WatchIndex<M> {
    pub(crate) fn new() -> Self {
        Self { by_stem: BTreeMap::new() }
    }

    pub(crate) fn insert(&mut self, range: &KeyRange, inbox: &Arc<Inbox<M>>) {
        let audiences = self.by_stem.entry(range.stem()).or_default();
        match audiences.iter_mut().find(|audience| audience.range == *range) {
            Some(audience) => audience.inboxes.push(Arc::clone(inbox)),
            None => audiences.push(Audience { range: range.clone(), inboxes: vec![Arc::clone(inbox)] }),
        }
    }

    pub(crate) fn remove(&mut self, range: &KeyRange, inbox: &Arc<Inbox<M>>) {
        let Entry::Occupied(mut audiences) = self.by_stem.entry(range.stem()) else { return };
        audiences.get_mut().retain_mut(|audience| {
            audience.inboxes.retain(|other| !Arc::ptr_eq(other, inbox));
            !audience.inboxes.is_empty()
        });
        if audiences.get().is_empty() {
            audiences.remove();
        }
    }

    /// Visits the inbox of each watcher whose range holds `key`.
    pub(crate) fn for_each_watching(&self, key: &[u8], mut visit: impl FnMut(&Inbox<M>)) {
        // The prefixes of a key sort by length, at or below it. So walk down from the key, and from a stem that is
        // not one of them, jump to the part that it shares with the key: no longer prefix can be left.
        let mut ceiling = Bound::Included(key);
        while let Some((stem, audiences)) = self.by_stem.range::<[u8], _>((Bound::Unbounded, ceiling)).next_back() {
            let shared = &key[..shared_prefix_len(stem, key)];
            if shared.len() < stem.len() {
                ceiling = Bound::Included(shared);
                continue;
            }
            for audience in audiences.iter().filter(|audience| audience.range.contains(key)) {
                audience.inboxes.iter().for_each(|inbox| visit(inbox));
            }
            ceiling = Bound::Excluded(shared);
        }
    }

    pub(crate) fn inboxes(&self) -> impl Iterator<Item = &Arc<Inbox<M>>> {
        self.by_stem.values().flatten().flat_map(|audience| &audience.inboxes)
    }
}
