//! Table talk. It is given public events alone, and has a generator of its own.

use std::collections::HashMap;

use super::tables::Tables;
use super::update::Remark;
use crate::engine::{Audience, Character, Cue, Json, Mood, Names, Rng, Seat, Told, Voice};
use crate::erased::GameEntry;
use crate::store::{Record, Rivalry};

/// Games against a character after which it counts a traveler as a regular.
const REGULAR: u32 = 4;

/// A remark, and how many of its step's events, private ones too, come before it.
pub type Cued = (usize, Remark);

pub struct Talk {
    voices: HashMap<&'static str, Voice>,
    rng: Rng,
}

/// How a character greets a traveler, given what it remembers of them.
pub fn greeting(name: &str, rivalry: Option<&Rivalry>) -> Cue {
    let cue = match rivalry {
        None => Cue::new("greet", Mood::Calm),
        // Every other time, so that the last game is not forgotten among the many.
        Some(&Rivalry { wins, losses, .. })
            if wins + losses >= REGULAR && (wins + losses) % 2 == 0 =>
        {
            Cue::new("greet_regular", Mood::Calm).with("wins", wins).with("losses", losses)
        }
        Some(Rivalry { won_last: true, .. }) => Cue::new("greet_winner", Mood::Sulking),
        Some(_) => Cue::new("greet_loser", Mood::Gleeful),
    };
    cue.with("name", name)
}

impl Talk {
    pub fn new(tables: &Tables) -> Self {
        Self { voices: HashMap::new(), rng: tables.rng("talk") }
    }

    /// The first character greets the first person, unless it has been at this table before.
    pub async fn greet(
        &mut self,
        tables: &Tables,
        entry: &GameEntry,
        record: &Record,
    ) -> Option<Cued> {
        let (seat, character) = speakers(entry, &record.names()).into_iter().next()?;
        let person = record.seats.iter().find(|seat| seat.traveler.is_some())?;
        if self.voices.contains_key(character.name) {
            return None;
        }
        self.rng = tables.rng(("talk", record.id));
        // The deal is stored by now, so a failure to read costs only the greeting.
        let rivalries = tables.store.rivalries(person.traveler?).await.ok()?;
        let rivalry = rivalries.iter().find(|rivalry| rivalry.character == character.name);
        Some((0, self.remark(seat, character, &greeting(&person.name, rivalry))))
    }

    /// Every character may pull a face at an event, but only one speaks.
    pub fn react(&mut self, entry: &GameEntry, names: &Names, told: &[Told<Json>]) -> Vec<Cued> {
        let (speakers, mut remarks) = (speakers(entry, names), Vec::new());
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
        entry: &GameEntry,
        record: &Record,
        special: Option<&'static str>,
    ) -> Vec<Cued> {
        let mut speakers = speakers(entry, &record.names());
        speakers.sort_by_key(|&(seat, _)| !record.seats[seat].won);
        let person = record.seats.iter().find(|seat| seat.bot.is_none());
        let name = person.map_or("", |seat| &seat.name);
        let mut remarks = Vec::new();
        for (rank, (seat, character)) in speakers.into_iter().enumerate() {
            let (moment, mood) = match record.seats[seat].won {
                true => ("win", Mood::Gleeful),
                false => ("lose", Mood::Sulking),
            };
            let moments: &[&str] = match rank {
                0 if special.is_some() => special.as_slice(),
                0 => &[moment, "again"],
                _ => &[""],
            };
            for moment in moments {
                let cue = Cue::new(moment, mood).with("name", name);
                remarks.push((usize::MAX, self.remark(seat, character, &cue)));
            }
        }
        remarks
    }

    fn remark(&mut self, seat: Seat, character: &'static Character, cue: &Cue) -> Remark {
        let voice = self.voices.entry(character.name).or_insert_with(|| Voice::of(character));
        Remark { after: 0, seat, mood: cue.mood, text: voice.say(cue, &mut self.rng) }
    }
}

fn speakers(entry: &GameEntry, names: &Names) -> Vec<(Seat, &'static Character)> {
    let cast = entry.characters(names).into_iter().enumerate();
    cast.filter_map(|(seat, character)| Some((seat, character?))).collect()
}
