//! A round, step by step: deal, tell, offer, lay out, vote, reveal.

use super::super::card::Face;
use super::super::reveal::Reveal;
use super::super::view::{Event, Move, Phase};
use super::Dixit;
use crate::engine::{Chance, Game, Seat, Told};

impl Dixit {
    /// Fills the hands and opens the round.
    pub(super) fn deal(&mut self, chance: &mut Chance) -> Told<Event> {
        for player in &mut self.players {
            while player.hand.len() < self.options.hand_size() {
                let from_deck = || self.deck.remove(chance.below(self.deck.len()));
                player.hand.push(player.share.pop().unwrap_or_else(from_deck));
            }
        }
        Told::all(Event::Round { round: self.round, teller: self.teller })
    }

    /// Makes a move that has been checked.
    pub(super) fn make(&mut self, seat: Seat, mv: Move, chance: &mut Chance) -> Vec<Told<Event>> {
        let mut told = vec![match mv {
            Move::Tell(position, clue) => self.tell(position, clue),
            Move::Offer(position) => self.offer(seat, position, false),
            Move::Vote(position) => self.vote(seat, Some(position)),
        }];
        match self.phase {
            _ if !self.waiting().is_empty() => {}
            Phase::Offer if self.options.wait => {}
            Phase::Offer => told.push(self.lay_out(chance)),
            _ => told.extend(self.reveal(chance)),
        }
        told
    }

    pub(super) fn run_out(&mut self, chance: &mut Chance) -> Vec<Told<Event>> {
        let mut told = Vec::new();
        match self.phase {
            Phase::Offer => {
                while let Some(&seat) = self.waiting().first() {
                    let moves = self.moves(seat);
                    told.push(self.offer(seat, moves[chance.below(moves.len())].position(), true));
                }
                told.push(self.lay_out(chance));
            }
            Phase::Vote => {
                told.extend(self.waiting().into_iter().map(|seat| self.vote(seat, None)));
                told.extend(self.reveal(chance));
            }
            Phase::Tell | Phase::Reveal => {}
        }
        told
    }

    fn tell(&mut self, position: usize, clue: String) -> Told<Event> {
        self.players[self.teller].chosen.push(position);
        (self.phase, self.clue) = (Phase::Offer, Some(clue.clone()));
        Told::all(Event::Clue { seat: self.teller, clue, study: self.options.is_study() })
    }

    fn offer(&mut self, seat: Seat, position: usize, timed_out: bool) -> Told<Event> {
        // A card taken at random is stupid only where a script left no other to take.
        let stupid = self.is_stupid(seat) && (!timed_out || self.moves(seat).len() == 1);
        let player = &mut self.players[seat];
        player.chosen.push(position);
        let face = &player.hand[position - 1];
        let (card, caption) = (face.id.clone(), face.caption.clone());
        Told::only(seat, Event::Offer { seat, card, caption, timed_out, stupid })
    }

    /// The cards are gathered by seat and then shuffled, so who chose first leaves no trace.
    fn lay_out(&mut self, chance: &mut Chance) -> Told<Event> {
        for (seat, player) in self.players.iter_mut().enumerate() {
            player.chosen.sort();
            for position in player.chosen.drain(..).rev() {
                self.laid.push((player.hand.remove(position - 1).on_the_table(), seat));
            }
        }
        chance.shuffle(&mut self.laid);
        self.phase = Phase::Vote;
        let cards = self.laid.iter().map(|(card, _)| card.id.clone()).collect();
        Told::all(Event::Laid { cards, owners: self.owners_known_to(None) })
    }

    fn vote(&mut self, seat: Seat, position: Option<usize>) -> Told<Event> {
        self.players[seat].chosen.extend(position);
        Told::only(seat, Event::Vote { seat, position })
    }

    fn reveal(&mut self, chance: &mut Chance) -> Vec<Told<Event>> {
        let (cards, owners): (Vec<Face>, Vec<Seat>) = self.laid.iter().cloned().unzip();
        let reveal = Reveal {
            round: self.round,
            teller: self.teller,
            clue: self.clue.clone().unwrap_or_default(),
            cards: cards.iter().map(|card| card.id.clone()).collect(),
            captions: cards.iter().map(|card| card.caption.clone()).collect(),
            owners,
            votes: self.players.iter_mut().map(|player| player.chosen.pop()).collect(),
            points: Vec::new(),
            scores: self.players.iter().map(|player| player.score).collect(),
            study: self.options.is_study(),
        }
        .scored();
        self.players.iter_mut().zip(&reveal.scores).for_each(|(one, &score)| one.score = score);
        self.last = Some((reveal.clone(), cards));
        let mut told = vec![Told::all(Event::Reveal(reveal))];

        let is_won = self.best_score() >= self.options.goal && self.round >= self.least_rounds;
        if is_won || self.round == self.last_round {
            self.phase = Phase::Reveal;
        } else {
            (self.round, self.teller) = (self.round + 1, (self.teller + 1) % self.players.len());
            (self.phase, self.clue, self.laid) = (Phase::Tell, None, Vec::new());
            told.push(self.deal(chance));
        }
        told
    }
}
