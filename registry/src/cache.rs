//! What is made from an object on demand, kept so that every watcher and lister shares it.

use std::{collections::HashMap, hash::Hash};

use parking_lot::Mutex;

/// How much one generation holds. A cache holds two.
const GENERATION_BYTES: usize = 16 * 1024 * 1024;

/// A bounded cache. What is not used for a whole generation is dropped.
pub struct Cache<K, V>(Mutex<Generations<K, V>>);

/// Each value is held with its size.
struct Generations<K, V> {
    young: HashMap<K, (V, usize)>,
    old: HashMap<K, (V, usize)>,
    young_bytes: usize,
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Mutex::new(Generations { young: HashMap::new(), old: HashMap::new(), young_bytes: 0 }))
    }
}

impl<K: Eq + Hash, V: Clone> Cache<K, V> {
    /// The value for a key, which then counts as used.
    pub fn get(&self, key: &K) -> Option<V> {
        let mut generations = self.0.lock();
        if let Some((value, _)) = generations.young.get(key) {
            return Some(value.clone());
        }
        let (key, (value, bytes)) = generations.old.remove_entry(key)?;
        generations.insert(key, value.clone(), bytes);
        Some(value)
    }

    /// Keeps a value of about so many bytes.
    pub fn insert(&self, key: K, value: V, bytes: usize) {
        self.0.lock().insert(key, value, bytes);
    }
}

impl<K: Eq + Hash, V> Generations<K, V> {
    fn insert(&mut self, key: K, value: V, bytes: usize) {
        if self.young_bytes > GENERATION_BYTES {
            (self.old, self.young_bytes) = (std::mem::take(&mut self.young), 0);
        }
        self.young_bytes += bytes;
        self.young.insert(key, (value, bytes));
    }
}
