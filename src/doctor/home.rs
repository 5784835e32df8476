//! The home itself: its settings, its folder and its database.

use std::path::Path;

use indicatif::DecimalBytes;

use super::files::{may_write, nearest_existing, rights};
use super::report::Finding;
use crate::config::ConfigError;
use crate::engine::list;
use crate::ssh::KeyFile;
use crate::store::{Condition, OpenError};

/// What a server writes to.
const WRITTEN: [&str; 4] = ["tavern.db", "tavern.db-wal", "tavern.db-shm", "tavern.lock"];

pub fn settings(home: &Path, wrong: &[ConfigError]) -> Vec<Finding> {
    if !wrong.is_empty() {
        let rest = Finding::unknown("The checks below take defaults for what could not be read.");
        return wrong.iter().map(Finding::fault).chain([rest]).collect();
    }
    vec![Finding::fine(match home.join("tavern.toml").exists() {
        true => "Every line of tavern.toml is understood.",
        false => "There is no tavern.toml, so the defaults hold. `tavern config` prints one.",
    })]
}

pub fn folder(home: &Path) -> Vec<Finding> {
    let nearest = nearest_existing(home);
    let advice = "Run doctor as the account that runs the tavern, or give another --home.";
    if !nearest.is_dir() {
        let nearest = nearest.display();
        return vec![Finding::fault(format!("{nearest} is not a folder. Give another --home."))];
    }
    let written = WRITTEN.map(|name| home.join(name));
    let written = written.iter().map(AsRef::as_ref).filter(|file: &&Path| file.exists());
    let closed = Vec::from_iter([nearest].into_iter().chain(written).filter(|p| !may_write(p)));
    if !closed.is_empty() {
        let closed = list(closed.iter().map(|path| path.display()), "or");
        return vec![Finding::fault(format!("This account may not write to {closed}. {advice}"))];
    }
    let state = if nearest == home { "can be written to" } else { "is made at the first start" };
    [Finding::fine(format!("{} {state}.", home.display()))]
        .into_iter()
        .chain(owners(home))
        .collect()
}

/// Files that root has copied in, which root's doctor can read and the tavern's account cannot.
fn owners(home: &Path) -> Option<Finding> {
    let owner = rights(home)?.owner;
    let keys = KeyFile::all(home).map(|file| file.path);
    let private = WRITTEN.map(|name| home.join(name)).into_iter().chain(keys);
    let foreign = private.filter(|file| rights(file).is_some_and(|rights| rights.owner != owner));
    let foreign =
        list(foreign.filter_map(|file| Some(file.file_name()?.display().to_string())), "and");
    (owner != 0 && !foreign.is_empty()).then(|| {
        Finding::warning(format!(
            "The home's owner does not own {foreign}. If the tavern runs as that account: \
             chown -R {owner} {}",
            home.display()
        ))
    })
}

pub fn database(inspected: &Result<Condition, OpenError>) -> Finding {
    match inspected {
        Ok(Condition::NotMade) => Finding::fine("There is none yet. The first start makes it."),
        Ok(Condition::Sound { bytes, is_old }) => {
            let upgrade = "It is of an older format, which this release upgrades when it starts.";
            let upgrade = if *is_old { upgrade } else { "" };
            Finding::fine(format!(
                "tavern.db is sound, and has {}. {upgrade}",
                DecimalBytes(*bytes)
            ))
        }
        Ok(Condition::Unchecked) => Finding::unknown(
            "tavern.db has a log that cannot be read without writing. `tavern backup FILE` checks it.",
        ),
        Err(fault) => Finding::fault(fault),
    }
}
