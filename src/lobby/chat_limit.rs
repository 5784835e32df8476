//! How fast chat may come. It is counted by traveler and by address, so reconnecting gains nothing.

use std::net::IpAddr;
use std::num::NonZeroU32;

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::engine::Refusal;
use crate::store::TravelerId;

/// Friends behind one router may together talk as much as this many travelers.
const TALKERS: NonZeroU32 = NonZeroU32::new(4).expect("not zero");

pub struct ChatLimit {
    travelers: DefaultKeyedRateLimiter<TravelerId>,
    networks: DefaultKeyedRateLimiter<IpAddr>,
}

impl ChatLimit {
    pub fn new(per_minute: NonZeroU32) -> Self {
        Self {
            travelers: RateLimiter::keyed(Quota::per_minute(per_minute)),
            networks: RateLimiter::keyed(Quota::per_minute(per_minute.saturating_mul(TALKERS))),
        }
    }

    /// The traveler comes first, so that one who floods does not use up their neighbours' share.
    pub fn count(&self, traveler: TravelerId, network: Option<IpAddr>) -> Result<(), Refusal> {
        if self.travelers.check_key(&traveler).is_err() {
            return Err(Refusal::limit("You are talking too fast. Wait a moment."));
        }
        if network.is_some_and(|network| self.networks.check_key(&network).is_err()) {
            return Err(Refusal::limit(
                "Talk is coming too fast from your address. Wait a moment.",
            ));
        }
        Ok(())
    }

    pub fn forget_old(&self) {
        self.travelers.retain_recent();
        self.networks.retain_recent();
    }
}
