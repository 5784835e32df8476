//! What a screen has drawn, as a list of strokes. No cell is painted until a door asks for its row.
//!
//! Each row has a fingerprint of the strokes that cross it. A door remembers the fingerprints that
//! it has sent, and asks only for the rows whose fingerprint has changed. So a key costs what it
//! changes and not what the screen holds, and no screen has to say what changed.

use std::ops::Range;
use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::widgets::Widget;

use super::cell::{Cell, Symbol};
use super::fingerprint::fingerprint;
use super::layout::overlap;
use super::picture::Blocks;
use super::{palette, text};

/// More strokes than most screens have, so that the list need not grow.
const STROKES: usize = 160;

pub struct Drawing {
    area: Rect,
    /// Lowest first.
    strokes: Vec<(Rect, Paint)>,
    /// The words of all the strokes, end to end.
    words: String,
    fingerprints: Vec<u64>,
}

/// What a stroke does to its cells.
pub enum Paint {
    Wipe(Color),
    /// Wipes the ground for the real picture with this number.
    Cover(Color, u32),
    Fade,
    Repeat(char, Color),
    /// One row of [`Drawing::words`].
    Words(Range<usize>, Style),
    /// One row of a fitted picture, from this index on.
    Blocks(Blocks, usize),
    /// One row of pixel art: the top and the bottom of each cell, where they are not clear.
    Pixels(Box<[[Option<Color>; 2]]>),
    /// Another drawing of just this area.
    Part(Arc<Drawing>),
}

impl Drawing {
    pub(super) fn new(area: Rect) -> Self {
        let fingerprints = vec![fingerprint((area.x, area.width)); area.height.into()];
        let (strokes, words) = (Vec::with_capacity(STROKES), String::with_capacity(6 * STROKES));
        Self { area, strokes, words, fingerprints }
    }

    /// For one that is finished, and will be kept.
    pub(super) fn shrink(&mut self) {
        self.strokes.shrink_to_fit();
        self.words.shrink_to_fit();
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    /// One for each row, from the top. Rows with the same fingerprint have the same cells.
    pub fn fingerprints(&self) -> &[u64] {
        &self.fingerprints
    }

    /// Puts the cells of a row in `cells`, by their column.
    pub fn row<'a>(&'a self, y: u16, cells: &mut Vec<Cell<'a>>) {
        cells.clear();
        cells.resize(self.area.right().into(), Cell::EMPTY);
        self.paint_row(y, cells);
    }

    /// `Words`, `Blocks`, `Pixels` and `Part` must begin within the drawing.
    pub(super) fn add(&mut self, area: Rect, paint: Paint) {
        let Some(area) = overlap(area, self.area) else { return };
        let place = |kind: u64| kind << 32 | u64::from(area.x) << 16 | u64::from(area.width);
        let stroke = match paint {
            Paint::Wipe(ground) => fingerprint((place(0), pack(Some(ground), 0))),
            Paint::Cover(ground, number) => fingerprint((place(1), pack(Some(ground), number))),
            Paint::Fade => fingerprint(place(2)),
            Paint::Repeat(symbol, ink) => fingerprint((place(3), pack(Some(ink), symbol.into()))),
            Paint::Words(ref range, style) => {
                let ink = pack(style.fg, style.add_modifier.bits().into());
                let ground = pack(style.bg, style.sub_modifier.bits().into());
                fingerprint((place(4), ink, ground, &self.words[range.clone()]))
            }
            Paint::Blocks(ref blocks, first) => {
                fingerprint((place(5), &blocks.0[first..][..area.width.into()]))
            }
            Paint::Pixels(ref pixels) => fingerprint((place(6), pixels)),
            Paint::Part(_) => 0,
        };
        let rows = &mut self.fingerprints[(area.y - self.area.y).into()..][..area.height.into()];
        match &paint {
            Paint::Part(part) => {
                rows.iter_mut().zip(&part.fingerprints).for_each(|(row, part)| mix(row, *part));
            }
            _ => rows.iter_mut().for_each(|row| mix(row, stroke)),
        }
        self.strokes.push((area, paint));
    }

    /// Writes as much of `words` as fits in the row `room`. Returns the columns that it took.
    pub(super) fn write(&mut self, room: Rect, words: &str, style: Style) -> u16 {
        let (words, width) = text::fitting(words, room.width);
        let start = self.words.len();
        self.words.push_str(words);
        self.add(Rect { width, ..room }, Paint::Words(start..self.words.len(), style));
        width
    }

    /// The ground of one cell, if any has been painted there.
    pub(super) fn ground(&self, at: Position) -> Option<Color> {
        let mut over = self.strokes.iter().rev().filter(|(area, _)| area.contains(at));
        over.find_map(|(area, paint)| {
            let column = usize::from(at.x - area.x);
            match paint {
                Paint::Wipe(ground) | Paint::Cover(ground, _) => Some(*ground),
                Paint::Fade | Paint::Repeat(..) => None,
                Paint::Words(_, style) => style.bg,
                Paint::Blocks(blocks, first) => Some(blocks.0[first + column].2),
                Paint::Pixels(pixels) => pixels[column][1].and(pixels[column][0]),
                Paint::Part(part) => part.ground(at),
            }
        })
    }

    /// About how many bytes it keeps alive.
    pub(super) fn weight(&self) -> usize {
        let strokes = self.strokes.iter().map(|(area, paint)| match paint {
            Paint::Blocks(..) | Paint::Pixels(_) => usize::from(area.width) * 12,
            Paint::Part(part) => part.weight(),
            _ => 0,
        });
        size_of_val(&*self.strokes) + self.words.len() + strokes.sum::<usize>()
    }

    fn paint_row<'a>(&'a self, y: u16, row: &mut [Cell<'a>]) {
        let crossing = |(area, _): &&(Rect, Paint)| (area.top()..area.bottom()).contains(&y);
        for (area, paint) in self.strokes.iter().filter(crossing) {
            let cells = &mut row[area.left().into()..area.right().into()];
            match *paint {
                Paint::Wipe(ground) => cells.fill(Cell::blank(ground)),
                Paint::Cover(ground, number) => {
                    cells.fill(Cell { symbol: Symbol::Picture(number), ..Cell::blank(ground) });
                }
                Paint::Fade => {
                    let text = cells.iter_mut().filter(|cell| !cell.symbol.is_art());
                    text.for_each(|cell| cell.ink = palette::FAINT);
                }
                Paint::Repeat(symbol, ink) => {
                    let change = (Symbol::Char(symbol), ink);
                    cells.iter_mut().for_each(|cell| (cell.symbol, cell.ink) = change);
                }
                Paint::Words(ref range, style) => {
                    paint_words(cells, &self.words[range.clone()], style)
                }
                Paint::Blocks(ref blocks, first) => {
                    for (cell, &(block, ink, ground)) in cells.iter_mut().zip(&blocks.0[first..]) {
                        *cell = Cell { symbol: Symbol::Char(block), ink, ..Cell::blank(ground) };
                    }
                }
                Paint::Pixels(ref pixels) => cells.iter_mut().zip(pixels).for_each(paint_pixels),
                Paint::Part(ref part) => part.paint_row(y, row),
            }
        }
    }
}

/// A colour and something more as one number, which is far quicker to hash than their fields.
fn pack(colour: Option<Color>, more: u32) -> u64 {
    let colour = match colour {
        Some(Color::Indexed(index)) => [0, 0, 0, index],
        Some(Color::Rgb(red, green, blue)) => [1, red, green, blue],
        None => [2, 0, 0, 0],
        Some(Color::Reset) => [3, 0, 0, 0],
        // Every door shows the named colours alike.
        Some(_) => [4, 0, 0, 0],
    };
    u64::from(u32::from_be_bytes(colour)) << 32 | u64::from(more)
}

fn mix(row: &mut u64, stroke: u64) {
    // The stroke is well mixed already. This step is one to one, and its order matters.
    *row = (row.rotate_left(29) ^ stroke).wrapping_mul(0x9e37_79b9_7f4a_7c15);
}

fn paint_words<'a>(cells: &mut [Cell<'a>], words: &'a str, style: Style) {
    let mut cells = cells.iter_mut();
    if text::is_narrow(words) {
        return cells.zip(words.chars()).for_each(|(cell, c)| cell.write(Symbol::Char(c), style));
    }
    for (grapheme, width) in text::drawable(words) {
        let symbols = std::iter::once(Symbol::of(grapheme)).chain(std::iter::repeat(Symbol::BLANK));
        for (symbol, cell) in symbols.take(width.into()).zip(&mut cells) {
            cell.write(symbol, style);
        }
    }
}

fn paint_pixels((cell, pixels): (&mut Cell, &[Option<Color>; 2])) {
    let (block, style) = match *pixels {
        [None, None] => return,
        [Some(top), None] => ('▀', Style::new().fg(top)),
        [None, Some(bottom)] => ('▄', Style::new().fg(bottom)),
        [Some(top), Some(bottom)] if top == bottom => (' ', Style::new().bg(top)),
        [Some(top), Some(bottom)] => ('▄', Style::new().fg(bottom).bg(top)),
    };
    cell.write(Symbol::Char(block), style);
}

/// Paints every row into one of ratatui's buffers: for snapshots, and the benchmark's baseline.
impl Widget for &Drawing {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let mut cells = Vec::new();
        for row in area.intersection(self.area).rows() {
            self.row(row.y, &mut cells);
            let first = buffer.index_of(row.x, row.y);
            let cells = &cells[row.left().into()..row.right().into()];
            for (cell, target) in cells.iter().zip(&mut buffer.content[first..]) {
                match cell.symbol {
                    Symbol::Char(letter) => target.set_char(letter),
                    Symbol::Cluster(cluster) => target.set_symbol(cluster),
                    Symbol::Picture(_) => target.set_char(' '),
                };
                (target.fg, target.bg, target.modifier) = (cell.ink, cell.ground, cell.modifier);
            }
        }
    }
}
