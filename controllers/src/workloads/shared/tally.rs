//! Running totals, which a member joins and leaves.

use std::{borrow::Borrow, ops::Bound, sync::Arc};

use coracle_schema::time::Time;
use imbl::{OrdMap, OrdSet};

use super::after;

/// Whether a member joins a total or leaves it.
#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    Joins = 1,
    Leaves = -1,
}

impl Sign {
    /// What a total changes by, for a member that counts in it or does not.
    pub fn one_if(self, counts: bool) -> i64 {
        self as i64 * i64::from(counts)
    }

    pub fn apply<T: Clone + Ord>(self, set: &mut OrdSet<T>, item: T) {
        match self {
            Self::Joins => drop(set.insert(item)),
            Self::Leaves => drop(set.remove(&item)),
        }
    }

    /// As [`apply`](Self::apply), for one of several sets. None is kept empty.
    pub fn apply_in<G: Clone + Ord, T: Clone + Ord>(self, sets: &mut OrdMap<G, OrdSet<T>>, group: &G, item: T) {
        let set = sets.entry(group.clone()).or_default();
        self.apply(set, item);
        if set.is_empty() {
            sets.remove(group);
        }
    }
}

/// What a controller keeps count of among one owner's members.
pub trait Totals<M>: Clone + Default {
    fn count(&mut self, member: &Arc<M>, sign: Sign);
}

impl<M> Totals<M> for () {
    fn count(&mut self, _: &Arc<M>, _: Sign) {}
}

/// How many members there are with each value.
#[derive(Clone)]
pub struct Tally<V>(OrdMap<V, i64>);

impl<V> Default for Tally<V> {
    fn default() -> Self {
        Self(OrdMap::new())
    }
}

impl<V: Clone + Ord> Tally<V> {
    pub fn count(&mut self, value: V, sign: Sign) {
        match self.get(&value) + sign as i64 {
            0 => self.0.remove(&value),
            count => self.0.insert(value, count),
        };
    }

    pub fn get<Q: Ord + ?Sized>(&self, value: &Q) -> i64
    where
        V: Borrow<Q>,
    {
        self.0.get(value).copied().unwrap_or_default()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&V, i64)> {
        self.0.iter().map(|(value, count)| (value, *count))
    }

    /// The values above one.
    pub fn above(&self, value: V) -> impl Iterator<Item = (&V, i64)> {
        self.0.range((Bound::Excluded(value), Bound::Unbounded)).map(|(value, count)| (value, *count))
    }
}

/// How many Pods are ready, and since which second.
#[derive(Clone, Default)]
pub struct Readiness {
    pub ready: i64,
    since: Tally<Time>,
}

impl Readiness {
    pub fn count(&mut self, ready_since: Option<Time>, sign: Sign) {
        if let Some(since) = ready_since {
            self.ready += sign as i64;
            self.since.count(since, sign);
        }
    }

    /// How many have been ready for some seconds, and when the next one will have been.
    pub fn available(&self, seconds: i64, now: Time) -> (i64, Option<Time>) {
        let young = || self.since.above(after(now, -seconds)).filter(|_| seconds > 0);
        (
            self.ready - young().map(|(_, count)| count).sum::<i64>(),
            young().next().map(|(since, _)| after(*since, seconds)),
        )
    }
}
