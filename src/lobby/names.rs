//! Travelers' names, of which no two may look alike.

use std::collections::HashMap;
use std::sync::LazyLock;

use rand::RngExt;
use rand::seq::IteratorRandom;
use unicode_normalization::char::is_combining_mark;

use crate::catalog::GAMES;
pub use crate::engine::likeness;
use crate::engine::{Illegal, Rng, misreading, rough_likeness};
use crate::erased::BotEntry;
use crate::term::text;

const COLUMNS: u16 = 16;
const GUEST_NAMES: &str = include_str!("../../assets/words/names.txt");
/// Besides letters and digits: what stands within the names of one language or another.
const PUNCTUATION: &str = " -_.'’‘‐·・･゠־׳״་";
/// Words that a move, a screen or the door would take for something else.
const RESERVED: [&str; 6] = ["self", "you", "me", "myself", "guest", "tavern"];

/// The bots' names, which nobody may even come near, by their rough likeness.
static CHARACTERS: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
    let names = GAMES.iter().flat_map(|game| game.all_characters()).map(|character| character.name);
    let both =
        |name| [(rough_likeness(name), name), (rough_likeness(&format!("the {name}")), name)];
    names.flat_map(both).collect()
});
static WORDS: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
    let words = RESERVED.into_iter().chain(bots().map(|bot| bot.name));
    words.map(|word| (likeness(word), word)).collect()
});

fn bots() -> impl Iterator<Item = &'static BotEntry> {
    GAMES.iter().flat_map(|game| &game.bots)
}

/// The likenesses that no other traveler may have, for a name to be free: its own, and that of what
/// it could be misread as.
pub fn likenesses(name: &str) -> Vec<String> {
    let mut keys = vec![likeness(name), misreading(name)];
    keys.dedup();
    keys
}

/// The name as it would be kept, or why it cannot be one. Whether a traveler has it is not asked.
pub fn check(name: &str) -> Result<String, Illegal> {
    let name = text::clean(name);
    if !name.chars().all(is_allowed)
        || !name.chars().any(char::is_alphabetic)
        || likeness(&name).is_empty()
    {
        return Err(Illegal::new("A name needs a letter, and may have digits, spaces and - _ . '"));
    }
    if text::width(&name) > COLUMNS {
        return Err(Illegal(format!("A name is at most {COLUMNS} columns wide.")));
    }
    if name.contains("--") {
        return Err(Illegal::new(
            "A name cannot have -- in it, since commands take that for a flag.",
        ));
    }
    let stem = name.trim_end_matches(char::is_numeric);
    let readings = [&name, stem, &misreading(stem)];
    if let Some(character) = readings.iter().find_map(|it| CHARACTERS.get(&rough_likeness(it))) {
        return Err(Illegal(format!("{name} looks too like the {character}, who is a bot here.")));
    }
    match likenesses(&name).iter().find_map(|key| WORDS.get(key)) {
        Some(word) => {
            Err(Illegal(format!("{name} looks too like \"{word}\", which has a meaning here.")))
        }
        None => Ok(name),
    }
}

fn is_allowed(c: char) -> bool {
    c.is_alphanumeric() || PUNCTUATION.contains(c) || is_combining_mark(c) || text::is_shaper(c)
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
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::engine::{Names, Occupant, handle};

    #[test]
    fn peoples_own_names_are_accepted_as_they_are() {
        for name in
            ["D’Arcy", "アン・リー", "Gal·la", "İlker", "Mẹ", "علی\u{200c}رضا", "ज्योति", "ג׳ון"]
        {
            assert_eq!(check(name).as_deref(), Ok(name));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_name_that_is_accepted_can_be_typed_as_it_is_or_as_its_handle(
            typed in "([İIıiΣςßẞǅa2 ’.-][\u{301}\u{307}\u{323}\u{200c}\u{fe0f}]{0,6}|\\pL\\pM?){1,5}",
        ) {
            let Ok(name) = check(&typed) else { return Ok(()) };
            let table = Names::new([(name.clone(), Occupant::Person)]);
            for words in [text::clean(&name), text::clean(&handle(&name))] {
                prop_assert_eq!(likeness(&words), likeness(&name));
                prop_assert_eq!(table.find(&handle(&words)), Ok(0));
            }
        }
    }

    #[test]
    fn a_name_like_a_bots_is_refused_with_the_reason() {
        for name in ["Old Man", "0ld-man", "the old man", "Old Man 2", "Оld Mаn", "Old rnan"] {
            assert!(check(name).unwrap_err().0.contains("the Old Man"), "{name}");
        }
        for name in ["self", "Master", "12", "", "a;b", "a--address", "ʼ", "seventeen columns"] {
            assert!(check(name).is_err(), "{name}");
        }
        assert_eq!(check(" Zoë \u{202e} 日本 ").unwrap(), "Zoë 日本");
    }

    #[test]
    fn every_guest_name_is_allowed() {
        GUEST_NAMES.lines().for_each(|name| drop(check(name).unwrap()));
    }
}
