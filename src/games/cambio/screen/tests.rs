//! The screen in each of its states, and its keys.

use rand::SeedableRng;

use std::collections::HashSet;

use super::layout::Spot;
use super::*;
use crate::engine::scene::Scene;
use crate::engine::{BotSpec, Chance, Game, Names, Occupant, Rng, Settings, Told};
use crate::games::cambio::card::Card;
use crate::games::cambio::hands::at;
use crate::games::cambio::tests::dealt_among;
use crate::games::cambio::view::Move;
use crate::term::snapshot::{Viewing, text_of};
use crate::term::{DisplayMode, Key, Speech};

/// The game's room on the smallest terminal, on phones, on the usual terminal and on large ones.
const AREAS: [(u16, u16); 8] =
    [(40, 17), (44, 27), (44, 33), (44, 35), (88, 18), (80, 21), (98, 37), (152, 56)];

fn against_the_captain(options: &str, deck: &str) -> Scene<Cambio> {
    let occupants = [Occupant::Person, Occupant::Bot("classic".into())];
    let mut scene = dealt_among(options, &occupants, &["9C 4D QS 2H", "KH 6C 8S 5D"], deck);
    scene.names = Names::new(["Wren".into(), "Captain".into()].into_iter().zip(occupants));
    scene
}

/// Under the full rules, after a stick and three penalties, with a window open.
fn six_friends() -> Scene<Cambio> {
    let hands = [
        "AS 2S 3S 4S",
        "AH 2H 3H 4H",
        "AD 2D 3D 4D",
        "AC 2C 3C 4C",
        "5S 6S KH joker",
        "QH JH 10H 9H",
    ];
    let mut scene =
        dealt_among("rules=full", &vec![Occupant::Person; 6], &hands, "5C 7S 7C 6C 8C 6D");
    let names = ["ann", "Bartholomew Pike", "Cy", "Di", "Ed", "Florence Appleby"];
    scene.names = Names::new(names.map(|name| (name.into(), Occupant::Person)));
    scene.play(["discard", "skip", "stick 1", "stick 1", "skip", "stick 1", "skip"]);
    scene.play(["discard", "skip", "stick 2"]).expire().play(["discard"]);
    scene
}

fn made(scene: &Scene<Cambio>, keys: &str) -> Option<Move> {
    let key = |name: &str| match name {
        "up" => Key::Up,
        "down" => Key::Down,
        "left" => Key::Left,
        "right" => Key::Right,
        "enter" => Key::Enter,
        "esc" => Key::Escape,
        letter => Key::Char(letter.parse().unwrap()),
    };
    match Viewing::<CambioScreen>::new(scene, Some(0)).press(keys.split(' ').map(key)) {
        Intent::Move(mv) => Some(mv),
        _ => None,
    }
}

fn shown(scene: &Scene<Cambio>, showing: Option<(usize, usize)>) -> String {
    let mut viewing = Viewing::<CambioScreen>::new(scene, Some(0));
    viewing.showing = showing;
    text_of(&viewing.frame(80, 21, DisplayMode::default()))
}

#[test]
fn a_turn() {
    let scene = against_the_captain("", "7H");
    let mut viewing = Viewing::<CambioScreen>::new(&scene, Some(0));
    let text = "Come aboard, Wren. Four cards, and the lightest ship wins.".into();
    viewing.speech = Some(Speech { seat: 1, text, teaching: false });
    insta::assert_snapshot!(viewing.at_all_sizes());
}

#[test]
fn a_window_at_a_full_table() {
    insta::assert_snapshot!(Viewing::<CambioScreen>::new(&six_friends(), Some(0)).at_all_sizes());
}

#[test]
fn the_end_of_a_full_table_to_a_watcher() {
    let mut scene = six_friends();
    scene.expire().play(["cambio"]);
    while scene.outcome().is_none() {
        scene.play(["swap 2"]).expire();
    }
    insta::assert_snapshot!(Viewing::<CambioScreen>::new(&scene, None).at_all_sizes());
}

#[test]
fn a_bots_thoughts() {
    let mut scene = against_the_captain("agentv", "3S 2C");
    scene.play(["swap 3"]);
    let bot = (BotSpec::<Cambio>::named("classic").unwrap().make)(&Settings::default());
    let choice = scene.run.consult(1, |known| bot.choose_aloud(known, &mut Rng::seed_from_u64(0)));
    (scene.before, scene.told) = ((*scene).clone(), vec![Told::only(0, choice.thoughts.unwrap())]);
    let shown = shown(&scene, Some((0, 0)));
    for part in ["8♠", "5♦", "2♣", "~6.", "% swap 3", "% cambio"] {
        assert!(shown.contains(part), "{part}\n{shown}");
    }
    assert!(!shown.contains("K♥") && !shown.contains("2♥"), "{shown}");
}

#[test]
fn a_seen_card_waits_for_a_key_and_then_goes_face_down() {
    let mut scene = against_the_captain("", "9D");
    assert_eq!(CambioScreen::beats(&scene.told[1].event, Some(0)), [Beat::Hold]);
    let has =
        |shown: String, cards: &[&str]| cards.iter().filter(|card| shown.contains(**card)).count();
    assert_eq!(has(shown(&scene, Some((1, 0))), &["Q♠", "2♥"]), 2);
    assert_eq!(has(shown(&scene, Some((2, 0))) + &shown(&scene, None), &["Q♠", "2♥"]), 0);
    scene.play(["discard", "peek captain 1"]);
    assert!(shown(&scene, Some((1, 0))).contains("K♥") && !shown(&scene, None).contains("K♥"));
}

#[test]
fn a_switch_is_a_movement_of_cards_that_stay_face_down() {
    let mut scene = against_the_captain("", "JD");
    scene.play(["discard", "switch 3 captain 1"]);
    let mut frames: Vec<String> =
        (0..MOVING_BEATS + 2).map(|beat| shown(&scene, Some((0, beat)))).collect();
    assert!(frames.iter().all(|frame| !frame.contains("Q♠") && !frame.contains("K♥")));
    assert_eq!(
        [&frames[0], &frames[MOVING_BEATS + 1]].map(|frame| frame.matches('→').count()),
        [2, 2]
    );
    frames.dedup();
    assert_eq!(frames.len(), MOVING_BEATS + 2);
}

#[test]
fn no_card_covers_another_however_the_hands_grow() {
    for seed in 0..200 {
        let mut scene =
            Scene::<Cambio>::new("rules=full", 2 + seed % 5, Chance::seeded(seed as u64));
        while let Some(window) = scene.window() {
            let (seat, mut moves) = (window.seats()[0], scene.moves(window.seats()[0]));
            moves.retain(|mv| *mv != Move::Cambio);
            // Some seats stick at random, and the others never.
            let pick = if seat <= seed % 7 { scene.chance.below(moves.len()) } else { 0 };
            scene.run.apply(seat, moves[pick], &mut scene.chance).unwrap();
        }
        let lengths: Vec<usize> = scene.board.hands.0.iter().map(Vec::len).collect();
        for (width, height) in AREAS {
            let layout = Layout::of(Rect::new(0, 0, width, height), &lengths, 0);
            let clear = Rect::new(0, 0, width, height - 6);
            let cards: Vec<Rect> =
                scene.board.hands.all().map(|(slot, _)| layout.card(Spot::At(slot))).collect();
            for (index, card) in cards.iter().enumerate() {
                assert_eq!(clear.intersection(*card), *card, "{lengths:?} at {width}x{height}");
                assert!(!cards[..index].iter().any(|other| other.intersects(*card)));
            }
        }
    }
}

#[test]
fn digits_swap_and_enter_discards_and_arrows_do_both() {
    let scene = against_the_captain("", "7H");
    assert_eq!(made(&scene, "2"), Some(Move::Swap(2)));
    assert_eq!(made(&scene, "enter"), Some(Move::Discard));
    assert_eq!(made(&scene, "up up right enter"), Some(Move::Swap(2)));
    assert_eq!(made(&scene, "up right down enter"), Some(Move::Discard));
}

#[test]
fn a_call_must_be_confirmed() {
    let scene = against_the_captain("", "7H");
    for slip in ["5", "5 5", "right enter", "5 right enter", "5 3"] {
        assert_eq!(made(&scene, slip), None, "{slip}");
    }
    assert_eq!(made(&scene, "5 esc enter"), Some(Move::Discard));
    assert_eq!(made(&scene, "5 enter"), Some(Move::Cambio));
    assert_eq!(made(&scene, "right enter enter"), Some(Move::Cambio));
}

#[test]
fn a_switch_takes_two_cards_and_can_be_skipped() {
    let mut scene = against_the_captain("", "JD");
    scene.play(["discard"]);
    assert_eq!(made(&scene, "3 2"), Some(Move::Switch(3, at(1, 2))));
    assert_eq!(made(&scene, "1 esc right enter down enter"), Some(Move::Switch(2, at(1, 3))));
    assert_eq!([made(&scene, "s"), made(&scene, "down down enter")], [Some(Move::Skip); 2]);
}

#[test]
fn in_a_window_enter_skips_and_digits_stick_in_the_cursors_hand() {
    let scene = six_friends();
    assert_eq!(made(&scene, "enter"), Some(Move::Skip));
    assert_eq!(made(&scene, "3"), Some(Move::Stick(at(0, 3))));
    assert_eq!(made(&scene, "up right right 4"), Some(Move::Stick(at(1, 4))));
}

/// The move that these taps make on a phone.
fn tapped(scene: &Scene<Cambio>, labels: &[&str]) -> Option<Move> {
    let mut viewing = Viewing::<CambioScreen>::new(scene, Some(0));
    viewing.size = (44, 35);
    match viewing.tap(labels.iter().copied()) {
        Intent::Move(mv) => Some(mv),
        _ => None,
    }
}

#[test]
fn a_turn_on_a_phone_and_on_a_large_screen() {
    let scene = against_the_captain("", "7H");
    let viewing = Viewing::<CambioScreen>::new(&scene, Some(0));
    let frames =
        [(44, 35), (152, 56)].map(|(w, h)| text_of(&viewing.frame(w, h, DisplayMode::default())));
    insta::assert_snapshot!(frames.join("\n"));
}

#[test]
fn a_swap_or_a_discard_takes_two_taps_on_one_thing_or_a_tap_and_the_button() {
    let scene = against_the_captain("", "7H");
    for (label, button, mv) in [
        ("Your card 2", "Swap card 2", Move::Swap(2)),
        ("The pile", "Discard", Move::Discard),
        ("The drawn card", "Discard", Move::Discard),
        ("Discard", "Discard", Move::Discard),
    ] {
        assert_eq!(tapped(&scene, &[label]), None, "{label}");
        // A first tap on one card is no confirmation of another move.
        assert_eq!(tapped(&scene, &["Your card 1", label]), None, "{label}");
        assert_eq!(tapped(&scene, &[label, label]), Some(mv));
        assert_eq!(tapped(&scene, &[label, button]), Some(mv));
    }
    assert_eq!(tapped(&scene, &["Cambio"]), None);
    assert_eq!(tapped(&scene, &["Cambio", "Call Cambio"]), Some(Move::Cambio));
    assert_eq!(tapped(&scene, &["Cambio", "Back", "The pile", "The pile"]), Some(Move::Discard));
}

#[test]
fn a_switch_is_tapped_card_by_card_and_the_first_can_be_changed() {
    let mut scene = against_the_captain("", "JD");
    scene.play(["discard"]);
    let (theirs, switch) = ("The Captain's card 4", |own| Some(Move::Switch(own, at(1, 4))));
    assert_eq!(tapped(&scene, &["Your card 1", theirs]), None);
    assert_eq!(tapped(&scene, &["Your card 1", theirs, theirs]), switch(1));
    assert_eq!(tapped(&scene, &["Your card 1", theirs, "Your card 3", theirs, theirs]), switch(3));
    assert_eq!(tapped(&scene, &["Your card 1", "Your card 1", "Skip"]), None);
    assert_eq!(tapped(&scene, &["Your card 1", "Your card 1", "Skip", "Skip"]), Some(Move::Skip));
}

#[test]
fn in_a_window_a_stick_takes_two_taps_and_a_skip_one() {
    let scene = six_friends();
    assert_eq!(tapped(&scene, &["Cy's card 2"]), None);
    assert_eq!(tapped(&scene, &["Cy's card 2"; 2]), Some(Move::Stick(at(2, 2))));
    assert_eq!(tapped(&scene, &["Cy's card 2", "Skip"]), Some(Move::Skip));
}

#[test]
fn only_what_can_be_played_can_be_tapped() {
    let mut scene = against_the_captain("", "9D");
    assert!(Viewing::<CambioScreen>::new(&scene, Some(1)).targets().is_empty());
    assert!(Viewing::<CambioScreen>::new(&scene, None).targets().is_empty());
    let mut cards = Viewing::<CambioScreen>::new(scene.play(["discard"]), Some(0)).targets();
    cards.retain(|label| label.starts_with("Your") || label.starts_with("The"));
    assert_eq!(cards, [1, 2, 3, 4].map(|position| format!("The Captain's card {position}")));
}

#[test]
fn the_pictures_are_the_same_whatever_lies_face_down() {
    let scene = against_the_captain("", "7H");
    let mut other = against_the_captain("", "7H");
    other.run.game.board.hands.all_mut().for_each(|held| held.card = Card::JOKER);
    for size in AREAS {
        let [pictures, others] = [&scene, &other].map(|scene| {
            let mut viewing = Viewing::<CambioScreen>::new(scene, Some(0));
            viewing.size = size;
            viewing.pictures()
        });
        assert!(pictures.len() >= 10 && pictures == others, "{size:?}");
    }
}

#[test]
fn every_card_has_a_picture_of_its_own() {
    let outline = pictures::Outline { width: 70.0, height: 90.0, gap: 10.0 };
    let inks = pictures::Inks { ground: PANEL, pattern: WOOD, text: WOOD };
    let fronts = Card::kinds().map(|card| pictures::front(outline, inks, Some(10), card));
    let all: HashSet<String> = fronts.chain([pictures::back(outline, inks, Some(10))]).collect();
    assert_eq!(all.len(), 54);
    all.iter().for_each(|svg| crate::term::check_svg(svg).unwrap());
}

#[test]
fn no_question_is_cut_on_the_smallest_screen() {
    let small =
        |viewing: &Viewing<CambioScreen>| text_of(&viewing.frame(40, 17, DisplayMode::default()));
    let mut scene = against_the_captain("rules=full", "KS");
    let mut viewing = Viewing::<CambioScreen>::new(&scene, Some(0));
    viewing.showing = Some((1, 0));
    assert!(small(&viewing).contains("down."));
    viewing.showing = None;
    assert!(small(&viewing).contains("switch.") && small(&viewing).contains("Cambio"));
    viewing.press([Key::Char('5')]);
    assert!(small(&viewing).contains("tie."));
    for (words, last_word) in [("discard", "switch."), ("peek 1", "unseen."), ("skip", "penalty.")]
    {
        let shown = small(&Viewing::new(scene.play([words]), Some(0)));
        assert!(shown.contains(last_word) && shown.contains("Skip"), "{shown}");
    }
    let mut scene = against_the_captain("", "3S JD");
    let mut viewing = Viewing::new(scene.play(["discard", "discard", "switch 1 wren 4"]), Some(0));
    viewing.showing = Some((0, 0));
    assert!(small(&viewing).contains("switches") && small(&viewing).contains("4."));

    let scene = six_friends();
    let mut viewing = Viewing::<CambioScreen>::new(&scene, Some(0));
    viewing.tap(["Bartholomew Pike's card 2"]);
    assert!(small(&viewing).contains("2?"), "{}", small(&viewing));
}

#[test]
fn events_missed_in_a_drop_show_the_seen_cards_and_do_not_move_the_drawn_one() {
    let mut scene = against_the_captain("", "3S 2C 7H");
    let mut missed = scene.told.clone();
    for words in ["discard", "swap 1"] {
        missed.extend(scene.play([words]).told.clone());
    }
    missed.retain(|told| told.audience.includes(Some(0).into()));
    let swap = missed.iter().position(|told| matches!(told.event, Event::Swap { .. })).unwrap();
    (scene.before, scene.told) = ((*scene).clone(), missed);
    assert!(["Q♠", "2♥"].iter().all(|card| shown(&scene, Some((1, 0))).contains(card)));
    assert!((0..MOVING_BEATS + 2).all(|beat| !shown(&scene, Some((swap, beat))).contains("7♥")));
    assert!(shown(&scene, None).contains("7♥") && !shown(&scene, None).contains("Q♠"));
}

/// Wren holds 9, 4, a queen and 2, and the Captain has thrown a five.
fn a_turn_of_a_match() -> Scene<Cambio> {
    let mut scene = against_the_captain("match", "6D 3C 6H");
    scene.play(["draw", "discard", "draw", "swap 4"]);
    scene
}

#[test]
fn a_match_at_every_size() {
    insta::assert_snapshot!(
        Viewing::<CambioScreen>::new(&a_turn_of_a_match(), Some(0)).at_all_sizes()
    );
}

#[test]
fn a_turn_of_a_match_starts_by_keys_or_by_taps() {
    let scene = a_turn_of_a_match();
    for (keys, mv) in [("enter", Move::Draw), ("3", Move::Take(3)), ("5 enter", Move::Cambio)] {
        assert_eq!(made(&scene, keys), Some(mv));
    }
    assert_eq!(made(&scene, "up right down enter"), Some(Move::Draw));
    assert_eq!(tapped(&scene, &["The deck"]), Some(Move::Draw));
    assert_eq!(tapped(&scene, &["Your card 3"]), None);
    assert_eq!(tapped(&scene, &["Your card 3"; 2]), Some(Move::Take(3)));
}

#[test]
fn the_scores_of_a_deal_wait_for_a_key_and_the_next_deal_starts_face_down() {
    let mut scene = a_turn_of_a_match();
    scene.play(["cambio", "draw", "discard"]);
    let beats = CambioScreen::beats(&scene.told[1].event, Some(0));
    assert_eq!(beats.last(), Some(&Beat::Hold));
    let mut viewing = Viewing::<CambioScreen>::new(&scene, Some(0));
    viewing.showing = Some((1, beats.len() - 1));
    for (width, height) in AREAS {
        let shown = text_of(&viewing.frame(width, height, DisplayMode::default()));
        assert!(shown.contains("The call fails") && shown.contains("Captain +16 = 16"), "{shown}");
    }
    let dealt = shown(&scene, Some((2, 0)));
    assert!(dealt.contains("Captain (16)") && !dealt.contains('♠'), "{dealt}");
}
