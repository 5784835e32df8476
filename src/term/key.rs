//! One thing that a visitor did, at a terminal or in a browser.

use std::borrow::Cow;

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Key {
    Char(char),
    /// Ctrl with a letter, in lower case.
    Ctrl(char),
    Up,
    Down,
    Left,
    Right,
    /// Alt-b and Alt-f, which move by a word in a field.
    WordLeft,
    WordRight,
    Enter,
    Escape,
    Tab,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
    /// Text that was pasted. It goes into a field or nowhere, and never acts as keys.
    Paste(String),
    /// The left button, at a column and a row from 0.
    Click(u16, u16),
    /// A tap on the target with this id.
    Tap(u32),
    /// The whole new text of the open field, from a door that edits text by itself.
    Text(String),
}

impl Key {
    /// As the hint bar and the help name it.
    pub fn label(&self) -> Cow<'static, str> {
        match self {
            Key::Char(' ') => "Space".into(),
            Key::Char(letter) => String::from_iter(letter.to_uppercase()).into(),
            Key::Ctrl(letter) => format!("Ctrl-{}", letter.to_ascii_uppercase()).into(),
            Key::Enter => "Enter".into(),
            Key::Tab => "Tab".into(),
            Key::Escape => "Esc".into(),
            Key::PageUp => "PgUp".into(),
            Key::PageDown => "PgDn".into(),
            other => format!("{other:?}").into(),
        }
    }
}
