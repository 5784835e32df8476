//! Seers, stupid cards, scripts and the export.

use rand::SeedableRng;
use serde_json::{Value, json};

use super::super::bots::easy;
use super::super::view::{Event, Move, Phase};
use super::*;
use crate::engine::{GameDirs, Illegal, Listing, Resources, Rng, Settings, Terms, Words};

fn terms(options: &str, letters: &str) -> Result<Terms, Illegal> {
    let settings = Settings::parse(options.split(' '), Dixit::OPTIONS)?;
    Dixit::terms(
        &Dixit::options(&settings, &Resources::new(&GameDirs::default()))?,
        &occupants(letters),
    )
}

/// Plays the game out by matching words. Returns the rounds in which `bot` offered a stupid card.
fn play_out(game: &mut Scene<Dixit>, bot: Seat) -> Vec<usize> {
    let (mut rng, mut stupid) = (Rng::seed_from_u64(0), Vec::new());
    while let Some(window) = game.window() {
        let seat = window.seats()[0];
        let mv = game.run.consult(seat, |known| easy(known, &mut rng));
        let round = game.seen_by(seat).round;
        let told = game.run.apply(seat, mv, &mut game.chance).unwrap();
        if seat == bot && matches!(told[0].event, Event::Offer { stupid: true, .. }) {
            stupid.push(round);
        }
    }
    stupid
}

#[test]
fn a_seer_can_only_vote_for_the_tellers_card_and_the_table_is_told() {
    let mut game = in_order("seer", &occupants("mpm"));
    game.lay_out("far");
    assert_eq!((game.moves(2), game.moves(1).len()), (vec![Move::Vote(1)], 2));
    let terms = terms("seer", "mpm").unwrap();
    assert!(
        terms.practice && terms.notes.iter().any(|note| note.contains("told the teller's card"))
    );
}

#[test]
fn a_bots_offer_is_marked_but_not_the_card_that_it_tells() {
    let mut game = in_order("show-bot-card", &occupants("mpm"));
    assert_eq!(game.lay_out("far").view(Viewer::Watcher).owners, [None, None, Some(2)]);
    assert!(Dixit::tell(&game.told[1].event, &game.names).ends_with("Card 3 is the Cy's."));
}

#[test]
fn a_bot_is_stupid_in_exactly_so_many_rounds_however_short_the_game() {
    let mut plans = std::collections::HashSet::new();
    for (seed, (stupid, goal)) in (0..).zip([(2, 30), (2, 30), (2, 30), (1, 5), (4, 5), (15, 30)]) {
        let options = format!("stupid={stupid} goal={goal}");
        let mut game = Scene::among(&options, &occupants("ppm"), Chance::seeded(seed));
        let rounds = play_out(&mut game, 2);
        assert_eq!(rounds.len(), stupid, "{options}");
        assert!(!serde_json::to_string(game.run.heard(0)).unwrap().contains("stupid"));
        plans.insert(rounds);
    }
    assert!(plans.len() > 4);
    assert!(terms("stupid=4 goal=5", "ppm").unwrap().notes[1].contains("at least 6 rounds"));
}

#[test]
fn a_stupid_card_is_the_worst_fit_and_only_the_export_shows_it() {
    let mut game = in_order("stupid=1", &occupants("mpp"));
    game.round("far", &[1, 1]).play(["tell 1 whale goldfish umbrella octopus pear crow"]);
    let view = game.seen_by(0);
    assert!(view.stupid && !game.seen_by(2).stupid && !game.view(Viewer::Watcher).stupid);
    let mut rng = Rng::seed_from_u64(0);
    let mv = game.run.consult(0, |known| easy(known, &mut rng));
    assert_eq!(view.card(mv.position()).id, "19-mouse-and-its-shadow");
}

#[test]
fn a_table_that_cannot_be_played_is_refused() {
    let refusal = |options, letters| terms(options, letters).unwrap_err().0;
    assert!(refusal("stupid=1", "ppp").contains("needs a bot"));
    assert!(refusal("stupid=20", "pppppppm").contains("Try stupid=14"));
    assert!(refusal("decoys=2", "pppm").contains("three seats"));
    assert!(refusal("script=study", "pmm").contains("seats 2 people and 1 bot"));
    assert!(refusal("script=study", "pppm").contains("has 3 people and 1 bot"));
    assert!(refusal("script=study seer=off", "ppm").contains("line 3: The script fixes seer"));
    assert!(refusal("script=study stupid=3", "ppm").contains("fixes stupid=2"));
    assert!(refusal("script=other", "ppm").contains("no scripts/other.toml"));
}

#[test]
fn the_built_in_study_seats_bot_host_and_subject_and_runs_as_written() {
    assert_eq!(terms("script=study", "pmp").unwrap().order.unwrap(), [1, 0, 2]);
    assert_eq!(terms("script=study wait", "ppm").unwrap().order.unwrap(), [2, 0, 1]);
    let mut game =
        Scene::<Dixit>::among("script=study goal=5", &occupants("mpp"), Chance::seeded(3));
    assert_eq!(game.moves(0), [Move::Tell(1, "the long way home".into())]);
    game.play(["tell 1 the long way home"]);
    assert!(game.attempt(1, "offer 1").unwrap_err().0.contains("keeps card 1"));
    assert_eq!((game.moves(1).len(), game.moves(2).len()), (5, 6));

    assert_eq!(play_out(&mut game, 0), [3, 8]);
    let rounds: Vec<_> = game.run.heard(2).iter().filter_map(Event::reveal).collect();
    assert_eq!((rounds.len(), rounds[7].clue.as_str()), (9, "keeping up appearances"));
    assert!(rounds[2].cards.contains(&"68-hungry-piano".into()), "{:?}", rounds[2]);
    assert!(rounds.iter().all(|round| round.teller == 0 || round.is_finder(0)));
}

#[test]
fn the_export_has_a_row_for_each_kind_of_decision() {
    let mut game = in_order("stupid=1", &occupants("mpp"));
    game.round("far", &[1, 1]);
    let (mut events, mut decisions) = (Vec::new(), Vec::new());
    for (seat, words) in [(1, "tell 2 =1+1"), (0, "offer 3"), (2, ""), (2, "vote 1"), (0, "")] {
        let mv = Dixit::parse(words, &game.names).ok();
        decisions.push((seat, game.seen_by(seat), mv.clone(), events.len()));
        if mv.is_some() {
            game.attempt(seat, words).unwrap()
        } else {
            game.expire();
        }
        events.extend(game.told.iter().map(|told| told.event.clone()));
    }
    assert_eq!(game.seen_by(0).phase, Phase::Tell);
    let options = Dixit::options(&Settings::default(), &game.run.resources).unwrap();
    let row = |(seat, view, mv, before): &(_, _, Option<Move>, _)| -> Value {
        let columns = Dixit::columns(&options, *seat, view, mv.as_ref(), &events, *before);
        columns.into_iter().filter(|(name, _)| *name != "hand").map(|(_, cell)| cell).collect()
    };
    let expected = json!([
        [2, "tell", "=1+1", "09-owl-keeps-time", null, 0, false],
        [2, "offer", "=1+1", "04-umbrella-of-night", null, 3, true],
        [2, "offer", "=1+1", "14-clockwork-tortoise", null, 2, false],
        [2, "vote", "=1+1", "04-umbrella-of-night", 1, 2, true],
        [2, "vote", "=1+1", null, null, 3, false],
    ]);
    assert_eq!(decisions.iter().map(row).collect::<Value>(), expected);
}
