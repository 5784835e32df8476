//! Hints and reviews. Like a bot, the coach has only what the seat knows, so it judges the
//! decision and not the luck.

use super::{Game, Knowledge, Names, Rng};

pub trait Coach: Game {
    /// What a [`Verdict::loss`] is a share of.
    const LOSS: &'static str = "the chance of winning";

    /// Whether the puzzle of the day may come from this game: at two seats under the default
    /// options, the view alone is enough to judge a move by.
    const PUZZLES: bool = false;

    /// False for a question that has no better or worse answer. It gets no hint and no review.
    fn has_opinion(_view: &Self::View) -> bool {
        true
    }

    /// The master's move, and why.
    fn advise(known: &Knowledge<Self>, names: &Names, rng: &mut Rng) -> Advice<Self>;

    /// Weighs the move that was `made` against the best.
    fn judge(known: &Knowledge<Self>, made: &Self::Move, rng: &mut Rng) -> Verdict<Self>;
}

pub struct Advice<G: Game> {
    pub best: G::Move,
    /// A sentence or two that a newcomer follows, in at most 150 columns.
    pub reason: String,
    /// The chance of winning the game, where it is exact.
    pub win: Option<f64>,
    /// Whether `reason` gives that chance, so that a hint need not add it.
    pub win_is_stated: bool,
}

pub struct Verdict<G: Game> {
    /// The move that was made, if it is as good as any.
    pub best: G::Move,
    /// What the move gave away: 0 or more, as a share of [`Coach::LOSS`].
    pub loss: f64,
    /// The chance of winning the game before the move, with best play.
    pub win: f64,
    /// Whether both figures are exact, and not estimates.
    pub exact: bool,
}
