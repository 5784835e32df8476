//! What the bots know, and what they make of it.

use rand::SeedableRng;

use super::memory::Memory;
use super::strategy::Strategy;
use super::*;
use crate::engine::scene::Scene;
use crate::engine::{Bot, Chance, Game, Rng, Settings, Viewer, Words};
use crate::games::cambio::hands::at;
use crate::games::cambio::tests::dealt;
use crate::games::cambio::view::{Event, Move};

const STRONG_BOTS: [&str; 2] = ["classic", "master"];

fn bot(name: &str, knobs: &str) -> Arc<dyn Bot<Cambio>> {
    let spec = BotSpec::<Cambio>::named(name).unwrap();
    (spec.make)(&Settings::parse(knobs.split_whitespace(), spec.knobs).unwrap())
}

fn move_of(name: &str, game: &Scene<Cambio>, seat: usize) -> String {
    let mv =
        game.run.consult(seat, |known| bot(name, "").choose(known, &mut Rng::seed_from_u64(0)));
    Cambio::spell(&mv, &game.names.seen_from(Some(seat)))
}

/// What Ann expects of a card.
fn expects(strategy: &impl Strategy, game: &Scene<Cambio>, seat: usize, position: usize) -> f32 {
    let memory = game.run.consult(0, |known| strategy.recall(known));
    memory.expects(memory.hands.get(at(seat, position)).unwrap())
}

#[test]
fn a_move_is_the_same_when_every_unseen_card_is_reshuffled_and_when_it_is_made_aloud() {
    let bots = [bot("easy", ""), bot("classic", "deals=4 depth=5"), bot("master", "")];
    for seed in 0..28 {
        let of_match = if seed < 24 { "" } else { "match=30" };
        let (options, seats) =
            (&format!("{of_match} {}", ["", "rules=full"][seed % 2]), 2 + seed % 5);
        let mut game = Scene::<Cambio>::new(options, seats, Chance::seeded(seed as u64));
        while let Some(window) = game.window() {
            let (seat, mut other) = (window.seats()[0], game.run.clone());
            let (bot, rng) = (&bots[(seat + seed) % 3], Rng::seed_from_u64(seed as u64));
            other.game.reshuffle(Viewer::Seat(seat), &mut game.chance);
            let mv = game.run.consult(seat, |known| bot.choose(known, &mut rng.clone()));
            assert_eq!(
                other.consult(seat, |known| bot.choose_aloud(known, &mut rng.clone())).mv,
                mv
            );
            game.run.apply(seat, mv, &mut game.chance).unwrap();
        }
    }
}

#[test]
fn memory_holds_just_what_the_seat_has_seen_through_any_play() {
    for seed in 0..20 {
        let mut game =
            Scene::<Cambio>::new("rules=full", 2 + seed % 5, Chance::seeded(seed as u64));
        while let Some(window) = game.window() {
            let (seat, moves) = (window.seats()[0], game.moves(window.seats()[0]));
            let memory = game.run.consult(seat, Memory::of);
            let truth = game
                .board
                .hands
                .map(|held| Some((held.seen_by, held.seen_by.include(seat).then_some(held.card))));
            assert_eq!(memory.hands.map(|tracked| Some((tracked.seen_by, tracked.card))), truth);
            assert!(game.board.deck.iter().all(|card| memory.unseen.contains(card)));
            let mv = moves[game.chance.below(moves.len())];
            game.run.apply(seat, mv, &mut game.chance).unwrap();
        }
    }
}

#[test]
fn they_follow_a_stolen_card_and_take_it_back() {
    let mut game = dealt("", &["5S 6S KH 4S", "AH 2H QH 5H"], "6C JC QC");
    game.play(["discard", "discard", "switch 3 ann 3", "discard"]);
    for name in STRONG_BOTS {
        assert!(move_of(name, &game, 0).ends_with("bob 3"), "{name}");
    }
}

#[test]
fn they_use_a_peek_and_on_a_card_that_they_do_not_know() {
    for name in STRONG_BOTS {
        let mut peeks = 0;
        for seed in 0..60 {
            let (options, seats) = (["", "rules=full"][seed % 2], 2 + seed % 5);
            let mut game = Scene::<Cambio>::new(options, seats, Chance::seeded(seed as u64));
            while let Some(window) = game.window() {
                let (seat, mut moves) = (window.seats()[0], game.moves(window.seats()[0]));
                let peeks_at_unknown = |mv: &Move| matches!(*mv, Move::Peek(slot) if !game.board.hands.get(slot).unwrap().seen_by.include(seat));
                if moves.iter().any(peeks_at_unknown) {
                    let (bot, mut rng) = (bot(name, ""), Rng::seed_from_u64(0));
                    let mv = game.run.consult(seat, |known| bot.choose(known, &mut rng));
                    assert!(peeks_at_unknown(&mv), "{name} makes {mv:?} with seed {seed}");
                    peeks += 1;
                }
                moves.retain(|mv| *mv != Move::Cambio);
                let mv = moves[game.chance.below(moves.len())];
                game.run.apply(seat, mv, &mut game.chance).unwrap();
            }
        }
        assert!(peeks >= 40, "{name} was offered only {peeks} peeks");
    }
}

#[test]
fn they_discard_a_seven_for_its_peek() {
    let mut game = dealt("", &["5S 6S 6C 6D", "AH 2H QH 5H"], "9C 3C 7C");
    game.play(["discard", "skip", "swap 3"]);
    for name in STRONG_BOTS {
        assert_eq!(move_of(name, &game, 0), "discard", "{name}");
    }
}

#[test]
fn on_the_first_turn_classic_plays_a_seven_where_the_master_calls_on_even_hands() {
    let game = dealt("", &["5S 6S 6C 6D", "AH 2H QH 5H"], "7C");
    assert_eq!(STRONG_BOTS.map(|name| move_of(name, &game, 0)), ["discard", "cambio"]);
}

#[test]
fn they_call_on_a_sure_lead_and_not_on_a_middling_hand() {
    let after = |deck: &str| {
        let mut game = dealt("", &["QS QC AS 2S", "9H 8H QH JH"], deck);
        game.play(["swap 1", "swap 3", "swap 2", "swap 4"]);
        game
    };
    for name in STRONG_BOTS {
        assert_eq!(move_of(name, &after("KH 6H AC 5H 6C"), 0), "cambio", "{name}");
        assert_ne!(move_of(name, &after("9C 6H 8D 5H 9D"), 0), "cambio", "{name}");
    }
}

#[test]
fn all_stick_a_card_that_they_know_but_never_a_red_king() {
    for name in ["easy", "classic", "master"] {
        for (drawn, answer) in [("6C", "stick 3"), ("KD", "skip"), ("5C", "skip")] {
            let mut game = dealt("rules=full", &["5S 2S 6S KH", "AH 2H QH 5H"], drawn);
            assert_eq!(move_of(name, game.play(["discard"]), 0), answer, "{name} on {drawn}");
        }
    }
}

#[test]
fn only_the_master_reads_a_hand_from_what_is_thrown_away() {
    let [fussy, easygoing] = ["2C", "QC"].map(|thrown| {
        let mut game = dealt("", &["5S 2S 6S KH", "AH 2H AD 2D"], &format!("6C {thrown}"));
        game.play(["discard", "discard"]);
        game
    });
    let (classic, master) = (classic::Classic::USUAL, master::Master);
    assert!(expects(&master, &fussy, 1, 3) < expects(&master, &easygoing, 1, 3) - 2.0);
    assert_eq!(expects(&master, &fussy, 1, 1), expects(&classic, &fussy, 1, 1));
    assert!((expects(&classic, &fussy, 1, 3) - expects(&classic, &easygoing, 1, 3)).abs() < 0.2);
}

#[test]
fn only_the_easy_bot_forgets() {
    let mut game = dealt("", &["5S 2S KD KH", "AH 2H AD 2D"], "");
    assert_eq!(expects(&Habits::EASY, &game, 0, 4), -1.0);
    for _ in 0..24 {
        let has_power = game.board.drawn.unwrap().power().is_some();
        game.play(["discard"]).play(has_power.then_some("skip"));
    }
    assert!(expects(&Habits::EASY, &game, 0, 4) > 0.0);
    assert_eq!(expects(&master::Master, &game, 0, 4), -1.0);
}

#[test]
fn they_count_the_favour_before_they_call() {
    for name in STRONG_BOTS {
        let [plain, favoured] = [0, 20].map(|points_off| {
            let mut game = dealt("", &["QS QC AS 2S", "9H 8H QH JH"], "9C 6H 8D 5H 9D");
            game.run.game.options.points_off = points_off;
            move_of(name, game.play(["swap 1", "swap 3", "swap 2", "swap 4"]), 0)
        });
        assert!(plain != "cambio" && favoured == "cambio", "{name}: {plain}, {favoured}");
    }
}

#[test]
fn memory_follows_takes_refills_and_new_deals() {
    let mut game = Scene::<Cambio>::new("match=200", 3, Chance::seeded(0));
    for step in 0..900 {
        let seat = game.window().unwrap().seats()[0];
        let (memory, mut moves) = (game.run.consult(seat, Memory::of), game.moves(seat));
        let truth =
            game.board.hands.map(|held| Some(held.seen_by.include(seat).then_some(held.card)));
        assert_eq!(memory.hands.map(|tracked| Some(tracked.card)), truth);
        let hidden = truth.all().filter(|(_, card)| card.is_none()).count();
        assert_eq!(memory.unseen.len(), hidden + game.board.deck.len());
        moves.retain(|mv| {
            *mv != Move::Cambio
                || (800..850).contains(&step) && game.view(Viewer::Watcher).tally.unwrap().deal == 1
        });
        let mv = moves[game.chance.below(moves.len())];
        game.run.apply(seat, mv, &mut game.chance).unwrap();
    }
    let told = |wanted: fn(&Event) -> bool| game.run.heard(0).iter().any(wanted);
    assert!(told(|event| matches!(event, Event::Refill { .. })));
    assert!(told(|event| matches!(event, Event::Deal { deal: 2, .. })));
}

#[test]
fn every_bot_plays_a_match_to_its_end() {
    for (spec, options) in BOTS.iter().zip(["match=30", "match=30 rules=full"].iter().cycle()) {
        let (bot, mut rng) = (bot(spec.name, ""), Rng::seed_from_u64(0));
        let mut game = Scene::<Cambio>::new(options, 2, Chance::seeded(0));
        for _ in 0..5000 {
            let Some(window) = game.window() else { break };
            let mv = game.run.consult(window.seats()[0], |known| bot.choose(known, &mut rng));
            game.run.apply(window.seats()[0], mv, &mut game.chance).unwrap();
        }
        assert!(game.outcome().is_some(), "{}", spec.name);
    }
}
