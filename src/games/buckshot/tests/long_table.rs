//! The rules and the words of `rules=double`, as scenes.

use serde_json::json;

use super::{load, seen_by};
use crate::engine::scene::Scene;
use crate::engine::*;
use crate::games::buckshot::events::{Event, Move};
use crate::games::buckshot::items::Item::{self, *};
use crate::games::buckshot::rules::Buckshot;
use crate::games::buckshot::shells::Shell;

/// Round 1, with a seat for each of `items`. `luck` is for what follows.
pub fn dealt(items: &[Item], order: &str, luck: &[u32]) -> Scene<Buckshot> {
    let luck = [load(items, order), luck.to_vec()].concat();
    Scene::new("rules=double", items.len(), Chance::scripted(luck))
}

/// Four seats with eight kinds of item each, and Ann to move.
pub fn crowded() -> Scene<Buckshot> {
    let to_each = |items: &[Item]| items.repeat(4);
    let loads = [
        load(&to_each(&[Beer, Saw, Glass]), "LB"),
        load(&to_each(&[Cuffs, Phone, Inverter]), "LB"),
        load(&to_each(&[Adrenaline, Medicine]), "LBLBLB"),
        vec![2],
    ];
    let mut scene =
        Scene::<Buckshot>::new("rules=double quick", 4, Chance::scripted(loads.concat()));
    scene.play(["shoot bob", "shoot ann", "shoot ann", "shoot ann"]);
    scene
}

fn events(scene: &Scene<Buckshot>) -> Vec<Event> {
    scene.told.iter().map(|told| told.event).collect()
}

#[test]
fn only_the_long_table_seats_more_than_two() {
    for (rules, most) in [("rules=basic", 2), ("rules=arcade", 2), ("rules=double", 4)] {
        let settings = Settings::parse([rules], Buckshot::OPTIONS).unwrap();
        let options = Buckshot::options(&settings, &()).unwrap();
        assert_eq!(Buckshot::most_seats(&settings), most);
        match Buckshot::terms(&options, &vec![Occupant::Person; 3]) {
            Ok(_) => assert_eq!(most, 4),
            Err(why) => assert!(most == 2 && why.0.contains("seats 2, not 3. With rules=double")),
        }
    }
}

#[test]
fn a_seat_that_is_out_is_passed_over_is_dealt_nothing_and_starts_the_next_round() {
    let reload = load(&[Beer, Saw], "BL");
    let mut game = dealt(&[Saw, Beer, Glass], "LB", &reload);
    game.play(["use saw", "shoot bob"]);
    assert_eq!((events(&game)[1], game.window()), (Event::Out { seat: 1 }, Some(Window::Turn(2))));
    assert!(game.attempt(2, "shoot bob").unwrap_err().0.contains("out of this round"));
    assert_eq!(seen_by(game.play(["shoot self"]), 0).items[1].size(), 0);
    let view = seen_by(game.play(["shoot self", "use saw", "shoot ann"]), 0);
    assert_eq!((view.round, view.turn), (2, 1));
    assert_eq!((view.wins, view.lives), ([0, 0, 1].into(), [4; 3].into()));
}

#[test]
fn losers_are_ranked_by_how_long_they_lasted() {
    let mut game =
        Scene::<Buckshot>::new("rules=double survive", 3, Chance::scripted(load(&[Saw; 3], "LLB")));
    game.play(["use saw", "shoot cy", "use saw", "shoot ann"]);
    assert_eq!(game.outcome(), Some(Outcome::ranked([1, 2, 0])));
}

#[test]
fn rounds_after_the_third_start_with_six_lives_and_rounds_won_rank_the_losers() {
    let mut longest = 0;
    for seed in 0..40 {
        let mut game = Scene::<Buckshot>::new("rules=double", 4, Chance::seeded(seed));
        while let Some(Window::Turn(seat)) = game.window() {
            game.run.apply(seat, game.moves(seat)[0], &mut game.chance).unwrap();
        }
        let (view, outcome) = (seen_by(&game, 0), game.outcome().unwrap());
        assert_eq!(view.max_lives, 6.min(2 * view.round));
        let mut seats = Vec::from_iter(0..4);
        seats.sort_by_key(|&seat| outcome.rank(seat));
        assert!(seats.iter().map(|&seat| outcome.rank(seat)).eq(0..4));
        assert!(seats.iter().rev().map(|&seat| view.wins[seat]).is_sorted());
        longest = longest.max(view.round);
    }
    assert_eq!(longest, 5);
}

#[test]
fn the_phone_tells_its_user_alone_and_the_news_moves_up_with_the_shell() {
    let mut game = dealt(&[Phone, Beer, Phone], "BBL", &[1]);
    game.play(["use phone"]);
    assert_eq!(game.told[1], Told::only(0, Event::Heard { position: 3, live: true }));
    assert_eq!(json!(seen_by(&game, 0))["heard"], json!([{ "position": 3, "live": true }]));
    assert_eq!(seen_by(&game, 0).known(), Some(Shell::Blank));
    assert_eq!(seen_by(&game, 1), game.view(Viewer::Watcher));
    assert_eq!((seen_by(&game, 1).live, seen_by(&game, 1).known()), (1, None));

    game.play(["shoot bob", "shoot cy"]);
    assert_eq!((seen_by(&game, 0).chamber, seen_by(&game, 2).chamber), (Some(Shell::Live), None));
    assert!(game.attempt(2, "use phone").unwrap_err().0.contains("no later shell"));
}

#[test]
fn the_inverter_shows_nothing_of_the_shell_that_it_turns() {
    let inverted = |order| {
        let mut game = dealt(&[Inverter, Beer], order, &[]);
        game.play(["use inverter"]);
        game
    };
    let (mut was_live, mut was_blank) = (inverted("LBB"), inverted("BLB"));
    assert_eq!((&was_live.told, seen_by(&was_live, 0)), (&was_blank.told, seen_by(&was_blank, 0)));
    assert_eq!(seen_by(&was_live, 0).odds(), 2.0 / 3.0);
    let after = |game: &mut Scene<Buckshot>| {
        let view = seen_by(game.play(["shoot bob"]), 0);
        (view.lives[1], view.live, view.blank, view.inverted)
    };
    assert_eq!((after(&mut was_live), after(&mut was_blank)), ((2, 0, 2, false), (1, 1, 1, false)));
}

#[test]
fn a_stolen_item_is_used_at_once_and_stolen_cuffs_go_on_their_owner() {
    let mut game = dealt(&[Adrenaline, Cuffs, Adrenaline, Cigarette], "BBL", &[]);
    for (words, why) in [
        ("steal cy adrenaline", "cannot be stolen"),
        ("steal di cigarette", "full lives"),
        ("steal bob saw", "They have no saw"),
        ("steal ann saw", "another player"),
        ("use adrenaline", "steal NAME ITEM"),
    ] {
        assert!(game.attempt(0, words).unwrap_err().0.contains(why), "{words}");
    }
    let view = seen_by(game.play(["steal bob cuffs"]), 0);
    assert_eq!((view.items[0].size(), view.items[1].size(), view.is_cuffed(1)), (0, 0, true));
    assert_eq!(events(game.play(["shoot di"]))[1], Event::Skip { seat: 1 });
    assert_eq!(game.window(), Some(Window::Turn(2)));
}

#[test]
fn cuffs_wait_until_the_gun_comes_round() {
    let mut game = dealt(&[Cuffs, Cuffs, Beer], "BBBL", &[]);
    assert!(game.attempt(0, "use cuffs").unwrap_err().0.contains("Cuff whom?"));
    game.play(["use cuffs cy", "shoot bob"]);
    assert!(game.attempt(1, "use cuffs cy").unwrap_err().0.contains("already"));
    game.play(["use cuffs ann", "shoot ann"]);
    assert_eq!(events(&game)[1..], [Event::Skip { seat: 2 }, Event::Skip { seat: 0 }]);
    assert_eq!((game.window(), seen_by(&game, 1).cuffed), (Some(Window::Turn(1)), false));
}

#[test]
fn medicine_cures_up_to_the_rounds_lives_or_takes_one_even_the_last() {
    let after_a_dose = |luck| {
        let mut game = dealt(&[Beer, Medicine, Beer], "LBB", &[luck]);
        let view = seen_by(game.play(["shoot bob", "use medicine"]), 0);
        (view.lives[1], view.turn)
    };
    assert_eq!([0, 1].map(after_a_dose), [(2, 1), (0, 2)]);
}

#[test]
fn every_seat_can_be_named_whatever_it_is_called() {
    let seats = ["Ann", "Self", "Other", "Old Man"].map(|name| (name.into(), Occupant::Person));
    let names = Names::new(seats).seen_from(Some(0));
    for mv in (1..4).flat_map(|seat| [Move::Shoot(seat), Move::Cuff(seat), Move::Steal(seat, Saw)])
    {
        assert_eq!(Buckshot::parse(&Buckshot::spell(&mv, &names), &names), Ok(mv));
    }
    assert_eq!(Buckshot::parse("use the cuffs on the old man", &names), Ok(Move::Cuff(3)));
    assert_eq!(Buckshot::parse("shoot self", &names), Ok(Move::ShootSelf));
}
