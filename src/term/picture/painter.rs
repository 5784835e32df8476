//! The real pictures on one terminal's screen: which of a frame's can be shown, and what must be
//! sent for that.

use ratatui::layout::Rect;

use super::encoding::{self, Encoded, Format, Protocol};
use super::kitty::Kitty;
use crate::term::colour::{self, Colours, DisplayMode};
use crate::term::drawing::{Drawing, Paint};
use crate::term::encoder::Encoder;
use crate::term::fingerprint::fingerprint;
use crate::term::frame::{Frame, Placement};
use crate::term::pace::Room;

/// The most pixels in a picture. kitty stretches a smaller one, and sixel gives way to cells.
const MOST_PIXELS: u32 = 2_500_000;

/// How a terminal draws real pictures.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Graphics {
    pub protocol: Protocol,
    /// A cell's width and height in pixels.
    pub cell: (u32, u32),
    pub largest_sixel: Option<(u32, u32)>,
    /// The visitor has asked for it, and so gets real pictures even where they hold up a slow line.
    pub is_chosen: bool,
}

#[derive(Default)]
pub struct Painter {
    pictures: Vec<Wanted>,
    in_cells: Vec<InCells>,
    kitty: Kitty,
}

/// A picture that the last frame had in cells.
#[derive(Clone, Copy)]
struct InCells {
    area: Rect,
    picture: u64,
    /// From the top. The others wait for room on the line.
    rows_sent: u16,
}

/// A picture of the last frame that is on the screen, or will be once it is encoded.
struct Wanted {
    area: Rect,
    format: Format,
    encoded: Encoded,
    sent: bool,
}

impl Painter {
    /// Appends the bytes that turn the last frame into this one: all of its text, and as much of
    /// its pictures as there is `room` for.
    pub fn frame(
        &mut self,
        Frame { drawing, pictures, .. }: &mut Frame,
        (mode, graphics): (DisplayMode, Option<Graphics>),
        mut room: Room,
        encoder: &mut Encoder,
        out: &mut Vec<u8>,
    ) {
        let mut old = std::mem::take(&mut self.pictures);
        let were_in_cells = std::mem::take(&mut self.in_cells);
        let mut due = Vec::new();
        for placement in pictures.iter() {
            let was = were_in_cells.iter().find(|was| was.area == placement.area);
            let wanted = graphics.and_then(|graphics| {
                let format = graphics.format(placement, drawing.area())?;
                let wanted = Wanted::find(placement.area, format, &mut old)?;
                let holds_up = self.cost(&wanted).is_some_and(|bytes| bytes > room.most);
                let has_failed = wanted.encoded.get() == Some(&None);
                (!has_failed && (!holds_up || graphics.is_chosen)).then_some(wanted)
            });
            let is_due =
                wanted.as_ref().and_then(|it| self.cost(it)).is_some_and(|it| room.take(it));
            due.extend(is_due.then_some(self.pictures.len()));
            // Until a picture is sent its place is bare, unless its cells are there already.
            match wanted.as_ref().filter(|wanted| wanted.sent || is_due || was.is_none()) {
                Some(Wanted { area, format, .. }) => {
                    drawing.add(
                        *area,
                        Paint::Cover(placement.ground, fingerprint((area, format)) as u32),
                    );
                }
                None => self.in_cells.push(InCells::next(placement, was, mode, &mut room, drawing)),
            }
            self.pictures.extend(wanted);
        }
        for gone in old.iter().filter(|gone| gone.sent && gone.format.protocol == Protocol::Kitty) {
            self.kitty.remove(&gone.format, gone.area, out);
        }
        encoder.frame(drawing, mode, out);
        due.into_iter().for_each(|index| self.send(index, encoder, out));
    }

    /// Whether a picture of the last frame has yet to be sent.
    pub fn is_waiting(&self) -> bool {
        self.pictures.iter().any(|wanted| !wanted.sent) || self.has_unsent_rows()
    }

    /// Whether one of those is ready, so that another frame is due.
    pub fn has_news(&self) -> bool {
        let is_ready = |wanted: &Wanted| !wanted.sent && wanted.encoded.get().is_some();
        self.pictures.iter().any(is_ready) || self.has_unsent_rows()
    }

    /// Takes away every picture. The screen must be cleared after this.
    pub fn clear(&mut self, out: &mut Vec<u8>) {
        self.pictures.clear();
        self.in_cells.iter_mut().for_each(|in_cells| in_cells.rows_sent = 0);
        self.kitty.clear(out);
    }

    fn has_unsent_rows(&self) -> bool {
        self.in_cells.iter().any(|it| it.rows_sent < it.area.height)
    }

    /// The bytes that it takes to show a picture. `None` if it is shown already, or is not ready.
    fn cost(&self, wanted: &Wanted) -> Option<usize> {
        let bytes = wanted.encoded.get()?.as_ref().filter(|_| !wanted.sent)?.len();
        Some(match wanted.format.protocol {
            Protocol::Sixel => bytes,
            Protocol::Kitty if self.kitty.keeps(&wanted.format) => 0,
            Protocol::Kitty => bytes * 4 / 3,
        })
    }

    fn send(&mut self, index: usize, encoder: &mut Encoder, out: &mut Vec<u8>) {
        let wanted = &mut self.pictures[index];
        let Some(Some(bytes)) = wanted.encoded.get() else { return };
        encoder.move_to(wanted.area.as_position(), out);
        match wanted.format.protocol {
            Protocol::Sixel => out.extend(bytes),
            Protocol::Kitty => self.kitty.place(&wanted.format, bytes, wanted.area, out),
        }
        encoder.lose_cursor();
        wanted.sent = true;
    }
}

impl InCells {
    /// Leaves bare the rows of a fitted picture for which there is no room yet.
    fn next(
        placement: &Placement,
        was: Option<&InCells>,
        mode: DisplayMode,
        room: &mut Room,
        drawing: &mut Drawing,
    ) -> Self {
        let (area, picture) = (placement.area, fingerprint(&placement.picture));
        let mut rows_sent = was.filter(|was| was.picture == picture).map_or(0, |was| was.rows_sent);
        // Marks must be read at once, and so must whatever lies over a picture.
        if !placement.is_fitted || !placement.hidden.is_empty() {
            rows_sent = area.height;
        }
        // About what a busy picture takes: most cells change a colour or two.
        let row = usize::from(area.width) * if mode.colours == Colours::True { 30 } else { 16 };
        while rows_sent < area.height && room.take(row) {
            rows_sent += 1;
        }
        let rest = Rect { y: area.y + rows_sent, height: area.height - rows_sent, ..area };
        drawing.add(rest, Paint::Wipe(placement.ground));
        Self { area, picture, rows_sent }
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
}

impl Graphics {
    /// `None` for a picture that must be drawn in cells.
    fn format(self, placement: &Placement, screen: Rect) -> Option<Format> {
        let Placement { picture, area, ground, hidden, .. } = placement;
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
