//! Hints and reviews.

use rand::SeedableRng;

use super::*;
use crate::engine::Game;
use crate::engine::{Advice, Coach, Rng, Verdict};
use crate::games::cambio::bots::master::Master;
use crate::games::cambio::hands::at;
use crate::games::cambio::view::Move;

fn hint(options: &str, hand: &str) -> Advice<Cambio> {
    let game = dealt(options, &[hand, "AH 2H 3H 5H"], "2C");
    let names = game.names.seen_from(Some(0));
    game.run.consult(0, |known| Cambio::advise(known, &names, &mut Rng::seed_from_u64(0)))
}

fn review(hand: &str, made: Move) -> Verdict<Cambio> {
    let game = dealt("", &[hand, "AH 2H 3H 5H"], "2C");
    game.run.consult(0, |known| Cambio::judge(known, &made, &mut Rng::seed_from_u64(0)))
}

#[test]
fn a_reason_tells_nothing_of_the_cards_that_went_face_down() {
    let (one, other) = (hint("", "AS 2S QS 4S"), hint("", "AS 2S 9D 6S"));
    assert_eq!((one.best, other.best), (Move::Swap(3), Move::Swap(3)));
    assert_eq!((one.reason, one.win), (other.reason, None));
}

#[test]
fn with_remember_a_reason_gives_figures() {
    let reason = hint("remember", "AS 2S QS 4S").reason;
    assert!(reason.contains("your card 3 (10)") && reason.contains('%'), "{reason}");
}

#[test]
fn a_review_judges_the_decision_and_not_the_luck() {
    let blunder = review("AS 2S QS KH", Move::Swap(4));
    assert!(blunder.best == Move::Swap(3) && blunder.loss > 0.15 && !blunder.exact);
    assert_eq!(review("JS JD QS KH", Move::Swap(4)).loss, blunder.loss);
    assert_eq!(review("AS 2S QS KH", Move::Swap(3)).loss, 0.0);
}

#[test]
fn on_a_last_turn_a_hint_takes_an_ace_and_a_review_faults_giving_up_a_low_card() {
    let mut game = dealt("match", &["5S 6S AS 4S", "AH 2H QH 2D"], "6C 2C");
    game.play(["draw", "discard", "draw", "swap 1", "cambio"]);
    let (names, mut rng) = (game.names.seen_from(Some(1)), Rng::seed_from_u64(0));
    let hint = game.run.consult(1, |known| Cambio::advise(known, &names, &mut rng));
    assert!(hint.reason.contains("pile's card counts 1"), "{}", hint.reason);
    assert_eq!(hint.best, Move::Take(3));
    let review = game.run.consult(1, |known| Cambio::judge(known, &Move::Take(4), &mut rng));
    assert!(review.best == hint.best && review.loss > 0.02);
}

#[test]
fn no_hint_gives_up_a_known_card_for_a_higher_one() {
    let mut master_would = 0;
    for seed in 0..40 {
        let options = ["rules=full", "rules=full match=30"][usize::from(seed % 8 == 0)];
        let mut game = Scene::<Cambio>::new(options, 2, Chance::seeded(seed));
        while let Some(window) = game.window() {
            let (seat, mut rng) = (window.seats()[0], Rng::seed_from_u64(0));
            let trades_up = |mv| {
                let (own, new) = match mv {
                    Move::Swap(own) => (own, game.board.drawn.unwrap()),
                    Move::Take(own) => (own, game.board.top().unwrap()),
                    _ => return false,
                };
                let old = game.board.hands.get(at(seat, own)).unwrap();
                old.seen_by.include(seat) && old.card.points() < new.points()
            };
            let hint = game.run.consult(seat, |known| Cambio::advise(known, &game.names, &mut rng));
            assert!(!trades_up(hint.best), "{:?} with seed {seed}", hint.best);
            let own = game.run.consult(seat, |known| Master::rate_moves(known, None)[0].0);
            master_would += usize::from(trades_up(own));
            game.run.apply(seat, hint.best, &mut game.chance).unwrap();
        }
    }
    assert!(master_would > 0, "no game held the temptation");
}
