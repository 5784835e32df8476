//! The count after a call: what was bid, what has been found, and the verdict.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::board::{Board, Phase};
use super::{bids, die};
use crate::games::swindlestones::rules::Reveal;
use crate::games::swindlestones::words::tell_loss;
use crate::term::palette::{BAD, CREAM, DIM, GOOD};
use crate::term::{Canvas, text, widgets};

pub fn draw(canvas: &mut Canvas, area: Rect, board: &Board, reveal: &Reveal) {
    let (bid, counted) = (reveal.called.bid, board.counted());
    let settled = !matches!(board.phase, Phase::Counting { .. });
    let verdict = match (settled, reveal.was_true()) {
        (false, _) => Span::default(),
        (true, true) => "True!".fg(GOOD).bold(),
        (true, false) => "False!".fg(BAD).bold(),
    };
    let number = format!("{counted} ").fg(CREAM).bold();
    let brief = bids::span(bid).bold() + "? Found ".fg(DIM) + number.clone() + verdict.clone();
    if area.height == 1 {
        return canvas.centre(area, brief);
    }

    let inside =
        widgets::panel(canvas, Rect { height: area.height.min(8), ..area }, "The count", false);
    let mut lines = if inside.height < 3 {
        vec![brief]
    } else {
        let mut found = "found ".fg(DIM) + number;
        let pips = pips(counted, bid.count).fg(die::colour(bid.metal));
        if found.width() + pips.width() <= inside.width.into() {
            found += pips;
        }
        vec!["bid   ".fg(DIM) + bids::span(bid).bold(), found, Line::from(verdict)]
    };
    let names = board.context.names;
    let wordings = [
        tell_loss(reveal.loser, reveal.left(), names),
        format!("{} a die.", names.does(reveal.loser, "lose")),
    ];
    let mut wordings = wordings.iter().map(|words| text::wrap(words, inside.width));
    let loss = wordings.find(|rows| settled && lines.len() + rows.len() <= inside.height.into());
    lines.extend(loss.into_iter().flatten().map(|words| words.fg(CREAM).into()));
    for (row, line) in inside.rows().zip(lines) {
        canvas.left(row, line);
    }
}

/// A full pip for each die found, and a hollow one for each that the bid still lacks.
fn pips(counted: u8, wanted: u8) -> String {
    "●".repeat(counted.into()) + &"○".repeat(wanted.saturating_sub(counted).into())
}
