//! Drawing that cannot go wrong: whatever falls outside the frame is left out.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::{Colours, DisplayMode, Picture, text};

/// A frame being drawn. Any ratatui widget goes through [`Canvas::widget`]; the rest is shorthand.
pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub mode: DisplayMode,
}

/// A box of at most this size in the middle of `area`.
pub fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, mode: DisplayMode) -> Self {
        Self { buffer, mode }
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    /// Whether pictures can be made out. If not, a caption must do their work.
    pub fn has_colour(&self) -> bool {
        self.mode.colours != Colours::None
    }

    pub fn widget(&mut self, area: Rect, widget: impl Widget) {
        widget.render(area.intersection(self.area()), self.buffer);
    }

    /// Wipes `area` to a plain ground.
    pub fn fill(&mut self, area: Rect, ground: Color) {
        self.each(area, |cell| {
            *cell = Cell::EMPTY;
            cell.set_fg(super::palette::TEXT).set_bg(ground);
        });
    }

    /// Greys out the text in `area`, so that what is drawn over it stands out. Pictures stay.
    pub fn fade(&mut self, area: Rect) {
        self.each(area, |cell| {
            if !cell.symbol().starts_with(|c| c == ' ' || ('▀'..='▟').contains(&c)) {
                cell.set_fg(super::palette::FAINT);
            }
        });
    }

    /// Writes from a column and a row, over the ground that is there. Returns the column after it.
    pub fn put<'l>(&mut self, x: u16, y: u16, line: impl Into<Line<'l>>) -> u16 {
        self.left(Rect::new(x, y, self.area().right().saturating_sub(x), 1), line)
    }

    /// Writes on the first row of `area`, cut to its width. Returns the column after it.
    pub fn left<'l>(&mut self, area: Rect, line: impl Into<Line<'l>>) -> u16 {
        let area = area.intersection(self.area());
        if area.is_empty() {
            return area.x;
        }
        let (line, mut x) = (line.into(), area.x);
        for span in &line {
            let (style, room) = (line.style.patch(span.style), area.right() - x);
            if text::is_plain(&span.content) {
                let cells = self.cells(x, area.y, room);
                for (cell, letter) in cells.iter_mut().zip(span.content.bytes()) {
                    cell.set_char(letter.into()).set_style(style);
                    x += 1;
                }
            } else {
                x = self.buffer.set_stringn(x, area.y, &span.content, room.into(), style).0;
            }
        }
        x
    }

    pub fn centre<'l>(&mut self, area: Rect, line: impl Into<Line<'l>>) {
        let line = line.into();
        let spare = area.width.saturating_sub(line.width() as u16);
        self.left(Rect { x: area.x + spare / 2, width: area.width - spare, ..area }, line);
    }

    pub fn right<'l>(&mut self, area: Rect, line: impl Into<Line<'l>>) {
        let line = line.into();
        let spare = area.width.saturating_sub(line.width() as u16);
        self.left(Rect { x: area.x + spare, width: area.width - spare, ..area }, line);
    }

    /// Wraps `words` into `area`. Returns the rows used.
    pub fn paragraph(&mut self, area: Rect, words: &str, style: impl Into<Style>) -> u16 {
        let (style, lines) = (style.into(), text::wrap(words, area.width));
        for (row, line) in area.rows().zip(&lines) {
            self.left(row, Line::styled(*line, style));
        }
        area.height.min(lines.len() as u16)
    }

    /// Repeats `symbol` over `area`, keeping the ground.
    pub fn repeat(&mut self, area: Rect, symbol: char, ink: Color) {
        self.each(area, |cell| _ = cell.set_char(symbol).set_fg(ink));
    }

    /// Stretches an SVG over `area`. A square takes twice as many columns as rows.
    pub fn picture(&mut self, area: Rect, svg: &str) {
        let picture = Picture::fitted(svg, area.width, area.height, self.mode);
        for (place, &(symbol, ink, ground)) in area.positions().zip(&picture.0) {
            if let Some(cell) = self.buffer.cell_mut(place) {
                cell.reset();
                cell.set_char(symbol).set_fg(ink).set_bg(ground);
            }
        }
    }

    /// Pixel art, two pixels a cell: each string is a row of pixels, and `inks` gives the colour of
    /// each letter. Any other letter lets the ground through.
    pub fn sprite(&mut self, x: u16, y: u16, rows: &[&str], inks: &[(char, Color)]) {
        let ink = |row: Option<&&str>, column: usize| {
            let letter = row?.chars().nth(column)?;
            inks.iter().find(|(key, _)| *key == letter).map(|(_, colour)| *colour)
        };
        for (down, pair) in (y..).zip(rows.chunks(2)) {
            for column in 0..pair.iter().map(|row| row.len()).max().unwrap_or(0) {
                let Some(cell) = self.buffer.cell_mut((x + column as u16, down)) else { continue };
                match (ink(pair.first(), column), ink(pair.get(1), column)) {
                    (None, None) => cell,
                    (Some(top), None) => cell.set_char('▀').set_fg(top),
                    (None, Some(bottom)) => cell.set_char('▄').set_fg(bottom),
                    (Some(top), Some(bottom)) if top == bottom => cell.set_char(' ').set_bg(top),
                    (Some(top), Some(bottom)) => cell.set_char('▄').set_fg(bottom).set_bg(top),
                };
            }
        }
    }

    fn each(&mut self, area: Rect, mut change: impl FnMut(&mut Cell)) {
        for row in area.intersection(self.area()).rows() {
            self.cells(row.x, row.y, row.width).iter_mut().for_each(&mut change);
        }
    }

    /// A stretch of a row, which must lie within the frame unless it is empty.
    fn cells(&mut self, x: u16, y: u16, count: u16) -> &mut [Cell] {
        if count == 0 {
            return &mut [];
        }
        let first = self.buffer.index_of(x, y);
        &mut self.buffer.content[first..][..count.into()]
    }
}
