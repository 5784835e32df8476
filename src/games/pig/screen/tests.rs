//! The screen in each of its states, and its keys.

use super::super::rolling;
use super::*;
use crate::engine::scene::Scene;
use crate::engine::{Chance, Names, Occupant};
use crate::term::snapshot::{Viewing, text_of};
use crate::term::{DisplayMode, Speech};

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
            viewing.frame(80, 21, DisplayMode::default())
        });
        assert_eq!(lucky, unlucky);
    }
}

#[test]
fn the_final_scores_stand_clear_of_the_result() {
    let mut scene = six_friends();
    let viewing =
        Viewing::<PigScreen>::new(scene.play(["roll", "roll", "roll", "roll", "hold"]), None);
    for (width, height) in [(40, 17), (59, 30), (80, 21), (100, 18), (200, 57)] {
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
