//! The screen, as snapshots and under keys and taps.

use insta::assert_snapshot;

use super::SwindlestonesScreen;
use crate::engine::scene::Scene;
use crate::engine::{Chance, Game, Names, Occupant, Words};
use crate::games::swindlestones::rules::Swindlestones;
use crate::games::swindlestones::tests::{bot, dealt, dealt_among};
use crate::term::Key::{Char, Down, Enter, Left, Right, Up};
use crate::term::snapshot::{SIZES, Viewing, text_of};
use crate::term::{DisplayMode, Encoder, Intent, Key, Screen, Speech, check_svg};

/// The places of a call's events in its step.
const CALL: usize = 0;
const REVEAL: usize = 1;
const LOSS: usize = 2;

/// The room on phones of three heights and on one turned, in a desktop's browser, and at 200x60.
const OTHER_SIZES: [(u16, u16); 6] = [(44, 41), (44, 34), (44, 26), (88, 18), (98, 37), (152, 56)];

fn against_the_old_man(hands: &[&str]) -> Scene<Swindlestones> {
    let occupants = [Occupant::Person, bot("classic")];
    let mut game = dealt_among(&occupants, hands);
    game.names = Names::new(["Wren", "Old Man"].map(String::from).into_iter().zip(occupants));
    game
}

/// Wren is to answer 3 gold.
fn mid_round() -> Scene<Swindlestones> {
    let mut game = against_the_old_man(&["CSGGD", "CCSGG", "DDDD", "DDDDD"]);
    game.play(["2 silver", "2 gold", "3 gold"]);
    game
}

fn full_table() -> Scene<Swindlestones> {
    let mut game = Scene::<Swindlestones>::new("dice=8", 6, Chance::seeded(1));
    let names = ["Wren", "Bartholomew Oaks", "Cy", "Di", "Wilhelmina Frost", "Flo"];
    game.names = Names::new(names.map(|name| (name.into(), Occupant::Person)));
    game.play(["9 gold", "10 copper", "10 diamond", "11 silver", "12 gold", "12 diamond"]);
    game
}

fn showing(
    game: &Scene<Swindlestones>,
    event: usize,
    beat: usize,
) -> Viewing<'_, SwindlestonesScreen> {
    let mut viewing = Viewing::new(game, Some(0));
    viewing.showing = Some((event, beat));
    viewing
}

fn text(viewing: &Viewing<SwindlestonesScreen>, (width, height): (u16, u16)) -> String {
    text_of(&viewing.frame(width, height, DisplayMode::default()))
}

/// The move that these keys make, in words.
fn after_keys<const N: usize>(game: &Scene<Swindlestones>, keys: [Key; N]) -> String {
    in_words(game, Viewing::<SwindlestonesScreen>::new(game, Some(0)).press(keys))
}

/// The move that these taps make, which must be the same at every size.
fn after_taps<const N: usize>(game: &Scene<Swindlestones>, labels: [&str; N]) -> String {
    let mut moves = Vec::from_iter(every_size().map(|size| {
        let mut viewing = Viewing::<SwindlestonesScreen>::new(game, Some(0));
        viewing.size = size;
        in_words(game, viewing.tap(labels))
    }));
    moves.dedup();
    moves.join(" or ")
}

fn every_size() -> impl Iterator<Item = (u16, u16)> {
    SIZES.into_iter().chain(OTHER_SIZES)
}

fn at_other_sizes(viewing: &Viewing<SwindlestonesScreen>) -> String {
    let one = |size @ (width, height)| format!("{width}x{height}\n{}\n", text(viewing, size));
    OTHER_SIZES.map(one).concat()
}

fn in_words(game: &Scene<Swindlestones>, intent: Intent<Swindlestones>) -> String {
    match intent {
        Intent::Move(mv) => Swindlestones::spell(&mv, &game.names),
        Intent::Type { prefix, text, .. } => format!("typing {prefix}{text}"),
        Intent::Nothing => "nothing".into(),
    }
}

#[test]
fn a_turn() {
    let game = mid_round();
    let mut viewing = Viewing::<SwindlestonesScreen>::new(&game, Some(0));
    let text = "Three gold. And when have I ever lied to you, friend? Today, I mean.".into();
    viewing.speech = Some(Speech { seat: 1, text, teaching: false });
    assert_snapshot!(viewing.at_all_sizes());
}

#[test]
fn a_count_under_way() {
    assert_snapshot!(showing(mid_round().play(["call"]), REVEAL, 3).at_all_sizes());
}

#[test]
fn a_full_table_to_a_watcher() {
    assert_snapshot!(Viewing::<SwindlestonesScreen>::new(&full_table(), None).at_all_sizes());
}

#[test]
fn a_full_table_revealed() {
    assert_snapshot!(showing(full_table().play(["call"]), LOSS, 0).at_all_sizes());
}

#[test]
fn the_end_stands_on_the_view_alone_and_above_the_result() {
    let mut game = against_the_old_man(&["G", "S"]);
    game.play(["1 copper", "call"]);
    let viewing = Viewing::<SwindlestonesScreen>::new(&game, Some(0));
    for size in SIZES {
        assert!(text(&viewing, size).split('\n').rev().take(5).all(str::is_empty));
    }
    assert_snapshot!(viewing.at_all_sizes());
}

#[test]
fn every_die_of_a_full_table_is_on_show_at_any_size() {
    let game = full_table();
    let watching = Viewing::<SwindlestonesScreen>::new(&game, None);
    for width in [40, 44, 59, 71, 72, 80, 98, 110, 152, 200] {
        for height in [17, 18, 21, 22, 24, 25, 26, 30, 34, 37, 42, 46, 57] {
            let shown = text(&watching, (width, height));
            assert_eq!(shown.matches(['?', '■']).count(), 48, "{width}x{height}\n{shown}");
        }
    }
}

#[test]
fn the_dice_are_counted_one_by_one_and_nothing_is_spoiled() {
    let mut game = mid_round();
    game.play(["call"]);
    assert_eq!(text(&showing(&game, CALL, 0), SIZES[0]).matches('?').count(), 5);
    assert_eq!(SwindlestonesScreen::beats(&game.told[REVEAL].event, Some(0)).len(), 5);
    for counted in 0..=4 {
        let shown = text(&showing(&game, REVEAL, counted), SIZES[0]);
        assert!(shown.contains(&format!("found {counted}")), "{shown}");
        assert_eq!(shown.matches(" G ").count(), 4 - counted, "{shown}");
        assert!(!shown.contains("True") && !shown.contains("4 dice"), "{shown}");
    }
    assert!(text(&showing(&game, LOSS, 0), SIZES[0]).contains("You lose a die"));
}

#[test]
fn a_new_round_recalls_the_last() {
    let mut game = mid_round();
    game.play(["call"]);
    for size in SIZES {
        let shown = text(&Viewing::new(&game, Some(0)), size);
        assert!(["Last round", "bid 3 gold", "found 4"].iter().all(|part| shown.contains(part)));
    }
}

#[test]
fn the_picker_starts_on_the_lowest_bid_and_offers_only_legal_ones() {
    let game = mid_round();
    assert_eq!(after_keys(&game, [Enter]), "bid 3 diamond");
    assert_eq!(after_keys(&game, [Down, Down, Enter]), "bid 3 diamond");
    assert_eq!(after_keys(&game, [Left, Enter]), "bid 4 gold");
    assert_eq!(after_keys(&game, [Left, Right, Enter]), "bid 3 diamond");
    assert_eq!(after_keys(&game, [Up, Up, Left, Down, Enter]), "bid 4 gold");
    let mut game = dealt(["C", "G"]);
    assert_eq!(after_keys(&game, [Up, Up, Up, Left, Enter]), "bid 2 diamond");
    game.play(["1 gold", "2 gold"]);
    assert_eq!(after_keys(&game, [Left, Left, Enter]), "bid 2 diamond");
}

#[test]
fn a_call_is_on_the_arrows_and_on_a_letter_once_there_is_a_bid() {
    assert_eq!(after_keys(&mid_round(), [Right, Enter]), "call");
    assert_eq!(after_keys(&mid_round(), [Char('L')]), "call");
    assert_eq!(after_keys(&dealt(["C", "G"]), [Char('l')]), "nothing");
    assert_eq!(after_keys(dealt(["C", "G"]).play(["1 gold", "2 diamond"]), [Enter]), "call");
}

#[test]
fn a_digit_starts_typing_a_bid() {
    assert_eq!(after_keys(&mid_round(), [Char('4')]), "typing bid 4");
}

#[test]
fn moving_the_picker_sends_under_200_bytes() {
    let keys = [Up, Left, Left, Left, Left, Left, Down, Right, Right, Up, Right, Right, Right];
    for (game, (width, height)) in
        [mid_round(), full_table()].iter().flat_map(|game| SIZES.map(|size| (game, size)))
    {
        let (mut viewing, mut encoder) =
            (Viewing::<SwindlestonesScreen>::new(game, Some(0)), Encoder::default());
        let mut paint = |viewing: &Viewing<SwindlestonesScreen>| {
            let (mode, mut bytes) = (DisplayMode::default(), Vec::new());
            encoder.frame(&viewing.draw((width, height), mode).drawing, mode, &mut bytes);
            bytes.len()
        };
        assert!(!game.moves(0).is_empty() && paint(&viewing) > 200);
        for key in &keys {
            viewing.press([key.clone()]);
            let sent = paint(&viewing);
            assert!((1..200).contains(&sent), "{key:?} at {width}x{height} sent {sent} bytes");
        }
    }
}

#[test]
fn a_turn_on_a_phone_and_on_a_large_screen() {
    assert_snapshot!(at_other_sizes(&Viewing::new(&mid_round(), Some(0))));
}

#[test]
fn a_full_table_on_a_phone_and_on_a_large_screen() {
    assert_snapshot!(at_other_sizes(&Viewing::new(&full_table(), Some(0))));
}

#[test]
fn a_bid_is_chosen_by_tapping_a_count_a_metal_or_a_die_and_made_by_one_tap_more() {
    let game = mid_round();
    assert_eq!(after_taps(&game, ["Count 5", "Silver"]), "nothing");
    assert_eq!(after_taps(&game, ["Count 5", "Silver", "Silver"]), "bid 5 silver");
    assert_eq!(after_taps(&game, ["Gold", "Count 6", "Count 6"]), "bid 6 gold");
    assert_eq!(after_taps(&game, ["Your copper", "Your copper"]), "nothing");
    assert_eq!(after_taps(&game, ["Your copper", "Bid 4 copper"]), "bid 4 copper");
    assert_eq!(after_taps(&game, ["Gold", "Count 3", "Bid 3 diamond"]), "bid 3 diamond");
    assert_eq!(after_taps(&game, ["Call", "Call"]), "call");
}

#[test]
fn no_first_tap_makes_a_move() {
    for game in [mid_round(), full_table()] {
        for size in every_size() {
            let viewing = || {
                let mut viewing = Viewing::<SwindlestonesScreen>::new(&game, Some(0));
                viewing.size = size;
                viewing
            };
            for label in viewing().targets() {
                assert_eq!(in_words(&game, viewing().tap([&*label])), "nothing", "{label}");
            }
        }
    }
    assert_eq!(after_taps(&mid_round(), ["Bid 3 diamond", "Bid 3 diamond"]), "bid 3 diamond");
}

#[test]
fn every_count_can_be_reached_by_taps_from_either_end() {
    let game = mid_round();
    for size in every_size() {
        let mut viewing = Viewing::<SwindlestonesScreen>::new(&game, Some(0));
        viewing.size = size;
        for turn_the_page in ["Higher counts", "Lower counts"] {
            let mut seen = viewing.targets();
            while viewing.targets().iter().any(|label| label == turn_the_page) {
                viewing.tap([turn_the_page]);
                seen.extend(viewing.targets());
            }
            let offered = (1..=11).filter(|count| seen.contains(&format!("Count {count}")));
            assert!(offered.eq(3..=10), "{size:?}: {seen:?}");
        }
    }
}

#[test]
fn nothing_can_be_tapped_out_of_turn() {
    let game = mid_round();
    for me in [Some(1), None] {
        assert_eq!(Viewing::<SwindlestonesScreen>::new(&game, me).targets(), [""; 0]);
    }
}

#[test]
fn dice_and_portrait_are_whole_pictures_that_tell_nothing_of_a_hidden_hand() {
    for size in every_size().filter(|&size| size != (40, 17)) {
        let [one, other] = ["CCSGG", "DDDDD"].map(|hidden| {
            let mut game = against_the_old_man(&["CSGGD", hidden]);
            let mut viewing = Viewing::<SwindlestonesScreen>::new(game.play(["3 gold"]), Some(0));
            viewing.size = size;
            viewing.pictures()
        });
        assert_eq!((one.len(), &one), (11, &other), "{size:?}");
        for placed in one {
            assert!(placed.hidden.is_empty() && check_svg(placed.picture.svg().unwrap()).is_ok());
        }
    }
}

#[test]
fn at_40_columns_the_longest_names_and_remarks_are_whole() {
    let words = |columns: usize| "words ".repeat(columns / 6) + &"!".repeat(columns % 6);
    for height in 17..50 {
        for (game, columns, teaching) in [(mid_round(), 120, true), (full_table(), 100, false)] {
            let mut viewing = Viewing::<SwindlestonesScreen>::new(&game, Some(0));
            viewing.speech = Some(Speech { seat: 1, text: words(columns), teaching });
            let shown = text(&viewing, (40, height));
            assert_eq!(shown.matches("words").count(), columns / 6, "{shown}");
            assert!(!shown.contains('…'), "{shown}");
        }
        let mut game = full_table();
        let shown =
            text(&showing(game.play(["40 gold", "41 gold", "call"]), LOSS, 0), (40, height));
        assert!(shown.contains("Bartholomew Oaks loses a die"), "{shown}");
    }
}
