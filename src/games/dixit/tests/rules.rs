//! The rules, as small scenes.

use std::time::Duration;

use serde_json::json;

use super::super::deeds::DEEDS;
use super::super::view::Phase;
use super::*;
use crate::engine::{Audience, Finished, Words};

fn points(votes: &[usize]) -> Vec<u32> {
    people("", votes.len() + 1).round("a clue", votes).seen_by(0).last.unwrap().points
}

#[test]
fn every_branch_of_the_scoring() {
    assert_eq!(points(&[1, 1, 1]), [0, 2, 2, 2], "all find it");
    assert_eq!(points(&[3, 2, 2]), [0, 4, 3, 2], "none does, and decoys still count");
    assert_eq!(points(&[1, 2, 2]), [3, 5, 0, 0], "a finder fools the rest");
    assert_eq!(points(&[1, 1, 3]), [3, 3, 4, 0], "the teller gets no more for two finders");
    assert_eq!(points(&[1, 4, 3]), [3, 3, 1, 1], "who misses may still fool another");
    assert_eq!(points(&[1, 1, 0]), [3, 3, 3, 0], "a missing vote finds nothing");
    assert_eq!(points(&[0, 0]), [0, 2, 2], "nobody votes");
}

#[test]
fn the_first_bot_tells_first_and_the_turn_goes_round() {
    let mut game = in_order("", &occupants("ppm"));
    assert_eq!(game.seen_by(0).teller, 2);
    let view = game.round("a clue", &[3, 3]).seen_by(0);
    assert_eq!((view.round, view.teller, view.hand.len()), (2, 0, 6));
}

#[test]
fn a_refusal_says_what_is_wrong() {
    let mut game = people("", 3);
    let refusal = |game: &mut Scene<Dixit>, seat, words| game.attempt(seat, words).unwrap_err().0;
    assert!(refusal(&mut game, 0, "tell 1").contains("1 to 10 words"));
    assert!(refusal(&mut game, 0, "tell 1 a b c d e f g h i j k").contains("this has 11"));
    assert!(refusal(&mut game, 0, "tell 0 far").contains("from 1 to 6"));
    assert!(refusal(&mut game, 0, "vote 1").contains("time to tell"));
    assert!(refusal(&mut game, 1, "tell 1 far").contains("Wait for the teller"));
    game.lay_out("a b c d e f g h i J");
    assert_eq!(game.seen_by(1).clue.unwrap(), "a b c d e f g h i J");
    assert!(refusal(&mut game, 0, "vote 2").contains("does not vote"));
    assert!(refusal(&mut game, 1, "vote 2").contains("your own"));
    assert!(refusal(game.play(["vote 1"]), 1, "vote 3").contains("have chosen"));
}

#[test]
fn at_the_deadline_a_card_is_offered_at_random() {
    let mut game = people("seconds=45", 3);
    game.play(["tell 1 far", "offer 4"]);
    assert_eq!(game.window().unwrap().clock().unwrap().1, Duration::from_secs(45));
    game.chance = Chance::scripted([2, 0, 0]);
    let laid: Vec<String> =
        game.expire().seen_by(0).laid.iter().map(|c| c.id[..2].into()).collect();
    assert_eq!(laid, ["01", "10", "15"]);
    assert_eq!(game.told[0].audience, Audience::Only(2));
}

#[test]
fn with_wait_the_offers_run_their_full_time_and_the_votes_do_not() {
    let mut game = people("wait", 3);
    assert_eq!(game.lay_out("far").seen_by(0).phase, Phase::Offer);
    assert!(game.window().unwrap().seats().is_empty());
    assert_eq!(game.expire().play(["vote 1", "vote 1"]).seen_by(0).round, 2);
}

#[test]
fn with_two_decoys_each_offers_two_of_seven() {
    let mut game = people("decoys=2", 3);
    game.play(["tell 7 far", "offer 2"]);
    assert!(game.attempt(1, "offer 2").unwrap_err().0.contains("offered already"));
    let view = game.play(["offer 7"]).expire().seen_by(1);
    assert_eq!(view.owners, [None, Some(1), Some(1), None, None]);
    let view = game.play(["vote 1", "vote 3"]).seen_by(1);
    assert_eq!((view.scores, view.hand.len()), (vec![3, 4, 0], 7));
}

#[test]
fn the_order_of_the_offers_leaves_no_trace_and_any_card_may_lie_anywhere() {
    let laid = |seed, order: [Seat; 2]| {
        let mut game = people("", 3);
        game.play(["tell 1 far"]).chance = Chance::seeded(seed);
        order.into_iter().for_each(|seat| game.attempt(seat, "offer 1").unwrap());
        game.view(Viewer::Watcher).laid.iter().map(|card| card.id.clone()).collect::<Vec<_>>()
    };
    assert!((0..20).all(|seed| laid(seed, [1, 2]) == laid(seed, [2, 1])));
    let orders: std::collections::HashSet<_> = (0..60).map(|seed| laid(seed, [1, 2])).collect();
    assert_eq!(orders.len(), 6);
}

#[test]
fn the_game_ends_after_the_round_that_reaches_the_goal_and_a_tie_is_shared() {
    let mut game = people("goal=5", 3);
    assert_eq!(game.round("far", &[1, 1]).round("near", &[2, 2]).outcome(), None);
    game.round("far", &[3, 3]).round("near", &[1, 1]);
    assert_eq!(
        (game.seen_by(0).scores, game.outcome().unwrap().winners),
        (vec![4, 6, 6], vec![1, 2])
    );
    assert_eq!(game.seen_by(0).phase, Phase::Reveal);
}

#[test]
fn the_seats_are_ranked_by_their_scores() {
    let mut game = people("goal=5", 4);
    game.round("far", &[1, 2, 2]);
    let outcome = game.outcome().unwrap();
    assert_eq!(game.seen_by(0).scores, [3, 5, 0, 0]);
    assert_eq!([0, 1, 2, 3].map(|seat| outcome.rank(seat)), [1, 0, 2, 2]);
}

#[test]
fn the_game_ends_when_the_deck_cannot_fill_the_hands() {
    let mut game = people("goal=100", 8);
    (0..15).for_each(|_| assert!(game.round("far", &[0; 7]).outcome().is_none()));
    assert!(game.round("far", &[0; 7]).outcome().is_some());
}

#[test]
fn the_nights_favour_is_a_start_of_three_points_for_seat_0() {
    let mut settings = crate::engine::Settings::default();
    settings.set_number(crate::engine::FAVOUR, 1);
    let options = super::super::Options::without_script(&settings, &Default::default()).unwrap();
    let (game, _) = Dixit::start(&options, &occupants("pee"), &mut Chance::seeded(0));
    assert_eq!(game.view(Viewer::Watcher).scores, [3, 0, 0]);
}

#[test]
fn json_has_the_documented_names() {
    let mut game = people("", 3);
    let view = serde_json::to_value(game.seen_by(1)).unwrap();
    let pear = json!({"id": "07-pear-in-winter", "caption": game.seen_by(1).hand[0].caption});
    assert_eq!(
        (&view["phase"], &view["clue"], &view["hand"][0]),
        (&json!("tell"), &json!(null), &pear)
    );
    let reveal = serde_json::to_value(&game.round("far", &[1, 0]).told[1].event).unwrap();
    let fields = ["kind", "teller", "owners", "votes", "points"].map(|name| &reveal[name]);
    assert_eq!(json!(fields), json!(["reveal", 0, [0, 1, 2], [null, 1, null], [3, 3, 0]]));
    assert_eq!(reveal["cards"][1], pear["id"]);
}

#[test]
fn a_reveal_is_spoken_whole() {
    let mut game = people("", 3);
    let told = game.round("far", &[1, 2]).told[1].event.clone();
    let words = Dixit::tell(&told, &game.names.seen_from(Some(1)));
    assert!(words.starts_with("It was card 1. Some found it, but not all"), "{words}");
    assert!(words.contains("Card 2 was yours, chosen by Cy: A pear"), "{words}");
    assert!(words.contains("Points: Ann 3, you 4 and Cy 0."), "{words}");
}

#[test]
fn each_deed_is_earned_by_what_it_says() {
    let earned = |game: &Scene<Dixit>, seat, won| -> Vec<&str> {
        let (view, events) = (&game.seen_by(seat), game.run.heard(seat));
        let game = Finished { seat, won, occupants: &occupants("ppppm"), view, events };
        DEEDS.iter().filter(|deed| (deed.earned)(&game)).map(|deed| deed.id).collect()
    };
    let mut game = people("", 5);
    game.round("far", &[1, 2, 2, 2]).round("two words", &[2, 1, 1, 2]);
    assert_eq!(
        [0, 1, 2].map(|seat| earned(&game, seat, false)),
        [vec!["one-word"], vec!["red-herring"], vec![]]
    );
    for card in [3, 4, 5, 1, 2] {
        game.round("far", &[card; 4]);
    }
    assert_eq!(earned(&game, 4, true), ["laureate"]);
    assert_eq!(earned(game.round("far", &[3; 4]), 4, false), ["mind-reader"]);
    assert!(earned(&people("goal=5", 5), 0, true).is_empty());
}
