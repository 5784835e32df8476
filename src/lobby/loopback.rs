//! Notices a proxy or a tunnel that the host has not declared. Everyone who comes through one has
//! this machine's own address, which is exempt from limits.

use std::collections::HashSet;
use std::net::IpAddr;

use parking_lot::Mutex;

use crate::store::TravelerId;

/// More travelers than a host plays as while trying things out.
const MANY: usize = 8;
const WARNING: &str = "Many different travelers have come from loopback, which is free of the \
    limits on one address. Behind a proxy, set proxy_listen and trusted_proxies. Behind a tunnel, \
    set exempt_loopback = false.";

/// Who has come from loopback, until there are [`MANY`].
#[derive(Default)]
pub struct LoopbackWatch(Mutex<HashSet<TravelerId>>);

impl LoopbackWatch {
    /// Logs the warning, once.
    pub fn note(&self, address: IpAddr, traveler: TravelerId) {
        if address.to_canonical().is_loopback() {
            let mut seen = self.0.lock();
            if seen.len() < MANY && seen.insert(traveler) && seen.len() == MANY {
                tracing::warn!("{WARNING}");
            }
        }
    }

    pub fn warning(&self) -> Option<&'static str> {
        (self.0.lock().len() == MANY).then_some(WARNING)
    }
}
