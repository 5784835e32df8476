//! Dixit on a screen: one card large beside the rest, and after each round who played what.

mod cards;
mod layout;
mod margins;
mod reveal;
#[cfg(test)]
mod tests;

use ratatui::layout::Rect;

use super::rules::Dixit;
use super::view::{Event, MOST_WORDS, Move, Phase};
use crate::engine::Seat;
use crate::term::{Beat, Bindings, Canvas, Intent, Key, Screen, Sight, centred};

/// A larger terminal gets margins: the pictures have no more detail to show.
const LARGEST: (u16, u16) = (172, 50);
/// The rows at the bottom that the result of the game covers.
const RESULT: u16 = 6;

#[derive(Default)]
pub struct Table {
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

impl Screen for Table {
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

    fn subtitle(sight: &Sight<Dixit>) -> String {
        let view = sight.view;
        let round = view
            .last
            .as_ref()
            .filter(|_| is_revealing(sight))
            .map_or(view.round, |last| last.round);
        let stage = match view.goal {
            _ if round == view.last_round => "last round".into(),
            Some(goal) => format!("round {round}, first to {goal}"),
            None => format!("round {round} of {}", view.last_round),
        };
        if view.seer { format!("{stage}; the bots are seers") } else { stage }
    }

    fn draw(&self, sight: &Sight<Dixit>, mut area: Rect, canvas: &mut Canvas) {
        if sight.view.phase == Phase::Reveal && sight.showing.is_none() {
            area.height = area.height.saturating_sub(RESULT);
        }
        let area = centred(area, LARGEST.0.min(area.width.saturating_sub(2)), LARGEST.1);
        match sight.view.last.as_ref().filter(|_| self.shows_reveal(sight)) {
            Some(last) => reveal::draw(canvas, area, sight, last),
            None => cards::draw(canvas, area, sight, self.focus(sight)),
        }
    }

    fn keys(&self, sight: &Sight<Dixit>) -> Bindings<Action> {
        let (view, keys) = (sight.view, Bindings::default());
        if view.phase == Phase::Reveal {
            return keys;
        }
        if self.recalling {
            let back =
                [Key::Enter, Key::Escape, Key::Char('l')].map(|key| (key, Action::Recall(false)));
            return keys.group("Enter", "back to this round", back);
        }
        let (count, focus) = (view.cards().len(), self.focus(sight));
        let mut keys = match sight.moves.iter().find(|mv| mv.position() == focus) {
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

    fn act(&mut self, action: Action, sight: &Sight<Dixit>) -> Intent<Dixit> {
        match action {
            Action::Look(position) => self.cursor = Some(position),
            Action::Recall(recalling) => self.recalling = recalling,
            Action::Choose(Move::Tell(position, _)) if sight.view.topic.is_none() => {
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

impl Table {
    /// The position of the large card: at first, one that can be chosen or that has been.
    fn focus(&self, sight: &Sight<Dixit>) -> usize {
        let cursor = self.cursor.filter(|&position| position <= sight.view.cards().len());
        let first = || sight.moves.first().map(Move::position);
        cursor.or_else(first).or(sight.view.chosen.last().copied()).unwrap_or(1)
    }

    /// A reveal stays up for a teacher to speak of, and for a watcher, who has no hand to look at.
    fn shows_reveal(&self, sight: &Sight<Dixit>) -> bool {
        let is_taught = sight.speech.is_some_and(|speech| speech.teaching) && !sight.may_act();
        let lingers = sight.view.phase == Phase::Tell && (is_taught || sight.me().is_none());
        self.recalling || lingers || is_revealing(sight)
    }
}

fn is_revealing(sight: &Sight<Dixit>) -> bool {
    let is_shown = sight.showing.as_ref().is_some_and(|showing| showing.event.reveal().is_some());
    is_shown || sight.view.phase == Phase::Reveal
}

fn verb(mv: &Move) -> &'static str {
    match mv {
        Move::Tell(..) => "tell",
        Move::Offer(_) => "offer",
        Move::Vote(_) => "vote",
    }
}
