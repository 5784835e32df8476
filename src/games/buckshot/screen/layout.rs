//! Where everything goes in a duel: the seats side by side, or one above the other if it is narrow.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Stylize;

use super::menu::Menu;
use super::parts::{
    aim_at, below, caption, heading, own_items, portrait, write_caption, write_recap,
};
use super::shown::ShownState;
use super::{gun, players};
use crate::term::palette::{DIM, PANEL, TEXT, WOOD};
use crate::term::{Canvas, centred, text, widgets};

/// The rows of the longest menu: the gun and five kinds of item.
const MENU: u16 = 6;

pub fn draw(shown: &ShownState, menu: Menu, area: Rect, canvas: &mut Canvas) {
    match (area.width, area.height) {
        (76.., _) => wide(shown, menu, centred(area, 180, 64), canvas),
        (_, 27..) => tall(shown, menu, centred(area, 64, 48), canvas),
        _ => small(shown, menu, centred(area, 64, 26), canvas),
    }
}

/// The far seat's portrait and the gun above the table's edge, and a frame for each seat below it.
fn wide(shown: &ShownState, menu: Menu, area: Rect, canvas: &mut Canvas) {
    let frame = (MENU + 2).max(area.height * 2 / 5);
    let [room, edge, table] = Layout::vertical([Fill(1), Length(1), Length(frame)]).areas(area);
    let face = room.height.min(area.width / 5).min(area.width.saturating_sub(56) / 2);
    let [left, middle] =
        Layout::horizontal([Length(2 * face), Fill(1)]).horizontal_margin(1).spacing(2).areas(room);
    portrait(shown, menu, shown.far(), below(left, left.height - face), canvas);
    let (talk, shells, words) = match room.height {
        ..12 => (3, 1, 1),
        12..18 => (4, 1, 2),
        rows => (5, rows / 6, 2),
    };
    let [speech, gun, count, caption] =
        Layout::vertical([Length(talk), Fill(1), Length(shells), Length(words)])
            .spacing(u16::from(shells > 1))
            .areas(middle);
    widgets::speech(canvas, Rect { width: speech.width.min(72), ..speech }, shown.context);
    gun::draw(shown, menu, gun, canvas);
    gun::draw_count(&shown.view, count, canvas);
    write_caption(shown, menu, caption, canvas);

    canvas.fill(edge.union(table), PANEL);
    canvas.repeat(edge, '▀', WOOD);
    let margin = u16::from(area.width >= 80);
    let [left, right] = Layout::horizontal([Fill(1); 2]).horizontal_margin(margin).areas(table);
    let mut draw_frame = |seat, area| {
        let inside = players::frame(shown, menu, seat, area, canvas);
        let hearts = if inside.height >= 16 { 3 } else { 0 };
        let [top, list] =
            Layout::vertical([Length(hearts), Fill(1)]).spacing(hearts.min(1)).areas(inside);
        players::hearts(shown, seat, top.inner(Margin::new(2, 0)), canvas);
        list
    };
    let (far, near) = (draw_frame(shown.far(), left), draw_frame(shown.near(), right));
    let theirs = shown.view.items[shown.far()];
    let spare = far.height.saturating_sub(theirs.kinds().count().max(1) as u16);
    let [list, last_turn] = Layout::vertical([Fill(1), Length(spare.min(2))]).areas(far);
    players::items(theirs, if shown.recap(shown.far()).is_some() { list } else { far }, canvas);
    write_recap(shown, shown.far(), last_turn.inner(Margin::new(2, 0)), TEXT, canvas);
    aim_at(shown, menu, shown.far(), left, canvas);
    aim_at(shown, menu, shown.near(), Rect { height: near.y - right.y, ..right }, canvas);
    own_items(shown, menu, near, canvas);
}

/// A phone held upright: the menu is at the bottom, with rows tall enough for a thumb.
fn tall(shown: &ShownState, menu: Menu, area: Rect, canvas: &mut Canvas) {
    let (shells, choices) = match area.height {
        39.. => (2, 16),
        32.. => (2, 12),
        _ => (1, 8),
    };
    let [head, far, gun, count, caption, near, choices] = Layout::vertical([
        Fill(1),
        Length(4),
        Length(4),
        Length(shells),
        Length(2),
        Length(1),
        Length(choices),
    ])
    .areas(area);
    draw_head(shown, menu, head, canvas);
    canvas.fill(near.union(choices), PANEL);
    heading(shown, menu, shown.far(), far, canvas);
    players::items(shown.view.items[shown.far()], below(far, 1), canvas);
    gun::draw(shown, menu, gun, canvas);
    gun::draw_count(&shown.view, count, canvas);
    write_caption(shown, menu, caption, canvas);
    heading(shown, menu, shown.near(), near, canvas);
    own_items(shown, menu, choices, canvas);
}

/// The caption and the far seat's items are explained only in the rows that the menu leaves.
fn small(shown: &ShownState, menu: Menu, area: Rect, canvas: &mut Canvas) {
    let view = &shown.view;
    let [head, far, gun, count, near, choices] =
        Layout::vertical([Fill(1), Length(2), Length(3), Length(1), Length(1), Length(MENU)])
            .areas(area);
    draw_head(shown, menu, head, canvas);
    let (own, theirs) = (view.items[shown.near()], view.items[shown.far()]);
    heading(shown, menu, shown.far(), far, canvas);
    players::items(theirs, below(far, 1), canvas);
    gun::draw(shown, menu, gun, canvas);
    heading(shown, menu, shown.near(), near, canvas);

    let entries = if shown.context.may_act() {
        menu.choices(shown.context).len()
    } else {
        own.kinds().count()
    };
    let [list, rest] = Layout::vertical([Length(entries.max(1) as u16), Fill(1)]).areas(choices);
    own_items(shown, menu, list, canvas);
    // What the glass showed must stay in sight even when the menu leaves no row for the caption.
    match view.chamber {
        Some(_) if rest.is_empty() => write_caption(shown, menu, count, canvas),
        _ => gun::draw_count(view, count, canvas),
    }
    let rows = text::wrap(&caption(shown, menu).content, rest.width).len() as u16;
    let [notes, words] = Layout::vertical([Fill(1), Length(rows)]).areas(rest);
    write_caption(shown, menu, words, canvas);
    let unexplained = theirs.kinds().filter(|&item| theirs.kinds().count() > 1 && !own.holds(item));
    for (row, item) in notes.rows().zip(unexplained) {
        canvas.left(row, format!("  their {item}: {}", item.does()).fg(DIM).italic());
    }
}

/// The far seat's portrait beside its words, or the words alone if they need the room.
fn draw_head(shown: &ShownState, menu: Menu, area: Rect, canvas: &mut Canvas) {
    let context = shown.context;
    let face = area.height.min(area.width / 4);
    let [left, speech] = Layout::horizontal([Length(2 * face), Fill(1)]).spacing(1).areas(area);
    let crowded = |words: &str| {
        text::wrap(&format!("\"{words}\""), speech.width).len() > speech.height.into()
    };
    if context.speech.is_some_and(|speech| crowded(&speech.text)) {
        widgets::speech(canvas, area, context);
        return;
    }
    portrait(shown, menu, shown.far(), below(left, left.height - face), canvas);
    if widgets::speech(canvas, speech, context) == 0 {
        write_recap(shown, shown.far(), speech, DIM, canvas);
    }
}
