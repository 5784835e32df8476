//! News on its way to the front end, and what that news has shown of a game.

use std::sync::Arc;

use crate::table::{Seating, StepView};
use crate::visit::news::News;

#[derive(Default)]
pub struct Outbox {
    news: Vec<News>,
    seating: Option<Arc<Seating>>,
    /// The game that is on, or the last one of this company.
    game: Option<(Arc<Seating>, Arc<StepView>)>,
    /// The last step that had a prompt, which may have passed since.
    prompted: Option<Arc<StepView>>,
}

impl Outbox {
    pub fn push(&mut self, news: News) {
        match &news {
            News::Seating(seating) => {
                self.game.take_if(|(old, _)| {
                    old.entry.name != seating.entry.name || old.names != seating.names
                });
                if let Some((old, _)) =
                    self.game.as_mut().filter(|(old, _)| old.game == seating.game)
                {
                    *old = seating.clone();
                }
                self.seating = Some(seating.clone());
            }
            News::StepView(step) => {
                self.game = self.seating.clone().zip(Some(step.clone()));
                if step.prompt.is_some() {
                    self.prompted = Some(step.clone());
                }
            }
            _ => {}
        }
        self.news.push(news);
    }

    pub fn inform(&mut self, text: impl Into<String>) {
        self.push(News::Info(text.into()));
    }

    pub fn take(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    pub fn forget_game(&mut self) {
        (self.seating, self.game, self.prompted) = (None, None, None);
    }

    pub fn seating(&self) -> Option<&Seating> {
        self.seating.as_deref()
    }

    /// Whether the visitor has a seat in a game under way.
    pub fn is_playing(&self) -> bool {
        self.seating().is_some_and(|seating| seating.is_playing)
    }

    /// The day of the night whose table the visitor has played at, if they are at one.
    pub fn night(&self) -> Option<crate::night::Day> {
        crate::night::day_of(&self.seating().filter(|seating| seating.has_place)?.house)
    }

    /// The answer to `look`, if there are seats to look at.
    pub fn look(&self) -> Option<News> {
        match &self.game {
            Some((seating, step)) => Some(News::Look(seating.clone(), Some(step.clone()))),
            None => Some(News::Look(self.seating.clone()?, None)),
        }
    }

    /// The moves that a line may be. One that names a prompt was meant for a prompt, so a late
    /// `pass` is refused as a move and not carried out as a command.
    pub fn moves(&self, names_a_prompt: bool) -> &[String] {
        let open = self.game.as_ref().map(|(_, step)| step);
        let step = if names_a_prompt { self.prompted.as_ref() } else { open };
        step.and_then(|step| step.prompt.as_ref()).map_or(&[], |prompt| &prompt.moves)
    }
}

impl Extend<News> for Outbox {
    fn extend<I: IntoIterator<Item = News>>(&mut self, news: I) {
        news.into_iter().for_each(|news| self.push(news));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::GAMES;
    use crate::engine::{Json, Names, Occupant};
    use crate::table::Prompt;

    fn seating(people: usize) -> News {
        let names = Names::stand_ins(&vec![Occupant::Person; people]);
        News::Seating(Arc::new(Seating::apart(&GAMES[0], names)))
    }

    fn step(prompt: Option<Prompt>) -> News {
        News::StepView(Arc::new(StepView { prompt, ..StepView::of(Json::of(&())) }))
    }

    #[test]
    fn a_prompts_moves_outlast_it_only_for_a_line_that_names_a_prompt() {
        let mut outbox = Outbox::default();
        outbox.extend([seating(2), step(Some(Prompt { id: 1, moves: vec!["pass".into()] }))]);
        assert_eq!(outbox.moves(false), ["pass"]);
        outbox.push(step(None));
        assert_eq!((outbox.moves(false).len(), outbox.moves(true).len()), (0, 1));
    }

    #[test]
    fn look_shows_the_last_game_until_the_company_changes() {
        let mut outbox = Outbox::default();
        assert!(outbox.look().is_none());
        outbox.extend([seating(2), step(None), seating(2)]);
        assert!(matches!(outbox.look(), Some(News::Look(_, Some(_)))));
        outbox.push(seating(3));
        assert!(matches!(outbox.look(), Some(News::Look(_, None))));
    }
}
