//! Hints and reviews.

use rand::SeedableRng;

use super::*;
use crate::engine::{Advice, Coach, Rng, Verdict};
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
