//! The lines and links that lead to a table, or back to a traveler.

use crate::config::Config;

#[derive(Clone, PartialEq, Debug)]
pub struct Link {
    pub ssh: String,
    /// `None` with the web off.
    pub url: Option<String>,
}

/// A pass, which is known in full only while the visit that has it lasts.
pub struct Pass {
    pub secret: String,
    pub link: Link,
}

impl Link {
    pub fn to_table(config: &Config, code: &str) -> Self {
        Self { ssh: config.ssh_line(Some(code)), url: config.url(code) }
    }

    /// The secret goes in the link's fragment, which reaches no log. `code` may be empty.
    pub fn with_secret(config: &Config, code: &str, secret: &str) -> Self {
        Self { ssh: config.ssh_line(Some(secret)), url: config.url(&format!("{code}#{secret}")) }
    }

    pub fn lines(&self) -> Vec<String> {
        [self.ssh.clone()].into_iter().chain(self.url.clone()).collect()
    }
}

impl Pass {
    pub fn new(config: &Config, secret: String) -> Self {
        Self { link: Link::with_secret(config, "", &secret), secret }
    }
}
