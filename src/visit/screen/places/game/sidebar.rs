//! Beside the board on a large screen: the moves so far and the talk, and for a watcher, who may be
//! a television, the way in for latecomers.

use ratatui::layout::{Rect, Size};
use ratatui::style::Stylize;

use crate::term::layout::{below, rows_of, take_bottom, take_left, take_top};
use crate::term::palette::{DIM, EMBER, FAINT};
use crate::term::{Canvas, widgets};
use crate::visit::screen::action::{Action, Panel};
use crate::visit::screen::keys;
use crate::visit::screen::layer::Context;
use crate::visit::screen::log::Part;
use crate::visit::screen::viewport::Controls;

/// Returns the link, if it is shown.
pub fn draw(canvas: &mut Canvas, area: Rect, context: &Context) -> Option<String> {
    let (mut area, known) = (Rect { width: area.width - 1, ..area }, context.known);
    canvas.repeat(take_left(&mut area, 1, 1), '│', FAINT);
    let link = draw_invitation(canvas, &mut area, context);
    let bystanders = known.bystanders();
    let rows = rows_of(&bystanders, area.width);
    canvas.paragraph(take_top(&mut area, rows), &bystanders, DIM);
    if known.has_other_people() {
        let rows = area.height / 2;
        let mut talk = take_bottom(&mut area, rows);
        canvas.target(talk, "Talk", keys::say());
        widgets::heading(canvas, take_top(&mut talk, 1), "Talk");
        let how = if context.controls == Controls::Native { "Say something" } else { "T to talk" };
        canvas.left(take_bottom(&mut talk, 1), "> ".fg(EMBER).bold() + how.fg(DIM).italic());
        known.log.draw(canvas, talk, Part::Talk);
    }
    widgets::heading(canvas, area, "Moves");
    let moves = below(area, 1);
    let latest = known.log.rows(Part::Moves, moves.width).take(moves.height.into());
    let rows = Vec::from_iter(latest);
    for (row, line) in moves.rows().zip(rows.into_iter().rev()) {
        canvas.left(row, line);
    }
    canvas.target(area, "Said and done", Action::Open(Panel::Log));
    link
}

fn draw_invitation(canvas: &mut Canvas, area: &mut Rect, context: &Context) -> Option<String> {
    context.known.seating.as_ref().filter(|table| !table.has_place && table.host.is_some())?;
    let invitation = context.known.invitation.as_ref()?;
    widgets::heading(canvas, take_top(area, 1), "Join us");
    let room = Size::new(area.width, area.height * 3 / 5);
    if let Some(qr) = invitation.qr()
        && let Some(size) = qr.size(room, canvas, context.controls)
    {
        qr.draw(canvas, take_top(area, size.height), context.controls);
    }
    let lines = take_top(area, invitation.rows(area.width) + 1);
    invitation.draw_lines(canvas, lines);
    invitation.link().url.clone()
}
