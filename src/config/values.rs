//! The kinds of value that settings and flags take, each with what to say when one is wrong.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::str::FromStr;

use clap::ValueEnum;
use ipnet::IpNet;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::catalog;

/// Who may enter.
#[derive(Clone, Copy, PartialEq, Eq, Debug, ValueEnum)]
pub enum Admission {
    Anyone,
    /// Members, and the friends whom they invite to a table.
    Invited,
    Members,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// Where browsers are served.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Deserialize)]
#[serde(try_from = "String")]
pub enum Web {
    /// The host did not say, so a port that is taken is no reason to stop.
    Default,
    At(SocketAddr),
    Off,
}

impl FromStr for Web {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "" => Ok(Self::Default),
            _ if text.eq_ignore_ascii_case("off") => Ok(Self::Off),
            _ => parse_listen(text)
                .map(Self::At)
                .map_err(|_| "that is neither off nor ADDR:PORT, such as 0.0.0.0:8222".into()),
        }
    }
}

impl TryFrom<String> for Web {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// A network such as `10.0.0.0/8`, or one address.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Network(IpNet);

impl Network {
    pub fn contains(self, address: IpAddr) -> bool {
        self.0.contains(&address.to_canonical())
    }
}

impl TryFrom<String> for Network {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
        network.map(Self).map_err(|_| "that is not an address or a network, such as 10.0.0.0/8")
    }
}

/// The name of a game in the catalog.
#[derive(Clone, PartialEq, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct GameName(pub String);

impl TryFrom<String> for GameName {
    type Error = crate::engine::Refusal;

    fn try_from(word: String) -> Result<Self, Self::Error> {
        catalog::find(&word, &*catalog::GAMES).map(|game| Self(game.name.into()))
    }
}

pub fn parse_listen(text: &str) -> Result<SocketAddr, String> {
    let address = text.to_socket_addrs().ok().and_then(|all| all.min());
    address.ok_or_else(|| "that is not ADDR:PORT, such as 0.0.0.0:2222 or [::1]:2222".into())
}

pub fn parse_pace(text: &str) -> Result<f64, String> {
    let pace = text.parse().ok().filter(|pace| (0.0..=100.0).contains(pace));
    pace.ok_or_else(|| "the pace is a number from 0 to 100".into())
}

pub(super) fn listen<'de, D: Deserializer<'de>>(from: D) -> Result<SocketAddr, D::Error> {
    parse_listen(&String::deserialize(from)?).map_err(D::Error::custom)
}

pub(super) fn optional_listen<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<Option<SocketAddr>, D::Error> {
    let text = Some(String::deserialize(from)?).filter(|text| !text.is_empty());
    text.as_deref().map(parse_listen).transpose().map_err(D::Error::custom)
}

pub(super) fn pace<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    parse_pace(&f64::deserialize(from)?.to_string()).map_err(D::Error::custom)
}

/// One of a few words. A wrong one is answered with the nearest.
pub(super) fn choice<'de, D: Deserializer<'de>, T: ValueEnum>(from: D) -> Result<T, D::Error> {
    let word = String::deserialize(from)?;
    T::from_str(&word, false).map_err(|_| {
        let known = Vec::from_iter(T::value_variants().iter().filter_map(T::to_possible_value));
        let known = Vec::from_iter(known.iter().map(|value| value.get_name()));
        let (all, nearest) = (crate::engine::list(&known, "or"), closest(&word, &known));
        D::Error::custom(match likeness(&word, nearest) > 0.5 {
            true => format!("it is {all}. Did you mean \"{nearest}\"?"),
            false => format!("it is {all}"),
        })
    })
}

pub(super) fn closest<'a>(wrong: &str, known: &[&'a str]) -> &'a str {
    known
        .iter()
        .copied()
        .max_by(|a, b| likeness(wrong, a).total_cmp(&likeness(wrong, b)))
        .unwrap_or("")
}

fn likeness(typed: &str, known: &str) -> f64 {
    strsim::jaro_winkler(&typed.to_lowercase(), known)
}

pub(super) fn public_address<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<Option<(String, Option<u16>)>, D::Error> {
    let text = String::deserialize(from)?;
    match host_and_port(&text) {
        _ if text.is_empty() => Ok(None),
        Some(address) => Ok(Some(address)),
        None => {
            Err(D::Error::custom("that is not HOST or HOST:PORT, such as tavern.example.com:22"))
        }
    }
}

/// Has no path, since the page's routes start at the root.
pub(super) fn public_url<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    let text = String::deserialize(from)?.to_lowercase();
    let url = text.trim_end_matches('/');
    let is_ipv6 = |host: &str| format!("{host}:0").parse::<SocketAddr>().is_ok();
    match url.split_once("://") {
        _ if text.is_empty() => Ok(None),
        Some(("http" | "https", host)) if host_and_port(host).is_some() || is_ipv6(host) => {
            Ok(Some(url.into()))
        }
        _ => Err(D::Error::custom(
            "that is not a site's address, such as https://tavern.example.org",
        )),
    }
}

fn host_and_port(text: &str) -> Option<(String, Option<u16>)> {
    let is_host = |host: &str| host.chars().all(|c| c.is_alphanumeric() || ".-_".contains(c));
    if let Ok(address) = text.parse::<SocketAddr>() {
        return Some((address.ip().to_string(), Some(address.port())));
    }
    if is_host(text) || text.parse::<IpAddr>().is_ok() {
        return Some((text.into(), None));
    }
    let (host, port) = text.split_once(':').filter(|(host, _)| is_host(host))?;
    Some((host.into(), Some(port.parse().ok()?)))
}
