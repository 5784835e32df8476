//! A terminal's bytes to keys, as a stream: a packet may hold many keys, or half of one.
//!
//! [`grammar`] finds where each sequence ends, whether or not it is known. [`meaning`] says which
//! key it stands for, and [`Answers`] keeps what the terminal says of itself. The rest is dropped.

mod answers;
mod grammar;
mod meaning;
mod paste;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use self::answers::Answers;
use self::grammar::{Grammar, Token};
use self::paste::Paste;
use super::key::Key;

/// How long a lone ESC waits for the rest of a sequence before it counts as Escape.
pub const ESCAPE_WAIT: Duration = Duration::from_millis(100);
/// How much longer it waits while it may be the start of an answer.
const ANSWER_WAIT: Duration = Duration::from_millis(500);
/// Alt-[ and Alt-] look like the start of a sequence, and must not swallow keys for ever.
const SEQUENCE_WAIT: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Decoder {
    grammar: Grammar,
    paste: Option<Paste>,
    late: Option<Late>,
    after_return: bool,
    awaits_answers: bool,
    pub answers: Answers,
}

/// A lone ESC whose wait is over. On a slow line the rest of its sequence may still come.
#[derive(Clone, Copy, PartialEq)]
enum Late {
    /// Not yet given as Escape, because an answer is awaited.
    Held,
    Given,
}

impl Decoder {
    /// Says that the terminal has been asked questions. It answers before its user can press a
    /// key, so until one or the other comes, a lone ESC is given more time.
    pub fn await_answers(&mut self) {
        self.awaits_answers = true;
    }

    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Key> {
        let mut keys = Vec::new();
        match (self.late.take(), bytes) {
            (Some(Late::Held), [b'[' | b'_', ..])
            | (Some(Late::Given), [b'[', _, ..] | [b'_', b'G', ..]) => self.byte(0x1b, &mut keys),
            (Some(Late::Held), _) => keys.push(Key::Escape),
            _ => {}
        }
        if self.paste.is_none() && self.grammar.is_idle() {
            self.paste = Paste::unbracketed(bytes);
        }
        for &byte in bytes {
            self.byte(byte, &mut keys);
        }
        self.awaits_answers &= keys.is_empty() && !self.answers.complete;
        keys
    }

    /// How long a silence may last before [`Decoder::flush`] is due, if anything is unfinished.
    pub fn patience(&self) -> Option<Duration> {
        match &self.paste {
            // The closing bracket may be slow, but if it never comes the keys must work again.
            Some(paste) if paste.is_bracketed() => Some(50 * ESCAPE_WAIT),
            Some(_) => Some(ESCAPE_WAIT),
            None if self.late == Some(Late::Held) => Some(ANSWER_WAIT),
            None if self.grammar.lone_escapes() > 0 => Some(ESCAPE_WAIT),
            None => (!self.grammar.is_idle()).then_some(SEQUENCE_WAIT),
        }
    }

    /// Ends what was waiting for more.
    pub fn flush(&mut self) -> Vec<Key> {
        if let Some(paste) = self.paste.take() {
            return vec![paste.into_key()];
        }
        let held = self.late.take() == Some(Late::Held);
        let escapes = std::mem::take(&mut self.grammar).lone_escapes();
        if escapes == 1 && std::mem::take(&mut self.awaits_answers) {
            self.late = Some(Late::Held);
            return Vec::new();
        }
        let escapes = escapes + usize::from(held);
        self.late = (escapes > 0).then_some(Late::Given);
        vec![Key::Escape; escapes]
    }

    fn byte(&mut self, byte: u8, keys: &mut Vec<Key>) {
        if let Some(paste) = &mut self.paste {
            if paste.push(byte) {
                keys.extend(self.flush());
            }
            return;
        }
        let after_return = std::mem::replace(&mut self.after_return, byte == b'\r');
        if after_return && byte == b'\n' {
            return;
        }
        self.grammar.push(byte, &mut |token| match token {
            Token::Csi(b"200", b'~') => self.paste = Some(Paste::bracketed()),
            token => {
                self.answers.hear(token);
                keys.extend(meaning::key(token));
            }
        });
    }
}
