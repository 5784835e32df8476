//! Travelers' names, of which no two may look alike.

use std::collections::HashMap;
use std::sync::LazyLock;

use rand::RngExt;
use rand::seq::IteratorRandom;
use unicode_width::UnicodeWidthChar;

use crate::catalog::GAMES;
use crate::engine::{Illegal, Rng};
use crate::erased::BotEntry;
use crate::term::text;

const COLUMNS: u16 = 16;
const GUEST_NAMES: &str = include_str!("../../assets/words/names.txt");
/// Words that a move, a screen or the door would take for something else.
const RESERVED: [&str; 6] = ["self", "you", "me", "myself", "guest", "tavern"];

/// The names that nobody may take, by their likeness, which is too slow to find at every arrival.
static CHARACTERS: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
    let names = bots().flat_map(|bot| bot.cast).map(|character| character.name);
    let both = |name| [(likeness(name), name), (likeness(&format!("the {name}")), name)];
    names.flat_map(both).collect()
});
static WORDS: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
    let words = RESERVED.into_iter().chain(bots().map(|bot| bot.name));
    words.map(|word| (likeness(word), word)).collect()
});

fn bots() -> impl Iterator<Item = &'static BotEntry> {
    GAMES.iter().flat_map(|game| &game.bots)
}

/// The same for names that an eye could mistake for each other. It is stored, so a change here
/// needs a migration.
pub fn likeness(name: &str) -> String {
    let folded: String = unicode_security::skeleton(&name.to_lowercase()).collect();
    let folded = folded.to_lowercase();
    let letters = unicode_security::skeleton(&folded).filter(|c| c.is_alphanumeric());
    // A capital I passes for an l, and its case is already gone.
    letters.map(|c| if c == 'i' { 'l' } else { c }).collect()
}

/// The name as it would be kept, or why it cannot be one. Whether a traveler has it is not asked.
pub fn check(name: &str) -> Result<String, Illegal> {
    let name = text::clean(name);
    if !name.chars().all(is_allowed) || !name.chars().any(char::is_alphabetic) {
        return Err(Illegal::new("A name needs a letter, and may have digits, spaces and - _ . '"));
    }
    if text::width(&name) > COLUMNS {
        return Err(Illegal(format!("A name is at most {COLUMNS} columns wide.")));
    }
    let looks = [likeness(&name), likeness(name.trim_end_matches(char::is_numeric))];
    if let Some(character) = looks.iter().find_map(|look| CHARACTERS.get(look)) {
        return Err(Illegal(format!("{name} looks too like the {character}, who is a bot here.")));
    }
    match WORDS.get(&looks[0]) {
        Some(word) => {
            Err(Illegal(format!("{name} looks too like \"{word}\", which has a meaning here.")))
        }
        None => Ok(name),
    }
}

fn is_allowed(c: char) -> bool {
    c.is_alphanumeric() || " -_.'".contains(c) || c.width() == Some(0)
}

/// As much of an SSH user name as could be a name.
pub fn from_user(user: &str) -> String {
    let allowed: String = text::clean(user).chars().filter(|&c| is_allowed(c)).collect();
    text::prefix(&allowed, COLUMNS).trim().into()
}

pub fn for_a_guest(rng: &mut Rng) -> String {
    GUEST_NAMES.lines().choose(rng).unwrap_or("Wanderer").into()
}

/// `root`, `root 2` and so on. The numbers soon turn random, so that a crowd of one name is quick.
pub fn variant(name: &str, attempt: u32, rng: &mut Rng) -> String {
    let number = match attempt {
        0 => return name.into(),
        1..4 => attempt + 1,
        _ => rng.random_range(5..10_u32.pow((attempt / 2).min(8))),
    };
    let number = format!(" {number}");
    text::prefix(name, COLUMNS - text::width(&number)).trim().to_owned() + &number
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn look_alikes_have_one_likeness() {
        for other in ["ALICE", "AIice", "Аlice", "A1ice", "a-lice", "Alíce"] {
            assert_eq!(likeness(other), likeness("Alice"), "{other}");
        }
        assert_ne!(likeness("root 2"), likeness("root"));
    }

    #[test]
    fn a_name_like_a_bots_is_refused_with_the_reason() {
        for name in ["Old Man", "0ld-man", "the old man", "Old Man 2", "Оld Mаn", "Old rnan"] {
            assert!(check(name).unwrap_err().0.contains("the Old Man"), "{name}");
        }
        for name in ["self", "Master", "12", "", "a;b", "seventeen columns"] {
            assert!(check(name).is_err(), "{name}");
        }
        assert_eq!(check(" Zoë \u{202e} 日本 ").unwrap(), "Zoë 日本");
    }

    #[test]
    fn every_guest_name_is_allowed() {
        GUEST_NAMES.lines().for_each(|name| drop(check(name).unwrap()));
    }
}
