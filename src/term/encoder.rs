//! Frames to bytes: only the cells that changed, by the shortest moves.
//!
//! ratatui's own `Terminal` keeps two full buffers for each visitor and asks the server's terminal
//! for its size. Here the frame is borrowed, and all that is kept is a run-length copy of the last.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

use super::colour::{self, Colours, Look};
use super::text;

/// A colour as it is sent: an index, [`TRUE`] with 24 bits, or [`DEFAULT`].
type Ink = u32;
const TRUE: Ink = 1 << 24;
const DEFAULT: Ink = 1 << 25;

/// The attributes that are sent, each with the code that sets it and the one that clears it.
const ATTRIBUTES: [(Modifier, u8, u8); 4] = [
    (Modifier::BOLD, 1, 22),
    (Modifier::ITALIC, 3, 23),
    (Modifier::UNDERLINED, 4, 24),
    (Modifier::REVERSED, 7, 27),
];

/// Marks a glyph that is the hash of several characters, not one character.
const CLUSTER: u32 = 1 << 31;
/// The right half of a wide character.
const COVERED: u32 = 0;
const BLANK: u32 = ' ' as u32;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Pen {
    ink: Ink,
    ground: Ink,
    attributes: Modifier,
}

/// A cell as the terminal will show it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Shown {
    glyph: u32,
    pen: Pen,
}

/// What one visitor's terminal shows.
#[derive(Default)]
pub struct Encoder {
    rows: Vec<Box<[(Shown, u16)]>>,
    width: u16,
    look: Look,
    pen: Option<Pen>,
    cursor: Option<(u16, u16)>,
}

impl Encoder {
    /// Makes the next frame a full repaint.
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    /// Appends the bytes that turn the last frame into this one: none if they are the same.
    pub fn frame(&mut self, frame: &Buffer, look: Look, out: &mut Vec<u8>) {
        let (width, height) = (frame.area.width, usize::from(frame.area.height));
        if (width, height, look) != (self.width, self.rows.len(), self.look) {
            *self = Self { rows: vec![Box::default(); height], width, look, ..Self::default() };
        }
        let (mut new, mut old) = (Vec::new(), Vec::new());
        for (y, cells) in frame.content.chunks(usize::from(width.max(1))).enumerate() {
            show_row(cells, look, &mut new);
            old.clear();
            for &(shown, count) in &self.rows[y] {
                old.extend(std::iter::repeat_n(shown, count.into()));
            }
            if new != old {
                self.row(y as u16, cells, &new, &old, out);
                let runs = new.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u16));
                self.rows[y] = runs.collect();
            }
        }
    }

    fn row(&mut self, y: u16, cells: &[Cell], new: &[Shown], old: &[Shown], out: &mut Vec<u8>) {
        for (x, &shown) in new.iter().enumerate() {
            if shown.glyph == COVERED || old.get(x) == Some(&shown) {
                continue;
            }
            self.reach(x as u16, y, new, out);
            self.dip(shown, out);
            let mut letter = [0; 4];
            let symbol = match char::from_u32(shown.glyph) {
                Some(single) => single.encode_utf8(&mut letter),
                None => cells[x].symbol(),
            };
            out.extend(symbol.as_bytes());
            // Terminals disagree on where the cursor is after the last column, and on the width of
            // anything but plain letters and blocks.
            let sure = shown.glyph < 0x300 || (0x2500..0x25a0).contains(&shown.glyph);
            self.cursor = (sure && x + 1 < new.len()).then_some((x as u16 + 1, y));
        }
    }

    /// Moves the cursor, by writing over a few unchanged letters where that is shorter.
    fn reach(&mut self, x: u16, y: u16, row: &[Shown], out: &mut Vec<u8>) {
        let _ = match self.cursor {
            Some((from, at)) if at == y && from <= x => {
                let gap = &row[from.into()..x.into()];
                let free = |shown: &Shown| {
                    (BLANK..0x7f).contains(&shown.glyph) && self.pen == Some(self.pen_for(*shown))
                };
                if gap.len() <= 3 && gap.iter().all(free) {
                    out.extend(gap.iter().map(|shown| shown.glyph as u8));
                    return;
                }
                write!(out, "\x1b[{}C", x - from)
            }
            _ if x == 0 => write!(out, "\x1b[{}H", y + 1),
            _ => write!(out, "\x1b[{};{}H", y + 1, x + 1),
        };
    }

    /// A blank needs only its ground, so it takes whatever else the pen holds.
    fn pen_for(&self, shown: Shown) -> Pen {
        let visible = Modifier::UNDERLINED | Modifier::REVERSED;
        match self.pen {
            Some(held) if shown.glyph == BLANK && !shown.pen.attributes.intersects(visible) => {
                Pen { ground: shown.pen.ground, attributes: held.attributes - visible, ..held }
            }
            _ => shown.pen,
        }
    }

    fn dip(&mut self, shown: Shown, out: &mut Vec<u8>) {
        let pen = self.pen_for(shown);
        if self.pen == Some(pen) {
            return;
        }
        out.extend(b"\x1b[");
        let held = self.pen.replace(pen).unwrap_or_else(|| {
            out.extend(b"0;");
            Pen { ink: DEFAULT, ground: DEFAULT, attributes: Modifier::empty() }
        });
        for (attribute, on, off) in ATTRIBUTES {
            if (pen.attributes ^ held.attributes).contains(attribute) {
                let _ =
                    write!(out, "{};", if pen.attributes.contains(attribute) { on } else { off });
            }
        }
        for (base, wanted, held) in [(30, pen.ink, held.ink), (40, pen.ground, held.ground)] {
            let [_, r, g, b] = wanted.to_be_bytes();
            let _ = match wanted {
                _ if wanted == held => Ok(()),
                DEFAULT => write!(out, "{};", base + 9),
                0..8 => write!(out, "{};", base + wanted),
                8..16 => write!(out, "{};", base + 52 + wanted),
                16..256 => write!(out, "{};5;{wanted};", base + 8),
                _ => write!(out, "{};2;{r};{g};{b};", base + 8),
            };
        }
        out.pop();
        out.push(b'm');
    }
}

fn show_row(cells: &[Cell], look: Look, row: &mut Vec<Shown>) {
    row.clear();
    while let Some(cell) = cells.get(row.len()) {
        let mut shown = show(cell, look);
        let wide = shown.glyph >= 0x1100
            && !(0x2500..0x25a0).contains(&shown.glyph)
            && text::width(cell.symbol()) > 1;
        if wide && row.len() + 1 == cells.len() {
            shown.glyph = BLANK;
        } else if wide {
            row.push(shown);
            shown.glyph = COVERED;
        }
        row.push(shown);
    }
}

/// A cell within what the terminal can do.
fn show(cell: &Cell, look: Look) -> Shown {
    let (mut ink, mut ground, mut attributes) = (cell.fg, cell.bg, cell.modifier);
    let mut letters = cell.symbol().chars();
    let mut glyph = match (letters.next(), letters.next()) {
        (Some(_), Some(_)) if look.ascii => '?' as u32,
        (Some(_), Some(_)) => {
            let mut hasher = DefaultHasher::new();
            cell.symbol().hash(&mut hasher);
            hasher.finish() as u32 | CLUSTER
        }
        (Some(block @ '▀'..='▟'), _) if look.ascii => {
            if "▀▄▅▆▇█▌▋▊▉▐▓▙▛▜▟".contains(block) {
                ground = ink;
            }
            BLANK
        }
        (Some(letter), _) if letter.is_control() => BLANK,
        (Some(letter), _) if look.ascii => plain(letter) as u32,
        (letter, _) => letter.unwrap_or(' ') as u32,
    };
    if look.colours == Colours::None {
        let lit = |colour: Color| colour::lightness(colour) > 0.4;
        if (0x2580..0x25a0).contains(&glyph) && lit(ink) == lit(ground) {
            glyph = BLANK;
        }
        attributes.set(Modifier::REVERSED, lit(ground));
    }
    if glyph == BLANK {
        attributes &= Modifier::UNDERLINED | Modifier::REVERSED;
        ink = ground;
    }
    let paint = |colour: Color| match (look.colours, colour) {
        (Colours::None, _) | (_, Color::Reset) => DEFAULT,
        (Colours::True, Color::Rgb(r, g, b)) => TRUE | u32::from_be_bytes([0, r, g, b]),
        (Colours::Basic, _) => colour::to_basic(colour).into(),
        _ => colour::to_indexed(colour).into(),
    };
    let (mut ink, ground) = (paint(ink), paint(ground));
    // Two of the 256 can become the same one of the 16, and a letter must not vanish.
    if look.colours == Colours::Basic && ink == ground && glyph != BLANK && glyph < 0x2580 {
        ink = if ground == 0 { 8 } else { 0 };
    }
    Shown { glyph, pen: Pen { ink, ground, attributes } }
}

/// The nearest that ASCII has.
fn plain(letter: char) -> char {
    match letter {
        _ if letter.is_ascii() => letter,
        '─' | '━' | '═' | '╌' | '┄' | '–' | '—' | '−' => '-',
        '│' | '┃' | '║' | '╎' | '┆' => '|',
        '╱' => '/',
        '╲' => '\\',
        '─'..='╿' => '+',
        '…' | '·' => '.',
        '●' | '•' | '◆' | '■' => '*',
        '○' | '◇' | '□' => 'o',
        '←' | '◀' | '◄' | '‹' => '<',
        '→' | '▶' | '►' | '›' => '>',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '♠' => 'S',
        '♥' => 'H',
        '♦' => 'D',
        '♣' => 'C',
        '×' => 'x',
        _ => '?',
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use ratatui::layout::Rect;
    use ratatui::style::Style;

    use super::*;

    const WORDS: [&str; 8] = ["a", "  ", "dice", "日本", "e\u{301}", "▄▄", "─", "x y"];

    fn stroke() -> impl Strategy<Value = (u16, u16, usize, Style)> {
        let colour = || prop_oneof![Just(233u8), Just(215), Just(252), any::<u8>()];
        (0..12u16, 0..3u16, 0..WORDS.len(), colour(), colour(), 0..4usize).prop_map(
            |(x, y, word, ink, ground, attribute)| {
                let style = Style::reset().fg(Color::Indexed(ink)).bg(Color::Indexed(ground));
                let attributes =
                    [Modifier::empty(), Modifier::BOLD, Modifier::ITALIC, Modifier::UNDERLINED];
                (x, y, word, style.add_modifier(attributes[attribute]))
            },
        )
    }

    fn terminal() -> vt100::Parser {
        vt100::Parser::new(3.try_into().unwrap(), 12.try_into().unwrap(), 0)
    }

    /// All that an eye could tell apart on the emulated screen.
    fn seen(terminal: &vt100::Parser) -> Vec<String> {
        let cells =
            (0..3).flat_map(|y| (0..12).map(move |x| terminal.screen().cell(y, x).unwrap()));
        let describe = |cell: &vt100::Cell| {
            let ground = (cell.bgcolor(), cell.inverse(), cell.underline());
            match cell.contents().trim() {
                _ if cell.is_wide_continuation() => "covered".into(),
                "" => format!("{ground:?}"),
                text => {
                    format!("{text} {ground:?} {:?}", (cell.fgcolor(), cell.bold(), cell.italic()))
                }
            }
        };
        cells.map(describe).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_run_of_frames_leaves_the_screen_of_a_full_repaint(
            frames in prop::collection::vec(prop::collection::vec(stroke(), 0..8), 1..8),
            colours in prop::sample::select(vec![Colours::True, Colours::Indexed, Colours::Basic, Colours::None]),
            ascii: bool,
        ) {
            let look = Look { colours, ascii };
            let (mut encoder, mut stepped) = (Encoder::default(), terminal());
            let mut frame = Buffer::empty(Rect::new(0, 0, 12, 3));
            for strokes in frames {
                for (x, y, word, style) in strokes {
                    frame.set_string(x, y, WORDS[word], style);
                }
                let (mut changes, mut whole, mut again) = (vec![], vec![], vec![]);
                encoder.frame(&frame, look, &mut changes);
                encoder.frame(&frame, look, &mut again);
                Encoder::default().frame(&frame, look, &mut whole);
                let mut repainted = terminal();
                stepped.process(&changes);
                repainted.process(&whole);
                prop_assert_eq!(seen(&stepped), seen(&repainted));
                prop_assert!(again.is_empty());
                prop_assert!(!ascii || whole.is_ascii());
            }
        }
    }

    #[test]
    fn a_repaint_shows_the_text_in_its_colours() {
        let mut frame = Buffer::empty(Rect::new(0, 0, 12, 3));
        frame.set_string(2, 1, "日本 gold", Style::new().fg(Color::Indexed(221)));
        let (mut bytes, mut terminal) = (vec![], terminal());
        Encoder::default().frame(&frame, Look::default(), &mut bytes);
        terminal.process(&bytes);
        assert_eq!(terminal.screen().contents().trim(), "日本 gold");
        assert_eq!(terminal.screen().cell(1, 7).unwrap().fgcolor(), vt100::Color::Idx(221));
    }
}
