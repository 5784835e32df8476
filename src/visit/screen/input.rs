//! A visitor's keys and resizes, taken in order and within the limits.

use std::collections::VecDeque;
use std::time::Duration;

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use ratatui::layout::Rect;
use tokio::time::Instant;

use crate::config::Limits;
use crate::term::Key;

const LARGEST: (u32, u32) = (500, 200);

/// Keys that wait their turn, each with when it came: behind a slow disk, that may be long ago.
pub struct KeyQueue {
    waiting: VecDeque<(Key, Instant)>,
    limit: DefaultDirectRateLimiter,
}

impl KeyQueue {
    pub fn new(limits: &Limits) -> Self {
        let limit = RateLimiter::direct(Quota::per_second(limits.inputs_per_second.0));
        Self { waiting: VecDeque::new(), limit }
    }

    /// Past the limit, every key but the way out is dropped.
    pub fn push(&mut self, key: Key) {
        if matches!(key, Key::Ctrl('c' | 'd')) || self.limit.check().is_ok() {
            self.waiting.push_back((key, Instant::now()));
        }
    }

    pub fn pop(&mut self) -> Option<(Key, Instant)> {
        if self.waiting.is_empty() {
            self.waiting.shrink_to(4);
        }
        self.waiting.pop_front()
    }
}

/// Tells an Enter that is meant from one that is held down, or is still skipping what came before.
#[derive(Default)]
pub struct RepeatGuard {
    /// When the last key came, if it was an Enter that played no move.
    idle_enter: Option<Instant>,
}

impl RepeatGuard {
    /// Takes note of a key. If it is an Enter after an idle one, returns the time between them.
    pub fn press(&mut self, is_enter: bool, came: Instant) -> Option<Duration> {
        let before = std::mem::replace(&mut self.idle_enter, is_enter.then_some(came));
        before.filter(|_| is_enter).map(|before| came - before)
    }

    /// The next Enter is meant, however soon it comes.
    pub fn reset(&mut self) {
        self.idle_enter = None;
    }
}

/// Keeps a key that was meant for a question which has closed from answering the next one.
#[derive(Default)]
pub struct LateKeyGuard {
    /// When a question last closed without the visitor's answer.
    closed_at: Option<Instant>,
    is_next_drawn: bool,
}

impl LateKeyGuard {
    /// Longer than it takes a hand to stop and a key to cross the network.
    const LATEST: Duration = Duration::from_millis(800);

    pub fn question_closed(&mut self, was_answered: bool) {
        *self = Self { closed_at: (!was_answered).then(Instant::now), is_next_drawn: false };
    }

    pub fn question_drawn(&mut self) {
        self.is_next_drawn = true;
    }

    pub fn is_late(&self) -> bool {
        self.closed_at.is_some_and(|at| !self.is_next_drawn || at.elapsed() < Self::LATEST)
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
    async fn after_a_question_is_missed_keys_count_once_the_next_is_drawn_and_a_moment_has_passed()
    {
        let mut guard = LateKeyGuard::default();
        guard.question_closed(false);
        guard.question_drawn();
        assert!(guard.is_late());
        tokio::time::sleep(LateKeyGuard::LATEST).await;
        assert!(!guard.is_late());

        guard.question_closed(false);
        tokio::time::sleep(LateKeyGuard::LATEST).await;
        assert!(guard.is_late());
        guard.question_closed(true);
        assert!(!guard.is_late());
    }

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
