//! Frames to bytes: only the cells that changed, by the shortest moves.
//!
//! ratatui's own `Terminal` keeps two full buffers for each visitor and asks the server's terminal
//! for its size. Here the frame is borrowed, and all that is kept of the last is its [`Row`]s.

mod glyphs;
mod shown;
#[cfg(test)]
mod tests;

use std::ops::Range;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::Modifier;

pub use self::glyphs::Letters;
use self::shown::{BLANK, COVERED, DEFAULT, PICTURE, Pen, Row, Shown, show_row};
use super::colour::DisplayMode;
use super::text;

/// The attributes that are sent, each with the code that sets it and the one that clears it.
const ATTRIBUTES: [(Modifier, usize, usize); 4] = [
    (Modifier::BOLD, 1, 22),
    (Modifier::ITALIC, 3, 23),
    (Modifier::UNDERLINED, 4, 24),
    (Modifier::REVERSED, 7, 27),
];

/// How `TERM` begins on terminals that erase to the pen's ground. GNU screen erases to its own.
const ERASING: [&str; 8] =
    ["xterm", "tmux", "linux", "putty", "rxvt", "alacritty", "foot", "wezterm"];
/// The most blanks that are shorter written than erased.
const WRITTEN: usize = 10;

/// What one visitor's terminal shows.
#[derive(Default)]
pub struct Encoder {
    erases: bool,
    rows: Vec<Row>,
    width: u16,
    mode: DisplayMode,
    letters: Letters,
    pen: Option<Pen>,
    cursor: Option<(usize, usize)>,
}

/// A row that is not as it was.
struct Change<'a> {
    y: usize,
    cells: &'a [Cell],
    new: Vec<Shown>,
    stale: Vec<bool>,
}

/// A stretch of a row whose stale cells one pen can write.
struct Stroke<'a> {
    change: &'a Change<'a>,
    columns: Range<usize>,
    pen: Pen,
}

impl Change<'_> {
    fn strokes(&self) -> Vec<Stroke<'_>> {
        let mut strokes: Vec<Stroke> = Vec::new();
        for (x, &shown) in self.new.iter().enumerate().filter(|(x, _)| self.stale[*x]) {
            match strokes.last_mut() {
                Some(last) if shown.pen_after(last.pen) == last.pen => last.columns.end = x + 1,
                _ => strokes.push(Stroke { change: self, columns: x..x + 1, pen: shown.pen }),
            }
        }
        strokes
    }
}

impl Encoder {
    /// `kind` is the client's `TERM`.
    pub fn for_terminal(kind: &str) -> Self {
        Self { erases: ERASING.iter().any(|known| kind.starts_with(known)), ..Self::default() }
    }

    /// Makes the next frame a full repaint.
    pub fn forget(&mut self) {
        *self = Self { erases: self.erases, letters: self.letters, ..Self::default() };
    }

    /// Sets the letters that are sent as they are in ASCII mode, from the next full repaint on.
    pub fn allow(&mut self, letters: Letters) {
        self.letters = letters;
    }

    pub fn move_to(&mut self, position: Position, out: &mut Vec<u8>) {
        let (x, y) = (position.x.into(), position.y.into());
        if self.cursor.replace((x, y)) != Some((x, y)) {
            escape(&[y + 1, x + 1], b'H', out);
        }
    }

    /// Says that something else has moved the cursor.
    pub fn lose_cursor(&mut self) {
        self.cursor = None;
    }

    /// Appends the bytes that turn the last frame into this one: none if they are the same.
    pub fn frame(&mut self, frame: &Buffer, mode: DisplayMode, out: &mut Vec<u8>) {
        self.frame_around(&[], frame, mode, out);
    }

    /// The same, around pictures: each an area of blank cells, and a number that tells it from
    /// others. Those cells are written when the number comes or goes, which wipes out a sixel
    /// picture, and never in between.
    pub fn frame_around(
        &mut self,
        pictures: &[(Rect, u32)],
        frame: &Buffer,
        mode: DisplayMode,
        out: &mut Vec<u8>,
    ) {
        let (width, height) = (frame.area.width, usize::from(frame.area.height));
        if (width, height, mode) != (self.width, self.rows.len(), self.mode) {
            self.forget();
            (self.rows, self.width, self.mode) = (vec![Row::default(); height], width, mode);
        }
        let width = usize::from(width);
        let (mut fresh, mut changes) = (Vec::with_capacity(width), Vec::new());
        for y in 0..height {
            let cells = &frame.content[y * width..][..width];
            show_row(cells, self.mode, self.letters, &mut fresh);
            for (area, number) in pictures {
                if (area.top()..area.bottom()).contains(&(y as u16)) {
                    let under = &mut fresh[area.left().into()..area.right().into()];
                    under.iter_mut().for_each(|shown| shown.glyph = PICTURE | number >> 2);
                }
            }
            if !self.rows[y].holds(0, &fresh) {
                // A row that was never sent has no cells, and all of it is stale.
                let mut new = self.rows[y].cells(width);
                let mut stale = vec![new.is_empty(); width];
                new.resize(width, fresh[0]);
                for (x, &shown) in fresh.iter().enumerate() {
                    stale[x] |= std::mem::replace(&mut new[x], shown) != shown;
                }
                self.rows[y] = Row::of(&new);
                changes.push(Change { y, cells, new, stale });
            }
        }
        // One colour at a time, since moving the cursor takes half the bytes of changing the pen.
        let mut strokes = Vec::from_iter(changes.iter().flat_map(Change::strokes));
        strokes.sort_by_key(|Stroke { pen, .. }| (pen.ground, pen.ink, pen.attributes.bits()));
        strokes.into_iter().for_each(|stroke| self.paint(stroke, out));
    }

    fn paint(&mut self, stroke: Stroke, out: &mut Vec<u8>) {
        let (&Change { y, cells, ref new, ref stale }, mut erased_to) = (stroke.change, 0);
        for x in stroke.columns {
            let shown = new[x];
            if x < erased_to || shown.glyph == COVERED || !stale[x] {
                continue;
            }
            self.reach(x, y, new, out);
            self.set_pen(shown, out);
            if self.erases && shown.is_bare() {
                // The last column is always written. tmux takes a row to end at its last written
                // cell, and a capture of the pane would lose the ground after that.
                let erasable = &new[x..new.len() - 1];
                let end = x + erasable.iter().take_while(|next| **next == shown).count();
                if (x..end).filter(|&x| stale[x]).count() > WRITTEN {
                    escape(&[end - x], b'X', out);
                    (erased_to, self.cursor) = (end, Some((x, y)));
                    continue;
                }
            }
            match char::from_u32(shown.glyph) {
                Some(single) => out.extend(single.encode_utf8(&mut [0; 4]).as_bytes()),
                None if shown.is_bare() => out.push(b' '),
                None => {
                    let cluster = cells[x].symbol();
                    out.extend(glyphs::within(cluster, text::width(cluster).into()).0.as_bytes());
                }
            }
            // Terminals disagree on where the cursor is after the last column, and on the width of
            // anything but plain letters and blocks.
            let sure =
                shown.is_bare() || shown.glyph < 0x300 || (0x2500..0x25a0).contains(&shown.glyph);
            self.cursor = (sure && x + 1 < new.len()).then_some((x + 1, y));
        }
    }

    /// Moves the cursor, by writing over a few unchanged letters where that is shorter.
    fn reach(&mut self, x: usize, y: usize, row: &[Shown], out: &mut Vec<u8>) {
        match self.cursor {
            Some((from, at)) if at == y && from <= x => {
                let gap = &row[from..x];
                let free = |shown: &Shown| {
                    (BLANK..0x7f).contains(&shown.glyph)
                        && self.pen.is_some_and(|held| shown.pen_after(held) == held)
                };
                match gap.len() {
                    0..=3 if gap.iter().all(free) => out.extend(gap.iter().map(|s| s.glyph as u8)),
                    1 => escape(&[], b'C', out),
                    far => escape(&[far], b'C', out),
                }
            }
            _ if (x, y) == (0, 0) => escape(&[], b'H', out),
            _ if x == 0 => escape(&[y + 1], b'H', out),
            _ => escape(&[y + 1, x + 1], b'H', out),
        }
    }

    fn set_pen(&mut self, shown: Shown, out: &mut Vec<u8>) {
        let pen = self.pen.map_or(shown.pen, |held| shown.pen_after(held));
        if self.pen == Some(pen) {
            return;
        }
        out.extend(b"\x1b[");
        let held = self.pen.replace(pen).unwrap_or_else(|| {
            numbers(&[0], out);
            Pen { ink: DEFAULT, ground: DEFAULT, attributes: Modifier::empty() }
        });
        for (attribute, on, off) in ATTRIBUTES {
            if (pen.attributes ^ held.attributes).contains(attribute) {
                numbers(&[if pen.attributes.contains(attribute) { on } else { off }], out);
            }
        }
        for (base, wanted, held) in [(30, pen.ink, held.ink), (40, pen.ground, held.ground)] {
            let [_, r, g, b] = wanted.to_be_bytes().map(usize::from);
            match wanted {
                _ if wanted == held => {}
                DEFAULT => numbers(&[base + 9], out),
                0..8 => numbers(&[base + b], out),
                8..16 => numbers(&[base + 52 + b], out),
                16..256 => numbers(&[base + 8, 5, b], out),
                _ => numbers(&[base + 8, 2, r, g, b], out),
            }
        }
        finish(b'm', out);
    }
}

fn escape(parameters: &[usize], command: u8, out: &mut Vec<u8>) {
    out.extend(b"\x1b[");
    numbers(parameters, out);
    finish(command, out);
}

/// Each with a semicolon after it. A picture is mostly these, and `write!` is slow at them.
fn numbers(parameters: &[usize], out: &mut Vec<u8>) {
    for &number in parameters {
        out.extend(itoa::Buffer::new().format(number).as_bytes());
        out.push(b';');
    }
}

fn finish(command: u8, out: &mut Vec<u8>) {
    out.pop_if(|last| *last == b';');
    out.push(command);
}
