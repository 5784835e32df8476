//! Where everything goes, on a wide screen and on a narrow one.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::Span;

use super::menu::Menu;
use super::moment::Moment;
use super::{players, stage};
use crate::engine::Words;
use crate::games::buckshot::rules::Buckshot;
use crate::term::palette::{DIM, EMBER, FAINT, PANEL, TEXT, WOOD};
use crate::term::{Canvas, centred, text, widgets};

/// The rows of a player's frame: the gun and five kinds of item, between two borders.
const FRAME: u16 = 8;
/// The rows that a large screen adds to a frame, for pictures of the items.
const SHELF: u16 = 4;
/// The most rows given to the story so far.
const STORY: u16 = 11;

pub fn draw(moment: &Moment, menu: Menu, area: Rect, canvas: &mut Canvas) {
    match (area.width, area.height) {
        (156.., 37..) => wide(moment, menu, 24, centred(area, 156, 37 + STORY), canvas),
        (108.., 27..) => wide(moment, menu, 18, centred(area, 108, 27 + STORY), canvas),
        (80.., 21..) => wide(moment, menu, 12, centred(area, 90, 21 + STORY), canvas),
        _ => narrow(moment, menu, centred(area, 60, 25), canvas),
    }
}

/// The far seat's portrait, `face` rows high, looks over the gun at both players' frames.
fn wide(moment: &Moment, menu: Menu, face: u16, area: Rect, canvas: &mut Canvas) {
    let shelf = if face >= 24 { SHELF } else { 0 };
    let [room, edge, table, story] =
        Layout::vertical([Length(face), Length(1), Length(FRAME + shelf), Fill(1)]).areas(area);
    let [portrait, middle] =
        Layout::horizontal([Length(2 * face), Fill(1)]).horizontal_margin(1).spacing(2).areas(room);
    widgets::portrait(canvas, portrait, moment.context, moment.far());
    let roomy = u16::from(face > 12);
    let [speech, gun, count, caption] =
        Layout::vertical([Length(5), Fill(1), Length(1 + roomy), Length(2)]).areas(middle);
    widgets::speech(canvas, Rect { width: speech.width.min(72), ..speech }, moment.context);
    stage::draw(moment, menu, gun, canvas);
    canvas.centre(count, stage::count(&moment.view));
    write_caption(moment, caption, canvas);

    canvas.fill(edge.union(table), PANEL);
    canvas.repeat(edge, '▀', WOOD);
    let [left, right] = Layout::horizontal([Fill(1); 2]).horizontal_margin(1).areas(table);
    let mut furnish = |seat, area| {
        let inside = players::frame(moment, seat, area, canvas);
        let [list, pictures] = Layout::vertical([Fill(1), Length(shelf)]).areas(inside);
        players::lay_out(moment.view.items[seat], pictures, canvas);
        list
    };
    let (far, near) = (furnish(moment.far(), left), furnish(moment.near(), right));
    let used = players::items(moment.view.items[moment.far()], far, canvas);
    if story.height > 4 {
        write_story(moment, below(story, 1).inner(Margin::new(2, 0)), canvas);
    } else if let Some(recap) = moment.recap().filter(|_| moment.event.is_none()) {
        let rows = text::wrap(&recap, far.width).len() as u16;
        if used + rows <= far.height {
            canvas.paragraph(below(far, far.height - rows), &recap, TEXT);
        }
    }
    if moment.context.may_act() {
        menu.draw(moment.context, near, canvas);
    } else {
        players::items(moment.view.items[moment.near()], near, canvas);
    }
}

/// The far seat above the gun, and the near seat below it.
fn narrow(moment: &Moment, menu: Menu, area: Rect, canvas: &mut Canvas) {
    let (context, view) = (moment.context, &moment.view);
    let [head, far, far_items, gun, count, near, choices] = Layout::vertical([
        Fill(1),
        Length(1),
        Length(1),
        Length(3),
        Length(1),
        Length(1),
        Length(6),
    ])
    .areas(area);
    let [portrait, speech] =
        Layout::horizontal([Length(2 * head.height), Fill(1)]).spacing(1).areas(head);
    let crowded = |words: &str| {
        text::wrap(&format!("\"{words}\""), speech.width).len() > speech.height.into()
    };
    if context.speech.is_some_and(|speech| crowded(&speech.text)) {
        widgets::speech(canvas, head, context);
    } else {
        widgets::portrait(canvas, portrait, context, moment.far());
        if widgets::speech(canvas, speech, context) == 0 && moment.event.is_none() {
            canvas.paragraph(speech, &moment.recap().unwrap_or_default(), DIM);
        }
    }
    for (seat, row) in [(moment.far(), far), (moment.near(), near)] {
        canvas.repeat(row, '─', if moment.has_the_gun(seat) { EMBER } else { FAINT });
        players::plate(moment, seat, row, canvas);
    }
    canvas.left(far_items.inner(Margin::new(1, 0)), players::in_brief(view.items[moment.far()]));
    stage::draw(moment, menu, gun, canvas);

    let (own, theirs) = (view.items[moment.near()], view.items[moment.far()]);
    let used = match context.may_act() {
        true => menu.draw(context, choices, canvas),
        false => players::items(own, choices, canvas),
    };
    // What the glass showed must stay in sight even when the menu leaves no row for the caption.
    match view.chamber {
        Some(_) if used == choices.height => write_caption(moment, count, canvas),
        _ => canvas.centre(count, stage::count(view)),
    }
    // The caption has first claim on the rows that are left, then the far seat's other items.
    let rest = below(choices, used);
    let rows = text::wrap(&moment.caption().content, rest.width).len() as u16;
    let [notes, caption] = Layout::vertical([Fill(1), Length(rows)]).areas(rest);
    write_caption(moment, caption, canvas);
    for (row, item) in notes.rows().zip(theirs.kinds().filter(|&item| !own.holds(item))) {
        canvas.left(row, format!("  their {item}: {}", item.does()).fg(DIM).italic());
    }
}

fn write_caption(moment: &Moment, area: Rect, canvas: &mut Canvas) {
    let caption = moment.caption();
    let lines = text::wrap(&caption.content, area.width);
    for (row, line) in area.rows().zip(lines) {
        canvas.centre(row, Span::styled(line, caption.style));
    }
}

/// The latest events, the newest last and brightest.
fn write_story(moment: &Moment, area: Rect, canvas: &mut Canvas) {
    let (past, lines) = (moment.context.past, below(area, 1));
    if past.is_empty() {
        return;
    }
    widgets::heading(canvas, area, "So far");
    let latest = &past[past.len().saturating_sub(lines.height.into())..];
    for (place, (row, event)) in lines.rows().zip(latest).enumerate() {
        let ink = if place + 1 == latest.len() { TEXT } else { DIM };
        canvas.left(
            row,
            text::shorten(&Buckshot::tell(event, moment.context.names), row.width).fg(ink),
        );
    }
}

/// `area` without its first `rows`.
fn below(area: Rect, rows: u16) -> Rect {
    Rect { y: area.y + rows, height: area.height.saturating_sub(rows), ..area }
}
