//! A thread that fits pictures to cells. On a visit's own thread that would hold up the keys of
//! everybody else.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, LazyLock, Weak};

use super::blocks::{Blocks, Fitting};

/// A visit has one job at a time, which bounds the queue.
static JOBS: LazyLock<Sender<Arc<[Fitting]>>> = LazyLock::new(|| {
    let (sender, queue) = channel::<Arc<[Fitting]>>();
    let fit = |fitting: &Fitting| drop(catch_unwind(AssertUnwindSafe(|| Blocks::of(fitting))));
    let work = move || queue.into_iter().for_each(|job| job.iter().for_each(fit));
    // Without the thread every job ends at once, and its visit does the fitting.
    drop(std::thread::Builder::new().name("fitter".into()).spawn(work));
    sender
});

/// Pictures that are being fitted for one frame.
pub struct FittingJob(Weak<[Fitting]>);

impl FittingJob {
    pub fn start(fittings: Vec<Fitting>) -> Self {
        let job = Arc::from(fittings);
        let watched = Self(Arc::downgrade(&job));
        drop(JOBS.send(job));
        watched
    }

    pub fn has_ended(&self) -> bool {
        self.0.strong_count() == 0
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
        while !job.has_ended() {
            std::thread::yield_now();
        }
        let second = draw(canvas().without_fitting());
        assert!(second.unfitted.is_empty());
        assert_ne!(second.drawing.fingerprints(), first.drawing.fingerprints());
    }
}
