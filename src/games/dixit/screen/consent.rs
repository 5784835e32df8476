//! A study's request for consent: its text, a page at a time, and the two answers.

use std::cell::Cell;

use ratatui::layout::Rect;
use ratatui::style::Stylize;

use super::super::rules::Dixit;
use super::super::view::Move;
use super::Action;
use crate::term::layout::{take_bottom, take_left, take_top};
use crate::term::palette::{CREAM, EMBER, PARCHMENT};
use crate::term::{Bindings, Canvas, Context, Key, centred, text, widgets};

/// Lines are kept to a width that is easy to read.
const TEXT_WIDTH: u16 = 72;
/// Neither is picked to begin with, so that a stray Enter answers nothing.
const ANSWERS: [(&str, bool); 2] = [("I agree", true), ("I refuse", false)];

/// Which page of the text is on show.
#[derive(Default)]
pub struct Pages {
    /// From 0.
    at: usize,
    /// The last, at the size at which the text was last drawn.
    last: Cell<usize>,
}

impl Pages {
    pub fn turn(&mut self, by: isize) {
        self.at = self.at.min(self.last.get()).saturating_add_signed(by).min(self.last.get());
    }
}

/// `picked` counts the answers from 1.
pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    context: &Context<Dixit>,
    pages: &Pages,
    picked: Option<usize>,
) {
    let width = area.width.min(TEXT_WIDTH);
    let lines = text::wrap(context.view.consent.as_deref().unwrap_or_default(), width);
    let answer_rows = if context.may_act() { 3 } else { 0 };
    let mut area = centred(area, width, lines.len() as u16 + 3 + answer_rows);
    widgets::heading(canvas, take_top(&mut area, 2), "Before the study begins");
    let answers = take_bottom(&mut area, answer_rows);
    let footer = take_bottom(&mut area, 1);

    let all = Vec::from_iter(lines.chunks(area.height.max(1).into()));
    let (at, last) = (pages.at.min(all.len() - 1), all.len() - 1);
    pages.last.set(last);
    for (row, line) in area.rows().zip(all[at]) {
        canvas.left(row, line.fg(CREAM));
    }
    if last > 0 {
        let (words, by) =
            if at < last { ("↓ Read on", 1) } else { ("↑ Back to the top", isize::MIN) };
        canvas.left(footer, words.fg(EMBER).bold());
        canvas.right(footer, format!("page {} of {}", at + 1, last + 1).fg(PARCHMENT));
        canvas.target(area.union(footer), words, Action::TurnPage(by));
    }
    draw_answers(canvas, centred(answers, 32, answer_rows), picked);
}

fn draw_answers(canvas: &mut Canvas, mut area: Rect, picked: Option<usize>) {
    for (number, (label, agrees)) in (1..).zip(ANSWERS).filter(move |_| !area.is_empty()) {
        let (button, is_picked) = (take_left(&mut area, 16, 0), picked == Some(number));
        widgets::panel(canvas, button, "", is_picked);
        canvas
            .centre(centred(button, button.width - 2, 1), widgets::button(label, is_picked, true));
        let name = format!("Answer: {label}");
        canvas.choice(button, name, Action::Look(number), Action::Play(Move::Consent(agrees)));
    }
}

pub fn keys(context: &Context<Dixit>, picked: Option<usize>) -> Bindings<Action> {
    let reading = Bindings::default().up_down("read", Action::TurnPage(-1), Action::TurnPage(1));
    if !context.may_act() {
        return reading;
    }
    let answer = |agrees| Action::Play(Move::Consent(agrees));
    let mut keys = Bindings::default();
    if let Some((label, agrees)) = picked.map(|number| ANSWERS[number - 1]) {
        keys = keys.key(Key::Enter, label, answer(agrees)).no_button();
    }
    keys.letter('a', "agree", answer(true))
        .button(ANSWERS[0].0)
        .letter('r', "refuse", answer(false))
        .button(ANSWERS[1].0)
        .left_right("choose", Action::Look(1), Action::Look(2))
        .then(reading)
}
