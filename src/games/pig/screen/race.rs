//! The race to the goal: a bar for each seat, with the turn total at risk on the end of one.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::super::rules::Pig;
use super::board::{Board, Fate};
use crate::engine::Seat;
use crate::term::layout::{split_columns, split_rows};
use crate::term::palette::{self, CHOSEN, CREAM, EMBER, FAINT};
use crate::term::{Canvas, Context, widgets};

/// `100 +100`
const FIGURES: u16 = 8;

pub fn draw(canvas: &mut Canvas, area: Rect, context: &Context<Pig>, board: &Board) {
    widgets::heading(canvas, area, &format!("The race to {}", board.game.goal));
    let mut lanes = split_rows(area, 1).1;
    let rows = (lanes.height / board.game.scores.len() as u16).clamp(1, 7);
    let longest = context.names.seats().map(|seat| widgets::name(context, seat, 16).width()).max();
    let name_columns = (longest.unwrap_or(0) as u16).min(area.width.saturating_sub(FIGURES + 14));
    for seat in context.names.seats() {
        let lane;
        (lane, lanes) = split_rows(lanes, rows);
        let (lane, _gap) = split_rows(lane, if rows > 2 { rows - 1 } else { rows });
        let (mark, lane) = split_columns(lane, 1, 1);
        let name = widgets::name(context, seat, if rows > 1 { 24 } else { name_columns });
        if seat == board.roller {
            canvas.left(mark, "►".fg(EMBER));
        }
        canvas.left(lane, if seat == board.roller { name.bold() } else { name });
        if rows > 1 {
            canvas.right(lane, figures(board, seat));
            bar(canvas, split_rows(lane, 1).1, board, seat, rows > 2);
        } else {
            let rest = split_columns(lane, name_columns, 1).1;
            let (track, tally) = split_columns(rest, rest.width.saturating_sub(FIGURES + 1), 1);
            bar(canvas, track, board, seat, false);
            canvas.left(tally, figures(board, seat));
        }
    }
}

/// The points on the end of this seat's bar: at risk, or shown being lost.
fn unbanked(board: &Board, seat: Seat) -> u32 {
    let is_rolling = seat == board.seat && seat == board.roller;
    if is_rolling && board.fate != Fate::Banked { board.points } else { 0 }
}

fn figures(board: &Board, seat: Seat) -> Line<'static> {
    let extra = match unbanked(board, seat) {
        points @ 1.. if board.fate == Fate::AtRisk => format!(" +{points}").fg(board.fate.ink()),
        _ => Span::default(),
    };
    Line::from(vec![format!("{:>3}", board.game.score(seat)).fg(CREAM).bold(), extra])
}

fn bar(canvas: &mut Canvas, area: Rect, board: &Board, seat: Seat, spaced: bool) {
    let (goal, score) = (board.game.goal, board.game.score(seat));
    // Any points at all fill a cell, and only the goal fills the last.
    let cells = |points: u32| match points {
        _ if points >= goal => area.width,
        _ => (points * u32::from(area.width.saturating_sub(1))).div_ceil(goal) as u16,
    };
    let (reached, _) = split_columns(area, cells(score + unbanked(board, seat)), 0);
    let (banked, tip) = split_columns(reached, cells(score), 0);
    // Without a row between the lanes, bars of full height would run together.
    let solid = if spaced { '█' } else { '▆' };
    let unsure = match board.fate {
        Fate::Lost => '×',
        _ if spaced && !canvas.mode.ascii => '▒',
        _ => '■',
    };
    if canvas.has_colour() {
        canvas.repeat(area, solid, CHOSEN);
    } else {
        canvas.repeat(area, '·', FAINT);
    }
    canvas.repeat(banked, solid, palette::seat(seat));
    canvas.repeat(tip, unsure, board.fate.ink());
}
