//! Hints and reviews, which are the master's estimates.
//!
//! The coach remembers every card that the seat has seen. Its reasons are drawn from the view
//! alone, so that asking for a hint is no way to be told a card again.

use super::bots::master::Master;
use super::card::{Card, Power};
use super::hands::{Slot, at};
use super::rules::Cambio;
use super::view::{Move, Phase, View};
use super::words::phrases::{card_at, does};
use crate::engine::{Advice, Coach, Knowledge, Names, Rng, Seat, Verdict, percent};

/// A smaller loss is within the error of the estimates, and counts as none.
const NOISE: f32 = 0.02;

impl Coach for Cambio {
    fn advise(known: &Knowledge<Self>, names: &Names, _: &mut Rng) -> Advice<Self> {
        let (best, win) = Master::rate_moves(known, None)[0];
        let mut reason = reason(best, known.seat, known.view, names);
        if known.view.remember {
            reason += &format!(" You win about {}.", percent(win.clamp(0.01, 0.99).into()));
        }
        Advice { best, reason, win: None, win_is_stated: false }
    }

    fn judge(known: &Knowledge<Self>, made: &Move, _: &mut Rng) -> Verdict<Self> {
        let rated = Master::rate_moves(known, Some(*made));
        let (best, win) = rated[0];
        let loss = rated.iter().find(|(mv, _)| mv == made).map_or(0.0, |(_, after)| win - after);
        let (best, loss) = if loss < NOISE { (*made, 0.0) } else { (best, loss) };
        Verdict { best, loss: loss.into(), win: win.into(), exact: false }
    }
}

fn reason(best: Move, me: Seat, view: &View, names: &Names) -> String {
    let cards = view.cards();
    let card = |slot: Slot| match cards.get(slot) {
        Some(Some(card)) => format!("{} ({})", card_at(slot, names), card.points()),
        _ => card_at(slot, names),
    };
    let drawn = view.drawn.map_or(0, Card::points);
    match best {
        Move::Swap(position) => {
            format!(
                "The drawn card counts {drawn}, and does most good in place of {}.",
                card(at(me, position))
            )
        }
        Move::Discard => match view.drawn.and_then(Card::power) {
            Some(power) => format!("No swap gains as much. A discard lets you {}.", does(power)),
            None => format!("The drawn card counts {drawn}, and no swap is likely to gain by it."),
        },
        Move::Cambio => {
            "Your chance is at its best now. More turns would help the others more than you.".into()
        }
        Move::Peek(slot) if view.phase == (Phase::Power { power: Power::PeekAny }) => {
            format!("Knowing {} helps most with the switch that follows.", card(slot))
        }
        Move::Peek(slot) if slot.seat == me => {
            format!("Knowing {} tells you whether to keep it.", card(slot))
        }
        Move::Peek(slot) => {
            format!("Knowing {} tells you whether to take it, and when to call.", card(slot))
        }
        Move::Switch(position, other) => {
            format!(
                "Trading {} for {} is likely to gain most.",
                card(at(me, position)),
                card(other)
            )
        }
        Move::Skip if view.phase == Phase::Stick => {
            "No card is worth trying, and a wrong one costs a penalty.".into()
        }
        Move::Skip => "This power is not likely to gain you anything now.".into(),
        Move::Stick(slot) if slot.seat == me => "A card that you stick no longer counts.".into(),
        Move::Stick(_) => "Sticking another's card lets you give away your worst.".into(),
        Move::Give(position) => format!("You are best rid of {}.", card(at(me, position))),
    }
}
