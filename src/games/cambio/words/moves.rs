//! Moves in words, and why one is refused.

use crate::engine::{Game, Illegal, Names, Seat, list, nearest};
use crate::games::cambio::card::Power;
use crate::games::cambio::hands::{Place, at};
use crate::games::cambio::rules::Cambio;
use crate::games::cambio::view::{Move, Phase};

const USAGES: [(&str, &str); 8] = [
    ("discard", "discard"),
    ("swap", "swap 1"),
    ("cambio", "cambio"),
    ("peek", "peek 1, or peek HANDLE 1"),
    ("switch", "switch 1 HANDLE 2"),
    ("skip", "skip"),
    ("stick", "stick 1, or stick HANDLE 1"),
    ("give", "give 1"),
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
    let place = |place: Place| match names.me == Some(place.seat) {
        true => place.position.to_string(),
        false => format!("{} {}", names.handle(place.seat), place.position),
    };
    match mv {
        Move::Discard => "discard".into(),
        Move::Swap(position) => format!("swap {position}"),
        Move::Cambio => "cambio".into(),
        Move::Peek(card) => format!("peek {}", place(card)),
        Move::Switch(position, other) => {
            format!("switch {position} {} {}", names.handle(other.seat), other.position)
        }
        Move::Skip => "skip".into(),
        Move::Stick(card) => format!("stick {}", place(card)),
        Move::Give(position) => format!("give {position}"),
    }
}

impl Cambio {
    /// Why `mv` is not among the moves of `seat`.
    pub(in crate::games::cambio) fn refuse(&self, seat: Seat, mv: Move) -> Illegal {
        let is_open = !self.moves(seat).is_empty();
        let touched = match (mv, self.phase) {
            (_, Phase::Over) => return Illegal::new("The game is over."),
            (Move::Stick(_), _) if !self.options.full => {
                return Illegal::new("Sticking is played only with rules=full.");
            }
            (_, Phase::Stick) if self.answers.iter().any(|answer| answer.0 == seat) => {
                return Illegal::new("Your answer is sealed, and cannot be changed.");
            }
            (Move::Stick(_), phase) if phase != Phase::Stick => {
                return Illegal::new("No card can be stuck now. Wait for the next to land.");
            }
            _ if !is_open => return Illegal::out_of_turn(),
            (Move::Cambio, Phase::Drawn) => {
                return Illegal::new("Cambio has been called already. Swap or discard.");
            }
            (Move::Swap(own), Phase::Drawn) | (Move::Give(own), Phase::Give { .. }) => {
                vec![at(seat, own)]
            }
            (Move::Peek(place), Phase::Power { .. }) | (Move::Stick(place), _) => vec![place],
            (Move::Switch(own, other), Phase::Power { .. }) => vec![at(seat, own), other],
            _ => Vec::new(),
        };
        let fault = touched.into_iter().find_map(|place| self.out_of_reach(place));
        Illegal(fault.unwrap_or_else(|| wanted(self.phase).into()))
    }

    fn out_of_reach(&self, place: Place) -> Option<String> {
        if self.caller == Some(place.seat) {
            return Some("The caller's cards cannot be touched.".into());
        }
        let held = self.within_reach().filter(|held| held.seat == place.seat);
        match list(held.map(|held| held.position), "and") {
            _ if self.hands.get(place).is_some() => None,
            held if held.is_empty() => Some("That hand is empty.".into()),
            held => {
                Some(format!("There is no card {} there. That hand has {held}.", place.position))
            }
        }
    }
}

fn wanted(phase: Phase) -> &'static str {
    match phase {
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
