//! What a request's headers say of who sent it: the address, the cookie and the site.

use std::net::{IpAddr, SocketAddr};

use axum::http::{HeaderMap, header};

use crate::config::Config;
use crate::lobby::{self, Client, Credential};

/// The longest that browsers keep a cookie. It is renewed with every page.
const COOKIE_DAYS: u32 = 400;

pub struct Caller {
    pub address: IpAddr,
    pub cookie: Option<String>,
    /// What follows `Authorization: Bearer`: a program's counterpart of the SSH user name.
    pub bearer: Option<String>,
    /// The request was made by a page of another site.
    pub is_foreign: bool,
    is_https: bool,
}

impl Caller {
    pub fn new(peer: IpAddr, headers: &HeaderMap, config: &Config) -> Self {
        let peer = peer.to_canonical();
        let first = |name| values(headers, name).next();
        let public_url = config.url("");
        let public_url = public_url.as_deref().unwrap_or_default().trim_end_matches('/');
        let is_https = public_url.starts_with("https:")
            || config.trusts_proxy(peer) && first("x-forwarded-proto") == Some("https");
        let is_own = |origin: &str| {
            let site = origin.split_once("://").map(|(_, site)| site);
            origin.eq_ignore_ascii_case(public_url)
                || site.zip(first("host")).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
        };
        let cookie = values(headers, "cookie")
            .flat_map(|cookies| cookies.split(';'))
            .filter_map(|cookie| cookie.trim().split_once('='))
            .find(|&(name, value)| name == cookie_name(is_https) && lobby::is_cookie(value));
        let bearer = first("authorization").and_then(|value| value.strip_prefix("Bearer "));
        // Programs send no Origin. Browsers always do, and no page can change it.
        let origin = headers.get(header::ORIGIN);
        Self {
            address: address(peer, headers, |address| config.trusts_proxy(address)),
            cookie: cookie.map(|(_, value)| value.into()),
            bearer: bearer.map(|word| word.trim().chars().take(64).collect()),
            is_foreign: origin.is_some_and(|origin| !origin.to_str().is_ok_and(is_own)),
            is_https,
        }
    }

    pub fn client(&self) -> Client {
        let credential = self.cookie.clone().map_or(Credential::NoCookie, Credential::Cookie);
        Client { address: self.address, credential, secret: None, name: None, code: None }
    }

    /// The value of `Set-Cookie`. It is `Lax`, since a link from a chat must bring the cookie.
    pub fn set_cookie(&self) -> String {
        let value = self.cookie.clone().unwrap_or_else(lobby::new_cookie);
        let (name, seconds) = (cookie_name(self.is_https), COOKIE_DAYS * 86_400);
        let secure = if self.is_https { "; Secure" } else { "" };
        format!("{name}={value}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}")
    }
}

/// The prefix keeps a neighbouring subdomain from planting a cookie that it knows.
fn cookie_name(is_https: bool) -> &'static str {
    if is_https { "__Host-tavern" } else { "tavern" }
}

fn values<'a>(headers: &'a HeaderMap, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    headers.get_all(name).into_iter().filter_map(|value| str::from_utf8(value.as_bytes()).ok())
}

/// Each proxy adds its own client to the end of `X-Forwarded-For`, so the list is believed from
/// the end for as long as it names trusted proxies. Whatever comes before, the visitor may have written.
fn address(peer: IpAddr, headers: &HeaderMap, is_trusted: impl Fn(IpAddr) -> bool) -> IpAddr {
    let lists = headers.get_all("x-forwarded-for").into_iter();
    let mut hops = lists.flat_map(|list| list.as_bytes().split(|&byte| byte == b',')).map(|hop| {
        let hop = str::from_utf8(hop).ok()?.trim();
        hop.parse().or(hop.parse().map(|with_port: SocketAddr| with_port.ip())).ok()
    });
    let mut address = peer;
    while is_trusted(address)
        && let Some(Some(hop)) = hops.next_back()
    {
        address = IpAddr::to_canonical(&hop);
    }
    address
}

#[cfg(test)]
mod tests {
    use axum::http::HeaderValue;

    use super::*;

    fn behind(peer: &str, lists: &[&[u8]]) -> String {
        let mut headers = HeaderMap::new();
        for list in lists {
            headers.append("x-forwarded-for", HeaderValue::from_bytes(list).unwrap());
        }
        let is_trusted = |address: IpAddr| address.to_string().starts_with("10.");
        address(peer.parse().unwrap(), &headers, is_trusted).to_string()
    }

    #[test]
    fn only_what_trusted_proxies_added_is_believed() {
        assert_eq!(behind("192.0.2.9", &[b"192.0.2.1"]), "192.0.2.9");
        assert_eq!(behind("10.0.0.1", &[]), "10.0.0.1");
        assert_eq!(behind("10.0.0.1", &[b"127.0.0.1, 192.0.2.1"]), "192.0.2.1");
        assert_eq!(behind("10.0.0.1", &[b"127.0.0.1", b"192.0.2.1:555, 10.0.0.2"]), "192.0.2.1");
        assert_eq!(behind("10.0.0.1", &[b"\xff, ::ffff:192.0.2.1"]), "192.0.2.1");
        assert_eq!(behind("10.0.0.1", &[b"192.0.2.1, unknown"]), "10.0.0.1");
    }
}
