//! One go at the puzzle of the day.

use std::sync::Arc;

use super::account::Account;
use crate::engine::{Refusal, count_of, list, percent};
use crate::lobby::{Puzzle, today};
use crate::store::Profile;
use crate::table::{Prompt, Seating, StepView};
use crate::visit::news::News;
use crate::visit::pages::Page;

pub struct PuzzleAttempt {
    puzzle: Arc<Puzzle>,
    answered: bool,
}

impl PuzzleAttempt {
    pub fn begin(puzzle: Arc<Puzzle>, profile: &Profile, on_screen: bool) -> (Self, Vec<News>) {
        let known = &puzzle.known;
        let table = || StepView { waiting: vec![known.seat], ..StepView::of(known.view.clone()) };
        let text = match profile.puzzle_day == puzzle.day {
            true => "You have had your go today, so this is for sport. Which move is best?",
            false => "Today's puzzle. One move here is better than any other. Which?",
        };
        let prompt = Some(Prompt { id: 1, moves: known.moves.clone() });
        let mut news = vec![
            News::Seating(Arc::new(Seating::apart(puzzle.entry, known.names.clone()))),
            News::StepView(Arc::new(StepView { fresh: true, ..table() })),
            News::Teach { text: text.into(), waits: false },
            News::StepView(Arc::new(StepView { prompt, ..table() })),
        ];
        // Plain mode reads out any position by itself.
        news.extend(on_screen.then(|| News::Page(Box::new(statement(&puzzle)))));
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
        let Puzzle { day, entry, known, judgements, solution, natural } = &*self.puzzle;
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
        let (about, cost) = (if natural.exact { "" } else { "about " }, percent(natural.loss));
        let text = format!(
            "{} A beginner would {}, and give away {about}{cost}.",
            solution.reason, natural.made
        );
        Ok(vec![
            News::StepView(Arc::new(StepView::of(known.view.clone()))),
            News::Concluded { headline, text },
        ])
    }
}

/// The position in words, for somebody who does not know the game's screen.
fn statement(Puzzle { entry, known, .. }: &Puzzle) -> Page {
    Page::new(format!("Today's puzzle: {}", entry.title), ().into())
        .section("The position", entry.rules.describe(&known.view, &known.names))
        .section(
            "The question",
            ["The natural move is wrong. Which is best? Make it on the board, next.".to_owned()],
        )
        .section("The rules", entry.page_of_rules.lines().map(String::from))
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
