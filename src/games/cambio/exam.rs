//! Measures what the arena does not: how long a deal lasts, and whether the coach's chances come
//! true. `examples/countess.rs` prints the figures.

use rand::SeedableRng;

use super::bots::BOTS;
use super::coach;
use super::options::Options;
use super::rules::Cambio;
use super::tally::{MatchRules, PENALTY};
use super::view::{Event, Move, Phase};
use crate::engine::{Chance, Game, Illegal, LocalGame, Names, Occupant, Rng, Settings};

const BANDS: usize = 5;

#[derive(Default)]
pub struct Report {
    /// For each deal, the turns that each seat had, from the fewest to the most.
    pub turns: Vec<usize>,
    /// The coach's estimates in fifths, from the lowest.
    pub bands: [Band; BANDS],
}

#[derive(Default)]
pub struct Band {
    pub estimates: usize,
    /// The sums of the estimates, and of the wins that followed them.
    pub stated: f32,
    pub won: f32,
}

/// Follows every hint in `games` against `rival`, in each of the two seats by turns.
pub fn sit(rival: &str, full: bool, limit: Option<i32>, games: u64) -> Result<Report, Illegal> {
    let spec = BOTS.iter().find(|spec| spec.name == rival);
    let spec = spec.ok_or_else(|| Illegal(format!("Cambio has no bot called {rival}.")))?;
    let bot = (spec.make)(&Settings::default());
    let match_rules = limit.map(|limit| MatchRules { limit, penalty: PENALTY });
    let options = Options { full, match_rules, ..Options::default() };
    let occupants = vec![Occupant::Bot(rival.into()); 2];
    let (names, mut report) = (Names::stand_ins(&occupants), Report::default());
    for seed in 0..games {
        let (mut chance, mut rng) = (Chance::seeded(seed), Rng::seed_from_u64(seed));
        let (mut run, _) = LocalGame::<Cambio>::start(&options, &occupants, &mut chance);
        let (me, mut estimates, mut turns) = (seed as usize % 2, Vec::new(), 0);
        while let Some(window) = run.game.window() {
            let seat = window.seats()[0];
            let mv = run.consult(seat, |known| {
                if seat != me {
                    return bot.choose(known, &mut rng);
                }
                let (best, win) = coach::rate_moves(known, None)[0];
                let win = if limit.is_some() { Some(win) } else { coach::against(win, me, &names) };
                estimates.extend(win.filter(|_| known.view.phase != Phase::Stick));
                best
            });
            turns += usize::from(matches!(
                mv,
                Move::Take(_) | Move::Swap(_) | Move::Discard | Move::Cambio
            ));
            let told = run.apply(seat, mv, &mut chance)?;
            if told.iter().any(|told| matches!(told.event, Event::Reveal { .. })) {
                report.turns.push(std::mem::take(&mut turns) / 2);
            }
        }
        let winners = run.game.outcome().map(|outcome| outcome.winners).unwrap_or_default();
        for estimate in estimates {
            let band = &mut report.bands[((estimate * BANDS as f32) as usize).min(BANDS - 1)];
            band.estimates += 1;
            band.stated += estimate;
            band.won += f32::from(winners.contains(&me)) / winners.len() as f32;
        }
    }
    report.turns.sort();
    Ok(report)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deal_of_a_match_between_masters_is_long_and_a_single_deal_short() {
        let median = |limit, games| {
            let turns = sit("master", false, limit, games).unwrap().turns;
            turns[turns.len() / 2]
        };
        assert!(median(Some(100), 3) >= 6 && median(None, 20) < 4);
    }
}
