//! The countdown of the open window.

use std::time::Duration;

use tokio::time::Instant;

use super::update::{Clock, Update};

#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub enum Countdown {
    #[default]
    NotStarted,
    RunningUntil(Instant),
    PausedWith(Duration),
}

impl Countdown {
    /// Starts, pauses or resumes a countdown of `length`. Returns what to tell of a change.
    pub fn keep(&mut self, length: Duration, paused: bool) -> Option<Update> {
        let now = Instant::now();
        let left = match (*self, paused) {
            (Self::NotStarted, false) => length,
            (Self::PausedWith(left), false) => left,
            (Self::RunningUntil(ends), true) => {
                let left = ends.saturating_duration_since(now);
                *self = Self::PausedWith(left);
                return Some(Update::ClockStopped(left));
            }
            _ => return None,
        };
        *self = Self::RunningUntil(now + left);
        Some(Update::Clock(now + left))
    }

    pub fn deadline(self) -> Option<Instant> {
        match self {
            Self::RunningUntil(ends) => Some(ends),
            Self::NotStarted | Self::PausedWith(_) => None,
        }
    }

    pub fn is_up(self) -> bool {
        self.deadline().is_some_and(|ends| ends <= Instant::now())
    }

    /// As a viewer is told of it.
    pub fn shown(self, length: Duration) -> Clock {
        let lasts = if let Self::PausedWith(left) = self { left } else { length };
        Clock { lasts, ends: self.deadline() }
    }
}

#[cfg(test)]
mod tests {
    use tokio::time::advance;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_paused_countdown_goes_on_with_what_was_left() {
        let (mut countdown, seconds) = (Countdown::default(), Duration::from_secs);
        assert!(countdown.keep(seconds(30), true).is_none(), "it does not start while paused");
        countdown.keep(seconds(30), false);
        advance(seconds(10)).await;
        countdown.keep(seconds(30), true);
        advance(seconds(1000)).await;
        assert!(!countdown.is_up() && countdown.shown(seconds(30)).seconds() == 20);
        countdown.keep(seconds(30), false);
        assert_eq!(countdown.deadline(), Some(Instant::now() + seconds(20)));
    }
}
