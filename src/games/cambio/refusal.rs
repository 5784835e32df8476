//! Why a move is refused. It is worked out from the seat's view, so it gives no secret away.

use super::card::Power;
use super::hands::{Slot, at};
use super::view::{Move, Phase, View};
use crate::engine::{Illegal, Seat, list};

/// `is_open` is whether the seat may act at all, and `has_answered` whether it has sealed an answer.
pub fn explain(mv: Move, seat: Seat, view: &View, is_open: bool, has_answered: bool) -> Illegal {
    let touched = match (mv, view.phase) {
        (_, Phase::Over) => return Illegal::new("The game is over."),
        (Move::Stick(_), _) if !view.full => {
            return Illegal::new("Sticking is played only with rules=full.");
        }
        (Move::Draw | Move::Take(_), _) if view.tally.is_none() => {
            return Illegal::new(
                "Only a match has draw and take. Here your card is drawn for you.",
            );
        }
        (_, Phase::Stick) if has_answered => {
            return Illegal::new("Your answer is sealed, and cannot be changed.");
        }
        (Move::Stick(_), phase) if phase != Phase::Stick => {
            return Illegal::new("No card can be stuck now. Wait for the next to land.");
        }
        _ if !is_open => return Illegal::out_of_turn(),
        (Move::Cambio, Phase::Choose) => {
            return Illegal::new("Cambio has been called already. Draw or take.");
        }
        (Move::Cambio, Phase::Drawn) if view.tally.is_some() => {
            return Illegal::new("In a match, Cambio is called before drawing. Swap or discard.");
        }
        (Move::Take(_), Phase::Choose) if view.pile.is_none() => {
            return Illegal::new("The pile is empty. Draw a card.");
        }
        (Move::Cambio, Phase::Drawn) => {
            return Illegal::new("Cambio has been called already. Swap or discard.");
        }
        (Move::Take(own), Phase::Choose)
        | (Move::Swap(own), Phase::Drawn)
        | (Move::Give(own), Phase::Give { .. }) => {
            vec![at(seat, own)]
        }
        (Move::Peek(slot), Phase::Power { .. }) | (Move::Stick(slot), _) => vec![slot],
        (Move::Switch(own, other), Phase::Power { .. }) => vec![at(seat, own), other],
        _ => Vec::new(),
    };
    let fault = touched.into_iter().find_map(|slot| out_of_reach(slot, view));
    Illegal(fault.unwrap_or_else(|| wanted(view).into()))
}

fn out_of_reach(slot: Slot, view: &View) -> Option<String> {
    if view.caller == Some(slot.seat) {
        return Some("The caller's cards cannot be touched.".into());
    }
    let cards = view.cards();
    let held = cards.all().filter(|(held, _)| held.seat == slot.seat);
    match list(held.map(|(held, _)| held.position), "and") {
        _ if cards.get(slot).is_some() => None,
        held if held.is_empty() => Some("That hand is empty.".into()),
        held => Some(format!("There is no card {} there. That hand has {held}.", slot.position)),
    }
}

fn wanted(view: &View) -> &'static str {
    match view.phase {
        Phase::Choose if view.caller.is_some() => "Draw a card, or take the top of the pile.",
        Phase::Choose => "Draw a card, take the top of the pile, or call cambio.",
        Phase::Drawn if view.tally.is_some() => "You hold a drawn card. Swap it or discard it.",
        Phase::Drawn => "You hold a drawn card. Swap it, discard it, or call cambio.",
        Phase::Power { power: Power::PeekOwn } => "Peek at one of your own cards, or skip.",
        Phase::Power { power: Power::PeekOther } => "Peek at another player's card, or skip.",
        Phase::Power { power: Power::PeekAny } => "Peek at any card first, or skip.",
        Phase::Power { power: Power::Switch } => "Switch a card of yours with another's, or skip.",
        Phase::Stick => "Stick a card, or skip.",
        Phase::Give { .. } => "Give one of your cards for the one you stuck.",
        Phase::Over => "The game is over.",
    }
}
