//! Wrong passes and codes, of which only so many may be tried in any minute.

use std::collections::{HashMap, VecDeque};
use std::net::IpAddr;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

use crate::engine::Refusal;

const MINUTE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Guesser {
    Network(IpAddr),
    /// A visit from an address that is exempt from limits.
    Visit(u64),
}

pub struct Guesses {
    most: usize,
    /// The times of each guesser's wrong guesses, oldest first.
    wrong: Mutex<HashMap<Guesser, VecDeque<Instant>>>,
}

impl Guesses {
    pub fn new(most: usize) -> Self {
        Self { most, wrong: Mutex::default() }
    }

    /// Counts a guess that has been looked up, if it is wrong. A guesser who has reached the limit
    /// is refused either way, and so learns nothing. Since checking and counting are one step,
    /// guesses that come together get no further.
    pub fn count(&self, guesser: Option<Guesser>, is_right: bool) -> Result<(), Refusal> {
        let Some(guesser) = guesser else { return Ok(()) };
        let mut wrong = self.wrong.lock();
        let times = wrong.entry(guesser).or_default();
        while times.pop_front_if(|time| time.elapsed() >= MINUTE).is_some() {}
        if times.len() >= self.most {
            let wait = MINUTE.saturating_sub(times[0].elapsed()).as_millis().div_ceil(1000);
            return Err(Refusal::limit(format!(
                "Too many wrong passes or codes. Wait {wait} seconds, and try again."
            )));
        }
        times.extend((!is_right).then(Instant::now));
        Ok(())
    }

    pub fn forget_old(&self) {
        let is_recent =
            |times: &VecDeque<Instant>| times.back().is_some_and(|last| last.elapsed() < MINUTE);
        self.wrong.lock().retain(|_, times| is_recent(times));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn exactly_so_many_wrong_guesses_are_answered_in_any_minute() {
        let (guesses, [one, other]) = (Guesses::new(3), [1, 2].map(|n| Some(Guesser::Visit(n))));
        let answered = || (0..9).filter(|_| guesses.count(one, false).is_ok()).count();
        (0..9).for_each(|_| guesses.count(one, true).unwrap());
        assert_eq!(answered(), 3);
        assert!(guesses.count(one, true).is_err() && guesses.count(other, false).is_ok());
        tokio::time::advance(MINUTE - Duration::from_secs(1)).await;
        assert_eq!(answered(), 0);
        tokio::time::advance(Duration::from_secs(1)).await;
        assert_eq!(answered(), 3);
    }
}
