//! What a bot plays for in a deal of a match: its margin, which is how many points fewer it scores
//! than the others do on average.

use crate::engine::Seat;
use crate::games::cambio::tally::Tally;

/// The margins from the worst that a bot need tell apart to the best.
const SPAN: f32 = 80.0;
/// What the highest score gains in a deal between good players.
const POINTS_A_DEAL: f32 = 13.0;
/// What a point of lead adds to the log of the odds of winning, with one deal to go.
const WEIGHT_OF_A_POINT: f32 = 0.075;

pub fn of(me: Seat, scored: &[f32]) -> f32 {
    let others = scored.iter().sum::<f32>() - scored[me];
    others / (scored.len() - 1) as f32 - scored[me]
}

/// What a caller expects to score, who is lowest with the given `chance`.
pub fn score_of_call(total: f32, chance: f32, penalty: f32) -> f32 {
    (1.0 - chance) * (total + penalty)
}

/// A margin on the scale of a chance, so that a search or a network serves for both.
pub fn as_merit(margin: f32) -> f32 {
    0.5 + margin / SPAN
}

/// The chance of winning the match among equals, if this deal is expected to be of that `merit`.
pub fn chance_of_match(tally: &Tally, me: Seat, merit: f32) -> f32 {
    let highest = tally.scores.iter().max().unwrap_or(&0);
    let deals_left = 1.0 + (tally.rules.limit - highest).max(0) as f32 / POINTS_A_DEAL;
    let own = tally.scores[me] as f32 - (merit - 0.5) * SPAN;
    let odds_against =
        |score: i32| (WEIGHT_OF_A_POINT * (own - score as f32) / deals_left.sqrt()).exp();
    let others = tally.scores.iter().enumerate().filter(|&(seat, _)| seat != me);
    1.0 / (1.0 + others.map(|(_, &score)| odds_against(score)).sum::<f32>())
}
