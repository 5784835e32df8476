//! Players who go by a few simple habits: `easy`, and the sparring partners of the arena.

use std::ops::Range;

use super::deal::AVERAGE;
use super::discount;
use super::memory::{Memory, TrackedCard};
use super::strategy::{Strategy, unrated};
use crate::engine::{Knowledge, Rng};
use crate::games::cambio::card::Card;
use crate::games::cambio::hands::Slot;
use crate::games::cambio::rules::Cambio;
use crate::games::cambio::view::{Move, Phase, Rating};

#[derive(Clone)]
pub struct Habits {
    /// A card is forgotten after one of these numbers of turns.
    pub forgets: Option<Range<u32>>,
    pub calls: Calls,
    /// The points that it would give to be rid of a card that it does not know.
    pub curiosity: f32,
    pub switches: bool,
    /// The highest card that it takes from the pile.
    pub takes: i32,
}

#[derive(Clone, Copy)]
pub enum Calls {
    /// When it believes that it holds at most this, whatever the others hold.
    AtTotal(u32),
    /// The same, but only once it knows all its cards.
    WhenSure(u32),
    /// When it believes that it leads by this, allowing for the others having kept low cards.
    AtLead(u32),
    /// After so many turns, unless it believes that it holds more than two average cards.
    AfterTurns(u32),
}

impl Habits {
    pub const EASY: Self = Self {
        forgets: Some(4..12),
        calls: Calls::AtTotal(12),
        curiosity: 0.0,
        switches: true,
        takes: 4,
    };
    pub const NOVICE: Self =
        Self { forgets: Some(3..9), calls: Calls::AtTotal(13), switches: false, ..Self::EASY };
    pub const HOARDER: Self = Self { takes: 10, switches: false, ..Self::sound(Calls::AtTotal(8)) };

    /// Forgets nothing and plays its cards well, so that it stands or falls by when it `calls`.
    pub const fn sound(calls: Calls) -> Self {
        Self { forgets: None, calls, curiosity: 2.0, ..Self::EASY }
    }

    fn is_time_to_call(&self, memory: &Memory) -> bool {
        let hand = |seat| memory.hands.of(seat).map(|(_, tracked)| tracked);
        let total = |seat| hand(seat).map(|tracked| memory.expects(tracked)).sum::<f32>();
        let (me, own) = (memory.me, total(memory.me));
        match self.calls {
            Calls::AtTotal(most) => own <= most as f32,
            Calls::WhenSure(most) => own <= most as f32 && hand(me).all(|own| own.card.is_some()),
            Calls::AtLead(lead) => {
                (0..memory.hands.seats()).all(|seat| seat == me || total(seat) - own >= lead as f32)
            }
            Calls::AfterTurns(turns) => memory.turns >= turns && own <= 2.0 * AVERAGE,
        }
    }

    /// The moves that it would make if they were legal, the best first.
    fn preferences(&self, known: &Knowledge<Cambio>, memory: &Memory) -> Vec<Option<Move>> {
        let (me, view) = (known.seat, known.view);
        let counted = |(slot, tracked): (Slot, &TrackedCard)| {
            let is_unknown = slot.seat == me && tracked.card.is_none();
            (slot, memory.expects(tracked) + if is_unknown { self.curiosity } else { 0.0 })
        };
        let by_points = |a: &(Slot, f32), b: &(Slot, f32)| a.1.total_cmp(&b.1);
        let worst = memory.hands.of(me).map(counted).max_by(by_points);
        let worse_than =
            |points: f32| worst.filter(|worst| worst.1 > points).map(|worst| worst.0.position);
        let call = || self.is_time_to_call(memory).then_some(Move::Cambio);
        match view.phase {
            Phase::Choose => {
                let top = view.pile.map(Card::points).filter(|&top| top <= self.takes);
                let take = top.and_then(|top| worse_than(top as f32 + 1.0));
                vec![call(), take.map(Move::Take), Some(Move::Draw)]
            }
            Phase::Drawn => {
                let drawn = view.drawn.map_or(0, Card::points);
                vec![call(), worse_than(drawn as f32).map(Move::Swap)]
            }
            Phase::Power { .. } => {
                let within_reach = |seat| seat != me && view.caller != Some(seat);
                let others = || memory.hands.all().filter(|(slot, _)| within_reach(slot.seat));
                let lowest = others().map(counted).min_by(by_points).filter(|_| self.switches);
                let switch = lowest.and_then(|(lowest, points)| {
                    Some(Move::Switch(worse_than(points + 1.0)?, lowest))
                });
                let all = memory.hands.of(me).chain(others());
                let unseen = all.filter(|(_, tracked)| tracked.card.is_none());
                unseen.map(|(slot, _)| Some(Move::Peek(slot))).chain([switch]).collect()
            }
            Phase::Stick => {
                let rank = view.pile.map(Card::rank);
                let matches = |card: Card| Some(card.rank()) == rank && card.points() > 0;
                let own =
                    memory.hands.of(me).find(|(_, tracked)| tracked.card.is_some_and(matches));
                vec![own.map(|(slot, _)| Move::Stick(slot))]
            }
            Phase::Give { .. } | Phase::Over => {
                vec![worst.map(|(slot, _)| Move::Give(slot.position))]
            }
        }
    }
}

impl Strategy for Habits {
    fn recall(&self, known: &Knowledge<Cambio>) -> Memory {
        let mut memory = match self.calls {
            Calls::AtLead(_) => Memory::inferring(known, discount::apply),
            _ => Memory::of(known),
        };
        if let Some(turns) = &self.forgets {
            let now = memory.turns;
            // The delay is a function of the card, so that what is forgotten stays forgotten.
            memory.forget(|card, seen_at| {
                now - seen_at
                    > turns.start + (card.kind() as u32 + 3 * seen_at) % turns.len() as u32
            });
        }
        memory
    }

    fn rate(&self, known: &Knowledge<Cambio>, memory: &Memory, _: &mut Rng) -> Vec<Rating> {
        let preferences = self.preferences(known, memory).into_iter().flatten();
        let mv = preferences.chain([Move::Discard, Move::Skip]).find(|mv| known.moves.contains(mv));
        unrated(mv.unwrap_or(known.moves[0]))
    }
}
