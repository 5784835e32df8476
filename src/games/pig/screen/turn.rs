//! The turn so far: its rolls and its total.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::super::rules::Pig;
use super::board::{Board, Fate};
use super::die::{self, Pose};
use super::digits;
use crate::engine::sentence;
use crate::term::layout::{split_columns, split_rows};
use crate::term::palette::{BAD, DIM, NIGHT, PARCHMENT};
use crate::term::text::Columns;
use crate::term::{Canvas, Context, text, widgets};

pub fn draw(canvas: &mut Canvas, area: Rect, context: &Context<Pig>, board: &Board) {
    widgets::heading(canvas, area, &title(context, board, area.width));
    let fate = match board.fate {
        Fate::AtRisk => "at risk",
        Fate::Banked => "banked",
        Fate::Lost => "lost",
    };
    let (ink, below) = (board.fate.ink(), split_rows(area, 1).1);
    let in_words = format!("{} {fate}", board.points).fg(ink).bold();
    let (rolls_rows, scale) = match (area.width, area.height) {
        (_, ..7) => {
            let room = below.width.saturating_sub(in_words.columns());
            canvas.left(below, as_chips(board.rolls, room));
            return canvas.right(below, in_words);
        }
        (32.., 13..) => (die::SMALLEST, 2),
        (28.., 10..) => (die::SMALLEST, 1),
        _ => (1, 1),
    };
    let (rolls, total) = split_rows(split_rows(below, 1).1, rolls_rows);
    if rolls_rows == 1 {
        canvas.left(rolls, as_chips(board.rolls, rolls.width));
    } else {
        as_dice(canvas, rolls, board.rolls);
    }
    let total = split_rows(total, 1).1;
    if canvas.mode.ascii {
        canvas.left(total, in_words);
    } else {
        let end = digits::draw(canvas, (total.x, total.y), board.points, scale, ink);
        canvas.put(end + 1, total.y + scale, fate.fg(ink).bold());
    }
}

fn title(context: &Context<Pig>, board: &Board, columns: u16) -> String {
    let when = match board.game.winner() {
        Some(_) => "winning turn",
        None if board.seat == board.roller => "turn",
        None => "last turn",
    };
    let whose = context.names.whose(board.seat);
    // A traveler's name keeps its case.
    let whose =
        if whose.starts_with(context.names.name(board.seat)) { whose } else { sentence(&whose) };
    match format!("{whose} {when}") {
        title if text::width(&title) <= columns => title,
        _ => text::shorten(&format!("{whose} turn"), columns),
    }
}

/// As many of the latest rolls as fit in `columns`.
fn as_chips(rolls: &[u32], columns: u16) -> Line<'static> {
    let fit = usize::from(columns.saturating_sub(1) / 4);
    let hidden = rolls.len().saturating_sub(fit);
    let chips = rolls.iter().skip(hidden).flat_map(|&face| {
        let ground = if face == 1 { BAD } else { PARCHMENT };
        [format!(" {face} ").fg(NIGHT).bg(ground).bold(), Span::raw(" ")]
    });
    (hidden > 0).then(|| "…".fg(DIM)).into_iter().chain(chips).collect()
}

/// As many of the latest rolls as fit in `area`.
fn as_dice(canvas: &mut Canvas, mut area: Rect, rolls: &[u32]) {
    let columns = 2 * area.height;
    let hidden = rolls.len().saturating_sub((area.width.saturating_sub(1) / (columns + 1)).into());
    if hidden > 0 {
        canvas.put(area.x, area.y + area.height / 2, "…".fg(DIM));
        area = split_columns(area, 1, 1).1;
    }
    for &face in &rolls[hidden..] {
        let room;
        (room, area) = split_columns(area, columns, 1);
        die::draw(canvas, room, Pose::level(face));
    }
}
