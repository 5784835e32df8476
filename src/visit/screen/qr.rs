//! A QR code, in cells or as a picture. It paints its own black and white, so it reads the same on
//! a dark and on a light terminal.

use std::fmt::Write;
use std::hash::{Hash, Hasher};

use qrcode::{EcLevel, QrCode};
use ratatui::layout::{Rect, Size};
use ratatui::style::Color;

use super::viewport::Controls;
use crate::term::{Canvas, centred};

const INKS: [(char, Color); 2] = [('#', Color::Indexed(16)), ('.', Color::Indexed(231))];
/// The light margin in modules: what the standard asks for, and the least that phones put up with.
const MARGINS: [usize; 2] = [4, 2];
/// As a picture, a code of fewer rows than this is too fine for a camera.
const FEWEST_ROWS: u16 = 8;

pub struct Qr {
    text: String,
    /// Row by row, whether each module is dark.
    modules: Vec<bool>,
    side: usize,
}

/// By its text, which is a twentieth as long as its modules.
impl Hash for Qr {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.text.hash(hasher);
    }
}

/// How a code is fitted to cells.
#[derive(Clone, Copy)]
struct Fit {
    margin: usize,
    /// Columns to a module. A cell is twice as high as wide, so it takes half as many rows.
    scale: usize,
    size: Size,
}

impl Qr {
    /// `None` if the text is too long for any code.
    pub fn new(text: &str) -> Option<Self> {
        let code = QrCode::with_error_correction_level(text, EcLevel::L).ok()?;
        let modules = code.to_colors().into_iter().map(|colour| colour == qrcode::Color::Dark);
        Some(Self { text: text.into(), modules: modules.collect(), side: code.width() })
    }

    /// The most that it would take of `room`. `None` if it could not be read there.
    pub fn size(&self, room: Size, canvas: &Canvas, controls: Controls) -> Option<Size> {
        match controls {
            Controls::Drawn => self.fit(room, canvas).map(|fit| fit.size),
            Controls::Native => {
                let rows = room.height.min(room.width / 2);
                (rows >= FEWEST_ROWS).then_some(Size::new(2 * rows, rows))
            }
        }
    }

    /// Draws it in the middle of `area`, if it can be read there.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, controls: Controls) {
        let Some(size) = self.size(area.as_size(), canvas, controls) else { return };
        let area = centred(area, size.width, size.height);
        canvas.part(area, (self, controls), |(qr, controls), canvas, area| {
            match (controls, qr.fit(area.as_size(), canvas)) {
                (Controls::Native, _) => canvas.picture(area, &qr.svg()),
                (Controls::Drawn, Some(fit)) => qr.draw_cells(canvas, area, fit),
                (Controls::Drawn, None) => {}
            }
        });
    }

    fn fit(&self, room: Size, canvas: &Canvas) -> Option<Fit> {
        // Without colour, nothing says which of ink and ground is dark. ASCII has no half blocks.
        let scales: &[usize] = match (canvas.has_colour(), canvas.mode.ascii) {
            (false, _) => &[],
            (true, true) => &[2],
            (true, false) => &[2, 1],
        };
        let fits = scales.iter().flat_map(|&scale| {
            MARGINS.map(|margin| {
                let columns = ((self.side + 2 * margin) * scale) as u16;
                Fit { margin, scale, size: Size::new(columns, columns.div_ceil(2)) }
            })
        });
        fits.into_iter().find(|fit| fit.size.width <= room.width && fit.size.height <= room.height)
    }

    fn draw_cells(&self, canvas: &mut Canvas, area: Rect, Fit { margin, scale, size }: Fit) {
        let module = |pixel: u16| {
            (usize::from(pixel) / scale).checked_sub(margin).filter(|&module| module < self.side)
        };
        let pixel = |x: u16, y: u16| match module(x).zip(module(y)) {
            Some((x, y)) if self.modules[y * self.side + x] => '#',
            _ => '.',
        };
        let row = |y: u16| String::from_iter((0..size.width).map(|x| pixel(x, y)));
        let rows = Vec::from_iter((0..2 * size.height).map(row));
        canvas.sprite(area.x, area.y, &Vec::from_iter(rows.iter().map(String::as_str)), &INKS);
    }

    fn svg(&self) -> String {
        let (margin, mut path) = (MARGINS[0], String::new());
        for (y, row) in self.modules.chunks(self.side).enumerate() {
            let mut x = margin;
            for run in row.chunk_by(bool::eq) {
                if run[0] {
                    let _ = write!(path, "M{x} {}h{1}v1h-{1}z", y + margin, run.len());
                }
                x += run.len();
            }
        }
        let side = self.side + 2 * margin;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {side} {side}\" \
             shape-rendering=\"crispEdges\"><path fill=\"#fff\" d=\"M0 0h{side}v{side}H0z\"/>\
             <path d=\"{path}\"/></svg>"
        )
    }
}

#[cfg(test)]
mod tests {
    use ratatui::buffer::Buffer;

    use super::*;
    use crate::term::snapshot::buffer_of;
    use crate::term::{DisplayMode, to_rgb};

    const LINK: &str = "http://192.168.1.20:8222/amber-fox-lantern";

    /// What a camera reads off these cells, on a terminal whose own ground is as bright as `around`.
    fn scanned(cells: &Buffer, around: u8) -> Option<String> {
        let brightness = |x: usize, y: usize| {
            let cell = &cells[((x / 4) as u16, (y / 8) as u16)];
            match if cell.symbol() == "▄" && y % 8 >= 4 { cell.fg } else { cell.bg } {
                Color::Reset => around,
                colour => to_rgb(colour)[1],
            }
        };
        let (width, height) = (usize::from(cells.area.width), usize::from(cells.area.height));
        let mut image =
            rqrr::PreparedImage::prepare_from_greyscale(4 * width, 8 * height, brightness);
        Some(image.detect_grids().first()?.decode().ok()?.1)
    }

    fn drawn(columns: u16, rows: u16, mode: DisplayMode) -> Buffer {
        let mut canvas = Canvas::new(Rect::new(0, 0, columns + 8, rows + 4), mode);
        Qr::new(LINK).unwrap().draw(&mut canvas, Rect::new(4, 2, columns, rows), Controls::Drawn);
        buffer_of(&canvas.finish().drawing)
    }

    #[test]
    fn it_is_read_at_every_size_on_a_dark_and_on_a_light_terminal() {
        for (columns, rows) in [(33, 17), (37, 19), (66, 33), (74, 37)] {
            let cells = drawn(columns, rows, DisplayMode::default());
            for around in [0, 255] {
                assert_eq!(scanned(&cells, around).as_deref(), Some(LINK), "{columns}x{rows}");
            }
        }
    }

    #[test]
    fn in_ascii_it_takes_whole_cells_and_where_it_does_not_fit_nothing_is_drawn() {
        let ascii = DisplayMode { ascii: true, ..DisplayMode::default() };
        let cells = drawn(70, 35, ascii);
        assert!(cells.content.iter().all(|cell| cell.symbol() == " "));
        assert_eq!(scanned(&cells, 0).as_deref(), Some(LINK));
        for cells in [drawn(40, 20, ascii), drawn(40, 16, DisplayMode::default())] {
            assert_eq!(cells, Buffer::empty(cells.area));
        }
    }
}
