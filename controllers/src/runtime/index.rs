//! Objects grouped by something derived from them, such as their owner or their node.

use std::borrow::Borrow;

use coracle_registry::{Change, ObjectKey, Record};
use imbl::{OrdMap, OrdSet};

/// The keys of the objects in each group.
#[derive(Clone)]
pub struct Index<G>(OrdMap<G, OrdSet<ObjectKey>>);

impl<G> Default for Index<G> {
    fn default() -> Self {
        Self(OrdMap::new())
    }
}

impl<G: Clone + Ord> Index<G> {
    /// Moves a changed object from the groups that it was in to those that it is in.
    pub fn update<I: IntoIterator<Item = G>>(&mut self, change: &Change, groups_of: impl Fn(&Record) -> I) {
        let key = change.record().key();
        let [before, after]: [Vec<G>; 2] =
            [change.before(), change.after()].map(|record| record.into_iter().flat_map(&groups_of).collect());
        if before != after {
            before.iter().for_each(|group| self.remove(group, &key));
            after.into_iter().for_each(|group| self.insert(group, key.clone()));
        }
    }

    /// Puts an object in a group.
    pub fn insert(&mut self, group: G, key: ObjectKey) {
        self.0.entry(group).or_default().insert(key);
    }

    /// Takes an object out of a group.
    pub fn remove(&mut self, group: &G, key: &ObjectKey) {
        if self.0.get_mut(group).is_some_and(|keys| keys.remove(key).is_some() && keys.is_empty()) {
            self.0.remove(group);
        }
    }

    /// The objects in a group, in the order of their keys.
    pub fn get<Q: Ord + ?Sized>(&self, group: &Q) -> impl Iterator<Item = &ObjectKey> + use<'_, G, Q>
    where
        G: Borrow<Q>,
    {
        self.0.get(group).into_iter().flatten()
    }

    /// How many objects are in a group.
    pub fn count<Q: Ord + ?Sized>(&self, group: &Q) -> usize
    where
        G: Borrow<Q>,
    {
        self.0.get(group).map_or(0, OrdSet::len)
    }
}
