//! Cells as one visitor's terminal will show them, and rows of them as they are kept.

use std::cell::RefCell;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use foldhash::fast::RandomState;
use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthChar;

use super::glyphs::{self, Letters};
use crate::term::colour::{self, Colours, DisplayMode};
use crate::term::text;

/// A colour as it is sent: an index, [`TRUE`] with 24 bits, or [`DEFAULT`].
pub type Ink = u32;
const TRUE: Ink = 1 << 24;
pub const DEFAULT: Ink = 1 << 25;

/// Marks a glyph that is the hash of several characters, not one character.
const CLUSTER: u32 = 1 << 31;
/// Marks a blank under a picture. The rest of the glyph tells one picture from another.
pub const PICTURE: u32 = 1 << 30;
/// A cell that the wide character to its left takes up.
pub const COVERED: u32 = 0;
pub const BLANK: u32 = ' ' as u32;
/// The attributes that show even on a blank.
const VISIBLE: Modifier = Modifier::UNDERLINED.union(Modifier::REVERSED);

thread_local! {
    static SHARED: RefCell<HashSet<Row, RandomState>> = RefCell::default();
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pen {
    pub ink: Ink,
    pub ground: Ink,
    pub attributes: Modifier,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shown {
    pub glyph: u32,
    pub pen: Pen,
}

impl Shown {
    /// Whether it is nothing but its ground.
    pub fn is_bare(self) -> bool {
        (self.glyph == BLANK || self.glyph & (CLUSTER | PICTURE) == PICTURE)
            && self.pen.attributes.is_empty()
    }

    /// The pen to write it with. A blank needs only its ground, so it takes what else is `held`.
    pub fn pen_after(self, held: Pen) -> Pen {
        match self.is_bare() {
            true => Pen { ground: self.pen.ground, attributes: held.attributes - VISIBLE, ..held },
            false => self.pen,
        }
    }
}

/// Runs of equal cells. Most rows are on many screens at once, and those share one copy.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Row(Arc<[(Shown, u16)]>);

impl Row {
    pub fn of(cells: &[Shown]) -> Self {
        let runs = cells.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u16));
        let row = Self(runs.collect());
        SHARED.with_borrow_mut(|shared| {
            if let Some(known) = shared.get(&row) {
                return known.clone();
            } else if shared.len() == shared.capacity() {
                // Before growing, let go of the rows that nobody shows any more.
                shared.retain(|row| Arc::strong_count(&row.0) > 1);
                shared.reserve(shared.len() / 2);
            }
            shared.insert(row.clone());
            row
        })
    }

    /// Whether it has these cells from the column `from` on.
    pub fn holds(&self, mut from: usize, mut cells: &[Shown]) -> bool {
        for (shown, count) in self.0.iter() {
            let within = usize::from(*count).saturating_sub(from).min(cells.len());
            let (run, rest) = cells.split_at(within);
            if run.iter().any(|cell| cell != shown) {
                return false;
            }
            (from, cells) = (from.saturating_sub(usize::from(*count)), rest);
        }
        cells.is_empty()
    }

    pub fn cells(&self, width: usize) -> Vec<Shown> {
        let mut cells = Vec::with_capacity(width);
        for &(shown, count) in self.0.iter() {
            cells.resize(cells.len() + usize::from(count), shown);
        }
        cells
    }
}

/// One word for each run, since hashing field by field is most of the cost of a first frame.
impl Hash for Row {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for &(Shown { glyph, pen }, count) in self.0.iter() {
            let colours = pen.ink ^ pen.ground.rotate_left(8) ^ u32::from(count) << 16;
            hasher.write_u64(u64::from(glyph) << 32 | u64::from(colours));
        }
    }
}

pub fn show_row(cells: &[Cell], mode: DisplayMode, letters: Letters, row: &mut Vec<Shown>) {
    row.clear();
    while let Some(cell) = cells.get(row.len()) {
        if let Some(shown) = show_simply(cell).filter(|_| mode == DisplayMode::default()) {
            row.push(shown);
            continue;
        }
        let shown = show(cell, mode, letters);
        let (start, columns) = (row.len(), usize::from(text::width(cell.symbol())).max(1));
        let drawn = match char::from_u32(shown.glyph) {
            Some(single) => single.width().unwrap_or(0),
            None => glyphs::within(cell.symbol(), columns).1,
        };
        if drawn > 0 && start + drawn <= cells.len() {
            row.push(shown);
            row.resize(start + drawn, Shown { glyph: COVERED, ..shown });
        }
        // What the frame keeps for it and the terminal does not fill is blank.
        row.resize(cells.len().min(start + columns), Shown { glyph: BLANK, ..shown });
    }
}

/// What [`show`] gives for nearly every cell in the usual mode, in a fraction of its time.
fn show_simply(cell: &Cell) -> Option<Shown> {
    let (Color::Indexed(ink), Color::Indexed(ground)) = (cell.fg, cell.bg) else { return None };
    let (glyph, ink, attributes) = match *cell.symbol().as_bytes() {
        [b' '] => (BLANK, ground, cell.modifier & VISIBLE),
        [letter @ b'!'..=b'~'] => (letter.into(), ink, cell.modifier),
        // The lines and blocks from U+2500 to U+25BF, in UTF-8.
        [0xe2, high @ 0x94..=0x96, low] => {
            (0x2000 | u32::from(high & 0x3f) << 6 | u32::from(low & 0x3f), ink, cell.modifier)
        }
        _ => return None,
    };
    Some(Shown { glyph, pen: Pen { ink: ink.into(), ground: ground.into(), attributes } })
}

/// A cell within what the terminal can do.
fn show(cell: &Cell, mode: DisplayMode, letters: Letters) -> Shown {
    let (mut ink, mut ground, mut attributes) = (cell.fg, cell.bg, cell.modifier);
    let mut characters = cell.symbol().chars();
    let is_drawable = !mode.ascii || cell.symbol().chars().all(|c| letters.has(c));
    let mut glyph = match (characters.next(), characters.next()) {
        (Some(_), Some(_)) if is_drawable => {
            let mut hasher = DefaultHasher::new();
            cell.symbol().hash(&mut hasher);
            hasher.finish() as u32 | CLUSTER
        }
        (Some(block @ '▀'..='▟'), _) if mode.ascii => {
            if "▀▄▅▆▇█▌▋▊▉▐▓▙▛▜▟".contains(block) {
                ground = ink;
            }
            BLANK
        }
        (Some(letter), _) if letter.is_control() => BLANK,
        (Some(letter), _) if !is_drawable => glyphs::ascii(letter) as u32,
        (letter, _) => letter.unwrap_or(' ') as u32,
    };
    if mode.colours == Colours::None {
        let lit = |colour: Color| colour::lightness(colour) > 0.4;
        if (0x2580..0x25a0).contains(&glyph) && lit(ink) == lit(ground) {
            glyph = BLANK;
        }
        attributes.set(Modifier::REVERSED, lit(ground));
    }
    if glyph == BLANK {
        attributes &= VISIBLE;
        ink = ground;
    }
    let paint = |colour: Color| match (mode.colours, colour) {
        (Colours::None, _) | (_, Color::Reset) => DEFAULT,
        (Colours::True, Color::Rgb(r, g, b)) => TRUE | u32::from_be_bytes([0, r, g, b]),
        (Colours::Basic, _) => colour::to_basic(colour).into(),
        _ => colour::to_indexed(colour).into(),
    };
    let (mut ink, ground) = (paint(ink), paint(ground));
    // Two of the 256 can become the same one of the 16, and a letter must not vanish.
    if mode.colours == Colours::Basic && ink == ground && glyph != BLANK && glyph < 0x2580 {
        ink = if ground == 0 { 8 } else { 0 };
    }
    Shown { glyph, pen: Pen { ink, ground, attributes } }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_way_shows_a_cell_as_the_long_way_does() {
        let mut cell = Cell::default();
        cell.set_fg(Color::Indexed(215)).set_bg(Color::Indexed(233));
        cell.modifier = Modifier::BOLD | Modifier::UNDERLINED;
        let simple = ('\0'..'\u{3000}').filter(|&letter| {
            let Some(shown) = show_simply(cell.set_char(letter)) else { return false };
            assert!(shown == show(&cell, DisplayMode::default(), Letters::Ascii), "{letter}");
            text::width(cell.symbol()) == 1
        });
        assert_eq!(simple.count(), 95 + 192);
    }

    #[test]
    fn rows_that_nobody_shows_are_let_go() {
        for letter in 'a'..'\u{3000}' {
            Row::of(&[show(
                Cell::default().set_char(letter),
                DisplayMode::default(),
                Letters::Ascii,
            )]);
        }
        assert!(SHARED.with_borrow(HashSet::len) < 100);
    }

    #[test]
    fn equal_rows_are_kept_once() {
        let cells = ["a", "a", "b"]
            .map(|letter| show(&Cell::new(letter), DisplayMode::default(), Letters::Ascii));
        let [one, same, other] = [&cells[..], &cells[..], &cells[..2]].map(Row::of);
        assert!(Arc::ptr_eq(&one.0, &same.0));
        assert!(one.holds(0, &cells) && one.holds(1, &cells[1..]));
        assert!(!one.holds(0, &cells[1..]) && !other.holds(0, &cells));
    }
}
