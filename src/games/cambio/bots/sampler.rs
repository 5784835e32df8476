//! Samples deals of the cards that a seat has not seen, and lists the moves worth searching.

use rand::seq::SliceRandom;

use super::deal::{Deal, DealtCard, Step};
use super::heuristics::Heuristics;
use super::memory::{Memory, TrackedCard};
use crate::engine::{Knowledge, Rng};
use crate::games::cambio::card::Card;
use crate::games::cambio::hands::{Slot, at};
use crate::games::cambio::rules::Cambio;
use crate::games::cambio::view::{Move, Phase};

/// A full table has about a hundred switches, and only the most promising are searched.
const MOST_CANDIDATES: usize = 10;

pub struct Sampler<'a> {
    known: &'a Knowledge<'a, Cambio>,
    memory: &'a Memory,
    /// In the order of [`Deal::cards`].
    slots: Vec<(Slot, &'a TrackedCard)>,
    /// The deal as far as the seat knows it, with a joker in place of each unseen card.
    template: Deal<'static>,
}

impl<'a> Sampler<'a> {
    pub fn new(known: &'a Knowledge<'a, Cambio>, memory: &'a Memory) -> Self {
        let (view, slots) = (known.view, memory.hands.all().collect::<Vec<_>>());
        let mut cards = Deal::NO_CARDS;
        for (dealt, (slot, tracked)) in cards.iter_mut().zip(&slots) {
            *dealt = DealtCard {
                card: tracked.card.unwrap_or(Card::JOKER),
                owner: Some(slot.seat as u8),
                seen_by: tracked.seen_by,
                points: memory.expects(tracked),
                guess: memory.guess(tracked),
            };
        }
        let template = Deal {
            cards,
            used: slots.len(),
            deck: &[],
            card: view.drawn.or(view.pile).unwrap_or(Card::JOKER),
            seats: view.hands.len(),
            turn: view.turn,
            actor: known.seat,
            phase: view.phase,
            caller: view.caller,
            full: view.full,
            penalty: view.tally.as_ref().map(|tally| tally.rules.penalty as f32),
            has_pile: view.pile.is_some(),
            head_starts: std::array::from_fn(|seat| view.head_start(seat) as f32),
        };
        Self { known, memory, slots, template }
    }

    /// Each unseen slot gets a card at random, and the deck is what is left.
    pub fn deal<'d>(&self, deck: &'d mut Vec<Card>, rng: &mut Rng) -> Deal<'d> {
        deck.clone_from(&self.memory.unseen);
        deck.shuffle(rng);
        let mut deal = self.template;
        for (dealt, (_, tracked)) in deal.cards.iter_mut().zip(&self.slots) {
            if let Some(card) = deck.pop_if(|_| tracked.card.is_none()) {
                (dealt.card, dealt.points) = (card, tracked.discount * card.points() as f32);
            }
        }
        deck.truncate(self.known.view.deck);
        Deal { deck, ..deal }
    }

    pub fn step(&self, mv: Move) -> Step {
        let index = |slot| self.slots.iter().position(|(at, _)| *at == slot).unwrap_or_default();
        let own = |position| index(at(self.known.seat, position));
        match mv {
            Move::Draw => Step::Draw,
            Move::Take(position) => Step::Take(own(position)),
            Move::Discard => Step::Discard,
            Move::Swap(position) => Step::Swap(own(position)),
            Move::Cambio => Step::Call,
            Move::Peek(slot) => Step::Peek(index(slot)),
            Move::Switch(position, other) => Step::Switch(own(position), index(other)),
            Move::Skip => Step::Skip,
            Move::Stick(slot) => Step::Stick(index(slot)),
            Move::Give(position) => Step::Give(own(position)),
        }
    }

    /// The moves worth searching, no two alike. The heuristics' choice comes first.
    pub fn candidates(&self) -> Vec<Move> {
        let usual = self.heuristic_step();
        let mut moves: Vec<(Move, Step)> =
            self.known.moves.iter().map(|&mv| (mv, self.step(mv))).collect();
        moves.retain(|&(_, step)| step == usual || self.is_sensible(step));
        let priority = |step: Step| match step {
            _ if step == usual => f32::MAX,
            Step::Switch(own, other) => {
                self.template.cards[own].points - self.template.cards[other].points
            }
            Step::Peek(index) => -self.template.cards[index].points,
            _ => 100.0,
        };
        moves.sort_by(|a, b| priority(b.1).total_cmp(&priority(a.1)));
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

    /// A peek is free, so it is never skipped or spent on a known card. No card is stuck on a
    /// guess, and of the known cards only the worst is swapped.
    fn is_sensible(&self, step: Step) -> bool {
        let card = |index: usize| self.slots[index].1.card;
        match step {
            Step::Swap(index) | Step::Take(index) => card(index).is_none_or(|card| {
                let own =
                    self.memory.hands.of(self.known.seat).filter_map(|(_, tracked)| tracked.card);
                own.chain([self.template.card]).all(|other| other.points() <= card.points())
            }),
            Step::Peek(index) => card(index).is_none(),
            Step::Stick(index) => card(index)
                .is_some_and(|card| card.rank() == self.template.card.rank() && card.points() > 0),
            Step::Skip => {
                self.template.phase == Phase::Stick
                    || !matches!(self.heuristic_step(), Step::Peek(_))
            }
            _ => true,
        }
    }

    fn heuristic_step(&self) -> Step {
        Heuristics { deal: &self.template }.best_step()
    }

    fn alike(&self, one: Step, other: Step) -> bool {
        let features = |index: usize| {
            let DealtCard { owner, seen_by, points, card, .. } = self.template.cards[index];
            (owner, seen_by, points, card.rank())
        };
        match (one, other) {
            (Step::Swap(a), Step::Swap(b))
            | (Step::Take(a), Step::Take(b))
            | (Step::Peek(a), Step::Peek(b))
            | (Step::Give(a), Step::Give(b)) => features(a) == features(b),
            (Step::Switch(a, x), Step::Switch(b, y)) => {
                (features(a), features(x)) == (features(b), features(y))
            }
            _ => false,
        }
    }
}
