//! One thing that a visitor did, at a terminal or in a browser.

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
    pub fn label(&self) -> String {
        match self {
            Key::Char(' ') => "Space".into(),
            Key::Char(letter) => letter.to_uppercase().collect(),
            Key::Ctrl(letter) => format!("Ctrl-{}", letter.to_ascii_uppercase()),
            Key::Escape => "Esc".into(),
            Key::PageUp => "PgUp".into(),
            Key::PageDown => "PgDn".into(),
            other => format!("{other:?}"),
        }
    }
}
