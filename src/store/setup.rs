//! What is stored of a table. It is kept as JSON, so it may gain a field with a default, but never
//! lose or rename one.

use serde::{Deserialize, Serialize};

use super::record::{Record, TravelerId};
use super::tokens::SecretHash;
use crate::engine::{Occupant, Refusal, Seat, Settings, Study, marked};
use crate::night::{self, Day};

/// The most entries in any of a table's lists of travelers. Past it, the oldest is dropped.
const REMEMBERED: usize = 100;

/// A table, whether or not a game is on.
#[derive(Clone, PartialEq, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    pub game: String,
    pub settings: Settings,
    /// The options of the table itself, such as `public`.
    pub house: Settings,
    /// Everybody's place, in the order in which they are in line for a seat.
    pub chairs: Vec<Chair>,
    /// `None` at a table opened by `play`, which is not kept between games.
    #[serde(rename = "host")]
    pub owner: Option<TravelerId>,
    /// Those who have been dealt a game here with the owner.
    pub companions: Vec<TravelerId>,
    pub kicked: Vec<TravelerId>,
    pub locked: bool,
    pub recodes: u32,
    pub has_dealt: bool,
    /// The chair that had seat 0 in the last game among people.
    pub last_first: Option<usize>,
    pub tally: Vec<Score>,
    /// The seats that a bot keeps warm in the game that is on.
    pub warmed: Vec<Seat>,
    /// Who has asked for a deal as soon as every challenge is taken up. They are dealt in, even
    /// if they are away by then.
    pub deal_for: Option<TravelerId>,
    /// What `settings` came to when the host's files were last read, if that is a study.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub study: Option<Study>,
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Chair {
    Person(Person),
    Bot(String),
    Reserved(Reserved),
    Challenged(Challenge),
}

#[derive(Clone, PartialEq, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Person {
    pub id: TravelerId,
    pub name: String,
    /// They chose to leave, so a new visit does not start here.
    pub got_up: bool,
    pub guest: bool,
    pub program: bool,
    /// `name` belongs to the seat, and does not follow the traveler's own.
    pub labelled: bool,
    /// The guests from whom the place passed on a claim, the earliest first. Each can take it back.
    pub lent_by: Vec<TravelerId>,
}

/// A seat that is kept for whoever brings a personal invitation.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct Reserved {
    pub name: String,
    pub hash: SecretHash,
    /// In a study, `name` labels the seat and is not given to the traveler.
    pub labels_only: bool,
}

/// A seat that is kept for a known traveler, who has yet to take it or decline.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct Challenge {
    pub to: Person,
    pub by: Person,
    /// The table was there before, so it does not close if they decline.
    pub is_added: bool,
}

/// The games that one player has won at a table.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct Score {
    /// `None` for a bot.
    pub traveler: Option<TravelerId>,
    pub name: String,
    pub wins: u32,
}

impl Person {
    pub fn new(id: TravelerId, name: &str, guest: bool) -> Self {
        Self { id, name: name.into(), guest, ..Self::default() }
    }

    /// The name as it is shown.
    pub fn marked(&self) -> String {
        marked(&self.name, self.program)
    }
}

impl Chair {
    pub fn person(&self) -> Option<&Person> {
        if let Chair::Person(person) = self { Some(person) } else { None }
    }

    fn person_mut(&mut self) -> Option<&mut Person> {
        if let Chair::Person(person) = self { Some(person) } else { None }
    }

    pub fn reserved(&self) -> Option<&Reserved> {
        if let Chair::Reserved(reserved) = self { Some(reserved) } else { None }
    }

    pub fn challenge(&self) -> Option<&Challenge> {
        if let Chair::Challenged(challenge) = self { Some(challenge) } else { None }
    }

    pub fn is_program(&self) -> bool {
        self.person().or(self.challenge().map(|it| &it.to)).is_some_and(|person| person.program)
    }

    pub fn traveler(&self) -> Option<TravelerId> {
        self.person().map(|person| person.id)
    }

    pub fn is_bot(&self) -> bool {
        matches!(self, Chair::Bot(_))
    }

    /// `None` for a bot, which is named after its character.
    pub fn name(&self) -> Option<&str> {
        match self {
            Chair::Person(Person { name, .. }) | Chair::Reserved(Reserved { name, .. }) => {
                Some(name)
            }
            Chair::Challenged(challenge) => Some(&challenge.to.name),
            Chair::Bot(_) => None,
        }
    }

    pub fn occupant(&self) -> Occupant {
        match self {
            Chair::Person(_) | Chair::Reserved(_) | Chair::Challenged(_) => Occupant::Person,
            Chair::Bot(name) => Occupant::Bot(name.clone()),
        }
    }
}

impl Setup {
    pub fn new(game: &str, owner: Option<TravelerId>) -> Self {
        Self { game: game.into(), owner, ..Self::default() }
    }

    /// The day of the night whose table this is, if it is one.
    pub fn night(&self) -> Option<Day> {
        night::day_of(&self.house)
    }

    pub fn people(&self) -> impl Iterator<Item = &Person> {
        self.chairs.iter().filter_map(Chair::person)
    }

    pub fn person(&self, id: TravelerId) -> Option<&Person> {
        self.people().find(|person| person.id == id)
    }

    pub fn person_mut(&mut self, id: TravelerId) -> Option<&mut Person> {
        self.chairs.iter_mut().filter_map(Chair::person_mut).find(|person| person.id == id)
    }

    pub fn has_place(&self, id: TravelerId) -> bool {
        self.person(id).is_some()
    }

    pub fn remove_place(&mut self, id: TravelerId) {
        self.chairs.retain(|chair| chair.traveler() != Some(id));
    }

    pub fn challenges(&self) -> impl Iterator<Item = &Challenge> {
        self.chairs.iter().filter_map(Chair::challenge)
    }

    pub fn challenge_to(&self, id: TravelerId) -> Option<&Challenge> {
        self.challenges().find(|challenge| challenge.to.id == id)
    }

    /// No deal waits any longer for a challenge that has gone with its chair.
    pub fn remove_chair(&mut self, index: usize) {
        if self.chairs.remove(index).challenge().is_some() {
            self.deal_for = None;
        }
    }

    /// Whether a traveler has a place here, has lent one, or is challenged to take one.
    pub fn expects(&self, id: TravelerId) -> bool {
        self.people().any(|person| person.id == id || person.lent_by.contains(&id))
            || self.challenge_to(id).is_some()
    }

    pub fn owner_name(&self) -> Option<&str> {
        Some(&self.person(self.owner?)?.name)
    }

    pub fn is_researcher(&self, id: TravelerId) -> bool {
        self.study.is_some() && self.owner == Some(id)
    }

    /// Whether it is a study whose design only the researcher may know.
    pub fn is_blind(&self) -> bool {
        self.study.as_ref().is_some_and(|study| study.blind)
    }

    pub fn blinds(&self, id: TravelerId) -> bool {
        self.is_blind() && !self.is_researcher(id)
    }

    /// The game's options: those that were typed, and those of a study's script.
    pub fn all_settings(&self) -> Settings {
        let mut all = self.settings.clone();
        self.study.iter().for_each(|study| all.extend(study.fixed.clone()));
        all
    }

    /// Whether a traveler may run the table: the owner, or in the owner's absence a companion,
    /// unless it is a blind study.
    pub fn is_trusted(&self, id: TravelerId) -> bool {
        match self.owner {
            Some(owner) => owner == id || self.companions.contains(&id) && !self.is_blind(),
            None => self.has_place(id),
        }
    }

    /// Whether a traveler who brings only the table's code may come to it.
    pub fn check_open_to(&self, id: TravelerId) -> Result<(), Refusal> {
        if self.expects(id) {
            Ok(())
        } else if self.kicked.contains(&id) {
            Err(Refusal::forbidden("That table's host has sent you away from it."))
        } else if self.locked {
            Err(Refusal::forbidden(
                "That table is locked. Ask its host to unlock it, or to invite you.",
            ))
        } else {
            Ok(())
        }
    }

    pub fn kick(&mut self, id: TravelerId) {
        self.remove_place(id);
        self.companions.retain(|&companion| companion != id);
        remember(&mut self.kicked, id);
    }

    pub fn note_dealt(&mut self, record: &Record) {
        (self.has_dealt, self.deal_for) = (true, None);
        if self.owner.is_some_and(|owner| record.seat_of(owner).is_some()) {
            let dealt = record.seats.iter().filter_map(|seat| seat.traveler);
            dealt.for_each(|id| remember(&mut self.companions, id));
        }
    }

    pub fn note_winners(&mut self, record: &Record) {
        for seat in record.seats.iter().filter(|seat| seat.won) {
            self.add_score(Score { traveler: seat.traveler, name: seat.name.clone(), wins: 1 });
        }
    }

    fn add_score(&mut self, score: Score) {
        let is_same = |other: &Score| {
            other.traveler == score.traveler
                && (score.traveler.is_some() || other.name == score.name)
        };
        let before = self.tally.iter().position(is_same).map_or(0, |at| self.tally.remove(at).wins);
        remember(&mut self.tally, Score { wins: before + score.wins, ..score });
    }

    /// The most wins first, under the names that the places have now.
    pub fn tally_by_name(&self) -> Vec<(String, u32)> {
        let entry = |score: &Score| {
            let person = score.traveler.and_then(|id| self.person(id));
            (person.map_or(&score.name, |person| &person.name).clone(), score.wins)
        };
        let mut tally = Vec::from_iter(self.tally.iter().map(entry));
        tally.sort_by_key(|(_, wins)| std::cmp::Reverse(*wins));
        tally
    }

    /// Passes a guest's place, under the guest's name, to a traveler who has claimed it.
    pub fn lend_place(&mut self, guest: TravelerId, to: TravelerId, to_is_guest: bool) {
        let Some(person) = self.person_mut(guest) else { return };
        (person.id, person.guest, person.labelled) = (to, to_is_guest, true);
        if person.lent_by.len() < REMEMBERED {
            person.lent_by.push(guest);
        }
        self.merge_standing(guest, to);
    }

    /// Undoes [`Setup::lend_place`], and returns who had the place.
    pub fn return_place(&mut self, guest: TravelerId) -> Option<TravelerId> {
        let mut people = self.chairs.iter_mut().filter_map(Chair::person_mut);
        let person = people.find(|person| person.lent_by.contains(&guest))?;
        person.lent_by = person.lent_by.iter().copied().take_while(|&id| id != guest).collect();
        let holder = std::mem::replace(&mut person.id, guest);
        self.merge_standing(holder, guest);
        Some(holder)
    }

    /// Moves what the table knows of one traveler to another: ownership, trust and wins.
    pub fn merge_standing(&mut self, from: TravelerId, into: TravelerId) {
        let known = self.owner.iter_mut().chain(&mut self.companions);
        known.filter(|id| **id == from).for_each(|id| *id = into);
        if let Some(at) = self.tally.iter().position(|score| score.traveler == Some(from)) {
            let score = self.tally.remove(at);
            self.add_score(Score { traveler: Some(into), ..score });
        }
    }

    /// Format 1 let an owner give up their place, and did not note who had been dealt a game.
    pub(super) fn complete(&mut self, game: Option<&Record>) {
        if self.owner.is_some_and(|owner| !self.has_place(owner)) {
            self.owner = self.chairs.iter().find_map(Chair::traveler);
        }
        if let Some(record) = game.filter(|_| !self.has_dealt) {
            self.note_dealt(record);
        }
    }
}

fn remember<T: PartialEq>(list: &mut Vec<T>, entry: T) {
    list.retain(|other| *other != entry);
    list.push(entry);
    list.drain(..list.len().saturating_sub(REMEMBERED));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_setup_of_format_1_is_read_and_gets_an_owner_who_has_a_place() {
        let stored = r#"{"game":"pig","settings":{},"house":{"public":"on"},"host":1,
            "chairs":[{"bot":"easy"},{"person":{"id":2,"name":"Bob","got_up":false}}]}"#;
        let mut setup: Setup = serde_json::from_str(stored).unwrap();
        setup.complete(None);
        assert_eq!((setup.owner_name(), setup.chairs.len()), (Some("Bob"), 2));
    }

    #[test]
    fn the_first_lender_takes_a_place_back_from_the_last_holder_with_all_that_went_with_it() {
        let mut setup = Setup::new("pig", Some(1));
        setup.chairs.push(Chair::Person(Person::new(1, "Ann", true)));
        setup.tally.push(Score { traveler: Some(1), name: "Ann".into(), wins: 2 });
        setup.lend_place(1, 2, true);
        setup.lend_place(2, 3, true);
        assert_eq!((setup.owner, setup.tally_by_name()), (Some(3), vec![("Ann".into(), 2)]));
        assert_eq!((setup.return_place(1), setup.return_place(2)), (Some(3), None));
        assert_eq!((setup.owner, setup.tally[0].traveler), (Some(1), Some(1)));
    }
}
