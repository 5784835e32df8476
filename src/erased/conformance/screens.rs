//! What every game's screen must do.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::engine::scene::Scene;
use crate::engine::*;
use crate::term::snapshot::{Viewing, text_of};
use crate::term::{DisplayMode, Intent, Key, Screen, Speech, text};

const SMALLEST: (u16, u16) = (40, 17);

/// Every beat draws at some size, and arrows and Enter lead to nothing but legal moves.
pub fn draws_and_plays<S: Screen>(scene: &Scene<S::Game>, rng: &mut Rng) {
    let open = scene.window().and_then(|window| window.seats().first().copied());
    let me = open.filter(|_| rng.random_bool(0.8));
    let sizes = [SMALLEST, (80, 21), (59, 30), (100, 18), (44, 35), (156, 57)];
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

/// The lesson works with any answer that a step accepts, and the teacher's words fit every screen.
pub fn the_lesson_plays_through<S: Screen>(lesson: &str) {
    let lesson: Lesson = toml::from_str(lesson).unwrap();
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
