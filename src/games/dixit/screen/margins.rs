//! What stands above and below the cards: the clue, the clock, the talk and the scores. Each takes
//! its rows out of the area that it is given.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::super::rules::Dixit;
use super::super::view::Phase;
use super::layout::{bottom, top};
use crate::engine::{Seat, sentence};
use crate::term::palette::{self, BAD, CREAM, DIM, EMBER, GOOD, PARCHMENT};
use crate::term::{Canvas, Context, centred, text, widgets};

/// From this height there is room for a portrait, and for air between the parts.
pub const ROOMY: u16 = 34;
/// The width of what is read, and not looked at.
pub const PAGE: u16 = 76;
const HURRY: u64 = 5;

/// The clue, with the teller's name if both fit, leaving `spare` columns on the right.
pub fn clue(
    canvas: &mut Canvas,
    area: &mut Rect,
    context: &Context<Dixit>,
    teller: Seat,
    clue: &str,
    spare: u16,
) {
    let (whose, quoted) = (sentence(&context.names.whose(teller)), format!("\"{clue}\""));
    let width = area.width.saturating_sub(spare);
    let signed = Line::from(vec![
        whose.fg(palette::seat(teller)),
        " clue  ".fg(DIM),
        quoted.as_str().fg(CREAM).bold(),
    ]);
    if signed.width() <= width.into() {
        canvas.left(top(area, 1), signed);
    } else {
        let rows =
            canvas.paragraph(Rect { width, ..*area }, &quoted, Style::new().fg(CREAM).bold());
        top(area, rows);
    }
}

/// The clue and the clock, or what is awaited until there is a clue.
pub fn heading(canvas: &mut Canvas, area: &mut Rect, context: &Context<Dixit>) {
    let (view, row) = (context.view, Rect { height: 1, ..*area });
    let Some(words) = &view.clue else {
        let words = match &view.topic {
            Some(topic) => format!("The script's clue: \"{topic}\""),
            None if context.me() == Some(view.teller) => "Pick a card, then give a clue.".into(),
            None => format!("{} thinking of a clue.", context.names.does(view.teller, "be")),
        };
        let rows = canvas.paragraph(*area, &words, Style::new().fg(PARCHMENT).bold());
        top(area, rows);
        return;
    };
    let task = match view.phase {
        _ if area.width < 70 => "",
        Phase::Offer if context.may_act() && !view.chosen.is_empty() => "offer one more ",
        Phase::Offer if context.may_act() => "offer a decoy ",
        Phase::Vote if context.may_act() => "find the card ",
        _ => "",
    };
    let (bar, spare) = if area.width < 70 { (0, 6) } else { (area.width / 8, area.width / 8 + 22) };
    clue(canvas, area, context, view.teller, words, spare);
    let clock = if context.clock.is_some() { bar + 6 } else { 0 };
    canvas.right(Rect { width: row.width.saturating_sub(clock), ..row }, task.fg(EMBER));
    if let Some((left, all)) = context.clock {
        let ink = if left <= HURRY { BAD } else { EMBER };
        canvas.right(row, format!("{left} s").fg(ink).bold());
        let track = Rect { x: row.right().saturating_sub(clock), width: bar, ..row };
        let lit = (u64::from(bar) * left).div_ceil(all.max(1)) as u16;
        canvas.repeat(track, '─', palette::FAINT);
        canvas.repeat(Rect { width: lit.min(bar), ..track }, '━', EMBER);
    }
}

/// What is said: beside the speaker's face on a large screen, and on a small one in a row that is
/// kept for it, so that banter never moves the cards. A teacher gets the rows that it takes.
pub fn talk(
    canvas: &mut Canvas,
    area: &mut Rect,
    context: &Context<Dixit>,
    teller: Seat,
    roomy: bool,
) {
    if roomy {
        let strip = centred(bottom(area, 9), PAGE, 9);
        let face = Rect { y: strip.y + 1, width: 16, height: 8, ..strip };
        widgets::portrait(
            canvas,
            face,
            context,
            context.speech.map_or(teller, |speech| speech.seat),
        );
        let width = strip.width.saturating_sub(18);
        widgets::speech(canvas, Rect::new(face.right() + 2, face.y + 2, width, 6), context);
        return;
    }
    let rows = match context.speech.filter(|speech| speech.teaching) {
        Some(speech) => text::wrap(&format!("\"{}\"", speech.text), area.width).len().max(2),
        None if area.width < 70 => 2,
        None => 1,
    };
    widgets::speech(canvas, bottom(area, rows as u16), context);
}

/// Each seat's score, with a star for those who have chosen.
pub fn scores(canvas: &mut Canvas, area: &mut Rect, context: &Context<Dixit>) {
    let (view, seats) = (context.view, context.view.scores.len());
    let rows = seats.div_ceil(usize::from(area.width / 9).max(1));
    let across = seats.div_ceil(rows);
    let gap = if area.width / (across as u16) < 18 { " " } else { "   " };
    // The longest names give way until a row fits.
    let fits = |&columns: &u16| {
        let width = |seat| widgets::name(context, seat, columns).width() + 4 + gap.len();
        let row = |first: Seat| (first..seats.min(first + across)).map(width).sum::<usize>();
        (0..seats).step_by(across).all(|first| row(first) <= usize::from(area.width) + 1)
    };
    let columns = (3..=24).rev().find(fits).unwrap_or(3);
    let entry = |seat: Seat| -> [Span; 4] {
        let has_chosen =
            seat != view.teller && view.clue.is_some() && !view.waiting.contains(&seat);
        [
            widgets::name(context, seat, columns),
            format!(" {}", view.scores[seat]).fg(CREAM).bold(),
            if has_chosen { "*" } else { " " }.fg(GOOD),
            gap.into(),
        ]
    };
    let legend = match view.phase {
        Phase::Offer => "* offered",
        Phase::Vote => "* voted",
        Phase::Tell | Phase::Reveal => "",
    };
    for (row, first) in bottom(area, rows as u16).rows().zip((0..seats).step_by(across)) {
        let end =
            canvas.left(row, (first..seats.min(first + across)).flat_map(entry).collect::<Line>());
        if first == 0 && end + text::width(legend) <= row.right() {
            canvas.right(row, legend.fg(GOOD));
        }
    }
}
