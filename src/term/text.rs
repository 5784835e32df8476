//! Text measured in columns, and made harmless.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Accents that may sit on one letter. More only serve to spill over other people's lines.
const MARKS: usize = 3;

/// Whether each byte is one column, as in most text. Finding graphemes is slow, and this spares it.
pub fn is_plain(text: &str) -> bool {
    text.bytes().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~'))
}

pub fn width(text: &str) -> u16 {
    let columns = if is_plain(text) { text.len() } else { text.width() };
    columns.try_into().unwrap_or(u16::MAX)
}

/// How many characters a reader sees: a letter with its marks is one, and so is a joined emoji.
pub fn length(text: &str) -> usize {
    if is_plain(text) { text.len() } else { text.graphemes(true).count() }
}

/// `text` with single spaces, and without anything that a terminal or a log would act on: control
/// characters, changes of direction and invisible characters.
pub fn clean(text: &str) -> String {
    let mut marks = 0;
    let mut keep = |c: char| {
        marks = if c.width() == Some(0) { marks + 1 } else { 0 };
        marks <= MARKS
    };
    let words = text.split_whitespace().map(|word| -> String {
        let shown = word.chars().filter(|&c| is_harmless(c)).skip_while(|c| c.width() == Some(0));
        shown.filter(|&c| keep(c)).collect()
    });
    words.filter(|word| !word.is_empty()).collect::<Vec<String>>().join(" ")
}

pub fn is_harmless(c: char) -> bool {
    !c.is_control()
        && !matches!(c,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180e}'
            | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}'
            | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}'
            | '\u{fff9}'..='\u{fffb}' | '\u{e0000}'..='\u{e0fff}')
}

/// The longest start of `text` that fits in `columns`.
pub fn prefix(text: &str, columns: u16) -> &str {
    if is_plain(text) {
        return &text[..text.len().min(columns.into())];
    }
    let mut used = 0;
    let over = text.grapheme_indices(true).find(|(_, letter)| {
        used += letter.width();
        used > usize::from(columns)
    });
    over.map_or(text, |(end, _)| &text[..end])
}

/// `text`, cut to `columns` with an ellipsis if it is longer.
pub fn shorten(text: &str, columns: u16) -> String {
    match columns {
        _ if width(text) <= columns => text.into(),
        0 => String::new(),
        _ => format!("{}…", prefix(text, columns - 1).trim_end()),
    }
}

/// `text` broken at spaces into lines of at most `columns`. Its own line breaks are kept.
pub fn wrap(text: &str, columns: u16) -> Vec<&str> {
    let columns = columns.max(2);
    let mut lines = Vec::new();
    for mut rest in text.split('\n') {
        while width(rest) > columns {
            let fits = prefix(rest, columns);
            let end = match fits.rfind(' ') {
                Some(space) if space > 0 && !rest[fits.len()..].starts_with(' ') => space,
                _ if fits.is_empty() => rest.graphemes(true).next().map_or(rest.len(), str::len),
                _ => fits.len(),
            };
            lines.push(rest[..end].trim_end());
            rest = rest[end..].trim_start();
        }
        lines.push(rest);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_changes_of_direction_become_harmless_text() {
        assert_eq!(clean(" a\x1b[2Jb\u{202e}c\u{9b}\r\n d\u{200b} "), "a[2Jbc d");
        assert_eq!(clean("cafe\u{301} 日本語"), "cafe\u{301} 日本語");
        assert_eq!(clean(&format!("a{}", "\u{301}".repeat(99))).chars().count(), 1 + MARKS);
    }

    #[test]
    fn wrapping_counts_columns_and_breaks_long_words() {
        assert_eq!(wrap("one two three\n\nfour", 7), ["one two", "three", "", "four"]);
        assert_eq!(wrap("日本語日本", 5), ["日本", "語日", "本"]);
        assert_eq!(shorten("Swindlestones", 8), "Swindle…");
    }
}
