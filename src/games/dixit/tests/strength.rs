//! How well the bots do with the real model. `TAVERN_MODEL_DIR` names a copy; without one it is
//! fetched into `target/`.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::super::bots::guessing::{best, with_noise};
use super::super::bots::{easy, master};
use super::super::coach::best_with_chance;
use super::super::deck::BUILT_IN;
use super::super::ear::{EARS, EVEN};
use super::super::model::matcher::Matcher;
use super::super::resources::DixitResources;
use super::super::reveal::{Found, Reveal};
use super::super::view::{Event, Move, Phase};
use super::*;
use crate::engine::{Coach, GameDirs, Knowledge, Listing, Resources, Rng};

/// The model is loaded once for all of these tests.
static RESOURCES: LazyLock<Arc<DixitResources>> = LazyLock::new(|| {
    let home = Some(Path::new(env!("CARGO_MANIFEST_DIR")).join("target"));
    let model_dir = std::env::var_os("TAVERN_MODEL_DIR").map(Into::into);
    let resources = Arc::new(DixitResources::new(&GameDirs { home, model_dir }));
    Dixit::prepare(&resources);
    Dixit::wait_until_prepared(&resources);
    assert_eq!(Dixit::rated_as("master", &resources), "master", "the model did not load");
    resources
});

type Strategy = fn(&Knowledge<Dixit>, &mut Rng) -> Move;

fn meaning() -> &'static Matcher {
    RESOURCES.model.best_matcher()
}

/// Each with its card's place in the deck.
type Clues = Vec<(usize, String)>;

/// The held-out clues: the plain ones, those again with a slip of typing, and the oblique ones.
fn held_out() -> [(&'static str, Clues); 3] {
    let file: BTreeMap<String, BTreeMap<String, BTreeMap<String, String>>> =
        toml::from_str(include_str!("../../../../tests/fixtures/dixit-clues.toml")).unwrap();
    let place = |id: &String| BUILT_IN.iter().position(|card| card.id == *id).unwrap();
    let of_kind = |kind: &str| -> Clues {
        file["held-out"].iter().map(|(id, clues)| (place(id), clues[kind].clone())).collect()
    };
    let mut rng = Rng::seed_from_u64(0);
    let slipped = of_kind("plain").into_iter().map(|(card, clue)| (card, slip(&clue, &mut rng)));
    [("plain", of_kind("plain")), ("mistyped", slipped.collect()), ("oblique", of_kind("oblique"))]
}

/// Drops, doubles or swaps a letter in the longest word.
fn slip(clue: &str, rng: &mut Rng) -> String {
    let word = clue.split(' ').max_by_key(|word| word.len()).unwrap();
    let (mut letters, at) = (Vec::from_iter(word.chars()), rng.random_range(1..word.len() - 1));
    match rng.random_range(0..3) {
        0 => drop(letters.remove(at)),
        1 => letters.insert(at, letters[at]),
        _ => letters.swap(at, at + 1),
    }
    clue.replacen(word, &String::from_iter(letters), 1)
}

fn share(of: impl IntoIterator<Item = bool>) -> f64 {
    let all = Vec::from_iter(of);
    all.iter().filter(|&&holds| holds).count() as f64 / all.len() as f64
}

/// How often a bot finds the card among it and five others drawn at random, over seats 1 to 7.
fn found_among_six(matcher: &Matcher, clues: &Clues) -> f64 {
    let mut rng = Rng::seed_from_u64(0);
    share(clues.iter().flat_map(|(card, clue)| {
        let fits = matcher.fits_to_deck(clue);
        let others = Vec::from_iter((0..fits.len()).filter(|other| other != card));
        Vec::from_iter((1..EARS.len()).cycle().take(700).map(|seat| {
            let six = others.sample(&mut rng, 5).chain([card]);
            best(six.map(|&c| (c, with_noise(fits[c][seat], &mut rng)))).0 == *card
        }))
    }))
}

fn among_bots(seats: usize, seed: u64) -> Scene<Dixit> {
    let mut game = Scene::<Dixit>::among("", &occupants(&"m".repeat(seats)), Chance::seeded(seed));
    game.run.resources = RESOURCES.clone();
    game
}

/// Makes the next move with the strategy of its seat, unless the game is over.
fn step(game: &mut Scene<Dixit>, strategies: &[Strategy], rng: &mut Rng) -> Option<()> {
    let seat = game.window()?.seats()[0];
    let mv = game.run.consult(seat, |known| strategies[seat](known, rng));
    game.run.apply(seat, mv, &mut game.chance).ok().map(drop)
}

/// Plays a game, and returns its rounds and its winners.
fn game(strategies: &[Strategy], seed: u64) -> (Vec<Reveal>, Vec<Seat>) {
    let mut game = among_bots(strategies.len(), seed);
    let mut rng = Rng::seed_from_u64(seed);
    while step(&mut game, strategies, &mut rng).is_some() {}
    let rounds = game.run.heard(0).iter().filter_map(Event::reveal).cloned().collect();
    (rounds, game.outcome().unwrap().winners)
}

/// For each clue, 30 tables at which a person in seat 0 has given it and `bots` masters have offered.
fn tables_about_to_vote(
    clues: &Clues,
    bots: usize,
    resources: &Arc<DixitResources>,
) -> impl Iterator<Item = Scene<Dixit>> {
    let mut rng = Rng::seed_from_u64(0);
    clues.iter().flat_map(|clue| [clue; 30]).map(move |(card, clue)| {
        let luck = [*card as u32].into_iter().chain([(); 60].map(|()| rng.random()));
        let mut game = Scene::<Dixit>::new("", 1 + bots, Chance::scripted(luck));
        game.run.resources = resources.clone();
        game.play([format!("tell 1 {clue}").as_str()]);
        (0..bots).for_each(|_| step(&mut game, &[master as Strategy; 8], &mut rng).unwrap());
        game
    })
}

#[test]
#[ignore = "needs the language model"]
fn masters_find_a_persons_card_but_do_not_vote_as_one() {
    let mut rng = Rng::seed_from_u64(0);
    let [plain, mistyped, oblique] = held_out().map(|(kind, clues)| {
        let [among_six, by_words] = [meaning(), RESOURCES.model.word_matcher()]
            .map(|matcher| found_among_six(matcher, &clues));
        println!("{kind}: found among six {among_six:.2}, by easy {by_words:.2}");
        let [_, (found, scored)] = [3, 5].map(|bots| {
            let rounds =
                Vec::from_iter(tables_about_to_vote(&clues, bots, &RESOURCES).map(|mut game| {
                    (0..bots)
                        .for_each(|_| step(&mut game, &[master as Strategy; 8], &mut rng).unwrap());
                    game.seen_by(0).last.unwrap()
                }));
            let found =
                share(rounds.iter().flat_map(|it| (1..=bots).map(|seat| it.is_finder(seat))));
            let scored = share(rounds.iter().map(|round| round.found() == Found::Some));
            println!("{kind}, {bots} masters: found {found:.2}, scores {scored:.2}");
            (found, scored)
        });
        (among_six, found, scored)
    });
    assert!(plain.0 >= 0.90 && mistyped.0 >= 0.85 && oblique.0 >= 0.65, "among six");
    assert!(plain.1 >= 0.85 && mistyped.1 >= 0.85, "at a table");
    assert!(oblique.2 >= 0.40, "an oblique clue scores");
}

/// Prints what was stated and what happened, by bands of the stated chance. Returns the widest gap
/// in a band that holds a twentieth of the `trials` or more.
fn widest_gap(what: &str, trials: &[(f64, bool)]) -> f64 {
    let gaps = [0.0..0.2, 0.2..0.4, 0.4..0.6, 0.6..0.8, 0.8..1.1].map(|band| {
        let within = Vec::from_iter(trials.iter().filter(|(stated, _)| band.contains(stated)));
        if within.len() * 20 < trials.len() {
            return 0.0;
        }
        let stated = within.iter().map(|(stated, _)| stated).sum::<f64>() / within.len() as f64;
        let happened = share(within.iter().map(|(_, happened)| *happened));
        println!("{what}: said {stated:.2}, happened {happened:.2} of {}", within.len());
        (stated - happened).abs()
    });
    gaps.into_iter().fold(0.0, f64::max)
}

/// The chance that a hint states to `seat` for its vote, and whether it has the right card.
fn hinted_vote(game: &Scene<Dixit>, seat: Seat, rng: &mut Rng) -> (f64, bool) {
    let (mv, chance) = game.run.consult(seat, |known| best_with_chance(known, &game.names, rng));
    let teller = game.seen_by(seat).teller;
    (chance.into(), game.seen_by(teller).owner(mv.position()) == Some(teller))
}

#[test]
#[ignore = "needs the language model"]
fn a_hint_on_a_persons_clue_states_a_true_chance() {
    let mut rng = Rng::seed_from_u64(0);
    let no_model = Arc::new(DixitResources::new(&GameDirs::default()));
    let [with_model, _] = [("", &*RESOURCES), (", no model", &no_model)].map(|(how, resources)| {
        held_out().map(|(kind, clues)| {
            let tables = [2, 3, 5].map(|bots| tables_about_to_vote(&clues, bots, resources));
            let trials = tables.into_iter().flatten().map(|game| hinted_vote(&game, 1, &mut rng));
            widest_gap(&format!("{kind}{how}"), &Vec::from_iter(trials))
        })
    });
    let [plain, _, oblique] = with_model;
    assert!(plain <= 0.10 && oblique <= 0.10, "{with_model:?}");
}

#[test]
#[ignore = "needs the language model"]
fn hints_and_reviews_among_masters_state_true_chances() {
    let (mut votes, mut clues, mut wins) = (Vec::new(), Vec::new(), Vec::new());
    for seed in 0..240 {
        let (seats, mut rng) = ([3, 4, 6][seed as usize % 3], Rng::seed_from_u64(seed));
        let mut game = among_bots(seats, seed);
        let (mut told, mut stood) = (Vec::new(), Vec::new());
        while let Some(window) = game.window() {
            let seat = window.seats()[0];
            match game.seen_by(seat).phase {
                Phase::Tell if seat == 0 => {
                    let advise =
                        |known: &Knowledge<Dixit>| best_with_chance(known, &game.names, &mut rng);
                    let (mv, chance) = game.run.consult(seat, advise);
                    told.push(f64::from(chance));
                    game.run.apply(seat, mv, &mut game.chance).unwrap();
                    continue;
                }
                Phase::Vote => {
                    votes.push(hinted_vote(&game, seat, &mut rng));
                    let judge = |it: &Knowledge<Dixit>| Dixit::judge(it, &it.moves[0], &mut rng);
                    stood.push((seat, game.run.consult(seat, judge).win));
                }
                _ => {}
            }
            step(&mut game, &[master as Strategy; 8], &mut rng).unwrap();
        }
        let own = game.run.heard(0).iter().filter_map(Event::reveal).filter(|it| it.teller == 0);
        clues.extend(told.into_iter().zip(own.map(|round| round.found() == Found::Some)));
        let winners = game.outcome().unwrap().winners;
        let winner = *winners.choose(&mut rng).unwrap();
        wins.extend(stood.into_iter().map(|(seat, chance)| (chance, seat == winner)));
    }
    let gaps = [("a bot's clue", votes), ("a hinted clue", clues), ("winning", wins)]
        .map(|(what, trials)| widest_gap(what, &trials));
    assert!(gaps.iter().all(|gap| *gap <= 0.10), "{gaps:?}");
}

#[test]
#[ignore = "needs the language model"]
fn masters_score_as_tellers_and_seldom_repeat_a_clue_in_five_games() {
    for seats in [4, 6] {
        let (mut scored, mut repeated) = (Vec::new(), Vec::new());
        for evening in 0..30 {
            let mut heard = HashSet::new();
            for seed in 5 * evening..5 * (evening + 1) {
                let (rounds, _) = game(&vec![master as Strategy; seats], seed);
                let clues = HashSet::<&String>::from_iter(rounds.iter().map(|round| &round.clue));
                assert_eq!(clues.len(), rounds.len(), "one game has no clue twice");
                // Seat 0 stands for the traveler.
                for round in rounds.into_iter().filter(|round| round.teller != 0) {
                    scored.push(round.found() == Found::Some);
                    repeated.push((seed % 5 == 4, !heard.insert(round.clue)));
                }
            }
        }
        let in_fifth = share(repeated.iter().filter(|it| it.0).map(|it| it.1));
        let (scored, in_all) = (share(scored), share(repeated.iter().map(|it| it.1)));
        println!(
            "{seats} seats: scores {scored:.2}, repeats {in_all:.3}, in the fifth {in_fifth:.3}"
        );
        assert!(scored >= 0.40 && in_all < 0.10);
    }
}

#[test]
#[ignore = "needs the language model"]
fn one_master_beats_three_easy_bots() {
    const GAMES: u64 = 400;
    let share_of_win = |seed: u64| {
        let (seat, mut strategies) = (seed as usize % 4, [easy as Strategy; 4]);
        strategies[seat] = master;
        let (_, winners) = game(&strategies, seed);
        f64::from(winners.contains(&seat)) / winners.len() as f64
    };
    let rate = (0..GAMES).map(share_of_win).sum::<f64>() / GAMES as f64;
    println!("the master wins {rate:.3} of {GAMES} games");
    assert!(rate >= 0.60, "{rate}");
}

#[test]
#[ignore = "needs the language model"]
fn the_model_reads_any_clue_and_goes_on() {
    let fit = |clue: &str| meaning().fits(clue, &BUILT_IN[0])[EVEN];
    for clue in ["xqzjvk", "=1+1", "日本語", "\u{301}", "İÅ ß", &"!".repeat(100), &"한".repeat(100)]
    {
        assert!(fit(clue).is_finite(), "{clue}");
    }
    assert!(fit("Escargot près du phare") != 0.0);
    assert!(fit("a slug") > fit("a lawsuit") + 0.1);
}
