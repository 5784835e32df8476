//! Table talk. It is given public events alone, and has a generator of its own. In a study there is
//! none, since a remark might sway the subject.

use std::collections::{BTreeMap, HashSet};

use super::game::Match;
use super::greeting::{greeting, today};
use super::tables::Tables;
use super::update::Remark;
use crate::engine::{Acquaintance, Audience, Character, Cue, Json, Mood, Rng, Seat, Told, Voice};
use crate::store::{Record, TravelerId};

/// A remark, and how many of its step's events, private ones too, come before it.
pub type Cued = (usize, Remark);

pub struct Talk {
    /// By the character's name and the player, for the players who are here.
    known: BTreeMap<(&'static str, TravelerId), Acquaintance>,
    /// Some of that has changed since it was stored.
    is_unsaved: bool,
    /// The characters who have greeted this table.
    greeters: HashSet<&'static str>,
    rng: Rng,
}

impl Talk {
    pub fn new(tables: &Tables) -> Self {
        Self {
            known: BTreeMap::new(),
            is_unsaved: false,
            greeters: HashSet::new(),
            rng: tables.rng("talk"),
        }
    }

    /// Reads what the game's characters remember of a player. If that fails, they hear lines that
    /// are not noted, and what is stored stays as it is.
    pub async fn meet(&mut self, tables: &Tables, game: &Match, traveler: TravelerId) {
        for (_, character) in speakers(game) {
            if !self.known.contains_key(&(character.name, traveler))
                && let Ok(known) = tables.store.acquaintance(traveler, character.name).await
            {
                self.known.insert((character.name, traveler), known);
            }
        }
    }

    /// Stores what has been heard, and drops those who are no longer here. After a failure, which
    /// the store logs, it is all kept for the next time.
    pub async fn save(&mut self, tables: &Tables, is_here: impl Fn(TravelerId) -> bool) {
        let all = self.known.iter().map(|(&(character, id), known)| (id, character, known.clone()));
        if !self.is_unsaved || tables.store.save_acquaintances(all.collect()).await.is_ok() {
            self.is_unsaved = false;
            self.known.retain(|&(_, traveler), _| is_here(traveler));
        }
    }

    /// The first character greets the first person, unless it has been at this table before.
    pub async fn greet(&mut self, tables: &Tables, game: &Match) -> Option<Cued> {
        for (_, traveler) in Vec::from_iter(game.players()) {
            self.meet(tables, game, traveler).await;
        }
        let (seat, character) = speakers(game).into_iter().next()?;
        let (person, traveler) = game.players().next()?;
        if !self.greeters.insert(character.name) {
            return None;
        }
        self.rng = tables.rng(("talk", game.record.id));
        // The deal is stored by now, so a failure to read costs only the greeting.
        let rivalries = tables.store.rivalries(traveler).await.ok()?;
        let rivalry = rivalries.iter().find(|rivalry| rivalry.character == character.name);
        let known = self.known.get_mut(&(character.name, traveler))?;
        let cue = greeting(&Voice::of(character), rivalry, known, today());
        Some((0, self.remark(seat, character, &cue.with("name", game.names.name(person)))))
    }

    /// Each character notes how a finished game went against each player. `told` is all of its events.
    pub fn note_result<'a>(
        &mut self,
        game: &Match,
        record: &Record,
        told: impl Iterator<Item = &'a Told<Json>>,
    ) {
        let public = Vec::from_iter(
            told.filter(|told| told.audience == Audience::All).map(|told| &told.event),
        );
        for (speaker, character) in speakers(game) {
            for (rival, own) in record.seats.iter().enumerate() {
                let known = own.traveler.and_then(|id| self.known.get_mut(&(character.name, id)));
                let Some(known) = known else { continue };
                known.streak = match (own.won, record.seats[speaker].won) {
                    (true, false) => known.streak.max(0) + 1,
                    (false, true) => known.streak.min(0) - 1,
                    _ => 0,
                };
                known.last_played = Some(today());
                known.bluff = Voice::of(character)
                    .has("greet_fooled")
                    .then(|| game.entry.rules.bluff_believed(&public, speaker, rival))
                    .flatten();
                self.is_unsaved = true;
            }
        }
    }

    /// Every character may pull a face at an event, but only one speaks.
    pub fn react(&mut self, game: &Match, told: &[Told<Json>]) -> Vec<Cued> {
        let (Match { entry, names, .. }, speakers, mut remarks) =
            (game, speakers(game), Vec::new());
        for (place, told) in (1..).zip(told).filter(|(_, told)| told.audience == Audience::All) {
            let mut spoken = false;
            for &(seat, character) in &speakers {
                let Some(cue) = entry.rules.cue(&told.event, seat, names) else { continue };
                let cue = if spoken { cue.sometimes(0.0) } else { cue };
                let remark = self.remark(seat, character, &cue);
                spoken |= remark.text.is_some();
                remarks.push((place, remark));
            }
        }
        remarks
    }

    /// A winner among the characters, or else the first, has the last word and offers another game.
    pub fn take_leave(
        &mut self,
        game: &Match,
        record: &Record,
        special: Option<&'static str>,
    ) -> Vec<Cued> {
        let mut speakers = speakers(game);
        speakers.sort_by_key(|&(seat, _)| !record.seats[seat].won);
        let person = record.seats.iter().find(|seat| seat.bot.is_none());
        let name = person.map_or("", |seat| &seat.name);
        let mut remarks = Vec::new();
        for (rank, (seat, character)) in speakers.into_iter().enumerate() {
            let (moment, mood) = match record.seats[seat].won {
                true => ("win", Mood::Gleeful),
                false => ("lose", Mood::Sulking),
            };
            let tale = (rank == 0).then(|| self.tale_for_winner(seat, character, record)).flatten();
            let moments: &[&str] = match rank {
                0 if special.is_some() => special.as_slice(),
                0 if tale.is_some() => &[moment],
                0 => &[moment, "again"],
                _ => &[""],
            };
            for moment in moments {
                let cue = Cue::new(moment, mood).with("name", name);
                remarks.push((usize::MAX, self.remark(seat, character, &cue)));
            }
            remarks.extend(tale.map(|tale| (usize::MAX, tale)));
        }
        remarks
    }

    /// The next piece of a character's tale, for a player who has just beaten it.
    fn tale_for_winner(
        &mut self,
        seat: Seat,
        character: &'static Character,
        record: &Record,
    ) -> Option<Remark> {
        let winner = record.seats.iter().filter(|own| own.won).find_map(|own| own.traveler);
        let winner = winner.filter(|_| !record.seats[seat].won)?;
        let text =
            Voice::of(character).tell_tale(self.known.get_mut(&(character.name, winner))?)?;
        Some(Remark { after: 0, seat, mood: Mood::Calm, text: Some(text) })
    }

    fn remark(&mut self, seat: Seat, character: &'static Character, cue: &Cue) -> Remark {
        let listeners = self.known.iter_mut().filter(|((name, _), _)| *name == character.name);
        let mut listeners = Vec::from_iter(listeners.map(|(_, known)| known));
        let text = Voice::of(character).say(cue, &mut listeners, &mut self.rng);
        self.is_unsaved |= text.is_some();
        Remark { after: 0, seat, mood: cue.mood, text }
    }
}

fn speakers(game: &Match) -> Vec<(Seat, &'static Character)> {
    let cast = game.entry.characters(&game.names).into_iter().enumerate();
    let cast = cast.filter(|_| game.study.is_none());
    cast.filter_map(|(seat, character)| Some((seat, character?))).collect()
}
