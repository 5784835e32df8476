//! What each player has: lives, rounds won and items.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::symbols::border;
use ratatui::text::{Line, Span};

use super::menu::Menu;
use super::pictures::{LIFE, LOST_LIFE, SQUARE, fit};
use super::rows::{self, Row};
use super::shown::ShownState;
use crate::engine::Seat;
use crate::games::buckshot::items::Hand;
use crate::term::palette::{BAD, CREAM, DIM, EMBER, FAINT, GOLD, PARCHMENT};
use crate::term::{Canvas, text, widgets};

/// The columns in which a name, six lives and a score share a row.
const HEADING: u16 = 34;

/// The colour of the lines round a seat.
pub fn ink(shown: &ShownState, menu: Menu, seat: Seat) -> Color {
    match shown.has_the_gun(seat) {
        _ if shown.wounds(seat) > 0 => BAD,
        _ if shown.is_targeted(seat, menu) => CREAM,
        true => EMBER,
        false => FAINT,
    }
}

/// A border with the seat's heading on it, bright if the seat has the gun. Returns the room inside.
pub fn frame(shown: &ShownState, menu: Menu, seat: Seat, area: Rect, canvas: &mut Canvas) -> Rect {
    let is_marked = shown.wounds(seat) > 0 || shown.is_targeted(seat, menu);
    let lines = if is_marked { border::THICK } else { border::ROUNDED };
    widgets::outline(canvas, area, lines, ink(shown, menu, seat));
    let top = area.inner(Margin::new(1, 0));
    if top.width >= HEADING {
        heading(shown, seat, top, canvas);
    } else {
        let bottom = Rect { y: top.bottom().saturating_sub(1), height: 1, ..top };
        name_and_score(shown, seat, Vec::new(), top, canvas);
        canvas.centre(bottom, [vec![" ".into()], lives(shown, seat, canvas.mode.ascii)].concat());
    }
    area.inner(Margin::new(1, 1))
}

/// A seat's name, lives and rounds won, on the first row of `area`.
pub fn heading(shown: &ShownState, seat: Seat, area: Rect, canvas: &mut Canvas) {
    name_and_score(shown, seat, lives(shown, seat, canvas.mode.ascii), area, canvas);
}

fn name_and_score(
    shown: &ShownState,
    seat: Seat,
    lives: Vec<Span>,
    area: Rect,
    canvas: &mut Canvas,
) {
    let view = &shown.view;
    let score = match view.is_cuffed(seat) {
        true => " cuffed ".fg(EMBER).bold(),
        false => {
            let won = format!(" won {}/{} ", view.wins[seat], view.options.goal(seat));
            won.fg(if view.wins[seat] > 0 { GOLD } else { DIM })
        }
    };
    let taken = 2 + lives.iter().chain([&score]).map(Span::width).sum::<usize>() as u16;
    let name = widgets::name(shown.context, seat, area.width.saturating_sub(taken)).bold();
    canvas.left(area, Line::from_iter([" ".into(), name, " ".into()].into_iter().chain(lives)));
    canvas.right(area, score);
}

fn lives(shown: &ShownState, seat: Seat, ascii: bool) -> Vec<Span<'static>> {
    if shown.is_out(seat) {
        return vec!["out ".fg(DIM).italic()];
    }
    let (left, wounds) = (shown.view.lives[seat], shown.wounds(seat));
    // In ASCII a heart would be sent as the letter of its suit.
    let heart = if ascii { "● " } else { "♥ " };
    let mark = |life| match life {
        _ if life < left => heart.fg(BAD),
        _ if life < left + wounds => "× ".fg(CREAM).bold(),
        _ => "· ".fg(DIM),
    };
    (0..shown.view.max_lives).map(mark).collect()
}

/// A heart for each life that the round began with, as tall as `area`.
pub fn hearts(shown: &ShownState, seat: Seat, area: Rect, canvas: &mut Canvas) {
    let lives = u16::from(shown.view.max_lives);
    let pitch = (area.width / lives.max(1)).min(SQUARE * area.height + 1);
    for life in 0..lives {
        let room = Rect { x: area.x + life * pitch, width: pitch.saturating_sub(1), ..area };
        let is_left = life < shown.view.lives[seat].into();
        canvas.picture(fit(room, SQUARE), if is_left { LIFE } else { LOST_LIFE });
    }
}

/// A row for each kind of item. If those do not fit, their names run on, cut short if need be.
pub fn items(hand: Hand, area: Rect, canvas: &mut Canvas) {
    let rows = Vec::from_iter(hand.kinds().map(|item| Row::of(item, hand)));
    if rows.is_empty() {
        canvas.left(area, "  no items".fg(DIM).italic());
    } else if rows.len() <= area.height.into() {
        rows::draw(&rows, None, area, canvas);
    } else {
        let names = |letters: usize| {
            let name = |item| rows::counted(&format!("{item:.letters$}"), hand.count(item));
            Vec::from_iter(hand.kinds().map(name))
        };
        let spaced = format!("  {}", names(rows::NAME).join("  "));
        if rows.len() <= 3 && text::width(&spaced) <= area.width {
            canvas.left(area, spaced.fg(PARCHMENT));
            return;
        }
        let fits = |line: &String| text::wrap(line, area.width).len() <= area.height.into();
        let longest = (3..=rows::NAME).rev().map(|letters| names(letters).join(" ")).find(fits);
        canvas.paragraph(area, &longest.unwrap_or_else(|| names(3).join(" ")), PARCHMENT);
    }
}
