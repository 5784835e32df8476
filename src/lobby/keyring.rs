//! The files `keys/admins` and `keys/members`. They are read whenever a key is looked up, so a
//! change needs no restart.
//!
//! A key is given as the base64 of its public half, as it stands in an authorized_keys line.

mod authorized_keys;
mod restrictions;

use std::collections::HashSet;
use std::io::{self, ErrorKind};
use std::net::IpAddr;
use std::path::{Path, PathBuf};

use authorized_keys::Entry;
use parking_lot::Mutex;

use crate::config::{Admission, Config};
use crate::store::now;
use crate::text_file;

pub struct Keyring {
    admins: PathBuf,
    members: PathBuf,
    closed: bool,
    /// So that a stranger cannot fill the log by having the files read.
    logged: Mutex<HashSet<String>>,
}

/// What one of the files holds, as its host would want to know.
#[derive(Default)]
pub struct KeyList {
    pub usable: usize,
    /// The lines of keys whose time has passed.
    pub expired: Vec<usize>,
    /// Each line that cannot be used, and why.
    pub faults: Vec<(usize, String)>,
}

impl KeyList {
    pub fn read(file: &Path) -> io::Result<Self> {
        let mut list = Self::default();
        for (line, entry) in authorized_keys::parse(&text_file::read_keys(file)?) {
            match entry.map(|entry| entry.restrictions.check(None, now())) {
                Ok(Ok(())) => list.usable += 1,
                Ok(Err(_)) => list.expired.push(line),
                Err(why) => list.faults.push((line, why.to_string())),
            }
        }
        Ok(list)
    }
}

impl Keyring {
    pub fn new(config: &Config) -> Self {
        let file = |name| config.home.join("keys").join(name);
        let closed = config.entry != Admission::Anyone;
        Self { admins: file("admins"), members: file("members"), closed, logged: Mutex::default() }
    }

    pub fn is_admin(&self, key: Option<&str>, from: IpAddr) -> bool {
        key.is_some_and(|key| self.allows(&self.admins, key, Some(from)))
    }

    /// Whether this key, or no key, is enough to come in from this address.
    pub fn admits(&self, key: Option<&str>, from: IpAddr) -> bool {
        !self.closed || key.is_some_and(|key| self.either_allows(key, Some(from)))
    }

    /// Whether a member or an admin has this key, wherever they may be. For their friends' sake,
    /// and not to let the key's holder in.
    pub fn is_member(&self, key: &str) -> bool {
        self.either_allows(key, None)
    }

    /// Logs what is wrong with the files, for the host to see at start.
    pub fn check(&self) {
        self.read(&self.admins);
        self.read(&self.members);
    }

    fn either_allows(&self, key: &str, from: Option<IpAddr>) -> bool {
        self.allows(&self.members, key, from) || self.allows(&self.admins, key, from)
    }

    fn allows(&self, file: &Path, key: &str, from: Option<IpAddr>) -> bool {
        self.read(file).iter().filter(|(_, entry)| entry.key == key).any(|(line, entry)| {
            let allowed = entry.restrictions.check(from, now());
            let place = format!("{}, line {line}", file.display());
            allowed.inspect_err(|why| self.warn_once(format!("{place}: {why}"))).is_ok()
        })
    }

    /// The keys that can be used, each with its line. A file that cannot be read holds none.
    fn read(&self, file: &Path) -> Vec<(usize, Entry)> {
        let is_needed = self.closed && file == self.members;
        let text = text_file::read_keys(file).unwrap_or_else(|fault| {
            if is_needed || fault.kind() != ErrorKind::NotFound {
                self.warn_once(format!("{} lets nobody in: {fault}", file.display()));
            }
            String::new()
        });
        let usable = |(line, entry): (usize, Result<Entry, _>)| {
            let warn = |why| self.warn_once(format!("{}, line {line}: {why}", file.display()));
            Some((line, entry.map_err(warn).ok()?))
        };
        authorized_keys::parse(&text).into_iter().filter_map(usable).collect()
    }

    fn warn_once(&self, warning: String) {
        if self.logged.lock().insert(warning.clone()) {
            tracing::warn!("{warning}");
        }
    }
}
