//! The built-in deck, and the cards and scripts that hosts type.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::super::deck::BUILT_IN;
use super::super::script::Role;
use super::super::script::load::BUILT_IN_STUDY as STUDY;
use super::super::{Options, View, parse_card, parse_script};
use super::*;
use crate::engine::{GameDirs, Illegal, Listing, Resources, Settings};
use crate::term::check_svg;

const CARD: &str = "caption = \"A red square\"\ntags = [\"red\"]\nclues = [\"stop\"]\n";
const PICTURE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">
<path fill="red" d="M0 0h1v1H0z"/></svg>"#;

/// `text` with each kind of line end, in each encoding that editors offer for any language.
fn as_editors_save(text: &str) -> Vec<Vec<u8>> {
    let encodings = |line_end| {
        let plain = text.replace('\n', line_end);
        let marked = format!("\u{feff}{plain}");
        let utf16 = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect();
        [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), marked.clone().into(), plain.into()]
    };
    ["\n", "\r\n", "\r"].into_iter().flat_map(encodings).collect()
}

/// The options of `deck=mine`: 18 red squares, with one file then overwritten or added.
fn own_deck(file: &str, contents: impl AsRef<[u8]>) -> Result<Options, Illegal> {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("decks/mine");
    fs::create_dir_all(&folder).unwrap();
    for card in 'a'..='r' {
        fs::write(folder.join(format!("{card}.toml")), CARD).unwrap();
        fs::write(folder.join(format!("{card}.svg")), PICTURE).unwrap();
    }
    fs::write(folder.join(file), contents).unwrap();
    options_in(home.path(), "deck=mine")
}

/// The options of `script=mine`.
fn own_script(contents: impl AsRef<[u8]>) -> Result<Options, Illegal> {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("scripts")).unwrap();
    fs::write(home.path().join("scripts/mine.toml"), contents).unwrap();
    options_in(home.path(), "script=mine")
}

fn options_in(home: &Path, option: &str) -> Result<Options, Illegal> {
    let resources = Resources::new(&GameDirs { home: Some(home.into()), model_dir: None });
    Dixit::options(&Settings::parse([option], Dixit::OPTIONS)?, &resources)
}

#[test]
fn every_built_in_card_is_whole() {
    assert_eq!(BUILT_IN.len(), 168);
    for (number, card) in (1..).zip(BUILT_IN.iter()) {
        assert!(card.id.starts_with(&format!("{number:02}-")), "{card:?} is card {number}");
        assert_eq!(check_svg(&card.picture), Ok(()), "{card:?}");
        assert!(card.tags.len() >= 8 && (6..=8).contains(&card.clues.len()), "{card:?}");
    }
}

#[test]
fn a_stored_game_and_an_older_script_keep_the_first_84_cards() {
    let options = Options::without_script(&Settings::default(), &Default::default()).unwrap();
    let mut stored = serde_json::to_value(options).unwrap();
    let size = |stored| serde_json::from_value::<Options>(stored).unwrap().cards().len();
    assert_eq!(size(stored.clone()), 168);
    stored.as_object_mut().unwrap().remove("built_in");
    assert_eq!(size(stored), 84);
    // The release put the cards in the order of their ids as text.
    assert!(BUILT_IN[..84].is_sorted_by_key(|card| &card.id));

    assert_eq!(parse_script(STUDY).unwrap().cards().len(), 84);
    let newer = parse_script(&STUDY.replace("[1, 41", "[1, 100")).unwrap();
    let (game, _) = Dixit::start(&newer, &occupants("mpp"), &mut Chance::seeded(0));
    assert!(game.view(Viewer::Seat(0)).hand[1].id.starts_with("100-"));
}

#[test]
fn a_game_with_the_hosts_deck_is_stored_whole_and_one_with_ours_is_small() {
    let options = own_deck("notes.txt", "left alone").unwrap();
    let stored: Options = serde_json::from_value(serde_json::to_value(&options).unwrap()).unwrap();
    let mut chance = Chance::seeded(0);
    let (mut game, _) = Dixit::start(&stored, &occupants("ppp"), &mut chance);
    for seat in 0..3 {
        game.apply(seat, game.moves(seat).remove(0), &mut chance).unwrap();
    }
    let view = serde_json::to_string(&game.view(Viewer::Seat(0))).unwrap();
    let View { hand, laid, .. } = serde_json::from_str(&view).unwrap();
    assert_eq!((hand[0].picture.as_str(), &hand[0].clues[..]), (PICTURE, &["stop".into()][..]));
    assert_eq!((&laid[0].tags[..], laid[0].clues.len()), (&["red".into()][..], 0));
    assert!(Dixit::terms(&options, &occupants("pppp")).unwrap_err().0.contains("need 24 cards"));
    assert!(serde_json::to_string(&parse_script(STUDY).unwrap()).unwrap().len() < 2500);
}

#[test]
fn a_bad_card_is_named_with_its_fault() {
    let fault = |file, contents: &str| own_deck(file, contents).unwrap_err().0;
    let linked = PICTURE.replace("<path", r#"<image href="a.svg"/><path"#);
    for (found, expected) in [
        (
            fault("c.toml", &CARD.replace("tags", "tgas")),
            "mine/c.toml, line 2: unknown field `tgas`",
        ),
        (fault("c.toml", &CARD.replace("\"red\"", "\"\"")), "c.toml, line 2: A tag has 1 to 80"),
        (fault("c.toml", &CARD.replace("stop", &"a ".repeat(11))), "c.toml, line 3: A clue has"),
        (fault("c.svg", "<svg"), "mine/c.svg cannot be shown"),
        (fault("c.svg", &linked), "can load no file or address"),
        (fault("c.toml", &" ".repeat(70_000)), "c.toml is larger than 64 KB"),
        (fault("z.toml", CARD), "mine/z.toml has no picture"),
    ] {
        assert!(found.contains(expected), "{found}");
    }
    let escaped = parse_card(&CARD.replace("A red", "\\u001b[2J\\n")).unwrap();
    assert_eq!(escaped.caption, "[2J square");
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let (script, card) = (STUDY.replace("home", "to the café"), CARD.replace("red", "rosé"));
    let expected = parse_script(&script).unwrap();
    for bytes in as_editors_save(&script) {
        assert_eq!(own_script(bytes).unwrap(), expected);
    }
    for (file, text) in [("c.toml", card.as_str()), ("c.svg", PICTURE)] {
        let expected = own_deck(file, text).unwrap();
        for bytes in as_editors_save(text) {
            assert_eq!(own_deck(file, bytes).unwrap(), expected);
        }
    }
}

#[test]
fn a_picture_without_a_namespace_is_given_one() {
    let bare = PICTURE.replace(r#" xmlns="http://www.w3.org/2000/svg""#, "");
    assert_eq!(own_deck("c.svg", bare).unwrap().deck.unwrap()[2].picture, PICTURE);
}

#[test]
fn latin_1_and_curly_quotes_are_named_as_the_cause() {
    let latin_1 = |text: &str| Vec::from_iter(format!("# café\n{text}").chars().map(|c| c as u8));
    let curly = |text: &str| text.replacen('"', "“", 1).replacen('"', "”", 1);
    for (refusal, file, cause) in [
        (own_script(latin_1(STUDY)), "scripts/mine.toml", "Save it again as UTF-8"),
        (own_deck("c.toml", latin_1(CARD)), "decks/mine/c.toml", "Save it again as UTF-8"),
        (own_script(curly(STUDY)), "scripts/mine.toml, line 2", "curly quote"),
        (own_deck("c.toml", curly(CARD)), "decks/mine/c.toml, line 1", "curly quote"),
    ] {
        let why = refusal.unwrap_err().0;
        assert!(why.starts_with(file) && why.contains(cause), "{why}");
    }
    let quoting = parse_card(&CARD.replace("red square", "“red” square")).unwrap();
    assert_eq!(quoting.caption, "A “red” square");
}

#[test]
fn a_captions_limit_counts_the_letters_that_a_reader_sees() {
    let with_caption = |caption: &str| parse_card(&CARD.replace("A red square", caption));
    for letter in ["a", "夢", "e\u{301}", "กี่"] {
        assert_eq!(with_caption(&letter.repeat(80)).unwrap().caption, letter.repeat(80));
        assert!(with_caption(&letter.repeat(81)).unwrap_err().why.contains("1 to 80 letters"));
    }
}

#[test]
fn a_fault_in_a_script_is_named_with_its_line() {
    for (right, wrong, expected) in [
        ("rounds = 9", "rounds = nine", "line 1: "),
        ("rounds = 9", "rounds = -9", "expected a whole number"),
        ("rounds = 9", "rounds = 0", "line 1: A study has 1 to 100 rounds"),
        ("rounds = 9", "rounds = 10", "line 7: This share needs 15 cards"),
        ("\"host\", ", "", "line 2: Dixit seats 3 to 8, not 2"),
        ("\"host\"", "\"host\", \"bot\"", "line 2: Each of the 4 seats needs a [[share]]"),
        ("\"subject\"", "\"host\"", "line 2: A table has one host"),
        ("\"seer\"", "\"sear\"", "line 3: There is no option sear"),
        ("\"seer\"", "\"deck=none\"", "line 3: There is no folder decks/none"),
        ("[3, 8]", "[4, 8]", "line 4: No bot offers a card in round 4"),
        ("[3, 8]", "[3, \"8\"]", "line 4: expected a whole number"),
        ("[3, 8]", "[8, 3]", "line 4: List stupid rounds"),
        ("[1, 41", "[1, 169", "line 7: There is no card 169"),
        ("[1, 41", "[1, \"41-vulcano\"", "Is it 41-volcano-of-hearts?"),
        ("[17, 63", "[17, 41", "line 16: 41-volcano-of-hearts is dealt twice"),
        ("[61, 69]", "[61]", "line 17: Every share has a stupid card"),
        ("[24, 53]", "[24, 2]", "line 26: 02-whale-in-a-teacup is not in this share"),
        ("[68, 80]", "[68, 1]", "line 8: 01-lighthouse-snail is played twice"),
        ("card = 29", "card = 77", "is due in round 4, so put it among the share's first 9"),
        ("the long way home", " ", "line 10: A clue has 1 to 10 words"),
        ("{ card = 45", "# { card = 45", "line 7: This seat tells 3 times"),
    ] {
        let fault = own_script(STUDY.replacen(right, wrong, 1).replace('\n', "\r\n")).unwrap_err();
        assert!(fault.to_string().contains(expected), "{wrong}: {fault}");
    }
}

#[test]
fn the_manuals_script_is_sound() {
    let manual = include_str!("../../../../docs/studies.md");
    let script = manual.split("```toml\n").nth(1).and_then(|rest| rest.split("```").next());
    plays_to_its_end(&parse_script(&script.unwrap().replace("\"deck=scans\", ", "")).unwrap());
}

fn plays_to_its_end(options: &Options) {
    let script = options.script.as_ref().unwrap();
    let letter = |role: &Role| if *role == Role::Bot { 'm' } else { 'p' };
    let occupants = occupants(&script.roles.iter().map(letter).collect::<String>());
    let mut chance = Chance::seeded(0);
    let (mut game, _) = Dixit::start(options, &occupants, &mut chance);
    while let Some(window) = game.window() {
        match window.seats().first() {
            Some(&seat) => drop(game.apply(seat, game.moves(seat).remove(0), &mut chance).unwrap()),
            None => drop(game.expire(&mut chance)),
        }
    }
    assert_eq!(game.view(Viewer::Watcher).round, script.rounds);
}

/// `text` with a few letters struck out or typed over.
fn mistyped(text: &'static str) -> impl Strategy<Value = String> {
    let slip = (0..text.len(), 0..3usize, "[0-9]{0,2}|[\\[\\]\",=#\n\r]|\\PC");
    prop::collection::vec(slip, 1..3).prop_map(move |slips| {
        let mut letters: Vec<char> = text.chars().collect();
        for (at, lost, typed) in slips {
            letters.splice(at.min(letters.len())..(at + lost).min(letters.len()), typed.chars());
        }
        letters.into_iter().collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_mistyped_script_is_refused_at_one_of_its_lines_or_can_be_played(text in mistyped(STUDY)) {
        match parse_script(&text) {
            Ok(options) => plays_to_its_end(&options),
            Err(fault) => assert!(fault.line <= text.lines().count() + 1 && !fault.why.is_empty()),
        }
    }

    #[test]
    fn a_mistyped_card_is_refused_at_one_of_its_lines_or_is_whole(text in mistyped(CARD)) {
        match parse_card(&text) {
            Ok(card) => assert!(card.tags.iter().chain(&card.clues).all(|words| !words.is_empty())),
            Err(fault) => assert!(fault.line <= text.lines().count() + 1 && !fault.why.is_empty()),
        }
    }
}
