//! The files `keys/admins` and `keys/members`. They are read whenever a key must be looked up, so a
//! change needs no restart.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::config::{Admission, Config};
use crate::text_file;

pub struct Keyring {
    folder: PathBuf,
    closed: bool,
}

/// A key is given as the base64 of its public half, as it stands in an authorized_keys line.
impl Keyring {
    pub fn new(config: &Config) -> Self {
        Self { folder: config.home.join("keys"), closed: config.entry != Admission::Anyone }
    }

    pub fn is_admin(&self, key: Option<&str>) -> bool {
        key.is_some_and(|key| holds(&self.folder.join("admins"), key))
    }

    pub fn admits(&self, key: Option<&str>) -> bool {
        let is_member = || key.is_some_and(|key| holds(&self.folder.join("members"), key));
        !self.closed || is_member() || self.is_admin(key)
    }

    /// Logs what is wrong with the files, for the host to see at start.
    pub fn check(&self) {
        for (name, needed) in [("admins", false), ("members", self.closed)] {
            let path = self.folder.join(name);
            match text_file::read_keys(&path) {
                Err(fault) if fault.kind() == ErrorKind::NotFound && !needed => {}
                Err(fault) => tracing::warn!("{} lets nobody in: {fault}", path.display()),
                Ok(text) => {
                    for (number, _) in lines(&text).filter(|(_, line)| key_of(line).is_none()) {
                        tracing::warn!("{}, line {number}: not a public key", path.display());
                    }
                }
            }
        }
    }
}

/// A file that cannot be read holds no key.
fn holds(path: &Path, key: &str) -> bool {
    let text = text_file::read_keys(path).unwrap_or_default();
    lines(&text).any(|(_, line)| key_of(line) == Some(key))
}

fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}').trim());
    (1..).zip(lines).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

/// The key on a line of `[OPTIONS] TYPE KEY [COMMENT]`. Options are passed over; within their
/// quotes there may be spaces, and even other keys.
fn key_of(line: &str) -> Option<&str> {
    let (mut quoted, mut escaped) = (false, false);
    let fields = line.split(|c: char| {
        quoted ^= c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        c.is_whitespace() && !quoted
    });
    let mut fields = fields.filter(|field| !field.is_empty()).skip(1).take(2);
    // The encoding of every key begins with the length of its type's name.
    fields.find(|field| field.starts_with("AAAA"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_found_behind_options_and_nowhere_else() {
        for line in [
            "ssh-ed25519 AAAAkey",
            "ssh-ed25519\tAAAAkey  ann's \"laptop",
            r#"no-pty,command="echo \" AAAAother x" ssh-ed25519 AAAAkey AAAAcomment"#,
        ] {
            assert_eq!(key_of(line), Some("AAAAkey"), "{line}");
        }
        assert_eq!(key_of("this is not AAAAkey"), None);
    }
}
