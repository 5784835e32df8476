//! The state of a game, who may do what, and who sees what.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::card::Card;
use super::hands::{DEALT, FIRST_LOOK, Hands, Place, Witnesses, at};
use super::view::{Event, Move, Phase, View, winners};
use crate::engine::{Chance, Game, Illegal, Occupant, Outcome, Seat, Told, Viewer, Window};

pub const STICK_TIME: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
pub struct Options {
    pub full: bool,
    pub remember: bool,
    pub reveal: bool,
    pub agentv: bool,
}

#[derive(Clone, PartialEq, Debug)]
pub struct Cambio {
    pub(super) options: Options,
    /// The traveler to whom `reveal` shows everything.
    all_seeing: Option<Seat>,
    pub(super) hands: Hands<Held>,
    /// The next card is the last.
    pub(super) deck: Vec<Card>,
    pub(super) drawn: Option<Card>,
    pub(super) pile: Option<Card>,
    pub(super) turn: Seat,
    pub(super) phase: Phase,
    pub(super) caller: Option<Seat>,
    /// The sealed answers of the window that is open: a card to stick, or none.
    pub(super) answers: Vec<(Seat, Option<Place>)>,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Held {
    pub card: Card,
    pub seen_by: Witnesses,
}

impl Held {
    pub fn unseen(card: Card) -> Self {
        Self { card, seen_by: Witnesses::NONE }
    }
}

impl Game for Cambio {
    type Options = Options;
    type Move = Move;
    type View = View;
    type Event = Event;
    type Resources = ();

    fn start(
        options: &Options,
        occupants: &[Occupant],
        chance: &mut Chance,
    ) -> (Self, Vec<Told<Event>>) {
        let mut pack = Card::pack(options.full);
        chance.shuffle(&mut pack);
        let mut pack = pack.into_iter();
        let hand = |_| pack.by_ref().take(DEALT).map(|card| Some(Held::unseen(card))).collect();
        let mut game = Self {
            options: *options,
            all_seeing: occupants.iter().position(|occupant| options.reveal && !occupant.is_bot()),
            hands: Hands(occupants.iter().map(hand).collect()),
            deck: pack.rev().collect(),
            drawn: None,
            pile: None,
            turn: 0,
            phase: Phase::Drawn,
            caller: None,
            answers: Vec::new(),
        };
        let mut told = Vec::new();
        for seat in 0..occupants.len() {
            told.extend(FIRST_LOOK.iter().flat_map(|&near| game.show(seat, at(seat, near), true)));
        }
        game.begin_turn(0, &mut told);
        (game, told)
    }

    fn window(&self) -> Option<Window> {
        match self.phase {
            Phase::Drawn | Phase::Power { .. } => Some(Window::Turn(self.turn)),
            Phase::Give { seat, .. } => Some(Window::Turn(seat)),
            // A card is drawn between any two windows, so the size of the deck tells them apart.
            Phase::Stick => Some(Window::Moment {
                id: self.deck.len() as u32,
                seats: self.yet_to_answer(),
                lasts: STICK_TIME,
            }),
            Phase::Over => None,
        }
    }

    fn moves(&self, seat: Seat) -> Vec<Move> {
        if !self.window().is_some_and(|window| window.seats().contains(&seat)) {
            return Vec::new();
        }
        let own = self.hands.of(seat).map(|(place, _)| place.position);
        match self.phase {
            Phase::Drawn => {
                let call = self.caller.is_none().then_some(Move::Cambio);
                [Move::Discard].into_iter().chain(own.map(Move::Swap)).chain(call).collect()
            }
            Phase::Power { power } => [self.uses_of(power), vec![Move::Skip]].concat(),
            Phase::Stick => {
                [Move::Skip].into_iter().chain(self.within_reach().map(Move::Stick)).collect()
            }
            Phase::Give { .. } => own.map(Move::Give).collect(),
            Phase::Over => Vec::new(),
        }
    }

    fn apply(&mut self, seat: Seat, mv: Move, _: &mut Chance) -> Result<Vec<Told<Event>>, Illegal> {
        if !self.moves(seat).contains(&mv) {
            return Err(self.refuse(seat, mv));
        }
        let mut told = Vec::new();
        match mv {
            Move::Discard => self.discard(&mut told),
            Move::Swap(position) => self.swap(position, &mut told),
            Move::Cambio => self.call(&mut told),
            Move::Peek(place) => self.peek(place, &mut told),
            Move::Switch(position, other) => self.switch(position, other, &mut told),
            Move::Skip if self.phase == Phase::Stick => self.answer(seat, None, &mut told),
            Move::Skip => {
                told.push(Told::all(Event::Skip { seat }));
                self.offer_sticking(&mut told);
            }
            Move::Stick(place) => self.answer(seat, Some(place), &mut told),
            Move::Give(position) => self.give(position, &mut told),
        }
        Ok(told)
    }

    fn expire(&mut self, _: &mut Chance) -> Vec<Told<Event>> {
        let mut told = Vec::new();
        if self.phase == Phase::Stick {
            self.unseal(&mut told);
        }
        told
    }

    fn view(&self, viewer: Viewer) -> View {
        let remember = self.options.remember || self.sees_all(viewer);
        let face_up = |held: &Held| {
            (self.phase == Phase::Over || remember && self.knows(viewer, held)).then_some(held.card)
        };
        let gaps = |hand: &Vec<Option<Held>>| {
            (1..=hand.len()).filter(|position| hand[position - 1].is_none()).collect()
        };
        View {
            hands: self.hands.map(face_up).0,
            gaps: self.hands.0.iter().map(gaps).collect(),
            drawn: self.drawn.filter(|_| self.sees_drawn(viewer)),
            pile: self.pile,
            deck: self.deck.len(),
            turn: self.turn,
            phase: self.phase,
            caller: self.caller,
            totals: (self.phase == Phase::Over).then(|| self.totals()),
            full: self.options.full,
            remember,
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.phase == Phase::Over).then(|| Outcome::won_by(winners(&self.totals(), self.caller)))
    }

    #[cfg(test)]
    fn reshuffle(&mut self, viewer: Viewer, chance: &mut Chance) {
        let known = self.clone();
        let secret = |held: &Held| known.phase != Phase::Over && !known.knows(viewer, held);
        let in_hands = self.hands.all_mut().filter(|held| secret(held)).map(|held| &mut held.card);
        let drawn = self.drawn.iter_mut().filter(|_| !known.sees_drawn(viewer));
        let hidden: Vec<&mut Card> = in_hands.chain(drawn).chain(&mut self.deck).collect();
        let mut cards: Vec<Card> = hidden.iter().map(|card| **card).collect();
        chance.shuffle(&mut cards);
        hidden.into_iter().zip(cards).for_each(|(hidden, card)| *hidden = card);
        for (_, answer) in self.answers.iter_mut().filter(|(seat, _)| viewer.seat() != Some(*seat))
        {
            *answer = known.within_reach().nth(chance.below(8));
        }
    }
}

impl Cambio {
    fn sees_all(&self, viewer: Viewer) -> bool {
        self.all_seeing.is_some_and(|seat| viewer == Viewer::Seat(seat))
    }

    fn sees_drawn(&self, viewer: Viewer) -> bool {
        viewer == Viewer::Seat(self.turn) || self.sees_all(viewer)
    }

    fn knows(&self, viewer: Viewer, held: &Held) -> bool {
        match viewer {
            Viewer::Seat(seat) => held.seen_by.include(seat) || self.sees_all(viewer),
            Viewer::Watcher => held.seen_by == Witnesses::ALL,
        }
    }

    pub(super) fn totals(&self) -> Vec<i32> {
        let total = |seat| self.hands.of(seat).map(|(_, held)| held.card.points()).sum();
        (0..self.hands.seats()).map(total).collect()
    }

    /// Every card but the caller's.
    pub(super) fn within_reach(&self) -> impl Iterator<Item = Place> {
        self.hands.all().map(|(place, _)| place).filter(|place| self.caller != Some(place.seat))
    }
}
