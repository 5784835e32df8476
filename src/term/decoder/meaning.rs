//! The key that a character or a sequence stands for.

use super::grammar::{Token, numbers};
use crate::term::key::Key;

pub fn key(token: Token) -> Option<Key> {
    match token {
        Token::Char(character) => plain(character),
        Token::Alt('b') => Some(Key::WordLeft),
        Token::Alt('f') => Some(Key::WordRight),
        Token::Alt('\x7f' | '\x08') => Some(Key::Ctrl('w')),
        Token::Ss3(last) => cursor(last).or_else(|| keypad(last)),
        Token::Csi([b'<', parameters @ ..], b'M') => match numbers(parameters)?[..] {
            [button, column, row] => mouse(button, column, row),
            _ => None,
        },
        Token::Csi(parameters, last) => match (numbers(parameters)?.as_slice(), last) {
            ([] | [1] | [1, _], _) if last != b'~' => cursor(last),
            (&[number] | &[number, _], b'~') => editing(number),
            _ => None,
        },
        Token::OldMouse(bytes) => {
            let [button, column, row] = bytes.map(|byte| u16::from(byte).checked_sub(32));
            mouse(button?, column?, row?)
        }
        Token::Alt(_) | Token::Text(_) => None,
    }
}

fn plain(character: char) -> Option<Key> {
    Some(match character {
        '\r' | '\n' => Key::Enter,
        '\t' => Key::Tab,
        '\x1b' => Key::Escape,
        '\x7f' | '\x08' => Key::Backspace,
        '\x01'..='\x1a' => Key::Ctrl((b'a' + character as u8 - 1).into()),
        _ if character.is_control() => return None,
        _ => Key::Char(character),
    })
}

fn cursor(last: u8) -> Option<Key> {
    Some(match last {
        b'A' => Key::Up,
        b'B' => Key::Down,
        b'C' => Key::Right,
        b'D' => Key::Left,
        b'H' => Key::Home,
        b'F' => Key::End,
        _ => return None,
    })
}

fn editing(number: u16) -> Option<Key> {
    Some(match number {
        1 | 7 => Key::Home,
        4 | 8 => Key::End,
        3 => Key::Delete,
        5 => Key::PageUp,
        6 => Key::PageDown,
        _ => return None,
    })
}

/// In application mode the keypad sends each of `*+,-./0123456789` plus 64.
fn keypad(last: u8) -> Option<Key> {
    match last {
        b'M' => Some(Key::Enter),
        b'X' => Some(Key::Char('=')),
        b'j'..=b'y' => Some(Key::Char((last - 64).into())),
        _ => None,
    }
}

/// The column and the row count from 1.
fn mouse(button: u16, column: u16, row: u16) -> Option<Key> {
    match button {
        0 => Some(Key::Click(column.checked_sub(1)?, row.checked_sub(1)?)),
        64 => Some(Key::Up),
        65 => Some(Key::Down),
        _ => None,
    }
}
