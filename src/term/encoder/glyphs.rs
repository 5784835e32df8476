//! What is sent in place of a character that a terminal cannot draw, or would draw too wide.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_width::UnicodeWidthChar;

use crate::term::text;

/// The letters that a terminal still gets when its lines and pictures are ASCII.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub enum Letters {
    #[default]
    Ascii,
    /// Those one cell wide: a console's font has no others.
    Narrow,
    /// Those whose width is the same on every terminal, which rules out Greek, Cyrillic and
    /// accented Latin.
    Unambiguous,
}

impl Letters {
    pub fn has(self, c: char) -> bool {
        let is_letter = c.is_alphanumeric() || is_combining_mark(c);
        match self {
            _ if c.is_ascii() => true,
            Letters::Ascii => false,
            Letters::Narrow => is_letter && c.width() == Some(1),
            Letters::Unambiguous => is_letter && c > '\u{4ff}' && c.width() == c.width_cjk(),
        }
    }
}

/// As much of a cluster as every terminal keeps within `columns`, and how wide that is. Many draw
/// each part of a joined emoji by itself, which would push the rest of the row aside.
pub fn within(cluster: &str, columns: usize) -> (String, usize) {
    let (mut kept, mut used) = (String::new(), 0);
    for c in cluster.chars().filter(|&c| !text::is_shaper(c)) {
        let width = c.width().unwrap_or(0);
        if used + width > columns {
            break;
        }
        kept.push(c);
        used += width;
    }
    (kept, used)
}

/// The nearest that ASCII has.
pub fn ascii(letter: char) -> char {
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
        '’' | '‘' => '\'',
        '“' | '”' => '"',
        _ => letter.nfd().next().filter(char::is_ascii).unwrap_or('?'),
    }
}
