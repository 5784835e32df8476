//! Pasted text, gathered into one key so that it never acts as keys.

use crate::term::key::Key;

/// The most that is kept of one paste, in bytes. No field holds as much.
pub const LIMIT: usize = 4096;
/// A packet of text this long with a line break in it was not typed.
pub const BURST: usize = 64;
const CLOSING: &[u8] = b"\x1b[201~";

pub struct Paste {
    bytes: Vec<u8>,
    /// How much of the closing bracket has come. `None` for a terminal that sends no brackets: its
    /// paste ends at the next silence.
    closing: Option<usize>,
}

impl Paste {
    pub fn bracketed() -> Self {
        Self { bytes: Vec::new(), closing: Some(0) }
    }

    /// An empty paste, if `packet` looks like one from a terminal that sends no brackets.
    pub fn unbracketed(packet: &[u8]) -> Option<Self> {
        let text = packet.trim_ascii();
        let has_break = text.iter().any(|byte| matches!(byte, b'\r' | b'\n'));
        let is_burst = !packet.contains(&0x1b) && text.len() >= BURST && has_break;
        is_burst.then(|| Self { bytes: Vec::new(), closing: None })
    }

    pub fn is_bracketed(&self) -> bool {
        self.closing.is_some()
    }

    /// Returns whether the paste has ended.
    pub fn push(&mut self, byte: u8) -> bool {
        match &mut self.closing {
            Some(matched) if byte == CLOSING[*matched] => {
                *matched += 1;
                return *matched == CLOSING.len();
            }
            Some(matched) => *matched = usize::from(byte == CLOSING[0]),
            None => {}
        }
        if self.bytes.len() < LIMIT {
            self.bytes.push(byte);
        }
        false
    }

    pub fn into_key(self) -> Key {
        Key::Paste(String::from_utf8_lossy(&self.bytes).into_owned())
    }
}
