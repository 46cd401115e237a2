//! The keys that a controller has to reconcile, now or later.

use std::{hash::Hash, time::Duration};

use chrono::TimeDelta;
use coracle_schema::time::Time;
use imbl::{HashSet, OrdMap, OrdSet, Vector};

use super::Next;

const FIRST_RETRY: TimeDelta = TimeDelta::milliseconds(5);
/// A shorter wait for a retry also ends in real time, so that a passing error does not last as long as a frozen clock.
const QUICK_RETRY: TimeDelta = TimeDelta::seconds(1);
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
    /// The keys that wait out the lag, each since the first change that concerned it.
    lagging: Vector<(Time, K)>,
    is_lagging: HashSet<K>,
    lag: TimeDelta,
    /// The time, while changes are observed with a lag.
    observed_at: Option<Time>,
}

impl<K: Clone + Hash + Ord> Default for Queue<K> {
    fn default() -> Self {
        Self {
            ready: Vector::new(),
            is_ready: HashSet::new(),
            timers: OrdSet::new(),
            timer_of: OrdMap::new(),
            backoff: OrdMap::new(),
            lagging: Vector::new(),
            is_lagging: HashSet::new(),
            lag: TimeDelta::zero(),
            observed_at: None,
        }
    }
}

impl<K: Clone + Hash + Ord> Queue<K> {
    /// Queues a key, unless it is queued already.
    pub fn push(&mut self, key: K) {
        match self.observed_at {
            None if self.is_ready.insert(key.clone()).is_none() => self.ready.push_back(key),
            Some(now) if self.is_lagging.insert(key.clone()).is_none() => self.lagging.push_back((now, key)),
            _ => {}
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

    /// Holds back, for a lag that is usually none, the keys that are queued while changes are observed.
    pub(super) fn with_lag(&mut self, lag: TimeDelta, now: Time, observe: impl FnOnce(&mut Self)) {
        (self.lag, self.observed_at) = (lag, (!lag.is_zero()).then_some(now));
        observe(self);
        self.observed_at = None;
    }

    pub(super) fn next_timer(&self) -> Option<Time> {
        self.timers.get_min().map(|(time, _)| *time).into_iter().chain(self.end_of_lag()).min()
    }

    fn end_of_lag(&self) -> Option<Time> {
        self.lagging.front().map(|(since, _)| *since + self.lag)
    }

    /// The longest of the quick waits for a retry.
    pub(super) fn quick_retry(&self) -> Option<Duration> {
        self.backoff.values().filter(|wait| **wait < QUICK_RETRY).max()?.to_std().ok()
    }

    pub(super) fn retry_quick_ones(&mut self) {
        let backoff = self.backoff.clone();
        self.extend(backoff.iter().filter(|(_, wait)| **wait < QUICK_RETRY).map(|(key, _)| key.clone()));
    }

    /// The first keys that are ready or due.
    pub(super) fn take(&mut self, most: usize, now: Time) -> Vec<K> {
        while let Some((_, key)) = self.timers.get_min().filter(|(time, _)| *time <= now).cloned() {
            self.clear_timer(&key);
            self.push(key);
        }
        while self.end_of_lag().is_some_and(|end| end <= now)
            && let Some((_, key)) = self.lagging.pop_front()
        {
            self.is_lagging.remove(&key);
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
