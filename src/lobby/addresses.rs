//! Which addresses count as one for limits and bans.

use std::net::{IpAddr, Ipv6Addr};

use crate::config::Limits;

/// What the limits on one address count by. `None` if it is exempt.
pub fn network_of(address: IpAddr, limits: &Limits) -> Option<IpAddr> {
    Some(household(address))
        .filter(|_| !(limits.exempt_loopback && address.to_canonical().is_loopback()))
}

/// The address, or for IPv6 its /64.
pub fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        v4 => v4,
    }
}
