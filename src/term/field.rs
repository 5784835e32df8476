//! One line of text being typed.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use unicode_segmentation::UnicodeSegmentation;

use super::canvas::Canvas;
use super::frame::OpenField;
use super::key::Key;
use super::palette::{BRASS, CREAM};
use super::text;

pub struct Field {
    text: String,
    /// A byte offset, between two graphemes.
    cursor: usize,
    /// As [`text::length`] counts.
    limit: usize,
    label: String,
}

impl Field {
    pub fn new(text: String, limit: usize) -> Self {
        Self { cursor: text.len(), text, limit, label: String::new() }
    }

    /// Names the field for a door that shows a real one. The label is not drawn.
    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Edits the text. Returns a notice if some of it did not fit.
    pub fn press(&mut self, key: &Key) -> Option<String> {
        let (before, after) = self.text.split_at(self.cursor);
        let previous = self.cursor - before.graphemes(true).next_back().map_or(0, str::len);
        let next = self.cursor + after.graphemes(true).next().map_or(0, str::len);
        let word_before = before.trim_end().rfind(' ').map_or(0, |space| space + 1);
        let word_after = after.trim_start().trim_start_matches(|c| c != ' ');
        let (word_end, typed) = (self.text.len() - word_after.len(), text::last_typed(before));
        match key {
            Key::Char(letter) if text::is_harmless(*letter) => {
                return self.insert(&letter.to_string());
            }
            Key::Paste(pasted) => return self.insert(&text::clean(pasted)),
            Key::Text(whole) => {
                self.remove(0, self.text.len());
                return self.insert(&text::clean(whole));
            }
            Key::Backspace => self.remove(self.cursor - typed.len(), self.cursor),
            Key::Delete => self.remove(self.cursor, next),
            Key::Ctrl('u') => self.remove(0, self.cursor),
            Key::Ctrl('w') => self.remove(word_before, self.cursor),
            Key::WordLeft => self.cursor = word_before,
            Key::WordRight => self.cursor = word_end,
            Key::Left => self.cursor = previous,
            Key::Right => self.cursor = next,
            Key::Home | Key::Ctrl('a') => self.cursor = 0,
            Key::End | Key::Ctrl('e') => self.cursor = self.text.len(),
            _ => {}
        }
        None
    }

    fn insert(&mut self, more: &str) -> Option<String> {
        let (before, after) = self.text.split_at(self.cursor);
        let wanted = format!("{before}{more}");
        let fits = text::first(&wanted, self.limit.saturating_sub(text::length(after)));
        let kept = fits.get(before.len()..).unwrap_or("");
        self.text.insert_str(self.cursor, kept);
        self.cursor += kept.len();
        (kept.len() < more.len()).then(|| format!("Cut to {} characters.", self.limit))
    }

    fn remove(&mut self, from: usize, to: usize) {
        self.text.replace_range(from..to, "");
        self.cursor = from;
    }

    /// Draws the text, scrolled so that the cursor is in sight.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let (mut before, after) = self.text.split_at(self.cursor);
        while text::width(before) + 2 > area.width && !before.is_empty() {
            before = &before[before.graphemes(true).next().map_or(0, str::len)..];
        }
        let (under, after) = after.split_at(after.graphemes(true).next().map_or(0, str::len));
        let under = if under.is_empty() { " " } else { under };
        // The terminal's own cursor stands here too, but in a colour that may not show.
        let spans = vec![before.fg(CREAM), under.fg(CREAM).bg(BRASS).underlined(), after.fg(CREAM)];
        canvas.left(area, Line::from(spans));
        let caret = (area.x + text::width(before), area.y).into();
        let (label, text) = (self.label.clone(), self.text.clone());
        canvas.open_field(OpenField { area, caret, label, text });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backspace_takes_one_character_however_it_is_encoded() {
        let mut field = Field::new("日本語e\u{301}".into(), 20);
        field.press(&Key::Backspace);
        field.press(&Key::Backspace);
        assert_eq!(field.text(), "日本");
    }

    #[test]
    fn backspace_takes_the_last_mark_in_thai_and_hindi_and_an_emoji_whole() {
        for (typed, left) in [("ที่", "ที"), ("नमस्ते", "नमस्त"), ("a👩\u{200d}🚀", "a"), ("a🇯🇵", "a")]
        {
            let mut field = Field::new(typed.into(), 20);
            field.press(&Key::Backspace);
            assert_eq!(field.text(), left);
        }
    }

    #[test]
    fn alt_b_goes_a_word_back_and_alt_f_a_word_on() {
        let mut field = Field::new("one two".into(), 20);
        for key in [Key::WordLeft, Key::Char('<'), Key::WordRight, Key::Char('>')] {
            field.press(&key);
        }
        assert_eq!(field.text(), "one <two>");
    }

    #[test]
    fn a_full_field_still_takes_the_marks_of_its_last_letter() {
        let mut field = Field::new(String::new(), 2);
        let notices = "ที่นี่ก".chars().filter_map(|typed| field.press(&Key::Char(typed))).count();
        assert_eq!((field.text(), notices), ("ที่นี่", 1));
    }

    #[test]
    fn a_long_paste_is_cut_to_one_line_with_a_notice() {
        let mut field = Field::new(String::new(), 9);
        let notice = field.press(&Key::Paste("quit\r\n".repeat(2000)));
        assert_eq!((field.text(), notice.as_deref()), ("quit quit", Some("Cut to 9 characters.")));
    }
}
