//! What the rivals' bids say of their dice, by which a hint states its chances. A bot is taken to
//! play as that bot does, and a person as the reveals suggest.

use super::bots::master::hands::HandList;
use super::bots::model::{Guesses, Model};
use super::bots::position::Position;
use super::bots::regard::Regard;
use super::dice::{Bid, Metal};
use super::odds;
use super::rules::{OLD_MAN, Swindlestones};
use crate::engine::{Knowledge, Names, Occupant, Seat};

pub struct Reading {
    /// By metal, the chance of each count of it on the whole table.
    totals: [Vec<f64>; 4],
}

impl Reading {
    pub fn of(known: &Knowledge<Swindlestones>, names: &Names) -> Self {
        let (at, occupants) = (Position::of(known), names.occupants());
        let mut totals = Metal::ALL
            .map(|metal| Vec::from_iter((0..at.hand.count(metal)).map(|_| 0.0).chain([1.0])));
        for rival in at.rivals() {
            let held = held_by(rival, at, &guesses(rival, &occupants[rival], known));
            totals.iter_mut().zip(held).for_each(|(total, held)| *total = odds::sum(total, &held));
        }
        Self { totals }
    }

    /// The chance that `bid` is true.
    pub fn chance(&self, bid: Bid) -> f64 {
        self.totals[bid.metal as usize].iter().skip(bid.count.into()).sum::<f64>().min(1.0)
    }
}

/// None for a bot whose bids say nothing.
fn guesses(rival: Seat, occupant: &Occupant, known: &Knowledge<Swindlestones>) -> Guesses {
    let Occupant::Bot(bot) = occupant else { return Model::fitted(rival, known.events) };
    match bot.as_str() {
        "easy" => vec![(Model::Easy, 1.0)],
        OLD_MAN => vec![(Model::Classic(Regard::of(known.seat, known.events)), 1.0)],
        "master" => vec![(Model::Master, 1.0)],
        _ => Vec::new(),
    }
}

/// By metal, the chance of each count of it in the rival's hand, given their bids of this round.
fn held_by(rival: Seat, at: Position, guesses: &Guesses) -> [Vec<f64>; 4] {
    let hands = HandList::of(at.counts[rival]);
    let mut held = Metal::ALL.map(|_| vec![0.0; usize::from(at.counts[rival]) + 1]);
    for (hand, rolled) in hands.all.iter().zip(&hands.chances) {
        let theirs = Position { seat: rival, hand, ..at };
        let fits = guesses.iter().map(|(model, chance)| chance * model.chance_of_bids(theirs));
        let weight = rolled * fits.reduce(|sum, fit| sum + fit).unwrap_or(1.0);
        for metal in Metal::ALL {
            held[metal as usize][usize::from(hand.count(metal))] += weight;
        }
    }
    let total: f64 = held[0].iter().sum();
    held.iter_mut().flatten().for_each(|chance| *chance /= total);
    held
}
