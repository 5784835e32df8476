//! Moves in words.

use crate::engine::{Illegal, Names, list, nearest};
use crate::games::cambio::hands::{Slot, at};
use crate::games::cambio::view::Move;

const USAGES: [(&str, &str); 10] = [
    ("discard", "discard"),
    ("swap", "swap 1"),
    ("cambio", "cambio"),
    ("peek", "peek 1, or peek HANDLE 1"),
    ("switch", "switch 1 HANDLE 2"),
    ("skip", "skip"),
    ("stick", "stick 1, or stick HANDLE 1"),
    ("give", "give 1"),
    ("draw", "draw"),
    ("take", "take 1"),
];

pub fn parse(words: &str, names: &Names) -> Result<Move, Illegal> {
    let lower = words.to_lowercase();
    let words: Vec<&str> = lower.split(' ').collect();
    let position = |word: &str| match word.parse() {
        Ok(position @ 1..) => Ok(position),
        _ => Err(usage(words[0], names)),
    };
    let own = |word| Ok::<_, Illegal>(at(names.me.unwrap_or_default(), position(word)?));
    let named = |handle, word| Ok::<_, Illegal>(at(names.find(handle)?, position(word)?));
    Ok(match words[..] {
        ["discard" | "d"] => Move::Discard,
        ["cambio" | "call"] | ["call", "cambio"] => Move::Cambio,
        ["draw"] => Move::Draw,
        ["take", card] => Move::Take(position(card)?),
        ["skip"] => Move::Skip,
        ["swap", card] => Move::Swap(position(card)?),
        ["give", card] => Move::Give(position(card)?),
        ["peek", card] => Move::Peek(own(card)?),
        ["peek", handle, card] => Move::Peek(named(handle, card)?),
        ["stick", card] => Move::Stick(own(card)?),
        ["stick", handle, card] => Move::Stick(named(handle, card)?),
        ["switch", card, handle, other] => Move::Switch(position(card)?, named(handle, other)?),
        _ => return Err(usage(words[0], names)),
    })
}

fn usage(typed: &str, names: &Names) -> Illegal {
    let verbs = USAGES.map(|(verb, _)| verb);
    let meant = nearest(typed, verbs);
    let other = names.seats().find(|&seat| names.me != Some(seat)).unwrap_or_default();
    Illegal(match USAGES.iter().find(|(verb, _)| meant == Some(verb)) {
        Some((_, usage)) => {
            format!("Type it like this: {}.", usage.replace("HANDLE", &names.handle(other)))
        }
        None => format!("The moves in Cambio are {}.", list(verbs, "and")),
    })
}

pub fn spell(mv: Move, names: &Names) -> String {
    let slot = |slot: Slot| match names.me == Some(slot.seat) {
        true => slot.position.to_string(),
        false => format!("{} {}", names.handle(slot.seat), slot.position),
    };
    match mv {
        Move::Draw => "draw".into(),
        Move::Take(position) => format!("take {position}"),
        Move::Discard => "discard".into(),
        Move::Swap(position) => format!("swap {position}"),
        Move::Cambio => "cambio".into(),
        Move::Peek(card) => format!("peek {}", slot(card)),
        Move::Switch(position, other) => {
            format!("switch {position} {} {}", names.handle(other.seat), other.position)
        }
        Move::Skip => "skip".into(),
        Move::Stick(card) => format!("stick {}", slot(card)),
        Move::Give(position) => format!("give {position}"),
    }
}
