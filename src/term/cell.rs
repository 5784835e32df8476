//! One cell of a row that is being painted.

use ratatui::style::{Color, Modifier, Style};
use unicode_width::UnicodeWidthChar;

use super::{palette, text};

#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Cell<'a> {
    pub symbol: Symbol<'a>,
    pub ink: Color,
    pub ground: Color,
    pub modifier: Modifier,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Symbol<'a> {
    Char(char),
    /// A letter with its marks, or a joined emoji.
    Cluster(&'a str),
    /// A blank under a real picture. The number tells one picture from another.
    Picture(u32),
}

impl<'a> Cell<'a> {
    /// What a cell is before anything is drawn.
    pub const EMPTY: Self = Self { ink: Color::Reset, ..Self::blank(Color::Reset) };

    pub const fn blank(ground: Color) -> Self {
        Self { symbol: Symbol::BLANK, ink: palette::TEXT, ground, modifier: Modifier::empty() }
    }

    /// Whatever `style` leaves open stays as it was.
    pub fn write(&mut self, symbol: Symbol<'a>, style: Style) {
        self.symbol = symbol;
        self.ink = style.fg.unwrap_or(self.ink);
        self.ground = style.bg.unwrap_or(self.ground);
        self.modifier = (self.modifier | style.add_modifier) - style.sub_modifier;
    }
}

impl<'a> Symbol<'a> {
    pub const BLANK: Self = Self::Char(' ');

    pub fn of(grapheme: &'a str) -> Self {
        grapheme.parse().map_or(Self::Cluster(grapheme), Self::Char)
    }

    /// The columns that it takes. The cells that it covers after the first are blank.
    pub fn width(self) -> u16 {
        match self {
            Self::Char(letter) if !letter.is_ascii() => letter.width().unwrap_or(0).max(1) as u16,
            Self::Cluster(cluster) => text::width(cluster).max(1),
            Self::Char(_) | Self::Picture(_) => 1,
        }
    }

    /// Whether it is a blank or a block, and so part of a picture if of anything.
    pub fn is_art(self) -> bool {
        matches!(self, Self::Char(' ' | '▀'..='▟') | Self::Picture(_))
    }

    pub fn push_to(self, text: &mut String) {
        match self {
            Self::Char(letter) => text.push(letter),
            Self::Cluster(cluster) => text.push_str(cluster),
            Self::Picture(_) => text.push(' '),
        }
    }
}
