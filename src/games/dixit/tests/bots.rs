//! The bots and the coach, without the model.

use std::collections::BTreeMap;

use rand::SeedableRng;

use super::super::bots::easy;
use super::super::card::Card;
use super::super::cast::PARROT;
use super::super::deck::BUILT_IN;
use super::super::model::matcher::Matcher;
use super::super::resources::DixitResources;
use super::super::view::{Event, Move};
use super::*;
use crate::engine::{Character, Coach, GameDirs, Knowledge, Listing, Resources, Rng, Voice, Words};

fn ask<T>(
    game: &Scene<Dixit>,
    seat: Seat,
    ask: impl FnOnce(&Knowledge<Dixit>, &mut Rng) -> T,
) -> T {
    game.run.consult(seat, |known| ask(known, &mut Rng::seed_from_u64(0)))
}

fn choice(game: &Scene<Dixit>, seat: Seat) -> Move {
    ask(game, seat, easy)
}

#[test]
fn words_are_matched_whatever_their_ending() {
    let mut game = people("", 3);
    assert_eq!(choice(game.play(["tell 1 The SNAILS, unravelling cats"]), 1), Move::Offer(4));
    assert_eq!(choice(game.play(["offer 1", "offer 1"]), 2), Move::Vote(1));
}

#[test]
fn a_listener_does_not_know_a_cards_own_clues() {
    let card = Card { clues: vec!["xyzzy".into()], ..Card::clone(&BUILT_IN[0]) };
    assert_eq!(Matcher::by_words().fits("xyzzy", &card), [0.0; 8]);
}

#[test]
fn each_seat_is_drawn_to_its_own_side_of_a_card() {
    let keenest = |clue| {
        let fits = Matcher::by_words().fits(clue, &BUILT_IN[0]);
        super::super::bots::guessing::best((0..).zip(fits).skip(1)).0
    };
    assert_eq!(["rescue", "hope", "hurry", "watchman"].map(keenest), [1, 3, 5, 7]);
}

#[test]
fn after_a_persons_clue_one_bot_says_what_it_saw_in_the_card_that_it_chose() {
    let said = |options| {
        let mut game = in_order(options, &occupants("mmp"));
        game.round("far", &[1, 1]).round("near", &[2, 2]).round("away", &[3, 3]);
        let reveal = game.seen_by(0).last.unwrap();
        let card = super::super::deck::find_built_in(&reveal.cards[2]).unwrap();
        let cues = [0, 1].map(|seat| Dixit::cue(&Event::Reveal(reveal.clone()), seat, &game.names));
        let say = |cue: Option<_>| {
            Voice::of(&PARROT).say(
                &cue?,
                &mut [&mut Default::default()],
                &mut Rng::seed_from_u64(0),
            )
        };
        (cues.map(say), &card.readings[0])
    };
    let ([first, second], reading) = said("");
    assert!(first.is_none() && second.is_some_and(|it| it.contains(reading)));
    assert_eq!(said("show-bot-card").0, [None, None], "a study has no remarks");
}

#[test]
fn a_table_with_bots_says_that_they_understand_only_english() {
    let options = super::super::Options::without_script(&Default::default(), &Default::default());
    let notes = |who| Dixit::terms(options.as_ref().unwrap(), &occupants(who)).unwrap().notes;
    assert_eq!(notes("ppe"), ["The bots understand only English."]);
    assert!(notes("ppp").is_empty());
}

#[test]
fn a_bot_does_not_vote_for_a_card_marked_as_another_bots() {
    let mut game = in_order("show-bot-card", &occupants("mmm"));
    assert_eq!(choice(game.lay_out("pear"), 2), Move::Vote(1));
}

#[test]
fn a_teller_does_not_repeat_a_clue() {
    let mut game = people("", 3);
    let Move::Tell(position, clue) = choice(&game, 0) else { panic!("seat 0 tells") };
    let Some(mut heard) = game.round(&clue, &[1, 1]).seen_by(0).last else { panic!("no reveal") };
    heard.cards.clear();
    let again = ask(&people("", 3), 0, |known, rng| {
        easy(&Knowledge { events: &[Event::Reveal(heard)], ..*known }, rng)
    });
    assert_ne!(again, Move::Tell(position, clue));
}

#[test]
fn the_coach_names_the_link_and_charges_for_a_bad_vote() {
    let mut game = people("", 4);
    game.lay_out("a snail with a lighthouse");
    let advice = ask(&game, 1, |known, rng| Dixit::advise(known, &game.names, rng));
    assert!(advice.best == Move::Vote(1) && advice.reason.contains("snail"), "{}", advice.reason);
    let [good, bad] =
        [1, 3].map(|to| ask(&game, 1, |k, rng| Dixit::judge(k, &Move::Vote(to), rng)));
    assert!(good.loss == 0.0 && bad.loss > 0.5 && bad.best == Move::Vote(1) && !bad.exact);
    assert_eq!(bad.win, 0.25);
}

#[test]
fn the_coach_charges_for_a_clue_that_gives_the_card_away() {
    let plain = Move::Tell(1, "a snail carries a lighthouse on its shell".into());
    assert!(ask(&people("", 4), 0, |known, rng| Dixit::judge(known, &plain, rng)).loss > 0.2);
}

#[test]
fn words_are_matched_in_a_script_without_spaces() {
    let card = |caption: &str| Card { caption: caption.into(), ..Card::default() };
    let fit = |caption| Matcher::by_words().fits("月亮代表我的心", &card(caption))[1];
    assert!(fit("乌鸦偷走了月亮") > fit("茶杯里有鲸鱼"));
}

#[test]
fn every_character_has_lines_for_all_the_moments_that_the_parrot_has() {
    let moments = |character: &Character| {
        let lines: BTreeMap<String, Vec<String>> = toml::from_str(character.lines).unwrap();
        assert!(lines.values().all(|lines| lines.len() >= 3), "{}", character.name);
        Vec::from_iter(lines.into_keys())
    };
    for character in Dixit::EXTRAS {
        assert_eq!(moments(character), moments(&PARROT), "{}", character.name);
    }
}

#[test]
fn a_master_without_its_model_is_rated_as_easy() {
    let empty = tempfile::tempdir().unwrap();
    let dirs = GameDirs { home: None, model_dir: Some(empty.path().into()) };
    let resources = std::sync::Arc::new(DixitResources::new(&dirs));
    Dixit::prepare(&resources);
    Dixit::wait_until_prepared(&resources);
    let rated = ["master", "easy", "random"].map(|bot| Dixit::rated_as(bot, &resources));
    assert_eq!(rated, ["easy", "easy", "random"]);
    assert!(Dixit::is_ready("master", &resources), "nothing is left to wait for");
    assert!(Dixit::notice(&resources).unwrap().contains("no language model"));
}
