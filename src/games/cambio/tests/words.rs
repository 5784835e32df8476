//! What is typed, what is said, and what is earned.

use std::collections::{BTreeSet, HashMap};

use super::*;
use crate::engine::{Finished, Game, Listing, Viewer, Words};

const TWO: [&str; 2] = ["AS 2S 3S 4S", "AH 2H 3H 5H"];

#[test]
fn a_wrong_line_is_told_what_would_work() {
    let mut game = dealt("", &TWO, "");
    for (words, help) in [
        ("swap", "swap 1"),
        ("swap 0", "swap 1"),
        ("swap 5", "That hand has 1, 2, 3 and 4."),
        ("swich 1 2", "switch 1 bob 2"),
        ("peek eve 1", "ann and bob"),
        ("peek 1", "Swap it, discard it"),
        ("stick 1", "rules=full"),
        ("hit me", "discard, swap, cambio"),
    ] {
        let refusal = refusal(&mut game, 0, words);
        assert!(refusal.contains(help), "{words}: {refusal}");
    }
}

#[test]
fn the_question_says_what_the_card_counts_and_can_do() {
    let game = dealt("", &TWO, "8C");
    let ask =
        Cambio::ask(&game.view(Viewer::Seat(0)), &game.moves(0), &game.names.seen_from(Some(0)));
    let choices = "Type swap 1, 2, 3 or 4; discard, to peek at your own card; or cambio.";
    assert_eq!(ask, [format!("The eight of clubs counts 8. {choices}")]);
}

#[test]
fn every_character_has_lines_for_every_moment() {
    let names = dealt("", &TWO, "").names;
    let events = Card::kinds().flat_map(|card| {
        [
            Event::Swap { seat: 0, position: 1, card },
            Event::Discard { seat: 0, card },
            Event::Peek { seat: 0, owner: 1, position: 1 },
            Event::Switch { seat: 0, position: 1, other_seat: 1, other_position: 1 },
            Event::Cambio { seat: 0, last_turns: false },
            Event::Stick { seat: 0, owner: 0, position: 1, card },
            Event::Miss { seat: 0, owner: 0, position: 1, card },
        ]
    });
    let cues = events.flat_map(|event| [0, 1].map(|speaker| Cambio::cue(&event, speaker, &names)));
    let moments: BTreeSet<&str> = cues.flatten().map(|cue| cue.moment).collect();
    assert_eq!(moments.len(), 13);
    for character in Cambio::BOTS.iter().flat_map(|spec| spec.cast).chain(Cambio::EXTRAS) {
        let lines: HashMap<String, Vec<String>> = toml::from_str(character.lines).unwrap();
        assert!(
            moments.iter().all(|&moment| lines[moment].len() >= 5) && lines["again"].len() >= 3
        );
    }
}

/// What Ann earns against the master.
fn earned(game: &Scene<Cambio>) -> Vec<&'static str> {
    let finished = Finished {
        seat: 0,
        won: game.outcome().unwrap().winners == [0],
        occupants: &[Occupant::Person, Occupant::Bot("master".into())],
        view: &game.view(Viewer::Seat(0)),
        events: game.run.heard(0),
    };
    Cambio::DEEDS.iter().filter(|deed| (deed.earned)(&finished)).map(|deed| deed.id).collect()
}

#[test]
fn each_deed_is_earned_by_what_it_says() {
    assert_eq!(earned(dealt("", &TWO, "").play(["cambio"])), ["longer-memory"]);
    assert!(earned(dealt("remember", &TWO, "").play(["cambio"])).is_empty());
    assert_eq!(
        earned(dealt("", &TWO, "KH").play(["swap 4", "cambio"])),
        ["traveling-light", "spoke-too-soon"]
    );
    let mut game = dealt("rules=full", &["AS 2S 3S QS", "AH 2H 3H KH"], "AC 2C 3C 6C 6D");
    for position in 1..=3 {
        game.play(["discard", &format!("stick {position}"), "skip"]);
    }
    assert_eq!(earned(game.play(["cambio", "discard", "skip"])), ["sticky-fingers"]);
}
