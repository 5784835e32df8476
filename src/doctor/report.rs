//! What the checks found, and how it is printed.

use std::fmt::Display;

use serde::Serialize;
use serde_json::json;

use crate::term::text;

/// The width of the two columns before a finding's text.
const MARGIN: u16 = 24;

#[derive(Clone, Copy, PartialEq, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Fine,
    /// The tavern works, but perhaps not for everyone, or not for long.
    Warning,
    Fault,
    /// It cannot be seen from this machine.
    Unknown,
}

/// What is so, and what to do if that is not fine.
pub struct Finding {
    pub level: Level,
    pub text: String,
}

impl Finding {
    pub fn fine(text: impl Display) -> Self {
        Self::new(Level::Fine, text)
    }

    pub fn warning(text: impl Display) -> Self {
        Self::new(Level::Warning, text)
    }

    pub fn fault(text: impl Display) -> Self {
        Self::new(Level::Fault, text)
    }

    pub fn unknown(text: impl Display) -> Self {
        Self::new(Level::Unknown, text)
    }

    /// The text may quote a file or another program, so it is cleaned.
    pub fn new(level: Level, text: impl Display) -> Self {
        Self { level, text: text::clean(&text.to_string()) }
    }
}

/// Each finding, under the name of its check.
#[derive(Default)]
pub struct Report(Vec<(&'static str, Finding)>);

impl Report {
    pub fn add(&mut self, name: &'static str, findings: impl IntoIterator<Item = Finding>) {
        self.0.extend(findings.into_iter().map(|finding| (name, finding)));
    }

    pub fn faults(&self) -> usize {
        self.0.iter().filter(|(_, finding)| finding.level == Level::Fault).count()
    }

    pub fn text(&self, columns: u16) -> String {
        let next_line = format!("\n{:1$}", "", usize::from(MARGIN));
        let rows = self.0.iter().map(|(name, Finding { level, text })| {
            let mark = match level {
                Level::Fine => "ok",
                Level::Warning => "warn",
                Level::Fault => "FAULT",
                Level::Unknown => "?",
            };
            format!("{mark:7}{name:16} {}\n", text::wrap(text, columns - MARGIN).join(&next_line))
        });
        let all_clear = "\nNothing was found that would keep friends out.\n";
        rows.chain((self.faults() == 0).then(|| all_clear.into())).collect()
    }

    pub fn json(&self) -> String {
        let checks = self.0.iter().map(|(name, Finding { level, text })| {
            json!({ "name": name, "ok": *level != Level::Fault, "text": text, "level": level })
        });
        format!("{}\n", json!({ "checks": Vec::from_iter(checks) }))
    }
}
