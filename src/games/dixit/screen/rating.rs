//! A study's question about a bot's card: the clue, the card, and a scale to answer on.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use super::super::rules::Dixit;
use super::super::view::{Move, RATINGS};
use super::{Action, cards, heading};
use crate::engine::sentence;
use crate::term::layout::{take_bottom, take_left, take_top};
use crate::term::palette::{CREAM, DIM, GOLD, NIGHT, PARCHMENT};
use crate::term::{Bindings, Canvas, Context, Key, centred, text, widgets};

/// Of a step on the scale, which a finger must be able to hit.
const STEP: (u16, u16) = (7, 3);
const LARGEST_CARD_ROWS: u16 = 28;

/// Nothing is `picked` to begin with, so that the screen suggests no answer.
pub fn draw(canvas: &mut Canvas, mut area: Rect, context: &Context<Dixit>, picked: Option<usize>) {
    let view = context.view;
    let Some((position, owner)) = view.to_rate() else { return };
    heading::clue(canvas, &mut area, context, view.teller, view.clue.as_deref().unwrap_or(""), 0);

    let question = text::wrap(view.question.as_deref().unwrap_or_default(), area.width.min(76));
    let gap = u16::from(area.height >= 22);
    let below = 1 + gap + question.len() as u16 + STEP.1;
    let rows = area.height.saturating_sub(below).min(area.width / 2).min(LARGEST_CARD_ROWS);
    let mut area = centred(area, area.width, rows + below);
    draw_scale(canvas, take_bottom(&mut area, STEP.1), picked);

    let card = take_top(&mut area, rows);
    let width = if canvas.has_colour() { 2 * rows } else { card.width.min(60) };
    cards::draw_face(canvas, centred(card, width, rows), view.card(position));
    let whose = sentence(&format!("{} card", context.names.whose(owner)));
    canvas.centre(take_top(&mut area, 1 + gap), whose.fg(DIM));
    for line in question {
        canvas.centre(take_top(&mut area, 1), line.fg(PARCHMENT).bold());
    }
}

fn draw_scale(canvas: &mut Canvas, area: Rect, picked: Option<usize>) {
    let steps = RATINGS.count() as u16;
    let width = STEP.0.min(area.width / steps);
    let mut scale = centred(area, width * steps, area.height);
    for rating in RATINGS {
        let (step, is_picked) = (take_left(&mut scale, width, 0), picked == Some(rating));
        widgets::panel(canvas, step, "", is_picked);
        let (words, style) = match is_picked {
            true => (format!("[{rating}]"), Style::new().fg(NIGHT).bg(GOLD)),
            false => (rating.to_string(), Style::new().fg(CREAM)),
        };
        canvas.centre(centred(step, step.width, 1), Span::styled(words, style.bold()));
        let name = format!("Rating {rating}");
        canvas.choice(step, name, Action::Look(rating), Action::Play(Move::Rate(rating)));
    }
}

pub fn keys(picked: Option<usize>) -> Bindings<Action> {
    let (least, most, mut keys) = (*RATINGS.start(), *RATINGS.end(), Bindings::default());
    if let Some(rating) = picked {
        let rate = Action::Play(Move::Rate(rating));
        keys =
            keys.key(Key::Enter, format!("rate {rating}"), rate).button(format!("Rate {rating}"));
    }
    let [left, right] = picked.map_or([least.midpoint(most); 2], |at| [at - 1, at + 1]);
    let pick = |rating: usize| Action::Look(rating.clamp(least, most));
    keys.digits(most, "choose", Action::Look).left_right("choose", pick(left), pick(right))
}
