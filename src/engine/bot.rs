//! A bot is a function of what its seat knows. It is never handed the game's state, so it cannot
//! cheat.

use std::sync::Arc;

use rand::seq::IndexedRandom;

use super::{Character, Game, JESTER, OptionSpec, Rng, Seat, Settings};

/// All that one seat knows when it must decide.
pub struct Knowledge<'a, G: Game> {
    pub seat: Seat,
    pub view: &'a G::View,
    /// Every event of this game that the seat was told, oldest first.
    pub events: &'a [G::Event],
    /// Never empty.
    pub moves: &'a [G::Move],
    /// The same at every table, so nothing about this game.
    pub resources: &'a G::Resources,
}

pub trait Bot<G: Game>: Send + Sync {
    /// Picks a move. Budgets count work, not time, so that a seed repeats.
    fn choose(&self, known: &Knowledge<G>, rng: &mut Rng) -> G::Move;

    /// The move that [`Bot::choose`] would pick, with the thoughts behind it. Called in its place
    /// at a table that [shows thoughts](super::Terms::shows_thoughts).
    fn choose_aloud(&self, known: &Knowledge<G>, rng: &mut Rng) -> Choice<G> {
        Choice { mv: self.choose(known, rng), thoughts: None }
    }
}

impl<G: Game, F> Bot<G> for F
where
    F: Fn(&Knowledge<G>, &mut Rng) -> G::Move + Send + Sync,
{
    fn choose(&self, known: &Knowledge<G>, rng: &mut Rng) -> G::Move {
        self(known, rng)
    }
}

pub struct Choice<G: Game> {
    pub mv: G::Move,
    /// Shown to the traveler before the move. No bot is told it, and it is not stored.
    pub thoughts: Option<G::Event>,
}

/// A bot as the tavern offers it.
pub struct BotSpec<G: Game> {
    /// What `play` and the arena take: `classic`.
    pub name: &'static str,
    /// How it plays, in at most 45 columns.
    pub about: &'static str,
    /// Who plays it. A second copy at a table takes the second character, and so on round. A bot
    /// with no character is a sparring partner, for the arena alone.
    pub cast: &'static [&'static Character],
    /// What the arena may tune, as in `classic:deals=8:depth=4`.
    pub knobs: &'static [OptionSpec],
    pub make: fn(knobs: &Settings) -> Arc<dyn Bot<G>>,
}

impl<G: Game> BotSpec<G> {
    /// Every game has this one, without listing it.
    pub const RANDOM: Self = Self {
        name: "random",
        about: "Picks any move at all",
        cast: &[&JESTER],
        knobs: &[],
        make: |_| Arc::new(random::<G>),
    };
}

fn random<G: Game>(known: &Knowledge<G>, rng: &mut Rng) -> G::Move {
    known.moves.choose(rng).expect("a seat that is asked has a move").clone()
}
