//! One game of the catalog: what the tavern offers of it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::rules::{AnyRules, TypedRules};
use super::{BotMove, SeatKnowledge};
use crate::engine::{
    BotSpec, Character, Coach, GameDirs, GameMemory, Illegal, JESTER, Listing, Names, Occupant,
    OptionSpec, Refusal, Resources, Rng, Settings, Words, handle, list,
};
use crate::term::Screen;

/// The fields are those of [`Listing`].
pub struct GameEntry {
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
    /// [`GameMemory::FILLS`].
    pub filled_from_memory: &'static [(&'static str, &'static str)],
    pub loss: &'static str,
    pub puzzles: bool,
    pub rules: Box<dyn AnyRules>,
    pub arena: crate::arena::Play,
}

/// Picks a move, and if asked to, gives the thoughts behind it.
type Think = dyn Fn(&SeatKnowledge, bool, &mut Rng) -> Result<BotMove, Illegal> + Send + Sync;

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

impl GameEntry {
    pub fn of<S: Screen<Game = G>, G: Listing>(dirs: &GameDirs) -> Self {
        let resources = Arc::new(G::Resources::new(dirs));
        let offered = BotSpec::<G>::all().filter(|spec| !spec.cast.is_empty());
        let deeds = G::DEEDS.iter();
        Self {
            name: G::NAME,
            title: G::TITLE,
            about: G::ABOUT,
            seats: G::SEATS,
            options: G::OPTIONS,
            bots: offered.map(|spec| BotEntry::of(spec, resources.clone())).collect(),
            usual_bots: G::USUAL_BOTS,
            page_of_rules: <G as Words>::RULES,
            lesson: G::LESSON,
            deeds: deeds.map(|d| DeedEntry { id: d.id, title: d.title, about: d.about }).collect(),
            filled_from_memory: G::Memory::FILLS,
            loss: <G as Coach>::LOSS,
            puzzles: G::PUZZLES,
            rules: Box::new(TypedRules::<S> { resources }),
            arena: crate::arena::play::<G>,
        }
    }

    /// A bot by its name, `classic`, or by its character's handle, `old-man`.
    pub fn bot(&self, word: &str) -> Result<&BotEntry, Refusal> {
        let word = word.to_lowercase();
        let answers =
            |bot: &&BotEntry| bot.name == word || bot.cast.iter().any(|c| handle(c.name) == word);
        self.bots.iter().find(answers).ok_or_else(|| {
            let known = list(self.bots.iter().map(|bot| bot.name), "and");
            Refusal::unknown(format!("{} has no bot called {word}. It has {known}.", self.title))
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
    pub fn cast(&self, occupants: &[Occupant]) -> Vec<Option<&'static Character>> {
        let character = |(seat, occupant): (usize, &Occupant)| {
            let Occupant::Bot(name) = occupant else { return None };
            let copy = occupants[..seat].iter().filter(|other| *other == occupant).count();
            Some(self.bot(name).map_or(&JESTER, |bot| bot.cast[copy % bot.cast.len()]))
        };
        occupants.iter().enumerate().map(character).collect()
    }

    /// Names a company: `people` in their order, bots by their characters, and no handle twice.
    pub fn names<'a>(
        &self,
        occupants: &[Occupant],
        people: impl IntoIterator<Item = &'a str>,
    ) -> Names {
        let (mut people, mut names) = (people.into_iter(), Vec::<String>::new());
        for character in self.cast(occupants) {
            let plain = character.map_or_else(|| people.next().unwrap_or("?"), |c| c.name);
            let numbered = (2..).map(|number| format!("{plain} {number}"));
            let mut choices = std::iter::once(plain.to_owned()).chain(numbered);
            let free = choices.find(|name| names.iter().all(|other| handle(other) != handle(name)));
            names.extend(free);
        }
        Names::new(names.into_iter().zip(occupants.iter().cloned()))
    }
}

impl BotEntry {
    fn of<G: Listing>(spec: &'static BotSpec<G>, resources: Arc<G::Resources>) -> Self {
        let think = move |known: &SeatKnowledge, aloud: bool, rng: &mut Rng| {
            known.think(&*(spec.make)(&Settings::default()), &resources, aloud, rng)
        };
        Self { name: spec.name, about: spec.about, cast: spec.cast, think: Box::new(think) }
    }
}
