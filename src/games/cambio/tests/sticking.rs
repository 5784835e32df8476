//! Every way that attempts to stick can meet.

use super::*;
use crate::engine::{Game, Viewer, Window};

/// Bob has just discarded a five. Ann and Cy hold one as card 1, and Di holds none.
fn a_five_lands() -> Scene<Cambio> {
    let hands = ["5S 2S 3S 4S", "AH 2H 3H 4H", "5D 2D 3D 4D", "AC 2C 3C 4C"];
    let mut game = dealt("rules=full", &hands, "6C 5C 9S 10S JS");
    game.play(["discard"]).expire().play(["discard"]);
    game
}

/// The same whichever attempt arrives first.
fn after(attempts: &[(usize, &str)]) -> Scene<Cambio> {
    let [mut game, mut reversed] = [a_five_lands(), a_five_lands()];
    attempts.iter().for_each(|&(seat, words)| game.attempt(seat, words).unwrap());
    attempts.iter().rev().for_each(|&(seat, words)| reversed.attempt(seat, words).unwrap());
    assert_eq!(game.expire().told, reversed.expire().told);
    game
}

#[test]
fn a_stuck_card_leaves_a_gap_and_opens_no_new_window() {
    let game = after(&[(0, "stick 1")]);
    let view = game.view(Viewer::Watcher);
    assert_eq!(hands(&game)[0], "- 2S 3S 4S");
    assert_eq!((view.gaps[0].clone(), view.pile), (vec![1], "5S".parse().ok()));
    assert_eq!(game.window(), Some(Window::Turn(2)));
}

#[test]
fn an_attempt_is_sealed_until_the_window_closes() {
    let mut game = a_five_lands();
    let before = game.view(Viewer::Seat(2));
    game.attempt(0, "stick 1").unwrap();
    assert!(told(&game, 2).is_empty() && game.view(Viewer::Seat(2)) == before);
    assert!(refusal(&mut game, 0, "stick 2").contains("sealed"));
    game.play(["skip"; 3]);
    assert_eq!(told(&game, 2), ["Ann sticks their card 1, the five of spades."]);
    assert!(refusal(&mut game, 2, "stick 1").contains("No card can be stuck now"));
}

#[test]
fn between_owners_turn_order_decides_and_the_late_one_pays_nothing() {
    let game = after(&[(0, "stick 1"), (2, "stick 1")]);
    assert_eq!([&hands(&game)[0], &hands(&game)[2]], ["5S 2S 3S 4S", "- 2D 3D 4D"]);
    assert_eq!(told(&game, 0)[1], "Your card was right too, but another came first.");
    assert_eq!(told(&game, 3).len(), 1);
}

#[test]
fn an_owner_goes_before_an_earlier_seat() {
    for theirs in ["stick ann 1", "stick cy 1"] {
        let game = after(&[(1, theirs), (0, "stick 1")]);
        assert_eq!(hands(&game)[..3], ["- 2S 3S 4S", "AH 2H 3H 4H", "5D 2D 3D 4D"]);
    }
}

#[test]
fn whoever_sticks_anothers_card_gives_one_for_it() {
    let mut game = after(&[(3, "stick ann 1"), (1, "stick ann 1")]);
    assert_eq!(game.window(), Some(Window::Turn(1)));
    assert!(refusal(&mut game, 1, "skip").contains("Give one"));
    game.play(["give 4"]);
    assert_eq!(hands(&game)[..2], ["4H 2S 3S 4S", "AH 2H 3H -"]);
    assert_eq!(told(&game, 0), ["Bob gives their card 4 to you, as card 1."]);
    assert_eq!(game.window(), Some(Window::Turn(2)));
}

#[test]
fn each_wrong_card_is_shown_and_costs_an_unseen_penalty() {
    let game = after(&[(1, "stick 2"), (3, "stick ann 2"), (2, "stick 1")]);
    assert_eq!(hands(&game), ["5S 2S 3S 4S", "AH 2H 3H 4H 9S", "- 2D 3D 4D", "AC 2C 3C 4C 10S"]);
    let miss = ["You miss with your card 2, the two of hearts.", "You take a penalty as card 5."];
    assert_eq!(told(&game, 1)[..2], miss);
}

#[test]
fn a_penalty_does_not_take_the_place_of_a_gift() {
    let mut game = after(&[(0, "stick 2"), (1, "stick ann 1")]);
    assert_eq!(hands(game.play(["give 1"]))[0], "AH 2S 3S 4S 9S");
}

#[test]
fn a_penalty_fills_an_old_gap() {
    let mut game = after(&[(0, "stick 1")]);
    game.play(["swap 4", "stick 2"]).expire();
    assert_eq!(hands(&game)[0], "10S 2S 3S 4S");
}

#[test]
fn rank_matters_and_points_do_not() {
    for (landed, held, sticks) in
        [("KH", "KS", true), ("joker", "joker", true), ("QS", "JS", false)]
    {
        let mut game = dealt("rules=full", &[&format!("{landed} {held} 3S 4S"), "AH 2H 3H 4H"], "");
        game.play(["swap 1", "stick 2", "skip"]);
        assert_eq!(
            game.board.hands.of(0).count(),
            if sticks { 3 } else { 5 },
            "{held} on {landed}"
        );
    }
}

#[test]
fn an_empty_hand_counts_nothing_and_may_still_call() {
    let mut game = dealt("rules=full", &["AS 2S 3S 4S", "AH 2H 3H 4H"], "AC 2C 3C 4C 6C 6D 5C 5D");
    for position in 1..=4 {
        game.play(["discard", &format!("stick {position}"), "skip"]);
    }
    assert!(refusal(&mut game, 0, "swap 1").contains("empty"));
    assert_eq!(game.play(["discard"]).window().unwrap().seats(), [1]);
    game.play(["skip", "discard", "skip", "cambio", "discard", "skip"]);
    assert_eq!((game.board.totals(), game.outcome().unwrap().winners), (vec![0, 10], vec![0]));
}

#[test]
fn an_empty_deck_has_no_penalty_to_give() {
    let mut game = a_five_lands();
    game.run.game.board.deck.truncate(1);
    game.play(["stick 2", "stick 2"]).expire();
    assert_eq!(
        hands(&game)[..2],
        ["5S 2S 3S 4S", format!("AH 2H 3H 4H {}", game.before.board.deck[0]).as_str()]
    );
    assert!(game.outcome().is_some());
}

#[test]
fn the_window_lasts_as_long_as_the_option_says() {
    for (options, seconds) in [("rules=full", 3), ("rules=full seconds=8", 8)] {
        let mut game = dealt(options, &["5S 2S 3S 4S", "AH 2H 3H 4H"], "6C");
        let (_, lasts) = game.play(["discard"]).window().unwrap().clock().unwrap();
        assert_eq!(lasts.as_secs(), seconds);
    }
}
