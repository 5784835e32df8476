//! What the common room and a table between games share: the fire along the top, and the talk.

use std::sync::LazyLock;

use ratatui::layout::Rect;
use ratatui::style::Stylize;

use crate::term::layout::{WIDE, take_bottom, take_top};
use crate::term::palette::{DIM, EMBER, PANEL};
use crate::term::{Canvas, centred};
use crate::visit::screen::keys;
use crate::visit::screen::layer::Context;
use crate::visit::screen::log::Part;
use crate::visit::screen::viewport::Controls;

const ROOM: &str = include_str!("../../../../assets/scenes/common-room.svg");
const HEARTH: &str = include_str!("../../../../assets/scenes/hearth.svg");
/// The middle half of the room, for a tall screen.
static CHIMNEY: LazyLock<String> =
    LazyLock::new(|| ROOM.replacen(r#"viewBox="0 0 320 80""#, r#"viewBox="80 0 160 80""#, 1));

/// Cuts the largest scene off the top of `area` that leaves `rows`, and draws it.
pub fn draw_scene(canvas: &mut Canvas, area: &mut Rect, rows: u16) {
    // A few fixed sizes, so that each is fitted once whatever sizes the windows have.
    let wide = [200, 160, 120, 80].map(|width| (width, width / 8, ROOM));
    let narrow = [(44, 11, &**CHIMNEY), (40, 10, &CHIMNEY), (44, 5, HEARTH), (40, 5, HEARTH)];
    let mut scenes = wide.into_iter().chain(narrow.into_iter().filter(|_| area.width < WIDE + 8));
    let fits = |&(width, height, _): &(u16, u16, &str)| {
        width <= area.width && height + rows <= area.height
    };
    let Some((width, height, scene)) = scenes.find(fits) else { return };
    let band = take_top(area, height);
    canvas.fill(band, PANEL);
    canvas.picture(centred(band, width, height), scene);
}

/// The latest talk, and under it how to join in: `keyboard` says that for a terminal.
pub fn draw_talk(canvas: &mut Canvas, mut area: Rect, context: &Context, keyboard: &str) {
    canvas.target(area, "Talk", keys::say());
    let prompt = take_bottom(&mut area, 1);
    context.known.log.draw(canvas, area, Part::Talk);
    let how = if context.controls == Controls::Native { "Say something" } else { keyboard };
    canvas.left(prompt, "> ".fg(EMBER).bold() + how.fg(DIM).italic());
}
