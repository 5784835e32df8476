//! One go at the puzzle of the day.

use std::sync::Arc;

use super::account::Account;
use crate::engine::{Refusal, count_of, list};
use crate::lobby::{Puzzle, today};
use crate::store::Profile;
use crate::table::{Prompt, Seating, StepView};
use crate::visit::news::News;

pub struct PuzzleAttempt {
    puzzle: Arc<Puzzle>,
    answered: bool,
}

impl PuzzleAttempt {
    pub fn begin(puzzle: Arc<Puzzle>, profile: &Profile) -> (Self, Vec<News>) {
        let known = &puzzle.known;
        let table = || StepView { waiting: vec![known.seat], ..StepView::of(known.view.clone()) };
        let text = match profile.puzzle_day == puzzle.day {
            true => "You have had your go today, so this is for sport. Which move is best?",
            false => "Today's puzzle. One move here is better than any other. Which?",
        };
        let prompt = Some(Prompt { id: 1, moves: known.moves.clone() });
        let news = vec![
            News::Seating(Arc::new(Seating::apart(puzzle.entry, known.names.clone()))),
            News::StepView(Arc::new(StepView { fresh: true, ..table() })),
            News::Teach { text: text.into(), waits: false },
            News::StepView(Arc::new(StepView { prompt, ..table() })),
        ];
        (Self { puzzle, answered: false }, news)
    }

    pub async fn answer(
        &mut self,
        words: &str,
        account: &mut Account,
    ) -> Result<Vec<News>, Refusal> {
        if self.answered {
            return Err(Refusal::illegal(
                "That was today's puzzle. Type leave for the common room.",
            ));
        }
        let Puzzle { day, entry, known, judgements, solution } = &*self.puzzle;
        let made = entry.rules.spell(words, &known.names)?;
        let Some(judgement) = judgements.iter().find(|judgement| judgement.made == made) else {
            return Err(Refusal::illegal(format!("The choice is {}.", list(&known.moves, "or"))));
        };
        let right = made == solution.best;
        account.change_profile(|profile| note_answer(profile, *day, right)).await?;
        self.answered = true;
        let streak = account.traveler().profile.streak_on(today());
        let headline = match right {
            true => format!("Right! Your streak is {}.", count_of(streak, "day", "days")),
            false => format!("Best is {}, by {:.1}%.", solution.best, judgement.loss * 100.0),
        };
        Ok(vec![
            News::StepView(Arc::new(StepView::of(known.view.clone()))),
            News::Concluded { headline, text: solution.reason.clone() },
        ])
    }
}

/// Only a day's first answer counts toward the streak.
fn note_answer(profile: &mut Profile, day: i64, right: bool) {
    if profile.puzzle_day < day {
        profile.streak = if right { profile.streak_on(day) + 1 } else { 0 };
        profile.best_streak = profile.best_streak.max(profile.streak);
        profile.puzzle_day = day;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_streak_counts_first_answers_on_days_running() {
        let mut profile = Profile::default();
        for (day, right) in [(10, true), (11, true), (11, false), (13, true)] {
            note_answer(&mut profile, day, right);
        }
        assert_eq!((profile.streak, profile.best_streak), (1, 2));
        assert_eq!([14, 15].map(|day| profile.streak_on(day)), [1, 0]);
    }
}
