//! The host's settings: `tavern.toml`, and the flags that override it.

mod limits;
mod read;

use std::net::{Ipv6Addr, SocketAddr};
use std::path::PathBuf;

pub use limits::Limits;
pub use read::{ConfigError, parse_listen, parse_pace, read_text};
use serde::Deserialize;

/// What `tavern config` prints, and the manual of every setting.
pub const TEMPLATE: &str = include_str!("tavern.toml");

#[derive(Clone, PartialEq, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    #[serde(skip)]
    pub home: PathBuf,
    pub name: String,
    pub motd: String,
    #[serde(deserialize_with = "read::public_address")]
    pub public_address: Option<(String, Option<u16>)>,
    #[serde(deserialize_with = "read::listen")]
    pub listen: SocketAddr,
    pub entry: Admission,
    pub games: Vec<read::GameName>,
    pub stake: u16,
    #[serde(deserialize_with = "read::pace")]
    pub pace: f64,
    pub log: LogFormat,
    pub seed: Option<u64>,
    pub model_dir: Option<PathBuf>,
    pub limits: Limits,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Admission {
    Anyone,
    Members,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum LogFormat {
    Text,
    Json,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            home: PathBuf::new(),
            name: "The Tavern".into(),
            motd: String::new(),
            public_address: None,
            listen: (Ipv6Addr::UNSPECIFIED, 2222).into(),
            entry: Admission::Anyone,
            games: Vec::new(),
            stake: 5,
            pace: 1.0,
            log: LogFormat::Text,
            seed: None,
            model_dir: None,
            limits: Limits::default(),
        }
    }
}

impl Config {
    /// The command that reaches this tavern, under a user name such as an invite code.
    pub fn ssh_line(&self, user: Option<&str>) -> String {
        let (host, port) = match &self.public_address {
            Some((host, port)) => (host.clone(), *port),
            None if self.listen.ip().is_unspecified() => ("localhost".into(), None),
            None => (self.listen.ip().to_string(), None),
        };
        let user = user.map(|user| format!("{user}@")).unwrap_or_default();
        match port.unwrap_or(self.listen.port()) {
            22 => format!("ssh {user}{host}"),
            port => format!("ssh {user}{host} -p {port}"),
        }
    }

    pub fn game_dirs(&self) -> crate::engine::GameDirs {
        crate::engine::GameDirs { home: Some(self.home.clone()), model_dir: self.model_dir.clone() }
    }
}
