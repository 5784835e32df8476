//! What the screen shows, and what its keys do.

use super::BuckshotScreen;
use crate::engine::scene::Scene;
use crate::engine::{Chance, Game, Names, Occupant};
use crate::games::buckshot::events::Move;
use crate::games::buckshot::items::Item::{Beer, Cigarette, Cuffs, Glass, Medicine, Phone, Saw};
use crate::games::buckshot::rules::Buckshot;
use crate::games::buckshot::tests::load;
use crate::games::buckshot::tests::long_table::{crowded, dealt};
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
    assert_eq!(made(&[Key::Enter, Key::Enter]), Some(Move::Shoot(1)));
    assert_eq!(made(&[Key::Enter, Key::Down, Key::Enter]), Some(Move::ShootSelf));
    assert_eq!(made(&[Key::Down, Key::Enter]), Some(Move::Use(Saw)));
    assert_eq!(made(&[Key::Char('3')]), Some(Move::Use(Glass)));
}

/// The game's room on the smallest terminal, on phones, on the usual terminal and on large ones.
const AREAS: [(u16, u16); 9] =
    [(40, 17), (44, 27), (44, 35), (44, 41), (76, 19), (88, 18), (80, 21), (98, 37), (152, 56)];

fn tapped(scene: &Scene<Buckshot>, size: (u16, u16), labels: &[&str]) -> Option<Move> {
    let mut viewing = Viewing::<BuckshotScreen>::new(scene, Some(0));
    viewing.size = size;
    match viewing.tap(labels.iter().copied()) {
        Intent::Move(mv) => Some(mv),
        _ => None,
    }
}

#[test]
fn a_turn_on_a_phone_and_on_a_large_screen() {
    let scene = second_round();
    let viewing = Viewing::<BuckshotScreen>::new(&scene, Some(0));
    let frames =
        [(44, 35), (152, 56)].map(|(w, h)| text_of(&viewing.frame(w, h, DisplayMode::default())));
    insta::assert_snapshot!(frames.join("\n"));
}

#[test]
fn a_move_takes_two_taps_on_an_item_or_a_seat_or_a_tap_and_the_button() {
    let scene = second_round();
    for size in AREAS {
        for (label, button, mv) in [
            ("Saw", "Use the saw", Move::Use(Saw)),
            ("The Dealer's portrait", "Shoot the Dealer", Move::Shoot(1)),
            ("The Dealer's seat", "Shoot the Dealer", Move::Shoot(1)),
            ("Your seat", "Shoot yourself", Move::ShootSelf),
        ] {
            assert_eq!(tapped(&scene, size, &[label]), None);
            assert_eq!(tapped(&scene, size, &["Glass", label]), None);
            assert_eq!(tapped(&scene, size, &[label, label]), Some(mv));
            assert_eq!(tapped(&scene, size, &[label, button]), Some(mv));
        }
        assert_eq!(
            tapped(&scene, size, &["The gun", "Yourself", "Yourself"]),
            Some(Move::ShootSelf)
        );
        assert_eq!(
            tapped(&scene, size, &["The gun", "The gun", "Saw", "Saw"]),
            Some(Move::Use(Saw))
        );
    }
}

#[test]
fn nothing_can_be_tapped_out_of_turn() {
    for viewer in [Some(1), None] {
        assert!(Viewing::<BuckshotScreen>::new(&second_round(), viewer).targets().is_empty());
    }
}

#[test]
fn every_item_of_a_full_hand_is_explained_at_every_size() {
    let scene = crowded_arcade();
    let seat = scene.window().unwrap().seats()[0];
    let viewing = Viewing::<BuckshotScreen>::new(&scene, Some(seat));
    let usable = scene.moves(seat).into_iter().filter_map(Move::item);
    let usable = Vec::from_iter(usable);
    assert!(usable.len() >= 3);
    for (width, height) in AREAS {
        let shown = text_of(&viewing.frame(width, height, DisplayMode::default()));
        assert!(usable.iter().all(|item| shown.contains(item.does())), "{shown}");
        assert!(shown.contains("4 live") && shown.contains("3 blank"), "{shown}");
    }
}

#[test]
fn the_pictures_tell_nothing_of_the_next_shell() {
    let pictures = |order, size| {
        let mut scene =
            Scene::<Buckshot>::new("", 2, Chance::scripted(load(&[Glass, Beer], order)));
        let mut viewing = Viewing::<BuckshotScreen>::new(scene.play(["use glass"]), Some(1));
        viewing.size = size;
        viewing.pictures()
    };
    for size in AREAS {
        assert!(pictures("LB", size).len() >= 4 && pictures("LB", size) == pictures("BL", size));
    }
}

#[test]
fn the_long_table() {
    let mut scene = crowded();
    let mut viewing = Viewing::<BuckshotScreen>::new(scene.play(["use phone"]), Some(0));
    viewing.speech = Some(Speech { seat: 1, text: "Collected.".into(), teaching: false });
    let phone = text_of(&viewing.frame(44, 35, DisplayMode::default()));
    insta::assert_snapshot!(format!("{}44x35\n{phone}", viewing.at_all_sizes()));
}

#[test]
fn at_the_long_table_taps_reach_every_move_at_every_size() {
    let scene = crowded();
    for size in AREAS {
        for mv in scene.moves(0) {
            let seat = mv
                .rival()
                .map_or("Your seat".into(), |seat| format!("{}'s seat", scene.names.name(seat)));
            let item =
                mv.item().map(|item| crate::engine::sentence(item.name())).unwrap_or_default();
            let taps: &[&str] = match mv {
                Move::Shoot(_) | Move::ShootSelf => &[&seat, &seat],
                Move::Use(_) => &[&item, &item],
                Move::Cuff(_) => &["Cuffs", &seat, &seat],
                Move::Steal(..) => &["Adrenaline", &seat, &item, &item],
            };
            assert_eq!(tapped(&scene, size, taps), Some(mv), "{size:?}");
        }
    }
}

#[test]
fn at_the_long_table_keys_ask_whom_and_then_what() {
    let scene = crowded();
    let made = |keys: &str| match Viewing::<BuckshotScreen>::new(&scene, Some(0))
        .press(keys.chars().map(Key::Char))
    {
        Intent::Move(mv) => Some(mv),
        _ => None,
    };
    assert_eq!(made("13"), Some(Move::Shoot(3)));
    assert_eq!(made("52"), Some(Move::Cuff(2)));
    assert_eq!(made("831"), Some(Move::Steal(3, Beer)));
    assert_eq!(made("83q14"), Some(Move::ShootSelf));
}

#[test]
fn what_the_phone_told_stays_on_its_users_screen_alone() {
    let mut scene = dealt(&[Phone, Beer, Beer], "BBL", &[1]);
    scene.play(["use phone"]);
    for (width, height) in AREAS {
        let shown = |seat| {
            text_of(&Viewing::<BuckshotScreen>::new(&scene, seat).frame(
                width,
                height,
                DisplayMode::default(),
            ))
        };
        assert!(
            shown(Some(0)).contains("3rd") && shown(Some(0)).contains("BLANK"),
            "{}",
            shown(Some(0))
        );
        assert!(
            [Some(1), None]
                .map(shown)
                .iter()
                .all(|shown| shown.contains("33%") && !shown.contains("3rd"))
        );
    }
}

#[test]
fn a_dose_is_not_given_away_before_it_works() {
    let [cured, poisoned] = [0, 1].map(|luck| {
        let mut scene = dealt(&[Medicine, Beer, Beer], "LB", &[luck]);
        let mut viewing = Viewing::<BuckshotScreen>::new(scene.play(["use medicine"]), Some(1));
        [0, 1].map(|beat| {
            viewing.showing = Some((1, beat));
            viewing.at_all_sizes()
        })
    });
    assert_eq!(cured[0], poisoned[0]);
    assert!(cured[1].contains("It works.") && poisoned[1].contains("gone off"));
}
