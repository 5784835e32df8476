//! How a game is spoken. Plain mode, JSON, the store and the tests share these words.

use super::{Cue, Game, Illegal, Names, Seat};

pub trait Words: Game {
    /// The page of rules: short paragraphs, one a line, with blank lines between. ASCII.
    const RULES: &'static str;

    /// Reads a move of the seat `names.me`. `words` has single spaces and its letter case as typed.
    /// Whether the move is legal now is for [`Game::apply`] to say.
    fn parse(words: &str, names: &Names) -> Result<Self::Move, Illegal>;

    /// The one spelling of a move of the seat `names.me`, which [`Words::parse`] reads back.
    fn spell(mv: &Self::Move, names: &Names) -> String;

    /// What happened, as a sentence or a few on one line.
    fn tell(event: &Self::Event, names: &Names) -> String;

    /// The table as a screen reader should speak it, a sentence or two a line.
    fn describe(view: &Self::View, names: &Names) -> Vec<String>;

    /// The question put to a seat in plain mode: what it needs to decide, and what to type.
    fn ask(view: &Self::View, moves: &[Self::Move], names: &Names) -> Vec<String>;

    /// Every hand face up, a short line each. Shown only in the history of a finished game.
    fn all_hands(&self, names: &Names) -> Vec<String>;

    /// What the character in `speaker` might remark on a public event. It is given nothing secret,
    /// so table talk cannot give a hand away.
    fn cue(_event: &Self::Event, _speaker: Seat, _names: &Names) -> Option<Cue> {
        None
    }
}

/// `a, b and c`, with `and` or `or` as the last joint.
pub fn list(items: impl IntoIterator<Item = impl ToString>, joint: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} {joint} {last}", rest.join(", ")),
    }
}

/// `1 die`, `3 dice`.
pub fn count_of(count: impl Into<i64>, one: &str, many: &str) -> String {
    let count = count.into();
    format!("{count} {}", if count == 1 { one } else { many })
}

/// `76%`. Only certainty is shown as 0% or 100%.
pub fn percent(chance: f64) -> String {
    match chance * 100.0 {
        p if p > 1e-7 && p < 0.5 => "under 1%".into(),
        p if (99.5..100.0 - 1e-7).contains(&p) => "over 99%".into(),
        p => format!("{:.0}%", p.abs()),
    }
}

/// `text` with a capital first letter.
pub fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or_else(String::new, |first| first.to_uppercase().chain(letters).collect())
}

/// The word among `known` that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    known
        .into_iter()
        .map(|word| (strsim::jaro_winkler(typed, word), word))
        .filter(|(likeness, _)| *likeness > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, word)| word)
}
