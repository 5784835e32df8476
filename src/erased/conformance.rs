//! What every game in the catalog must do, checked over seeded play at each seat count and option.

use std::collections::HashMap;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::engine::scene::Scene;
use crate::engine::*;
use crate::term::snapshot::{Viewing, text_of};
use crate::term::{DisplayMode, Intent, Key, Screen, Speech, text};

/// Random play that goes on for longer has found a game that need not end.
const LONGEST_GAME: usize = 20_000;
const SMALLEST: (u16, u16) = (40, 17);

pub fn check<S: Screen>() {
    let mut played = 0;
    for options in variants::<S::Game>() {
        for seats in S::Game::SEATS {
            // Some options are only for a traveler alone among bots.
            let mut among_bots = vec![Occupant::Bot("random".into()); seats];
            among_bots[0] = Occupant::Person;
            for occupants in [vec![Occupant::Person; seats], among_bots] {
                if admits::<S::Game>(&options, &occupants) {
                    played += 1;
                    random_game::<S>(&options, &occupants, played);
                }
            }
        }
    }
    assert!(played >= 2, "no variant could be played");
    bots_and_coach_keep_to_the_rules::<S::Game>();
    the_lesson_plays_through::<S>();
    characters_have_faces_and_voices::<S::Game>();
    insta::assert_snapshot!(format!("{}_playthrough", S::Game::NAME), playthrough::<S::Game>());
}

/// The defaults, and each option alone at its extremes.
fn variants<G: Listing>() -> Vec<String> {
    let values = |spec: &OptionSpec| match spec.kind {
        OptionKind::Flag => vec!["on".to_owned()],
        OptionKind::Number { min, max, .. } => vec![min.to_string(), max.to_string()],
        OptionKind::Choice(choices) => choices[1..].iter().map(|c| c.to_string()).collect(),
        OptionKind::Name => Vec::new(),
    };
    let each = G::OPTIONS
        .iter()
        .flat_map(|spec| values(spec).into_iter().map(|value| format!("{}={value}", spec.key)));
    std::iter::once(String::new()).chain(each).collect()
}

fn admits<G: Listing>(options: &str, occupants: &[Occupant]) -> bool {
    let settings = Settings::parse(options.split_whitespace(), G::OPTIONS).unwrap();
    let options = G::options(&settings, &G::Resources::new(&GameDirs::default()));
    options.is_ok_and(|options| G::terms(&round_trip(&options), occupants).is_ok())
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
    let mut met = Vec::new();
    for step in 0..LONGEST_GAME {
        assert_eq!((&scene.told, &*scene), (&replay.told, &*replay), "the record does not replay");
        assert_eq!(scene.window().is_none(), scene.outcome().is_some());
        if step < 12 || rng.random_bool(12.0 / step as f64) || scene.window().is_none() {
            secrets_are_kept(&scene, seed);
            only_listed_moves_apply(&scene, &mut met);
            the_screen_draws_and_plays::<S>(&scene, &mut rng);
        }
        for Told { event, .. } in &scene.told {
            assert_eq!(&round_trip(event), event);
            assert!(serde_json::to_value(event).unwrap()["kind"].is_string(), "{event:?}");
            let told = S::Game::tell(event, &scene.names);
            assert!(!told.is_empty() && !told.contains('\n'), "{event:?} is told as {told:?}");
        }
        let Some(window) = scene.window() else {
            let winners = scene.outcome().unwrap().winners;
            return assert!(!winners.is_empty() && winners.iter().all(|&w| w < occupants.len()));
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

fn secrets_are_kept<G: Listing>(scene: &Scene<G>, seed: u64) {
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

/// Every beat draws at some size, and arrows and Enter lead to nothing but legal moves.
fn the_screen_draws_and_plays<S: Screen>(scene: &Scene<S::Game>, rng: &mut Rng) {
    let open = scene.window().and_then(|window| window.seats().first().copied());
    let me = open.filter(|_| rng.random_bool(0.8));
    let sizes = [SMALLEST, (80, 21), (59, 30), (100, 18)];
    let (width, height) = *sizes.choose(rng).unwrap();
    let mut viewing = Viewing::<S>::new(scene, me);
    let told = scene.told.iter().filter(|told| told.audience.includes(me.into()));
    for (event, told) in told.enumerate() {
        for beat in 0..S::beats(&told.event, me).len() {
            viewing.showing = Some((event, beat));
            viewing.frame(width, height, DisplayMode::default());
        }
    }
    viewing.showing = None;
    viewing.frame(width, height, DisplayMode::default());
    let Some(me) = me else { return };
    for _ in 0..500 {
        let key = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Enter].choose(rng).cloned();
        match viewing.press(key) {
            Intent::Nothing => {}
            Intent::Move(mv) => return assert!(scene.moves(me).contains(&mv), "{mv:?}"),
            Intent::Type { .. } => return,
        }
    }
    panic!("arrows and Enter make no move");
}

fn bots_and_coach_keep_to_the_rules<G: Listing>() {
    let mut rng = Rng::seed_from_u64(0);
    assert!(BotSpec::<G>::named("master").is_ok());
    check_seats::<G>(1 + G::USUAL_BOTS.len()).unwrap();
    for (spec, seats) in
        BotSpec::<G>::all().flat_map(|r| [(r, *G::SEATS.start()), (r, *G::SEATS.end())])
    {
        let bot = (spec.make)(&Settings::default());
        let occupants = vec![Occupant::Bot(spec.name.into()); seats];
        let mut scene = Scene::<G>::among("", &occupants, Chance::seeded(1));
        for step in 0..40 {
            let Some(&seat) = scene.window().as_ref().and_then(|w| w.seats().first()) else {
                break;
            };
            let mv = scene.run.consult(seat, |known| bot.choose(known, &mut rng));
            if step % 8 == 1 {
                coach_is_sound(&scene, seat, &mv);
            }
            scene.run.apply(seat, mv, &mut scene.chance).unwrap();
        }
    }
}

fn coach_is_sound<G: Listing>(scene: &Scene<G>, seat: Seat, made: &G::Move) {
    let names = scene.names.seen_from(Some(seat));
    let advise = |run: &LocalGame<G>| {
        run.consult(seat, |known| G::advise(known, &names, &mut Rng::seed_from_u64(0)))
    };
    let (advice, mut other) = (advise(&scene.run), scene.run.clone());
    other.game.reshuffle(Viewer::Seat(seat), &mut Chance::seeded(2));
    let again = advise(&other);
    assert_eq!((&advice.best, &advice.reason, advice.win), (&again.best, &again.reason, again.win));
    assert!((10..=150).contains(&text::width(&advice.reason)), "{}", advice.reason);
    other.apply(seat, advice.best, &mut Chance::seeded(0)).unwrap();
    let verdict =
        scene.run.consult(seat, |known| G::judge(known, made, &mut Rng::seed_from_u64(0)));
    assert!((0.0..=1.0).contains(&verdict.loss) && (0.0..=1.0).contains(&verdict.win));
}

/// Whichever of a step's answers is given, and with the teacher's words whole on a phone.
fn the_lesson_plays_through<S: Screen>() {
    let lesson: Lesson = toml::from_str(S::Game::LESSON).unwrap();
    let bots = lesson.bots.iter().cloned().map(Occupant::Bot);
    let occupants: Vec<Occupant> = std::iter::once(Occupant::Person).chain(bots).collect();
    for seed in 0..6 {
        let chance = Chance::scripted(lesson.chance.iter().copied());
        let mut scene = Scene::<S::Game>::among(&lesson.options.join(" "), &occupants, chance);
        for step in &lesson.steps {
            if let LessonStep::Say { say } | LessonStep::Ask { say, .. } = step {
                assert!(text::width(say) <= 120, "too long: {say}");
                let mut viewing = Viewing::<S>::new(&scene, Some(0));
                viewing.speech = Some(Speech { seat: 1, text: say.clone(), teaching: true });
                for (width, height) in [SMALLEST, (80, 21)] {
                    let shown = text_of(&viewing.frame(width, height, DisplayMode::default()));
                    assert!(say.split(' ').all(|word| shown.contains(word)), "{say}\n{shown}");
                }
            }
            match step {
                LessonStep::Say { .. } => {}
                LessonStep::Ask { ask, .. } => {
                    let names = scene.names.seen_from(Some(0));
                    let spelled = scene.moves(0).into_iter().map(|mv| S::Game::spell(&mv, &names));
                    let good: Vec<String> = spelled.filter(|words| answers(ask, words)).collect();
                    let words = good.choose(&mut Rng::seed_from_u64(seed));
                    scene
                        .attempt(0, words.unwrap_or_else(|| panic!("no move is {ask:?}")))
                        .unwrap();
                }
                LessonStep::Move { seat, words } => scene.attempt(*seat, words).unwrap(),
                LessonStep::Expire { .. } => drop(scene.expire()),
            }
        }
    }
}

fn characters_have_faces_and_voices<G: Listing>() {
    for character in BotSpec::<G>::all().flat_map(|spec| spec.cast) {
        character.faces.iter().for_each(|face| crate::term::check_svg(face).unwrap());
        let lines: HashMap<String, Vec<String>> = toml::from_str(character.lines).unwrap();
        for moment in ["greet", "greet_winner", "greet_loser", "greet_regular", "win", "lose"] {
            assert!(lines.contains_key(moment), "the {} has no {moment}", character.name);
        }
        for line in lines.values().flatten() {
            assert!(line.is_ascii() && line.len() <= 100, "{line}");
        }
    }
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
