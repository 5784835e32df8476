//! Who is away from a game among people, and whose seat a bot keeps warm.

use std::collections::BTreeMap;
use std::time::Duration;

use tokio::time::Instant;

use crate::engine::Seat;

pub struct Attendance {
    grace: Duration,
    /// Only the seats that have not been heard from since they were wanted.
    absent: BTreeMap<Seat, Absence>,
}

#[derive(Clone, Copy, PartialEq)]
enum Absence {
    /// Gone or asked to move, and given until then.
    Quiet(Instant),
    Away,
    Warmed,
}

impl Attendance {
    pub fn new(grace: Duration) -> Self {
        Self { grace, absent: BTreeMap::new() }
    }

    pub fn is_warmed(&self, seat: Seat) -> bool {
        self.absent.get(&seat) == Some(&Absence::Warmed)
    }

    pub fn is_away(&self, seat: Seat) -> bool {
        matches!(self.absent.get(&seat), Some(Absence::Away | Absence::Warmed))
    }

    /// Away, with no bot in their place.
    pub fn missed(&self) -> Vec<Seat> {
        self.seats(|absence| absence == Absence::Away)
    }

    /// Starts a seat's grace period, unless it has started.
    pub fn expect(&mut self, seat: Seat) {
        self.absent.entry(seat).or_insert(Absence::Quiet(Instant::now() + self.grace));
    }

    /// Marks as away, and returns, the seats whose grace has ended.
    pub fn expire(&mut self) -> Vec<Seat> {
        let now = Instant::now();
        let late = self.seats(|absence| matches!(absence, Absence::Quiet(until) if until <= now));
        self.absent.extend(late.iter().map(|&seat| (seat, Absence::Away)));
        late
    }

    pub fn next_expiry(&self) -> Option<Instant> {
        let until = |absence: &Absence| match absence {
            Absence::Quiet(until) => Some(*until),
            Absence::Away | Absence::Warmed => None,
        };
        self.absent.values().filter_map(until).min()
    }

    /// Returns whether that is news.
    pub fn mark_away(&mut self, seat: Seat) -> bool {
        let is_news = !self.is_away(seat);
        if is_news {
            self.absent.insert(seat, Absence::Away);
        }
        is_news
    }

    /// Returns whether the seat showed as away.
    pub fn mark_present(&mut self, seat: Seat) -> bool {
        matches!(self.absent.remove(&seat), Some(Absence::Away | Absence::Warmed))
    }

    pub fn warm(&mut self, seat: Seat) {
        self.absent.insert(seat, Absence::Warmed);
    }

    fn seats(&self, wanted: impl Fn(Absence) -> bool) -> Vec<Seat> {
        self.absent.iter().filter(|(_, how)| wanted(**how)).map(|(seat, _)| *seat).collect()
    }
}

#[cfg(test)]
mod tests {
    use tokio::time::advance;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn the_grace_runs_from_when_a_seat_was_first_wanted() {
        let mut attendance = Attendance::new(Duration::from_secs(45));
        attendance.expect(0);
        advance(Duration::from_secs(44)).await;
        [0, 1].into_iter().for_each(|seat| attendance.expect(seat));
        assert!(attendance.expire().is_empty());
        advance(Duration::from_secs(1)).await;
        assert_eq!((attendance.expire(), attendance.missed()), (vec![0], vec![0]));
        attendance.warm(0);
        assert!(!attendance.mark_away(0) && attendance.is_warmed(0));
        assert!(attendance.mark_present(0) && !attendance.mark_present(1));
        assert_eq!(attendance.next_expiry(), None);
    }
}
