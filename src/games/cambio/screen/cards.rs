//! One playing card, at any size from a phone's to a wall's.

use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};

use crate::games::cambio::card::Card;
use crate::term::Canvas;
use crate::term::palette::{CREAM, EMBER, FAINT, GOLD, NIGHT};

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

impl From<Option<Card>> for Face {
    fn from(card: Option<Card>) -> Self {
        card.map_or(Face::Down, Face::Up)
    }
}

#[derive(Clone, Copy, PartialEq, Default)]
pub enum Light {
    #[default]
    Plain,
    /// Under the cursor.
    Chosen,
    /// Part of what is being shown.
    Marked,
    /// The caller's.
    Locked,
}

/// A card taller than one row fills only half of its last, which leaves a gap beneath it.
pub fn draw(canvas: &mut Canvas, area: Rect, face: Face, position: Option<usize>, light: Light) {
    let (ground, pattern, ink) = match (face, light) {
        (Face::Up(_), Light::Plain | Light::Locked) => (PAPER, PENCIL, NIGHT),
        (Face::Up(_), _) => (Color::Indexed(229), PENCIL, NIGHT),
        (_, Light::Plain) => (BACK, BACK_PATTERN, CREAM),
        (_, Light::Locked) => (LOCKED, Color::Indexed(247), CREAM),
        (_, Light::Chosen) => (EMBER, Color::Indexed(130), NIGHT),
        (_, Light::Marked) => (GOLD, Color::Indexed(136), NIGHT),
    };
    let body = body(area);
    canvas.fill(body, ground);
    if body != area && !canvas.mode.ascii {
        canvas.repeat(row(area, body.height), '▀', ground);
    }
    let middle = row(body, (body.height - 1) / 2);
    let number = position.map(|position| position.to_string()).unwrap_or_default();
    match face {
        Face::Up(card) => {
            front(canvas, body, card);
            if position.is_some() && body.height > 1 {
                canvas.left(row(body, body.height - 1), format!("#{number}").fg(pattern));
            }
        }
        Face::Down => {
            back(canvas, body, pattern);
            let padded =
                if body.height > 3 && position.is_some() { format!(" {number} ") } else { number };
            canvas.centre(middle, padded.fg(ink).bold());
        }
        Face::Guessed(points) => {
            let decimals = usize::from(body.width >= 5);
            let about = if body.width > 2 { "~" } else { "" };
            canvas.centre(middle, format!("{about}{points:.decimals$}").fg(ink).bold());
            if body.height > 1 {
                canvas.left(row(body, body.height - 1), format!("#{number}").fg(pattern));
            }
        }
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
            _ => format!("│{lattice}│"),
        };
        canvas.left(row(body, down), line.fg(ink));
    }
}

fn front(canvas: &mut Canvas, body: Rect, card: Card) {
    let ink = if card.is_red() { RED } else { NIGHT };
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
    let picture = if body.height >= 7 { large(card) } else { small(card) };
    for (down, line) in (1..).zip(picture) {
        canvas.centre(row(body, down), line.replace('o', &suit.to_string()).fg(ink));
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
