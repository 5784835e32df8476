//! What the screen shows, and what its keys do.

use super::BuckshotScreen;
use crate::engine::scene::Scene;
use crate::engine::{Chance, Names, Occupant};
use crate::games::buckshot::events::Move;
use crate::games::buckshot::items::Item::{Beer, Cigarette, Cuffs, Glass, Saw};
use crate::games::buckshot::rules::Buckshot;
use crate::games::buckshot::tests::load;
use crate::term::snapshot::{Viewing, text_of};
use crate::term::{DisplayMode, Intent, Key, Speech};

/// Round 2 against the Dealer, who has just drawn blood.
fn second_round() -> Scene<Buckshot> {
    let luck = [load(&[Saw, Beer], "LB"), load(&[Glass, Saw, Beer, Cigarette], "LLBLBB")];
    let occupants = [Occupant::Person, Occupant::Bot("classic".into())];
    let mut scene = Scene::<Buckshot>::among("", &occupants, Chance::scripted(luck.concat()));
    scene.names = Names::new(["Wren".into(), "Dealer".into()].into_iter().zip(occupants));
    scene.play(["use saw", "shoot dealer", "shoot wren"]);
    scene
}

/// Two people with long names, the first of whom holds every kind of item.
fn crowded_arcade() -> Scene<Buckshot> {
    let luck = [
        load(&[Saw, Beer], "LB"),
        load(&[Cigarette, Saw, Beer, Beer], "LB"),
        load(&[Glass, Cuffs, Saw, Glass], "LB"),
        load(&[Beer, Glass, Glass, Cuffs], "BLLBLBLB"),
    ];
    let mut scene = Scene::<Buckshot>::new("rules=arcade", 2, Chance::scripted(luck.concat()));
    let names =
        ["Bartholomew Quin", "Wilhelmina Thorn"].map(|name| (name.into(), Occupant::Person));
    scene.names = Names::new(names);
    scene.play(["use saw"]).play(["shoot other"; 6]);
    scene
}

fn shown(viewing: &Viewing<BuckshotScreen>) -> String {
    text_of(&viewing.frame(80, 21, DisplayMode::default()))
}

#[test]
fn a_turn() {
    let scene = second_round();
    let mut viewing = Viewing::<BuckshotScreen>::new(&scene, Some(0));
    viewing.speech = Some(Speech { seat: 1, text: "Collected.".into(), teaching: false });
    insta::assert_snapshot!(viewing.at_all_sizes());
}

#[test]
fn a_watcher_of_two_people() {
    insta::assert_snapshot!(Viewing::<BuckshotScreen>::new(&crowded_arcade(), None).at_all_sizes());
}

#[test]
fn a_shot_is_not_given_away_while_the_gun_is_aimed() {
    let aimed = |order| {
        let luck = Chance::scripted(load(&[Saw, Beer], order));
        let mut scene = Scene::<Buckshot>::new("", 2, luck);
        scene.play(["use saw", "shoot bob"]);
        let mut viewing = Viewing::<BuckshotScreen>::new(&scene, Some(1));
        [0, 2].map(|beat| {
            viewing.showing = Some((0, beat));
            viewing.at_all_sizes()
        })
    };
    let ([live, bang], [blank, click]) = (aimed("LB"), aimed("BL"));
    assert_eq!(live, blank);
    assert!(bang.contains("BANG! You lose 2 lives.") && click.contains("Click."));
}

#[test]
fn what_the_glass_showed_stays_on_its_users_screen_alone() {
    let mut scene = second_round();
    scene.play(["use glass"]);
    assert!(shown(&Viewing::new(&scene, Some(0))).contains("The next shell is LIVE"));
    assert!(shown(&Viewing::new(&scene, Some(1))).contains("40% live"));
}

#[test]
fn every_way_back_puts_the_gun_down() {
    let scene = second_round();
    let ways = [&[Key::Escape][..], &[Key::Backspace], &[Key::Char('q')], &[Key::Up, Key::Enter]];
    for way in ways {
        let mut viewing = Viewing::<BuckshotScreen>::new(&scene, Some(0));
        let before = shown(&viewing);
        viewing.press([Key::Enter]);
        assert!(shown(&viewing).contains("Yourself"));
        assert!(matches!(viewing.press(way.to_vec()), Intent::Nothing));
        assert_eq!(shown(&viewing), before);
    }
}

#[test]
fn arrows_and_digits_reach_the_moves() {
    let scene = second_round();
    let made =
        |keys: &[Key]| match Viewing::<BuckshotScreen>::new(&scene, Some(0)).press(keys.to_vec()) {
            Intent::Move(mv) => Some(mv),
            _ => None,
        };
    assert_eq!(made(&[Key::Enter, Key::Enter]), Some(Move::ShootOther));
    assert_eq!(made(&[Key::Enter, Key::Down, Key::Enter]), Some(Move::ShootSelf));
    assert_eq!(made(&[Key::Down, Key::Enter]), Some(Move::Use(Saw)));
    assert_eq!(made(&[Key::Char('3')]), Some(Move::Use(Glass)));
}
