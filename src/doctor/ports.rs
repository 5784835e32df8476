//! The tavern's ports: whether each can be opened or is open, and whether friends could reach it.

use std::net::SocketAddr;

use super::probe;
use super::report::{Finding, Level};
use crate::config::{Config, Web};
use crate::net::{self, ListenError};
use crate::ssh::GREETING;
use crate::store::Serving;
use crate::term::text;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Ssh,
    Web,
    Proxied,
}

pub struct Port {
    kind: Kind,
    /// What the settings ask for.
    wanted: Option<SocketAddr>,
    /// Where this home's server listens, if it is running.
    open: Option<SocketAddr>,
    is_running: bool,
}

pub fn all(config: &Config, serving: Option<&Serving>) -> [Port; 3] {
    [
        (Kind::Ssh, Some(config.listen), serving.and_then(|serving| serving.ssh)),
        (Kind::Web, config.web_address(), serving.and_then(|serving| serving.web)),
        (Kind::Proxied, config.proxy_listen, serving.and_then(|serving| serving.proxied)),
    ]
    .map(|(kind, wanted, open)| {
        // A server that has not said where it listens is taken to hold those ports that are in use.
        let is_untold = serving.is_some_and(|serving| serving.ssh.is_none());
        let assumed = wanted.filter(|&wanted| is_untold && net::try_bind(wanted).is_err());
        Port { kind, wanted, open: open.or(assumed), is_running: serving.is_some() }
    })
}

impl Port {
    pub fn setting(&self) -> &'static str {
        match self.kind {
            Kind::Ssh => "listen",
            Kind::Web => "web",
            Kind::Proxied => "proxy_listen",
        }
    }

    pub fn check(&self, config: &Config) -> Vec<Finding> {
        let Some(address) = self.open.or(self.wanted) else { return Vec::new() };
        let state = match self.open {
            Some(open) => self.answers(open),
            None => self.can_open(address, config),
        };
        [Some(state), self.is_stale(), self.reach(address, config)].into_iter().flatten().collect()
    }

    fn answers(&self, address: SocketAddr) -> Finding {
        let answers = match self.kind {
            Kind::Ssh => probe::greeting(address).is_some_and(|line| line.starts_with(GREETING)),
            Kind::Web => probe::is_healthy(address),
            // It answers trusted proxies alone.
            Kind::Proxied => true,
        };
        match answers {
            true => Finding::fine(format!("This tavern is running, and serves {address}.")),
            false => Finding::fault(format!(
                "This tavern is running, but does not answer on {address}. Read its log, and restart it."
            )),
        }
    }

    fn can_open(&self, address: SocketAddr, config: &Config) -> Finding {
        let (setting, port) = (self.setting(), address.port());
        let trouble = match net::try_bind(address) {
            Ok(()) => return self.clash(address, config),
            Err(ListenError::Taken(_)) => format!(
                "Port {port} is already in use by {}. Stop that, or give {setting} another port.",
                self.stranger(address)
            ),
            Err(fault @ ListenError::Forbidden(_)) => format!(
                "{fault} Give {setting} a port above 1023, or the service CAP_NET_BIND_SERVICE."
            ),
            Err(fault) => format!("{fault} Give {setting} an address that this machine has."),
        };
        match self.kind == Kind::Web && config.web == Web::Default {
            true => {
                Finding::fault(format!("{trouble} Until then, SSH is served and browsers are not."))
            }
            false => Finding::fault(trouble),
        }
    }

    /// For a port that is free, which a setting that is opened earlier may ask for too.
    fn clash(&self, address: SocketAddr, config: &Config) -> Finding {
        let earlier = [(Kind::Ssh, Some(config.listen)), (Kind::Web, config.web_address())];
        let mut earlier = earlier.iter().take_while(|(kind, _)| *kind != self.kind);
        let overlaps = |other: SocketAddr| {
            let is_anywhere = other.ip().is_unspecified() || address.ip().is_unspecified();
            other.port() == address.port() && (is_anywhere || other.ip() == address.ip())
        };
        match address.port() {
            0 => Finding::warning("Port 0 picks another port at each start. For friends, set one."),
            port if earlier.any(|(_, other)| other.is_some_and(overlaps)) => {
                Finding::fault(format!(
                    "Another setting asks for port {port} too. Give {} a port of its own.",
                    self.setting()
                ))
            }
            _ => Finding::fine(format!("{address} is free.")),
        }
    }

    fn stranger(&self, address: SocketAddr) -> String {
        // A web server waits to be asked, and a stranger is asked nothing.
        match (self.kind == Kind::Ssh).then(|| probe::greeting(address)).flatten() {
            Some(line) if line.starts_with(GREETING) => "another tavern, with another home".into(),
            Some(line) => format!("another program, which says \"{}\"", text::shorten(&line, 60)),
            None => "another program".into(),
        }
    }

    /// Whether the running server was started with other settings than these.
    fn is_stale(&self) -> Option<Finding> {
        let agree = match (self.wanted, self.open) {
            (Some(wanted), Some(open)) => {
                let everywhere = wanted.ip().is_unspecified() && open.ip().is_unspecified();
                (everywhere || wanted.ip() == open.ip())
                    && [0, open.port()].contains(&wanted.port())
            }
            (wanted, open) => wanted == open,
        };
        let [wanted, open] = [self.wanted, self.open]
            .map(|address| address.map_or("off".into(), |address| address.to_string()));
        (self.is_running && !agree).then(|| {
            Finding::warning(format!(
                "It is set to {wanted}, but in the running tavern it is {open}. Restart the \
                 tavern, or give doctor the flags that it was started with."
            ))
        })
    }

    /// A port on loopback is of use only to a proxy or a tunnel on this machine.
    fn reach(&self, address: SocketAddr, config: &Config) -> Option<Finding> {
        let has_proxy = match self.kind {
            Kind::Proxied => return trust(address, config),
            Kind::Ssh => config.proxy_listen.is_some(),
            Kind::Web => config.public_url.is_some() || config.trusts_proxy(address.ip()),
        };
        let has_tunnel = config.public_address.is_some() && !config.limits.exempt_loopback;
        let only_here = format!("{address} is on loopback, which only this machine can reach.");
        address.ip().to_canonical().is_loopback().then(|| match has_proxy || has_tunnel {
            true => {
                Finding::unknown(format!("{only_here} Friends depend on your proxy or tunnel."))
            }
            false => Finding::fault(format!(
                "{only_here} Set {} = \"[::]:{}\". If a tunnel leads here, set public_address and \
                 exempt_loopback = false.",
                self.setting(),
                address.port()
            )),
        })
    }
}

/// Whether any proxy that could reach `proxy_listen` would be let in.
fn trust(address: SocketAddr, config: &Config) -> Option<Finding> {
    let level = match address.ip() {
        _ if config.trusted_proxies.is_empty() => Level::Fault,
        ip if ip.is_loopback() && !config.trusts_proxy(ip) => Level::Warning,
        _ => return None,
    };
    let text = "The proxy is not among trusted_proxies, so it would be refused. Add its address, \
                such as trusted_proxies = [\"127.0.0.1\"].";
    Some(Finding::new(level, text))
}
