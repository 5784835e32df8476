//! The `easy` bot (the Pot Boy) and the `classic` one (the Old Man).

use rand::SeedableRng;

use super::{classic, easy};
use crate::engine::scene::Scene;
use crate::engine::{Chance, Game, Names, Rng, Viewer, Words};
use crate::games::swindlestones::rules::{Move, Swindlestones};
use crate::games::swindlestones::tests::dealt;

/// The Old Man's policy in the seat that is to move.
fn policy(game: &Scene<Swindlestones>) -> Vec<(Move, f64)> {
    let seat = game.window().unwrap().seats()[0];
    let view = game.view(Viewer::Seat(seat));
    classic::policy(&view.dice, &view.counts, seat, &view.bids)
}

fn chance_of(words: &str, game: &Scene<Swindlestones>) -> f64 {
    let wanted = Swindlestones::parse(words, &Names::default()).unwrap();
    policy(game).iter().find(|(mv, _)| *mv == wanted).map_or(0.0, |(_, share)| *share)
}

#[test]
fn holding_no_diamond_the_old_man_always_calls_five_and_four() {
    let only_calls = |game: &Scene<Swindlestones>| matches!(policy(game)[..], [(Move::Call, _)]);
    for hand in ["CCCC", "CSGG", "GGGG"] {
        for bid in ["5 diamond", "4 diamond"] {
            assert!(only_calls(dealt(["DDDD", hand]).play([bid])));
            assert!(only_calls(dealt(["DDDD", hand]).play(["2 diamond", "3 gold", bid])));
        }
    }
}

#[test]
fn he_never_calls_a_bid_that_his_own_hand_makes_true() {
    assert_eq!(chance_of("call", dealt(["CSGD", "DDDD"]).play(["4 diamond"])), 0.0);
}

#[test]
fn he_bids_low_or_high_and_sometimes_bluffs() {
    let mut game = dealt(["CSGGD", "GGCCS"]);
    game.play(["1 gold"]);
    let shares = ["1 diamond", "2 gold", "3 gold", "4 gold"].map(|bid| chance_of(bid, &game));
    assert!(shares.iter().all(|&share| share > 0.05), "{shares:?}");
    assert!((shares[3] - 0.7 * 0.6).abs() < 1e-9, "4 gold needs trust, and a high bid");
}

#[test]
fn he_calls_a_likely_story_only_when_he_heeds_no_bids() {
    let mut game = dealt(["CSGGD", "GGCCS"]);
    assert_eq!(chance_of("call", game.play(["1 gold", "3 gold", "4 gold"])), 0.1);
}

#[test]
fn he_remembers_the_bids_of_others_and_not_his_own() {
    let after = |bids: [&str; 3]| policy(dealt(["CCCCC", "CSSGD"]).play(bids));
    let after_gold = after(["1 gold", "2 copper", "3 gold"]);
    assert_ne!(after_gold, after(["1 copper", "2 copper", "3 gold"]));
    assert_eq!(after_gold, after(["1 gold", "2 gold", "3 gold"]));
}

#[test]
fn his_policy_is_a_distribution_over_legal_moves_wherever_he_takes_over() {
    for (seed, seats) in (0..60).zip((2..=6).cycle()) {
        let options = format!("dice={}", seed % 8 + 1);
        let mut game = Scene::<Swindlestones>::new(&options, seats, Chance::seeded(seed));
        while let Some(window) = game.window() {
            let (seat, policy) = (window.seats()[0], policy(&game));
            let moves = game.moves(seat);
            assert!(policy.iter().all(|(mv, share)| moves.contains(mv) && *share > 0.0));
            assert!((policy.iter().map(|(_, share)| share).sum::<f64>() - 1.0).abs() < 1e-9);
            let any = moves[game.chance.below(moves.len())];
            game.run.apply(seat, any, &mut game.chance).unwrap();
        }
    }
}

#[test]
fn the_pot_boy_bids_what_he_holds_and_calls_what_he_does_not() {
    let mut rng = Rng::seed_from_u64(0);
    let mut replies = |bid: &str, reply: &str| {
        let mut game = dealt(["DDDDD", "CSSSG"]);
        game.play([bid]);
        let moves = (0..200).map(|_| game.run.consult(1, |known| easy::choose(known, &mut rng)));
        moves.filter(|mv| Swindlestones::spell(mv, &game.names) == reply).count()
    };
    assert!((180..200).contains(&replies("2 diamond", "bid 3 silver")));
    assert_eq!(replies("3 diamond", "call"), 200);
}
