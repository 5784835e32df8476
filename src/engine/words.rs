//! How a game is spoken. Plain mode, JSON, the store and the tests share these words.

use super::{Cue, Game, Illegal, Illustration, Names, Seat};

pub trait Words: Game {
    /// The page of rules: short paragraphs, one a line, with blank lines between. ASCII.
    const RULES: &'static str;

    /// The fields of views and events that hold free text from the end of a move. An erased name is
    /// taken out of them.
    const TYPED_FIELDS: &'static [&'static str] = &[];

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

    /// Every hand face up, a short line each. Shown only in the history of a finished game. A line
    /// names a player only at its start, before a colon.
    fn all_hands(&self, names: &Names) -> Vec<String>;

    /// The pictures among which a seat chooses, in the order of their numbers. For a review.
    fn pictures(_view: &Self::View) -> Vec<Illustration> {
        Vec::new()
    }

    /// What the character in `speaker` might remark on a public event. It is given nothing secret,
    /// so table talk cannot give a hand away.
    fn cue(_event: &Self::Event, _speaker: Seat, _names: &Names) -> Option<Cue> {
        None
    }

    /// A bluff of `rival` that the character in `speaker` fell for, in a word or two, for it to bring
    /// up when they next meet. `events` are the public ones of a finished game.
    fn bluff_believed(_events: &[Self::Event], _speaker: Seat, _rival: Seat) -> Option<String> {
        None
    }
}
