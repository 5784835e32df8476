//! Why a move may not be made, and what may be done instead.

use super::events::Move;
use super::items::Item;
use super::view::View;
use crate::engine::{Illegal, list};

/// For a move that `view` does not allow the one with the gun.
pub fn refusal(view: &View, mv: Move) -> Illegal {
    let usable = view.items[view.turn].kinds();
    let usable = usable.filter(|&item| view.moves().any(|mv| spent_by(mv) == Some(item)));
    let why = why(view, mv);
    match list(usable, "or") {
        items if items.is_empty() => Illegal(format!("{why} You can only shoot.")),
        items => Illegal(format!("{why} You can shoot, or use your {items}.")),
    }
}

/// The mover's own item that a move takes.
fn spent_by(mv: Move) -> Option<Item> {
    if let Move::Steal(..) = mv { Some(Item::Adrenaline) } else { mv.item() }
}

fn why(view: &View, mv: Move) -> String {
    if let Some(item) = spent_by(mv).filter(|&item| !view.items[view.turn].holds(item)) {
        return format!("You have no {item}.");
    }
    match (mv, mv.item()) {
        _ if mv.rival() == Some(view.turn) => "That is for another player.".into(),
        _ if mv.rival().is_some_and(|seat| view.rivals().all(|rival| rival != seat)) => {
            "They are out of this round.".into()
        }
        (Move::Steal(_, Item::Adrenaline), _) => "Adrenaline cannot be stolen.".into(),
        (Move::Steal(from, item), _) if !view.items[from].holds(item) => {
            format!("They have no {item}.")
        }
        (Move::Use(Item::Adrenaline), _) => "Say what it steals: steal NAME ITEM.".into(),
        (Move::Use(Item::Cuffs), _) => "Say whom they are for: use cuffs NAME.".into(),
        (_, Some(Item::Cigarette)) => "You are at full lives.".into(),
        (_, Some(Item::Saw)) => "The barrel is already sawed.".into(),
        (_, Some(Item::Phone)) => "There is no later shell to hear of.".into(),
        _ => "The cuffs are already on.".into(),
    }
}
