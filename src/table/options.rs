//! The options of a table, whatever its game.

use super::wager::STAKE;
use crate::engine::{Json, Occupant, OptionKind, OptionSpec, Refusal, Settings};
use crate::erased::GameEntry;
use crate::store::Setup;

pub const PUBLIC: OptionSpec = OptionSpec {
    key: "public",
    label: "Open to anyone",
    kind: OptionKind::Flag,
    about: "Listed in the common room",
};
pub const HINTS: OptionSpec = OptionSpec {
    key: "hints",
    label: "Allow hints",
    kind: OptionKind::Flag,
    about: "Hints are allowed among people",
};
/// `clock=off` takes it away.
pub const CLOCK: OptionSpec = OptionSpec {
    key: "clock",
    label: "Seconds for a turn",
    kind: OptionKind::Number { min: 10, max: 600, default: 0, step: 10 },
    about: "When the time is up, a bot makes that one move",
};
pub const PRACTICE: OptionSpec = OptionSpec {
    key: "practice",
    label: "Practice",
    kind: OptionKind::Flag,
    about: "Not rated, with hints free",
};
pub const SLOW: OptionSpec = OptionSpec {
    key: "slow",
    label: "Over days",
    kind: OptionKind::Flag,
    about: "Each turn waits, however long it takes",
};

/// Those that every table shows, set or not.
pub const HOUSE_OPTIONS: &[OptionSpec] = &[PUBLIC, HINTS];
const ALL: &[OptionSpec] = &[PUBLIC, HINTS, CLOCK, PRACTICE, SLOW];

/// Takes one `KEY=VALUE`, of the game or of the table.
pub fn set_option(setup: &mut Setup, word: &str, entry: &GameEntry) -> Result<(), Refusal> {
    if word.eq_ignore_ascii_case("clock=off") {
        setup.house.remove(CLOCK.key);
        return Ok(());
    }
    if setup.owner.is_none() && word.to_lowercase().starts_with("stake=") {
        return Ok(setup.house.set(word, &[STAKE])?);
    }
    // Checked against both lists first, so that a refusal names every option.
    Settings::parse([word], &[entry.options, ALL].concat())?;
    Ok(setup.house.set(word, ALL).or_else(|_| setup.settings.set(word, entry.options))?)
}

/// Notes whether the game is a study, and refuses those of the table's options that do not go
/// with it. `options` are those of `entry`.
pub fn fit_to_game(setup: &mut Setup, entry: &GameEntry, options: &Json) -> Result<(), Refusal> {
    setup.study = entry.rules.study(options);
    if setup.study.is_some() && setup.house.get(CLOCK.key).is_some() {
        return Err(Refusal::illegal(
            "In a study no bot moves for a person, so it needs clock=off.",
        ));
    }
    check_slow(setup, entry, options)
}

fn check_slow(setup: &Setup, entry: &GameEntry, options: &Json) -> Result<(), Refusal> {
    if !setup.house.flag(SLOW.key) {
        return Ok(());
    }
    // What the rules have against these occupants is for the deal to say.
    let terms = entry.rules.terms(options, &vec![Occupant::Person; *entry.seats.start()]);
    let why = if setup.owner.is_none() {
        "Bots wait for you anyway. slow is for host and challenge."
    } else if setup.house.get(CLOCK.key).is_some() {
        "A slow table has no clock. Choose one of the two."
    } else if terms.is_ok_and(|terms| terms.has_race) {
        "These rules have a race, for which all must be there at once. They cannot be slow."
    } else {
        return Ok(());
    };
    Err(Refusal::illegal(why))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::{GAMES, find};

    #[test]
    fn each_option_goes_to_the_game_or_to_the_table_and_a_clock_can_be_taken_away() {
        let (pig, mut setup) = (find("pig", &*GAMES).unwrap(), Setup::new("pig", None));
        for word in ["goal=20", "clock=10", "public"] {
            set_option(&mut setup, word, pig).unwrap();
        }
        assert_eq!(setup.settings.words(), ["goal=20"]);
        assert_eq!(setup.house.words(), ["clock=10", "public=on"]);
        for word in ["clock=9", "clock=601", "clock"] {
            assert!(set_option(&mut setup, word, pig).unwrap_err().text.contains("10 to 600"));
        }
        set_option(&mut setup, "clock=OFF", pig).unwrap();
        assert_eq!(setup.house.words(), ["public=on"]);
    }
}
