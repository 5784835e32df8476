//! The chance of winning a round at the long table, judged as a turn ends.
//!
//! Each living seat has a strength, and the chances are the softmax of the strengths. The weights
//! are set by judgement, and checked against who wins.

use crate::engine::Seat;
use crate::games::buckshot::items::Item;
use crate::games::buckshot::view::View;

pub fn estimate(view: &View, me: Seat) -> f64 {
    if view.lives[me] == 0 {
        return 0.0;
    }
    let (mut own, mut all) = (0.0, 0.0);
    for seat in view.living() {
        let share = strength(view, seat).exp();
        all += share;
        if seat == me {
            own = share;
        }
    }
    own / all
}

fn strength(view: &View, seat: Seat) -> f64 {
    let living = view.living().count();
    // Any advantage counts for less the more lives there are still to lose.
    let scale = (living as f64 / f64::from(view.lives.iter().sum::<u8>())).sqrt();
    let lives = f64::from(view.lives[seat]);
    let held = |item| f64::from(view.items[seat].count(item)) * scale;
    let (gun, odds) = (f64::from(view.turn == seat) * scale, view.odds());
    let reach = if view.items[view.turn].holds(Item::Saw) { 2 } else { 1 };
    let is_in_reach = seat != view.turn && view.lives[seat] <= reach;
    // Each with its weight when two are alive, and among more, where a lead draws fire.
    let terms = [
        (lives.ln(), 0.5, 0.5),
        (lives * scale, 1.0, 0.5),
        (held(Item::Cigarette), 0.6, 0.3),
        (held(Item::Beer), 0.2, 0.1),
        (held(Item::Saw), 0.4, 0.2),
        (held(Item::Glass), 0.4, 0.2),
        (held(Item::Cuffs), 0.6, 0.2),
        (held(Item::Inverter), 0.3, 0.15),
        (held(Item::Adrenaline), 0.6, 0.3),
        (held(Item::Medicine), 0.2, 0.1),
        (gun, 0.3, 0.1),
        (gun * odds, 0.5, 0.1),
        (gun * (2.0 * odds - 1.0).abs(), 0.3, 0.1),
        (gun * f64::from(view.shells() == 0), 0.2, 0.1),
        (f64::from(view.is_cuffed(seat)) * scale, -0.6, -0.2),
        (f64::from(is_in_reach) * odds, -0.5, -0.3),
    ];
    terms.iter().map(|&(value, duel, crowd)| value * if living > 2 { crowd } else { duel }).sum()
}
