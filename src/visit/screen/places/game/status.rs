//! The line under the board: what just happened, and whose turn it is.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Span;

use super::playback::Playback;
use crate::engine::list;
use crate::table::{Subject, SubjectState};
use crate::term::layout::{WIDE, last_rows, padded};
use crate::term::palette::{BAD, DIM, EMBER, NIGHT, PARCHMENT, TEXT};
use crate::term::text::Columns;
use crate::term::{Canvas, text};

/// If the names of those who are waited for take more columns than this, they are only counted.
const TURN_COLUMNS: u16 = 28;
/// Words that need more rows than this would hide the board, which shows the same thing better.
const MOST_ROWS: usize = 4;

/// Draws what just happened in `area`, with `turn` at the end of its last row.
pub fn draw(canvas: &mut Canvas, area: Rect, playback: &Playback, turn: Span<'static>) {
    let width = padded(area).width;
    let beside_turn = width.saturating_sub(turn.columns() + u16::from(turn.columns() > 0));
    let mut rows = text::wrap(playback.told(), width);
    if rows.last().is_some_and(|last| text::width(last) > beside_turn) {
        rows.push("");
    }
    // While an event is shown nothing on the board can be chosen, so its words may lie over it.
    let grows = playback.is_showing() && area.width < WIDE && rows.len() <= MOST_ROWS;
    let height = if grows { area.height.max(rows.len() as u16) } else { area.height };
    let area = Rect { y: area.bottom().saturating_sub(height), height, ..area };
    canvas.fill(area, NIGHT);
    let (area, kept) = (padded(area), rows.len().min(height.into()));
    let rest = text::shorten(rows[kept - 1..].join(" ").trim_end(), beside_turn);
    let shown = rows[..kept - 1].iter().copied().chain([rest.as_str()]);
    for (row, words) in last_rows(area, kept as u16).rows().zip(shown) {
        canvas.left(row, words.fg(TEXT));
    }
    canvas.right(last_rows(area, 1), turn);
}

/// For the researcher of a study: how far each subject has come.
pub fn draw_subjects(canvas: &mut Canvas, area: Rect, subjects: &[Subject]) {
    let words = Vec::from_iter(subjects.iter().map(|subject| subject.text.as_str())).join(" ");
    let is_any_away = subjects.iter().any(|subject| subject.state == SubjectState::Away);
    canvas.paragraph(area, &words, if is_any_away { BAD } else { PARCHMENT });
}

/// Whose turn it is, or whom the table waits for, with the clock if it is the table's.
pub fn turn(playback: &Playback) -> Span<'static> {
    let (state, seating) = (playback.stage.state(), &playback.seating);
    let names = |seats: &[usize]| list(seats.iter().map(|&seat| state.names.name(seat)), "and");
    let has_turn_clock = seating.house.get(crate::table::CLOCK.key).is_some();
    let clock = state.clock.filter(|_| has_turn_clock).map(|(left, _)| format!(", {left} s"));
    let clock = clock.unwrap_or_default();
    let missed = state.waiting.iter().copied().filter(|seat| seating.missed.contains(seat));
    let missed = Vec::from_iter(missed);
    let or_else = |words: String, shorter: String| {
        if text::width(&words) <= TURN_COLUMNS { words } else { shorter }
    };
    match state.waiting {
        _ if state.may_act => format!(" Your turn{clock} ").fg(NIGHT).bg(EMBER).bold(),
        _ if playback.waits_for_a_key() => "Enter".fg(EMBER).bold(),
        _ if !missed.is_empty() => {
            or_else(format!("{} away", names(&missed)), format!("{} away", missed.len())).fg(EMBER)
        }
        [] => Span::raw(""),
        [seat] if text::width(state.names.name(*seat)) > 7 => {
            format!("{}'s turn{clock}", state.names.name(*seat)).fg(DIM)
        }
        seats => {
            let count = format!("Waiting for {}{clock}", seats.len());
            or_else(format!("Waiting for {}{clock}", names(seats)), count).fg(DIM)
        }
    }
}
