//! What every game must do, checked over seeded play at each seat count and option.

mod bots;
mod leaks;
mod screens;
mod tests;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::engine::scene::Scene;
use crate::engine::*;
use crate::term::Screen;

/// A random game that runs longer than this is taken to be one that never ends.
const LONGEST_GAME: usize = 20_000;

/// Runs the whole suite on the game that `S` draws, which need not be in the catalog.
pub fn check<S: Screen>() {
    let mut played = 0;
    for options in variants::<S::Game>() {
        for seats in S::Game::SEATS {
            // Some options are only for a traveler alone among bots.
            let mut among_bots = vec![Occupant::Bot("random".into()); seats];
            among_bots[0] = Occupant::Person;
            for occupants in [vec![Occupant::Person; seats], among_bots] {
                let Some(parsed) = admitted::<S::Game>(&options, &occupants) else { continue };
                played += 1;
                random_game::<S>(&options, &occupants, played);
                if let Err(leak) = leaks::search::<S::Game>(&parsed, &occupants, played) {
                    panic!("{leak}");
                }
            }
        }
    }
    assert!(played >= 2, "no variant could be played");
    bots::keep_to_the_rules::<S::Game>(&variants::<S::Game>());
    for lesson in S::Game::FEATURED.iter().map(|it| it.lesson).chain([S::Game::LESSON]) {
        screens::the_lesson_plays_through::<S>(lesson);
    }
    insta::assert_snapshot!(format!("{}_playthrough", S::Game::NAME), playthrough::<S::Game>());
    bots::characters_have_faces_and_voices::<S>();
    bots::every_seat_has_its_own_character::<S>();
}

/// The defaults, and each option alone at its extremes.
fn variants<G: Listing>() -> Vec<String> {
    let values = |spec: &OptionSpec| match spec.kind {
        OptionKind::Flag => vec!["on".to_owned()],
        OptionKind::Number { min, max, .. } => vec![min.to_string(), max.to_string()],
        OptionKind::OffOrNumber { min, .. } => vec![min.to_string()],
        OptionKind::Choice(choices) => choices[1..].iter().map(|c| c.to_string()).collect(),
        OptionKind::Name => Vec::new(),
    };
    let each = G::OPTIONS
        .iter()
        .flat_map(|spec| values(spec).into_iter().map(|value| format!("{}={value}", spec.key)));
    std::iter::once(String::new()).chain(each).collect()
}

/// The parsed options, if `occupants` may play with them.
fn admitted<G: Listing>(options: &str, occupants: &[Occupant]) -> Option<G::Options> {
    let settings = Settings::parse(options.split_whitespace(), G::OPTIONS).unwrap();
    let options = G::options(&settings, &G::Resources::new(&GameDirs::default())).ok()?;
    G::terms(&round_trip(&options), occupants).is_ok().then_some(options)
}

fn round_trip<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

fn random_game<S: Screen>(options: &str, occupants: &[Occupant], seed: u64) {
    eprintln!("{} [{options}] for {occupants:?}, seed {seed}", S::Game::NAME);
    let mut rng = Rng::seed_from_u64(seed);
    let mut scene = Scene::<S::Game>::among(options, occupants, Chance::seeded(seed));
    let mut replay =
        Scene::<S::Game>::among(options, occupants, Chance::scripted(scene.chance.take_drawn()));
    let mut moves_met = Vec::new();
    for step in 0..LONGEST_GAME {
        assert_eq!((&scene.told, &*scene), (&replay.told, &*replay), "the record does not replay");
        assert_eq!(scene.window().is_none(), scene.outcome().is_some());
        if step < 12 || rng.random_bool(12.0 / step as f64) || scene.window().is_none() {
            views_keep_secrets(&scene, seed);
            only_listed_moves_apply(&scene, &mut moves_met);
            screens::draws_and_plays::<S>(&scene, &mut rng);
        }
        for Told { event, .. } in &scene.told {
            assert_eq!(&round_trip(event), event);
            assert!(serde_json::to_value(event).unwrap()["kind"].is_string(), "{event:?}");
            let told = S::Game::tell(event, &scene.names);
            assert!(!told.is_empty() && !told.contains('\n'), "{event:?} is told as {told:?}");
        }
        let Some(window) = scene.window() else {
            return ranks_agree_with_winners(&scene.outcome().unwrap(), occupants.len());
        };
        let seat = window.seats().choose(&mut rng).copied();
        let seat = seat.filter(|_| window.clock().is_none() || rng.random_bool(0.9));
        let words = seat.map(|seat| {
            let mv = scene.moves(seat).choose(&mut rng).expect("an open seat has a move").clone();
            (seat, S::Game::spell(&mv, &scene.names.seen_from(Some(seat))))
        });
        let advance = |scene: &mut Scene<S::Game>| match &words {
            Some((seat, words)) => scene.attempt(*seat, words).unwrap(),
            None => drop(scene.expire()),
        };
        advance(&mut scene);
        replay.chance = Chance::scripted(scene.chance.take_drawn());
        advance(&mut replay);
    }
    panic!("the game does not end");
}

fn ranks_agree_with_winners(outcome: &Outcome, seats: usize) {
    let ranks = Vec::from_iter((0..seats).map(|seat| outcome.rank(seat)));
    let mut winners = outcome.winners.clone();
    winners.sort();
    assert!(!winners.is_empty(), "nobody won");
    assert_eq!(winners, Vec::from_iter((0..seats).filter(|&seat| ranks[seat] == 0)), "{outcome:?}");
    for &rank in &ranks {
        let better = ranks.iter().filter(|&&other| other < rank).count();
        assert_eq!(rank, better, "a rank is the number of seats that did better: {outcome:?}");
    }
}

fn views_keep_secrets<G: Listing>(scene: &Scene<G>, seed: u64) {
    for viewer in scene.names.seats().map(Viewer::Seat).chain([Viewer::Watcher]) {
        let mut other = scene.run.game.clone();
        other.reshuffle(viewer, &mut Chance::seeded(seed));
        let view = scene.view(viewer);
        assert_eq!(view, other.view(viewer), "{viewer:?} sees a secret");
        assert_eq!(scene.window(), other.window(), "the window gives a secret to {viewer:?}");
        assert!(viewer.seat().is_none_or(|seat| scene.moves(seat) == other.moves(seat)));
        assert_eq!(round_trip(&view), view);
        assert!(!G::describe(&view, &scene.names.seen_from(viewer.seat())).is_empty());
    }
    assert!(!scene.all_hands(&scene.names).is_empty());
}

/// `met` gathers moves from other moments of the game, which must be refused at this one.
fn only_listed_moves_apply<G: Listing>(scene: &Scene<G>, met: &mut Vec<G::Move>) {
    for seat in scene.names.seats() {
        let (listed, names) = (scene.moves(seat), scene.names.seen_from(Some(seat)));
        let open = scene.window().is_some_and(|window| window.seats().contains(&seat));
        assert_eq!(open, !listed.is_empty());
        assert!(!open || !G::ask(&scene.view(Viewer::Seat(seat)), &listed, &names).is_empty());
        for mv in &listed {
            let words = G::spell(mv, &names);
            assert_eq!(G::parse(&words, &names).as_ref(), Ok(mv), "{words}");
            assert!(G::parse(&words.to_uppercase(), &names).is_ok(), "{words} in capitals");
            if !met.contains(mv) {
                met.push(mv.clone());
            }
        }
        for mv in met.iter() {
            let (mut game, mut chance) = (scene.run.game.clone(), Chance::seeded(0));
            let applied = game.apply(seat, mv.clone(), &mut chance);
            assert_eq!(applied.is_ok(), listed.contains(mv), "{mv:?} by seat {seat}: {applied:?}");
            assert!(applied.is_ok() || (game == **scene && chance.take_drawn().is_empty()));
        }
    }
    assert!(G::parse("frobnicate 7", &scene.names.seen_from(Some(0))).is_err());
}

/// The opening of a game in words, kept as a snapshot so that a change of rules shows as a diff.
fn playthrough<G: Listing>() -> String {
    let mut scene = Scene::<G>::new("", *G::SEATS.start(), Chance::seeded(1));
    let (mut picker, mut lines) = (Chance::seeded(2), Vec::new());
    loop {
        lines.extend(
            scene.told.iter().map(|told| {
                format!("  {:?}: {}", told.audience, G::tell(&told.event, &scene.names))
            }),
        );
        let Some(window) = scene.window().filter(|_| lines.len() < 120) else {
            return lines.join("\n");
        };
        let (seat, moves) = (window.seats()[0], scene.moves(window.seats()[0]));
        let words = G::spell(&moves[picker.below(moves.len())], &scene.names.seen_from(Some(seat)));
        lines.push(format!("{}: {words}", scene.names.name(seat)));
        scene.attempt(seat, &words).unwrap();
    }
}
