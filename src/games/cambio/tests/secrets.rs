//! Who sees which card, under each option.

use serde_json::json;

use super::*;
use crate::engine::{Game, Listing, Viewer, Words};

const TWO: [&str; 2] = ["AS 2S 3S 4S", "AH 2H 3H 5H"];

fn alone(options: &str) -> Scene<Cambio> {
    dealt_among(options, &[Occupant::Person, Occupant::Bot("classic".into())], &TWO, "9C JC")
}

fn seen(game: &Cambio, viewer: Viewer) -> serde_json::Value {
    json!(game.view(viewer))["hands"].clone()
}

#[test]
fn a_card_that_was_seen_is_in_no_view() {
    let mut game = alone("");
    assert_eq!(json!(game.view(Viewer::Seat(0)))["drawn"], "9C");
    assert_eq!(game.view(Viewer::Seat(1)).drawn, None);
    game.play(["discard", "peek bob 1"]);
    assert_eq!(seen(&game, Viewer::Seat(0)), json!(vec![[(); 4]; 2]));
    let look = Cambio::describe(&game.view(Viewer::Seat(0)), &game.names.seen_from(Some(0)));
    assert_eq!(look[0], "You have cards 1, 2, 3 and 4 face down.");
    assert_eq!(look[1], "The Bob has cards 1, 2, 3 and 4 face down.");
}

#[test]
fn the_first_look_and_a_peek_are_shown_once_and_the_drawn_card_is_not() {
    let mut game = alone("");
    game.play(["discard", "peek bob 1"]);
    let once = game.run.heard(0).iter().filter(|event| Cambio::is_shown_once(event));
    let cards = Vec::from_iter(once.map(|event| json!(event)["card"].clone()));
    assert_eq!(cards, ["3S", "4S", "AH"]);
}

#[test]
fn remember_keeps_seen_cards_up_wherever_they_go() {
    let mut game = alone("remember");
    game.play(["discard", "peek bob 1", "discard", "switch 2 ann 4"]);
    let hands = json!([[null, null, "3S", null], ["AH", "4S", null, null]]);
    assert_eq!(seen(&game, Viewer::Seat(0)), hands);
    assert_eq!(seen(&game, Viewer::Watcher), json!(vec![[(); 4]; 2]));
}

#[test]
fn reveal_shows_every_card_to_the_traveler_alone() {
    let game = alone("reveal");
    let hands = json!([["AS", "2S", "3S", "4S"], ["AH", "2H", "3H", "5H"]]);
    assert_eq!(seen(&game, Viewer::Seat(0)), hands);
    for viewer in [Viewer::Seat(1), Viewer::Watcher] {
        assert_eq!(game.view(viewer), alone("").view(viewer));
    }
    assert_eq!(game.run.heard(1), alone("").run.heard(1));
}

#[test]
fn looking_inside_is_for_practice_alone() {
    let bot = Occupant::Bot("easy".into());
    for option in ["reveal", "agentv"] {
        let options = alone(option).options;
        assert!(Cambio::terms(&options, &[Occupant::Person, bot.clone()]).unwrap().practice);
        assert!(
            Cambio::terms(&options, &[Occupant::Person, Occupant::Person, bot.clone()]).is_err()
        );
    }
    assert!(!Cambio::terms(&alone("remember").options, &[Occupant::Person, bot]).unwrap().practice);
}
