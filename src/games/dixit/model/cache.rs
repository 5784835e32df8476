//! A bounded cache of what has been computed from a text.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

/// It is emptied once it holds `MOST_TEXTS`, so that travelers' clues cannot fill the memory.
pub struct Cache<T, const MOST_TEXTS: usize = 16_000>(Mutex<HashMap<String, Arc<[T]>>>);

impl<T, const MOST_TEXTS: usize> Cache<T, MOST_TEXTS> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    pub fn get(&self, text: &str) -> Option<Arc<[T]>> {
        self.0.lock().get(text).cloned()
    }

    /// No lock is held while `compute` runs.
    pub fn get_or_compute(&self, text: &str, compute: impl FnOnce() -> Arc<[T]>) -> Arc<[T]> {
        if let Some(values) = self.get(text) {
            return values;
        }
        let values = compute();
        let mut cached = self.0.lock();
        if cached.len() >= MOST_TEXTS {
            cached.clear();
        }
        cached.insert(text.into(), values.clone());
        values
    }
}
