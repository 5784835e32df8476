//! Reading files as hosts really save them, and saying exactly what is wrong with one.

use std::io;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::path::{Path, PathBuf};

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::{Config, TEMPLATE};
use crate::catalog;
use crate::term::text;

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("Cannot read {0}: {1}.")]
    Unreadable(PathBuf, io::Error),
    #[error("{0}, {1}")]
    Wrong(PathBuf, String),
}

/// A text file in UTF-8, or with a byte-order mark in UTF-16, with every line ended by `\n`.
pub fn read_text(path: &Path) -> io::Result<String> {
    let bytes = std::fs::read(path)?;
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16(&Vec::from_iter(rest.as_chunks().0.iter().copied().map(unit))).ok()
    };
    let text = match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => String::from_utf8(bytes).ok(),
    };
    let text = text.ok_or_else(|| io::Error::other("it is not text in UTF-8; save it as that"))?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

impl Config {
    /// The settings of the tavern in `home`, which need not have a `tavern.toml`.
    pub fn load(home: &Path) -> Result<Self, ConfigError> {
        let path = home.join("tavern.toml");
        let text = match read_text(&path) {
            // A link that leads nowhere may have been what kept the tavern closed.
            Err(fault) if fault.kind() == io::ErrorKind::NotFound && !path.is_symlink() => {
                "".into()
            }
            text => text.map_err(|fault| ConfigError::Unreadable(path.clone(), fault))?,
        };
        let config = Self::parse(&text).map_err(|fault| ConfigError::Wrong(path, fault))?;
        let model_dir = config.model_dir.as_ref().map(|folder| home.join(folder));
        Ok(Self { home: home.into(), model_dir, ..config })
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let config: Self = toml::from_str(text).map_err(|fault| explain(text, &fault))?;
        let name = Some(text::clean(&config.name)).filter(|name| !name.is_empty());
        Ok(Self {
            name: name.unwrap_or(Self::default().name),
            motd: text::clean(&config.motd),
            ..config
        })
    }
}

fn explain(text: &str, fault: &toml::de::Error) -> String {
    let before = fault.span().and_then(|span| text.get(..span.start)).unwrap_or("");
    let number = before.matches('\n').count();
    let typed = text.lines().nth(number).unwrap_or("");
    let line = text::shorten(&text::clean(typed), 60);
    let message =
        ["i64", "u64", "u16"].iter().fold(text::clean(fault.message()), |message, kind| {
            message.replace(&format!("expected {kind}"), "expected a whole number")
        });
    // serde quotes the word that it did not know, and then those that it does.
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    let key = line.split('=').next().unwrap_or("").trim();
    let advice = match quoted.split_first() {
        Some((wrong, _)) if message.starts_with("unknown field") => {
            let right = closest(wrong, defaults().map(|(key, ..)| key).chain(["limits"]));
            let place = match defaults().find(|(key, ..)| *key == right) {
                Some((.., true)) if !quoted[1..].contains(&right) => ", under [limits]",
                Some((.., false)) if !quoted[1..].contains(&right) => ", above [limits]",
                _ => "",
            };
            format!("there is no setting {wrong} here. Did you mean {right}{place}?")
        }
        Some((wrong, known)) if message.starts_with("unknown variant") => {
            format!("{message}. Did you mean \"{}\"?", closest(wrong, known.iter().copied()))
        }
        _ if typed.contains(['\u{a0}', '“', '”', '‘', '’']) => {
            format!(
                "{message}. The line has a no-break space or a curly quote: type it again plainly."
            )
        }
        _ => match defaults().find(|(known, ..)| *known == key) {
            Some((_, example, _)) => {
                format!("{}. For example: {example}", message.trim_end_matches('.'))
            }
            None => format!("{message}. `tavern config` prints a file that works."),
        },
    };
    format!("line {} ({line}): {advice}", number + 1)
}

/// Each setting's key, its line in the template, and whether it is a limit.
fn defaults() -> impl Iterator<Item = (&'static str, &'static str, bool)> {
    let (general, limits) = TEMPLATE.split_once("\n[limits]").unwrap_or((TEMPLATE, ""));
    let lines = general.lines().map(|line| (line, false)).chain(limits.lines().map(|l| (l, true)));
    lines.filter_map(|(line, is_limit)| {
        let line = line.trim_start_matches("# ");
        Some((line.split_once(" = ")?.0, line, is_limit))
    })
}

fn closest<'a>(wrong: &str, known: impl Iterator<Item = &'a str>) -> &'a str {
    let likeness = |word: &&str| strsim::jaro_winkler(&wrong.to_lowercase(), word);
    known.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or("")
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

pub(super) fn pace<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    parse_pace(&f64::deserialize(from)?.to_string()).map_err(D::Error::custom)
}

pub(super) fn public_address<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<Option<(String, Option<u16>)>, D::Error> {
    let text = String::deserialize(from)?;
    let is_host = |host: &str| host.chars().all(|c| c.is_alphanumeric() || ".-_".contains(c));
    if let Ok(address) = text.parse::<SocketAddr>() {
        return Ok(Some((address.ip().to_string(), Some(address.port()))));
    }
    match text.split_once(':').map(|(host, port)| (host, port.parse())) {
        _ if text.is_empty() => Ok(None),
        _ if is_host(&text) || text.parse::<IpAddr>().is_ok() => Ok(Some((text, None))),
        Some((host, Ok(port))) if is_host(host) => Ok(Some((host.into(), Some(port)))),
        _ => Err(D::Error::custom("that is not HOST or HOST:PORT, such as tavern.example.com:22")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_template_holds_every_default() {
        assert_eq!(Config::parse(TEMPLATE), Ok(Config::default()));
        for table in ["", "[limits]\n"] {
            let fault = toml::from_str::<Config>(&format!("{table}x = 1")).unwrap_err();
            for key in fault.message().split('`').skip(3).step_by(2).filter(|key| *key != "limits")
            {
                assert!(defaults().any(|(known, ..)| known == key), "{key} is not in the template");
            }
        }
    }

    #[test]
    fn a_fault_is_named_with_its_line_and_the_nearest_right_thing() {
        for (text, wanted) in [
            (
                "\nmtod = 'hi'",
                "line 2 (mtod = 'hi'): there is no setting mtod here. Did you mean motd?",
            ),
            ("watchers = 3", "Did you mean watchers, under [limits]?"),
            (
                "[limits]\n\nname = 'x'",
                "line 3 (name = 'x'): there is no setting name here. Did you mean name, above",
            ),
            ("entry = 'member'", "Did you mean \"members\"?"),
            ("games = ['pigg']", "Did you mean pig?"),
            ("stake = 'five'", "For example: stake = 5"),
            ("name\u{a0}= 'x'", "no-break space"),
            ("name = “x”", "curly quote"),
            ("pace = -1", "from 0 to 100"),
            ("listen = '2222'", "ADDR:PORT"),
            ("public_address = 'ssh://x'", "HOST:PORT"),
            ("[limits]\nvisits = 0", "line 2 (visits = 0): a limit is a whole number from 1"),
        ] {
            let fault = Config::parse(text).unwrap_err();
            assert!(fault.contains(wanted), "{fault}");
        }
    }

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        let home = tempfile::tempdir().unwrap();
        let text = "\u{feff}# mine\r\n\r\nname = \"Café\"\r\n";
        for bytes in [text.into(), Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))] {
            std::fs::write(home.path().join("tavern.toml"), bytes).unwrap();
            assert_eq!(Config::load(home.path()).unwrap().name, "Café");
        }
    }

    #[test]
    fn the_line_for_friends_follows_the_public_address() {
        let line = |address: &str| {
            Config::parse(&format!("public_address = '{address}'")).unwrap().ssh_line(Some("a-b-c"))
        };
        assert_eq!(line(""), "ssh a-b-c@localhost -p 2222");
        assert_eq!(line("inn.example"), "ssh a-b-c@inn.example -p 2222");
        assert_eq!(line("inn.example:22"), "ssh a-b-c@inn.example");
        assert_eq!(line("[2001:db8::1]:7"), "ssh a-b-c@2001:db8::1 -p 7");
    }
}
