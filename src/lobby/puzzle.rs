//! The puzzle of the day: a position from a game between bots, in which the natural move is clearly
//! wrong. The natural move is the one that the game's beginner makes.

use std::sync::Arc;

use rand::SeedableRng;

use crate::engine::{Chance, Occupant, Refusal, Rng, Settings, Viewer};
use crate::erased::{GameEntry, Hint, Judgement, SeatKnowledge};
use crate::table::{Tables, today};

/// The natural move gives away at least this much of the chance of winning.
const CLEAR: f64 = 0.04;
/// A move that gives away less is as good as the best.
const AS_GOOD: f64 = 0.005;
/// Games that are searched for a position.
const GAMES: usize = 400;

pub struct Puzzle {
    pub day: i64,
    pub entry: &'static GameEntry,
    pub known: SeatKnowledge,
    /// One for each of the moves.
    pub judgements: Vec<Judgement>,
    pub solution: Hint,
    pub natural: Judgement,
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
    pub fn is_right(judgement: &Judgement) -> bool {
        judgement.loss < AS_GOOD
    }

    fn of(day: i64, entry: &'static GameEntry) -> Result<Self, Refusal> {
        let (mut chance, mut rng) = (Chance::seeded(day as u64), Rng::seed_from_u64(day as u64));
        let (bot, beginner) = (entry.usual_bot(), entry.beginner());
        let names = entry.names(&[Occupant::Person, Occupant::Bot(bot.name.into())], ["Traveler"]);
        let options = entry.rules.options(&Settings::default())?;
        for _ in 0..GAMES {
            let (mut play, mut told) = entry.rules.start(&options, &names, &mut chance)?;
            while let Some(&seat) = play.window().as_ref().and_then(|window| window.seats().first())
            {
                let view = play.view(Viewer::Seat(seat));
                let known = SeatKnowledge::new(seat, &names, view, &told, play.moves(seat));
                let words = (bot.think)(&known, false, &mut rng)?.words;
                if seat == 0 && known.moves.len() > 1 {
                    // The solver is shown the position alone, so it is judged by that alone.
                    let known = SeatKnowledge { events: Vec::new(), ..known };
                    let natural = (beginner.think)(&known, false, &mut rng)?.words;
                    if let Some(puzzle) = Self::at(day, entry, known, &natural, &mut rng)? {
                        return Ok(puzzle);
                    }
                }
                told.extend(play.apply(seat, &words, &mut chance)?);
            }
        }
        Err(none())
    }

    /// `None` unless `natural` is clearly wrong, and one move alone is right.
    fn at(
        day: i64,
        entry: &'static GameEntry,
        known: SeatKnowledge,
        natural: &str,
        rng: &mut Rng,
    ) -> Result<Option<Self>, Refusal> {
        let natural = entry.rules.judge(&known, natural, rng)?;
        if natural.loss < CLEAR {
            return Ok(None);
        }
        let judgements = known.moves.iter().map(|words| entry.rules.judge(&known, words, rng));
        let judgements: Vec<Judgement> = judgements.collect::<Result<_, _>>()?;
        if judgements.iter().filter(|judgement| Self::is_right(judgement)).count() != 1 {
            return Ok(None);
        }
        let solution = entry.rules.advise(&known, rng)?;
        Ok(Some(Self { day, entry, known, judgements, solution, natural }))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn each_day_has_its_own_puzzle_with_one_right_move_that_is_not_the_natural_one() {
        for entry in crate::catalog::GAMES.iter().filter(|game| game.puzzles) {
            let week = Vec::from_iter((20_000..20_007).map(|day| Puzzle::of(day, entry).unwrap()));
            assert_eq!(week[0].known.view, Puzzle::of(20_000, entry).unwrap().known.view);
            let positions = HashSet::<_>::from_iter(
                week.iter().map(|puzzle| format!("{:?}", puzzle.known.view)),
            );
            assert!(positions.len() >= 6, "{}: {positions:?}", entry.name);
            for Puzzle { judgements, solution, natural, .. } in &week {
                assert!(natural.loss >= CLEAR && natural.made != solution.best);
                for judgement in judgements {
                    assert_eq!(Puzzle::is_right(judgement), judgement.made == solution.best);
                }
            }
        }
    }
}
