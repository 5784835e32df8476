//! A map of bounded size, so that odd window sizes cannot fill the memory.

use std::collections::HashMap;
use std::hash::Hash;

use foldhash::fast::RandomState;

/// Keeps two generations. When the newer is full the older goes, and with it whatever was not
/// asked for meanwhile.
pub struct Cache<K, V> {
    newer: HashMap<K, (V, usize), RandomState>,
    older: HashMap<K, (V, usize), RandomState>,
    newer_bytes: usize,
    most_bytes: usize,
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    pub fn new(most_bytes: usize) -> Self {
        Self { newer: HashMap::default(), older: HashMap::default(), newer_bytes: 0, most_bytes }
    }

    pub fn get(&mut self, key: &K) -> Option<V> {
        if let Some((value, _)) = self.newer.get(key) {
            return Some(value.clone());
        }
        let (key, (value, bytes)) = self.older.remove_entry(key)?;
        self.insert(key, value.clone(), bytes);
        Some(value)
    }

    /// `bytes` is what the key and the value hold on the heap.
    pub fn insert(&mut self, key: K, value: V, bytes: usize) {
        let whole = bytes + size_of::<(K, V)>();
        if self.newer_bytes + whole > self.most_bytes / 2 {
            (self.older, self.newer_bytes) = (std::mem::take(&mut self.newer), 0);
        }
        self.newer_bytes += whole;
        self.newer.insert(key, (value, bytes));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_stays_within_its_size_and_keeps_what_is_in_use() {
        let mut cache = Cache::new(10_000);
        for key in 0..1000 {
            cache.insert(key, (), 1000);
            assert!(cache.get(&0).is_some());
            assert!(cache.newer.len() + cache.older.len() <= 10);
        }
        assert!(cache.get(&1).is_none());
    }
}
