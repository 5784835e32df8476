//! Where everything goes at the long table: the rivals across the top, in the order of play, and
//! the gun and one's own items below them.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

use super::menu::Menu;
use super::parts::{
    aim_at, below, caption, heading, own_items, portrait, write_caption, write_recap,
};
use super::pictures::{SQUARE, fit};
use super::shown::ShownState;
use super::{gun, players, rows};
use crate::engine::Seat;
use crate::term::palette::{DIM, PANEL, WOOD};
use crate::term::{Canvas, centred, text, widgets};

pub fn draw(shown: &ShownState, menu: Menu, area: Rect, canvas: &mut Canvas) {
    let rivals = Vec::from_iter(shown.view.seats_after(shown.near()));
    match area.width {
        76.. => wide(shown, menu, &rivals, centred(area, 180, 64), canvas),
        _ => narrow(shown, menu, &rivals, centred(area, 64, 48), canvas),
    }
}

/// A frame for each seat. The gun lies on the table beside one's own.
fn wide(shown: &ShownState, menu: Menu, rivals: &[Seat], area: Rect, canvas: &mut Canvas) {
    let edge = Length(u16::from(area.height >= 24));
    let [room, edge, table] =
        Layout::vertical([Length(area.height * 3 / 7), edge, Fill(1)]).areas(area);
    let places = Layout::horizontal(rivals.iter().map(|_| Fill(1))).split(room);
    for (&seat, &place) in rivals.iter().zip(places.iter()) {
        rival(shown, menu, seat, place, canvas);
    }

    canvas.fill(edge.union(table), PANEL);
    canvas.repeat(edge, '▀', WOOD);
    let own = Length((table.width * 2 / 5).max(39));
    let [middle, own] = Layout::horizontal([Fill(1), own]).areas(table);
    stage(shown, menu, middle.inner(Margin::new(1, 0)), canvas);
    let inside = players::frame(shown, menu, shown.near(), own, canvas);
    let hearts = if inside.height >= 20 { 4 } else { 0 };
    let top = Rect { height: hearts.min(3), ..inside };
    players::hearts(shown, shown.near(), top.inner(Margin::new(2, 0)), canvas);
    aim_at(shown, menu, shown.near(), Rect { height: 1 + hearts, ..own }, canvas);
    own_items(shown, menu, below(inside, hearts), canvas);
}

/// The portrait, with the items beside it and, if there is room, the last turn below.
fn rival(shown: &ShownState, menu: Menu, seat: Seat, area: Rect, canvas: &mut Canvas) {
    let inside = players::frame(shown, menu, seat, area, canvas);
    let recap = Length(if inside.height >= 10 { 2 } else { 0 });
    let [top, recap] = Layout::vertical([Fill(1), recap]).areas(inside);
    let list = if top.width >= 2 * rows::ILLUSTRATED { rows::ILLUSTRATED } else { rows::NARROWEST };
    let face = top.height.min(top.width.saturating_sub(list) / SQUARE);
    let [left, list] = Layout::horizontal([Length(SQUARE * face), Fill(1)]).areas(top);
    aim_at(shown, menu, seat, area, canvas);
    portrait(shown, menu, seat, fit(left, SQUARE), canvas);
    if !shown.is_out(seat) {
        players::items(shown.view.items[seat], list, canvas);
    }
    write_recap(shown, seat, recap.inner(Margin::new(1, 0)), DIM, canvas);
}

/// Two rows for each rival, under their portraits where those fit, and the menu at the bottom.
fn narrow(shown: &ShownState, menu: Menu, rivals: &[Seat], area: Rect, canvas: &mut Canvas) {
    let seats = rivals.len() as u16;
    let choices = match area.height {
        39.. => 14,
        32.. => 10,
        _ if shown.context.may_act() => (menu.choices(shown.context).len() as u16).clamp(4, 6),
        _ => 4,
    };
    let spare = area.height.saturating_sub(2 * seats + 1 + choices);
    let face = spare.saturating_sub(11).min(area.width / seats / SQUARE);
    let face = if face < 4 { 0 } else { face };
    let [faces, headings, middle, near, choices] =
        Layout::vertical([Length(face), Length(2 * seats), Fill(1), Length(1), Length(choices)])
            .areas(area);
    let places = Layout::horizontal(rivals.iter().map(|_| Fill(1))).split(faces);
    for ((index, &seat), &place) in (0..).zip(rivals).zip(places.iter()) {
        if face > 0 {
            portrait(shown, menu, seat, fit(place, SQUARE), canvas);
        }
        let rows = Rect { height: 2, ..below(headings, 2 * index) };
        heading(shown, menu, seat, rows, canvas);
        if !shown.is_out(seat) {
            players::items(shown.view.items[seat], below(rows, 1), canvas);
        }
    }
    stage(shown, menu, middle, canvas);
    canvas.fill(near.union(choices), PANEL);
    heading(shown, menu, shown.near(), near, canvas);
    own_items(shown, menu, choices, canvas);
}

/// Talk, the gun, the count of shells and the caption. The last two are never left out.
fn stage(shown: &ShownState, menu: Menu, area: Rect, canvas: &mut Canvas) {
    let words = text::wrap(&caption(shown, menu).content, area.width).len() as u16;
    let (talk, shells, words) = match area.height {
        ..9 => (0, 1, words),
        9..11 => (2, 1, words.max(2)),
        11..18 => (3, 1, words.max(2)),
        rows => (5, rows / 7, 3),
    };
    let [speech, gun, count, caption] =
        Layout::vertical([Length(talk), Fill(1), Length(shells), Length(words)])
            .spacing(u16::from(shells > 1))
            .areas(area);
    widgets::speech(canvas, Rect { width: speech.width.min(72), ..speech }, shown.context);
    if gun.height > 1 {
        gun::draw(shown, menu, gun, canvas);
    }
    gun::draw_count(&shown.view, count, canvas);
    write_caption(shown, menu, caption, canvas);
}
