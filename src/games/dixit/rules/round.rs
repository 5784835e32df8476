//! One round: its phase, its clue, who has chosen what, and the cards laid out.

use super::super::dealt_card::DealtCard;
use super::super::reveal::Reveal;
use super::super::view::{Move, Phase};
use super::player::Player;
use crate::engine::{Chance, Illegal, Seat};

#[derive(Clone, PartialEq, Debug)]
pub struct Round {
    pub number: usize,
    pub teller: Seat,
    pub phase: Phase,
    pub clue: Option<String>,
    /// By seat: positions in the hand, or in a vote the position among the cards laid out.
    pub chosen: Vec<Vec<usize>>,
    /// Each card with its owner.
    pub laid: Vec<(DealtCard, Seat)>,
    /// How many cards each seat offers.
    decoys: usize,
}

impl Round {
    pub fn new(number: usize, teller: Seat, seats: usize, decoys: usize) -> Self {
        let chosen = vec![Vec::new(); seats];
        Self { number, teller, phase: Phase::Tell, clue: None, chosen, laid: Vec::new(), decoys }
    }

    /// The seats that have yet to choose.
    pub fn waiting(&self) -> Vec<Seat> {
        let due = |seat: Seat| match self.phase {
            Phase::Tell => usize::from(seat == self.teller),
            _ if seat == self.teller => 0,
            Phase::Offer => self.decoys,
            Phase::Vote => 1,
            Phase::Consent | Phase::Rate | Phase::Reveal => 0,
        };
        (0..self.chosen.len()).filter(|&seat| self.chosen[seat].len() < due(seat)).collect()
    }

    /// Whether `seat` may make a move of this kind now, whatever its card.
    pub fn check_turn(&self, seat: Seat, mv: &Move) -> Result<(), Illegal> {
        let is_teller = seat == self.teller;
        Err(Illegal::new(match (self.phase, mv) {
            (Phase::Reveal, _) => "The game is over.",
            (Phase::Consent | Phase::Rate, _) => "No card is played just now.",
            (Phase::Tell, _) if !is_teller => "Wait for the teller's clue.",
            (Phase::Offer, _) if is_teller => "You are the teller. Wait for the others to offer.",
            (Phase::Vote, _) if is_teller => "You are the teller, and the teller does not vote.",
            _ if !self.waiting().contains(&seat) => "You have chosen. Wait for the others.",
            (Phase::Tell, Move::Tell(..))
            | (Phase::Offer, Move::Offer(_))
            | (Phase::Vote, Move::Vote(_)) => return Ok(()),
            (Phase::Tell, _) => "It is time to tell. Type tell, a card's number and a clue.",
            (Phase::Offer, _) => "It is time to offer. Type offer and a card's number.",
            (Phase::Vote, _) => "It is time to vote. Type vote and a card's number.",
        }))
    }

    /// Whether the next card that `seat` plays is its first of the round.
    pub fn is_first_card(&self, seat: Seat) -> bool {
        self.laid.is_empty() && self.chosen[seat].is_empty()
    }

    pub fn tell(&mut self, position: usize, clue: String) {
        self.chosen[self.teller].push(position);
        (self.phase, self.clue) = (Phase::Offer, Some(clue));
    }

    /// The cards are gathered by seat and then shuffled, so who chose first leaves no trace.
    pub fn lay_out(&mut self, players: &mut [Player], chance: &mut Chance) {
        for (seat, player) in players.iter_mut().enumerate() {
            let cards = player.take(std::mem::take(&mut self.chosen[seat]));
            self.laid.extend(cards.into_iter().map(|card| (card.without_clues(), seat)));
        }
        chance.shuffle(&mut self.laid);
        self.phase = Phase::Vote;
    }

    pub fn cards(&self) -> Vec<DealtCard> {
        self.laid.iter().map(|(card, _)| card.clone()).collect()
    }

    /// Counts the votes, and adds each seat's points to its score.
    pub fn reveal(&mut self, players: &mut [Player], is_study: bool) -> Reveal {
        let reveal = Reveal {
            round: self.number,
            teller: self.teller,
            clue: self.clue.clone().unwrap_or_default(),
            cards: self.laid.iter().map(|(card, _)| card.id.clone()).collect(),
            captions: self.laid.iter().map(|(card, _)| card.caption.clone()).collect(),
            owners: self.laid.iter().map(|&(_, owner)| owner).collect(),
            votes: self.chosen.iter_mut().map(Vec::pop).collect(),
            points: Vec::new(),
            scores: players.iter().map(|player| player.score).collect(),
            study: is_study,
        }
        .scored();
        players.iter_mut().zip(&reveal.scores).for_each(|(player, &score)| player.score = score);
        reveal
    }
}
