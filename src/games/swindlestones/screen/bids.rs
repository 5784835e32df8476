//! This round's bids, and the call that ends them.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::board::Board;
use super::die;
use crate::engine::Seat;
use crate::games::swindlestones::dice::Bid;
use crate::games::swindlestones::rules::Reveal;
use crate::term::palette::{BAD, DIM};
use crate::term::{Canvas, widgets};

pub fn draw(canvas: &mut Canvas, area: Rect, board: &Board) {
    let bids = board.view.bids.iter().map(|claim| (claim.seat, span(claim.bid)));
    let call = board.caller().map(|seat| (seat, "call!".fg(BAD)));
    let said: Vec<(Seat, Span)> = bids.chain(call).collect();
    match &board.view.last {
        Some(last) if said.is_empty() => last_round(canvas, area, last),
        _ if area.height > 1 => as_column(canvas, area, board, &said),
        _ => as_line(canvas, area, board, &said),
    }
}

/// A bid in the colour of its metal.
pub fn span(bid: Bid) -> Span<'static> {
    bid.to_string().fg(die::colour(bid.metal))
}

/// Until the first bid, how the last round ended: for whoever skipped the count or missed it.
fn last_round(canvas: &mut Canvas, area: Rect, last: &Reveal) {
    let bid = "  bid ".fg(DIM) + span(last.called.bid);
    let found = format!("  found {}", last.found()).fg(DIM);
    if area.height > 1 {
        widgets::heading(canvas, area, "Last round");
        canvas.put(area.x, area.y + 1, bid);
        canvas.put(area.x, area.y + 2, found);
    } else {
        let x = canvas.left(area, "  Last round:".fg(DIM));
        canvas.put(x, area.y, bid + found);
    }
}

/// A row each, for as many of the latest as fit.
fn as_column(canvas: &mut Canvas, area: Rect, board: &Board, said: &[(Seat, Span)]) {
    widgets::heading(canvas, area, "Bids");
    let longest = said.iter().map(|(_, words)| words.width()).max().unwrap_or(0);
    let name = area.width.saturating_sub(3 + longest.max("9 diamond".len()) as u16).min(16);
    let first = said.len().saturating_sub(usize::from(area.height) - 1);
    for (row, (number, (seat, words))) in area.rows().skip(1).zip((1..).zip(said).skip(first)) {
        let who = widgets::name(board.context, *seat, name);
        let gap = " ".repeat(usize::from(name + 1).saturating_sub(who.width()));
        widgets::row(canvas, row, who + Span::raw(gap) + words.clone(), number == said.len());
    }
}

/// One line that ends with the latest, and who said it.
fn as_line(canvas: &mut Canvas, area: Rect, board: &Board, said: &[(Seat, Span)]) {
    let Some(((seat, latest), earlier)) = said.split_last() else { return };
    let mut line = widgets::name(board.context, *seat, 16) + ": ".fg(DIM) + latest.clone().bold();
    for (_, words) in earlier.iter().rev() {
        let step = Line::from(words.clone()) + " › ".fg(DIM);
        if step.width() + line.width() + 2 > area.width.into() {
            break;
        }
        line.spans.splice(..0, step.spans);
    }
    canvas.left(area, Line::from_iter(["  ".into()].into_iter().chain(line.spans)));
}
