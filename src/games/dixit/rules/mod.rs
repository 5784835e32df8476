//! The state of a game, and what each viewer may see of it.

mod legal;
mod steps;

use std::sync::Arc;
use std::time::Duration;

use super::card::Face;
use super::options::Options;
use super::reveal::Reveal;
use super::study;
use super::view::{Event, Move, Phase, STAND_IN, View};
use crate::engine::{Chance, Game, Illegal, Occupant, Outcome, Seat, Told, Viewer, Window};

#[derive(Clone, PartialEq, Debug)]
pub struct Dixit {
    options: Arc<Options>,
    players: Vec<Player>,
    /// In no order: each draw is a matter of chance.
    deck: Vec<Face>,
    round: usize,
    /// The goal ends no game before this round.
    least_rounds: usize,
    last_round: usize,
    phase: Phase,
    teller: Seat,
    clue: Option<String>,
    laid: Vec<(Face, Seat)>,
    last: Option<(Reveal, Vec<Face>)>,
}

#[derive(Clone, PartialEq, Debug, Default)]
struct Player {
    is_bot: bool,
    hand: Vec<Face>,
    /// What a script has this seat draw, the next card last.
    share: Vec<Face>,
    chosen: Vec<usize>,
    score: u32,
    stupid_rounds: Vec<usize>,
}

/// The first bot, or else seat 0.
pub fn first_teller(mut bots: impl Iterator<Item = bool>) -> Seat {
    bots.position(|is_bot| is_bot).unwrap_or(0)
}

impl Game for Dixit {
    type Options = Options;
    type Move = Move;
    type View = View;
    type Event = Event;
    type Resources = crate::engine::GameDirs;

    fn start(
        options: &Options,
        occupants: &[Occupant],
        chance: &mut Chance,
    ) -> (Self, Vec<Told<Event>>) {
        let deck = options.cards();
        let player = |(seat, occupant): (Seat, &Occupant)| Player {
            is_bot: occupant.is_bot(),
            share: options.script.iter().flat_map(|script| script.share(seat, &deck)).collect(),
            stupid_rounds: study::stupid_rounds(options, occupants, seat, chance),
            ..Player::default()
        };
        let mut game = Self {
            options: Arc::new(options.clone()),
            players: occupants.iter().enumerate().map(player).collect(),
            deck,
            round: 1,
            least_rounds: study::least_rounds(options, occupants),
            last_round: options.most_rounds(occupants.len()),
            phase: Phase::Tell,
            teller: first_teller(occupants.iter().map(Occupant::is_bot)),
            clue: None,
            laid: Vec::new(),
            last: None,
        };
        let opening = game.deal(chance);
        (game, vec![opening])
    }

    fn window(&self) -> Option<Window> {
        let id = match self.phase {
            Phase::Reveal => return None,
            Phase::Tell => return Some(Window::Turn(self.teller)),
            Phase::Offer => 2 * self.round as u32,
            Phase::Vote => 2 * self.round as u32 + 1,
        };
        let lasts = Duration::from_secs(self.options.seconds.into());
        Some(Window::Together { id, seats: self.waiting(), lasts })
    }

    fn moves(&self, seat: Seat) -> Vec<Move> {
        let clue = self.topic(seat).unwrap_or(STAND_IN);
        let make = |position| match self.phase {
            Phase::Tell => Move::Tell(position, clue.into()),
            Phase::Offer => Move::Offer(position),
            Phase::Vote | Phase::Reveal => Move::Vote(position),
        };
        (1..=self.positions(seat)).map(make).filter(|mv| self.check(seat, mv).is_ok()).collect()
    }

    fn apply(
        &mut self,
        seat: Seat,
        mv: Move,
        chance: &mut Chance,
    ) -> Result<Vec<Told<Event>>, Illegal> {
        self.check(seat, &mv)?;
        Ok(self.make(seat, mv, chance))
    }

    fn expire(&mut self, chance: &mut Chance) -> Vec<Told<Event>> {
        self.run_out(chance)
    }

    fn view(&self, viewer: Viewer) -> View {
        let me = viewer.seat();
        let player = me.map(|seat| &self.players[seat]);
        let (last, last_laid) = self.last.clone().unzip();
        View {
            phase: self.phase,
            round: self.round,
            teller: self.teller,
            clue: self.clue.clone(),
            hand: player.map_or(Vec::new(), |player| player.hand.clone()),
            laid: self.laid.iter().map(|(card, _)| card.clone()).collect(),
            scores: self.players.iter().map(|player| player.score).collect(),
            owners: self.owners_known_to(me),
            chosen: player.map_or(Vec::new(), |player| player.chosen.clone()),
            waiting: self.waiting(),
            goal: self.options.script.is_none().then_some(self.options.goal),
            last_round: self.last_round,
            decoys: self.options.decoys,
            seer: self.options.seer,
            topic: me.and_then(|seat| self.topic(seat)).map(String::from),
            stupid: me.is_some_and(|seat| self.is_stupid(seat)),
            last,
            last_laid: last_laid.unwrap_or_default(),
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        let winners = self.seats().filter(|&seat| self.players[seat].score == self.best_score());
        (self.phase == Phase::Reveal).then(|| Outcome::won_by(winners.collect()))
    }

    #[cfg(test)]
    fn reshuffle(&mut self, viewer: Viewer, chance: &mut Chance) {
        let known = self.owners_known_to(viewer.seat());
        let sees = self.options.seer && viewer.seat().is_some_and(|me| self.players[me].is_bot);
        let hidden: Vec<usize> = (0..known.len())
            .filter(|&card| known[card].is_none() && !(sees && self.laid[card].1 == self.teller))
            .collect();
        let mut owners: Vec<Seat> = hidden.iter().map(|&card| self.laid[card].1).collect();
        chance.shuffle(&mut owners);
        hidden.into_iter().zip(owners).for_each(|(card, owner)| self.laid[card].1 = owner);
        for seat in self.seats().filter(|&seat| viewer != Viewer::Seat(seat)) {
            let (positions, player) = (self.positions(seat), &mut self.players[seat]);
            player.stupid_rounds.clear();
            player.chosen.fill_with(|| 1 + chance.below(positions));
            for card in &mut player.hand {
                self.deck.push(card.clone());
                *card = self.deck.swap_remove(chance.below(self.deck.len()));
            }
        }
    }
}

impl Dixit {
    pub fn seats(&self) -> std::ops::Range<Seat> {
        0..self.players.len()
    }

    fn best_score(&self) -> u32 {
        self.players.iter().map(|player| player.score).max().unwrap_or(0)
    }

    fn owners_known_to(&self, me: Option<Seat>) -> Vec<Option<Seat>> {
        let is_marked = |owner: Seat| {
            self.options.show_bot_card && self.players[owner].is_bot && owner != self.teller
        };
        let is_known =
            |&owner: &Seat| self.phase == Phase::Reveal || me == Some(owner) || is_marked(owner);
        self.laid.iter().map(|&(_, owner)| Some(owner).filter(is_known)).collect()
    }
}
