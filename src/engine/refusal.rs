//! Why a request was turned down: a kind for programs, and a sentence for people.

use serde::Serialize;

/// Code decides by `kind` alone. The sentence says what happened and what would work.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[error("{text}")]
pub struct Refusal {
    pub kind: RefusalKind,
    pub text: String,
}

/// The `kind` of an `error` in the protocol, so a name never changes.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum RefusalKind {
    /// No such command, game, name or table.
    Unknown,
    /// Not a legal move or value, or not at this moment.
    Illegal,
    /// The prompt that the move answers has passed.
    Stale,
    /// Not for this traveler.
    Forbidden,
    Limit,
    /// The database failed, and nothing has changed.
    Storage,
    /// A fault in the tavern itself.
    Internal,
}

impl Refusal {
    pub fn new(kind: RefusalKind, text: impl Into<String>) -> Self {
        Self { kind, text: text.into() }
    }

    pub fn unknown(text: impl Into<String>) -> Self {
        Self::new(RefusalKind::Unknown, text)
    }

    pub fn illegal(text: impl Into<String>) -> Self {
        Self::new(RefusalKind::Illegal, text)
    }

    pub fn forbidden(text: impl Into<String>) -> Self {
        Self::new(RefusalKind::Forbidden, text)
    }

    pub fn limit(text: impl Into<String>) -> Self {
        Self::new(RefusalKind::Limit, text)
    }

    pub fn internal(text: impl Into<String>) -> Self {
        Self::new(RefusalKind::Internal, text)
    }
}

/// How a game refuses a move or an option: a sentence that says why, and what would work.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Illegal(pub String);

impl Illegal {
    pub fn new(reason: impl Into<String>) -> Self {
        Self(reason.into())
    }

    pub fn out_of_turn() -> Self {
        Self::new("It is not your turn.")
    }
}

impl From<Illegal> for Refusal {
    fn from(Illegal(text): Illegal) -> Self {
        Self::illegal(text)
    }
}
