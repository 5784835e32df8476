//! Dixit on a screen: one card large beside the rest, and after each round who played what.

mod cards;
mod layout;
mod margins;
mod reveal;
#[cfg(test)]
mod tests;

use ratatui::layout::Rect;

use super::clue::MOST_WORDS;
use super::rules::Dixit;
use super::view::{Event, Move, Phase};
use crate::engine::Seat;
use crate::term::{Beat, Bindings, Canvas, Context, Intent, Key, Screen, centred};

/// A larger terminal gets margins: the pictures have no more detail to show.
const LARGEST: (u16, u16) = (172, 50);
/// The rows at the bottom that the result of the game covers.
const RESULT: u16 = 6;

#[derive(Default)]
pub struct DixitScreen {
    /// The position looked at, once the viewer has moved from where they were put.
    cursor: Option<usize>,
    /// Whether the last reveal has been called back.
    recalling: bool,
}

#[derive(Clone)]
pub enum Action {
    Look(usize),
    Choose(Move),
    Recall(bool),
}

impl Screen for DixitScreen {
    type Game = Dixit;
    type Action = Action;

    fn beats(event: &Event, _: Option<Seat>) -> Vec<Beat> {
        match event {
            // The votes are shown first, and then whose cards they fell on.
            Event::Reveal(_) => vec![Beat::millis(1000), Beat::Hold],
            Event::Offer { timed_out: true, .. } => vec![Beat::millis(1200)],
            _ => Vec::new(),
        }
    }

    fn told_from(event: &Event) -> usize {
        event.reveal().is_some().into()
    }

    fn subtitle(context: &Context<Dixit>) -> String {
        let view = context.view;
        let round = view
            .last
            .as_ref()
            .filter(|_| is_revealing(context))
            .map_or(view.round, |last| last.round);
        let stage = match view.goal {
            _ if round == view.last_round => "last round".into(),
            Some(goal) => format!("round {round}, first to {goal}"),
            None => format!("round {round} of {}", view.last_round),
        };
        if view.seer { format!("{stage}; the bots are seers") } else { stage }
    }

    fn draw(&self, context: &Context<Dixit>, mut area: Rect, canvas: &mut Canvas) {
        if context.view.phase == Phase::Reveal && context.showing.is_none() {
            area.height = area.height.saturating_sub(RESULT);
        }
        let area = centred(area, LARGEST.0.min(area.width.saturating_sub(2)), LARGEST.1);
        match context.view.last.as_ref().filter(|_| self.shows_reveal(context)) {
            Some(last) => reveal::draw(canvas, area, context, last),
            None => cards::draw(canvas, area, context, self.focus(context)),
        }
    }

    fn keys(&self, context: &Context<Dixit>) -> Bindings<Action> {
        let (view, keys) = (context.view, Bindings::default());
        if view.phase == Phase::Reveal {
            return keys;
        }
        if self.recalling {
            let back =
                [Key::Enter, Key::Escape, Key::Char('l')].map(|key| (key, Action::Recall(false)));
            return keys.group("Enter", "back to this round", back);
        }
        let (count, focus) = (view.cards().len(), self.focus(context));
        let mut keys = match context.moves.iter().find(|mv| mv.position() == focus) {
            Some(mv) => keys.key(Key::Enter, verb(mv), Action::Choose(mv.clone())),
            None => keys,
        };
        if count > 0 {
            let step = |by: usize| Action::Look((focus - 1 + by) % count + 1);
            let across = layout::columns(count);
            let other_row = if focus > across { focus - across } else { count.min(focus + across) };
            let arrows = [
                (Key::Left, step(count - 1)),
                (Key::Right, step(1)),
                (Key::Up, Action::Look(other_row)),
                (Key::Down, Action::Look(other_row)),
            ];
            keys =
                keys.group("Arrows", "look", arrows).digits(count, "look", Action::Look).quietly();
        }
        keys.when(view.last.is_some(), |keys| keys.letter('l', "last round", Action::Recall(true)))
    }

    fn act(&mut self, action: Action, context: &Context<Dixit>) -> Intent<Dixit> {
        match action {
            Action::Look(position) => self.cursor = Some(position),
            Action::Recall(recalling) => self.recalling = recalling,
            Action::Choose(Move::Tell(position, _)) if context.view.topic.is_none() => {
                let label = format!("Clue (1-{MOST_WORDS} words)");
                return Intent::Type {
                    label,
                    prefix: format!("tell {position} "),
                    text: String::new(),
                };
            }
            Action::Choose(mv) => return Intent::Move(mv),
        }
        Intent::Nothing
    }
}

impl DixitScreen {
    /// The position of the large card: at first, one that can be chosen or that has been.
    fn focus(&self, context: &Context<Dixit>) -> usize {
        let cursor = self.cursor.filter(|&position| position <= context.view.cards().len());
        let first = || context.moves.first().map(Move::position);
        cursor.or_else(first).or(context.view.chosen.last().copied()).unwrap_or(1)
    }

    /// A reveal stays up for a teacher to speak of, and for a watcher, who has no hand to look at.
    fn shows_reveal(&self, context: &Context<Dixit>) -> bool {
        let is_taught = context.speech.is_some_and(|speech| speech.teaching) && !context.may_act();
        let lingers = context.view.phase == Phase::Tell && (is_taught || context.me().is_none());
        self.recalling || lingers || is_revealing(context)
    }
}

fn is_revealing(context: &Context<Dixit>) -> bool {
    let is_shown = context.showing.as_ref().is_some_and(|showing| showing.event.reveal().is_some());
    is_shown || context.view.phase == Phase::Reveal
}

fn verb(mv: &Move) -> &'static str {
    match mv {
        Move::Tell(..) => "tell",
        Move::Offer(_) => "offer",
        Move::Vote(_) => "vote",
    }
}
