//! Moves as words: reading them, and their one spelling.

use super::events::Move;
use super::items::Item;
use super::view::other;
use crate::engine::{Illegal, Names, Seat, list, nearest};

pub fn parse(words: &str, names: &Names) -> Result<Move, Illegal> {
    let words = words.to_lowercase();
    let (verb, object) = words.split_once(' ').unwrap_or((&words, ""));
    let example = || handle(next_seat(names), names);
    match verb {
        "shoot" => match seat(object, names) {
            Some(seat) if seat == me(names) => Ok(Move::ShootSelf),
            Some(seat) => Ok(Move::Shoot(seat)),
            None => Err(Illegal(format!("Shoot whom? Try shoot {} or shoot self.", example()))),
        },
        "steal" => {
            let whose = || Illegal(format!("Steal what, from whom? Try steal {} beer.", example()));
            let (owner, what) = object.rsplit_once(' ').ok_or_else(whose)?;
            Ok(Move::Steal(seat(owner, names).ok_or_else(whose)?, item(what)?))
        }
        "cuff" | "cuffs" => cuffs(object, names),
        "use" | "smoke" | "drink" | "take" => use_of(object, names),
        _ => use_of(&words, names).map_err(|_| {
            Illegal(format!("That is no move. Try shoot {}, shoot self or use beer.", example()))
        }),
    }
}

pub fn spell(mv: Move, names: &Names) -> String {
    match mv {
        Move::ShootSelf => "shoot self".into(),
        Move::Shoot(seat) => format!("shoot {}", handle(seat, names)),
        Move::Use(item) => format!("use {item}"),
        Move::Cuff(_) if is_duel(names) => "use cuffs".into(),
        Move::Cuff(seat) => format!("use cuffs {}", handle(seat, names)),
        Move::Steal(seat, item) => format!("steal {} {item}", handle(seat, names)),
    }
}

/// A watcher sees the table from seat 0.
pub fn me(names: &Names) -> Seat {
    names.me.unwrap_or(0)
}

/// The seat after the viewer's: at a table of two, the opponent.
pub fn next_seat(names: &Names) -> Seat {
    if me(names) + 1 == names.seats().len() { 0 } else { me(names) + 1 }
}

fn is_duel(names: &Names) -> bool {
    names.seats().len() == 2
}

/// The handle of a traveler called Self would mean the shooter, so theirs is another word.
pub fn handle(seat: Seat, names: &Names) -> String {
    match names.handle(seat) {
        handle if handle != "self" => handle,
        _ if is_duel(names) => "other".into(),
        _ => format!("#{}", seat + 1),
    }
}

fn seat(words: &str, names: &Names) -> Option<Seat> {
    let typed = words.replace(' ', "-");
    let named = |typed: &str| {
        let mut rivals = names.seats().filter(|&seat| seat != me(names));
        rivals.find(|&seat| handle(seat, names) == typed || names.handle(seat) == typed)
    };
    let bare = typed.strip_prefix("the-");
    match words {
        "self" => Some(me(names)),
        "other" if is_duel(names) => Some(other(me(names))),
        _ => named(&typed)
            .or_else(|| named(bare?))
            .or_else(|| ["me", "myself"].contains(&words).then(|| me(names)))
            .or_else(|| names.find(&typed).or_else(|_| names.find(bare.unwrap_or(&typed))).ok()),
    }
}

fn use_of(words: &str, names: &Names) -> Result<Move, Illegal> {
    let words = ["a ", "an ", "the ", "my "]
        .iter()
        .find_map(|small| words.strip_prefix(small))
        .unwrap_or(words);
    match words.split_once(' ').unwrap_or((words, "")) {
        ("cuffs", whom) => cuffs(whom, names),
        _ => item(words).map(Move::Use),
    }
}

fn cuffs(whom: &str, names: &Names) -> Result<Move, Illegal> {
    let whom = whom.strip_prefix("on ").unwrap_or(whom);
    let next = next_seat(names);
    let target = if whom.is_empty() { is_duel(names).then_some(next) } else { seat(whom, names) };
    let unnamed = || Illegal(format!("Cuff whom? Try use cuffs {}.", handle(next, names)));
    target.map(Move::Cuff).ok_or_else(unnamed)
}

fn item(word: &str) -> Result<Item, Illegal> {
    Item::ALL.into_iter().find(|item| item.name() == word).ok_or_else(|| {
        Illegal(match nearest(word, Item::ALL.map(Item::name)) {
            Some(meant) => format!("There is no such item. Did you mean use {meant}?"),
            None => format!("Use what? The items are {}.", list(Item::ALL, "and")),
        })
    })
}
