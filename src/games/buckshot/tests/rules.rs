//! The rules and the words, as scenes.

use serde_json::json;

use super::{load, loaded, seen_by};
use crate::engine::scene::Scene;
use crate::engine::*;
use crate::games::buckshot::deeds::DEEDS;
use crate::games::buckshot::events::{Event, Move};
use crate::games::buckshot::items::Item::{Beer, Cigarette, Cuffs, Glass, Saw};
use crate::games::buckshot::rules::Buckshot;
use crate::games::buckshot::shells::Shell;

/// With a live shell, enough to win round 1.
const SAWED_SHOT: [&str; 2] = ["use saw", "shoot other"];

#[test]
fn a_live_shell_takes_a_life_and_any_shot_ends_the_turn() {
    let mut game = loaded("", [load(&[Beer, Beer], "BLLB")]);
    assert_eq!(game.play(["shoot self"]).window(), Some(Window::Turn(1)));
    assert_eq!(*seen_by(game.play(["shoot ann"]), 0).lives, [1, 2]);
}

#[test]
fn the_view_has_its_published_shape() {
    let mut game = loaded("", [load(&[Glass, Beer], "LBB")]);
    let view = json!({
        "round": 1, "wins": [0, 0], "lives": [2, 2], "max_lives": 2, "live": 1, "blank": 2,
        "items": [[], ["beer"]], "chamber": "live", "sawed": false,
        "turn": 0, "cuffed": false, "survive": false, "arcade": false,
    });
    assert_eq!(json!(seen_by(game.play(["use glass"]), 0)), view);
}

#[test]
fn the_glass_shows_the_shell_to_its_user_alone_and_until_it_is_gone() {
    let mut game = loaded("", [load(&[Glass, Beer], "BLB")]);
    game.play(["use glass"]);
    assert_eq!(game.told[1], Told::only(0, Event::Seen { live: false }));
    assert!(!Buckshot::is_shown_once(&game.told[1].event), "the view repeats it after a drop");
    assert_eq!(seen_by(&game, 0).chamber, Some(Shell::Blank));
    assert_eq!((seen_by(&game, 1).chamber, game.view(Viewer::Watcher).chamber), (None, None));
    assert_eq!(seen_by(game.play(["shoot bob"]), 1).chamber, None);
}

#[test]
fn a_cigarette_gives_a_life_back_but_not_past_the_start() {
    let mut game = loaded("", [load(&[Cigarette, Cigarette], "LBB")]);
    assert!(game.attempt(0, "use cigarette").unwrap_err().0.contains("full lives"));
    assert_eq!(*seen_by(game.play(["shoot bob", "use cigarette"]), 0).lives, [2, 2]);
}

#[test]
fn the_saw_lasts_one_shot_and_the_loser_starts_the_next_round() {
    let second = load(&[Beer, Beer, Saw, Saw], "LLB");
    let mut game = loaded("", [load(&[Saw, Beer], "LB"), second]);
    let view = seen_by(game.play(SAWED_SHOT), 0);
    assert_eq!(
        (view.round, view.wins, view.lives, view.turn),
        (2, [1, 0].into(), [4, 4].into(), 1)
    );
    assert!(game.play(["use saw"]).attempt(1, "use saw").unwrap_err().0.contains("already"));
    assert_eq!(*seen_by(game.play(["shoot ann", "shoot bob"]), 0).lives, [2, 3]);
}

#[test]
fn a_beer_that_empties_the_gun_keeps_the_turn_but_not_the_saw_or_the_items() {
    let loads = [
        load(&[Saw, Beer], "LB"),
        load(&[Saw, Beer, Glass, Glass], "BL"),
        load(&[Cigarette; 4], "LLB"),
    ];
    let mut game = loaded("", loads);
    game.play(SAWED_SHOT).play(["shoot ann", "use saw", "use beer"]);
    assert_eq!(game.told[1], Told::all(Event::Eject { seat: 0, live: true }));
    let view = seen_by(&game, 0);
    assert_eq!((view.turn, view.sawed, view.live, view.blank), (0, false, 2, 1));
    assert_eq!(*view.items, [vec![Cigarette; 2].into(); 2]);
}

/// Seat 0 has won two rounds, and lost no life.
fn two_rounds_up(options: &str) -> Scene<Buckshot> {
    let loads = [load(&[Saw; 2], "LB"), load(&[Saw; 4], "BLBL"), load(&[Saw; 6], "LLLLLLB")];
    let mut game = loaded(options, loads);
    game.play(SAWED_SHOT).play(["shoot ann"]).play(SAWED_SHOT).play(["shoot ann"]).play(SAWED_SHOT);
    game
}

#[test]
fn two_rounds_win_the_game() {
    assert_eq!(two_rounds_up("").outcome(), Some(Outcome::ranked([true, false])));
}

#[test]
fn to_survive_takes_three_rounds_and_no_loss() {
    let game = two_rounds_up("survive");
    assert_eq!((game.outcome(), seen_by(&game, 0).lives), (None, [6, 6].into()));
    let mut game = loaded("survive", [load(&[Saw; 2], "LB")]);
    assert_eq!(
        game.play(["use saw", "shoot self"]).outcome(),
        Some(Outcome::ranked([false, true]))
    );
}

#[test]
fn a_quick_game_is_one_round_of_six_lives_and_a_favour_takes_one_from_seat_1() {
    let mut game = loaded("quick", [load(&[Saw; 6], "LBLBLB")]);
    assert_eq!(*seen_by(&game, 0).lives, [6, 6]);
    game.play(SAWED_SHOT).play(["shoot ann"]).play(SAWED_SHOT).play(["shoot ann"]);
    assert_eq!(game.play(SAWED_SHOT).outcome().unwrap().winners, [0]);

    let mut settings = Settings::parse(["quick"], Buckshot::OPTIONS).unwrap();
    settings.set_number(FAVOUR, 1);
    let options = Buckshot::options(&settings, &()).unwrap();
    let (game, told) = Buckshot::start(&options, &game.names.occupants(), &mut Chance::seeded(0));
    assert_eq!(*game.view(Viewer::Watcher).lives, [6, 5]);
    let names = Names::stand_ins(&[Occupant::Person, Occupant::Person]);
    assert!(Buckshot::tell(&told[0].event, &names).contains("less one for Bob"));
}

#[test]
fn deeds_are_earned_by_what_happened() {
    let earned = |game: &Scene<Buckshot>| -> Vec<&str> {
        let (view, occupants) = (seen_by(game, 0), game.names.occupants());
        let finished = Finished {
            seat: 0,
            won: true,
            occupants: &occupants,
            view: &view,
            events: game.run.heard(0),
        };
        DEEDS.iter().filter(|deed| (deed.earned)(&finished)).map(|deed| deed.id).collect()
    };
    assert_eq!(earned(&two_rounds_up("")), ["not-a-scratch"]);
    let mut game = two_rounds_up("survive");
    game.play(SAWED_SHOT.repeat(4)).play(["shoot ann"]).play(SAWED_SHOT);
    assert_eq!(earned(&game), ["last-breath", "survivor"]);
}

#[test]
fn in_the_arcade_a_blank_at_oneself_keeps_the_turn_and_cuffs_cost_one() {
    let mut game = loaded("rules=arcade", [load(&[Cuffs, Beer], "BBLBB")]);
    assert_eq!(game.play(["use cuffs", "shoot self"]).window(), Some(Window::Turn(0)));
    assert_eq!(game.play(["shoot bob"]).told[1], Told::all(Event::Skip { seat: 1 }));
    assert_eq!(game.play(["shoot self"]).window(), Some(Window::Turn(1)));
}

#[test]
fn in_the_arcade_items_are_kept_up_to_eight() {
    let loads = [load(&[Beer, Saw], "LB"), load(&[Beer, Cigarette], "BL")];
    let mut game = loaded("rules=arcade", loads);
    game.play(["use beer", "shoot self"]);
    assert_eq!(*seen_by(&game, 0).items, [vec![Beer].into(), vec![Cigarette, Saw].into()]);

    // Seat 0 drinks its way through load after load, while seat 1's items pile up.
    for _ in 0..10 {
        let dealt = if seen_by(&game, 0).items[1].size() < 8 { 2 } else { 1 };
        game.chance = Chance::scripted(load(&[Beer, Glass][..dealt], "BL"));
        game.play(["shoot self", "use beer"]);
    }
    assert_eq!(Vec::from_iter(seen_by(&game, 0).items.iter().map(|hand| hand.size())), [1, 8]);
}

#[test]
fn moves_are_understood_as_people_type_them() {
    let seats = |name: &str| [("Ann".into(), Occupant::Person), (name.into(), Occupant::Person)];
    let names = Names::new(seats("Dealer")).seen_from(Some(0));
    let parse = |words| Buckshot::parse(words, &names);
    assert_eq!(parse("Shoot the Dealer"), Ok(Move::Shoot(1)));
    assert_eq!(parse("shoot ann"), Ok(Move::ShootSelf));
    assert_eq!(parse("drink a beer"), Ok(Move::Use(Beer)));
    assert_eq!(parse("saw"), Ok(Move::Use(Saw)));
    assert!(parse("shoot").unwrap_err().0.contains("shoot dealer"));
    assert!(parse("use cigaret").unwrap_err().0.contains("use cigarette"));

    let names = Names::new(seats("Self")).seen_from(Some(0));
    let words = Buckshot::spell(&Move::Shoot(1), &names);
    assert_eq!(Buckshot::parse(&words, &names), Ok(Move::Shoot(1)));
}
