//! Remembers what was worked out for a text.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

/// It starts afresh past this many texts, so travelers' clues cannot fill the memory.
const TEXTS: usize = 16_000;

#[derive(Default)]
pub struct Memo(Mutex<HashMap<String, Arc<[f32]>>>);

impl Memo {
    pub fn get(&self, text: &str) -> Option<Arc<[f32]>> {
        self.0.lock().get(text).cloned()
    }

    /// No lock is held while `work` runs.
    pub fn recall(&self, text: &str, work: impl FnOnce() -> Arc<[f32]>) -> Arc<[f32]> {
        if let Some(figures) = self.get(text) {
            return figures;
        }
        let figures = work();
        let mut known = self.0.lock();
        if known.len() >= TEXTS {
            known.clear();
        }
        known.insert(text.into(), figures.clone());
        figures
    }
}
