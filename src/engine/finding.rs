//! What a check of the host's files has found.

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Finding {
    /// What was checked: `decks/Mine`, `scripts/pilot.toml` or `model`.
    pub subject: String,
    pub severity: Severity,
    /// Whole sentences, which name any file at fault.
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Severity {
    Fine,
    /// It can be played, but perhaps not as the host expects.
    Warning,
    /// It cannot be played.
    Fault,
}

impl Finding {
    pub fn new(subject: &str, severity: Severity, text: impl Into<String>) -> Self {
        Self { subject: subject.into(), severity, text: text.into() }
    }
}
