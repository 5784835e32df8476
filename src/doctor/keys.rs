//! The folder `keys/`: the host's own keys, and the lists of members and admins.

use std::io::ErrorKind;
use std::path::Path;

use super::files::{Rights, may_write, rights};
use super::report::{Finding, Level};
use crate::config::{Admission, Config};
use crate::engine::count_of;
use crate::lobby::KeyList;
use crate::ssh::KeyFile;

/// `is_new` if no tavern has served from this home.
pub fn host_keys(home: &Path, is_new: bool) -> Vec<Finding> {
    let (files, folder) = (KeyFile::all(home), home.join("keys"));
    let may_make = !folder.exists() || folder.is_dir() && may_write(&folder);
    let mut findings = Vec::from_iter(open_to_all(&folder));
    for file in &files {
        let level = if file.is_needed { Level::Fault } else { Level::Warning };
        let path = file.path.display();
        if !file.is_missing() {
            findings.extend(file.read().err().map(|fault| Finding::new(level, fault)));
            findings.extend(not_private(&file.path));
        } else if !may_make {
            let text =
                format!("{path} is missing, and its folder cannot be written to. Restore it.");
            findings.push(Finding::new(level, text));
        } else if file.is_needed && !is_new {
            findings.push(Finding::warning(format!(
                "{path} is missing. The next start makes a new one, and clients that knew the old \
                 one will warn of an impostor. Restore it from a backup."
            )));
        }
    }
    if findings.is_empty() {
        findings.push(Finding::fine(match files.iter().all(KeyFile::is_missing) {
            true => "There are none yet. The first start makes them.",
            false => "They can be read, and are private.",
        }));
    }
    findings
}

pub fn members(config: &Config) -> Vec<Finding> {
    let mut findings = Vec::new();
    let [members, admins] = ["members", "admins"].map(|name| config.home.join("keys").join(name));
    let path = members.display();
    let [members, admins] = [&members, &admins].map(|file| count_keys(file, &mut findings));
    let add = "Add each one's public key there, a line each, or set entry = \"anyone\".";
    let keys = format!(
        "The files list {} and {}.",
        count_of(members as i64, "member", "members"),
        count_of(admins as i64, "admin", "admins")
    );
    findings.push(match config.entry {
        Admission::Anyone => Finding::fine(format!("Anyone may enter. {keys}")),
        Admission::Members if members == 0 => {
            Finding::fault(format!("Only members may enter, and {path} has no keys. {add}"))
        }
        Admission::Members => Finding::fine(format!("Only members may enter. {keys}")),
        Admission::Invited if members + admins == 0 => {
            Finding::fault(format!("Only members may invite, and {path} has no keys. {add}"))
        }
        Admission::Invited => Finding::fine(format!("Members and their friends may enter. {keys}")),
    });
    findings
}

/// How many keys of a file can be used. What is wrong with the rest is added to `findings`.
fn count_keys(file: &Path, findings: &mut Vec<Finding>) -> usize {
    let path = file.display();
    let list = KeyList::read(file).unwrap_or_else(|fault| {
        if fault.kind() != ErrorKind::NotFound || file.is_symlink() {
            let text = format!("{path} lets nobody in: {fault}. Check who owns it, and its mode.");
            findings.push(Finding::fault(text));
        }
        KeyList::default()
    });
    findings.extend(open_to_all(file));
    for (line, why) in list.faults {
        findings.push(Finding::fault(format!("{path}, line {line}: {why}")));
    }
    for line in list.expired {
        let text = format!("{path}, line {line}: its expiry-time has passed. Renew or remove it.");
        findings.push(Finding::warning(text));
    }
    list.usable
}

fn not_private(key: &Path) -> Option<Finding> {
    let (Rights { mode, .. }, path) = (rights(key)?, key.display());
    (mode & 0o077 != 0).then(|| {
        Finding::fault(format!(
            "{path} has mode {mode:o}, so other accounts could pose as this tavern. Run: chmod 600 {path}"
        ))
    })
}

fn open_to_all(file: &Path) -> Option<Finding> {
    let (Rights { mode, .. }, path) = (rights(file)?, file.display());
    (mode & 0o002 != 0).then(|| {
        Finding::fault(format!(
            "{path} has mode {mode:o}, so any account here could add its own key. Run: chmod go-w {path}"
        ))
    })
}
