//! `tavern deck NAME`: every fault of a deck at once.

use super::Failure;
use crate::catalog;
use crate::engine::{GameDirs, Severity, count_of};

pub fn run(name: &str, dirs: &GameDirs) -> Result<(), Failure> {
    // A shell completes `decks/Mine/`.
    let name = std::path::Path::new(name).file_name().and_then(|it| it.to_str()).unwrap_or(name);
    let mut faults = 0;
    for game in catalog::load(dirs) {
        for finding in game.rules.inspect_deck(name).unwrap_or_default() {
            let label = match finding.severity {
                Severity::Fine => "",
                Severity::Warning => "Warning: ",
                Severity::Fault => "Fault: ",
            };
            faults += u32::from(finding.severity == Severity::Fault);
            super::print(&format!("{label}{}\n", finding.text))?;
        }
    }
    match faults {
        0 => Ok(()),
        _ => Err(format!("It cannot be played: {}.", count_of(faults, "fault", "faults")).into()),
    }
}
