//! A script holds a study still: who sits where, what each seat draws, and what it must play.

mod file;
mod reader;

use serde::{Deserialize, Serialize};

use super::card::Face;
use super::options::Options;
use super::typed::{self, Fault};
use crate::engine::{GameDirs, Illegal, Occupant, Seat, Settings, count_of};

pub const STUDY: &str = include_str!("study.toml");

#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct Script {
    pub rounds: usize,
    pub roles: Vec<Role>,
    /// By seat, the ids of its cards in the order drawn.
    pub shares: Vec<Vec<String>>,
    pub plays: Vec<Play>,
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
pub struct Play {
    pub round: usize,
    pub seat: Seat,
    pub card: String,
    /// The clue to tell it with. A card without one is a bot's stupid offer.
    pub topic: Option<String>,
}

/// Reads and checks a script for the built-in deck.
pub fn parse_script(text: &str) -> Result<Options, Fault> {
    reader::read(text, &Settings::default(), &GameDirs::default())
}

/// The options of a table with `script=name`. A file of the host's goes before the built-in study.
pub fn load(name: &str, settings: &Settings, dirs: &GameDirs) -> Result<Options, Illegal> {
    let file = format!("scripts/{name}.toml");
    let (text, file) = match dirs.home.as_deref().filter(|home| home.join(&file).exists()) {
        Some(home) => (typed::read(home, &file)?, file),
        None if name == "study" => (STUDY.into(), "The built-in study".into()),
        None => {
            let advice = "The built-in one is script=study";
            return Err(Illegal(format!("There is no {file} in the tavern's home. {advice}.")));
        }
    };
    reader::read(&text, settings, dirs).map_err(|fault| fault.in_file(&file))
}

impl Script {
    /// The cards of `seat`, the first to be drawn last.
    pub fn share(&self, seat: Seat, deck: &[Face]) -> Vec<Face> {
        let ids = self.shares.get(seat).into_iter().flatten().rev();
        ids.filter_map(|id| deck.iter().find(|card| card.id == *id).cloned()).collect()
    }

    /// For each role, who of `occupants` takes it. The first person to sit down is the host.
    pub fn seat(&self, occupants: &[Occupant]) -> Result<Vec<usize>, Illegal> {
        let (mut bots, mut people): (Vec<usize>, Vec<usize>) =
            (0..occupants.len()).rev().partition(|&place| occupants[place].is_bot());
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
