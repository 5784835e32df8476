//! The match: how a turn starts, how a deal is scored, and what follows it.

use serde_json::json;

use super::*;
use crate::engine::{Game, Viewer, Window};
use crate::games::cambio::options::Options;
use crate::games::cambio::tally::PENALTY;

/// Ann holds 10 and Bob 11.
const TWO: [&str; 2] = ["AS 2S 3S 4S", "AH 2H 3H 5H"];

fn view(game: &Cambio) -> serde_json::Value {
    json!(game.view(Viewer::Watcher))
}

#[test]
fn a_turn_starts_with_a_choice_and_a_call_comes_before_the_draw() {
    let mut game = dealt("match", &TWO, "6C");
    assert_eq!(view(&game)["phase"]["step"], "choose");
    assert_eq!(refusal(&mut game, 0, "take 1"), "The pile is empty. Draw a card.");
    assert!(refusal(&mut game, 0, "swap 1").starts_with("Draw a card"));
    game.play(["draw"]);
    assert!(game.told.iter().all(|told| !told.audience.includes(Viewer::Seat(1))));
    assert!(refusal(&mut game, 0, "cambio").contains("before drawing"));
    assert!(refusal(&mut dealt("", &TWO, ""), 0, "draw").starts_with("Only a match"));
}

#[test]
fn a_take_exchanges_a_card_with_the_pile_and_gives_no_power() {
    let mut game = dealt("match", &["AS 2S 3S 4S", "JH 2H 3H 5H"], "6C");
    game.play(["draw", "discard", "take 1"]);
    let take = json!({"kind": "take", "seat": 1, "position": 1, "card": "6C", "left": "JH"});
    assert_eq!(json!(game.told[0].event), take);
    assert_eq!((hands(&game)[1].as_str(), &view(&game)["pile"]), ("6C 2H 3H 5H", &json!("JH")));
    assert_eq!(game.window(), Some(Window::Turn(0)));
}

#[test]
fn each_take_opens_a_window_of_its_own() {
    let mut game = dealt("match rules=full", &TWO, "6C");
    game.play(["draw", "discard"]).expire();
    let first = game.play(["take 1"]).window().unwrap().clock().unwrap();
    assert_ne!(game.expire().play(["take 2"]).window().unwrap().clock().unwrap(), first);
}

#[test]
fn a_caller_who_is_lowest_scores_nothing_and_the_next_seat_starts_the_next_deal() {
    let mut game = dealt("match", &TWO, "6C");
    game.play(["cambio", "draw", "discard"]);
    let reveal = "Totals: you 10 and Bob 11. You are lowest, so the call scores 0. \
                  Scores: you 0 and Bob 11.";
    assert_eq!(told(&game, 0)[1..3], [reveal, "Deal 2. Bob starts."]);
    assert_eq!(json!(game.told[1].event)["scores"], json!([0, 11]));
    assert_eq!((&view(&game)["scores"], &view(&game)["deal"]), (&json!([0, 11]), &json!(2)));
    assert_eq!((game.window(), game.caller), (Some(Window::Turn(1)), None));
}

#[test]
fn a_caller_who_is_caught_up_pays_the_penalty_and_the_limit_ends_the_match() {
    let mut game = dealt("match=30", &TWO, "4C");
    game.play(["cambio", "draw", "swap 4"]);
    assert_eq!(view(&game)["scores"], json!([10 + PENALTY, 10]));
    assert_eq!(game.outcome().unwrap().winners, [1]);
}

#[test]
fn a_tie_for_the_lowest_score_is_shared() {
    let mut game = dealt("match=30", &["QS JS 3S 4S", "AH 2H 3H 5H", "AD 2D 3D 5D"], "6C 6D");
    game.play(["cambio", "draw", "discard", "draw", "discard"]);
    assert_eq!(game.outcome().unwrap().winners, [1, 2]);
}

#[test]
fn the_callers_cards_cannot_be_touched_under_the_basic_rules_either() {
    let mut game = dealt("match", &["AS 2S 3S 4S", "AH 2H 3H 5H", "AD 2D 3D 5D"], "JC");
    game.play(["cambio", "draw", "discard"]);
    assert_eq!(refusal(&mut game, 1, "switch 4 ann 1"), "The caller's cards cannot be touched.");
}

#[test]
fn an_empty_deck_is_refilled_from_all_of_the_pile_but_its_top() {
    let mut game = dealt("match", &TWO, "");
    for _ in 0..44 {
        game.play(["draw", "swap 1"]);
    }
    assert_eq!(told(&game, 0)[1], "The pile is shuffled into a new deck.");
    assert_eq!((game.board.deck.len(), game.board.pile.len()), (43, 1));
    assert!(matches!(game.told[0].event, Event::Swap { card, .. } if game.board.pile == [card]));
}

#[test]
fn a_deal_ends_when_no_hand_has_a_card() {
    let mut game = dealt("match rules=full", &TWO, "6C");
    game.run.game.board.hands.0.iter_mut().for_each(|hand| hand.fill(None));
    game.play(["draw", "discard"]);
    assert_eq!((&view(&game)["scores"], &view(&game)["deal"]), (&json!([0, 0]), &json!(2)));
}

#[test]
fn a_single_deal_is_stored_and_shown_with_no_word_of_a_match() {
    let stored = json!({"full": true, "remember": false, "reveal": false, "agentv": false});
    let game = dealt("rules=full", &TWO, "");
    assert_eq!(serde_json::from_value::<Options>(stored.clone()).unwrap(), game.options);
    assert_eq!(json!(game.options), stored);
    assert!(view(&game).get("scores").is_none());
}
