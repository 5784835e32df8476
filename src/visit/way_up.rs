//! The way up through one game's characters. It only shows what is next, and locks nothing.

use crate::engine::{Names, Occupant, count_of};
use crate::erased::{BotEntry, GameEntry};
use crate::store::Victories;

/// A rival for each of the game's bots, weakest first.
pub struct WayUp(pub Vec<Rival>);

pub struct Rival {
    pub bot: &'static BotEntry,
    pub wins: u32,
    /// One for the weakest, and one more for each after.
    pub needed: u32,
}

impl WayUp {
    pub fn of(game: &'static GameEntry, victories: &Victories) -> Self {
        let rival = |(bot, needed): (&'static BotEntry, u32)| Rival {
            bot,
            wins: victories.over(game.name, bot.name),
            needed,
        };
        Self(game.ranked_bots().iter().zip(1..).map(rival).collect())
    }

    /// The weakest who is not yet beaten.
    pub fn next(&self) -> Option<&Rival> {
        self.0.iter().find(|rival| !rival.is_beaten())
    }

    pub fn what_is_next(&self) -> String {
        let Some(next) = self.next() else { return "Every rival is beaten.".into() };
        let wins = count_of(next.needed - next.wins, "win", "wins");
        format!("Next: {wins} over the {}.", next.name())
    }

    /// Whether a win at this table, which is already counted, was one that the way still needed.
    pub fn was_helped_by(&self, names: &Names) -> bool {
        let sat = |rival: &Rival| names.occupants().contains(&Occupant::Bot(rival.bot.name.into()));
        self.0.iter().any(|rival| sat(rival) && (1..=rival.needed).contains(&rival.wins))
    }
}

impl Rival {
    pub fn name(&self) -> &'static str {
        self.bot.cast[0].name
    }

    pub fn is_beaten(&self) -> bool {
        self.wins >= self.needed
    }

    /// `1 of 2`, or `beaten`.
    pub fn progress(&self) -> String {
        if self.is_beaten() { "beaten".into() } else { format!("{} of {}", self.wins, self.needed) }
    }
}
