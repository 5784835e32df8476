//! The screen in each of its states, its keys, and what it costs to send.

use super::super::deck::BUILT_IN;
use super::super::tests::{occupants, people};
use super::*;
use crate::engine::scene::Scene;
use crate::engine::{Chance, Names};
use crate::term::snapshot::{Viewing, text_of};
use crate::term::{Colours, DisplayMode, Speech};

/// The room that the game has at 80x24, at 40x20, on a phone at 44x38, and at 200x60.
const SIZES: [(u16, u16); 4] = [(80, 21), (40, 17), (44, 34), (152, 56)];

fn at_all_sizes(viewing: &Viewing<DixitScreen>) -> String {
    SIZES.map(|size| format!("{}x{}\n{}\n", size.0, size.1, shown(viewing, size))).concat()
}

fn shown(viewing: &Viewing<DixitScreen>, (width, height): (u16, u16)) -> String {
    text_of(&viewing.frame(width, height, DisplayMode::default()))
}

/// The label by which the card at `position` is tapped.
fn card(viewing: &Viewing<DixitScreen>, position: usize) -> String {
    let is_it = |label: &String| label.starts_with(&format!("Card {position}:"));
    viewing.targets().into_iter().find(is_it).unwrap()
}

fn tap_cards(viewing: &mut Viewing<DixitScreen>, positions: &[usize]) -> Intent<Dixit> {
    let labels = Vec::from_iter(positions.iter().map(|&position| card(viewing, position)));
    viewing.tap(labels.iter().map(String::as_str))
}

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
    insta::assert_snapshot!(at_all_sizes(&viewing));
}

#[test]
fn a_vote_at_a_full_table() {
    let mut scene = eight();
    scene.lay_out("what the tide brought in on the morning after that").play(["vote 1", "vote 2"]);
    insta::assert_snapshot!(at_all_sizes(&Viewing::new(&scene, Some(3))));
}

#[test]
fn a_reveal() {
    let mut scene = three();
    scene.play(["offer 1", "offer 1", "vote 3", "vote 1"]);
    let mut viewing = Viewing::<DixitScreen>::new(&scene, Some(0));
    viewing.showing = Some((0, 1));
    insta::assert_snapshot!(at_all_sizes(&viewing));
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
        let mut clear = shown.lines().take(usize::from(height - RESULT_ROWS));
        assert!(clear.any(|row| row.contains("Hal") && row.contains("chose 3")), "{shown}");
    }
}

#[test]
fn a_phone_shows_the_winners_parting_words_whole() {
    let mut scene = people("goal=5", 4);
    let mut viewing = Viewing::<DixitScreen>::new(scene.round("far", &[1, 2, 2]), Some(0));
    let text = "I saw it end like this. There were more fish. If we start at once, we may get the same dream.";
    viewing.speech = Some(Speech { seat: 1, text: text.into(), teaching: false });
    let shown = shown(&viewing, (44, 34));
    assert!(shown.contains("I saw it end") && shown.contains("dream."), "{shown}");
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

#[test]
fn one_tap_picks_a_card_and_a_second_plays_it() {
    for size in SIZES {
        let mut scene = three();
        let tap = |scene: &_, positions: &[usize]| {
            let mut viewing = Viewing::<DixitScreen>::new(scene, Some(0));
            viewing.size = size;
            tap_cards(&mut viewing, positions)
        };
        assert_eq!(made(tap(&scene, &[1])), None, "the card that is large to begin with");
        assert_eq!(made(tap(&scene, &[1, 4])), None);
        assert_eq!(made(tap(&scene, &[1, 4, 4])), Some(Move::Offer(4)));
        scene.play(["offer 1", "offer 1"]);
        assert_eq!(made(tap(&scene, &[1, 1])), None, "one's own card");
        assert_eq!(made(tap(&scene, &[3, 3])), Some(Move::Vote(3)));
        scene.play(["vote 2", "vote 1"]);
        assert!(matches!(tap(&scene, &[6, 6]), Intent::Type { prefix, .. } if prefix == "tell 6 "));
    }
}

#[test]
fn the_button_plays_a_picked_card_at_once_and_any_other_at_the_second_tap() {
    let scene = three();
    let mut viewing = Viewing::<DixitScreen>::new(&scene, Some(0));
    assert_eq!(made(viewing.tap(["Offer card 1"])), None);
    assert_eq!(made(viewing.tap(["Offer card 1"])), Some(Move::Offer(1)));
    tap_cards(&mut viewing, &[5]);
    assert!(shown(&viewing, (44, 34)).contains("offer 5?"));
    assert_eq!(made(viewing.tap(["Offer card 5"])), Some(Move::Offer(5)));
}

#[test]
fn a_tap_on_the_scores_shows_the_last_round_and_another_goes_back() {
    let mut scene = people("", 3);
    scene.round("far", &[1, 1]).play(["tell 1 near"]);
    for size in SIZES {
        let mut viewing = Viewing::<DixitScreen>::new(&scene, Some(0));
        viewing.size = size;
        viewing.tap(["Scores: show the last round"]);
        assert!(shown(&viewing, size).contains("Everyone found it"));
        viewing.tap(["Back to this round"]);
        assert!(shown(&viewing, size).contains("\"near\""));
    }
}

#[test]
fn a_frame_holds_the_pictures_of_the_viewers_own_cards_and_of_no_others() {
    let mut scene = three();
    let cards_shown = |scene: &_, me, size| {
        let mut viewing = Viewing::<DixitScreen>::new(scene, me);
        viewing.size = size;
        let placed = viewing.pictures();
        let is_placed =
            |svg: &str| placed.iter().any(|placement| placement.picture.svg() == Some(svg));
        Vec::from_iter((1..=BUILT_IN.len()).filter(|n| is_placed(&BUILT_IN[n - 1].picture)))
    };
    scene.attempt(1, "offer 2").unwrap();
    for size in SIZES {
        assert_eq!(cards_shown(&scene, Some(0), size), [1, 2, 3, 4, 5, 6]);
        assert_eq!(cards_shown(&scene, Some(1), size), [7, 8, 9, 10, 11, 12]);
        assert_eq!(cards_shown(&scene, None, size), [0; 0]);
    }
    scene.play(["offer 4"]);
    for (size, me) in SIZES.into_iter().flat_map(|size| [(size, Some(0)), (size, None)]) {
        assert_eq!(cards_shown(&scene, me, size), [4, 8, 15]);
    }
}

#[test]
fn the_cards_grow_with_a_tall_screen_and_a_large_one() {
    let scene = three();
    let mut viewing = Viewing::<DixitScreen>::new(&scene, Some(0));
    for (size, small, large, portraits) in [((44, 34), 7, 13, 0), ((152, 56), 13, 32, 3)] {
        viewing.size = size;
        let mut heights = Vec::from_iter(viewing.pictures().iter().map(|it| it.area.height));
        heights.sort_by(|a, b| b.cmp(a));
        assert_eq!(heights.len(), 7 + portraits);
        assert!(heights[0] >= large && heights[6] >= small, "{heights:?}");
    }
}

#[test]
fn at_40_columns_no_clue_caption_or_score_is_cut() {
    let squeezed = |text: &str| text.replace(char::is_whitespace, "").replace("30s", "");
    let longest = [["wanderings"; 9].join(" "), "夢".repeat(100)];
    for (clue, size) in longest.iter().flat_map(|clue| [(clue, (40, 17)), (clue, (40, 34))]) {
        let mut scene = eight();
        scene.lay_out(clue);
        let mut viewing = Viewing::<DixitScreen>::new(&scene, Some(3));
        for (digit, card) in ('1'..).zip(scene.seen_by(3).laid) {
            viewing.press([Key::Char(digit)]);
            let shown = shown(&viewing, size);
            let whole = |text: &str| squeezed(&shown).contains(&squeezed(text));
            assert!(whole(clue) && whole(&card.caption) && whole("Hal 0"), "{shown}");
        }
        scene.play(["vote 1", "vote 1", "vote 2", "vote 2", "vote 2", "vote 2", "vote 2"]);
        let mut viewing = Viewing::<DixitScreen>::new(&scene, Some(3));
        viewing.showing = Some((0, 1));
        let shown = shown(&viewing, size);
        let whole = |text: &str| squeezed(&shown).contains(&squeezed(text));
        assert!(
            whole(clue) && whole("found it +3 +5 decoy 8") && whole("8 Hal chose 2"),
            "{shown}"
        );
    }
}
