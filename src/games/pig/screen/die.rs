//! The die, at any size and any angle.

use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::term::Canvas;
use crate::term::palette::{BAD, CREAM, NIGHT};

/// A face is 7 units square, with room for a pip on units 1, 3 and 5 of each side.
const UNITS: u16 = 7;
const SHADE: Color = Color::Indexed(187);
const INKS: [(char, Color); 4] = [('f', CREAM), ('s', SHADE), ('p', NIGHT), ('r', BAD)];

#[derive(Clone, Copy, PartialEq)]
pub struct Pose {
    face: u32,
    degrees: f32,
}

/// The same for every roll, so that it gives nothing away.
pub const TUMBLE: [Pose; 5] = [
    Pose { face: 3, degrees: 20.0 },
    Pose { face: 5, degrees: 45.0 },
    Pose { face: 2, degrees: 70.0 },
    Pose { face: 4, degrees: 125.0 },
    Pose { face: 3, degrees: 165.0 },
];

impl Pose {
    /// On the last of `rolls`. Before the first it stands on a corner, so as not to pass for one.
    pub fn resting(rolls: &[u32]) -> Self {
        rolls.last().map_or(TUMBLE[1], |&face| Self { face, degrees: 0.0 })
    }

    /// The ink at a point, in units from the middle of the die.
    fn ink(self, x: f32, y: f32) -> char {
        let (sin, cos) = self.degrees.to_radians().sin_cos();
        // A tilted die shrinks, to keep within the square of a level one.
        let shrink = (sin.abs() + cos.abs()).powf(0.6);
        let (x, y) = ((x * cos + y * sin) * shrink, (y * cos - x * sin) * shrink);
        let on_pip = |&(across, down): &(f32, f32)| (x - across).hypot(y - down) < 0.6 * shrink;
        match x.abs().max(y.abs()) {
            edge if edge > 3.5 || x.abs() + y.abs() > 6.3 => ' ',
            _ if pips(self.face).iter().any(on_pip) => 'p',
            _ if self.face == 1 => 'r',
            _ if x.max(y) > 3.1 => 's',
            _ => 'f',
        }
    }
}

fn pips(face: u32) -> &'static [(f32, f32)] {
    const PIPS: [(f32, f32); 7] =
        [(0.0, 0.0), (2.0, -2.0), (-2.0, 2.0), (-2.0, -2.0), (2.0, 2.0), (-2.0, 0.0), (2.0, 0.0)];
    // An even face is an odd one without its middle.
    let skipped = usize::from(face.is_multiple_of(2));
    PIPS.get(skipped..skipped + face as usize).unwrap_or_default()
}

/// As large as fits in the middle of `area`, at a whole number of pixels a unit.
pub fn draw(canvas: &mut Canvas, area: Rect, pose: Pose) {
    let scale = area.width.min(2 * area.height) / UNITS;
    // Starting on a cell's edge keeps the pips whole on a terminal without half blocks.
    let rows = (UNITS * scale).div_ceil(2);
    let (left, top) = ((area.width - UNITS * scale) / 2, (area.height - rows) / 2 * 2);
    let unit = |pixel: u16, start: u16| {
        (f32::from(pixel) - f32::from(start) + 0.5) / f32::from(scale) - f32::from(UNITS) / 2.0
    };
    let row = |y| (0..area.width).map(|x| pose.ink(unit(x, left), unit(y, top))).collect();
    let pixels: Vec<String> = (0..2 * area.height).map(row).collect();
    canvas.sprite(area.x, area.y, &pixels.iter().map(String::as_str).collect::<Vec<_>>(), &INKS);
}
