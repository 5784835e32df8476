//! Who was last turned away at a door, and why. Kept in memory alone, for `admin status`.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::time::Instant;

use parking_lot::Mutex;

use super::client::Door;

const KEPT: usize = 10;

/// One address, turned away for one reason. Repeats are counted, so that one client that keeps
/// trying hides no other.
#[derive(Clone)]
pub struct Refused {
    pub door: Door,
    pub address: IpAddr,
    pub why: String,
    pub times: u64,
    pub last: Instant,
}

#[derive(Clone, Default)]
pub struct Tally {
    /// Since the tavern opened.
    pub total: u64,
    /// The latest first.
    pub recent: VecDeque<Refused>,
}

#[derive(Default)]
pub struct Refusals(Mutex<Tally>);

impl Refusals {
    pub fn note(&self, door: Door, address: IpAddr, why: &str) {
        let address = address.to_canonical();
        tracing::debug!(%address, %why, "refused");
        let Tally { total, recent } = &mut *self.0.lock();
        let is_same = |old: &Refused| (old.door, old.address, &*old.why) == (door, address, why);
        let earlier = recent.iter().position(is_same).and_then(|at| recent.remove(at));
        let times = earlier.map_or(0, |earlier| earlier.times) + 1;
        recent.push_front(Refused { door, address, why: why.into(), times, last: Instant::now() });
        recent.truncate(KEPT);
        *total += 1;
    }

    pub fn tally(&self) -> Tally {
        self.0.lock().clone()
    }
}
