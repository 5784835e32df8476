//! A script fixes a study's game: who sits where, what each seat draws, and what it must play.

mod check;
mod file;
pub mod load;
mod numbering;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::dealt_card::DealtCard;
use crate::engine::{Illegal, Occupant, Seat, Settings, count_of, list};

#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct Script {
    pub rounds: usize,
    pub roles: Vec<Role>,
    /// By seat, the ids of its cards in the order drawn.
    pub shares: Vec<Vec<String>>,
    pub plays: Vec<ScriptedPlay>,
    /// Those that its file sets.
    #[serde(default)]
    pub options: Settings,
    /// What each subject must agree to before a card is dealt.
    pub consent: Option<String>,
    /// What each subject is asked about each card that a bot has offered.
    pub question: Option<String>,
    #[serde(default)]
    pub blind: bool,
    /// Its numbers may not name the cards that were meant.
    pub warning: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Bot,
    Host,
    /// Plays freely, and writes their own clues.
    Subject,
}

/// A card that a seat must play in a round, and may not play before.
#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct ScriptedPlay {
    pub round: usize,
    pub seat: Seat,
    pub card: String,
    /// The clue to tell it with. A card without one is a bot's stupid offer.
    pub topic: Option<String>,
}

impl Script {
    /// The cards of `seat`, the first to be drawn last.
    pub fn share(&self, seat: Seat, deck: &[DealtCard]) -> Vec<DealtCard> {
        let ids = self.shares.get(seat).into_iter().flatten().rev();
        ids.filter_map(|id| deck.iter().find(|card| card.id == *id).cloned()).collect()
    }

    /// What `seat` must play in `round`.
    pub fn play(&self, seat: Seat, round: usize) -> Option<&ScriptedPlay> {
        self.plays.iter().find(|play| play.seat == seat && play.round == round)
    }

    /// Whether `seat` must play the card with this id in some round.
    pub fn reserves(&self, seat: Seat, card: &str) -> bool {
        self.plays.iter().any(|play| play.seat == seat && play.card == card)
    }

    pub fn subjects(&self) -> impl Iterator<Item = Seat> {
        (0..self.roles.len()).filter(|&seat| self.roles[seat] == Role::Subject)
    }

    /// Whether the design is kept from a seat, or with `None` from a watcher.
    pub fn blinds(&self, seat: Option<Seat>) -> bool {
        self.blind && seat.is_none_or(|seat| self.roles[seat] == Role::Subject)
    }

    pub fn stupid_rounds(&self) -> BTreeSet<usize> {
        self.plays.iter().filter(|play| play.topic.is_none()).map(|play| play.round).collect()
    }

    /// What the file says beside its options and its cards.
    pub fn summary(&self) -> String {
        let count = |count: usize, one, many| count_of(count as u32, one, many);
        let (bots, subjects) = (self.count(Role::Bot), self.count(Role::Subject));
        let seats = [
            (bots > 0).then(|| count(bots, "bot", "bots")),
            self.roles.contains(&Role::Host).then(|| "the host".into()),
            (subjects > 0).then(|| count(subjects, "subject", "subjects")),
        ];
        let (rounds, seats) = (count(self.rounds, "round", "rounds"), seats.into_iter().flatten());
        let stupid = self.stupid_rounds();
        let stupid_in = if stupid.len() == 1 { "round" } else { "rounds" };
        let extras = [
            self.consent.as_ref().map(|_| "consent".into()),
            self.blind.then(|| "blinding".into()),
            self.question.as_ref().map(|_| "ratings".into()),
            (!stupid.is_empty())
                .then(|| format!("stupid cards in {stupid_in} {}", list(&stupid, "and"))),
        ];
        match (list(seats, "and"), list(extras.into_iter().flatten(), "and")) {
            (seats, extras) if extras.is_empty() => format!("{rounds} for {seats}."),
            (seats, extras) => format!("{rounds} for {seats}, with {extras}."),
        }
    }

    fn count(&self, role: Role) -> usize {
        self.roles.iter().filter(|&&other| other == role).count()
    }

    /// For each role, the index of the occupant who takes it. The first person to sit down is the
    /// host. If the script has no seat for a host, and its subjects have all come, the host looks on.
    pub fn seating(&self, occupants: &[Occupant]) -> Result<Vec<usize>, Illegal> {
        let (mut bots, mut people): (Vec<usize>, Vec<usize>) =
            (0..occupants.len()).rev().partition(|&index| occupants[index].is_bot());
        let seated = headcount(bots.len(), people.len());
        let has_seat = self.roles.contains(&Role::Host);
        let looks_on = !has_seat && people.len() > self.count(Role::Subject).max(1);
        let mut host = people.pop_if(|_| has_seat || looks_on);
        let order = self.roles.iter().map(|role| match role {
            Role::Bot => bots.pop(),
            Role::Host => host.take(),
            Role::Subject => people.pop(),
        });
        let order: Option<Vec<usize>> = order.collect();
        order.filter(|_| bots.is_empty() && people.is_empty()).ok_or_else(|| {
            let bots = self.count(Role::Bot);
            let wanted = headcount(bots, self.roles.len() - bots);
            Illegal(format!("This script seats {wanted}, and the table has {seated}."))
        })
    }
}

fn headcount(bots: usize, people: usize) -> String {
    let people = count_of(people as u32, "person", "people");
    format!("{people} and {}", count_of(bots as u32, "bot", "bots"))
}
