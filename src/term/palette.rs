//! The tavern's colours. Every screen paints its own dark ground, so it reads the same on a white
//! terminal. All are among the 256 colours that need no `COLORTERM`.

use ratatui::style::Color;

use crate::engine::Seat;

/// The ground of every screen.
pub const NIGHT: Color = Color::Indexed(233);
/// A table top or a panel.
pub const PANEL: Color = Color::Indexed(234);
/// The top bar and the hint bar.
pub const BAR: Color = Color::Indexed(235);
/// The ground of the chosen row.
pub const CHOSEN: Color = Color::Indexed(236);
/// Rules and what cannot be chosen; too faint for anything that must be read.
pub const FAINT: Color = Color::Indexed(240);
/// Labels.
pub const DIM: Color = Color::Indexed(246);
pub const TEXT: Color = Color::Indexed(252);
/// Speech, and text that matters.
pub const CREAM: Color = Color::Indexed(230);
pub const PARCHMENT: Color = Color::Indexed(223);
/// Keys, titles and the cursor.
pub const EMBER: Color = Color::Indexed(215);
/// Frames at rest.
pub const BRASS: Color = Color::Indexed(137);
pub const WOOD: Color = Color::Indexed(94);
pub const GOLD: Color = Color::Indexed(221);
pub const GOOD: Color = Color::Indexed(114);
pub const BAD: Color = Color::Indexed(203);

/// The colour of a seat's name, the same in every game.
pub fn seat(seat: Seat) -> Color {
    const COLOURS: [u8; 8] = [117, 216, 150, 218, 183, 116, 222, 181];
    Color::Indexed(COLOURS[seat % COLOURS.len()])
}
