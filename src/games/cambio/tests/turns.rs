//! A turn, each power, and the ways that a game ends.

use super::*;
use crate::engine::{Game, Window};

const TWO: [&str; 2] = ["AS 2S 3S 4S", "AH 2H 3H 5H"];

fn winners(game: &Cambio) -> Vec<usize> {
    game.outcome().unwrap().winners
}

#[test]
fn the_cards_count_as_the_rules_say() {
    let points = |card: &str| card.parse::<Card>().unwrap().points();
    let cards = ["AS", "7D", "10H", "JC", "QH", "KS", "KC", "KH", "KD", "joker"];
    assert_eq!(cards.map(points), [1, 7, 10, 10, 10, 10, 10, -1, -1, 0]);
    assert_eq!([false, true].map(|jokers| Card::pack(jokers).len()), [52, 54]);
}

#[test]
fn each_seat_first_sees_its_lower_two_cards() {
    let game = dealt("", &TWO, "");
    let looks = ["Your card 3 is the three of hearts.", "Your card 4 is the five of hearts."];
    assert_eq!(told(&game, 1), looks);
}

#[test]
fn a_card_that_is_swapped_out_has_no_power() {
    let mut game = dealt("", &["JS 2S 3S 4S", TWO[1]], "7C");
    game.play(["swap 1"]);
    assert_eq!(hands(&game)[0], "7C 2S 3S 4S");
    assert_eq!(told(&game, 1), ["Ann swaps out their card 1, the jack of spades."]);
    assert_eq!(game.window(), Some(Window::Turn(1)));
}

#[test]
fn low_cards_and_red_kings_have_no_power() {
    for card in ["AC", "6C", "KH", "KD"] {
        assert_eq!(dealt("", &TWO, card).play(["discard"]).window(), Some(Window::Turn(1)));
    }
}

#[test]
fn a_seven_or_eight_peeks_at_ones_own_card() {
    for card in ["7C", "8D"] {
        let mut game = dealt("", &TWO, card);
        assert!(refusal(game.play(["discard"]), 0, "peek bob 1").contains("your own"));
        game.play(["peek 2"]);
        assert_eq!(told(&game, 0)[1], "Your card 2 is the two of spades.");
        assert_eq!(told(&game, 1), ["Ann peeks at their card 2."]);
    }
}

#[test]
fn a_nine_or_ten_peeks_at_anothers_card() {
    for card in ["9C", "10D"] {
        let mut game = dealt("", &TWO, card);
        assert!(refusal(game.play(["discard"]), 0, "peek 1").contains("another player's"));
        game.play(["peek bob 1"]);
        assert_eq!(told(&game, 0)[1], "Bob's card 1 is the ace of hearts.");
        assert_eq!(told(&game, 1), ["Ann peeks at your card 1."]);
    }
}

#[test]
fn a_jack_or_queen_switches_two_cards_unseen() {
    for card in ["JC", "QD"] {
        let mut game = dealt("", &TWO, card);
        assert!(refusal(game.play(["discard"]), 0, "switch 1 ann 2").contains("with another's"));
        game.play(["switch 1 bob 4"]);
        assert_eq!(hands(&game), ["5H 2S 3S 4S", "AH 2H 3H AS"]);
        assert_eq!(told(&game, 0), ["You switch your card 1 with Bob's card 4."]);
    }
}

#[test]
fn a_black_king_peeks_at_any_card_and_then_switches() {
    for peek in ["peek 1", "peek bob 2"] {
        let mut game = dealt("", &TWO, "KS");
        assert!(refusal(game.play(["discard"]), 0, "switch 1 bob 1").contains("first"));
        game.play([peek, "switch 4 bob 1"]);
        assert_eq!(hands(&game), ["AS 2S 3S AH", "4S 2H 3H 5H"]);
    }
}

#[test]
fn every_power_can_be_skipped() {
    let mut game = dealt("", &TWO, "7C 9C JC KS KC");
    for _ in 0..4 {
        game.play(["discard", "skip"]);
    }
    game.play(["discard", "peek 1", "skip"]);
    assert_eq!(
        (hands(&game), game.window()),
        (TWO.map(String::from).into(), Some(Window::Turn(1)))
    );
}

#[test]
fn a_call_sets_the_drawn_card_aside_and_scores_the_game() {
    let mut game = dealt("", &TWO, "KH");
    game.play(["cambio"]);
    assert_eq!(told(&game, 1), ["Ann calls Cambio!", "Totals: Ann 10 and you 11."]);
    assert_eq!((winners(&game), game.board.top()), (vec![0], None));
}

#[test]
fn the_caller_loses_a_tie() {
    let mut game = dealt("", &["AS 2S 3S 4S", "AH 2H 3H 4H", "AD 2D 3D 4D"], "");
    assert_eq!(winners(game.play(["cambio"])), [1, 2]);
    assert!(told(&game, 0)[1].ends_with("The caller loses a tie."));
}

#[test]
fn seats_are_ranked_by_total_with_the_caller_behind_an_equal() {
    let hands = ["AS 2S 3S 5S", "AH 2H 3H 5H", "AD 2D 3D 4D", "QC QD QH QS"];
    let outcome = dealt("", &hands, "").play(["cambio"]).outcome().unwrap();
    assert_eq!([0, 1, 2, 3].map(|seat| outcome.rank(seat)), [2, 1, 0, 3]);
}

#[test]
fn the_last_card_of_the_deck_is_played_and_a_tie_is_shared() {
    let mut game = dealt("", &["AS 2S 3S 4S", "AH 2H 3H 4H"], "");
    for _ in 0..44 {
        let has_power = game.board.drawn.unwrap().power().is_some();
        game.play(["discard"]).play(has_power.then_some("skip"));
    }
    assert_eq!(winners(&game), [0, 1]);
}

#[test]
fn under_the_full_rules_the_others_play_once_more_and_leave_the_caller_alone() {
    let mut game = dealt("rules=full", &[TWO[0], TWO[1], "AD 2D 3D 9D"], "6C JC joker");
    game.play(["cambio"]);
    assert!(refusal(&mut game, 1, "cambio").contains("already"));
    assert!(refusal(game.play(["discard"]), 1, "switch 4 ann 1").contains("cannot be touched"));
    game.play(["skip"]);
    assert_eq!(game.window().unwrap().seats(), [1, 2]);
    assert!(refusal(&mut game, 2, "stick ann 1").contains("cannot be touched"));
    game.expire().play(["swap 4"]).expire();
    assert_eq!((game.board.totals(), winners(&game)), (vec![10, 11, 6], vec![2]));
}

#[test]
fn a_power_with_nothing_to_work_on_passes() {
    let mut game = dealt("rules=full", &TWO, "6C 9C");
    game.play(["cambio", "discard"]);
    assert!(matches!(game.window(), Some(Window::Moment { .. })));
}

#[test]
fn the_favour_comes_off_the_first_seats_total_for_all_to_see() {
    let mut settings = crate::engine::Settings::default();
    settings.set_number(crate::engine::FAVOUR, 1);
    let mut game = dealt("", &["AS 2S 3S 8S", "AH 2H 3H 5H"], "9C");
    game.run.game.options = <Cambio as crate::engine::Listing>::options(&settings, &()).unwrap();
    assert_eq!(game.view(crate::engine::Viewer::Watcher).points_off, 4);
    game.play(["cambio"]);
    assert_eq!(told(&game, 1)[1], "Totals: Ann 10 and you 11.");
    assert_eq!(game.outcome().unwrap().winners, [0]);
}
