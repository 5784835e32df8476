//! Text measured in columns, and made harmless.

use ratatui::text::{Line, Span};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Accents that may sit on one letter. More only serve to spill over other people's lines.
const MARKS: usize = 4;
/// The code points of the longest emoji.
const CLUSTER: usize = 10;

/// Whether each byte is one column, as in most text. Finding graphemes is slow, and this spares it.
pub fn is_plain(text: &str) -> bool {
    text.bytes().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~'))
}

/// Whether each character is one column by itself: Latin letters, and the marks that screens use.
pub fn is_narrow(text: &str) -> bool {
    let narrow = |c| {
        matches!(c, ' '..='~' | '\u{ae}'..='\u{24f}' | '‐'..='‧' | '‹' | '›' | '←'..='↓' | '─'..='◼'
            | '♠'..='♧')
    };
    is_plain(text) || text.chars().all(narrow)
}

pub fn width(text: &str) -> u16 {
    let columns = match text {
        _ if is_plain(text) => text.len(),
        _ if is_narrow(text) => text.chars().count(),
        _ => text.graphemes(true).map(str::width).sum(),
    };
    columns.try_into().unwrap_or(u16::MAX)
}

/// The [`width`] of styled text.
pub trait Columns {
    fn columns(&self) -> u16;
}

impl Columns for Span<'_> {
    fn columns(&self) -> u16 {
        width(&self.content)
    }
}

impl Columns for Line<'_> {
    fn columns(&self) -> u16 {
        self.iter().fold(0, |sum, span| sum.saturating_add(span.columns()))
    }
}

/// The graphemes that take up cells, each with its width. A control character never does.
pub fn drawable(text: &str) -> impl Iterator<Item = (&str, u16)> {
    let graphemes = text.graphemes(true).map(|grapheme| (grapheme, drawn_width(grapheme) as u16));
    graphemes.filter(|(_, width)| *width > 0)
}

fn drawn_width(grapheme: &str) -> usize {
    if grapheme.contains(char::is_control) { 0 } else { grapheme.width() }
}

/// The longest start of `text` that can be drawn in `columns`, and how many of them it takes.
pub fn fitting(text: &str, columns: u16) -> (&str, u16) {
    if is_plain(text) {
        let fits = text.len().min(columns.into());
        return (&text[..fits], fits as u16);
    } else if is_narrow(text) {
        let fits = prefix(text, columns);
        return (fits, width(fits));
    }
    let fits = start_within(text, columns.into(), drawn_width);
    (fits, drawable(fits).map(|(_, width)| width).sum())
}

/// How many characters a reader sees: a letter with its marks is one, and so is a joined emoji.
/// A longer chain than any script has counts as several, so a limit on this bounds the bytes too.
pub fn length(text: &str) -> usize {
    if is_plain(text) { text.len() } else { text.graphemes(true).map(weight).sum() }
}

fn weight(grapheme: &str) -> usize {
    grapheme.chars().count().div_ceil(CLUSTER)
}

/// The longest start of `text` whose [`length`] is at most `most`.
pub fn first(text: &str, most: usize) -> &str {
    start_within(text, most, weight)
}

/// The end of `text` that Backspace takes. In the scripts of South and Southeast Asia, and in
/// Hebrew and Arabic, a syllable is typed mark by mark and is taken back so. All else goes whole.
pub fn last_typed(text: &str) -> &str {
    let grapheme = text.graphemes(true).next_back().unwrap_or("");
    let by_marks = |c| matches!(c, '\u{590}'..='\u{109f}' | '\u{1780}'..='\u{17ff}');
    match grapheme.char_indices().next_back() {
        Some((last, _)) if grapheme.starts_with(by_marks) => &grapheme[last..],
        _ => grapheme,
    }
}

/// `text` with single spaces, and without anything that a terminal or a log would act on: control
/// characters, changes of direction, and invisible characters that shape nothing.
pub fn clean(text: &str) -> String {
    let words = text.split_whitespace().map(clean_word);
    words.filter(|word| !word.is_empty()).collect::<Vec<String>>().join(" ")
}

fn clean_word(word: &str) -> String {
    let (mut kept, mut marks) = (String::new(), 0);
    for c in word.chars().filter(|&c| is_harmless(c)) {
        let keep = match kept.chars().next_back() {
            _ if c.width() != Some(0) => {
                marks = 0;
                true
            }
            None => false,
            Some(before) if is_shaper(c) => shapes(c, before),
            // In lower case `İ` is these two, and a name must be as clean as its handle.
            Some('i') if c == '\u{307}' => true,
            Some(_) => {
                marks += 1;
                marks <= MARKS
            }
        };
        kept.extend(keep.then_some(c));
    }
    kept
}

/// Whether it is invisible, and only changes how its neighbours are drawn: the two joiners, which
/// Persian, Indic scripts and emoji need, and the selectors of an emoji's style.
pub fn is_shaper(c: char) -> bool {
    matches!(c, '\u{200c}' | '\u{200d}' | '\u{fe0e}' | '\u{fe0f}')
}

fn shapes(shaper: char, before: char) -> bool {
    match (before, shaper) {
        // A key cap, and an emoji that is joined to the next.
        ('0'..='9' | '#' | '*', '\u{fe0f}') | ('\u{fe0f}', '\u{200d}') => true,
        _ => !before.is_ascii() && !is_shaper(before),
    }
}

pub fn is_harmless(c: char) -> bool {
    !c.is_control()
        && !matches!(c,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{180b}'..='\u{180f}' | '\u{200b}' | '\u{200e}' | '\u{200f}'
            | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{3164}'
            | '\u{fe00}'..='\u{fe0d}' | '\u{feff}' | '\u{ffa0}' | '\u{fff9}'..='\u{fffb}'
            | '\u{e0000}'..='\u{e0fff}')
}

/// The longest start of `text` that fits in `columns`.
pub fn prefix(text: &str, columns: u16) -> &str {
    if is_plain(text) {
        &text[..text.len().min(columns.into())]
    } else if is_narrow(text) {
        text.char_indices().nth(columns.into()).map_or(text, |(end, _)| &text[..end])
    } else {
        start_within(text, columns.into(), str::width)
    }
}

fn start_within(text: &str, most: usize, measure: fn(&str) -> usize) -> &str {
    let mut used = 0;
    let over = text.grapheme_indices(true).find(|(_, grapheme)| {
        used += measure(grapheme);
        used > most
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
    lines(text, columns).collect()
}

/// The lines of [`wrap`], one by one.
pub fn lines(text: &str, columns: u16) -> impl Iterator<Item = &str> {
    let columns = columns.max(2);
    text.split('\n').flat_map(move |paragraph| {
        let mut left = Some(paragraph);
        std::iter::from_fn(move || {
            let rest = left.take()?;
            let fits = prefix(rest, columns);
            if fits.len() == rest.len() {
                return Some(rest);
            }
            let end = match fits.rfind(' ') {
                Some(space) if space > 0 && !rest[fits.len()..].starts_with(' ') => space,
                _ if fits.is_empty() => rest.graphemes(true).next().map_or(rest.len(), str::len),
                _ => fits.len(),
            };
            left = Some(rest[end..].trim_start());
            Some(rest[..end].trim_end())
        })
    })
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
    fn joiners_and_selectors_stay_where_they_shape_something() {
        for text in ["می\u{200c}روم", "👩\u{200d}🚀", "❤\u{fe0f}\u{200d}🔥", "1\u{fe0f}\u{20e3}"]
        {
            assert_eq!(clean(text), text);
        }
        assert_eq!(clean("\u{200d}a\u{200d}d\u{fe0f}a é\u{200c}\u{200c}"), "ada é\u{200c}");
    }

    #[test]
    fn length_counts_what_a_reader_sees_and_no_chain_is_free() {
        assert_eq!(["cafe\u{301}", "น้ำ", "👨\u{200d}👩\u{200d}👧"].map(length), [4, 1, 1]);
        assert_eq!(length(&"👩\u{200d}".repeat(500)), 100);
    }

    #[test]
    fn what_counts_as_narrow_is_one_column_and_joins_nothing() {
        let narrow = String::from_iter(('\0'..'\u{3000}').filter(|c| is_narrow(&c.to_string())));
        assert!(narrow.contains(['é', '…', '►', '╭', '♥']));
        assert!(narrow.graphemes(true).all(|it| it.chars().count() == 1 && it.width() == 1));
    }

    #[test]
    fn wrapping_counts_columns_and_breaks_long_words() {
        assert_eq!(wrap("one two three\n\nfour", 7), ["one two", "three", "", "four"]);
        assert_eq!(wrap("日本語日本", 5), ["日本", "語日", "本"]);
        assert_eq!(shorten("Swindlestones", 8), "Swindle…");
    }
}
