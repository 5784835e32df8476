//! A thread that fits pictures to cells. On a visit's own thread that would hold up the keys of
//! everybody else.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, LazyLock, Weak};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::blocks::{Blocks, Fitting};

/// The longest that a frame waits for the thread. After that, its visit does what is left.
const PATIENCE: Duration = Duration::from_millis(250);

/// The pictures that are left, of which the last is the one at work.
type Pictures = Mutex<Vec<Fitting>>;

/// A job that its visit has given up takes no time, so the queue is as long as visits are waiting.
static JOBS: LazyLock<Sender<Weak<Pictures>>> = LazyLock::new(|| {
    let (sender, queue) = channel();
    let work = move || queue.into_iter().for_each(|job| while fit_one(&job).is_some() {});
    drop(std::thread::Builder::new().name("fitter".into()).spawn(work));
    sender
});

fn fit_one(job: &Weak<Pictures>) -> Option<Fitting> {
    let fitting = job.upgrade()?.lock().last()?.clone();
    drop(catch_unwind(AssertUnwindSafe(|| Blocks::of(&fitting))));
    job.upgrade()?.lock().pop()
}

/// Pictures that are being fitted for one frame. Dropping it calls off the rest.
pub struct FittingJob {
    left: Arc<Pictures>,
    deadline: Instant,
}

impl FittingJob {
    pub fn start(fittings: Vec<Fitting>) -> Self {
        let left = Arc::new(Mutex::new(fittings));
        drop(JOBS.send(Arc::downgrade(&left)));
        Self { left, deadline: Instant::now() + PATIENCE }
    }

    /// Whether it is done, or has taken too long.
    pub fn has_ended(&self) -> bool {
        self.left.lock().is_empty() || Instant::now() > self.deadline
    }
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Rect;

    use super::*;
    use crate::term::{Canvas, DisplayMode};

    #[test]
    fn a_frame_that_lacks_a_picture_is_whole_once_the_job_has_ended() {
        let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 7">
            <circle cx="4" cy="4" r="3" fill="teal"/></svg>"#;
        let area = Rect::new(0, 0, 9, 4);
        let draw = |mut canvas: Canvas| {
            canvas.picture(area, svg);
            canvas.finish()
        };
        let canvas = || Canvas::new(area, DisplayMode::default());
        let first = draw(canvas().without_fitting());
        assert_eq!(first.unfitted.len(), 1);
        let job = FittingJob::start(first.unfitted);
        while !job.left.lock().is_empty() {
            std::thread::yield_now();
        }
        let second = draw(canvas().without_fitting());
        assert!(second.unfitted.is_empty());
        assert_ne!(second.drawing.fingerprints(), first.drawing.fingerprints());
    }
}
