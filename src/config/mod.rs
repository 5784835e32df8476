//! The host's settings: `tavern.toml`, and the flags that override it.

mod advice;
mod limits;
#[cfg(test)]
mod tests;
mod values;

use std::io;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::path::{Path, PathBuf};

pub use advice::TEMPLATE;
pub use limits::Limits;
use serde::Deserialize;
pub use values::{Admission, LogFormat, Network, Web, parse_listen, parse_pace};

use crate::term::text;
use crate::text_file;

const WEB_PORT: u16 = 8222;
/// A file with more wrong lines than this is hardly meant as settings.
const MOST_FAULTS: usize = 10;

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("Cannot read {0}: {1}.")]
    Unreadable(PathBuf, io::Error),
    #[error("{0}, {1}")]
    Wrong(PathBuf, String),
}

#[derive(Clone, PartialEq, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    #[serde(skip)]
    pub home: PathBuf,
    /// This machine on its local network, for invitations when there is no `public_address`.
    #[serde(skip)]
    pub local_address: Option<IpAddr>,
    pub name: String,
    pub motd: String,
    #[serde(deserialize_with = "values::public_address")]
    pub public_address: Option<(String, Option<u16>)>,
    #[serde(deserialize_with = "values::listen")]
    pub listen: SocketAddr,
    pub web: Web,
    /// With no slash at its end.
    #[serde(deserialize_with = "values::public_url")]
    pub public_url: Option<String>,
    /// A second port for SSH, on which each connection starts with a PROXY header.
    #[serde(deserialize_with = "values::optional_listen")]
    pub proxy_listen: Option<SocketAddr>,
    pub trusted_proxies: Vec<Network>,
    #[serde(deserialize_with = "values::choice")]
    pub entry: Admission,
    pub games: Vec<values::GameName>,
    #[serde(deserialize_with = "text_file::whole_number")]
    pub stake: u16,
    #[serde(deserialize_with = "values::pace")]
    pub pace: f64,
    #[serde(deserialize_with = "values::choice")]
    pub log: LogFormat,
    #[serde(deserialize_with = "text_file::whole_number")]
    pub seed: Option<u64>,
    pub model_dir: Option<PathBuf>,
    pub limits: Limits,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            home: PathBuf::new(),
            local_address: None,
            name: "The Tavern".into(),
            motd: String::new(),
            public_address: None,
            listen: (Ipv6Addr::UNSPECIFIED, 2222).into(),
            web: Web::Default,
            public_url: None,
            proxy_listen: None,
            trusted_proxies: Vec::new(),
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
    /// The settings of the tavern in `home`, which need not have a `tavern.toml`.
    pub fn load(home: &Path) -> Result<Self, ConfigError> {
        let (config, faults) = Self::load_leniently(home);
        faults.into_iter().next().map_or(Ok(config), Err)
    }

    /// The settings without the lines that are wrong, and the fault of each.
    pub fn load_leniently(home: &Path) -> (Self, Vec<ConfigError>) {
        let path = home.join("tavern.toml");
        let (config, faults) = match text_file::read(&path) {
            Ok(file) => {
                let (config, faults) = Self::parse_leniently(&file);
                let wrong = |fault| ConfigError::Wrong(path.clone(), fault);
                (config, faults.into_iter().map(wrong).collect())
            }
            // A broken link is an error, since the file that it led to may have limited entry.
            Err(fault) if fault.kind() == io::ErrorKind::NotFound && !path.is_symlink() => {
                (Self::default(), Vec::new())
            }
            Err(fault) => (Self::default(), vec![ConfigError::Unreadable(path, fault)]),
        };
        let model_dir = config.model_dir.as_ref().map(|folder| home.join(folder));
        (Self { home: home.into(), model_dir, ..config }, faults)
    }

    pub fn parse(file: &str) -> Result<Self, String> {
        let (config, faults) = Self::parse_leniently(file);
        faults.into_iter().next().map_or(Ok(config), Err)
    }

    /// The parser stops at a fault, so that line is blanked and the file is read again.
    fn parse_leniently(file: &str) -> (Self, Vec<String>) {
        let (mut lines, mut faults) = (Vec::from_iter(file.split('\n')), Vec::new());
        while faults.len() < MOST_FAULTS {
            let file = lines.join("\n");
            let fault = match text_file::parse_toml::<Self>(&file) {
                Ok(config) => return (config.cleaned(), faults),
                Err(fault) => fault,
            };
            faults.push(advice::explain(&file, &fault));
            // Only a whole setting can be left out. Without a heading, or a piece of a list, the
            // lines after it would look wrong too.
            let line = std::mem::take(&mut lines[fault.line - 1]);
            if !line.contains('=') || line.matches('[').count() > line.matches(']').count() {
                break;
            }
        }
        (Self::default(), faults)
    }

    fn cleaned(self) -> Self {
        let name = Some(text::clean(&self.name)).filter(|name| !name.is_empty());
        Self { name: name.unwrap_or(Self::default().name), motd: text::clean(&self.motd), ..self }
    }

    /// The command that reaches this tavern, under a user name such as an invite code.
    pub fn ssh_line(&self, user: Option<&str>) -> String {
        let host = self.public_host(self.listen);
        let port = self.public_address.as_ref().and_then(|(_, port)| *port);
        let user = user.map(|user| format!("{user}@")).unwrap_or_default();
        match port.unwrap_or(self.listen.port()) {
            22 => format!("ssh {user}{host}"),
            port => format!("ssh {user}{host} -p {port}"),
        }
    }

    /// Where to serve browsers. Ask before `listen` is given the port that was picked for it.
    pub fn web_address(&self) -> Option<SocketAddr> {
        match self.web {
            Web::Default if self.listen.port() == 0 => Some(self.listen),
            Web::Default => Some((self.listen.ip(), WEB_PORT).into()),
            Web::At(address) => Some(address),
            Web::Off => None,
        }
    }

    /// The link to a path such as an invite code, unless the web is off.
    pub fn url(&self, path: &str) -> Option<String> {
        let web = self.web_address()?;
        if let Some(site) = &self.public_url {
            return Some(format!("{site}/{path}"));
        }
        let host = self.public_host(web);
        let host = if host.contains(':') { format!("[{host}]") } else { host };
        Some(match web.port() {
            80 => format!("http://{host}/{path}"),
            port => format!("http://{host}:{port}/{path}"),
        })
    }

    /// The name or address by which friends reach a socket of this machine.
    fn public_host(&self, socket: SocketAddr) -> String {
        match &self.public_address {
            Some((host, _)) => host.clone(),
            None if socket.ip().is_unspecified() => {
                self.local_address.map_or("localhost".into(), |ip| ip.to_string())
            }
            None => socket.ip().to_string(),
        }
    }

    pub fn trusts_proxy(&self, address: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|network| network.contains(address))
    }

    pub fn opens(&self, game: &str) -> bool {
        self.games.is_empty() || self.games.iter().any(|open| open.0 == game)
    }

    pub fn game_dirs(&self) -> crate::engine::GameDirs {
        crate::engine::GameDirs { home: Some(self.home.clone()), model_dir: self.model_dir.clone() }
    }
}
