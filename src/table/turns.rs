//! Which tables wait for a traveler, and letting them know when that changes.
//!
//! A table only nudges a traveler's visit, which then reads the whole list from the store. So one
//! path serves a traveler who is in, one who has just come, and `ssh HOST turns`.

use super::options::SLOW;
use super::play::Play;
use super::room::Room;
use super::tables::Tables;
use super::viewers::Viewers;
use crate::catalog;
use crate::engine::{Seat, list, marked};
use crate::erased::GameEntry;
use crate::store::{Chair, Fault, Person, Setup, SharedGame, Traveler, TravelerId};

/// A table at which other people wait for a traveler: for a move, or for an answer to a challenge.
#[derive(Clone)]
pub struct Turn {
    pub code: String,
    pub entry: &'static GameEntry,
    /// The game's and the table's, as they would be typed.
    pub options: Vec<String>,
    pub is_slow: bool,
    /// The name of each other person, and whether they are a program.
    pub against: Vec<(String, bool)>,
    pub challenger: Option<Person>,
}

impl Turn {
    /// `Bram and Deep Pig (program)`.
    pub fn company(&self) -> String {
        list(self.against.iter().map(|(name, program)| marked(name, *program)), "and")
    }

    /// What waits, as a sentence.
    pub fn headline(&self) -> String {
        let (title, pace) = (self.entry.title, if self.is_slow { ", over days" } else { "" });
        match &self.challenger {
            Some(by) => format!("A challenge from {}: {title}{pace}.", by.marked()),
            None => format!("Your move in {title} with {}.", self.company()),
        }
    }
}

/// The games first, and then the challenges of those who are not muted. Of each, the oldest first.
pub async fn turns(tables: &Tables, traveler: &Traveler) -> Result<Vec<Turn>, Fault> {
    let me = traveler.id;
    let turn = |code: String, setup: &Setup, against, challenger| {
        let entry = catalog::find(&setup.game, tables.games).ok()?;
        let options = match setup.blinds(me) {
            true => Vec::new(),
            false => [setup.all_settings().words(), setup.house.words()].concat(),
        };
        Some(Turn {
            code,
            entry,
            options,
            is_slow: setup.house.flag(SLOW.key),
            against,
            challenger,
        })
    };
    let games = tables.store.shared_games(me).await?.into_iter();
    let games = games.filter(|game| waits_for(me, game, tables)).filter_map(|game| {
        let others =
            game.record.seats.into_iter().filter(|s| s.bot.is_none() && s.traveler != Some(me));
        let against = others.map(|seat| (seat.name, seat.program)).collect();
        turn(game.record.code, &game.setup, against, None)
    });
    let challenges =
        tables.store.challenges_to(me).await?.into_iter().filter_map(|(code, setup)| {
            let by = &setup.challenge_to(me).filter(|it| !traveler.profile.has_muted(it.by.id))?.by;
            let others = setup.chairs.iter().filter_map(Chair::person);
            let against = others.map(|person| (person.name.clone(), person.program)).collect();
            turn(code, &setup, against, Some(by.clone()))
        });
    Ok(games.chain(challenges).collect())
}

/// A table that fell asleep on a bot's move, or on a clock, waits for any of its players to wake it.
fn waits_for(me: TravelerId, game: &SharedGame, tables: &Tables) -> bool {
    let SharedGame { setup, record, waiting } = game;
    let person_in = |seat: &Seat| {
        let own = record.seats.get(*seat)?;
        own.traveler.filter(|_| !own.resigned && !setup.warmed.contains(seat))
    };
    let people = Vec::from_iter(waiting.iter().filter_map(person_in));
    people.contains(&me) || people.is_empty() && !tables.is_awake(&record.code)
}

/// Those for whom an awake table waits, as they were last nudged.
#[derive(Default)]
pub struct Awaited {
    code: String,
    challenged: Vec<TravelerId>,
    to_move: Vec<TravelerId>,
}

impl Awaited {
    /// Nudges each for whom the wait has begun or ended. A player at the table can see that.
    pub fn refresh(&mut self, room: &Room, play: Option<&Play>, viewers: &Viewers) {
        let challenged = Vec::from_iter(room.setup.challenges().map(|challenge| challenge.to.id));
        let to_move = play.map(Play::people_to_move).unwrap_or_default();
        if self.code != room.code {
            *self = Self { code: room.code.clone(), ..Self::default() };
        }
        let elsewhere = changed(&self.to_move, &to_move).filter(|&id| !viewers.contains(id));
        elsewhere
            .chain(changed(&self.challenged, &challenged))
            .for_each(|id| room.tables.nudge(id));
        (self.challenged, self.to_move) = (challenged, to_move);
    }
}

fn changed<'a>(old: &'a [TravelerId], new: &'a [TravelerId]) -> impl Iterator<Item = TravelerId> {
    old.iter().chain(new).copied().filter(|id| old.contains(id) != new.contains(id))
}
