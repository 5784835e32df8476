//! The options before a key that say where, until when or how it may log in. Each is enforced, or
//! the key is refused. Other options limit a shell, which the tavern never gives.

use std::net::IpAddr;

use jiff::civil::{DateTime, date};

use crate::config::Network;

#[derive(Default)]
pub struct Restrictions {
    /// One list of patterns for each `from`. All must allow the address.
    from: Vec<Vec<Pattern>>,
    /// Seconds since 1970.
    expiry: Vec<i64>,
}

#[derive(PartialEq, Debug, thiserror::Error)]
pub enum Unenforceable {
    #[error("the tavern cannot enforce {0}. List the key itself, without that option")]
    Option(String),
    #[error("from= takes addresses, such as from=\"10.0.0.0/8,192.168.1.*\", and not {0:?}")]
    Pattern(String),
    #[error("expiry-time= takes YYYYMMDD[HHMM[SS]], in UTC, and not {0:?}")]
    Time(String),
}

#[derive(PartialEq, Debug, thiserror::Error)]
pub enum Violation {
    #[error("this key was refused, because it came from an address that its from= does not allow")]
    Address,
    #[error("this key was refused, because its expiry-time has passed")]
    Expired,
}

impl Restrictions {
    pub fn parse<'a>(options: impl Iterator<Item = &'a str>) -> Result<Self, Unenforceable> {
        let mut all = Self::default();
        for option in options {
            let (name, value) = option.split_once('=').unwrap_or((option, ""));
            let value = value.trim_matches('"');
            match name.to_lowercase().as_str() {
                "from" => {
                    all.from.push(value.split(',').map(Pattern::parse).collect::<Result<_, _>>()?)
                }
                "expiry-time" => {
                    all.expiry.push(time(value).ok_or_else(|| Unenforceable::Time(value.into()))?);
                }
                "cert-authority" | "principals" | "verify-required" => {
                    return Err(Unenforceable::Option(name.into()));
                }
                _ => {}
            }
        }
        Ok(all)
    }

    /// With no address, only the time is checked.
    pub fn check(&self, address: Option<IpAddr>, now: i64) -> Result<(), Violation> {
        if self.expiry.iter().any(|&expiry| now > expiry) {
            return Err(Violation::Expired);
        }
        let Some(address) = address else { return Ok(()) };
        let allows = |patterns: &Vec<Pattern>| {
            let mut matching =
                patterns.iter().filter(|pattern| pattern.matches(address)).peekable();
            matching.peek().is_some() && matching.all(|pattern| !pattern.negated)
        };
        if self.from.iter().all(allows) { Ok(()) } else { Err(Violation::Address) }
    }
}

fn time(text: &str) -> Option<i64> {
    let digits = text.trim_end_matches(['Z', 'z']);
    [8, 12, 14].contains(&digits.len()).then_some(())?;
    let time = DateTime::strptime("%Y%m%d%H%M%S", format!("{digits:0<14}")).ok()?;
    Some(time.duration_since(date(1970, 1, 1).into()).as_secs())
}

struct Pattern {
    negated: bool,
    addresses: Addresses,
}

enum Addresses {
    Network(Network),
    /// The text of an address, with `*` and `?`.
    Wildcard(String),
}

impl Pattern {
    /// A host's name is refused, since the tavern looks up none.
    fn parse(text: &str) -> Result<Self, Unenforceable> {
        let (negated, rest) = (text.trim().starts_with('!'), text.trim().trim_start_matches('!'));
        let radix = if rest.contains(':') { 16 } else { 10 };
        let is_wildcard = rest.contains(['*', '?'])
            && rest.chars().all(|c| c.is_digit(radix) || ".:*?".contains(c));
        let addresses = match Network::try_from(rest.to_owned()) {
            Ok(network) => Addresses::Network(network),
            Err(_) if is_wildcard => Addresses::Wildcard(rest.to_lowercase()),
            Err(_) => return Err(Unenforceable::Pattern(text.into())),
        };
        Ok(Self { negated, addresses })
    }

    fn matches(&self, address: IpAddr) -> bool {
        match &self.addresses {
            Addresses::Network(network) => network.contains(address),
            Addresses::Wildcard(pattern) => {
                fits(pattern.as_bytes(), address.to_canonical().to_string().as_bytes())
            }
        }
    }
}

fn fits(pattern: &[u8], text: &[u8]) -> bool {
    match (pattern, text) {
        ([b'*', rest @ ..], _) => (0..=text.len()).any(|skipped| fits(rest, &text[skipped..])),
        ([wanted, pattern @ ..], [found, text @ ..]) => {
            (*wanted == b'?' || wanted == found) && fits(pattern, text)
        }
        _ => pattern.is_empty() && text.is_empty(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(option: &str) -> Result<Restrictions, Unenforceable> {
        Restrictions::parse([option].into_iter())
    }

    #[test]
    fn from_allows_the_addresses_that_sshd_would() {
        for (option, allowed, refused) in [
            (r#"from="10.1.2.3""#, "::ffff:10.1.2.3", "10.1.2.30"),
            (r#"FROM="10.0.0.0/8,!10.9.0.0/16""#, "10.1.2.3", "10.9.2.3"),
            (r#"from="192.168.?.*""#, "192.168.1.20", "192.168.10.2"),
            (r#"from="2001:DB8:*,::1""#, "2001:db8::7", "2001:db9::7"),
            (r#"from="!10.*,*""#, "11.0.0.1", "10.0.0.1"),
        ] {
            let check = |address: &str| parse(option).unwrap().check(address.parse().ok(), 0);
            assert_eq!(
                (check(allowed), check(refused)),
                (Ok(()), Err(Violation::Address)),
                "{option}"
            );
        }
    }

    #[test]
    fn a_key_works_until_its_expiry_time() {
        for (time, expiry) in [("19700102", 86_400), ("197001010102Z", 3720), ("19700101000005", 5)]
        {
            let check = |now| parse(&format!("expiry-time=\"{time}\"")).unwrap().check(None, now);
            assert_eq!((check(expiry), check(expiry + 1)), (Ok(()), Err(Violation::Expired)));
        }
        assert_eq!(parse("expiry-time=99991231").unwrap().check(None, 0), Ok(()));
    }

    #[test]
    fn what_cannot_be_enforced_refuses_the_key() {
        for option in [
            "cert-authority",
            "verify-required",
            "from",
            r#"from="!*.example.de,*""#,
            "from=“10.0.0.1”",
            r#"expiry-time="2030-01-01""#,
            r#"expiry-time="20301301""#,
        ] {
            assert!(parse(option).is_err(), "{option}");
        }
    }
}
