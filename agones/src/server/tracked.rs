//! What a server keeps count of: counters, lists and players. The SDK and allocations change them by these rules.

use std::collections::HashSet;

use coracle_schema::{Object, Tree};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::or_empty;

/// The most values that a list can hold.
pub const MAX_LIST_CAPACITY: i64 = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Counter {
    pub count: i64,
    pub capacity: i64,
}

impl Counter {
    /// The room that is left.
    pub fn available(self) -> i64 {
        self.capacity.saturating_sub(self.count)
    }

    /// Sets the capacity, and lowers the count to fit.
    pub fn set_capacity(&mut self, capacity: i64) {
        (self.capacity, self.count) = (capacity, self.count.min(capacity));
    }

    /// Moves the count, but not past zero or the capacity.
    pub fn add_clamped(&mut self, amount: i64) {
        self.count = self.count.saturating_add(amount).min(self.capacity).max(0);
    }

    /// Stores the counter in a GameServer's status.
    pub fn write(self, name: &str, server: &mut Object) {
        server.set_entry("status.counters", name, json!(self));
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct List {
    pub capacity: i64,
    #[serde(deserialize_with = "or_empty")]
    pub values: Vec<String>,
}

impl List {
    /// How many values it holds.
    pub fn count(&self) -> i64 {
        self.values.len() as i64
    }

    /// The room that is left.
    pub fn available(&self) -> i64 {
        self.capacity.saturating_sub(self.count())
    }

    /// Whether it holds a value.
    pub fn contains(&self, value: &str) -> bool {
        self.values.iter().any(|held| held == value)
    }

    /// Sets the capacity, and drops the last values to fit.
    pub fn set_capacity(&mut self, capacity: i64) {
        self.capacity = capacity;
        self.values.truncate(capacity.try_into().unwrap_or_default());
    }

    /// Appends the values that it does not hold, as far as they fit.
    pub fn add(&mut self, values: &[String]) {
        let mut held: HashSet<_> = self.values.iter().collect();
        let new: Vec<_> = values.iter().filter(|value| held.insert(value)).cloned().collect();
        self.values.extend(new);
        self.set_capacity(self.capacity);
    }

    /// Removes those of the values that it holds.
    pub fn remove(&mut self, values: &[String]) {
        let unwanted: HashSet<_> = values.iter().collect();
        self.values.retain(|value| !unwanted.contains(value));
    }

    /// Stores the list in a GameServer's status.
    pub fn write(&self, name: &str, server: &mut Object) {
        server.set_entry("status.lists", name, json!(self));
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Players {
    pub count: i64,
    pub capacity: i64,
    #[serde(deserialize_with = "or_empty")]
    pub ids: Vec<String>,
}
