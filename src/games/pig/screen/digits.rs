//! Numbers in tall digits.

use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::term::Canvas;

/// Five rows of pixels, with each digit three wide and a space after it.
const DIGITS: [&str; 5] = [
    "###  #  ### ### # # ### ### ### ### ### ",
    "# # ##    #   # # # #   #     # # # # # ",
    "# #  #  ### ### ### ### ###   # ### ### ",
    "# #  #  #     #   #   # # #   # # #   # ",
    "### ### ### ###   # ### ###   # ### ### ",
];

/// Each digit takes `4 * scale` columns and `3 * scale` rows. Returns the column after the last.
pub fn draw(
    canvas: &mut Canvas,
    (mut x, y): (u16, u16),
    number: u32,
    scale: u16,
    ink: Color,
) -> u16 {
    for digit in number.to_string().bytes() {
        canvas.part(Rect::new(x, y, 3 * scale, 3 * scale), (digit - b'0', ink), draw_digit);
        x += 4 * scale;
    }
    x
}

fn draw_digit((digit, ink): (u8, Color), canvas: &mut Canvas, area: Rect) {
    let (start, times) = (usize::from(digit) * 4, usize::from(area.width / 3));
    let widen = |row: &str| row[start..start + 3].replace(' ', &" ".repeat(times));
    let rows = DIGITS.map(|row| widen(row).replace('#', &"#".repeat(times)));
    let pixels = Vec::from_iter(rows.iter().flat_map(|row| vec![row.as_str(); times]));
    canvas.sprite(area.x, area.y, &pixels, &[('#', ink)]);
}
