//! The keys that a controller has to reconcile, now or later.

use std::hash::Hash;

use chrono::TimeDelta;
use coracle_schema::time::Time;
use imbl::{HashSet, OrdMap, OrdSet, Vector};

use super::Next;

const FIRST_RETRY: TimeDelta = TimeDelta::milliseconds(5);
const LONGEST_RETRY: TimeDelta = TimeDelta::seconds(60);

/// Keys in the order in which they were queued, each once, and at most one timer for each key.
#[derive(Clone)]
pub struct Queue<K> {
    ready: Vector<K>,
    is_ready: HashSet<K>,
    timers: OrdSet<(Time, K)>,
    timer_of: OrdMap<K, Time>,
    /// How long each failing key last waited.
    backoff: OrdMap<K, TimeDelta>,
}

impl<K: Clone + Hash + Ord> Default for Queue<K> {
    fn default() -> Self {
        Self {
            ready: Vector::new(),
            is_ready: HashSet::new(),
            timers: OrdSet::new(),
            timer_of: OrdMap::new(),
            backoff: OrdMap::new(),
        }
    }
}

impl<K: Clone + Hash + Ord> Queue<K> {
    /// Queues a key, unless it is queued already.
    pub fn push(&mut self, key: K) {
        if self.is_ready.insert(key.clone()).is_none() {
            self.ready.push_back(key);
        }
    }

    /// Queues a key at a time, in place of any timer that it has. Each reconcile of the key replaces the timer too.
    pub fn set_timer(&mut self, key: K, time: Time) {
        self.clear_timer(&key);
        self.timer_of.insert(key.clone(), time);
        self.timers.insert((time, key));
    }

    /// Forgets a key's timer.
    pub fn clear_timer(&mut self, key: &K) {
        if let Some(time) = self.timer_of.remove(key) {
            self.timers.remove(&(time, key.clone()));
        }
    }

    pub(super) fn next_timer(&self) -> Option<Time> {
        self.timers.get_min().map(|(time, _)| *time)
    }

    /// The first keys that are ready or due.
    pub(super) fn take(&mut self, most: usize, now: Time) -> Vec<K> {
        while let Some((_, key)) = self.timers.get_min().filter(|(time, _)| *time <= now).cloned() {
            self.clear_timer(&key);
            self.push(key);
        }
        let keys: Vec<_> = std::iter::from_fn(|| self.ready.pop_front()).take(most).collect();
        keys.iter().for_each(|key| _ = self.is_ready.remove(key));
        keys
    }

    pub(super) fn finish(&mut self, key: K, next: Next) {
        self.backoff.remove(&key);
        self.clear_timer(&key);
        match next {
            Next::Idle => {}
            Next::Again => self.push(key),
            Next::At(time) => self.set_timer(key, time),
        }
    }

    pub(super) fn retry(&mut self, key: K, now: Time) {
        let wait = self.backoff.get(&key).map_or(FIRST_RETRY, |last| (*last * 2).min(LONGEST_RETRY));
        self.backoff.insert(key.clone(), wait);
        self.set_timer(key, now + wait);
    }
}

impl<K: Clone + Hash + Ord> Extend<K> for Queue<K> {
    fn extend<I: IntoIterator<Item = K>>(&mut self, keys: I) {
        keys.into_iter().for_each(|key| self.push(key));
    }
}
