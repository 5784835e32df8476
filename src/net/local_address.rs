//! The address by which friends on the same network reach this machine.

use std::net::{IpAddr, Ipv4Addr};

/// How the interfaces of containers, virtual machines and tunnels are named. Friends are not there.
const VIRTUAL: [&str; 9] =
    ["docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "bridge", "tun", "utun"];

/// Read from the list of interfaces, so nothing is sent.
pub fn local_address() -> Option<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let running = interfaces.iter().filter(|interface| interface.is_oper_up());
    likeliest(running.map(|interface| (interface.name.as_str(), interface.ip())))
}

/// IPv4 only, since a person may have to type it.
fn likeliest<'a>(interfaces: impl Iterator<Item = (&'a str, IpAddr)>) -> Option<IpAddr> {
    let usable = interfaces.filter_map(|(name, address)| {
        let IpAddr::V4(address) = address else { return None };
        let is_virtual = VIRTUAL.iter().any(|prefix| name.to_lowercase().starts_with(prefix));
        (!is_virtual && !address.is_loopback() && !address.is_link_local()).then_some(address)
    });
    let order = |address: &Ipv4Addr| match address.octets() {
        [192, 168, ..] => 0,
        // Shared by carriers, and used by private networks such as Tailscale.
        [100, 64..128, ..] => 3,
        _ if address.is_private() => 2,
        _ => 1,
    };
    usable.min_by_key(order).map(IpAddr::V4)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_home_network_beats_a_private_one_and_a_containers_never_counts() {
        let all = [
            ("wlan0", "192.168.1.7"),
            ("eth0", "203.0.113.7"),
            ("eth1", "10.0.0.7"),
            ("tailscale0", "100.100.0.7"),
            ("virbr0", "192.168.122.1"),
            ("eth2", "169.254.0.7"),
            ("lo", "127.0.0.1"),
        ];
        for first in 0..all.len() {
            let rest = all[first..].iter().rev().map(|(name, text)| (*name, text.parse().unwrap()));
            let best = super::likeliest(rest).map(|address| address.to_string());
            assert_eq!(best.as_deref(), (first < 4).then_some(all[first].1));
        }
    }
}
