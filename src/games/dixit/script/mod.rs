//! A script fixes a study's game: who sits where, what each seat draws, and what it must play.

mod check;
mod file;
pub mod load;

use serde::{Deserialize, Serialize};

use super::dealt_card::DealtCard;
use crate::engine::{Illegal, Occupant, Seat, count_of};

#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct Script {
    pub rounds: usize,
    pub roles: Vec<Role>,
    /// By seat, the ids of its cards in the order drawn.
    pub shares: Vec<Vec<String>>,
    pub plays: Vec<ScriptedPlay>,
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

    /// For each role, the index of the occupant who takes it. The first person to sit down is the host.
    pub fn seating(&self, occupants: &[Occupant]) -> Result<Vec<usize>, Illegal> {
        let (mut bots, mut people): (Vec<usize>, Vec<usize>) =
            (0..occupants.len()).rev().partition(|&index| occupants[index].is_bot());
        let seated = headcount(bots.len(), people.len());
        let mut host = people.pop_if(|_| self.roles.contains(&Role::Host));
        let order = self.roles.iter().map(|role| match role {
            Role::Bot => bots.pop(),
            Role::Host => host.take(),
            Role::Subject => people.pop(),
        });
        order.collect::<Option<Vec<_>>>().filter(|all| all.len() == occupants.len()).ok_or_else(
            || {
                let bots = self.roles.iter().filter(|&&role| role == Role::Bot).count();
                let wanted = headcount(bots, self.roles.len() - bots);
                Illegal(format!("This script seats {wanted}, and the table has {seated}."))
            },
        )
    }
}

fn headcount(bots: usize, people: usize) -> String {
    let people = count_of(people as u32, "person", "people");
    format!("{people} and {}", count_of(bots as u32, "bot", "bots"))
}
