//! What the open games read of the host's: decks, scripts and models.

use super::report::{Finding, Level, Report};
use crate::catalog;
use crate::config::Config;
use crate::engine::Severity;

/// Each finding goes under its game's name.
pub fn add_to(report: &mut Report, config: &Config) {
    for game in catalog::load(&config.game_dirs()).iter().filter(|game| config.opens(game.name)) {
        let findings = game.rules.inspect().into_iter();
        report
            .add(game.name, findings.map(|found| Finding::new(level(found.severity), found.text)));
    }
}

fn level(severity: Severity) -> Level {
    match severity {
        Severity::Fine => Level::Fine,
        Severity::Warning => Level::Warning,
        Severity::Fault => Level::Fault,
    }
}
