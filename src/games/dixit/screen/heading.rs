//! The clue and the clock. Each function takes the rows that it uses off the top of its area.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use super::super::rules::Dixit;
use super::super::view::Phase;
use super::layout::NARROW;
use crate::engine::{Seat, sentence};
use crate::term::layout::take_top;
use crate::term::palette::{self, BAD, CREAM, DIM, EMBER, FAINT, PARCHMENT};
use crate::term::{Canvas, Context};

/// The clock turns red with this many seconds left.
const HURRY: u64 = 5;
const CLOCK_WIDTH: u16 = 6;
const TASK_WIDTH: u16 = 16;

/// The clue, the viewer's task and the clock. Until there is a clue, says who is to give it.
pub fn draw(canvas: &mut Canvas, area: &mut Rect, context: &Context<Dixit>) {
    let (view, row) = (context.view, Rect { height: 1, ..*area });
    let Some(words) = &view.clue else {
        let words = match &view.topic {
            Some(topic) => format!("The script's clue: \"{topic}\""),
            None if context.me() == Some(view.teller) => "Pick a card, then give a clue.".into(),
            None => format!("{} thinking of a clue.", context.names.does(view.teller, "be")),
        };
        let rows = canvas.paragraph(*area, &words, Style::new().fg(PARCHMENT).bold());
        take_top(area, rows);
        return;
    };
    let is_narrow = area.width < NARROW;
    let (bar, task_width) = if is_narrow { (0, 0) } else { (area.width / 8, TASK_WIDTH) };
    clue(canvas, area, context, view.teller, words, task_width + bar + CLOCK_WIDTH);

    let clock_width = if context.clock.is_some() { bar + CLOCK_WIDTH } else { 0 };
    if !is_narrow && context.may_act() {
        let task = match view.phase {
            Phase::Offer if view.chosen.is_empty() => "offer a decoy ",
            Phase::Offer => "offer one more ",
            _ => "find the card ",
        };
        canvas.right(Rect { width: row.width.saturating_sub(clock_width), ..row }, task.fg(EMBER));
    }
    if let Some((left, all)) = context.clock {
        canvas.right(row, format!("{left} s").fg(if left <= HURRY { BAD } else { EMBER }).bold());
        let track = Rect { x: row.right().saturating_sub(clock_width), width: bar, ..row };
        let lit = (u64::from(bar) * left).div_ceil(all.max(1)) as u16;
        canvas.repeat(track, '─', FAINT);
        canvas.repeat(Rect { width: lit.min(bar), ..track }, '━', EMBER);
    }
}

/// The whole clue and whose it is, leaving `spare` columns free on the right.
pub fn clue(
    canvas: &mut Canvas,
    area: &mut Rect,
    context: &Context<Dixit>,
    teller: Seat,
    clue: &str,
    spare: u16,
) {
    let room = Rect { width: area.width.saturating_sub(spare), ..*area };
    let (quoted, style) = (format!("\"{clue}\""), Style::new().fg(CREAM).bold());
    let in_one_row = Line::from(vec![
        sentence(&context.names.whose(teller)).fg(palette::seat(teller)),
        " clue  ".fg(DIM),
        quoted.as_str().fg(CREAM).bold(),
    ]);
    if in_one_row.width() <= room.width.into() {
        canvas.left(take_top(area, 1), in_one_row);
    } else {
        let name = format!("{}:", context.names.label(teller));
        let rows = canvas.paragraph(room, &format!("{name} {quoted}"), style);
        canvas.left(take_top(area, rows), name.fg(palette::seat(teller)).not_bold());
    }
}
