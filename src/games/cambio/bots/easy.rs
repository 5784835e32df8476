//! The Parrot minds its own cards, by simple rules of thumb, and forgets them after a few turns.

use super::memory::{Memory, Trace};
use super::{Mind, by_thumb};
use crate::engine::{Knowledge, Rng};
use crate::games::cambio::card::Card;
use crate::games::cambio::hands::Place;
use crate::games::cambio::rules::Cambio;
use crate::games::cambio::view::{Move, Phase, Rating};

/// A card is forgotten after one of these numbers of turns.
const SPANS: std::ops::Range<u32> = 4..12;
/// It calls at this total, whatever the others hold.
const LOW_ENOUGH: f32 = 12.0;

pub struct Parrot;

impl Mind for Parrot {
    fn recall(&self, known: &Knowledge<Cambio>) -> Memory {
        let mut memory = Memory::of(known);
        let now = memory.turns;
        // The span follows from the card, so that what is forgotten stays forgotten.
        memory.forget(|card, seen_at| {
            now - seen_at > SPANS.start + (card.kind() as u32 + 3 * seen_at) % SPANS.len() as u32
        });
        memory
    }

    fn rate(&self, known: &Knowledge<Cambio>, memory: &Memory, _: &mut Rng) -> Vec<Rating> {
        let wishes = wishes(known, memory).into_iter().flatten();
        let mv = wishes.chain([Move::Discard, Move::Skip]).find(|mv| known.moves.contains(mv));
        by_thumb(mv.unwrap_or(known.moves[0]))
    }
}

/// What it would like to do, the dearest wish first.
fn wishes(known: &Knowledge<Cambio>, memory: &Memory) -> Vec<Option<Move>> {
    let (me, view) = (known.seat, known.view);
    let counted = |(place, trace): (Place, &Trace)| (place, memory.expects(trace));
    let by_points = |a: &(Place, f32), b: &(Place, f32)| a.1.total_cmp(&b.1);
    let worst = memory.hands.of(me).map(counted).max_by(by_points);
    let worse_than =
        |points: f32| worst.filter(|worst| worst.1 > points).map(|worst| worst.0.position);
    match view.phase {
        Phase::Drawn => {
            let total: f32 = memory.hands.of(me).map(|card| counted(card).1).sum();
            let drawn = view.drawn.map_or(0, Card::points);
            let call = (total <= LOW_ENOUGH).then_some(Move::Cambio);
            vec![call, worse_than(drawn as f32).map(Move::Swap)]
        }
        Phase::Power { .. } => {
            let others = || {
                memory
                    .hands
                    .all()
                    .filter(|(place, _)| place.seat != me && view.caller != Some(place.seat))
            };
            let switch = others()
                .map(counted)
                .min_by(by_points)
                .and_then(|(lowest, points)| Some(Move::Switch(worse_than(points + 1.0)?, lowest)));
            let unseen =
                memory.hands.of(me).chain(others()).filter(|(_, trace)| trace.card.is_none());
            unseen.map(|(place, _)| Some(Move::Peek(place))).chain([switch]).collect()
        }
        Phase::Stick => {
            let matches =
                |card: Card| Some(card.rank()) == view.pile.map(Card::rank) && card.points() > 0;
            let own = memory.hands.of(me).find(|(_, trace)| trace.card.is_some_and(matches));
            vec![own.map(|(place, _)| Move::Stick(place))]
        }
        Phase::Give { .. } | Phase::Over => {
            vec![worst.map(|(place, _)| Move::Give(place.position))]
        }
    }
}
