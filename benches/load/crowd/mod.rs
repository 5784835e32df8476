//! A crowd on one server: seating it, and having it press keys.

pub mod seating;
mod visitor;

use std::time::{Duration, Instant};

use futures_util::{StreamExt, TryStreamExt, stream};
use rand::seq::SliceRandom;
use tokio::time::sleep;

use self::visitor::{Cue, Sample, Visitor};
use crate::Result;
use crate::mix::{Activity, Role};
use crate::report::{Runs, micros, percentile};
use crate::server::{Kind, Server};

pub const HANDSHAKES_AT_ONCE: usize = 32;
const SECOND: Duration = Duration::from_secs(1);
/// For each visitor, the longest that the common room may take to show a change.
const ROOM_LAG_EACH: Duration = Duration::from_millis(3);

pub struct Crowd {
    pub server: Server,
    visitors: Vec<Visitor>,
}

/// What came of some seconds of keys.
pub struct Turn {
    samples: Vec<Sample>,
    keys: usize,
    cpu: Duration,
    lasted: Duration,
}

impl Crowd {
    pub fn on(kind: Kind) -> Result<Self> {
        Ok(Self { server: Server::start(kind, &[])?, visitors: Vec::new() })
    }

    /// Seats them in batches. Returns the kibibytes that each visitor of a batch added, for so many
    /// batches after a first one, which pays for most of what visitors share.
    pub async fn seat_and_weigh(&mut self, roles: &[Role], runs: usize) -> Result<Runs> {
        let mut each = Vec::new();
        for batch in 0..=runs {
            let [from, to] = [batch, batch + 1].map(|part| roles.len() * part / (runs + 1));
            let before = self.server.memory()?;
            self.seat(&roles[from..to]).await?;
            each.push((self.server.memory()? - before) / (to - from) as f64);
        }
        Ok(each.into_iter().skip(1).collect())
    }

    /// Each then tries their keys, so that what those bring into memory is there.
    pub async fn seat(&mut self, roles: &[Role]) -> Result<()> {
        let come = async |&role| {
            seating::seat(&self.server, role).await.map(|session| Visitor::spawn(role, session))
        };
        let coming = stream::iter(roles).map(come).buffer_unordered(HANDSHAKES_AT_ONCE);
        let newcomers: Vec<Visitor> = coming.try_collect().await?;
        let (movers, mut timed): (Vec<_>, Vec<_>) =
            newcomers.into_iter().partition(|it| it.role.activity == Activity::Moving);
        for _ in 0..2 {
            self.server.settle().await?;
            press_keys(&mut timed, 1, Duration::ZERO).await?;
        }
        self.server.settle().await?;
        self.visitors.extend(movers.into_iter().chain(timed));
        self.visitors.shuffle(&mut rand::rng());
        Ok(())
    }

    /// Waits until the common room has shown the last arrival to all who are in it.
    pub async fn let_the_room_catch_up(&self, others: usize) {
        sleep(ROOM_LAG_EACH * (self.visitors.len() + others) as u32).await;
    }

    /// Each visitor presses a key a second, and their keys are spread evenly over it.
    pub async fn take_turn(&mut self, seconds: u32) -> Result<Turn> {
        let (clock, begun) = (self.server.cpu_clock()?, Instant::now());
        let samples = press_keys(&mut self.visitors, seconds, SECOND).await?;
        let (cpu, lasted) = (self.server.cpu_since(&clock)?, begun.elapsed());
        Ok(Turn { samples, keys: self.visitors.len() * seconds as usize, cpu, lasted })
    }
}

async fn press_keys(visitors: &mut [Visitor], times: u32, period: Duration) -> Result<Vec<Sample>> {
    let cues = Vec::from_iter(visitors.iter().map(|visitor| visitor.cues.clone()));
    // On a thread, since tokio's timer counts in milliseconds and would send the keys in bunches.
    let beating = tokio::task::spawn_blocking(move || {
        let (start, count) = (Instant::now(), cues.len() as u32);
        for (number, cues) in (0..times * count).zip(cues.iter().cycle()) {
            let due = start + period * number / count;
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            // A visitor that has failed says why when it is asked for its samples.
            let _ = cues.send(Cue::Press { due });
        }
    });
    beating.await?;
    // For the rest of the last answers.
    sleep(period / 20).await;
    let mut samples = Vec::new();
    for visitor in visitors {
        samples.extend(visitor.samples().await?);
    }
    Ok(samples)
}

/// Times are in microseconds.
impl Turn {
    /// Of the answers to those visitors' keys.
    pub fn percentile(&self, percent: usize, counts: impl Fn(&Role) -> bool) -> f64 {
        let samples = self.samples.iter().filter(|sample| counts(&sample.role));
        percentile(samples.map(|sample| sample.answer).collect(), percent)
    }

    pub fn lateness(&self, percent: usize) -> f64 {
        percentile(self.samples.iter().map(|sample| sample.lateness).collect(), percent)
    }

    /// A move counts as one key.
    pub fn cpu_a_key(&self) -> f64 {
        micros(self.cpu) / self.keys as f64
    }

    pub fn cpu_percent(&self) -> f64 {
        100.0 * self.cpu.div_duration_f64(self.lasted)
    }
}
