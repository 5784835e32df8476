//! What each parser promises, whatever bytes it is given. `fuzz/` and the seeded tests beside this
//! file both hold it to that.

use tavern::catalog::GAMES;
use tavern::engine::{Chance, Illegal, Names, Occupant, Settings};
use tavern::erased::GameEntry;
use tavern::games::dixit::{parse_card, parse_script};
use tavern::term::{Decoder, Key, text};
use tavern::visit::lines::{Line, Reader, read_json};

const LONGEST_LINE: usize = 64;

/// The first byte says how large the packets are.
fn packets(bytes: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let (size, rest) = bytes.split_first().unwrap_or((&0, &[]));
    rest.chunks(usize::from(*size) + 1)
}

/// No byte is two keys, and after any input and a silence Ctrl-C works.
pub fn keys(bytes: &[u8]) {
    let mut decoder = Decoder::default();
    let mut keys: Vec<Key> = packets(bytes).flat_map(|packet| decoder.feed(packet)).collect();
    if decoder.patience().is_some() {
        keys.extend(decoder.flush());
    }
    assert!(keys.len() <= bytes.len());
    assert!(!keys.iter().any(|key| matches!(key, Key::Char(c) if c.is_ascii_control())));
    assert_eq!(decoder.feed(b"\x03"), [Key::Ctrl('c')]);
}

/// The first line is a game and its options, and the others are moves.
pub fn words(bytes: &[u8]) {
    let (mut piped, mut typed) = (Reader::new(LONGEST_LINE, 4096), Reader::new(LONGEST_LINE, 4096));
    for packet in packets(bytes) {
        piped.feed(packet);
        let echo = String::from_utf8(typed.type_in(packet)).expect("an echo is text");
        assert!(echo.chars().all(|c| text::is_harmless(c) || "\r\n\x08".contains(c)), "{echo:?}");
    }
    assert!(lines(typed).iter().all(|line| line.len() <= LONGEST_LINE));
    let lines = Vec::from_iter(lines(piped).iter().map(|line| text::clean(line)));
    let Some((first, moves)) = lines.split_first() else { return };
    let mut first = first.split(' ');
    let name = first.next();
    if let Some(game) = GAMES.iter().find(|game| Some(game.name) == name)
        && let Err(refusal) = play(game, first, moves)
    {
        assert_fit_to_show(&refusal.0);
    }
}

fn lines(mut reader: Reader) -> Vec<String> {
    reader.end();
    let text = |line| if let Line::Text(text) = line { Some(text) } else { None };
    std::iter::from_fn(|| reader.next_line()).filter_map(text).collect()
}

/// A move has one spelling, and one that is refused changes nothing.
fn play<'a>(
    game: &GameEntry,
    options: impl Iterator<Item = &'a str>,
    moves: &[String],
) -> Result<(), Illegal> {
    let settings = Settings::parse(options, game.options)?;
    let spelt = settings.words();
    assert_eq!(Settings::parse(spelt.iter().map(String::as_str), game.options)?, settings);
    let options = game.rules.options(&settings)?;
    let occupants = vec![Occupant::Person; *game.seats.start()];
    game.rules.terms(&options, &occupants)?;
    let mut chance = Chance::seeded(1);
    let names = Names::stand_ins(&occupants);
    let (mut play, _) = game.rules.start(&options, &names, &mut chance)?;
    for words in moves {
        let seat = (0..occupants.len()).find(|&seat| !play.moves(seat).is_empty()).unwrap_or(0);
        let spell = |words: &str| game.rules.spell(words, &names.seen_from(Some(seat)));
        match spell(words) {
            Ok(spelt) => assert_eq!(spell(&spelt).as_ref(), Ok(&spelt), "{words}"),
            Err(refusal) => {
                assert_fit_to_show(&refusal.0);
                continue;
            }
        }
        let before = play.fork();
        if let Err(refusal) = play.apply(seat, words, &mut chance) {
            assert_fit_to_show(&refusal.0);
            assert_eq!(play.all_hands(), before.all_hands(), "{words}");
            assert_eq!(play.moves(seat), before.moves(seat), "{words}");
        }
    }
    Ok(())
}

/// What is read can be written and read again, and a refusal shows a line that would work.
pub fn json(bytes: &[u8]) {
    match read_json(&String::from_utf8_lossy(bytes)) {
        Ok((words, prompt)) => {
            let again = serde_json::json!({ "do": words, "prompt": prompt }).to_string();
            assert_eq!(read_json(&again), Ok((words, prompt)));
        }
        Err(refusal) => assert!(refusal.text.contains(r#"{"do":"help"}"#)),
    }
}

pub fn scripts(bytes: &[u8]) {
    let file = String::from_utf8_lossy(bytes);
    if let Err(fault) = parse_script(&file) {
        assert_in(&file, fault.line, &fault.why);
    }
}

pub fn cards(bytes: &[u8]) {
    let file = String::from_utf8_lossy(bytes);
    match parse_card(&file) {
        Ok(card) => {
            let caption = Vec::from_iter(Some(card.caption).filter(|words| !words.is_empty()));
            let all = [caption, card.tags, card.readings, card.clues].concat();
            all.iter().for_each(|words| assert_fit_to_show(words));
        }
        Err(fault) => assert_in(&file, fault.line, &fault.why),
    }
}

fn assert_in(file: &str, line: usize, why: &str) {
    assert!((1..=file.lines().count() + 1).contains(&line), "line {line}");
    assert_fit_to_show(why);
}

#[track_caller]
fn assert_fit_to_show(words: &str) {
    assert!(!words.is_empty() && words.chars().all(text::is_harmless), "{words:?}");
}
