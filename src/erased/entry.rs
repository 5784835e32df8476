//! One game of the catalog: what the tavern offers of it.

use std::marker::PhantomData;
use std::ops::RangeInclusive;

use super::rules::{Erased, Rules};
use super::{Known, Thought};
use crate::engine::{
    Character, Coach, Illegal, JESTER, Ladder, Listing, Names, OptionSpec, Regular, Rng, Settings,
    Sitter, Words, handle, list,
};
use crate::term::Screen;

/// The fields are those of [`Listing`].
pub struct Entry {
    pub name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    pub seats: RangeInclusive<usize>,
    pub options: &'static [OptionSpec],
    /// Weakest first, and then `random`. Sparring partners stay in the arena.
    pub bots: Vec<BotEntry>,
    pub usual_bots: &'static [&'static str],
    pub page_of_rules: &'static str,
    pub lesson: &'static str,
    pub deeds: Vec<DeedEntry>,
    pub ladder: Option<Ladder>,
    pub loss: &'static str,
    pub puzzles: bool,
    pub rules: Box<dyn Rules>,
    pub arena: crate::arena::Play,
}

/// Picks a move, and if asked to, gives the thoughts behind it.
type Think = dyn Fn(&Known, bool, &mut Rng) -> Result<Thought, Illegal> + Send + Sync;

pub struct BotEntry {
    pub name: &'static str,
    pub about: &'static str,
    pub cast: &'static [&'static Character],
    pub think: Box<Think>,
}

pub struct DeedEntry {
    pub id: &'static str,
    pub title: &'static str,
    pub about: &'static str,
}

impl Entry {
    pub fn of<S: Screen<Game = G>, G: Listing>() -> Self {
        let offered = Regular::<G>::all().filter(|regular| !regular.cast.is_empty());
        let deeds = G::DEEDS.iter();
        Self {
            name: G::NAME,
            title: G::TITLE,
            about: G::ABOUT,
            seats: G::SEATS,
            options: G::OPTIONS,
            bots: offered.map(BotEntry::of).collect(),
            usual_bots: G::USUAL_BOTS,
            page_of_rules: <G as Words>::RULES,
            lesson: G::LESSON,
            deeds: deeds.map(|d| DeedEntry { id: d.id, title: d.title, about: d.about }).collect(),
            ladder: G::LADDER,
            loss: <G as Coach>::LOSS,
            puzzles: G::PUZZLES,
            rules: Box::new(Erased::<S>(PhantomData)),
            arena: crate::arena::play::<G>,
        }
    }

    /// A bot by its name, `classic`, or by its character's handle, `old-man`.
    pub fn bot(&self, word: &str) -> Result<&BotEntry, Illegal> {
        let word = word.to_lowercase();
        let answers =
            |bot: &&BotEntry| bot.name == word || bot.cast.iter().any(|c| handle(c.name) == word);
        self.bots.iter().find(answers).ok_or_else(|| {
            let known = list(self.bots.iter().map(|bot| bot.name), "and");
            Illegal(format!("{} has no bot called {word}. It has {known}.", self.title))
        })
    }

    /// The game's own bots, weakest first: all but `random`.
    pub fn ranked_bots(&self) -> &[BotEntry] {
        &self.bots[..self.bots.len() - 1]
    }

    /// The opponent of a `play` that names none, who also keeps seats warm.
    pub fn usual_bot(&self) -> &BotEntry {
        self.bot(self.usual_bots[0]).expect("the usual bots are among the game's")
    }

    /// Who plays the bot in each seat. A second copy of a bot takes its second character.
    pub fn cast(&self, company: &[Sitter]) -> Vec<Option<&'static Character>> {
        let character = |(seat, sitter): (usize, &Sitter)| {
            let Sitter::Bot(name) = sitter else { return None };
            let copy = company[..seat].iter().filter(|other| *other == sitter).count();
            Some(self.bot(name).map_or(&JESTER, |bot| bot.cast[copy % bot.cast.len()]))
        };
        company.iter().enumerate().map(character).collect()
    }

    /// Names a company: `people` in their order, bots by their characters, and no handle twice.
    pub fn names<'a>(
        &self,
        company: &[Sitter],
        people: impl IntoIterator<Item = &'a str>,
    ) -> Names {
        let (mut people, mut names) = (people.into_iter(), Vec::<String>::new());
        for character in self.cast(company) {
            let plain = character.map_or_else(|| people.next().unwrap_or("?"), |c| c.name);
            let numbered = (2..).map(|number| format!("{plain} {number}"));
            let mut choices = std::iter::once(plain.to_owned()).chain(numbered);
            let free = choices.find(|name| names.iter().all(|other| handle(other) != handle(name)));
            names.extend(free);
        }
        Names::new(names.into_iter().zip(company.iter().cloned()))
    }
}

impl BotEntry {
    fn of<G: Listing>(regular: &'static Regular<G>) -> Self {
        let think = move |known: &Known, aloud: bool, rng: &mut Rng| {
            known.think(&*(regular.make)(&Settings::default()), aloud, rng)
        };
        Self {
            name: regular.name,
            about: regular.about,
            cast: regular.cast,
            think: Box::new(think),
        }
    }
}
