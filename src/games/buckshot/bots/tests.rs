//! Each bot against what it promises.

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::classic::{Search, obvious, score};
use super::{arcade, easy, exact, master};
use crate::engine::scene::Scene;
use crate::engine::{Chance, Game, Rng, Seat, Viewer};
use crate::games::buckshot::events::Move;
use crate::games::buckshot::items::Item::{self, Beer, Cigarette, Cuffs, Glass, Inverter, Saw};
use crate::games::buckshot::rules::Buckshot;
use crate::games::buckshot::shells::Shell;
use crate::games::buckshot::tests::long_table::{crowded, dealt};
use crate::games::buckshot::tests::{consult, worked_example};
use crate::games::buckshot::view::View;

/// At 3 lives of 4 against 2, with 2 live and 3 blank.
fn holding(items: &[Item], chamber: Option<Shell>) -> View {
    View { items: [items.to_vec().into(), Default::default()].into(), chamber, ..worked_example() }
}

/// Every decision of so many games of random play.
fn decisions(options: &str, games: u64) -> Vec<View> {
    let mut views = Vec::new();
    for seed in 0..games {
        let mut rng = Rng::seed_from_u64(seed);
        let mut scene = Scene::<Buckshot>::new(options, 2, Chance::seeded(seed));
        while let Some(window) = scene.window() {
            let seat = window.seats()[0];
            views.push(scene.view(Viewer::Seat(seat)));
            let mv = *scene.moves(seat).choose(&mut rng).unwrap();
            scene.run.apply(seat, mv, &mut scene.chance).unwrap();
        }
    }
    views
}

#[test]
fn the_apprentice_shoots_by_the_odds() {
    assert_eq!(consult(&holding(&[], None), easy::choose), Move::ShootSelf);
    assert_eq!(consult(&View { live: 4, ..holding(&[], None) }, easy::choose), Move::Shoot(1));
}

#[test]
fn the_dealer_saws_a_known_live_shell_against_exactly_two_lives() {
    let view = holding(&[Saw, Cigarette], Some(Shell::Live));
    assert_eq!(obvious(&view), Some(Move::Use(Saw)));
    assert_eq!(obvious(&View { lives: [4, 3].into(), ..view }), None);
    assert_eq!(obvious(&View { lives: [4, 1].into(), ..view }), None);
}

#[test]
fn the_dealer_fires_a_known_live_shell_when_no_saw_can_be_used() {
    let view = holding(&[Cigarette, Glass], Some(Shell::Live));
    assert_eq!(obvious(&view), Some(Move::Shoot(1)));
    let view = View { sawed: true, ..holding(&[Saw], Some(Shell::Live)) };
    assert_eq!(obvious(&view), Some(Move::Shoot(1)));
}

#[test]
fn the_dealer_takes_a_known_blank_himself() {
    assert_eq!(obvious(&holding(&[Cigarette, Beer], Some(Shell::Blank))), Some(Move::ShootSelf));
}

#[test]
fn the_dealer_looks_before_he_smokes_and_smokes_before_he_searches() {
    assert_eq!(obvious(&holding(&[Cigarette, Glass], None)), Some(Move::Use(Glass)));
    let view = holding(&[Cigarette, Saw], None);
    assert_eq!(obvious(&view), Some(Move::Use(Cigarette)));
    assert_eq!(obvious(&View { lives: [4, 2].into(), ..view }), None);
}

#[test]
fn the_dealer_need_not_look_when_he_can_count() {
    assert_eq!(obvious(&View { blank: 0, ..holding(&[Glass], None) }), Some(Move::Shoot(1)));
    assert_eq!(obvious(&View { live: 0, ..holding(&[Glass], None) }), Some(Move::ShootSelf));
}

fn unpruned(view: &View, me: Seat, depth: u32, visited: &mut u64) -> f64 {
    *visited += 1;
    if depth == 0 || view.shells() == 0 || view.round_winner().is_some() {
        return score(view, me);
    }
    let values = view.moves().map(|mv| unpruned_after(view, mv, me, depth, visited));
    values.reduce(if view.turn == me { f64::max } else { f64::min }).unwrap()
}

fn unpruned_after(view: &View, mv: Move, me: Seat, depth: u32, visited: &mut u64) -> f64 {
    view.outcomes(mv).map(|(chance, next)| chance * unpruned(&next, me, depth - 1, visited)).sum()
}

#[test]
fn pruning_saves_work_and_never_changes_the_value() {
    let (mut pruned, mut whole) = (0, 0);
    for view in [decisions("", 20), decisions("rules=arcade", 10)].concat() {
        for depth in 1..=5 {
            let mut search = Search::new(view.turn);
            let (mv, value) = search.best(&view, depth);
            assert!(
                (value - unpruned(&view, view.turn, depth, &mut whole)).abs() < 1e-8,
                "{view:?}"
            );
            assert!((value - unpruned_after(&view, mv, view.turn, depth, &mut 0)).abs() < 1e-8);
            pruned += search.visited;
        }
    }
    assert!(pruned < whole * 3 / 4, "{pruned} of {whole}");
}

#[test]
fn whoever_starts_a_round_wins_it_with_the_published_chance() {
    for (round, chance) in [(1, 0.554233), (2, 0.535147), (3, 0.524696)] {
        assert!((exact::opening(round) - chance).abs() < 1e-6, "{}", exact::opening(round));
    }
}

#[test]
fn the_four_moves_of_the_worked_example_have_their_published_values() {
    let published = [
        (Move::Use(Glass), 0.698693),
        (Move::Use(Saw), 0.646526),
        (Move::Shoot(1), 0.580551),
        (Move::ShootSelf, 0.425859),
    ];
    for (mv, chance) in published {
        assert!((exact::after(&worked_example(), mv) - chance).abs() < 1e-6, "{mv:?}");
    }
    assert_eq!(consult(&worked_example(), master::choose), Move::Use(Glass));
}

/// The solver leaves out moves that cannot be best. Here the rules themselves list the moves.
#[test]
fn no_legal_move_beats_the_solved_value_and_the_master_attains_it() {
    for view in decisions("", 300) {
        let best = view.moves().map(|mv| exact::after(&view, mv)).fold(0.0, f64::max);
        let played = exact::after(&view, consult(&view, master::choose));
        assert!((best - exact::value(&view)).abs() < 1e-6 && best - played < 1e-6, "{view:?}");
    }
}

fn in_the_arcade(mut view: View) -> View {
    view.options.arcade = true;
    view
}

#[test]
fn in_the_arcade_the_master_finds_a_sure_win_at_the_end_of_the_load() {
    // Cuffs give two shots, and one of the last two shells is live.
    let view = View { lives: [1, 1].into(), live: 1, blank: 1, ..holding(&[Cuffs], None) };
    assert_eq!(master::RatedMoves::of(&in_the_arcade(view)).best(), (Move::Cuff(1), 1.0));
}

#[test]
fn in_the_arcade_the_fullest_table_keeps_to_the_budget() {
    let items = [[Beer, Saw, Glass, Cuffs].repeat(2).into(); 2].into();
    let view = View {
        round: 3,
        lives: [6; 2].into(),
        max_lives: 6,
        live: 4,
        blank: 4,
        items,
        ..View::default()
    };
    let view = in_the_arcade(view);
    let mut search = arcade::Search::of(&view);
    assert!(view.moves().all(|mv| (0.0..1.0).contains(&search.after(mv))));
    assert!(search.solved.len() < 40_000, "{}", search.solved.len());
}

#[test]
fn at_the_long_table_the_dealer_inverts_a_known_blank() {
    let view = dealt(&[Inverter, Beer, Beer], "BL", &[]).view(Viewer::Seat(0));
    assert_eq!(obvious(&View { chamber: Some(Shell::Blank), ..view }), Some(Move::Use(Inverter)));
}

#[test]
fn at_the_long_table_the_master_finds_a_sure_win_with_stolen_items() {
    let mut view = dealt(&[Item::Adrenaline, Saw], "BL", &[]).view(Viewer::Seat(0));
    (view.live, view.items[0]) = (0, view.items[0].with(Inverter));
    let (best, chance) = master::RatedMoves::of(&view).best();
    assert!([Move::Steal(1, Saw), Move::Use(Inverter)].contains(&best) && chance == 1.0);
}

#[test]
fn at_the_fullest_long_table_the_master_rates_every_move() {
    let view = crowded().view(Viewer::Seat(0));
    let rated = master::RatedMoves::of(&view);
    assert!(view.moves().all(|mv| rated.loss(mv) < rated.best().1));
    assert!(rated.loss(Move::ShootSelf) > 0.0);
}
