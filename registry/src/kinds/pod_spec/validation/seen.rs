//! A set for finding repeats, which allocates nothing for the short lists that most Pods have.

use std::collections::BTreeSet;

/// The values seen so far.
#[derive(Default)]
pub struct Seen<T> {
    first: [Option<T>; 8],
    rest: BTreeSet<T>,
}

impl<T: Copy + Ord> Seen<T> {
    /// Whether a value has been seen.
    pub fn contains(&self, value: T) -> bool {
        self.first.iter().map_while(|seen| *seen).any(|seen| seen == value) || self.rest.contains(&value)
    }

    /// Adds a value, and tells whether it is new.
    pub fn insert(&mut self, value: T) -> bool {
        match self.first.iter_mut().find(|slot| slot.is_none_or(|seen| seen == value)) {
            Some(slot) => slot.replace(value).is_none(),
            None => self.rest.insert(value),
        }
    }
}

impl<T: Copy + Ord + Default> FromIterator<T> for Seen<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut seen = Self::default();
        values.into_iter().for_each(|value| _ = seen.insert(value));
        seen
    }
}
