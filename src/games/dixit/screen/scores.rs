//! The scores, and who has chosen: in a line, in a column, or under a row of portraits.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::super::rules::Dixit;
use super::super::view::{Phase, View};
use super::layout::{large_card_rows, row_under};
use super::speech::{self, BUBBLE_ROWS};
use crate::engine::Seat;
use crate::term::layout::take_bottom;
use crate::term::palette::{CREAM, EMBER, GOOD};
use crate::term::{Canvas, Context, centred, text, widgets};

/// Room for a name of ten letters, a star and a score.
pub const COLUMN_WIDTH: u16 = 15;
/// The least width of one seat's entry in a line.
const ENTRY_WIDTH: u16 = 9;
/// On a large screen, the rows that are neither cards nor portraits.
const TEXT_ROWS: u16 = 8 + BUBBLE_ROWS;

fn has_chosen(view: &View, seat: Seat) -> bool {
    seat != view.teller && view.clue.is_some() && !view.waiting.contains(&seat)
}

/// What a seat that has chosen has done.
fn verb(view: &View) -> Option<&'static str> {
    match view.phase {
        Phase::Offer => Some("offered"),
        Phase::Vote => Some("voted"),
        Phase::Consent | Phase::Tell | Phase::Rate | Phase::Reveal => None,
    }
}

fn star(view: &View, seat: Seat) -> Span<'static> {
    if has_chosen(view, seat) { "*" } else { " " }.fg(GOOD)
}

fn legend(view: &View) -> Span<'static> {
    verb(view).map_or(String::new(), |verb| format!("* {verb}")).fg(GOOD)
}

/// The rows that [`draw_lines`] needs.
pub fn line_count(view: &View, width: u16) -> u16 {
    (view.scores.len() as u16).div_ceil((width / ENTRY_WIDTH).max(1))
}

pub fn draw_lines(canvas: &mut Canvas, area: Rect, context: &Context<Dixit>) {
    let (view, seats) = (context.view, context.view.scores.len());
    let across = seats.div_ceil(line_count(view, area.width).into());
    let gap = if area.width / (across as u16) < 18 { " " } else { "   " };
    let line = |first: Seat, name_width: u16| -> Line {
        let entry = |seat: Seat| {
            let score = format!(" {}", view.scores[seat]).fg(CREAM).bold();
            [widgets::name(context, seat, name_width), score, star(view, seat), gap.into()]
        };
        (first..seats.min(first + across)).flat_map(entry).collect()
    };
    for (row, first) in area.rows().zip((0..seats).step_by(across)) {
        // The longest names are shortened until the line fits.
        let fits = |line: &Line| line.width() <= usize::from(area.width) + gap.len();
        let fitting = (3..=24).rev().map(|name_width| line(first, name_width)).find(fits);
        let end = canvas.left(row, fitting.unwrap_or_else(|| line(first, 3)));
        if first == 0 && end + text::width(&legend(view).content) <= row.right() {
            canvas.right(row, legend(view));
        }
    }
}

/// Needs a row for each seat, and spreads out if it has more.
pub fn draw_column(canvas: &mut Canvas, area: Rect, context: &Context<Dixit>) {
    let (view, seats) = (context.view, context.view.scores.len() as u16);
    let step = if area.height > 2 * seats { 2 } else { 1 };
    let area = centred(area, 2 * COLUMN_WIDTH - 6, step * seats + 1);
    let mut rows = area.rows().step_by(step.into());
    for (seat, row) in (0..view.scores.len()).zip(&mut rows) {
        canvas.left(row, widgets::name(context, seat, row.width.saturating_sub(4)));
        canvas.right(row, star(view, seat) + format!("{:>2}", view.scores[seat]).fg(CREAM).bold());
    }
    if let Some(row) = rows.next() {
        canvas.left(row, legend(view));
    }
}

/// Everyone's portrait and score, and under them what is being said. Takes its rows off the bottom
/// of `area`, and returns those of the portraits. `note` is what to write under a seat's name.
pub fn draw_portraits(
    canvas: &mut Canvas,
    area: &mut Rect,
    context: &Context<Dixit>,
    scores: &[u32],
    note: impl Fn(Seat) -> Span<'static>,
) -> Rect {
    let seats = scores.len() as u16;
    let spare = area.height.saturating_sub(large_card_rows(area.width) + TEXT_ROWS);
    let step = (area.width / seats).min(32);
    let rows = spare.max(area.height / 7).min(12).min(step.saturating_sub(1) / 2);
    let bubble = take_bottom(area, BUBBLE_ROWS);
    let band = centred(take_bottom(area, rows + 2), step * seats, rows + 2);
    for (seat, score) in scores.iter().enumerate() {
        let slot = Rect::new(band.x + step * seat as u16, band.y, step, rows);
        widgets::portrait(canvas, centred(slot, rows * 2, rows), context, seat);
        let name = widgets::name(context, seat, step.saturating_sub(1));
        canvas.centre(row_under(slot, 0), name);
        canvas.centre(row_under(slot, 1), score.to_string().fg(CREAM).bold() + note(seat));
        if context.speech.is_some_and(|speech| speech.seat == seat) {
            speech::draw_bubble(canvas, bubble, context, slot.x + step / 2);
        }
    }
    take_bottom(area, 1);
    band
}

/// A seat's part in the round so far, for [`draw_portraits`].
pub fn status(view: &View, seat: Seat) -> Span<'static> {
    match verb(view) {
        _ if seat == view.teller => " teller".fg(EMBER),
        Some(verb) if has_chosen(view, seat) => format!(" {verb}").fg(GOOD),
        _ => Span::default(),
    }
}
