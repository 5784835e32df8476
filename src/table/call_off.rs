//! Who has asked to call the game off.

use std::collections::BTreeMap;
use std::time::Duration;

use tokio::time::Instant;

use crate::engine::Seat;

/// A request lapses, so that it cannot be taken up once the game has turned in its maker's favour.
const STANDS_FOR: Duration = Duration::from_secs(300);

#[derive(Default)]
pub struct CallOff(BTreeMap<Seat, Instant>);

impl CallOff {
    /// Returns whether the request is new.
    pub fn ask(&mut self, seat: Seat) -> bool {
        let is_new = !self.seats().contains(&seat);
        self.0.insert(seat, Instant::now());
        is_new
    }

    pub fn seats(&self) -> Vec<Seat> {
        let standing = self.0.iter().filter(|(_, asked)| asked.elapsed() < STANDS_FOR);
        standing.map(|(seat, _)| *seat).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_request_lapses() {
        let mut call_off = CallOff::default();
        assert!(call_off.ask(1) && !call_off.ask(1));
        tokio::time::advance(STANDS_FOR).await;
        assert!(call_off.ask(0));
        assert_eq!(call_off.seats(), [0]);
    }
}
