//! Dixit on a screen: one card large beside the rest, and after each round who played what.

mod board;
mod cards;
mod consent;
mod heading;
mod layout;
mod rating;
mod reveal;
mod scores;
mod speech;
#[cfg(test)]
mod tests;

use ratatui::layout::Rect;

use super::clue::MOST_WORDS;
use super::rules::Dixit;
use super::view::{Event, Move, Phase};
use crate::engine::Seat;
use crate::term::{Beat, Bindings, Canvas, Context, Intent, Key, Screen, centred};

/// A screen that is larger still gets margins, since each size of a picture costs memory and bytes.
const LARGEST: (u16, u16) = (220, 70);
/// The rows at the bottom that the result of the game covers.
const RESULT_ROWS: u16 = 6;

#[derive(Default)]
pub struct DixitScreen {
    /// What the viewer has picked, if they have: a card's position, or an answer to a study.
    cursor: Option<usize>,
    consent_pages: consent::Pages,
    shows_last_round: bool,
}

#[derive(Clone)]
pub enum Action {
    Look(usize),
    Play(Move),
    ShowLastRound(bool),
    TurnPage(isize),
}

/// The card that is shown large.
#[derive(Clone, Copy)]
struct Focus {
    position: usize,
    /// False while it is only where the screen put it to begin with.
    is_picked: bool,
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
        if view.phase == Phase::Consent {
            return "a study".into();
        }
        let round = view
            .last
            .as_ref()
            .filter(|_| is_revealing(context))
            .map_or(view.round, |last| last.round);
        let stage = match view.goal {
            Some(_) if round == view.last_round => "last round".into(),
            Some(goal) => format!("round {round}, first to {goal}"),
            None => format!("round {round} of {}", view.last_round),
        };
        if view.seer == Some(true) { format!("{stage}; the bots are seers") } else { stage }
    }

    fn draw(&self, context: &Context<Dixit>, mut area: Rect, canvas: &mut Canvas) {
        if context.view.phase == Phase::Reveal && context.showing.is_none() || context.covered {
            area.height = area.height.saturating_sub(RESULT_ROWS);
        }
        let area = centred(area, LARGEST.0.min(area.width.saturating_sub(2)), LARGEST.1);
        match context.view.last.as_ref().filter(|_| self.shows_reveal(context)) {
            Some(last) => reveal::draw(canvas, area, context, last),
            None if context.view.phase == Phase::Consent => {
                consent::draw(canvas, area, context, &self.consent_pages, self.cursor);
            }
            None if context.view.phase == Phase::Rate => {
                rating::draw(canvas, area, context, self.cursor);
            }
            None => board::draw(canvas, area, context, self.focus(context)),
        }
        if self.shows_last_round && context.showing.is_none() {
            canvas.target(area, "Back to this round", Action::ShowLastRound(false));
        }
    }

    fn keys(&self, context: &Context<Dixit>) -> Bindings<Action> {
        let (view, keys) = (context.view, Bindings::default());
        match view.phase {
            Phase::Consent => return consent::keys(context, self.cursor),
            Phase::Rate if context.may_act() => return rating::keys(self.cursor),
            Phase::Rate | Phase::Reveal => return keys,
            Phase::Tell | Phase::Offer | Phase::Vote => {}
        }
        if self.shows_last_round {
            let back = [Key::Enter, Key::Escape, Key::Char('l')];
            let back = back.map(|key| (key, Action::ShowLastRound(false)));
            return keys.group("Enter", "back to this round", back).button("Back to this round");
        }
        let focus = self.focus(context);
        focus
            .map_or(keys, |focus| play_key(context, focus))
            .then(look_keys(view.cards().len(), focus))
            .when(view.last.is_some(), |keys| {
                keys.letter('l', "last round", Action::ShowLastRound(true))
            })
    }

    fn act(&mut self, action: Action, context: &Context<Dixit>) -> Intent<Dixit> {
        match action {
            Action::Look(position) => self.cursor = Some(position),
            Action::ShowLastRound(shows) => self.shows_last_round = shows,
            Action::TurnPage(by) => self.consent_pages.turn(by),
            Action::Play(Move::Tell(position, _)) if context.view.topic.is_none() => {
                let label = format!("Clue (1-{MOST_WORDS} words)");
                return Intent::Type {
                    label,
                    prefix: format!("tell {position} "),
                    text: String::new(),
                };
            }
            Action::Play(mv) => return Intent::Move(mv),
        }
        Intent::Nothing
    }
}

impl DixitScreen {
    /// A player starts on a card that can be chosen, or that has been. A watcher starts on none.
    fn focus(&self, context: &Context<Dixit>) -> Option<Focus> {
        let view = context.view;
        if let Some(position) = self.cursor.filter(|&position| position <= view.cards().len()) {
            return Some(Focus { position, is_picked: true });
        }
        let first = context.moves.first().map(Move::position).or(view.chosen.last().copied());
        let has_cards = context.me().is_some() && !view.cards().is_empty();
        has_cards.then(|| Focus { position: first.unwrap_or(1), is_picked: false })
    }

    /// A reveal stays up for a teacher to speak of, and for a watcher, who has no hand to look at.
    fn shows_reveal(&self, context: &Context<Dixit>) -> bool {
        let is_taught = speech::is_teaching(context) && !context.may_act();
        let lingers = context.view.phase == Phase::Tell && (is_taught || context.me().is_none());
        let is_rated_by_others = context.view.phase == Phase::Rate && context.view.card.is_none();
        self.shows_last_round || lingers || is_rated_by_others || is_revealing(context)
    }
}

/// Enter, if the card in focus can be played.
fn play_key(context: &Context<Dixit>, Focus { position, is_picked }: Focus) -> Bindings<Action> {
    let Some(mv) = move_for(context, position) else { return Bindings::default() };
    let (button, opens_field) = match mv {
        Move::Tell(..) => (format!("Tell card {position}"), context.view.topic.is_none()),
        Move::Offer(_) => (format!("Offer card {position}"), false),
        _ => (format!("Vote for card {position}"), false),
    };
    let keys = Bindings::default().key(Key::Enter, verb(&mv), Action::Play(mv)).button(button);
    keys.when(!is_picked && !opens_field, Bindings::twice)
}

/// The arrows and the digits, which move the focus among `count` cards.
fn look_keys(count: usize, focus: Option<Focus>) -> Bindings<Action> {
    if count == 0 {
        return Bindings::default();
    }
    let across = layout::cards_across(count);
    let [left, right, other_row] = focus.map_or([1; 3], |Focus { position, .. }| {
        let other_row = match position {
            _ if count == across => position,
            _ if position > across => position - across,
            _ => count.min(position + across),
        };
        [(position + count - 2) % count + 1, position % count + 1, other_row]
    });
    let arrows =
        [(Key::Left, left), (Key::Right, right), (Key::Up, other_row), (Key::Down, other_row)];
    Bindings::default()
        .group("Arrows", "look", arrows.map(|(key, position)| (key, Action::Look(position))))
        .digits(count, "look", Action::Look)
        .quietly()
}

/// The legal move that plays the card at `position`, if there is one.
fn move_for(context: &Context<Dixit>, position: usize) -> Option<Move> {
    context.moves.iter().find(|mv| mv.position() == position).cloned()
}

fn is_revealing(context: &Context<Dixit>) -> bool {
    let is_shown = context.showing.as_ref().is_some_and(|showing| showing.event.reveal().is_some());
    is_shown || context.view.phase == Phase::Reveal
}

fn verb(mv: &Move) -> &'static str {
    match mv {
        Move::Tell(..) => "tell",
        Move::Offer(_) => "offer",
        _ => "vote",
    }
}
