//! The parts of screens that are drawn once and then shared by all visitors: a die, a card, a face.

use std::sync::{Arc, LazyLock};

use parking_lot::Mutex;

use super::drawing::Drawing;
use super::frame::{Frame, Placement};
use super::picture::{Cache, Fitting};

#[derive(Clone)]
pub struct Part {
    pub drawing: Arc<Drawing>,
    pub pictures: Arc<[Placement]>,
}

static PARTS: LazyLock<Mutex<Cache<u64, Part>>> =
    LazyLock::new(|| Mutex::new(Cache::new(16 << 20)));

impl Part {
    /// `inputs` is the fingerprint of all that `draw` depends on. Fails with the pictures that it
    /// left out.
    pub fn of(inputs: u64, draw: impl FnOnce() -> Frame) -> Result<Self, Vec<Fitting>> {
        if let Some(part) = PARTS.lock().get(&inputs) {
            return Ok(part);
        }
        let Frame { mut drawing, pictures, unfitted, .. } = draw();
        if !unfitted.is_empty() {
            return Err(unfitted);
        }
        drawing.shrink();
        let pictured = pictures.iter().map(|it| it.picture.weight());
        let bytes = drawing.weight() + pictured.sum::<usize>();
        let part = Self { drawing: drawing.into(), pictures: pictures.into() };
        PARTS.lock().insert(inputs, part.clone(), bytes);
        Ok(part)
    }
}
