//! Cells as one visitor's terminal will show them.

use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthChar;

use super::glyphs::{self, Letters};
use crate::term::cell::{Cell, Symbol};
use crate::term::colour::{self, Colours, DisplayMode};
use crate::term::fingerprint::fingerprint;

/// A colour as it is sent: an index, [`TRUE`] with 24 bits, or [`DEFAULT`].
pub type Ink = u32;
const TRUE: Ink = 1 << 24;
pub const DEFAULT: Ink = 1 << 25;

/// Marks a glyph that is the hash of several characters, not one character.
const CLUSTER: u32 = 1 << 31;
/// Marks a blank under a picture. The rest of the glyph tells one picture from another.
const PICTURE: u32 = 1 << 30;
/// A cell that the wide character to its left takes up.
pub const COVERED: u32 = 0;
pub const BLANK: u32 = ' ' as u32;
/// The attributes that show even on a blank.
const VISIBLE: Modifier = Modifier::UNDERLINED.union(Modifier::REVERSED);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pen {
    pub ink: Ink,
    pub ground: Ink,
    pub attributes: Modifier,
}

impl Pen {
    /// 41 bits that sort pens by ground and then by ink. True colours may share them.
    pub fn rank(self) -> u64 {
        let short = |ink: Ink| u64::from((ink ^ ink >> 16) as u16);
        short(self.ground) << 25 | short(self.ink) << 9 | u64::from(self.attributes.bits())
    }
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

/// The cells as they will be shown, and what is sent for each glyph that is a cluster.
pub fn show_row(
    cells: &[Cell],
    mode: DisplayMode,
    letters: Letters,
) -> (Vec<Shown>, Vec<(u32, String)>) {
    let (mut row, mut clusters) = (Vec::with_capacity(cells.len()), Vec::new());
    let is_rich = !mode.ascii && matches!(mode.colours, Colours::True | Colours::Indexed);
    while let Some(cell) = cells.get(row.len()) {
        if let Some(shown) = show_simply(cell).filter(|_| is_rich) {
            row.push(shown);
            continue;
        }
        let shown = show(cell, mode, letters);
        let (start, columns) = (row.len(), usize::from(cell.symbol.width()));
        let drawn = match (char::from_u32(shown.glyph), cell.symbol) {
            (Some(single), _) => single.width().unwrap_or(0),
            (None, Symbol::Cluster(cluster)) => {
                let (kept, drawn) = glyphs::within(cluster, columns);
                clusters.push((shown.glyph, kept));
                drawn
            }
            (None, _) => 1,
        };
        if drawn > 0 && start + drawn <= cells.len() {
            row.push(shown);
            row.resize(start + drawn, Shown { glyph: COVERED, ..shown });
        }
        // What the frame keeps for it and the terminal does not fill is blank.
        row.resize(cells.len().min(start + columns), Shown { glyph: BLANK, ..shown });
    }
    (row, clusters)
}

/// What [`show`] gives for nearly every cell where colours are rich, in a fraction of its time.
fn show_simply(cell: &Cell) -> Option<Shown> {
    let (Color::Indexed(ink), Color::Indexed(ground)) = (cell.ink, cell.ground) else {
        return None;
    };
    let (glyph, ink, attributes) = match cell.symbol {
        Symbol::Char(' ') => (BLANK, ground, cell.modifier & VISIBLE),
        Symbol::Char(letter @ ('!'..='~' | '─'..='▿')) => (letter.into(), ink, cell.modifier),
        _ => return None,
    };
    Some(Shown { glyph, pen: Pen { ink: ink.into(), ground: ground.into(), attributes } })
}

/// A cell within what the terminal can do.
fn show(cell: &Cell, mode: DisplayMode, letters: Letters) -> Shown {
    let Cell { symbol, mut ink, mut ground, modifier: mut attributes } = *cell;
    let can_draw = |letter| !mode.ascii || letters.has(letter);
    let mut glyph = match symbol {
        Symbol::Picture(_) => BLANK,
        Symbol::Cluster(cluster) if cluster.chars().all(can_draw) => {
            fingerprint(cluster) as u32 | CLUSTER
        }
        Symbol::Cluster(cluster) => cluster.chars().next().map_or(' ', glyphs::ascii).into(),
        Symbol::Char(block @ '▀'..='▟') if mode.ascii => {
            if "▀▄▅▆▇█▌▋▊▉▐▓▙▛▜▟".contains(block) {
                ground = ink;
            }
            BLANK
        }
        Symbol::Char(letter) if letter.is_control() => BLANK,
        Symbol::Char(letter) if can_draw(letter) => letter.into(),
        Symbol::Char(letter) => glyphs::ascii(letter).into(),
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
    if let Symbol::Picture(number) = symbol {
        glyph = PICTURE | number >> 2;
    }
    Shown { glyph, pen: Pen { ink, ground, attributes } }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_way_shows_a_cell_as_the_long_way_does() {
        let (ink, modifier) = (Color::Indexed(215), Modifier::BOLD | Modifier::UNDERLINED);
        let simple = ('\0'..'\u{3000}').filter(|&letter| {
            let symbol = Symbol::Char(letter);
            let cell = Cell { symbol, ink, ground: Color::Indexed(233), modifier };
            let Some(shown) = show_simply(&cell) else { return false };
            for colours in [Colours::True, Colours::Indexed] {
                let mode = DisplayMode { colours, ascii: false };
                assert!(shown == show(&cell, mode, Letters::Ascii), "{letter}");
            }
            letter.width() == Some(1)
        });
        assert_eq!(simple.count(), 95 + 192);
    }
}
