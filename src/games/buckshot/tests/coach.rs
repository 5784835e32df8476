//! Hints and reviews, against exact figures.

use super::{consult, load, loaded, seen_by, worked_example};
use crate::engine::{Coach, Names};
use crate::games::buckshot::bots::exact;
use crate::games::buckshot::events::Move;
use crate::games::buckshot::items::Item::{self, Glass, Saw};
use crate::games::buckshot::rules::Buckshot;
use crate::games::buckshot::view::View;

#[test]
fn a_review_of_known_mistakes_gives_their_exact_losses() {
    let after = [
        (Move::Use(Glass), 0.698693),
        (Move::Use(Saw), 0.646526),
        (Move::Shoot(1), 0.580551),
        (Move::ShootSelf, 0.425859),
    ];
    for (made, chance) in after {
        let verdict = consult(&worked_example(), |known, rng| Buckshot::judge(known, &made, rng));
        assert!((verdict.loss - (0.698693 - chance)).abs() < 2e-6, "{made:?}: {}", verdict.loss);
        assert!(verdict.exact && verdict.best == Move::Use(Glass));
    }
}

#[test]
fn a_move_as_good_as_the_best_is_no_mistake() {
    let view = View { live: 0, items: Default::default(), ..worked_example() };
    let verdict = consult(&view, |known, rng| Buckshot::judge(known, &Move::ShootSelf, rng));
    assert_eq!((verdict.best, verdict.loss), (Move::ShootSelf, 0.0));
}

#[test]
fn a_hint_gives_the_chance_of_the_game_and_its_reason_that_of_the_round() {
    let advise =
        |view| consult(&view, |known, rng| Buckshot::advise(known, &Names::default(), rng));
    let advice = advise(worked_example());
    assert!(advice.reason.contains("70%"), "{}", advice.reason);
    // A lost second round leaves the first shot of the third.
    assert!((advice.win.unwrap() - (0.698693 + 0.301307 * 0.524696)).abs() < 1e-6);

    let mut view = worked_example();
    view.options.survive = true;
    assert!((advise(view).win.unwrap() - 0.698693 * (1.0 - 0.524696)).abs() < 1e-6);
    view.options.arcade = true;
    assert_eq!(advise(view).win, None);
}

#[test]
fn the_favour_clearly_helps_with_best_play() {
    let opening =
        |lives: [u8; 2]| exact::value(&View { round: 3, lives: lives.into(), ..View::default() });
    let worth = opening([6, 5]) - opening([6, 6]);
    assert!(worth > 0.05, "{worth}");
}

#[test]
fn seat_0_wins_the_game_with_the_published_chance() {
    let mut win = 0.0;
    for (shells, live) in (2..=8).flat_map(|shells| (1..shells).map(move |live| (shells, live))) {
        for items in Item::BASIC.iter().flat_map(|&mine| Item::BASIC.map(|theirs| [mine, theirs])) {
            let game = loaded("", [load(&items, &("L".repeat(live) + &"B".repeat(shells - live)))]);
            let hint =
                consult(&seen_by(&game, 0), |known, rng| Buckshot::advise(known, &game.names, rng));
            win += hint.win.unwrap() / (7 * (shells - 1) * 16) as f64;
        }
    }
    assert!((win - 0.526644).abs() < 1e-6, "{win}");
}
