//! Wrong passes and invite codes, of which only so many may be tried.

use std::net::{IpAddr, Ipv6Addr};
use std::time::{Duration, Instant};

use governor::clock::Clock;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};

use super::Lobby;
use crate::config::Limits;
use crate::engine::Illegal;

/// The wrong guesses of one visit, or of one address. Right ones cost nothing.
pub struct Guesses {
    limiter: DefaultDirectRateLimiter,
    barred_until: Instant,
}

impl Guesses {
    pub fn new(limits: &Limits) -> Self {
        let quota = Quota::per_minute(limits.wrong_guesses_per_minute.0);
        Self { limiter: RateLimiter::direct(quota), barred_until: Instant::now() }
    }

    pub fn may_guess(&self) -> Result<(), Illegal> {
        match self.barred_until.saturating_duration_since(Instant::now()).as_millis() {
            0 => Ok(()),
            wait => Err(Illegal(format!(
                "Too many wrong passes or codes. Wait {} seconds, and try again.",
                wait.div_ceil(1000)
            ))),
        }
    }

    pub fn note_wrong(&mut self) {
        let wait =
            self.limiter.check().err().map(|not| not.wait_time_from(self.limiter.clock().now()));
        self.barred_until = Instant::now() + wait.unwrap_or_default();
    }

    pub(super) fn is_recent(&self) -> bool {
        self.barred_until.elapsed() < Duration::from_secs(60)
    }
}

/// What the limits on one address count by: the address, or for IPv6 its /64. `None` if exempt.
pub fn network_of(address: IpAddr, limits: &Limits) -> Option<IpAddr> {
    Some(household(address))
        .filter(|_| !(limits.exempt_loopback && address.to_canonical().is_loopback()))
}

pub(super) fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        v4 => v4,
    }
}

impl Lobby {
    pub(super) fn may_guess(&self, address: IpAddr) -> Result<(), Illegal> {
        let (guesses, network) = (self.guesses.lock(), network_of(address, &self.config().limits));
        network.and_then(|network| guesses.get(&network)).map_or(Ok(()), Guesses::may_guess)
    }

    pub(super) fn note_wrong_guess(&self, address: IpAddr) {
        let limits = &self.config().limits;
        if let Some(network) = network_of(address, limits) {
            self.guesses.lock().entry(network).or_insert_with(|| Guesses::new(limits)).note_wrong();
        }
    }
}
