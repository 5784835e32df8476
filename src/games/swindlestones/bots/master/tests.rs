//! The shipped tables and their training, tested by a best response and in the arena.

use super::bidding::Bidding;
use super::exploitability::{self, Bounds};
use super::hands::HandList;
use super::strategy_table::{FILES, StrategyTable};
use super::*;
use crate::engine::scene::Scene;
use crate::engine::{Chance, Game};
use crate::games::swindlestones::MOST_DICE;
use crate::games::swindlestones::bots::model::lean_on_rival;
use crate::games::swindlestones::bots::tests::win_rate;
use crate::games::swindlestones::dice::Bid;
use crate::games::swindlestones::rules::Swindlestones;

/// The opener's dice, the answerer's, and the least and the most that a linear program leaves for
/// the opener's chance of winning the round.
const VALUES: [(u8, u8, f64, f64); 4] = [
    (1, 1, 0.4375, 0.4375),
    (1, 2, 0.4375, 0.4375),
    (2, 1, 0.601, 0.602),
    (2, 2, 0.509115, 0.509115),
];

fn pairs() -> impl Iterator<Item = (u8, u8)> {
    let sizes = || 1..=MOST_DICE as u8;
    sizes().flat_map(move |own| sizes().map(move |rival| (own, rival)))
}

#[test]
fn hands_are_listed_once_each_with_chances_that_add_up() {
    for (dice, count) in [(1, 4), (2, 10), (5, 56), (8, 165)] {
        let hands = HandList::of(dice);
        assert!(hands.all.iter().map(HandList::number).eq(0..count));
        assert!((hands.chances.iter().sum::<f64>() - 1.0).abs() < 1e-12);
    }
}

#[test]
fn up_to_two_dice_each_a_best_response_gains_next_to_nothing_over_the_known_values() {
    for (opener, answerer, least, most) in VALUES {
        let bounds @ Bounds { low, high } = Bounds::of(exploitability::master, opener, answerer);
        assert!(low <= most + 1e-6 && least - 1e-6 <= high, "{opener}, {answerer}: {bounds:?}");
        assert!(most - low <= 0.005 && high - least <= 0.005, "{opener}, {answerer}: {bounds:?}");
        let played = one_rival::opener_wins(
            StrategyTable::of(opener, answerer),
            StrategyTable::of(answerer, opener),
        );
        assert!((least - 0.001..most + 0.001).contains(&played), "{opener}, {answerer}: {played}");
    }
}

#[test]
fn a_best_response_punishes_one_who_opens_with_1_copper_and_always_calls() {
    let simpleton = |_, _, _, bidding: Bidding| {
        vec![(bidding.standing().map_or(Move::Bid(Bid::ranked(0)), |_| Move::Call), 1.0)]
    };
    // As opener he wins only by his own copper against none. As answerer he calls a true bid.
    let Bounds { low, high } = Bounds::of(simpleton, 1, 1);
    assert_eq!((low, high), (0.25 * 0.75, 1.0));
}

#[test]
fn at_three_dice_each_she_gives_far_less_away_than_the_old_man() {
    let widow = Bounds::of(exploitability::master, 3, 3).gain();
    let old_man = Bounds::of(exploitability::classic, 3, 3).gain();
    assert!(widow < 0.015 && old_man > 0.1, "{widow} and {old_man}");
}

/// `examples/widow.rs` examines the larger tables.
#[test]
fn a_lean_gives_a_perfect_rival_at_most_two_points_more() {
    for lean in Lean::ALL {
        let leaning = |own, rival, hand, bidding| {
            StrategyTable::leaning(Some(lean), own, rival).mix(hand, bidding)
        };
        for (opener, answerer) in lean.pairs().filter(|(own, rival)| own + rival <= 6) {
            let plain = Bounds::of(exploitability::master, opener, answerer).gain();
            let more = Bounds::of(leaning, opener, answerer).gain() - plain;
            assert!(more <= 0.02, "{lean:?} at {opener}, {answerer}: {more}");
        }
    }
}

#[test]
fn training_afresh_gives_the_shipped_tables() {
    for (lean, own, rival) in [(None, 1, 2), (None, 3, 1), (Some(Lean::Honest), 3, 1)] {
        let shipped = FILES.get_file(StrategyTable::file_name(lean, own, rival)).unwrap();
        let trained = training::train(lean, own, rival, || ()).pack();
        assert!(trained == shipped.contents(), "{own} against {rival}, {lean:?}");
    }
}

#[test]
fn every_table_unpacks_and_together_they_keep_to_5_mb() {
    for lean in [None].into_iter().chain(Lean::ALL.map(Some)) {
        let opening =
            |(own, rival)| StrategyTable::leaning(lean, own, rival).mix(0, Bidding::default());
        assert!(pairs().map(opening).all(|mix| !mix.is_empty()));
    }
    assert!(FILES.files().map(|file| file.contents().len()).sum::<usize>() <= 5_000_000);
}

/// Training rests on this, for it plays each round only to win it.
#[test]
fn keeping_a_die_is_always_better_for_the_game_than_opening_the_next_round() {
    for (own, rival) in pairs() {
        let (lost, kept) = win_chances::stakes(own, rival);
        assert!(0.0 <= lost && lost < kept && kept <= 1.0, "{own} against {rival}");
    }
    assert_eq!(win_chances::stakes(1, 1), (0.0, 1.0));
    assert_eq!(win_chances::stakes(2, 1), (0.4375, 1.0));
}

#[test]
fn her_mix_is_a_distribution_over_legal_moves_wherever_she_takes_over() {
    for (seed, seats) in (0..120).zip([2, 2, 2, 3, 6].into_iter().cycle()) {
        let options = format!("dice={}", seed % 8 + 1);
        let mut game = Scene::<Swindlestones>::new(&options, seats, Chance::seeded(seed));
        while let Some(window) = game.window() {
            let seat = window.seats()[0];
            let mix = game
                .run
                .consult(seat, |known| analyse(Position::of(known), lean_on_rival(known)).mix());
            let moves = game.moves(seat);
            assert!(mix.iter().all(|(mv, share)| moves.contains(mv) && *share > 0.0), "{mix:?}");
            assert!((mix.iter().map(|(_, share)| share).sum::<f64>() - 1.0).abs() < 1e-9);
            // Mostly small raises, so that rounds run long; now and then anything.
            let among = if game.chance.below(5) == 0 { moves.len() } else { moves.len().min(9) };
            let any = moves[game.chance.below(among)];
            game.run.apply(seat, any, &mut game.chance).unwrap();
        }
    }
}

#[test]
fn she_beats_the_old_man_alone_and_in_company() {
    assert!(win_rate(&["master", "classic"], 5, 10_000) >= 0.65);
    assert!(win_rate(&["master", "classic", "classic", "classic"], 5, 1000) >= 0.33);
}
