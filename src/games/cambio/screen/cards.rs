//! One playing card, as a picture and in cells, at any size.

use std::hash::{Hash, Hasher};

use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};

use super::pictures::{self, Inks, Outline};
use crate::games::cambio::card::Card;
use crate::term::palette::{CREAM, EMBER, FAINT, GOLD, NIGHT, PARCHMENT};
use crate::term::{Canvas, centred};

const PAPER: Color = Color::Indexed(255);
const RED: Color = Color::Indexed(160);
const PENCIL: Color = Color::Indexed(243);
const BACK: Color = Color::Indexed(25);
const BACK_PATTERN: Color = Color::Indexed(74);
const LOCKED: Color = Color::Indexed(241);

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Face {
    Down,
    Up(Card),
    /// Face down, with what a bot expects it to count.
    Guessed(f32),
}

impl Hash for Face {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match *self {
            Face::Down => 0.hash(hasher),
            Face::Up(card) => (1, card).hash(hasher),
            Face::Guessed(count) => (2, count.to_bits()).hash(hasher),
        }
    }
}

impl From<Option<Card>> for Face {
    fn from(card: Option<Card>) -> Self {
        card.map_or(Face::Down, Face::Up)
    }
}

#[derive(Clone, Copy, PartialEq, Hash, Default)]
pub enum Highlight {
    #[default]
    Plain,
    /// Under the cursor.
    Chosen,
    /// Part of what is being shown.
    Marked,
    /// The caller's, which cannot be touched.
    Locked,
}

/// A card as it is drawn.
#[derive(Clone, Copy, Hash)]
pub struct Look {
    pub face: Face,
    /// Its number, if it lies in a hand.
    pub position: Option<usize>,
    pub highlight: Highlight,
}

/// From this many rows on, the picture fitted to blocks reads better than letters do.
const BLOCKS_FROM: u16 = 10;

/// A card taller than one row fills only half of its last, which leaves a gap beneath it.
pub fn draw(canvas: &mut Canvas, area: Rect, look: Look) {
    canvas.part(area, look, |look, canvas, area| draw_in(canvas, area, body(area), look));
}

pub fn draw_without_gap(canvas: &mut Canvas, area: Rect, look: Look) {
    canvas.part(area, look, |look, canvas, area| draw_in(canvas, area, area, look));
}

/// `body` is the rows of `area` that the card fills whole.
fn draw_in(canvas: &mut Canvas, area: Rect, body: Rect, look: Look) {
    let inks = inks(look);
    let cells = |canvas: &mut Canvas| {
        canvas.fill(body, inks.ground);
        if body != area && !canvas.mode.ascii {
            canvas.repeat(row(area, body.height), '▀', inks.ground);
        }
        write_face(canvas, body, look, inks);
    };
    let gap = if body == area { 0.0 } else { 10.0 };
    let (width, height) = (10.0 * f32::from(area.width), 20.0 * f32::from(area.height) - gap);
    let outline = Outline { width, height, gap };
    let svg = match look.face {
        _ if area.height < 2 => return cells(canvas),
        Face::Guessed(_) => return cells(canvas),
        Face::Down => pictures::back(outline, inks, look.position),
        Face::Up(card) => pictures::front(outline, inks, look.position, card),
    };
    if body.height >= BLOCKS_FROM && canvas.has_colour() && !canvas.mode.ascii {
        canvas.picture(area, &svg);
    } else {
        canvas.picture_or(area, &svg, cells);
    }
}

fn inks(look: Look) -> Inks {
    let of_suit = |card: Card| if card.is_red() { RED } else { NIGHT };
    let (ground, pattern, text) = match (look.face, look.highlight) {
        (Face::Up(card), Highlight::Plain | Highlight::Locked) => (PAPER, PENCIL, of_suit(card)),
        (Face::Up(card), Highlight::Chosen) => (PARCHMENT, PENCIL, of_suit(card)),
        (Face::Up(card), Highlight::Marked) => (Color::Indexed(229), PENCIL, of_suit(card)),
        (_, Highlight::Plain) => (BACK, BACK_PATTERN, CREAM),
        (_, Highlight::Locked) => (LOCKED, Color::Indexed(247), CREAM),
        (_, Highlight::Chosen) => (EMBER, Color::Indexed(130), NIGHT),
        (_, Highlight::Marked) => (GOLD, Color::Indexed(136), NIGHT),
    };
    Inks { ground, pattern, text }
}

fn write_face(canvas: &mut Canvas, body: Rect, look: Look, inks: Inks) {
    let middle = row(body, (body.height - 1) / 2);
    let number = look.position.map(|position| position.to_string()).unwrap_or_default();
    match look.face {
        Face::Up(card) => front(canvas, body, card, inks.text),
        Face::Down => {
            back(canvas, body, inks.pattern);
            let is_padded = body.height > 3 && look.position.is_some();
            let number = if is_padded { format!(" {number} ") } else { number };
            return canvas.centre(middle, number.fg(inks.text).bold());
        }
        Face::Guessed(points) => {
            let decimals = usize::from(body.width >= 5);
            let about = if body.width > 2 { "~" } else { "" };
            canvas.centre(middle, format!("{about}{points:.decimals$}").fg(inks.text).bold());
        }
    }
    if look.position.is_some() && body.height > 1 {
        canvas.left(row(body, body.height - 1), format!("#{number}").fg(inks.pattern));
    }
}

/// Where a card could lie.
pub fn outline(canvas: &mut Canvas, area: Rect) {
    let body = body(area);
    for (down, left, right) in [(0, "╭", "╮"), (body.height - 1, "╰", "╯")] {
        let (left, right) = if body.height > 1 { (left, right) } else { ("·", "·") };
        canvas.left(row(body, down), left.fg(FAINT));
        canvas.right(row(body, down), right.fg(FAINT));
    }
}

fn body(area: Rect) -> Rect {
    Rect { height: area.height.saturating_sub(1).max(1), ..area }
}

pub fn row(area: Rect, down: u16) -> Rect {
    Rect { y: area.y + down, height: u16::from(down < area.height), ..area }
}

fn back(canvas: &mut Canvas, body: Rect, ink: Color) {
    if body.height < 3 {
        return canvas.centre(row(body, 1), "◇ ◇".fg(ink));
    }
    let inner = usize::from(body.width - 2);
    for down in 0..body.height {
        let lattice =
            "◇ ".chars().cycle().skip(usize::from(down % 2)).take(inner).collect::<String>();
        let line = match down {
            0 => format!("╭{}╮", "─".repeat(inner)),
            _ if down + 1 == body.height => format!("╰{}╯", "─".repeat(inner)),
            _ if body.height == 3 => format!("│{}│", " ".repeat(inner)),
            _ => format!("│{lattice}│"),
        };
        canvas.left(row(body, down), line.fg(ink));
    }
}

fn front(canvas: &mut Canvas, body: Rect, card: Card, ink: Color) {
    let (index, suit) = card.corner();
    canvas.left(body, format!("{index}{suit}").fg(ink).bold());
    if body.height < 2 {
        return;
    }
    let last = row(body, body.height - 1);
    if body.height < 3 {
        canvas.right(last, suit.to_string().fg(ink));
        return;
    }
    canvas.right(last, format!("{suit}{index}").fg(ink).bold());
    if body.height < 4 {
        return canvas.centre(row(body, 1), suit.to_string().fg(ink));
    }
    let picture = if body.height >= 7 { large(card) } else { small(card) };
    let rows = if body.height >= 7 { 5 } else { 2 };
    let between_corners = Rect { y: body.y + 1, height: body.height - 2, ..body };
    for (row, line) in centred(between_corners, body.width, rows).rows().zip(picture) {
        canvas.centre(row, line.replace('o', &suit.to_string()).fg(ink));
    }
}

/// Between the corners of a card of four rows. Each `o` is a pip.
fn small(card: Card) -> &'static [&'static str] {
    match card.rank() {
        1 => &["o"],
        2 => &["o", "o"],
        3 => &["o", "o o"],
        4 => &["o o", "o o"],
        5 => &["o o", "o o o"],
        6 => &["o o o", "o o o"],
        7 => &["o o o", "oo oo"],
        8 => &["oo oo", "oo oo"],
        9 => &["oo oo", "ooooo"],
        10 => &["ooooo", "ooooo"],
        11 => &["_/~", "(o)"],
        12 => &["\\^/", "(o)"],
        13 => &["\\^^^/", "(o)"],
        _ => &["o\\|/o", "(:)"],
    }
}

/// Between the corners of a card of seven rows.
fn large(card: Card) -> &'static [&'static str] {
    match card.rank() {
        1 => &["", "", "o"],
        2 => &["o", "", "", "", "o"],
        3 => &["o", "", "o", "", "o"],
        4 => &["o   o", "", "", "", "o   o"],
        5 => &["o   o", "", "o", "", "o   o"],
        6 => &["o   o", "", "o   o", "", "o   o"],
        7 => &["o   o", "o", "o   o", "", "o   o"],
        8 => &["o   o", "o", "o   o", "o", "o   o"],
        9 => &["o   o", "o   o", "o", "o   o", "o   o"],
        10 => &["o   o", "o o o", "", "o o o", "o   o"],
        11 => &[" __/~", "(. .)", "\\ - /", "/|o|\\"],
        12 => &["\\*^*/", "((. .))", "))\\_/((", "/ o \\"],
        13 => &["|\\/^\\/|", "(. .)", "{~~~}", "/\\_/\\", "/  o  \\"],
        _ => &["o\\ | /o", "\\|/", "(^ ^)", "\\_/", "/\\/\\/\\/"],
    }
}
