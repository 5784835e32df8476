//! The screen in each of its states, and its keys and taps.

use super::super::rolling;
use super::*;
use crate::engine::scene::Scene;
use crate::engine::{Chance, Names, Occupant};
use crate::term::snapshot::{SIZES, Viewing, text_of};
use crate::term::{DisplayMode, Speech, check_svg};

/// The room on phones of three heights and on one turned, in a desktop's browser, and at 200x60.
const OTHER_SIZES: [(u16, u16); 6] = [(44, 41), (44, 34), (44, 26), (88, 18), (98, 37), (152, 56)];

/// 17 against the Miller's 21, with 15 at risk and a 1 to come.
fn against_the_miller() -> Scene<Pig> {
    let occupants = [Occupant::Person, Occupant::Bot("medium".into())];
    let faces = [6, 6, 5, 6, 5, 6, 4, 4, 6, 5, 1];
    let mut scene =
        Scene::<Pig>::among("", &occupants, Chance::scripted(faces.map(|face| face - 1)));
    scene.names = Names::new(["Wren".into(), "Miller".into()].into_iter().zip(occupants));
    for rolls in [3, 4] {
        scene.play(vec!["roll"; rolls]).play(["hold"]);
    }
    scene.play(["roll"; 3]);
    scene
}

fn six_friends() -> Scene<Pig> {
    let mut scene = rolling("goal=50", 6, &[[6, 5, 4, 3, 2]; 6].concat());
    let names = ["ann", "Bartholomew Pike", "Cy", "Di", "Ed", "Florence Appleby"];
    scene.names = Names::new(names.map(|name| (name.into(), Occupant::Person)));
    for rolls in [2, 5, 1, 4, 3] {
        scene.play(vec!["roll"; rolls]).play(["hold"]);
    }
    scene.play(["roll"; 9]);
    scene
}

fn made(intent: Intent<Pig>) -> Option<Move> {
    if let Intent::Move(mv) = intent { Some(mv) } else { None }
}

fn at_every_size(scene: &Scene<Pig>) -> impl Iterator<Item = Viewing<'_, PigScreen>> {
    SIZES.into_iter().chain(OTHER_SIZES).map(|size| {
        let mut viewing = Viewing::new(scene, Some(0));
        viewing.size = size;
        viewing
    })
}

#[test]
fn a_choice() {
    let scene = against_the_miller();
    let mut viewing = Viewing::<PigScreen>::new(&scene, Some(0));
    let text = "Twenty to the sack, and tie it off. That is the whole trade.".into();
    viewing.speech = Some(Speech { seat: 1, text, teaching: false });
    insta::assert_snapshot!(viewing.at_all_sizes());
}

#[test]
fn a_one_lands() {
    let mut scene = against_the_miller();
    let mut viewing = Viewing::<PigScreen>::new(scene.play(["roll"]), Some(0));
    viewing.showing = Some((0, die::TUMBLE.len()));
    insta::assert_snapshot!(viewing.at_all_sizes());
}

#[test]
fn a_watcher_at_a_full_table() {
    insta::assert_snapshot!(Viewing::<PigScreen>::new(&six_friends(), None).at_all_sizes());
}

#[test]
fn a_tumbling_die_gives_nothing_away() {
    for beat in 0..die::TUMBLE.len() {
        let [lucky, unlucky] = [6, 1].map(|face| {
            let mut scene = rolling("", 2, &[4, face]);
            let mut viewing = Viewing::<PigScreen>::new(scene.play(["roll", "roll"]), Some(0));
            viewing.showing = Some((0, beat));
            (viewing.frame(80, 21, DisplayMode::default()), viewing.pictures())
        });
        assert_eq!(lucky, unlucky);
    }
}

#[test]
fn the_final_scores_stand_clear_of_the_result() {
    let mut scene = six_friends();
    let viewing =
        Viewing::<PigScreen>::new(scene.play(["roll", "roll", "roll", "roll", "hold"]), None);
    for (width, height) in [(40, 17), (59, 30), (80, 21), (100, 18), (200, 57), (44, 26), (76, 17)]
    {
        let shown = text_of(&viewing.frame(width, height, DisplayMode::default()));
        let mut clear = shown.lines().take(usize::from(height) - 6);
        assert!(clear.any(|row| row.contains("► Florence")), "{shown}");
    }
}

#[test]
fn one_key_rolls_one_holds_and_arrows_do_both() {
    let scene = against_the_miller();
    let press =
        |keys: &[Key]| made(Viewing::<PigScreen>::new(&scene, Some(0)).press(keys.to_vec()));
    assert_eq!(press(&[Key::Char('r')]), Some(Move::Roll));
    assert_eq!(press(&[Key::Char('H')]), Some(Move::Hold));
    assert_eq!(press(&[Key::Enter]), Some(Move::Roll));
    assert_eq!(press(&[Key::Down, Key::Enter]), Some(Move::Hold));
    assert_eq!(press(&[Key::Right, Key::Up, Key::Enter]), Some(Move::Roll));
}

#[test]
fn no_key_makes_a_move_that_is_not_offered() {
    let scene = rolling("", 2, &[]);
    assert_eq!(made(Viewing::<PigScreen>::new(&scene, Some(0)).press([Key::Char('h')])), None);
    assert_eq!(made(Viewing::<PigScreen>::new(&scene, Some(1)).press([Key::Enter])), None);
}

#[test]
fn a_choice_on_a_phone_and_on_a_large_screen() {
    let scene = against_the_miller();
    let viewing = Viewing::<PigScreen>::new(&scene, Some(0));
    let shown = OTHER_SIZES.map(|(width, height)| {
        let frame = viewing.frame(width, height, DisplayMode::default());
        format!("{width}x{height}\n{}\n", text_of(&frame))
    });
    insta::assert_snapshot!(shown.concat());
}

#[test]
fn a_tap_chooses_and_a_second_confirms_except_on_the_main_button() {
    let scene = against_the_miller();
    for (labels, expected) in [
        (&["The die"][..], None),
        (&["The die", "The die"], Some(Move::Roll)),
        (&["Choose hold"], None),
        (&["Choose hold", "Choose hold"], Some(Move::Hold)),
        (&["Choose hold", "Choose roll"], None),
        (&["Choose hold", "Hold"], Some(Move::Hold)),
        (&["Choose hold", "Roll"], None),
        (&["Hold"], None),
        (&["Hold", "Hold"], Some(Move::Hold)),
        (&["Roll"], Some(Move::Roll)),
    ] {
        for mut viewing in at_every_size(&scene) {
            assert_eq!(made(viewing.tap(labels.iter().copied())), expected, "{labels:?}");
        }
    }
}

#[test]
fn the_first_roll_of_a_turn_takes_one_tap_and_nothing_else_can_be_tapped() {
    let scene = rolling("", 2, &[]);
    for mut viewing in at_every_size(&scene) {
        assert_eq!(viewing.targets(), ["The die", "Choose roll", "Roll"]);
        assert_eq!(made(viewing.tap(["The die"])), Some(Move::Roll));
    }
    assert_eq!(Viewing::<PigScreen>::new(&scene, Some(1)).targets(), [""; 0]);
}

#[test]
fn the_die_and_the_portrait_are_whole_pictures() {
    for viewing in at_every_size(&against_the_miller()) {
        let pictures = viewing.pictures();
        assert!(pictures.len() >= 2, "{:?}", viewing.size);
        for placed in pictures {
            assert!(placed.hidden.is_empty() && check_svg(placed.picture.svg().unwrap()).is_ok());
        }
    }
}

#[test]
fn at_40_columns_the_longest_names_and_remarks_are_whole() {
    let words = |columns: usize| "words ".repeat(columns / 6) + &"!".repeat(columns % 6);
    for (scene, columns, teaching) in
        [(against_the_miller(), 120, true), (six_friends(), 100, false)]
    {
        let mut viewing = Viewing::<PigScreen>::new(&scene, Some(0));
        viewing.speech = Some(Speech { seat: 1, text: words(columns), teaching });
        for height in 17..50 {
            let shown = text_of(&viewing.frame(40, height, DisplayMode::default()));
            assert_eq!(shown.matches("words").count(), columns / 6, "{shown}");
            // Only the earliest rolls of a long turn may be left out.
            assert_eq!(shown.matches('…').count(), shown.matches(" … ").count(), "{shown}");
        }
    }
}

#[test]
fn the_turn_and_both_moves_are_on_show_at_any_size() {
    let scene = six_friends();
    let viewing = Viewing::<PigScreen>::new(&scene, Some(5));
    for width in [40, 44, 60, 75, 76, 80, 98, 120, 152, 200] {
        for height in [17, 18, 21, 24, 25, 30, 31, 37, 44, 57] {
            let shown = text_of(&viewing.frame(width, height, DisplayMode::default()));
            for part in ["at risk", "risk 38", "bank 38 → 38", "Bartholomew Pike", "+38"] {
                assert!(shown.contains(part), "no {part} at {width}x{height}\n{shown}");
            }
        }
    }
}
