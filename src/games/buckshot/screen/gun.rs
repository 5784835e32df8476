//! The middle of the table: the gun, or whatever is shown in its place, and the shells that are left.

use std::iter::repeat_n;

use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};

use super::menu::{AIM, BACK, Menu, Page};
use super::pictures::{self, GUN, Muzzle, SHELL, SQUARE, fit};
use super::shown::ShownState;
use crate::games::buckshot::events::Event;
use crate::games::buckshot::items::Item;
use crate::games::buckshot::shells::{LOAD, Shell};
use crate::games::buckshot::view::View;
use crate::term::palette::{BAD, CREAM, DIM};
use crate::term::{Canvas, centred};

const BLANK_INK: Color = Color::Indexed(74);

pub fn draw(shown: &ShownState, menu: Menu, area: Rect, canvas: &mut Canvas) {
    let (context, view) = (shown.context, &shown.view);
    let show = |svg, canvas: &mut Canvas| canvas.picture(fit(area, SQUARE), svg);
    match shown.event {
        Some(Event::Load { .. }) => stand(&shells(view), area, canvas),
        Some(Event::Seen { live } | Event::Eject { live, .. }) => {
            stand(&[Some(Shell::of(live))], area, canvas);
        }
        Some(Event::Heard { .. }) => stand(&in_order(view), area, canvas),
        Some(Event::Use { item, .. }) => show(pictures::item(item), canvas),
        Some(Event::Steal { .. }) => show(pictures::item(Item::Adrenaline), canvas),
        Some(Event::Dose { .. }) if shown.is_waiting() => {
            show(pictures::item(Item::Medicine), canvas)
        }
        Some(Event::Dose { cured: true, .. }) => show(pictures::LIFE, canvas),
        Some(Event::Dose { .. }) => show(pictures::LOST_LIFE, canvas),
        Some(Event::Out { .. }) => show(pictures::GRAVE, canvas),
        event => {
            let points_away = match event {
                Some(Event::Shot { target, .. }) => target != shown.near(),
                _ if menu.target(context) == Some(view.turn) => false,
                _ => view.round_winner().unwrap_or(view.turn) == shown.near(),
            };
            let muzzle = match shown.fired() {
                _ if shown.flashes() => Muzzle::Flash,
                Some(Shell::Live) => Muzzle::Smoke,
                _ => Muzzle::Nothing,
            };
            let area = fit(area, GUN);
            canvas.part(
                area,
                (points_away, view.sawed, muzzle),
                |(away, sawed, muzzle), canvas, area| {
                    canvas.picture(area, &pictures::gun(away, sawed, muzzle));
                },
            );
            let choice = if menu.page == Page::WhomToShoot { BACK } else { AIM };
            choice.declare("The gun".into(), context, area, canvas);
        }
    }
}

/// The shells that are left, live ones first, since their order in the gun is a secret.
fn shells(view: &View) -> Vec<Option<Shell>> {
    repeat_n(Shell::Live, view.live.into())
        .chain(repeat_n(Shell::Blank, view.blank.into()))
        .map(Some)
        .collect()
}

/// The shells as they will fire, as far as the viewer knows them.
fn in_order(view: &View) -> Vec<Option<Shell>> {
    let heard = |wanted| view.heard.shells().find(|&(position, _)| position == wanted);
    let later = (2..=view.shells()).map(|position| heard(position).map(|(_, shell)| shell));
    std::iter::once(view.known()).chain(later).collect()
}

/// The columns from one shell to the next, at the size at which a full load fits `area`.
fn pitch(area: Rect) -> u16 {
    (area.width / u16::from(*LOAD.end())).min(SHELL * area.height + 1)
}

/// Stands shells side by side in the middle of `area`.
fn stand(shells: &[Option<Shell>], area: Rect, canvas: &mut Canvas) {
    let pitch = pitch(area);
    let row = centred(area, pitch * shells.len() as u16, area.height);
    for (index, &shell) in (0..).zip(shells) {
        let room = Rect { x: row.x + index * pitch, width: pitch.saturating_sub(1), ..row };
        let (area, svg) =
            (fit(room, SHELL), shell.map_or(pictures::UNKNOWN_SHELL, pictures::shell));
        let mark = match shell {
            Some(Shell::Live) => "■".fg(BAD),
            Some(Shell::Blank) => "□".fg(BLANK_INK),
            None => "?".fg(DIM),
        };
        match area.height {
            ..=2 => canvas.picture_or(area, svg, |canvas| _ = canvas.left(area, mark)),
            _ => canvas.picture(area, svg),
        }
    }
}

/// `2 live ■ ■ □ 1 blank`
pub fn draw_count(view: &View, area: Rect, canvas: &mut Canvas) {
    const WORDS: u16 = 8;
    let middle = |area: Rect| centred(area, area.width, 1);
    if view.shells() == 0 {
        return canvas.centre(middle(area), "The gun is empty.".fg(CREAM));
    }
    let room = centred(area, area.width.saturating_sub(2 * WORDS), area.height);
    let row = centred(room, pitch(room) * u16::from(view.shells()), area.height);
    let live = Rect { width: row.x - area.x, ..area };
    let blank = Rect { x: row.right(), width: area.right() - row.right(), ..area };
    stand(&shells(view), room, canvas);
    canvas.right(middle(live), format!("{} live  ", view.live).fg(BAD).bold());
    canvas.left(middle(blank), format!(" {} blank", view.blank).fg(BLANK_INK).bold());
}
