//! A lesson: a short game with fixed luck, played at no table and for nothing.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::engine::{
    self, Chance, Json, LessonStep, Occupant, Refusal, Settings, Told, Viewer, answers, list,
};
use crate::erased::AnyGame;
use crate::table::{Prompt, Seating, StepView};
use crate::visit::command::Game;
use crate::visit::news::News;

pub struct Lesson {
    seating: Arc<Seating>,
    play: Box<dyn AnyGame>,
    chance: Chance,
    steps: VecDeque<LessonStep>,
    /// A prompt lists every legal move, so that a screen looks as it will in a real game.
    lists_all_moves: bool,
    /// The options that it was asked for with, which the real game after it gets.
    pub wanted: Settings,
}

impl Lesson {
    /// Returns the lesson, and its news up to the first question.
    pub fn begin(
        entry: Game,
        wanted: &Settings,
        name: &str,
        on_screen: bool,
    ) -> Result<(Self, Vec<News>), Refusal> {
        // The conformance suite plays every lesson through.
        let script: engine::Lesson =
            toml::from_str(entry.lesson_for(wanted)).expect("a lesson is valid TOML");
        let occupants =
            std::iter::once(Occupant::Person).chain(script.bots.into_iter().map(Occupant::Bot));
        let names = entry.names(&Vec::from_iter(occupants), [name]).seen_from(Some(0));
        let settings = Settings::parse(script.options.iter().map(String::as_str), entry.options)?;
        let options = entry.rules.options(&settings)?;
        let mut chance = Chance::scripted(script.chance);
        let (play, told) = entry.rules.start(&options, &names, &mut chance)?;
        let (seating, steps) = (Arc::new(Seating::apart(entry, names)), script.steps.into());
        let mut lesson = Self {
            seating: seating.clone(),
            play,
            chance,
            steps,
            lists_all_moves: on_screen,
            wanted: wanted.clone(),
        };
        let deal = StepView { fresh: true, ..lesson.step_view(told) };
        let mut news = vec![News::Seating(seating), News::StepView(Arc::new(deal))];
        news.extend(lesson.advance()?);
        Ok((lesson, news))
    }

    pub fn answer(&mut self, words: &str) -> Result<Vec<News>, Refusal> {
        let Some(LessonStep::Ask { ask, .. }) = self.steps.front() else {
            return Err(Refusal::illegal(
                "The lesson is over. Type again for a real game, or leave.",
            ));
        };
        let words = self.seating.entry.rules.spell(words, &self.seating.names)?;
        if !answers(ask, &words) {
            let wanted = list(ask, "or");
            return Err(Refusal::illegal(format!("Not this time. For the lesson: {wanted}.")));
        }
        let told = self.play.apply(0, &words, &mut self.chance)?;
        self.steps.pop_front();
        let own = News::StepView(Arc::new(StepView { own: true, ..self.step_view(told) }));
        Ok(std::iter::once(own).chain(self.advance()?).collect())
    }

    fn step_view(&self, mut told: Vec<Told<Json>>) -> StepView {
        told.retain(|told| told.audience.includes(Viewer::Seat(0)));
        let mut waiting = StepView::waited_for(self.play.window().as_ref());
        waiting.retain(|_| matches!(self.steps.front(), Some(LessonStep::Ask { .. })));
        StepView { events: told, waiting, ..StepView::of(self.play.view(Viewer::Seat(0))) }
    }

    /// Goes on to the next question, or to the end.
    fn advance(&mut self) -> Result<Vec<News>, Refusal> {
        let mut news = Vec::new();
        while let Some(step) =
            self.steps.pop_front_if(|step| !matches!(step, LessonStep::Ask { .. }))
        {
            let told = match step {
                LessonStep::Move { seat, words } => {
                    self.play.apply(seat, &words, &mut self.chance)?
                }
                LessonStep::Expire { .. } => self.play.expire(&mut self.chance),
                LessonStep::Say { say } | LessonStep::Ask { say, .. } => {
                    news.push(News::Teach { text: say, waits: true });
                    continue;
                }
            };
            news.push(News::StepView(Arc::new(self.step_view(told))));
        }
        let Some(LessonStep::Ask { say, ask }) = self.steps.front() else {
            let (headline, text) =
                ("That is the lesson.".into(), "You are ready for a real game.".into());
            news.push(News::Concluded { headline, text });
            return Ok(news);
        };
        let mut moves = self.play.moves(0);
        moves.retain(|words| self.lists_all_moves || answers(ask, words));
        let prompt = Some(Prompt { id: self.steps.len() as u64, moves });
        news.push(News::Teach { text: say.clone(), waits: false });
        news.push(News::StepView(Arc::new(StepView { prompt, ..self.step_view(Vec::new()) })));
        Ok(news)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moves_offered(news: &[News]) -> Vec<String> {
        let Some(News::StepView(step)) = news.last() else { panic!("nothing is asked") };
        step.prompt.clone().unwrap().moves
    }

    #[test]
    fn a_screen_is_offered_every_move_but_only_the_one_that_is_taught_is_taken() {
        let game = &crate::catalog::GAMES[0];
        let taught =
            moves_offered(&Lesson::begin(game, &Settings::default(), "Ann", false).unwrap().1);
        let (mut lesson, news) = Lesson::begin(game, &Settings::default(), "Ann", true).unwrap();
        let other = moves_offered(&news).into_iter().find(|words| !taught.contains(words)).unwrap();
        assert!(lesson.answer(&other).is_err());
        assert!(matches!(&lesson.answer(&taught[0]).unwrap()[0], News::StepView(step) if step.own));
    }
}
