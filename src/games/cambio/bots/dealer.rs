//! Deals the cards that a seat has not seen, the deck among them, and names the moves worth trying.

use rand::seq::SliceRandom;

use super::deal::{Deal, Slot, Step};
use super::memory::{Memory, Trace};
use crate::engine::{Knowledge, Rng};
use crate::games::cambio::card::Card;
use crate::games::cambio::hands::{Place, at};
use crate::games::cambio::rules::Cambio;
use crate::games::cambio::view::{Move, Phase};

/// Of the hundred switches at a full table, all but the likeliest few are left untried.
const MOST_CANDIDATES: usize = 10;

pub struct Dealer<'a> {
    known: &'a Knowledge<'a, Cambio>,
    memory: &'a Memory,
    /// In the order of [`Deal::slots`].
    places: Vec<(Place, &'a Trace)>,
    /// All that the seat knows, with stand-ins for the rest.
    blank: Deal<'static>,
}

impl<'a> Dealer<'a> {
    pub fn new(known: &'a Knowledge<'a, Cambio>, memory: &'a Memory) -> Self {
        let (view, places) = (known.view, memory.hands.all().collect::<Vec<_>>());
        let mut slots = Deal::NO_SLOTS;
        for (slot, (place, trace)) in slots.iter_mut().zip(&places) {
            *slot = Slot {
                card: trace.card.unwrap_or(Card::JOKER),
                owner: Some(place.seat as u8),
                seen_by: trace.seen_by,
                points: memory.expects(trace),
                guess: memory.guess(trace),
            };
        }
        let blank = Deal {
            slots,
            used: places.len(),
            deck: &[],
            card: view.drawn.or(view.pile).unwrap_or(Card::JOKER),
            seats: view.hands.len(),
            turn: view.turn,
            actor: known.seat,
            phase: view.phase,
            caller: view.caller,
            full: view.full,
        };
        Self { known, memory, places, blank }
    }

    /// Each unseen place gets a card at random, and the deck is what is left.
    pub fn deal<'d>(&self, deck: &'d mut Vec<Card>, rng: &mut Rng) -> Deal<'d> {
        deck.clone_from(&self.memory.unseen);
        deck.shuffle(rng);
        let mut deal = self.blank;
        for (slot, (_, trace)) in deal.slots.iter_mut().zip(&self.places) {
            if let Some(card) = deck.pop_if(|_| trace.card.is_none()) {
                (slot.card, slot.points) = (card, trace.discount * card.points() as f32);
            }
        }
        deck.truncate(self.known.view.deck);
        Deal { deck, ..deal }
    }

    pub fn step(&self, mv: Move) -> Step {
        let index = |place| self.places.iter().position(|(at, _)| *at == place).unwrap_or_default();
        let own = |position| index(at(self.known.seat, position));
        match mv {
            Move::Discard => Step::Discard,
            Move::Swap(position) => Step::Swap(own(position)),
            Move::Cambio => Step::Call,
            Move::Peek(place) => Step::Peek(index(place)),
            Move::Switch(position, other) => Step::Switch(own(position), index(other)),
            Move::Skip => Step::Skip,
            Move::Stick(place) => Step::Stick(index(place)),
            Move::Give(position) => Step::Give(own(position)),
        }
    }

    /// The moves worth trying, no two alike. The first is that of the rules of thumb.
    pub fn candidates(&self) -> Vec<Move> {
        let thumb = self.blank.by_thumb();
        let mut moves: Vec<(Move, Step)> =
            self.known.moves.iter().map(|&mv| (mv, self.step(mv))).collect();
        moves.retain(|&(_, step)| step == thumb || self.is_sensible(step));
        let promise = |step: Step| match step {
            _ if step == thumb => f32::MAX,
            Step::Switch(own, other) => {
                self.blank.slots[own].points - self.blank.slots[other].points
            }
            Step::Peek(index) => -self.blank.slots[index].points,
            _ => 100.0,
        };
        moves.sort_by(|a, b| promise(b.1).total_cmp(&promise(a.1)));
        let mut distinct: Vec<(Move, Step)> = Vec::new();
        for (mv, step) in moves {
            if distinct.len() < MOST_CANDIDATES
                && !distinct.iter().any(|(_, kept)| self.alike(*kept, step))
            {
                distinct.push((mv, step));
            }
        }
        distinct.into_iter().map(|(mv, _)| mv).collect()
    }

    /// A look is free, so none is skipped, and none is wasted. No card is stuck on a guess, and
    /// of the known cards only the worst is swapped.
    fn is_sensible(&self, step: Step) -> bool {
        let card = |index: usize| self.places[index].1.card;
        match step {
            Step::Swap(index) => card(index).is_none_or(|card| {
                let own = self.memory.hands.of(self.known.seat).filter_map(|(_, trace)| trace.card);
                own.chain([self.blank.card]).all(|other| other.points() <= card.points())
            }),
            Step::Peek(index) => card(index).is_none(),
            Step::Stick(index) => card(index)
                .is_some_and(|card| card.rank() == self.blank.card.rank() && card.points() > 0),
            Step::Skip => {
                self.blank.phase == Phase::Stick || !matches!(self.blank.by_thumb(), Step::Peek(_))
            }
            _ => true,
        }
    }

    fn alike(&self, one: Step, other: Step) -> bool {
        let looks = |index: usize| {
            let Slot { owner, seen_by, points, card, .. } = self.blank.slots[index];
            (owner, seen_by, points, card.rank())
        };
        match (one, other) {
            (Step::Swap(a), Step::Swap(b))
            | (Step::Peek(a), Step::Peek(b))
            | (Step::Give(a), Step::Give(b)) => looks(a) == looks(b),
            (Step::Switch(a, x), Step::Switch(b, y)) => {
                (looks(a), looks(x)) == (looks(b), looks(y))
            }
            _ => false,
        }
    }
}
