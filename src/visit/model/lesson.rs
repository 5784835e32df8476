//! Lessons and the puzzle of the day: games that are played at no table, and for nothing.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{At, Model, News};
use crate::engine::{
    self, Chance, Illegal, Json, LessonStep, Names, Occupant, Settings, Told, Viewer, answers,
    count_of, list,
};
use crate::erased::{AnyGame, GameEntry};
use crate::lobby::today;
use crate::table::{Prompt, Seating, StepView};

pub struct Lesson {
    play: Box<dyn AnyGame>,
    chance: Chance,
    steps: VecDeque<LessonStep>,
}

impl Lesson {
    fn begin(entry: &GameEntry, name: &str) -> Result<(Self, Names, Vec<Told<Json>>), Illegal> {
        // The conformance suite plays every lesson through.
        let script: engine::Lesson = toml::from_str(entry.lesson).expect("a lesson is valid TOML");
        let occupants =
            std::iter::once(Occupant::Person).chain(script.bots.into_iter().map(Occupant::Bot));
        let names = entry.names(&Vec::from_iter(occupants), [name]).seen_from(Some(0));
        let settings = Settings::parse(script.options.iter().map(String::as_str), entry.options)?;
        let options = entry.rules.options(&settings)?;
        let mut chance = Chance::scripted(script.chance);
        let (play, told) = entry.rules.start(&options, &names, &mut chance)?;
        Ok((Self { play, chance, steps: script.steps.into() }, names, told))
    }

    fn step_view(&self, mut told: Vec<Told<Json>>) -> StepView {
        told.retain(|told| told.audience.includes(Viewer::Seat(0)));
        let mut waiting = StepView::waited_for(self.play.window().as_ref());
        waiting.retain(|_| matches!(self.steps.front(), Some(LessonStep::Ask { .. })));
        StepView { events: told, waiting, ..StepView::of(self.play.view(Viewer::Seat(0))) }
    }

    /// Goes on to the next question, or to the end. With `freely`, a prompt lists every legal move,
    /// so that a screen looks as it will in earnest.
    fn advance(&mut self, freely: bool) -> Result<Vec<News>, Illegal> {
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
        moves.retain(|words| freely || answers(ask, words));
        let prompt = Some(Prompt { id: self.steps.len() as u64, moves });
        news.push(News::Teach { text: say.clone(), waits: false });
        news.push(News::StepView(Arc::new(StepView { prompt, ..self.step_view(Vec::new()) })));
        Ok(news)
    }

    fn answer(&mut self, words: &str, seating: &Seating) -> Result<StepView, Illegal> {
        let Some(LessonStep::Ask { ask, .. }) = self.steps.front() else {
            return Err(Illegal::new("The lesson is over. Type again for a real game, or leave."));
        };
        let words = seating.entry.rules.spell(words, &seating.names)?;
        if !answers(ask, &words) {
            return Err(Illegal(format!("Not this time. For the lesson: {}.", list(ask, "or"))));
        }
        let told = self.play.apply(0, &words, &mut self.chance)?;
        self.steps.pop_front();
        Ok(StepView { own: true, ..self.step_view(told) })
    }
}

impl Model {
    pub(super) async fn learn(&mut self, game: Option<&str>) -> Result<(), Illegal> {
        let entry = self.game_meant(game)?;
        self.check_free()?;
        let (lesson, names, told) = Lesson::begin(entry, &self.me.name)?;
        let step_view = lesson.step_view(told);
        self.go_apart(entry, names, step_view, At::Lesson(Box::new(lesson))).await;
        self.meet(entry);
        // While they learn, the bots get ready for the real game.
        entry.rules.prepare();
        self.go_on_with_lesson()
    }

    pub(super) fn answer_lesson(&mut self, words: &str) -> Result<(), Illegal> {
        let (At::Lesson(lesson), Some(seating)) = (&mut self.at, &self.seating) else {
            return Ok(());
        };
        let step_view = lesson.answer(words, seating)?;
        self.tell_apart(News::StepView(Arc::new(step_view)));
        self.go_on_with_lesson()
    }

    fn go_on_with_lesson(&mut self) -> Result<(), Illegal> {
        let At::Lesson(lesson) = &mut self.at else { return Ok(()) };
        lesson.advance(self.paces)?.into_iter().for_each(|news| self.tell_apart(news));
        Ok(())
    }

    pub(super) async fn puzzle(&mut self) -> Result<(), Illegal> {
        self.check_free()?;
        let puzzle = self.lobby.puzzle().await?;
        let (entry, known) = (puzzle.entry, &puzzle.known);
        let table = || StepView { waiting: vec![known.seat], ..StepView::of(known.view.clone()) };
        self.go_apart(entry, known.names.clone(), table(), At::Puzzle(Some(puzzle.clone()))).await;
        let again = self.me.profile.puzzle_day == puzzle.day;
        let text = match again {
            true => "You have had your go today, so this is for sport. Which move is best?",
            false => "Today's puzzle. One move here is better than any other. Which?",
        };
        self.tell_apart(News::Teach { text: text.into(), waits: false });
        let prompt = Some(Prompt { id: 1, moves: known.moves.clone() });
        self.tell_apart(News::StepView(Arc::new(StepView { prompt, ..table() })));
        Ok(())
    }

    /// Only the day's first answer counts toward the streak.
    pub(super) async fn answer_puzzle(&mut self, words: &str) -> Result<(), Illegal> {
        let At::Puzzle(Some(puzzle)) = &self.at else {
            return Err(Illegal::new("That was today's puzzle. Type leave for the common room."));
        };
        let puzzle = puzzle.clone();
        let made = puzzle.entry.rules.spell(words, &puzzle.known.names)?;
        let Some(judgement) = puzzle.judgements.iter().find(|judgement| judgement.made == made)
        else {
            return Err(Illegal(format!("The choice is {}.", list(&puzzle.known.moves, "or"))));
        };
        let right = made == puzzle.solution.best;
        if self.me.profile.puzzle_day < puzzle.day {
            self.change_profile(|profile| {
                let so_far = if profile.puzzle_day == puzzle.day - 1 { profile.streak } else { 0 };
                (profile.puzzle_day, profile.streak) =
                    (puzzle.day, if right { so_far + 1 } else { 0 });
                profile.best_streak = profile.best_streak.max(profile.streak);
            })
            .await?;
        }
        let headline = match right {
            true => format!("Right! Your streak is {}.", count_of(self.streak(), "day", "days")),
            false => {
                format!("Best is {}, by {:.1}%.", puzzle.solution.best, judgement.loss * 100.0)
            }
        };
        self.at = At::Puzzle(None);
        self.tell_apart(News::StepView(Arc::new(StepView::of(puzzle.known.view.clone()))));
        self.tell_apart(News::Concluded { headline, text: puzzle.solution.reason.clone() });
        Ok(())
    }

    /// The days running on which the puzzle was solved, unless one has been missed since.
    pub fn streak(&self) -> u32 {
        if self.me.profile.puzzle_day >= today() - 1 { self.me.profile.streak } else { 0 }
    }

    async fn go_apart(&mut self, entry: &'static GameEntry, names: Names, first: StepView, at: At) {
        self.vacate().await;
        let seating = Arc::new(Seating::apart(entry, names));
        (self.at, self.seating) = (at, Some(seating.clone()));
        self.presence.go_to(Some(entry.title));
        self.news.push(News::Seating(seating));
        self.tell_apart(News::StepView(Arc::new(StepView { fresh: true, ..first })));
    }

    fn tell_apart(&mut self, news: News) {
        if let News::StepView(step_view) = &news {
            self.game = self.seating.clone().zip(Some(step_view.clone()));
        }
        self.news.push(news);
    }
}
