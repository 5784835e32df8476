//! Looks after its own cards by simple rules, and forgets them after a few turns.

use super::memory::{Memory, TrackedCard};
use super::strategy::{Strategy, unrated};
use crate::engine::{Knowledge, Rng};
use crate::games::cambio::card::Card;
use crate::games::cambio::hands::Slot;
use crate::games::cambio::rules::Cambio;
use crate::games::cambio::view::{Move, Phase, Rating};

/// A card is forgotten after one of these numbers of turns.
const MEMORY_TURNS: std::ops::Range<u32> = 4..12;
/// It calls at this total, whatever the others hold.
const CALLING_TOTAL: f32 = 12.0;

pub struct Easy;

impl Strategy for Easy {
    fn recall(&self, known: &Knowledge<Cambio>) -> Memory {
        let mut memory = Memory::of(known);
        let now = memory.turns;
        // The delay is a function of the card, so that what is forgotten stays forgotten.
        memory.forget(|card, seen_at| {
            now - seen_at
                > MEMORY_TURNS.start
                    + (card.kind() as u32 + 3 * seen_at) % MEMORY_TURNS.len() as u32
        });
        memory
    }

    fn rate(&self, known: &Knowledge<Cambio>, memory: &Memory, _: &mut Rng) -> Vec<Rating> {
        let preferences = preferences(known, memory).into_iter().flatten();
        let mv = preferences.chain([Move::Discard, Move::Skip]).find(|mv| known.moves.contains(mv));
        unrated(mv.unwrap_or(known.moves[0]))
    }
}

/// The moves that it would make if they were legal, the best first.
fn preferences(known: &Knowledge<Cambio>, memory: &Memory) -> Vec<Option<Move>> {
    let (me, view) = (known.seat, known.view);
    let counted = |(slot, tracked): (Slot, &TrackedCard)| (slot, memory.expects(tracked));
    let by_points = |a: &(Slot, f32), b: &(Slot, f32)| a.1.total_cmp(&b.1);
    let worst = memory.hands.of(me).map(counted).max_by(by_points);
    let worse_than =
        |points: f32| worst.filter(|worst| worst.1 > points).map(|worst| worst.0.position);
    match view.phase {
        Phase::Drawn => {
            let total: f32 = memory.hands.of(me).map(|card| counted(card).1).sum();
            let drawn = view.drawn.map_or(0, Card::points);
            let call = (total <= CALLING_TOTAL).then_some(Move::Cambio);
            vec![call, worse_than(drawn as f32).map(Move::Swap)]
        }
        Phase::Power { .. } => {
            let others = || {
                memory
                    .hands
                    .all()
                    .filter(|(slot, _)| slot.seat != me && view.caller != Some(slot.seat))
            };
            let switch = others()
                .map(counted)
                .min_by(by_points)
                .and_then(|(lowest, points)| Some(Move::Switch(worse_than(points + 1.0)?, lowest)));
            let unseen =
                memory.hands.of(me).chain(others()).filter(|(_, tracked)| tracked.card.is_none());
            unseen.map(|(slot, _)| Some(Move::Peek(slot))).chain([switch]).collect()
        }
        Phase::Stick => {
            let matches =
                |card: Card| Some(card.rank()) == view.pile.map(Card::rank) && card.points() > 0;
            let own = memory.hands.of(me).find(|(_, tracked)| tracked.card.is_some_and(matches));
            vec![own.map(|(slot, _)| Move::Stick(slot))]
        }
        Phase::Give { .. } | Phase::Over => {
            vec![worst.map(|(slot, _)| Move::Give(slot.position))]
        }
    }
}
