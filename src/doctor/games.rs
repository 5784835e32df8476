//! What the open games read of the host's: decks, scripts and models.

use super::report::{Finding, Level, Report};
use crate::catalog;
use crate::config::Config;
use crate::engine::{self, Severity};

/// Each finding goes under its game's name.
pub fn add_to(report: &mut Report, config: &Config) {
    for game in catalog::load(&config.game_dirs()).iter().filter(|game| config.opens(game.name)) {
        report.add(game.name, game.rules.inspect().into_iter().map(finding));
    }
}

fn finding(engine::Finding { subject, severity, text }: engine::Finding) -> Finding {
    let level = match severity {
        Severity::Fine => Level::Fine,
        Severity::Warning => Level::Warning,
        Severity::Fault => Level::Fault,
    };
    Finding::new(level, if text.contains(&subject) { text } else { format!("{subject}: {text}") })
}
