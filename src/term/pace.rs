//! How much may be sent down a visitor's line, so that the answer to a key never waits long behind it.

use std::time::{Duration, Instant};

/// The longest queue that pictures may make.
const LONGEST: Duration = Duration::from_millis(200);
/// A queue shorter than this is not worth waiting for.
const SHORTEST: Duration = Duration::from_millis(30);

/// Nothing says when bytes have arrived, so that is reckoned from the line's speed.
#[derive(Default)]
pub struct Pace {
    /// In bytes a second, once the door has measured it.
    speed: Option<u32>,
    /// When all that was sent will have gone down the line.
    clear_at: Option<Instant>,
}

/// The bytes that a frame may spend on pictures.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Room {
    pub now: usize,
    /// What it would be with nothing in the queue.
    pub most: usize,
}

impl Room {
    pub const ENDLESS: Self = Self { now: usize::MAX, most: usize::MAX };

    /// Whether `bytes` fit. Too many for any frame fit in one that has the line to itself.
    pub fn take(&mut self, bytes: usize) -> bool {
        let fits = bytes <= self.now || self.now == self.most;
        if fits {
            self.now = self.now.saturating_sub(bytes);
        }
        fits
    }
}

impl Pace {
    /// Returns whether it is the first, or faster than the last.
    pub fn set_speed(&mut self, speed: u32) -> bool {
        self.speed.replace(speed.max(1)) < self.speed
    }

    pub fn is_measured(&self) -> bool {
        self.speed.is_some()
    }

    pub fn room(&self, now: Instant) -> Room {
        let Some(speed) = self.speed else { return Room::ENDLESS };
        let bytes = |time: Duration| (time.as_secs_f64() * f64::from(speed)) as usize;
        let queue = self.busy_until(now).map_or(Duration::ZERO, |until| until - now);
        Room { now: bytes(LONGEST.saturating_sub(queue)), most: bytes(LONGEST) }
    }

    pub fn note_sent(&mut self, bytes: usize, now: Instant) {
        let Some(speed) = self.speed else { return };
        let start = self.clear_at.map_or(now, |clear| clear.max(now));
        self.clear_at = Some(start + Duration::from_secs_f64(bytes as f64 / f64::from(speed)));
    }

    /// `None` if the line is as good as clear.
    pub fn busy_until(&self, now: Instant) -> Option<Instant> {
        self.clear_at.filter(|&clear| clear > now + SHORTEST)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_was_sent_takes_up_room_until_it_has_gone_down_the_line() {
        let (mut pace, start) = (Pace::default(), Instant::now());
        assert_eq!(pace.room(start), Room::ENDLESS);
        pace.set_speed(32_000);
        pace.note_sent(4000, start);
        assert_eq!(pace.room(start), Room { now: 2400, most: 6400 });
        assert!(!pace.room(start).take(3000));
        let clear = pace.busy_until(start).unwrap();
        assert_eq!((clear - start, pace.busy_until(clear)), (Duration::from_millis(125), None));
        let mut room = pace.room(clear);
        assert!(room.take(9000) && !room.take(1));
    }
}
