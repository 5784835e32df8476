//! What each player has: lives, rounds won and items.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType};

use super::pictures::{LIFE, LOST_LIFE, SQUARE, fit};
use super::rows::{self, Row};
use super::shown::ShownState;
use crate::engine::Seat;
use crate::games::buckshot::items::Hand;
use crate::term::palette::{BAD, CREAM, DIM, EMBER, FAINT, GOLD, PARCHMENT};
use crate::term::{Canvas, widgets};

/// A border with the seat's heading on it, bright if the seat has the gun. Returns the room inside.
pub fn frame(shown: &ShownState, seat: Seat, area: Rect, canvas: &mut Canvas) -> Rect {
    let (lines, ink) = match shown.has_the_gun(seat) {
        _ if shown.wounds(seat) > 0 => (BorderType::Thick, BAD),
        true => (BorderType::Rounded, EMBER),
        false => (BorderType::Rounded, FAINT),
    };
    canvas.widget(area, Block::bordered().border_type(lines).border_style(ink));
    heading(shown, seat, area.inner(Margin::new(1, 0)), canvas);
    area.inner(Margin::new(1, 1))
}

/// A seat's name, lives and rounds won, on the first row of `area`.
pub fn heading(shown: &ShownState, seat: Seat, area: Rect, canvas: &mut Canvas) {
    let view = &shown.view;
    let (left, wounds) = (view.lives[seat], shown.wounds(seat));
    // In ASCII a heart would be sent as the letter of its suit.
    let heart = if canvas.mode.ascii { "● " } else { "♥ " };
    let lives = (0..view.max_lives).map(|life| match life {
        _ if life < left => heart.fg(BAD),
        _ if life < left + wounds => "× ".fg(CREAM).bold(),
        _ => "· ".fg(DIM),
    });
    let score = match view.cuffed && view.turn != seat {
        true => " cuffed ".fg(EMBER).bold(),
        false => {
            let won = format!(" won {}/{} ", view.wins[seat], view.options.goal(seat));
            won.fg(if view.wins[seat] > 0 { GOLD } else { DIM })
        }
    };
    let taken = 2 + 2 * u16::from(view.max_lives) + score.width() as u16;
    let name = widgets::name(shown.context, seat, area.width.saturating_sub(taken)).bold();
    canvas.left(area, Line::from_iter([" ".into(), name, " ".into()].into_iter().chain(lives)));
    canvas.right(area, score);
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

/// A row for each kind of item, or all on one line if they do not fit.
pub fn items(hand: Hand, area: Rect, canvas: &mut Canvas) {
    let rows = Vec::from_iter(hand.kinds().map(|item| Row::of(item, hand)));
    if (1..=area.height.into()).contains(&rows.len()) {
        rows::draw(&rows, None, area, canvas);
        return;
    }
    let names = Vec::from_iter(rows.into_iter().map(|row| row.name));
    let line = match names.len() {
        0 => "  no items".fg(DIM).italic(),
        1..=3 => format!("  {}", names.join("  ")).fg(PARCHMENT),
        _ => names.join(" ").fg(PARCHMENT),
    };
    canvas.left(area, line);
}
