//! One game of the catalog: what the tavern offers of it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::knowledge::{BotMove, SeatKnowledge};
use super::rules::{AnyRules, TypedRules};
use crate::engine::{
    BotSpec, Character, Coach, GameDirs, GameMemory, Illegal, JESTER, Listing, Names, Occupant,
    OptionKind, OptionSpec, Refusal, Resources, Rng, Settings, Words, handle, list,
};
use crate::term::Screen;

/// The fields are those of [`Listing`].
pub struct GameEntry {
    pub name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    pub seats: RangeInclusive<usize>,
    pub most_seats: fn(&Settings) -> usize,
    pub options: &'static [OptionSpec],
    /// Weakest first, and then `random`.
    pub bots: Vec<BotEntry>,
    /// Those with no character, who are only for measuring others against.
    pub sparring: Vec<BotEntry>,
    pub usual_bots: &'static [&'static str],
    pub extras: &'static [&'static Character],
    pub page_of_rules: &'static str,
    pub lesson: &'static str,
    pub featured: Option<crate::engine::Featured>,
    pub deeds: Vec<DeedEntry>,
    /// [`GameMemory::FILLS`].
    pub filled_from_memory: &'static [(&'static str, &'static str)],
    pub loss: &'static str,
    pub puzzles: bool,
    pub short_form: Option<crate::engine::ShortForm>,
    pub last_columns: &'static [&'static str],
    pub rules: Box<dyn AnyRules>,
    pub arena: crate::arena::Play,
}

/// By the key of an option, the names that it can be given.
pub type Offers = BTreeMap<&'static str, Vec<String>>;

/// Picks a move. The flag asks for the thoughts behind it too.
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
        let all = BotSpec::<G>::all().map(|spec| BotEntry::of(spec, resources.clone()));
        let (sparring, bots) = all.partition(|bot| bot.cast.is_empty());
        let deeds = G::DEEDS.iter();
        Self {
            name: G::NAME,
            title: G::TITLE,
            about: G::ABOUT,
            seats: G::SEATS,
            most_seats: G::most_seats,
            options: G::OPTIONS,
            bots,
            sparring,
            usual_bots: G::USUAL_BOTS,
            extras: G::EXTRAS,
            page_of_rules: <G as Words>::RULES,
            lesson: G::LESSON,
            featured: G::FEATURED,
            deeds: deeds.map(|d| DeedEntry { id: d.id, title: d.title, about: d.about }).collect(),
            filled_from_memory: G::Memory::FILLS,
            loss: <G as Coach>::LOSS,
            puzzles: G::PUZZLES,
            short_form: G::SHORT_FORM,
            last_columns: G::LAST_COLUMNS,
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

    /// The bot that plays as a beginner does: the short form's, or else the weakest.
    pub fn beginner(&self) -> &BotEntry {
        let name = self.short_form.map(|form| form.beginner);
        let mut all = self.sparring.iter().chain(&self.bots);
        all.find(|bot| Some(bot.name) == name).unwrap_or(&self.bots[0])
    }

    /// The options that a screen offers first.
    pub fn featured_settings(&self) -> Settings {
        Settings::parse(self.featured.map(|featured| featured.key), self.options)
            .expect("the featured option is among the game's")
    }

    /// For each option that takes a name, the names on offer, if there are any. Lists a folder.
    pub fn offers(&self) -> Offers {
        let named = self.options.iter().filter(|spec| matches!(spec.kind, OptionKind::Name));
        let offers = named.map(|spec| (spec.key, self.rules.offered(spec.key)));
        offers.filter(|(_, names)| !names.is_empty()).collect()
    }

    /// Whether these settings name something of the host's.
    pub fn names_a_file(&self, settings: &Settings) -> bool {
        let mut named = self.options.iter().filter(|spec| matches!(spec.kind, OptionKind::Name));
        named.any(|spec| settings.get(spec.key).is_some())
    }

    /// The lesson for a game with these settings.
    pub fn lesson_for(&self, settings: &Settings) -> &'static str {
        let is_on = |key| settings.get(key).is_some_and(|value| value != "off");
        self.featured.filter(|it| is_on(it.key)).map_or(self.lesson, |featured| featured.lesson)
    }

    /// The game's own bots, weakest first: all but `random`.
    pub fn ranked_bots(&self) -> &[BotEntry] {
        &self.bots[..self.bots.len() - 1]
    }

    /// The opponent of a `play` that names none. It also plays for an absent traveler.
    pub fn usual_bot(&self) -> &BotEntry {
        self.bots
            .iter()
            .find(|bot| bot.name == self.usual_bots[0])
            .expect("the usual bots are among the game's")
    }

    /// Every character who may sit at this game.
    pub fn all_characters(&self) -> impl Iterator<Item = &'static Character> {
        self.bots.iter().flat_map(|bot| bot.cast).chain(self.extras).copied()
    }

    /// By seat, the character that the bot there was named after; `None` for a person. A stored
    /// name such as `Captain 2` belongs to no character, and takes one from the bot's own cast.
    pub fn characters(&self, names: &Names) -> Vec<Option<&'static Character>> {
        let occupants = names.occupants();
        let character = |(seat, occupant): (usize, &Occupant)| {
            let Occupant::Bot(bot) = occupant else { return None };
            let named = self.all_characters().find(|character| character.name == names.name(seat));
            let cast = self.cast_of(bot);
            named.or(Some(cast[copies_before(seat, &occupants) % cast.len()]))
        };
        occupants.iter().enumerate().map(character).collect()
    }

    /// Names the seats: `people` in their order, and each bot after a character of its own, from
    /// its cast or else from the extras. No handle comes twice; a number is the last resort.
    pub fn names<'a>(
        &self,
        occupants: &[Occupant],
        people: impl IntoIterator<Item = &'a str>,
    ) -> Names {
        let mut people = people.into_iter();
        let mut names = vec![String::new(); occupants.len()];
        // People choose first, since a traveler may have a character's name, and extras last.
        let mut seats = Vec::from_iter(0..occupants.len());
        seats.sort_by_key(|&seat| match &occupants[seat] {
            Occupant::Person => 0,
            Occupant::Bot(bot) if copies_before(seat, occupants) < self.cast_of(bot).len() => 1,
            Occupant::Bot(_) => 2,
        });
        for seat in seats {
            let wanted: Vec<&str> = match &occupants[seat] {
                Occupant::Person => vec![people.next().unwrap_or("?")],
                Occupant::Bot(bot) => {
                    self.cast_of(bot).iter().chain(self.extras).map(|who| who.name).collect()
                }
            };
            let numbered = (2..).map(|number| format!("{} {number}", wanted[0]));
            let mut choices = wanted.iter().map(|name| name.to_string()).chain(numbered);
            let free = choices.find(|name| names.iter().all(|other| handle(other) != handle(name)));
            names[seat] = free.unwrap_or_default();
        }
        Names::new(names.into_iter().zip(occupants.iter().cloned()))
    }

    /// A bot that this release does not know is played by the Jester.
    fn cast_of(&self, bot: &str) -> &'static [&'static Character] {
        static UNKNOWN: [&Character; 1] = [&JESTER];
        self.bot(bot).map_or(&UNKNOWN, |bot| bot.cast)
    }
}

/// How many earlier seats have the same bot as `seat`.
fn copies_before(seat: usize, occupants: &[Occupant]) -> usize {
    occupants[..seat].iter().filter(|other| **other == occupants[seat]).count()
}

impl BotEntry {
    fn of<G: Listing>(spec: &'static BotSpec<G>, resources: Arc<G::Resources>) -> Self {
        let think = move |known: &SeatKnowledge, aloud: bool, rng: &mut Rng| {
            known.think(&*(spec.make)(&Settings::default()), &resources, aloud, rng)
        };
        Self { name: spec.name, about: spec.about, cast: spec.cast, think: Box::new(think) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::cambio::CambioScreen;

    fn cambio() -> GameEntry {
        GameEntry::of::<CambioScreen, _>(&GameDirs::default())
    }

    fn seated(person: &str, bots: &[&str]) -> Names {
        let bots = bots.iter().map(|bot| Occupant::Bot(bot.to_string()));
        cambio().names(&Vec::from_iter([Occupant::Person].into_iter().chain(bots)), [person])
    }

    fn listed(names: &Names) -> Vec<&str> {
        names.seats().map(|seat| names.name(seat)).collect()
    }

    #[test]
    fn a_second_copy_of_a_bot_is_an_extra_and_answers_to_its_numbered_handle_too() {
        let names = seated("Ann", &["classic", "classic", "master", "master", "classic"]);
        assert_eq!(listed(&names), ["Ann", "Captain", "Bosun", "Countess", "Cook", "Mermaid"]);
        let found = ["bosun", "Captain-2", "captain-3", "countess-2"].map(|word| names.find(word));
        assert_eq!(found, [Ok(2), Ok(2), Ok(5), Ok(4)]);
        for wrong in ["captain-4", "captain-1", "captain-0", "ann-2"] {
            assert!(names.find(wrong).is_err(), "{wrong}");
        }
    }

    #[test]
    fn a_traveler_with_the_name_of_an_extra_keeps_it() {
        assert_eq!(listed(&seated("bosun", &["classic"; 2])), ["bosun", "Captain", "Cook"]);
    }

    #[test]
    fn a_stored_name_with_a_number_keeps_its_face() {
        let stored =
            ["Captain", "Captain 2"].map(|name| (name.into(), Occupant::Bot("classic".into())));
        let characters = cambio().characters(&Names::new(stored));
        assert_eq!(Vec::from_iter(characters.iter().flatten().map(|who| who.name)), ["Captain"; 2]);
    }
}
