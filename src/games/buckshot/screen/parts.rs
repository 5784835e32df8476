//! The parts that every layout places: portraits, headings, one's own items and the caption.

use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::Span;

use super::menu::Menu;
use super::pictures::{GRAVE, SQUARE, fit};
use super::players;
use super::shown::ShownState;
use crate::engine::{Seat, sentence};
use crate::term::palette::EMBER;
use crate::term::{Canvas, text, widgets};

pub fn portrait(shown: &ShownState, menu: Menu, seat: Seat, area: Rect, canvas: &mut Canvas) {
    match shown.is_out(seat) {
        true => canvas.picture(fit(area, SQUARE), GRAVE),
        false => widgets::portrait(canvas, area, shown.context, seat),
    }
    let label = sentence(&format!("{} portrait", shown.context.names.whose(seat)));
    menu.on(seat, &shown.view).declare(label, shown.context, area, canvas);
}

/// A seat's heading, on a line across the first row of `area`.
pub fn heading(shown: &ShownState, menu: Menu, seat: Seat, area: Rect, canvas: &mut Canvas) {
    let line = if shown.is_targeted(seat, menu) { '━' } else { '─' };
    canvas.repeat(Rect { height: 1, ..area }, line, players::ink(shown, menu, seat));
    players::heading(shown, seat, area, canvas);
    aim_at(shown, menu, seat, area, canvas);
}

/// A tap on a seat turns the gun on it, or the item in hand, and a second makes the move.
pub fn aim_at(shown: &ShownState, menu: Menu, seat: Seat, area: Rect, canvas: &mut Canvas) {
    let label = sentence(&format!("{} seat", shown.context.names.whose(seat)));
    menu.on(seat, &shown.view).declare(label, shown.context, area, canvas);
}

pub fn own_items(shown: &ShownState, menu: Menu, area: Rect, canvas: &mut Canvas) {
    match shown.context.may_act() {
        true => menu.draw(shown.context, area, canvas),
        false => players::items(shown.view.items[shown.near()], area, canvas),
    }
}

pub fn caption(shown: &ShownState, menu: Menu) -> Span<'static> {
    match menu.chosen(shown.context).filter(|_| menu.was_tapped) {
        Some(choice) => format!("{}? Tap again.", choice.words(shown.context)).fg(EMBER).bold(),
        None => shown.caption(),
    }
}

pub fn write_caption(shown: &ShownState, menu: Menu, area: Rect, canvas: &mut Canvas) {
    let caption = caption(shown, menu);
    for (row, line) in area.rows().zip(text::wrap(&caption.content, area.width)) {
        canvas.centre(row, Span::styled(line, caption.style));
    }
}

/// A seat's last turn, whole or not at all.
pub fn write_recap(shown: &ShownState, seat: Seat, area: Rect, ink: Color, canvas: &mut Canvas) {
    let fits = |recap: &String| text::wrap(recap, area.width).len() <= area.height.into();
    if let Some(recap) = shown.recap(seat).filter(|recap| shown.event.is_none() && fits(recap)) {
        canvas.paragraph(area, &recap, ink);
    }
}

/// `area` without its first `rows`.
pub fn below(area: Rect, rows: u16) -> Rect {
    Rect { y: area.y + rows, height: area.height.saturating_sub(rows), ..area }
}
