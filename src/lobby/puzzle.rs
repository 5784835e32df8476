//! The puzzle of the day: a position from a game between bots, whose best move is exactly known.

use std::sync::Arc;

use rand::SeedableRng;

use crate::engine::{Chance, Names, Occupant, Refusal, Rng, Settings, Viewer};
use crate::erased::{GameEntry, Hint, Judgement, SeatKnowledge};
use crate::table::Tables;

/// Every other move must give away at least this much of the chance of winning.
const CLEAR: f64 = 0.005;
/// Games that are searched for a position in which the usual bot goes wrong.
const GAMES: usize = 40;

pub struct Puzzle {
    pub day: i64,
    pub entry: &'static GameEntry,
    pub known: SeatKnowledge,
    /// One for each of the moves.
    pub judgements: Vec<Judgement>,
    pub solution: Hint,
}

/// Days since 1970, in UTC.
pub fn today() -> i64 {
    crate::store::now() / 86_400
}

/// Keeps today's puzzle, which is made when it is first asked for.
#[derive(Default)]
pub struct DailyPuzzle(tokio::sync::Mutex<Option<Arc<Puzzle>>>);

impl DailyPuzzle {
    pub async fn get(
        &self,
        games: &[&'static GameEntry],
        tables: &Tables,
    ) -> Result<Arc<Puzzle>, Refusal> {
        let (day, mut kept) = (today(), self.0.lock().await);
        if let Some(puzzle) = kept.clone().filter(|puzzle| puzzle.day == day) {
            return Ok(puzzle);
        }
        let games = Vec::from_iter(games.iter().copied().filter(|game| game.puzzles));
        let entry = *games.get(day as usize % games.len().max(1)).ok_or_else(none)?;
        let puzzle = tables.coach(move || Puzzle::of(day, entry)).await?;
        Ok(kept.insert(Arc::new(puzzle)).clone())
    }
}

fn none() -> Refusal {
    Refusal::unknown("None of this tavern's games has a puzzle today.")
}

impl Puzzle {
    /// The first clear position that fools the usual bot, or failing that the last clear one.
    fn of(day: i64, entry: &'static GameEntry) -> Result<Self, Refusal> {
        let (mut chance, mut rng) = (Chance::seeded(day as u64), Rng::seed_from_u64(day as u64));
        let bot = entry.usual_bot();
        let names: Names =
            entry.names(&[Occupant::Person, Occupant::Bot(bot.name.into())], ["Traveler"]);
        let options = entry.rules.options(&Settings::default())?;
        let mut found = None;
        for _ in 0..GAMES {
            let (mut play, mut told) = entry.rules.start(&options, &names, &mut chance)?;
            while let Some(&seat) = play.window().as_ref().and_then(|window| window.seats().first())
            {
                let view = play.view(Viewer::Seat(seat));
                let known = SeatKnowledge::new(seat, &names, view, &told, play.moves(seat));
                let words = (bot.think)(&known, false, &mut rng)?.words;
                if let Some(puzzle) = Self::at(day, entry, known, &mut rng)? {
                    if puzzle.solution.best != words {
                        return Ok(puzzle);
                    }
                    found = Some(puzzle);
                }
                told.extend(play.apply(seat, &words, &mut chance)?);
            }
        }
        found.ok_or_else(none)
    }

    fn at(
        day: i64,
        entry: &'static GameEntry,
        known: SeatKnowledge,
        rng: &mut Rng,
    ) -> Result<Option<Self>, Refusal> {
        if known.seat != 0 || known.moves.len() < 2 {
            return Ok(None);
        }
        let judgements = known.moves.iter().map(|words| entry.rules.judge(&known, words, rng));
        let judgements: Vec<Judgement> = judgements.collect::<Result<_, _>>()?;
        let good = judgements.iter().filter(|judgement| judgement.loss < CLEAR).count();
        if good != 1 || !judgements.iter().all(|judgement| judgement.exact) {
            return Ok(None);
        }
        let solution = entry.rules.advise(&known, rng)?;
        Ok(Some(Self { day, entry, known, judgements, solution }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_day_has_its_own_puzzle_with_one_best_move() {
        for entry in crate::catalog::GAMES.iter().filter(|game| game.puzzles) {
            let [first, same, next] =
                [20_000, 20_000, 20_001].map(|day| Puzzle::of(day, entry).unwrap());
            assert_eq!(first.known.view, same.known.view);
            assert_ne!(first.known.view, next.known.view);
            for judgement in &first.judgements {
                assert_eq!(judgement.loss < CLEAR, judgement.made == first.solution.best);
            }
        }
    }
}
