//! Frames to bytes: only the cells that changed, by the shortest moves.
//!
//! ratatui's own `Terminal` keeps two full buffers for each visitor, and compares them whole. Here
//! all that is kept of the last frame is its [`Row`]s, and only those that changed are looked at.

mod glyphs;
mod row;
mod sequences;
mod shown;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

use ratatui::layout::Position;
use ratatui::style::Modifier;

pub use self::glyphs::Letters;
use self::row::Row;
use self::sequences::{escape, finish, numbers};
use self::shown::{BLANK, COVERED, DEFAULT, Pen, Shown, show_row};
use super::colour::DisplayMode;
use super::drawing::Drawing;
use super::fingerprint::fingerprint;

/// The attributes that are sent, each with the code that sets it and the one that clears it.
const ATTRIBUTES: [(Modifier, u16, u16); 4] = [
    (Modifier::BOLD, 1, 22),
    (Modifier::ITALIC, 3, 23),
    (Modifier::UNDERLINED, 4, 24),
    (Modifier::REVERSED, 7, 27),
];

/// How `TERM` begins on terminals that erase to the pen's ground. GNU screen erases to its own.
const ERASING: [&str; 8] =
    ["xterm", "tmux", "linux", "putty", "rxvt", "alacritty", "foot", "wezterm"];
/// The most blanks that are shorter written than erased.
const WRITTEN: u16 = 10;

/// Enough to number the cells of any screen.
const INDEX_BITS: u32 = 23;

/// What one visitor's terminal shows.
#[derive(Default)]
pub struct Encoder {
    erases: bool,
    /// Each with the fingerprint that it had in its drawing.
    rows: Vec<(Option<u64>, Arc<Row>)>,
    width: u16,
    mode: DisplayMode,
    letters: Letters,
    pen: Option<Pen>,
    cursor: Option<(u16, u16)>,
}

/// Equal cells side by side, which the terminal does not show yet.
#[derive(Clone, Copy)]
struct Stale {
    x: u16,
    y: u16,
    end: u16,
    shown: Shown,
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

    pub fn move_to(&mut self, Position { x, y }: Position, out: &mut Vec<u8>) {
        if self.cursor.replace((x, y)) != Some((x, y)) {
            escape(&[y + 1, x + 1], b'H', out);
        }
    }

    /// Says that something else has moved the cursor.
    pub fn lose_cursor(&mut self) {
        self.cursor = None;
    }

    /// Appends the bytes that turn the last frame into this one: none if they are the same.
    ///
    /// The cells under a real picture are written when it comes or goes, which wipes out a sixel
    /// picture, and never in between.
    pub fn frame(&mut self, drawing: &Drawing, mode: DisplayMode, out: &mut Vec<u8>) {
        let (width, height) = (drawing.area().width, usize::from(drawing.area().height));
        if (width, height, mode) != (self.width, self.rows.len(), self.mode) {
            self.forget();
            (self.rows, self.width, self.mode) = (vec![Default::default(); height], width, mode);
        }
        // One colour at a time, since moving the cursor takes half the bytes of changing the pen.
        let stale = self.take_rows(drawing);
        let mut last: Option<(u16, Pen)> = None;
        let mut order =
            Vec::from_iter((0..).zip(&stale).map(|(index, &Stale { y, shown, .. })| {
                let pen = last.filter(|&(row, pen)| row == y && shown.pen_after(pen) == pen);
                let (_, pen) = *last.insert(pen.unwrap_or((y, shown.pen)));
                pen.rank() << INDEX_BITS | index
            }));
        order.sort_unstable();
        out.reserve(stale.len() * 16);
        for key in order {
            self.paint(stale[(key % (1 << INDEX_BITS)) as usize], out);
        }
    }

    /// Takes the rows whose fingerprint has changed. Returns what is stale in them, in reading order.
    fn take_rows(&mut self, drawing: &Drawing) -> Vec<Stale> {
        let (mut stale, mut cells) = (Vec::<Stale>::with_capacity(32), Vec::new());
        let (mode, letters, erases) = (self.mode, self.letters, self.erases);
        for (y, ((was, old), &now)) in (0..).zip(self.rows.iter_mut().zip(drawing.fingerprints())) {
            if was.replace(now) == Some(now) {
                continue;
            }
            let new = Row::shared(fingerprint((now, mode, letters)), || {
                drawing.row(y, &mut cells);
                let (shown, clusters) = show_row(&cells, mode, letters);
                Row::new(&shown, clusters)
            });
            new.compare(old, |Range { start: x, end }, shown| {
                // Blanks that are right already are erased with their neighbours, for free.
                let is_near = |last: &Stale| {
                    let is_bridged = || new.cells(last.end..x).all(|it| it == shown);
                    (last.y, last.shown) == (y, shown)
                        && (last.end == x || erases && shown.is_bare() && is_bridged())
                };
                match stale.last_mut() {
                    _ if shown.glyph == COVERED => {}
                    Some(last) if is_near(last) => last.end = end,
                    _ => stale.push(Stale { x, y, end, shown }),
                }
            });
            *old = new;
        }
        stale
    }

    fn paint(&mut self, Stale { mut x, y, end, shown }: Stale, out: &mut Vec<u8>) {
        self.reach(x, y, out);
        self.set_pen(shown, out);
        // The last column is always written. tmux takes a row to end at its last written cell, and
        // a capture of the pane would lose the ground after that.
        let erasable = end.min(self.width - 1) - x;
        if self.erases && shown.is_bare() && erasable > WRITTEN {
            escape(&[erasable], b'X', out);
            x += erasable;
        }
        // Terminals disagree on where the cursor is after the last column, and on the width of
        // anything but plain letters and blocks.
        let sure =
            shown.is_bare() || shown.glyph < 0x300 || (0x2500..0x25a0).contains(&shown.glyph);
        let single = char::from_u32(shown.glyph).or(shown.is_bare().then_some(' '));
        for x in x..end {
            if self.cursor != Some((x, y)) {
                self.reach(x, y, out);
            }
            match single {
                Some(single) => {
                    single.encode_utf8(&mut [0; 4]).bytes().for_each(|byte| out.push(byte));
                }
                None => out.extend(self.rows[usize::from(y)].1.cluster(shown.glyph).as_bytes()),
            }
            self.cursor = (sure && x + 1 < self.width).then_some((x + 1, y));
        }
    }

    /// Moves the cursor, by writing over a few unchanged letters where that is shorter.
    fn reach(&mut self, x: u16, y: u16, out: &mut Vec<u8>) {
        match self.cursor.replace((x, y)) {
            Some(at) if at == (x, y) => {}
            Some((from, at)) if at == y && from < x && x - from <= 3 => {
                let gap = || self.rows[usize::from(y)].1.cells(from..x);
                let free = |shown: Shown| {
                    (BLANK..0x7f).contains(&shown.glyph)
                        && self.pen.is_some_and(|held| shown.pen_after(held) == held)
                };
                match gap().all(free) {
                    true => out.extend(gap().map(|shown| shown.glyph as u8)),
                    false => sequences::travel(Some((from, at)), (x, y), out),
                }
            }
            from => sequences::travel(from, (x, y), out),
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
            let [_, r, g, b] = wanted.to_be_bytes().map(u16::from);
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
