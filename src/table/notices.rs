//! News that could come faster than it can be read: comings and goings, and a game's own notice.

use std::num::NonZeroU32;
use std::time::Duration;

use governor::Quota;
use tokio::time::Instant;

use super::rate_limit::{Limiter, TokioClock};
use crate::erased::GameEntry;

/// Enough for a whole company to arrive at once, and then one every two seconds.
const COMINGS: Quota = Quota::per_minute(NonZeroU32::new(30).expect("not 0"));
const EVERY: Duration = Duration::from_secs(2);

/// Past the limit, comings and goings are not told one by one. The seating is told a little later.
pub struct Comings {
    limiter: Limiter,
    catch_up_at: Option<Instant>,
}

impl Comings {
    pub fn new() -> Self {
        Self { limiter: Limiter::direct_with_clock(COMINGS, TokioClock), catch_up_at: None }
    }

    pub fn may_tell(&mut self) -> bool {
        let allowed = self.limiter.check().is_ok();
        if !allowed {
            self.catch_up_at.get_or_insert(Instant::now() + EVERY);
        }
        allowed
    }

    /// Whether it is time to tell the seating that was held back.
    pub fn take_due(&mut self) -> bool {
        self.catch_up_at.take_if(|at| *at <= Instant::now()).is_some()
    }

    pub fn next_due(&self) -> Option<Instant> {
        self.catch_up_at
    }
}

/// What a game says of its bots just now, such as a download's progress.
#[derive(Default)]
pub struct GameNotice {
    pub text: Option<String>,
    /// Set while the notice is changing.
    pub look_again_at: Option<Instant>,
}

impl GameNotice {
    /// Returns the notice if it is new.
    pub fn refresh(&mut self, entry: &GameEntry) -> Option<&str> {
        let now = Instant::now();
        if self.look_again_at.is_some_and(|at| at > now) {
            return None;
        }
        let text = entry.rules.notice();
        let changed = text != self.text;
        (self.text, self.look_again_at) = (text, changed.then_some(now + EVERY));
        self.text.as_deref().filter(|_| changed)
    }
}
