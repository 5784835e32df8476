//! Measures how fast a client's line is. A request goes just before a large frame and another just
//! after it, so the time between the two answers is what the frame took, whatever the round trip.

use std::ops::RangeInclusive;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, MaybeDone, maybe_done};
use russh::server::Handle;
use tokio::sync::mpsc;
use tokio::time::{Instant, timeout};

use super::liveness::ping;
use crate::visit::Input;

/// A smaller frame is too quick to time, even on a slow line.
const LARGE: usize = 3000;
const AGAIN_AFTER: Duration = Duration::from_secs(20);
/// A gap shorter than this may be nothing but a busy machine, and the line counts as fast.
const JITTER: Duration = Duration::from_millis(60);
/// A client that does not answer cannot be paced, and its line counts as fast too.
const ANSWERS_WITHIN: Duration = Duration::from_secs(15);
/// A line that seems slow is tried again with what it should carry in a sixth of a second. That is
/// several segments at the least, and one packet at the most.
const PADDING: RangeInclusive<usize> = 5000..=30_000;
const FAST: u32 = u32::MAX;

pub struct Gauge {
    ssh: Handle,
    visit: mpsc::WeakSender<Input>,
    /// When a frame was last timed, and whether it was a large one.
    last: Option<(Instant, bool)>,
    is_slow: Arc<AtomicBool>,
}

/// A request that is on its way, and gives the time of its answer.
pub struct Asked(Instant, MaybeDone<BoxFuture<'static, Instant>>);

impl Gauge {
    pub fn new(ssh: Handle, visit: mpsc::WeakSender<Input>) -> Self {
        Self { ssh, visit, last: None, is_slow: Arc::default() }
    }

    /// Call it before a frame. The first is timed whatever its size, since pictures wait for that.
    pub fn start(&mut self, bytes: usize) -> Option<Asked> {
        let is_due = |(at, was_large): (Instant, bool)| {
            bytes >= LARGE && (!was_large || at.elapsed() > AGAIN_AFTER)
        };
        (bytes > 0 && self.last.is_none_or(is_due)).then(|| {
            self.last = Some((Instant::now(), bytes >= LARGE));
            Asked::new(&self.ssh, 0)
        })
    }

    /// Call it after that frame. The visit is told the speed once both answers are in.
    pub fn finish(&self, first: Asked, bytes: usize) {
        let (ssh, visit, was_slow) = (self.ssh.clone(), self.visit.clone(), self.is_slow.clone());
        let second = Asked::new(&ssh, 0);
        tokio::spawn(async move {
            let tell = async |speed| visit.upgrade()?.send(Input::Speed(speed)).await.ok();
            let speed = first.speed_until(second, bytes).await;
            tell(speed).await?;
            // A client that was held up for a moment looks like a slow line, but not twice running.
            if !was_slow.swap(speed != FAST, Ordering::Relaxed) && speed != FAST {
                let padding = (speed as usize / 6).clamp(*PADDING.start(), *PADDING.end());
                let (first, second) = (Asked::new(&ssh, 0), Asked::new(&ssh, padding));
                if first.speed_until(second, padding).await == FAST {
                    was_slow.store(false, Ordering::Relaxed);
                    tell(FAST).await?;
                }
            }
            Some(())
        });
    }
}

impl Asked {
    fn new(ssh: &Handle, padding: usize) -> Self {
        let ssh = ssh.clone();
        let mut answer =
            maybe_done(async move { ping(&ssh, padding).map(|()| Instant::now()).await }.boxed());
        // Polled once, which queues the request in its place among the frames.
        (&mut answer).now_or_never();
        Self(Instant::now(), answer)
    }

    /// In bytes a second, if so many went between this request and the answer to `next`.
    async fn speed_until(self, next: Self, bytes: usize) -> u32 {
        let (Self(began, mut first), Self(ended, mut second)) = (self, next);
        let _ = timeout(ANSWERS_WITHIN, async { tokio::join!(&mut first, &mut second) }).await;
        let [first, second] = [first, second].map(|mut it| Pin::new(&mut it).take_output());
        let gap = first.zip(second).map(|(first, second)| second - first);
        // Less the time that the tavern itself took to hand them over.
        let gap = gap.map(|gap| gap.saturating_sub(ended - began)).filter(|gap| *gap > JITTER);
        gap.map_or(FAST, |gap| (bytes as f64 / gap.as_secs_f64()) as u32)
    }
}
