//! What a page says that its visitor did.

use serde::Deserialize;

use crate::term::{Key, text};

#[derive(Deserialize, PartialEq, Debug)]
#[serde(rename_all = "snake_case")]
pub enum Gesture {
    /// As `KeyboardEvent.key` names it.
    Key(String),
    /// The number of a piece, and the edition that was on show when the finger came down.
    Tap(u64, u64),
    /// What was sent from the text field.
    Line(String),
    /// Columns and rows.
    Size(u32, u32),
}

pub fn key_named(name: &str) -> Option<Key> {
    Some(match name {
        "ArrowUp" => Key::Up,
        "ArrowDown" => Key::Down,
        "ArrowLeft" => Key::Left,
        "ArrowRight" => Key::Right,
        "Enter" => Key::Enter,
        "Escape" => Key::Escape,
        "Tab" => Key::Tab,
        "Backspace" => Key::Backspace,
        "Delete" => Key::Delete,
        "Home" => Key::Home,
        "End" => Key::End,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        letter => Key::Char(letter.parse().ok().filter(|&letter| text::is_harmless(letter))?),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_a_known_name_or_one_harmless_letter() {
        assert_eq!(key_named("ArrowUp"), Some(Key::Up));
        assert_eq!(key_named("é"), Some(Key::Char('é')));
        for name in ["", "F1", "Dead", "\x1b", "\u{202e}"] {
            assert_eq!(key_named(name), None, "{name:?}");
        }
    }
}
