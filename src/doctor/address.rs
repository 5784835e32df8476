//! The addresses that invitations give to friends, and how far each of them carries.

use std::net::{IpAddr, ToSocketAddrs};
use std::sync::mpsc;
use std::time::Duration;

use super::report::{Finding, Level};
use crate::config::Config;

const RESOLVES_WITHIN: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
enum Reach {
    ThisMachine,
    OneNetwork,
    Internet,
}

pub fn public_address(config: &Config) -> Finding {
    if let Some((host, _)) = &config.public_address {
        return judge(host, "public_address");
    }
    let bound = Some(config.listen.ip()).filter(|ip| !ip.is_unspecified());
    let (level, who) = match bound.or(config.local_address).map_or(Reach::ThisMachine, reach) {
        Reach::ThisMachine => (Level::Fault, "That works only on this machine. Set it"),
        Reach::OneNetwork => {
            (Level::Warning, "That works only on your own network. For friends elsewhere, set it")
        }
        Reach::Internet => (Level::Fine, "That is a public address. You may set it"),
    };
    let line = config.ssh_line(None);
    Finding::new(
        level,
        format!(
            "It is not set, so invitations say `{line}`. {who} in tavern.toml to the name or \
             address at which they reach you."
        ),
    )
}

pub fn public_url(config: &Config) -> Vec<Finding> {
    let Some(url) = config.public_url.as_ref().filter(|_| config.web_address().is_some()) else {
        return Vec::new();
    };
    let site = url.split_once("://").map_or("", |(_, site)| site);
    let host = match site.strip_prefix('[') {
        Some(ipv6) => ipv6.split(']').next(),
        None => site.split(':').next(),
    };
    let has_unlisted_proxy = url.starts_with("https:") && config.trusted_proxies.is_empty();
    let unlisted = "HTTPS needs a proxy, and trusted_proxies lists none, so every browser would \
                    have the proxy's address. Add it there.";
    let reach = judge(host.unwrap_or(site), "public_url");
    [reach].into_iter().chain(has_unlisted_proxy.then(|| Finding::warning(unlisted))).collect()
}

fn judge(host: &str, setting: &str) -> Finding {
    let Some(address) = resolve(host).into_iter().max_by_key(|&address| reach(address)) else {
        return Finding::fault(format!(
            "{host} does not resolve from this machine. Check its spelling in {setting}, and its \
             DNS record."
        ));
    };
    let named =
        if host.parse() == Ok(address) { host.into() } else { format!("{host} ({address})") };
    match reach(address) {
        Reach::ThisMachine => Finding::fault(format!(
            "{named} would lead each friend to their own machine. Set {setting} to the name or \
             address at which they reach you."
        )),
        Reach::OneNetwork => Finding::warning(format!(
            "{named} is a private address, which works only on your own network, or on one such \
             as Tailscale. For friends elsewhere, give your router's public address or a server's."
        )),
        Reach::Internet => Finding::fine(format!("{named} is a public address.")),
    }
}

/// The system's resolver has no deadline of ours, so it is left behind on a thread if need be.
fn resolve(host: &str) -> Vec<IpAddr> {
    let ((found, answer), host) = (mpsc::channel(), host.to_owned());
    std::thread::spawn(move || {
        let addresses = (host, 0).to_socket_addrs().into_iter().flatten();
        found.send(addresses.map(|address| address.ip()).collect())
    });
    answer.recv_timeout(RESOLVES_WITHIN).unwrap_or_default()
}

fn reach(address: IpAddr) -> Reach {
    let is_private = match address.to_canonical() {
        ip if ip.is_loopback() || ip.is_unspecified() => return Reach::ThisMachine,
        // The last range is shared by carriers, and used by private networks such as Tailscale.
        IpAddr::V4(ip) => {
            ip.is_private() || ip.is_link_local() || matches!(ip.octets(), [100, 64..128, ..])
        }
        IpAddr::V6(ip) => ip.is_unique_local() || ip.is_unicast_link_local(),
    };
    if is_private { Reach::OneNetwork } else { Reach::Internet }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_carries_to_this_machine_to_one_network_or_everywhere() {
        for (addresses, expected) in [
            ("127.0.1.1 0.0.0.0 ::1 ::ffff:127.0.0.1", Reach::ThisMachine),
            ("192.168.1.7 172.16.0.1 100.100.0.7 169.254.0.1 fd7a::1 fe80::1", Reach::OneNetwork),
            ("203.0.113.7 100.128.0.1 2001:db8::1", Reach::Internet),
        ] {
            for address in addresses.split(' ') {
                assert_eq!(reach(address.parse().unwrap()), expected, "{address}");
            }
        }
    }
}
