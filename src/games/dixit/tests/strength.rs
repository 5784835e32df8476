//! How well the bots do with the real model. `TAVERN_MODEL_DIR` names a copy; without one it is
//! fetched into `target/`.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::super::bots::guessing::{best, with_noise};
use super::super::bots::{self, easy};
use super::super::card::Card;
use super::super::deck::{self, BUILT_IN};
use super::super::model::matcher::Matcher;
use super::super::resources::DixitResources;
use super::super::reveal::{Found, Reveal};
use super::super::view::{Event, Move};
use super::*;
use crate::engine::{GameDirs, Knowledge, Listing, Resources, Rng};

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

/// The held-out clues of a kind, each with its card's place in the deck. Those that are also among
/// any card's own clues were tuned on, and those among its other words are indexed: both are left out.
fn held_out(kind: &str) -> Vec<(usize, String)> {
    let bare = |text: &String| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let texts = BUILT_IN.iter().flat_map(|card| {
        card.clues.iter().chain(&card.tags).chain(&card.readings).chain([&card.caption])
    });
    let known: HashSet<String> = texts.map(bare).collect();
    let file: BTreeMap<String, BTreeMap<String, Vec<String>>> =
        toml::from_str(include_str!("../../../../tests/fixtures/dixit-clues.toml")).unwrap();
    assert!(
        file.len() == BUILT_IN.len() && file.keys().all(|id| deck::find_built_in(id).is_some())
    );
    let clues = file
        .values()
        .enumerate()
        .flat_map(|(card, kinds)| kinds[kind].iter().map(move |c| (card, c.clone())));
    clues.filter(|(_, clue)| !known.contains(&bare(clue))).collect()
}

/// How often a voter finds the card among it and five others of `deck`, drawn at random.
fn found_among_six(matcher: &Matcher, deck: &[Card], clues: &[(usize, String)]) -> f64 {
    const DRAWS: usize = 1000;
    let (mut rng, mut found) = (Rng::seed_from_u64(0), 0);
    for (card, clue) in clues {
        let fits: Vec<f32> = deck.iter().map(|card| matcher.fit(clue, card)).collect();
        let others: Vec<usize> = (0..fits.len()).filter(|other| other != card).collect();
        for _ in 0..DRAWS {
            let six = others.sample(&mut rng, 5).chain([card]);
            found += usize::from(best(six.map(|&c| (c, with_noise(fits[c], &mut rng)))).0 == *card);
        }
    }
    found as f64 / (DRAWS * clues.len()) as f64
}

/// Plays a game, and returns its rounds and its winners.
fn game(strategies: [Strategy; 4], seed: u64) -> (Vec<Reveal>, Vec<Seat>) {
    let mut game = Scene::<Dixit>::among("", &occupants("mmmm"), Chance::seeded(seed));
    game.run.resources = RESOURCES.clone();
    let mut rng = Rng::seed_from_u64(seed);
    while let Some(window) = game.window() {
        let seat = window.seats()[0];
        let mv = game.run.consult(seat, |known| strategies[seat](known, &mut rng));
        game.run.apply(seat, mv, &mut game.chance).unwrap();
    }
    let rounds = game.run.heard(0).iter().filter_map(Event::reveal).cloned().collect();
    (rounds, game.outcome().unwrap().winners)
}

#[test]
#[ignore = "needs the language model"]
fn the_master_finds_the_card_among_six() {
    let deck: Vec<Card> = BUILT_IN.iter().map(|card| Card::clone(card)).collect();
    let unread: Vec<Card> =
        deck.iter().map(|card| Card { readings: Vec::new(), ..card.clone() }).collect();
    let own = (0..).zip(&deck).flat_map(|(n, card)| card.clues.iter().map(move |c| (n, c.clone())));
    let sets =
        [("plain", held_out("plain")), ("oblique", held_out("oblique")), ("own", own.collect())];
    let found = sets.map(|(kind, clues)| {
        let [master, bare, easy] =
            [(meaning(), &deck), (meaning(), &unread), (RESOURCES.model.word_matcher(), &deck)]
                .map(|(matcher, deck)| found_among_six(matcher, deck, &clues));
        let count = clues.len();
        println!(
            "{count} {kind} clues: master {master:.3}, without readings {bare:.3}, easy {easy:.3}"
        );
        master
    });
    assert!(found[0] >= 0.90 && found[1] >= 0.65, "{found:?}");
}

#[test]
#[ignore = "needs the language model"]
fn the_master_scores_as_teller_among_masters_and_repeats_no_clue() {
    let mut rounds = Vec::new();
    for seed in 0..80 {
        let (game, _) = game([bots::master; 4], seed);
        assert_eq!(game.iter().map(|round| &round.clue).collect::<HashSet<_>>().len(), game.len());
        rounds.extend(game);
    }
    let scored = rounds.iter().filter(|round| round.found() == Found::Some).count();
    let share = scored as f64 / rounds.len() as f64;
    println!("the teller scores in {share:.3} of {} rounds", rounds.len());
    assert!(share >= 0.40);
}

#[test]
#[ignore = "needs the language model"]
fn one_master_beats_three_easy_bots() {
    const GAMES: u64 = 400;
    let share_of_win = |seed: u64| {
        let (seat, mut strategies) = (seed as usize % 4, [easy as Strategy; 4]);
        strategies[seat] = bots::master;
        let (_, winners) = game(strategies, seed);
        f64::from(winners.contains(&seat)) / winners.len() as f64
    };
    let rate = (0..GAMES).map(share_of_win).sum::<f64>() / GAMES as f64;
    println!("the master wins {rate:.3} of {GAMES} games");
    assert!(rate >= 0.60, "{rate}");
}

#[test]
#[ignore = "needs the language model"]
fn the_model_reads_any_clue_and_goes_on() {
    let snail = &BUILT_IN[0];
    for clue in ["xqzjvk", "=1+1", "日本語", "\u{301}", "İÅ ß", &"!".repeat(100), &"한".repeat(100)]
    {
        assert!(meaning().fit(clue, snail).is_finite(), "{clue}");
    }
    assert!(meaning().fit("Escargot près du phare", snail) != 0.0);
    assert!(meaning().fit("a slug", snail) > meaning().fit("a lawsuit", snail) + 0.1);
}
