//! Hints and reviews, which are the master's estimates.
//!
//! The coach remembers every card that the seat has seen. Its reasons are drawn from the view
//! alone, so that asking for a hint is no way to be told a card again.

use super::bots::master::Master;
use super::bots::memory::Memory;
use super::card::{Card, Power};
use super::hands::{Slot, at};
use super::rules::Cambio;
use super::view::{Move, Phase, View};
use super::words::phrases::{card_at, does};
use crate::engine::{Advice, Coach, Knowledge, Names, Occupant, Rng, Seat, Verdict, percent};

/// A smaller loss is within the error of the estimates, and counts as none.
const NOISE: f32 = 0.02;

impl Coach for Cambio {
    fn advise(known: &Knowledge<Self>, names: &Names, _: &mut Rng) -> Advice<Self> {
        let (best, win) = rate_moves(known, None)[0];
        let mut reason = reason(best, known.seat, known.view, names);
        if known.view.remember
            && known.view.tally.is_none()
            && let Some(win) = against(win, known.seat, names)
        {
            reason += &format!(" You win about {}.", percent(win.clamp(0.01, 0.99).into()));
        }
        Advice { best, reason, win: None, win_is_stated: false }
    }

    fn judge(known: &Knowledge<Self>, made: &Move, _: &mut Rng) -> Verdict<Self> {
        let rated = rate_moves(known, Some(*made));
        let (best, win) = rated[0];
        let loss = rated.iter().find(|(mv, _)| mv == made).map_or(0.0, |(_, after)| win - after);
        let (best, loss) = if loss < NOISE { (*made, 0.0) } else { (best, loss) };
        Verdict { best, loss: loss.into(), win: win.into(), exact: false }
    }
}

/// The master's estimate for a single deal is against the likes of `classic`. This moves it to fit
/// the rivals who are there, and gives none against a bot that plays at random.
pub fn against(win: f32, me: Seat, names: &Names) -> Option<f32> {
    // The share of the games that she expects to lose which such a rival hands back.
    let slips = |rival: &Occupant| match rival {
        Occupant::Bot(bot) if bot == "random" => None,
        Occupant::Bot(bot) if bot == "easy" => Some(0.12),
        Occupant::Bot(bot) if bot == "master" => Some(-0.12),
        _ => Some(0.0),
    };
    let mut rivals = names.occupants();
    rivals.remove(me);
    let slips = rivals.iter().map(slips).sum::<Option<f32>>()? / rivals.len() as f32;
    // At a larger table, a game that one rival throws away may go to another.
    Some((win + slips * (1.0 - win) / rivals.len() as f32).max(0.0))
}

/// The master will give up a card for a higher one, to stick its pair or to learn a card. That gains
/// little, and as advice it reads as a mistake, so such a move is rated only if it was `made`.
pub fn rate_moves(known: &Knowledge<Cambio>, made: Option<Move>) -> Vec<(Move, f32)> {
    let memory = Memory::of(known);
    let card = |slot| memory.hands.get(slot)?.card;
    let trades_up = |mv: Move| {
        let (own, new) = match mv {
            Move::Swap(own) => (own, known.view.drawn),
            Move::Take(own) => (own, known.view.pile),
            Move::Switch(own, other) => (own, card(other)),
            _ => return false,
        };
        card(at(known.seat, own)).zip(new).is_some_and(|(old, new)| new.points() > old.points())
    };
    let mut rated = Master::rate_moves(known, made);
    rated.retain(|&(mv, _)| made == Some(mv) || !trades_up(mv));
    rated
}

fn reason(best: Move, me: Seat, view: &View, names: &Names) -> String {
    let cards = view.cards();
    let card = |slot: Slot| match cards.get(slot) {
        Some(Some(card)) => format!("{} ({})", card_at(slot, names), card.points()),
        _ => card_at(slot, names),
    };
    let drawn = view.drawn.map_or(0, Card::points);
    let top = view.pile.map_or(0, Card::points);
    match best {
        Move::Draw if view.pile.is_none() => "It is too soon to call, so draw a card.".into(),
        Move::Draw => format!("A card from the deck is likely to gain more than the pile's {top}."),
        Move::Take(position) => format!(
            "The pile's card counts {top}, and in place of {} it is worth more than a draw.",
            card(at(me, position))
        ),
        Move::Cambio if view.tally.is_some() => {
            "You are likely to be lowest, which scores 0. That is worth the risk of the penalty."
                .into()
        }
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
