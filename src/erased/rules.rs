//! The functions of a game that need no game in progress.

use std::sync::Arc;

use serde_json::Value;

use super::game::{AnyGame, TypedGame, erase};
use super::knowledge::{Hint, Judgement, SeatKnowledge, parse_all};
use super::screen::{AnyScreen, TypedScreen};
use crate::engine::{
    Chance, Cue, Finding, Finished, Game, GameMemory, Illegal, Illustration, Json, Listing, Names,
    Occupant, PhotoRef, Progress, Rng, Seat, Settings, Study, Terms, Told, check_seats,
};
use crate::term::Screen;

type Dealt = (Box<dyn AnyGame>, Vec<Told<Json>>);
type Columns = Vec<(&'static str, Value)>;

/// Each method is the one of the same name in [`Game`], [`Listing`],
/// [`Words`](crate::engine::Words) or [`Coach`](crate::engine::Coach).
pub trait AnyRules: Send + Sync {
    fn options(&self, settings: &Settings) -> Result<Json, Illegal>;
    fn terms(&self, options: &Json, occupants: &[Occupant]) -> Result<Terms, Illegal>;
    fn study(&self, options: &Json) -> Option<Study>;
    fn offered(&self, key: &str) -> Vec<String>;
    fn photos(&self, options: &Json) -> Vec<PhotoRef>;
    /// The options with their photographs replaced by `photos`, in the same order.
    fn with_photos(&self, options: &Json, photos: Vec<PhotoRef>) -> Result<Json, Illegal>;
    fn inspect(&self) -> Vec<Finding>;
    fn inspect_deck(&self, name: &str) -> Option<Vec<Finding>>;
    fn prepare(&self);
    fn is_ready(&self, bot: &str) -> bool;
    fn notice(&self) -> Option<String>;
    fn rated_as<'a>(&self, bot: &'a str) -> &'a str;
    fn start(&self, options: &Json, names: &Names, chance: &mut Chance) -> Result<Dealt, Illegal>;
    /// The one spelling of a move of the seat `names.me`, whether or not it is legal now.
    fn spell(&self, words: &str, names: &Names) -> Result<String, Illegal>;
    /// A move that was spelled among the `old` names, as it is among the `new`.
    fn respell(&self, words: &str, old: &Names, new: &Names) -> Result<String, Illegal>;
    fn typed_fields(&self) -> &'static [&'static str];
    fn tell(&self, event: &Json, names: &Names) -> String;
    fn is_shown_once(&self, event: &Json) -> bool;
    fn describe(&self, view: &Json, names: &Names) -> Vec<String>;
    fn ask(&self, view: &Json, moves: &[String], names: &Names) -> Vec<String>;
    fn pictures(&self, view: &Json) -> Vec<Illustration>;
    fn cue(&self, event: &Json, speaker: Seat, names: &Names) -> Option<Cue>;
    fn bluff_believed(&self, events: &[&Json], speaker: Seat, rival: Seat) -> Option<String>;
    fn has_opinion(&self, view: &Json) -> bool;
    fn advise(&self, known: &SeatKnowledge, rng: &mut Rng) -> Result<Hint, Illegal>;
    fn judge(&self, known: &SeatKnowledge, made: &str, rng: &mut Rng)
    -> Result<Judgement, Illegal>;
    /// The ids of the deeds that a seat has earned by the end of a game.
    fn deeds(&self, known: &SeatKnowledge, won: bool) -> Vec<&'static str>;
    /// The game's own columns for each of `decisions`. `events` is every event of the game.
    fn columns(
        &self,
        options: &Json,
        names: &Names,
        events: &[Json],
        decisions: &[Decision],
    ) -> Result<Vec<Columns>, Illegal>;
    /// Returns the memory that was used, if the game filled in any of `settings` from it.
    fn fill_from_memory(
        &self,
        memory: Option<&Json>,
        settings: &mut Settings,
        occupants: &[Occupant],
    ) -> Result<Option<Json>, Illegal>;
    fn update_memory(&self, memory: &Json, won: bool) -> Result<(Json, Progress), Illegal>;
    fn describe_memory(&self, memory: &Json) -> Option<String>;
    /// A screen that shows `view`.
    fn screen(&self, view: &Json) -> Result<Box<dyn AnyScreen>, Illegal>;
}

/// One row of an export.
pub struct Decision<'a> {
    pub seat: Seat,
    pub view: &'a Json,
    /// `None` if the time ran out.
    pub words: Option<&'a str>,
    /// How many of the game's events came before it.
    pub before: usize,
}

pub(super) struct TypedRules<S: Screen> {
    pub resources: Arc<<S::Game as Game>::Resources>,
}

impl<S: Screen<Game = G>, G: Listing> AnyRules for TypedRules<S> {
    fn options(&self, settings: &Settings) -> Result<Json, Illegal> {
        G::options(settings, &self.resources).map(|options| Json::of(&options))
    }

    fn terms(&self, options: &Json, occupants: &[Occupant]) -> Result<Terms, Illegal> {
        check_seats::<G>(occupants.len())?;
        G::terms(&options.read()?, occupants)
    }

    fn study(&self, options: &Json) -> Option<Study> {
        G::study(&options.read().ok()?)
    }

    fn offered(&self, key: &str) -> Vec<String> {
        G::offered(key, &self.resources)
    }

    fn photos(&self, options: &Json) -> Vec<PhotoRef> {
        let Ok(mut options) = options.read() else { return Vec::new() };
        G::photos(&mut options).into_iter().map(|photo| photo.clone()).collect()
    }

    fn with_photos(&self, options: &Json, photos: Vec<PhotoRef>) -> Result<Json, Illegal> {
        let mut options = options.read()?;
        G::photos(&mut options).into_iter().zip(photos).for_each(|(old, new)| *old = new);
        Ok(Json::of(&options))
    }

    fn inspect(&self) -> Vec<Finding> {
        G::inspect(&self.resources)
    }

    fn inspect_deck(&self, name: &str) -> Option<Vec<Finding>> {
        G::inspect_deck(name, &self.resources)
    }

    fn prepare(&self) {
        G::prepare(&self.resources);
    }

    fn is_ready(&self, bot: &str) -> bool {
        G::is_ready(bot, &self.resources)
    }

    fn notice(&self) -> Option<String> {
        G::notice(&self.resources)
    }

    fn rated_as<'a>(&self, bot: &'a str) -> &'a str {
        G::rated_as(bot, &self.resources)
    }

    fn start(&self, options: &Json, names: &Names, chance: &mut Chance) -> Result<Dealt, Illegal> {
        let (game, told) = G::start(&options.read()?, &names.occupants(), chance);
        Ok((Box::new(TypedGame { game, names: Arc::new(names.seen_from(None)) }), erase(told)))
    }

    fn spell(&self, words: &str, names: &Names) -> Result<String, Illegal> {
        self.respell(words, names, names)
    }

    fn respell(&self, words: &str, old: &Names, new: &Names) -> Result<String, Illegal> {
        Ok(G::spell(&G::parse(words, old)?, new))
    }

    fn typed_fields(&self) -> &'static [&'static str] {
        G::TYPED_FIELDS
    }

    fn tell(&self, event: &Json, names: &Names) -> String {
        event.read().map_or_else(|fault| fault.0, |event| G::tell(&event, names))
    }

    fn is_shown_once(&self, event: &Json) -> bool {
        event.read().is_ok_and(|event| G::is_shown_once(&event))
    }

    fn describe(&self, view: &Json, names: &Names) -> Vec<String> {
        view.read().map_or_else(|fault| vec![fault.0], |view| G::describe(&view, names))
    }

    fn ask(&self, view: &Json, moves: &[String], names: &Names) -> Vec<String> {
        let ask = || Ok(G::ask(&view.read()?, &parse_all::<G>(moves, names)?, names));
        ask().unwrap_or_else(|fault: Illegal| vec![fault.0])
    }

    fn pictures(&self, view: &Json) -> Vec<Illustration> {
        view.read().map(|view| G::pictures(&view)).unwrap_or_default()
    }

    fn cue(&self, event: &Json, speaker: Seat, names: &Names) -> Option<Cue> {
        G::cue(&event.read().ok()?, speaker, names)
    }

    fn bluff_believed(&self, events: &[&Json], speaker: Seat, rival: Seat) -> Option<String> {
        let events = Vec::from_iter(events.iter().filter_map(|event| event.read().ok()));
        G::bluff_believed(&events, speaker, rival)
    }

    fn has_opinion(&self, view: &Json) -> bool {
        view.read().is_ok_and(|view| G::has_opinion(&view))
    }

    fn advise(&self, known: &SeatKnowledge, rng: &mut Rng) -> Result<Hint, Illegal> {
        let advice =
            known.typed::<G, _>(&self.resources, |typed| G::advise(typed, &known.names, rng))?;
        let best = G::spell(&advice.best, &known.names);
        Ok(Hint {
            best,
            reason: advice.reason,
            win: advice.win,
            win_is_stated: advice.win_is_stated,
        })
    }

    fn judge(
        &self,
        known: &SeatKnowledge,
        made: &str,
        rng: &mut Rng,
    ) -> Result<Judgement, Illegal> {
        let mv = G::parse(made, &known.names)?;
        let verdict = known.typed::<G, _>(&self.resources, |typed| G::judge(typed, &mv, rng))?;
        Ok(Judgement {
            made: G::spell(&mv, &known.names),
            best: G::spell(&verdict.best, &known.names),
            loss: verdict.loss,
            win: verdict.win,
            exact: verdict.exact,
        })
    }

    fn deeds(&self, known: &SeatKnowledge, won: bool) -> Vec<&'static str> {
        let (seat, occupants) = (known.seat, &known.names.occupants());
        let earned = known.typed::<G, _>(&self.resources, |typed| {
            let game = Finished { seat, won, occupants, view: typed.view, events: typed.events };
            G::DEEDS.iter().filter(|deed| (deed.earned)(&game)).map(|deed| deed.id).collect()
        });
        earned.unwrap_or_default()
    }

    fn columns(
        &self,
        options: &Json,
        names: &Names,
        events: &[Json],
        decisions: &[Decision],
    ) -> Result<Vec<Columns>, Illegal> {
        let options = options.read()?;
        let events: Vec<G::Event> = events.iter().map(Json::read).collect::<Result<_, _>>()?;
        let row = |&Decision { seat, view, words, before }: &Decision| {
            let mv =
                words.map(|words| G::parse(words, &names.seen_from(Some(seat)))).transpose()?;
            Ok(G::columns(&options, seat, &view.read()?, mv.as_ref(), &events, before))
        };
        decisions.iter().map(row).collect()
    }

    fn fill_from_memory(
        &self,
        memory: Option<&Json>,
        settings: &mut Settings,
        occupants: &[Occupant],
    ) -> Result<Option<Json>, Illegal> {
        let memory: G::Memory = memory.map(Json::read).transpose()?.unwrap_or_default();
        Ok(memory.fill(settings, occupants).then(|| Json::of(&memory)))
    }

    fn update_memory(&self, memory: &Json, won: bool) -> Result<(Json, Progress), Illegal> {
        let mut memory: G::Memory = memory.read()?;
        let progress = memory.update(won);
        Ok((Json::of(&memory), progress))
    }

    fn describe_memory(&self, memory: &Json) -> Option<String> {
        memory.read::<G::Memory>().ok()?.describe()
    }

    fn screen(&self, view: &Json) -> Result<Box<dyn AnyScreen>, Illegal> {
        Ok(Box::new(TypedScreen::<S>::new(view.read()?)))
    }
}
