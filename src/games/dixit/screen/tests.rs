//! The screen in each of its states, its keys, and what it costs to send.

use super::super::tests::{occupants, people};
use super::*;
use crate::engine::scene::Scene;
use crate::engine::{Chance, Names};
use crate::term::snapshot::{Viewing, text_of};
use crate::term::{Colours, DisplayMode, Speech};

fn named(mut scene: Scene<Dixit>, names: &[&str]) -> Scene<Dixit> {
    scene.names = Names::new(names.iter().map(|&name| name.into()).zip(scene.names.occupants()));
    scene
}

/// Two people and the Dreamer, who has told.
fn three() -> Scene<Dixit> {
    let mut scene = Scene::<Dixit>::among("", &occupants("ppm"), Chance::scripted([0; 100]));
    scene.play(["tell 3 the long way home"]);
    named(scene, &["Wren", "Isolde", "Dreamer"])
}

fn eight() -> Scene<Dixit> {
    let names = ["ann", "Bartholomew Pike", "Cy", "Di", "Ed", "Florence Appleby", "Gus", "Hal"];
    named(people("", 8), &names)
}

fn made(intent: Intent<Dixit>) -> Option<Move> {
    if let Intent::Move(mv) = intent { Some(mv) } else { None }
}

#[test]
fn an_offer() {
    let mut scene = three();
    scene.attempt(1, "offer 1").unwrap();
    let mut viewing = Viewing::<DixitScreen>::new(&scene, Some(0));
    let text = "It made perfect sense at three in the morning.".into();
    viewing.speech = Some(Speech { seat: 2, text, teaching: false });
    insta::assert_snapshot!(viewing.at_all_sizes());
}

#[test]
fn a_vote_at_a_full_table() {
    let mut scene = eight();
    scene.lay_out("what the tide brought in on the morning after that").play(["vote 1", "vote 2"]);
    insta::assert_snapshot!(Viewing::<DixitScreen>::new(&scene, Some(3)).at_all_sizes());
}

#[test]
fn a_reveal() {
    let mut scene = three();
    scene.play(["offer 1", "offer 1", "vote 3", "vote 1"]);
    let mut viewing = Viewing::<DixitScreen>::new(&scene, Some(0));
    viewing.showing = Some((0, 1));
    insta::assert_snapshot!(viewing.at_all_sizes());
}

#[test]
fn the_votes_are_shown_before_the_owners() {
    let mut scene = three();
    let mut viewing = Viewing::<DixitScreen>::new(
        scene.play(["offer 1", "offer 1", "vote 3", "vote 1"]),
        Some(0),
    );
    viewing.showing = Some((0, 0));
    let shown = text_of(&viewing.frame(80, 21, DisplayMode::default()));
    assert!(shown.contains("1 vote: Isolde") && !shown.contains("teller") && !shown.contains('+'));
}

#[test]
fn the_final_scores_stand_clear_of_the_result() {
    let mut scene = named(people("goal=5", 8), &["A", "B", "C", "D", "E", "F", "G", "Hal"]);
    let viewing = Viewing::<DixitScreen>::new(scene.round("far", &[1, 2, 2, 2, 0, 1, 3]), None);
    for (width, height) in [(40, 17), (59, 30), (80, 21), (100, 18), (200, 57)] {
        let shown = text_of(&viewing.frame(width, height, DisplayMode::default()));
        let mut clear = shown.lines().take(usize::from(height - RESULT));
        assert!(clear.any(|row| row.contains("Hal") && row.contains("chose 3")), "{shown}");
    }
}

#[test]
fn without_colour_the_captions_are_the_cards() {
    let (scene, mode) = (three(), DisplayMode { colours: Colours::None, ascii: true });
    for (width, height) in [(40, 17), (80, 21)] {
        let shown =
            text_of(&Viewing::<DixitScreen>::new(&scene, Some(0)).frame(width, height, mode));
        let things = ["lighthouse", "whale", "goldfish", "umbrella", "octopus", "crow"];
        assert!(things.iter().all(|thing| shown.contains(thing)), "{shown}");
    }
}

#[test]
fn arrows_and_digits_look_and_enter_chooses() {
    let mut scene = three();
    let press = |scene: &_, keys: &[Key]| {
        made(Viewing::<DixitScreen>::new(scene, Some(0)).press(keys.to_vec()))
    };
    assert_eq!(press(&scene, &[Key::Char('4')]), None);
    assert_eq!(press(&scene, &[Key::Char('4'), Key::Enter]), Some(Move::Offer(4)));
    assert_eq!(press(&scene, &[Key::Right, Key::Down, Key::Enter]), Some(Move::Offer(5)));
    assert_eq!(press(&scene, &[Key::Left, Key::Up, Key::Enter]), Some(Move::Offer(3)));
    scene.play(["offer 1", "offer 1"]);
    assert_eq!(press(&scene, &[Key::Enter]), Some(Move::Vote(2)));
    assert_eq!(press(&scene, &[Key::Left, Key::Enter]), None, "one's own card");
    scene.play(["vote 2", "vote 1"]);
    let asked = Viewing::<DixitScreen>::new(&scene, Some(0)).press([Key::Right, Key::Enter]);
    assert!(matches!(asked, Intent::Type { prefix, .. } if prefix == "tell 2 "));
}

#[test]
fn the_last_reveal_can_be_called_back() {
    let mut scene = people("", 3);
    let mut viewing =
        Viewing::<DixitScreen>::new(scene.round("far", &[1, 1]).play(["tell 1 near"]), Some(0));
    let mut shown_after = |key| {
        assert_eq!(made(viewing.press([key])), None);
        text_of(&viewing.frame(80, 21, DisplayMode::default()))
    };
    assert!(shown_after(Key::Char('l')).contains("Everyone found it"));
    assert!(shown_after(Key::Enter).contains("\"near\""));
}

#[test]
fn a_screen_of_cards_is_under_20_kb() {
    for seed in 0..40 {
        let mut scene = Scene::<Dixit>::new("", 6, Chance::seeded(seed));
        let viewing = Viewing::<DixitScreen>::new(scene.lay_out("far"), Some(1));
        let bytes = viewing.bytes(80, 21, DisplayMode::default()).len();
        assert!(bytes < 19_000, "{bytes} bytes leave too few for the bars");
    }
}
