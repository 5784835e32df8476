//! The real pictures on one terminal's screen: which of a frame's can be shown, and what must be
//! sent for that.

use std::hash::{DefaultHasher, Hash, Hasher};

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;

use super::encoding::{self, Encoded, Format, Protocol};
use super::kitty::Kitty;
use crate::term::colour::{self, DisplayMode};
use crate::term::encoder::Encoder;
use crate::term::frame::Placement;

/// The most pixels in a picture. kitty stretches a smaller one, and sixel gives way to cells.
const MOST_PIXELS: u32 = 2_500_000;

/// How a terminal draws real pictures.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Graphics {
    pub protocol: Protocol,
    /// A cell's width and height in pixels.
    pub cell: (u32, u32),
    pub largest_sixel: Option<(u32, u32)>,
}

#[derive(Default)]
pub struct Painter {
    pictures: Vec<Wanted>,
    /// Where the last frame had a picture in cells.
    in_cells: Vec<Rect>,
    kitty: Kitty,
}

/// A picture of the last frame that is on the screen, or will be once it is encoded.
struct Wanted {
    area: Rect,
    format: Format,
    encoded: Encoded,
    sent: bool,
}

impl Painter {
    /// Appends the bytes that turn the last frame into this one, cells and pictures.
    pub fn frame(
        &mut self,
        (cells, placements): (&mut Buffer, &[Placement]),
        (mode, graphics): (DisplayMode, Option<Graphics>),
        encoder: &mut Encoder,
        out: &mut Vec<u8>,
    ) {
        let mut old = std::mem::take(&mut self.pictures);
        let were_in_cells = std::mem::take(&mut self.in_cells);
        let mut blanked = Vec::new();
        for placement in placements {
            let format = graphics.and_then(|graphics| graphics.format(placement, cells.area));
            let wanted = format.and_then(|format| Wanted::find(placement.area, format, &mut old));
            let wanted = wanted.filter(|wanted| wanted.encoded.get() != Some(&None));
            // Until a picture is ready its place is bare, unless its cells are there already.
            let is_real = |wanted: &&Wanted| {
                wanted.encoded.get().is_some() || !were_in_cells.contains(&wanted.area)
            };
            match wanted.as_ref().filter(is_real) {
                Some(wanted) => {
                    blank(cells, placement);
                    blanked.push((wanted.area, wanted.number()));
                }
                None => self.in_cells.push(placement.area),
            }
            self.pictures.extend(wanted);
        }
        for gone in old.iter().filter(|gone| gone.sent && gone.format.protocol == Protocol::Kitty) {
            self.kitty.remove(&gone.format, gone.area, out);
        }
        encoder.frame_around(&blanked, cells, mode, out);
        self.send_new(encoder, out);
    }

    /// Whether a picture of the last frame has yet to be sent.
    pub fn is_waiting(&self) -> bool {
        self.pictures.iter().any(|wanted| !wanted.sent)
    }

    /// Whether the work on one of those is done, so that another frame is due.
    pub fn has_news(&self) -> bool {
        self.pictures.iter().any(|wanted| !wanted.sent && wanted.encoded.get().is_some())
    }

    /// Takes away every picture. The screen must be cleared after this.
    pub fn clear(&mut self, out: &mut Vec<u8>) {
        self.pictures.clear();
        self.kitty.clear(out);
    }

    fn send_new(&mut self, encoder: &mut Encoder, out: &mut Vec<u8>) {
        for wanted in self.pictures.iter_mut().filter(|wanted| !wanted.sent) {
            let Some(Some(bytes)) = wanted.encoded.get() else { continue };
            if self.in_cells.contains(&wanted.area) {
                continue;
            }
            encoder.move_to(wanted.area.as_position(), out);
            match wanted.format.protocol {
                Protocol::Sixel => out.extend(bytes),
                Protocol::Kitty => self.kitty.place(&wanted.format, bytes, wanted.area, out),
            }
            encoder.lose_cursor();
            wanted.sent = true;
        }
    }
}

impl Wanted {
    /// Takes it from among the `old`, or else asks for it to be encoded.
    fn find(area: Rect, format: Format, old: &mut Vec<Wanted>) -> Option<Self> {
        match old.iter().position(|old| old.area == area && old.format == format) {
            Some(index) => Some(old.swap_remove(index)),
            None => Some(Self { area, encoded: encoding::request(&format)?, format, sent: false }),
        }
    }

    fn number(&self) -> u32 {
        let mut hasher = DefaultHasher::new();
        (self.area, &self.format).hash(&mut hasher);
        hasher.finish() as u32
    }
}

impl Graphics {
    /// `None` for a picture that must be drawn in cells.
    fn format(self, placement: &Placement, screen: Rect) -> Option<Format> {
        let Placement { picture, area, ground, hidden } = placement;
        let width = u32::from(area.width) * self.cell.0;
        let height = u32::from(area.height) * self.cell.1;
        let pixels = match self.protocol {
            _ if !hidden.is_empty() => return None,
            Protocol::Kitty => {
                let shrink = ((width * height - 1) / MOST_PIXELS).isqrt() + 1;
                (width / shrink, height / shrink)
            }
            Protocol::Sixel => {
                let (widest, tallest) = self.largest_sixel.unwrap_or((width, height));
                let too_large = width > widest || height > tallest || width * height > MOST_PIXELS;
                // The cursor ends below the picture, so one on the last row would scroll.
                if too_large || area.bottom() == screen.bottom() {
                    return None;
                }
                // Whole bands of six, since some terminals paint all of the last.
                (width, height / 6 * 6)
            }
        };
        let (picture, ground) = (picture.clone(), colour::to_rgb(*ground));
        Some(Format { picture, protocol: self.protocol, pixels, ground })
    }
}

fn blank(cells: &mut Buffer, placement: &Placement) {
    for position in placement.area.positions() {
        cells[position] = Cell::EMPTY;
        cells[position].set_fg(placement.ground).set_bg(placement.ground);
    }
}
