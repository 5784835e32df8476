//! The `easy` bot (the Pot Boy), the `classic` one (the Old Man), and all three against people's
//! habits.

use rand::SeedableRng;

use super::master::lean::Lean;
use super::position::Position;
use super::regard::{Regard, Trust};
use super::{classic, easy, model};
use crate::arena::{self, Matchup};
use crate::engine::scene::Scene;
use crate::engine::{
    BotSpec, Chance, Game, GameDirs, Names, Occupant, Rng, Settings, Window, Words,
};
use crate::games::swindlestones::rules::{Move, Swindlestones};
use crate::games::swindlestones::tests::{dealt, dealt_among};

const HELD_OUT: [&str; 5] = ["jumper", "echo", "moody", "gambler", "turncoat"];

/// The first bot's.
pub fn win_rate(bots: &[&str], dice: u8, games: u64) -> f64 {
    let (bots, options) = (bots.iter().map(|&bot| bot.into()).collect(), format!("dice={dice}"));
    let matchup =
        Matchup { bots, options: vec![options], games, seed: 0, dirs: GameDirs::default() };
    arena::play::<Swindlestones>(&matchup, &|| ()).unwrap()[0].win_rate
}

/// The Old Man's policy in the seat that is to move.
fn policy(game: &Scene<Swindlestones>) -> Vec<(Move, f64)> {
    game.run.consult(game.window().unwrap().seats()[0], |known| {
        classic::policy(Position::of(known), |seat| Regard::of(seat, known.events))
    })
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
    let silver = ["bid 3 silver", "bid 4 silver"].map(|reply| replies("2 diamond", reply));
    assert!(silver.iter().all(|times| (55..100).contains(times)), "{silver:?}");
    assert_eq!(replies("3 silver", "call"), 0);
    assert_eq!(replies("3 diamond", "call"), 200);
}

#[test]
fn a_lie_in_a_reveal_stops_him_leaning_on_that_players_first_bid() {
    let after = |bid| {
        let hands = ["CCCCC", "CCCCC", "CCCCC", "GGCS"];
        let mut game = dealt_among(&[Occupant::Person, Occupant::Person], &hands);
        game.play([bid, "9 gold", "call", "1 copper", "1 gold"]);
        let calls_wild_bids = {
            let mut wild = dealt_among(&[Occupant::Person, Occupant::Person], &hands);
            chance_of("call", wild.play([bid, "9 gold", "call", "1 copper", "4 diamond"]))
        };
        assert!((calls_wild_bids - 1.0).abs() < 1e-9);
        (Regard::of(0, game.run.heard(1)).first_bid, chance_of("4 gold", &game) > 0.0)
    };
    assert_eq!(after("1 copper"), (Trust::Believed, true));
    assert_eq!(after("1 silver"), (Trust::Liar, false));
}

#[test]
fn a_beginner_beats_the_pot_boy_half_the_time_the_old_man_less_and_the_widow_least() {
    for dice in [3, 5, 8] {
        let rates @ [pot_boy, old_man, widow] =
            ["easy", "classic", "master"].map(|bot| win_rate(&["beginner", bot], dice, 3000));
        assert!((0.4..0.6).contains(&pot_boy), "{dice} dice: {rates:?}");
        assert!(pot_boy > old_man && old_man > widow, "{dice} dice: {rates:?}");
    }
}

#[test]
fn no_recipe_beats_the_old_man_six_times_in_ten_at_any_rung() {
    let plain = ["least", "honest", "bluffer", "caller", "beginner"].into_iter().chain(HELD_OUT);
    let liars = ["trickster", "reader"]
        .into_iter()
        .flat_map(|liar| (0..=4).map(move |every| format!("{liar}:every={every}")));
    for recipe in plain.map(String::from).chain(liars) {
        for (dice, below) in (3..=8).flat_map(|dice| [15, 30, 45].map(|below| (dice, below))) {
            let partner = format!("{recipe}:below={below}");
            let wins = |games| win_rate(&[&partner, "classic"], dice, games);
            // A few games settle all but the close ones.
            assert!(wins(60) < 0.42 || wins(600) <= 0.6, "{partner} at {dice} dice");
        }
    }
}

#[test]
fn no_simple_habit_beats_the_widow() {
    let tuned_on = ["least", "honest", "bluffer", "caller", "beginner", "trickster", "reader"];
    for habit in tuned_on.into_iter().chain(HELD_OUT) {
        for below in [0, 15, 30, 45, 60] {
            let partner = format!("{habit}:below={below}");
            assert!(win_rate(&[&partner, "master"], 5, 500) < 0.5, "{partner}");
        }
    }
}

#[test]
fn she_leans_on_nobody_at_first_and_later_on_the_kind_that_she_has_seen() {
    let kinds = [
        ("beginner", Some(Lean::Honest)),
        ("bluffer", Some(Lean::Bluffer)),
        ("classic", Some(Lean::Believer)),
        ("master", None),
    ];
    for (rival, kind) in kinds {
        let make =
            |name| (BotSpec::<Swindlestones>::named(name).unwrap().make)(&Settings::default());
        let (bots, mut rng) = ([make("master"), make(rival)], Rng::seed_from_u64(0));
        let mut leans = Vec::new();
        for seed in 0..60 {
            let mut game = Scene::<Swindlestones>::new("dice=3", 2, Chance::seeded(seed));
            while let Some(Window::Turn(seat)) = game.window() {
                let mv = game.run.consult(seat, |known| {
                    match (seat, known.view.round) {
                        (0, 1) => assert_eq!(model::lean_on_rival(known), None),
                        (0, 4..) => leans.push(model::lean_on_rival(known)),
                        _ => {}
                    }
                    bots[seat].choose(known, &mut rng)
                });
                game.run.apply(seat, mv, &mut game.chance).unwrap();
            }
        }
        let right = leans.iter().filter(|&&lean| lean == kind).count();
        assert!(2 * right > leans.len(), "{rival}: {right} of {}", leans.len());
    }
}
