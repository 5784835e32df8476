//! Real pictures: what is sent is decoded, and compared with the cards.

use tavern::term::Picture;

use super::graphics::{Graphical, Image, Shown};
use crate::harness::photos::{jpeg, pixels};
use crate::harness::*;

const SIXEL: &str = "\x1b[?62;4c";
const KITTY: &str = "\x1b_Gi=31;OK\x1b\\\x1b[?62;c";
/// A hand of six, and one of them large.
const PICTURES: usize = 7;

/// The traveler's first turn at Dixit, on a terminal that gives this answer once it is shown cells.
fn dixit(tavern: &Tavern, answer: &str) -> (Graphical, Vec<Shown>) {
    let mut terminal = Graphical::new(tavern, (80, 24), "dixit easy easy easy seconds=300");
    // The keys also dismiss any notice that lies over the cards.
    two_frames(terminal.see("Your turn"));
    assert_eq!(terminal.received, 0);
    terminal.client.send(answer);
    let hand = whole_hand(&mut terminal);
    (terminal, hand)
}

#[track_caller]
fn whole_hand(terminal: &mut Graphical) -> Vec<Shown> {
    terminal.until(|it| it.pictures().is_some_and(|all| all.len() == PICTURES)).pictures().unwrap()
}

/// Opens the line for a command and closes it, which takes two frames that move no picture.
fn two_frames(terminal: &mut Graphical) {
    terminal.client.send("/xyzzy");
    terminal.see("xyzzy").client.send(ESC);
    terminal.until(|it| !it.shows("xyzzy"));
}

fn deck() -> Vec<Picture> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/dixit")).unwrap();
    let files = folder.map(|entry| entry.unwrap().path());
    let svgs = files.filter(|file| file.extension().is_some_and(|kind| kind == "svg"));
    svgs.map(|file| Picture::of(&std::fs::read_to_string(file).unwrap())).collect()
}

/// The mean difference in a channel, out of 255, over every 97th byte.
fn difference(image: &Image, card: &Picture) -> f64 {
    let pixmap = card.pixels(image.width as u32, image.height as u32, [18; 3]).unwrap();
    let pairs = image.rgba.iter().zip(pixmap.data()).step_by(97);
    let count = pairs.len() as f64;
    pairs.map(|(sent, meant)| f64::from(sent.abs_diff(*meant))).sum::<f64>() / count
}

#[test]
fn what_is_sent_decodes_to_the_six_cards_of_the_hand() {
    let deck = deck();
    for (answer, tolerance) in [(SIXEL, 2.0), (KITTY, 0.0)] {
        let (_, hand) = dixit(&Tavern::start(), answer);
        let card = |shown: &Shown| {
            deck.iter().position(|card| difference(&shown.image, card) <= tolerance)
        };
        let cards = hand.iter().map(|shown| card(shown).expect("it is a card of the deck"));
        assert_eq!(std::collections::HashSet::<usize>::from_iter(cards).len(), 6);
    }
}

#[test]
fn a_screen_of_dixit_is_under_80_kb_as_sixel() {
    let tavern = Tavern::start();
    let (mut terminal, _) = dixit(&tavern, SIXEL);
    // On the largest screen the four players have portraits too.
    for (size, pictures) in [((200, 60), PICTURES + 4), ((120, 36), PICTURES), ((80, 24), PICTURES)]
    {
        let (bytes, received) = (terminal.client.output.len(), terminal.received);
        terminal.resize(size.0, size.1);
        terminal.until(|it| it.received == received + pictures);
        let bytes = terminal.client.output.len() - bytes;
        println!("{size:?}: {bytes} bytes");
        assert!(bytes < 80_000, "{bytes} bytes at {size:?}");
    }
}

#[test]
fn a_picture_is_not_sent_again_for_a_tick_or_a_moved_cursor() {
    for (answer, for_coming_back) in [(SIXEL, 1), (KITTY, 0)] {
        let tavern = Tavern::start();
        let (mut terminal, hand) = dixit(&tavern, answer);
        let before = terminal.text.screen().contents();
        terminal.until(|it| it.text.screen().contents() != before);
        two_frames(&mut terminal);
        assert_eq!(terminal.received, PICTURES);
        terminal.client.send(RIGHT);
        terminal.until(|it| it.received > PICTURES);
        assert!(whole_hand(&mut terminal) != hand);
        terminal.client.send(LEFT);
        terminal.until(|it| it.pictures().as_ref() == Some(&hand));
        two_frames(&mut terminal);
        assert_eq!(terminal.received, PICTURES + 1 + for_coming_back);
    }
}

#[test]
fn nothing_is_left_under_a_menu_after_ctrl_l_or_a_resize_or_in_the_shell() {
    for answer in [SIXEL, KITTY] {
        let tavern = Tavern::start();
        let (mut terminal, hand) = dixit(&tavern, answer);
        terminal.client.send(ESC);
        terminal.see("Resign").until(|it| it.pictures().is_some_and(|all| all.len() < PICTURES));
        terminal.client.send(ESC);
        terminal.until(|it| it.pictures().as_ref() == Some(&hand));

        let received = terminal.received;
        terminal.client.send("\x0c");
        terminal.until(|it| it.received > received && it.pictures().as_ref() == Some(&hand));

        terminal.resize(120, 36);
        let is_new =
            |all: Vec<Shown>| all.len() == PICTURES && !all.iter().any(|it| hand.contains(it));
        terminal.until(|it| it.pictures().is_some_and(is_new));

        terminal.client.send("/display pictures=cells\r");
        terminal.until(|it| it.pictures().is_some_and(|all| all.is_empty()) && it.shows("▄"));
        terminal.client.send("/display pictures=auto\r");
        whole_hand(&mut terminal);

        terminal.client.send("\x03");
        while terminal.receive() {}
        assert!(terminal.pictures().is_some_and(|all| all.is_empty()) && terminal.kept.is_empty());
    }
}

#[test]
fn a_screen_of_photographs_keeps_their_proportions_in_a_modest_size() {
    // Slopes of colour under heavy grain, twice as wide as high, and nowhere dark.
    let size = (480, 240);
    let grain = |x: u32, y: u32| (x * 7919 + y * 104_729).wrapping_pow(2) >> 9 & 31;
    let shade = |x, y| [220, x / 3, y * 3 / 4].map(|level| (level + grain(x, y)) as u8);
    let photo = jpeg(&pixels(size, shade), size, 1);
    for answer in [SIXEL, KITTY] {
        let tavern = Tavern::start();
        (0..18).for_each(|card| tavern.write(&format!("decks/mine/{card}.jpg"), &photo));
        let mut terminal =
            Graphical::new(&tavern, (80, 24), "dixit deck=mine easy easy seconds=300");
        two_frames(terminal.see("Your turn"));
        let before = terminal.client.output.len();
        terminal.client.send(answer);
        for Shown { image, .. } in whole_hand(&mut terminal) {
            let is_lit = |row: &&[u8]| row[4 * (image.width / 2)] > 100;
            let rows = image.rgba.chunks(4 * image.width).filter(is_lit).count();
            assert!(rows.abs_diff(image.width / 2) <= 1, "{rows} rows by {}", image.width);
        }
        let bytes = terminal.client.output.len() - before;
        println!("{bytes} bytes");
        assert!(answer == KITTY || bytes < 200_000, "{bytes} bytes");
    }
}
