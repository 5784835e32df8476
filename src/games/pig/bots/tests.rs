//! The bots against their definitions, and against their exact win rates.

use rand::SeedableRng;

use super::*;
use crate::engine::{Game, Settings};

fn choice(bot: &str, scores: &[u32], turn_total: u32) -> Move {
    let bot = (BotSpec::<Pig>::named(bot).unwrap().make)(&Settings::default());
    let view = Pig::at(scores, turn_total);
    let known =
        Knowledge { seat: 0, view: &view, events: &[], moves: &view.moves(0), resources: &() };
    bot.choose(&known, &mut Rng::seed_from_u64(0))
}

fn holds_at(bot: &str, scores: &[u32]) -> u32 {
    (0..).find(|&total| choice(bot, scores, total) == Move::Hold).unwrap()
}

#[test]
fn every_bot_opens_with_a_roll_and_holds_when_that_wins() {
    for BotSpec { name, .. } in BOTS {
        assert_eq!(choice(name, &[95, 99], 0), Move::Roll);
        assert_eq!(choice(name, &[95, 99], 5), Move::Hold);
    }
}

#[test]
fn the_miller_holds_at_twenty() {
    assert_eq!([holds_at("medium", &[0, 99]), holds_at("medium", &[70, 0])], [20, 20]);
}

#[test]
fn the_smith_keeps_pace_rounding_halves_up_until_someone_has_71() {
    let scores = [[0, 3], [0, 4], [4, 0], [5, 0], [0, 70], [0, 71], [70, 0], [71, 0]];
    assert_eq!(scores.map(|scores| holds_at("hard", &scores)), [21, 22, 21, 20, 30, 100, 12, 29]);
}

#[test]
fn at_more_seats_the_rival_is_the_leader() {
    for bot in ["hard", "master"] {
        assert_eq!(holds_at(bot, &[10, 0, 60, 5]), holds_at(bot, &[10, 60]));
        assert_ne!(holds_at(bot, &[10, 0, 60, 5]), holds_at(bot, &[10, 0]));
    }
}

#[test]
fn the_win_rates_are_exactly_the_known_ones() {
    let rate = |one, other| format!("{:.4}", win_rate([Policy(one), Policy(other)]));
    assert_eq!(rate(optimal, end_race_or_keep_pace), "0.5046");
    assert_eq!(rate(optimal, at_twenty), "0.5399");
    assert_eq!(rate(optimal, one_time_in_four), "0.7472");
    assert_eq!(rate(end_race_or_keep_pace, at_twenty), "0.5457");
}

/// The first policy's chance of winning a game to 100, over both seats. It follows each turn
/// forward and solves for each pair of scores outright, so it shares no method with the solver.
fn win_rate(policies: [Policy; 2]) -> f64 {
    // By player, points needed and points the rival needs. Against a rival who needs none, it is 0.
    let mut opening = vec![[[0.0; 101]; 101]; 2];
    for (a, b) in (1..=100).flat_map(|a| (1..=100).map(move |b| (a, b))) {
        let (wins_a, ones_a) = turn(policies[0], a, b, &opening[1][b]);
        let (wins_b, ones_b) = turn(policies[1], b, a, &opening[0][a]);
        let first = (wins_a + ones_a * (1.0 - wins_b - ones_b)) / (1.0 - ones_a * ones_b);
        opening[0][a][b] = first;
        opening[1][b][a] = wins_b + ones_b * (1.0 - first);
    }
    (opening[0][100][100] + 1.0 - opening[1][100][100]) / 2.0
}

/// The chance that a turn is held and the game then won, and the chance that it ends in a 1.
fn turn(policy: Policy, needs: usize, rival_needs: usize, rivals_opening: &[f64]) -> (f64, f64) {
    let (mut wins, mut ones, mut reached) = (0.0, 0.0, [0.0; 112]);
    reached[0] = 1.0;
    for total in 0..needs + 6 {
        if reached[total] == 0.0 {
            continue;
        }
        let [needs_now, rival_needs, turn_total] = [needs, rival_needs, total].map(|n| n as u32);
        let holds = policy.chance_of_holding(Race { needs: needs_now, rival_needs, turn_total });
        wins += reached[total] * holds * (1.0 - rivals_opening[needs.saturating_sub(total)]);
        let each_face = reached[total] * (1.0 - holds) / 6.0;
        ones += each_face;
        (2..=6).for_each(|face| reached[total + face] += each_face);
    }
    (wins, ones)
}
