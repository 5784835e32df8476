//! What a visitor does to a screen, queued in order and within the limits.

use std::collections::VecDeque;
use std::time::Duration;

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use ratatui::layout::Rect;
use tokio::time::Instant;

use crate::config::Limits;
use crate::term::Key;

const LARGEST: (u32, u32) = (500, 200);

/// One thing that a visitor did. `seen` is the number of the frame that they were looking at.
#[derive(Clone, PartialEq, Debug)]
pub enum Gesture {
    Key(Key),
    /// A tap on the target or button that carries `key`.
    Tap {
        key: Key,
        seen: u64,
    },
    /// The whole text of a field that the door keeps itself, as a browser does.
    Line {
        text: String,
        seen: u64,
    },
    /// Columns and rows.
    Resize(u32, u32),
}

/// Gestures that wait their turn, each with when it came: behind a slow disk, that may be long ago.
pub struct Queue {
    waiting: VecDeque<(Gesture, Instant)>,
    limit: DefaultDirectRateLimiter,
}

impl Queue {
    pub fn new(limits: &Limits) -> Self {
        let limit = RateLimiter::direct(Quota::per_second(limits.inputs_per_second.0));
        Self { waiting: VecDeque::new(), limit }
    }

    /// Past the limit, everything but the way out is dropped.
    pub fn push(&mut self, gesture: Gesture) {
        if matches!(gesture, Gesture::Key(Key::Ctrl('c' | 'd'))) || self.limit.check().is_ok() {
            self.waiting.push_back((gesture, Instant::now()));
        }
    }

    pub fn pop(&mut self) -> Option<(Gesture, Instant)> {
        if self.waiting.is_empty() {
            self.waiting.shrink_to(4);
        }
        self.waiting.pop_front()
    }
}

/// The size of the screen. It follows the visitor's window, but only so many times a second.
pub struct Size {
    area: Rect,
    wanted: Option<Rect>,
    next_change: Instant,
    between_changes: Duration,
}

impl Size {
    pub fn new(size: (u32, u32), limits: &Limits) -> Self {
        Self {
            area: clamped(size, Rect::new(0, 0, 80, 24)),
            wanted: None,
            next_change: Instant::now(),
            between_changes: Duration::from_secs(1) / limits.resizes_per_second.0.get(),
        }
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    pub fn ask_for(&mut self, size: (u32, u32)) {
        self.wanted = Some(clamped(size, self.wanted.unwrap_or(self.area)));
        self.wake();
    }

    pub fn due(&self) -> Option<Instant> {
        self.wanted.map(|_| self.next_change)
    }

    pub fn wake(&mut self) {
        let now = Instant::now();
        if let Some(area) = self.wanted.take_if(|_| self.next_change <= now) {
            (self.area, self.next_change) = (area, now + self.between_changes);
        }
    }
}

/// RFC 4254, 6.2: a dimension of zero is to be ignored.
fn clamped((columns, rows): (u32, u32), before: Rect) -> Rect {
    let side = |new: u32, most: u32, old: u16| if new == 0 { old } else { new.min(most) as u16 };
    Rect::new(0, 0, side(columns, LARGEST.0, before.width), side(rows, LARGEST.1, before.height))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Config;

    #[tokio::test(start_paused = true)]
    async fn of_many_quick_resizes_the_first_is_taken_at_once_and_the_last_soon_after() {
        let mut size = Size::new((0, 0), &Config::default().limits);
        [(100, 30), (90, 0), (9999, 0)].into_iter().for_each(|asked| size.ask_for(asked));
        assert_eq!(size.area(), Rect::new(0, 0, 100, 30));
        tokio::time::sleep_until(size.due().unwrap()).await;
        size.wake();
        assert_eq!((size.area(), size.due()), (Rect::new(0, 0, 500, 30), None));
    }
}
