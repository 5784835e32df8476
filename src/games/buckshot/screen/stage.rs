//! The middle of the table: the gun or whatever is being shown in its place, and the shells left.

use std::iter::repeat_n;

use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};

use super::menu::Menu;
use super::moment::Moment;
use super::sprites::{Muzzle, Sprite};
use crate::games::buckshot::events::Event;
use crate::games::buckshot::view::{Shell, View, other};
use crate::term::palette::{BAD, CREAM};
use crate::term::{Canvas, centred};

const BLANK_INK: Color = Color::Indexed(74);
/// The room that the larger gun needs, with its flash.
const GUN_ROOM: (u16, u16) = (52, 4);

pub fn draw(moment: &Moment, menu: Menu, area: Rect, canvas: &mut Canvas) {
    let scale = (area.width / GUN_ROOM.0).min(area.height / GUN_ROOM.1);
    let (small, scale) = (scale == 0, scale.max(1));
    let view = &moment.view;
    match moment.event {
        Some(Event::Load { .. }) => stand(&shells(view), scale, area, canvas),
        Some(Event::Seen { live } | Event::Eject { live, .. }) => {
            stand(&[Shell::of(live)], scale, area, canvas);
        }
        Some(Event::Use { item, .. }) => Sprite::item(item).draw(scale, area, canvas),
        event => {
            let target = match event {
                Some(Event::Shot { target, .. }) => target,
                None if moment.context.may_act() && menu.aims_at_self(moment.context) => view.turn,
                _ => view.round_winner().map_or(other(view.turn), other),
            };
            let muzzle = match moment.fired() {
                _ if moment.flashes() => Muzzle::Flash,
                Some(Shell::Live) => Muzzle::Smoke,
                _ => Muzzle::Nothing,
            };
            let gun = Sprite::gun(small, view.sawed, muzzle);
            let gun = if target == moment.far() { gun } else { gun.mirrored() };
            gun.draw(scale, area, canvas);
        }
    }
}

/// The shells left, live ones first: their order in the gun is nobody's to know.
fn shells(view: &View) -> Vec<Shell> {
    repeat_n(Shell::Live, view.live.into())
        .chain(repeat_n(Shell::Blank, view.blank.into()))
        .collect()
}

fn stand(shells: &[Shell], scale: u16, area: Rect, canvas: &mut Canvas) {
    let pitch = (area.width / 8).min(5 * scale);
    let row = centred(area, pitch * shells.len() as u16, area.height);
    for (place, &shell) in (0..).zip(shells) {
        Sprite::shell(shell).draw(
            scale,
            Rect { x: row.x + place * pitch, width: pitch, ..row },
            canvas,
        );
    }
}

/// `■ ■ 2 live   □ 1 blank`
pub fn count(view: &View) -> Line<'static> {
    if view.shells() == 0 {
        return "The gun is empty.".fg(CREAM).into();
    }
    let kind =
        |mark: &str, count: u8, name: &str| format!("{}{count} {name}", mark.repeat(count.into()));
    Line::from(vec![
        kind("■ ", view.live, "live").fg(BAD).bold(),
        Span::raw("    "),
        kind("□ ", view.blank, "blank").fg(BLANK_INK).bold(),
    ])
}
