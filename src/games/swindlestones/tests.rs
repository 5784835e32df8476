//! Scenes of the rules, the words, the cast and the deeds.

use std::collections::{BTreeSet, HashMap};

use serde_json::json;

use super::dice::{Bid, Hand, Metal};
use super::rules::{Event, Move};
use super::*;
use crate::engine::scene::Scene;
use crate::engine::{Chance, Game, Mood, Names, Occupant, Viewer, Window, Words};

/// `CSGGD`.
pub fn hand(letters: &str) -> Hand {
    letters.chars().map(|letter| Metal::ALL["CSGD".find(letter).unwrap()]).collect()
}

/// A game among people whose first roll is `hands`.
pub fn dealt<const SEATS: usize>(hands: [&str; SEATS]) -> Scene<Swindlestones> {
    dealt_among(&vec![Occupant::Person; SEATS], &hands)
}

/// Hands beyond the first of each seat are the rolls of later rounds.
pub fn dealt_among(occupants: &[Occupant], hands: &[&str]) -> Scene<Swindlestones> {
    let dice = hands.iter().flat_map(|letters| hand(letters).dice().to_vec());
    let chance = Chance::scripted(dice.map(|metal| metal as u32));
    Scene::among(&format!("dice={}", hands[0].len()), occupants, chance)
}

pub fn bot(name: &str) -> Occupant {
    Occupant::Bot(name.into())
}

fn dice_left(game: &Scene<Swindlestones>) -> Vec<u8> {
    game.view(Viewer::Watcher).counts
}

fn refusal(game: &mut Scene<Swindlestones>, seat: usize, words: &str) -> String {
    game.attempt(seat, words).unwrap_err().0
}

#[test]
fn calling_a_true_bid_costs_the_caller_a_die() {
    let mut game = dealt(["CSGGD", "GGCCS"]);
    game.play(["bid 1 gold", "bid 3 gold", "bid 4 gold", "call"]);
    assert_eq!(dice_left(&game), [5, 4]);
    assert_eq!(game.window(), Some(Window::Turn(1)));
}

#[test]
fn a_false_bid_costs_the_bidder_a_die_and_no_metal_is_wild() {
    let mut game = dealt(["CSG", "GDD"]);
    game.play(["bid 3 gold", "call"]);
    assert_eq!(dice_left(&game), [2, 3]);
    assert_eq!(game.window(), Some(Window::Turn(0)));
}

#[test]
fn a_bid_needs_a_higher_count_or_a_higher_metal() {
    let mut game = dealt(["CS", "GD"]);
    game.play(["bid 2 copper"]);
    let expected = "1 diamond does not beat 2 copper. Bid 2 silver or higher, or call.";
    assert_eq!(refusal(&mut game, 1, "bid 1 diamond"), expected);
    assert!(refusal(&mut game, 1, "bid 2 copper").contains("does not beat"));
    game.play(["bid 2 diamond", "bid 3 copper"]);
}

#[test]
fn the_count_cannot_pass_the_dice_in_play() {
    let mut game = dealt(["CS", "GD"]);
    assert!(refusal(&mut game, 0, "bid 5 copper").starts_with("Only 4 dice"));
    assert!(refusal(&mut game, 0, "bid 99999999999 gold").starts_with("Only 4 dice"));
    assert!(refusal(&mut game, 0, "bid 0 gold").contains("at least one"));
    game.play(["bid 4 diamond"]);
    assert_eq!(game.moves(1), [Move::Call]);
    assert!(refusal(&mut game, 1, "bid 5 copper").ends_with("so call."));
}

#[test]
fn the_opener_must_bid_and_the_others_must_wait() {
    let mut game = dealt(["CS", "GD"]);
    assert!(refusal(&mut game, 0, "call").contains("no bid to call"));
    assert!(refusal(&mut game, 1, "bid 1 gold").contains("not your turn"));
}

#[test]
fn all_roll_again_after_a_call_and_never_after_a_bid() {
    let mut game = dealt_among(&[Occupant::Person, Occupant::Person], &["CC", "SS", "GD", "D"]);
    game.play(["bid 1 copper"]);
    assert_eq!(game.hands, [hand("CC"), hand("SS")]);
    game.play(["call"]);
    assert_eq!(game.hands, [hand("GD"), hand("D")]);
    assert!(game.view(Viewer::Watcher).bids.is_empty());
}

#[test]
fn a_seat_that_is_out_is_passed_over_and_the_last_with_dice_wins() {
    let mut game = dealt(["C", "S", "G"]);
    game.play(["bid 1 copper", "bid 1 diamond", "call"]);
    assert_eq!((dice_left(&game), game.window()), (vec![1, 0, 1], Some(Window::Turn(2))));
    game.play(["bid 1 copper", "bid 2 diamond"]);
    assert_eq!(game.window(), Some(Window::Turn(2)));
    game.play(["call"]);
    assert_eq!(game.outcome().unwrap().winners, [2]);
}

#[test]
fn the_longer_a_seat_lasts_the_higher_it_ranks() {
    let mut game = dealt_among(&vec![Occupant::Person; 4], &["C"; 9]);
    game.play(["bid 1 copper", "bid 1 gold", "call"]);
    game.play(["bid 1 copper", "bid 1 gold", "call"]);
    game.play(["bid 1 gold", "call"]);
    let outcome = game.outcome().unwrap();
    assert_eq!([0, 1, 2, 3].map(|seat| outcome.rank(seat)), [1, 3, 0, 2]);
}

#[test]
fn the_old_man_opens_against_people_only() {
    let opener = |occupants: &[Occupant]| dealt_among(occupants, &["C"]).window();
    assert_eq!(opener(&[Occupant::Person, bot("easy"), bot("classic")]), Some(Window::Turn(2)));
    assert_eq!(opener(&[Occupant::Person, bot("master")]), Some(Window::Turn(0)));
    assert_eq!(opener(&[bot("easy"), bot("classic")]), Some(Window::Turn(0)));
}

#[test]
fn a_bid_may_be_said_in_many_ways() {
    let parse = |words| Swindlestones::parse(words, &Names::default());
    for words in ["bid 3 gold", "3 gold", "3g", "bid 3g", "three golds", "I bid Three Gold."] {
        assert_eq!(parse(words), Ok(Move::Bid(Bid { count: 3, metal: Metal::Gold })), "{words}");
    }
    for words in ["call", "I call", "liar", "Liar!"] {
        assert_eq!(parse(words), Ok(Move::Call), "{words}");
    }
    assert!(parse("3 glod").unwrap_err().0.contains("Did you mean gold?"));
    assert!(parse("bid 3").unwrap_err().0.contains("copper, silver, gold or diamond"));
    for words in ["", "bid", "gold", "-1 gold", "é3"] {
        assert!(parse(words).unwrap_err().0.contains("bid 3 gold"), "{words}");
    }
}

#[test]
fn programs_read_these_shapes() {
    let mut game = dealt(["CG", "GD"]);
    game.play(["bid 2 gold"]);
    let placed = json!({"seat": 0, "count": 2, "metal": "gold"});
    let view = json!(game.view(Viewer::Seat(1)));
    assert_eq!(view["dice"], json!(["gold", "diamond"]));
    assert_eq!((&view["counts"], &view["bids"]), (&json!([2, 2]), &json!([placed])));
    let bid = json!({"kind": "bid", "seat": 0, "count": 2, "metal": "gold"});
    assert_eq!(json!(game.told[0].event), bid);
    game.play(["call"]);
    let hands = [["copper", "gold"], ["gold", "diamond"]];
    let reveal = json!({
        "kind": "reveal", "caller": 1, "called": placed, "hands": hands, "loser": 1, "bids": [placed]
    });
    assert_eq!(json!(game.told[1].event), reveal);
}

#[test]
fn the_winner_of_a_die_gloats_the_loser_sulks_and_the_rest_keep_quiet() {
    let mut game = dealt(["CSG", "GDD", "CCC"]);
    game.play(["bid 3 gold", "call"]);
    let cues = [0, 1, 2].map(|seat| Swindlestones::cue(&game.told[1].event, seat, &game.names));
    assert_eq!(
        cues.map(|cue| cue.map(|cue| (cue.moment, cue.mood))),
        [Some(("bid_failed", Mood::Sulking)), Some(("call_held", Mood::Gleeful)), None]
    );
}

#[test]
fn the_old_man_says_who_has_lied_even_in_a_bid_that_was_not_called() {
    let remark = |rival, opening| {
        let mut game = dealt_among(&[Occupant::Person, bot(rival), bot("easy")], &["CCS"; 3]);
        game.play((rival == OLD_MAN).then_some("1 copper"));
        game.play((rival == OLD_MAN).then_some("1 silver"));
        game.play([opening, "5 gold", "call"]);
        Swindlestones::cue(&game.told[1].event, 1, &game.names).unwrap()
    };
    let seen = crate::engine::Cue::new("saw_a_lie", Mood::Sulking);
    assert_eq!(remark(OLD_MAN, "2 diamond"), seen.with("name", "Ann").with("metal", "diamond"));
    assert_eq!(remark(OLD_MAN, "2 copper").moment, "bid_failed");
    assert_eq!(remark("master", "2 diamond").moment, "bid_failed");
    for character in cast::EXTRAS.iter().chain([&&cast::OLD_MAN]) {
        assert!(character.lines.contains("saw_a_lie = ["), "{}", character.name);
    }
}

#[test]
fn everyone_has_lines_for_every_moment_and_the_old_man_has_plenty() {
    let lines_of = |character: &crate::engine::Character| -> HashMap<String, Vec<String>> {
        toml::from_str(character.lines).unwrap()
    };
    let mut moments = BTreeSet::from(["again"]);
    for seed in 0..8 {
        let mut game = Scene::<Swindlestones>::new("dice=3", 2, Chance::seeded(seed));
        while game.window().is_some() {
            for words in ["bid 1 gold", "call"] {
                game.play([words]);
                let cue =
                    |told: &crate::engine::Told<Event>| cues::cue(&told.event, 0, &game.names);
                moments.extend(game.told.iter().filter_map(cue).map(|cue| cue.moment));
            }
        }
    }
    assert_eq!(moments.len(), 10, "{moments:?}");
    let characters = Swindlestones::BOTS.iter().flat_map(|spec| spec.cast).chain(cast::EXTRAS);
    for lines in characters.copied().map(lines_of) {
        assert!(moments.iter().all(|&moment| lines.contains_key(moment)));
    }
    let old_man = lines_of(&cast::OLD_MAN);
    assert!(old_man.values().flatten().count() >= 80);
    assert!(old_man["ladder_top"].iter().all(|line| line.contains("Widow")));
}

/// The deeds of a traveler who loses so many dice to `rival`, and then takes all of theirs.
fn deeds(rival: &str, dice: usize, lost: usize) -> Vec<&'static str> {
    let occupants = [Occupant::Person, bot(rival)];
    let mut game = dealt_among(&occupants, &[&"C".repeat(dice), &"C".repeat(dice * dice * 4)]);
    for round in 0..lost + dice {
        let loser = usize::from(round >= lost);
        let opens = game.window() == Some(Window::Turn(loser));
        game.play([if opens { "bid 1 gold" } else { "bid 1 copper" }, "call"]);
    }
    let (view, events) = (&game.view(Viewer::Seat(0)), game.run.heard(0));
    let finished = Finished { seat: 0, won: true, occupants: &occupants, view, events };
    Swindlestones::DEEDS
        .iter()
        .filter(|deed| (deed.earned)(&finished))
        .map(|deed| deed.id)
        .collect()
}

#[test]
fn deeds_are_earned_by_the_manner_of_a_win() {
    assert_eq!(deeds("easy", 3, 0), ["clean-sweep"]);
    assert_eq!(deeds("easy", 3, 2), ["last-stone"]);
    assert_eq!(deeds("classic", 8, 1), ["top-of-the-ladder"]);
    assert_eq!(deeds("master", 2, 1), ["widows-mite"]);
    assert!(deeds("classic", 7, 1).is_empty());
}
