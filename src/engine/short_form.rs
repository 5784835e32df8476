//! How a game takes part in the night, the tavern's daily run.

/// The setting that gives seat 0 the [`ShortForm::favour`], when it is 1. It is in no game's list of
/// options, so only the night can set it.
pub const FAVOUR: &str = "favour";

/// A game of about two minutes, for one person in seat 0.
#[derive(Clone, Copy, Debug)]
pub struct ShortForm {
    /// As they would be typed.
    pub options: &'static [&'static str],
    /// Three tables of bots, each harder to beat than the one before.
    pub rivals: [&'static [&'static str]; 3],
    /// What [`FAVOUR`] does, to follow "You get": `a die more`. Everyone at the table can see it.
    pub favour: &'static str,
    /// The bot that plays as a beginner does, with which the night is tuned.
    pub beginner: &'static str,
}
