//! How a visit ends.

/// Code decides by `why` alone. The text is for the visitor, and may be empty.
#[derive(Clone, PartialEq, Debug)]
pub struct Farewell {
    pub why: Why,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Why {
    Quit,
    InputEnded,
    Dropped,
    /// The same traveler has come in from somewhere else.
    TakenOver,
    /// The server is stopping.
    Closing,
    /// Sent away by an admin.
    Dismissed,
    /// The traveler is no more, so nothing brings them back.
    Erased,
    /// The client went past a limit on what may wait for it, or for the tavern.
    Overran,
    Fault,
}

impl Farewell {
    pub fn new(why: Why, text: impl Into<String>) -> Self {
        Self { why, text: text.into() }
    }

    /// The exit status of `ssh`.
    pub fn status(&self) -> u32 {
        u32::from(matches!(self.why, Why::Dismissed | Why::Overran | Why::Fault))
    }
}
