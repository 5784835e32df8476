//! The die, at any size and any angle.

use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::term::palette::{BAD, CREAM, NIGHT};
use crate::term::{Canvas, centred, to_rgb};

/// A face is 7 units square, with room for a pip on units 1, 3 and 5 of each side.
const UNITS: u16 = 7;
/// The fewest rows in which a die can be drawn.
pub const SMALLEST: u16 = UNITS.div_ceil(2);
const SHADE: Color = Color::Indexed(187);
const RED_SHADE: Color = Color::Indexed(167);
const INKS: [(char, Color); 4] = [('f', CREAM), ('s', SHADE), ('p', NIGHT), ('r', BAD)];

#[derive(Clone, Copy, PartialEq, Hash)]
pub struct Pose {
    face: u32,
    degrees: u16,
}

/// The same for every roll, so that it gives nothing away.
pub const TUMBLE: [Pose; 5] = [
    Pose { face: 3, degrees: 20 },
    Pose { face: 5, degrees: 45 },
    Pose { face: 2, degrees: 70 },
    Pose { face: 4, degrees: 125 },
    Pose { face: 3, degrees: 165 },
];

impl Pose {
    pub fn level(face: u32) -> Self {
        Self { face, degrees: 0 }
    }

    /// On the last of `rolls`. Before the first it is tilted, so that it is not taken for a roll.
    pub fn resting(rolls: &[u32]) -> Self {
        rolls.last().map_or(TUMBLE[1], |&face| Self::level(face))
    }

    /// How many times as wide as a level die this one is.
    fn spread(self) -> f32 {
        let (sin, cos) = f32::from(self.degrees).to_radians().sin_cos();
        sin.abs() + cos.abs()
    }

    fn svg(self) -> String {
        let hex = |ink: Color| {
            let [red, green, blue] = to_rgb(ink);
            format!("#{red:02x}{green:02x}{blue:02x}")
        };
        let (face, shade) = if self.face == 1 { (BAD, RED_SHADE) } else { (CREAM, SHADE) };
        let [face, shade, ink] = [face, shade, NIGHT].map(hex);
        let pip = |(x, y): &(f32, f32)| format!(r#"<circle cx="{x}" cy="{y}" r=".68"/>"#);
        let pips = String::from_iter(pips(self.face).iter().map(pip));
        let (degrees, scale) = (self.degrees, self.spread().powf(-0.75));
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
<g transform="translate(50 50) scale(14) rotate({degrees}) scale({scale:.2})">
<rect fill="{shade}" x="-3.5" y="-3.5" width="7" height="7" rx="1.2"/>
<rect fill="{face}" x="-3.5" y="-3.5" width="6.65" height="6.65" rx="1.2"/>
<g fill="{ink}" transform="translate(-.17 -.17) scale(.9)">{pips}</g>
</g>
</svg>"#
        )
    }

    /// The ink at a point, in units from the middle of the die.
    fn ink(self, x: f32, y: f32) -> char {
        let (sin, cos) = f32::from(self.degrees).to_radians().sin_cos();
        // A tilted die shrinks, to keep within the square of a level one.
        let shrink = self.spread().powf(0.6);
        let (x, y) = ((x * cos + y * sin) * shrink, (y * cos - x * sin) * shrink);
        let on_pip = |&(across, down): &(f32, f32)| (x - across).hypot(y - down) < 0.56 * shrink;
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

/// As large as fits in the middle of `area`. Returns the room that it takes.
pub fn draw(canvas: &mut Canvas, area: Rect, pose: Pose) -> Rect {
    let rows = area.height.min(area.width / 2);
    let area = centred(area, 2 * rows, rows);
    canvas.part(area, pose, |pose, canvas, area| {
        canvas.picture_or(area, &pose.svg(), |canvas| as_sprite(canvas, area, pose));
    });
    area
}

/// At a whole number of pixels a unit.
fn as_sprite(canvas: &mut Canvas, area: Rect, pose: Pose) {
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
