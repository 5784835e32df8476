//! Bytes to keys, as a stream: a packet may hold many keys, or half of one.

use std::time::Duration;

use super::Key;

/// How long a lone ESC waits for the rest of a sequence before it counts as Escape.
pub const ESCAPE_WAIT: Duration = Duration::from_millis(100);
/// The most that is kept of one paste, in bytes. No field holds as much.
const PASTE_LIMIT: usize = 4096;
/// No key's sequence is longer.
const SEQUENCE_LIMIT: usize = 32;
/// A packet of text this long with a line break in it was not typed.
const BURST: usize = 64;
const PASTE_END: &[u8] = b"\x1b[201~";

#[derive(Default)]
pub struct Decoder {
    /// The start of a sequence or of a character.
    pending: Vec<u8>,
    after_return: bool,
    paste: Option<Paste>,
}

struct Paste {
    bytes: Vec<u8>,
    /// How much of the closing bracket has come. `None` for a terminal that sends no brackets: its
    /// paste ends at the next silence.
    closing: Option<usize>,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Key> {
        if self.paste.is_none() && self.pending.is_empty() && is_burst(bytes) {
            self.paste = Some(Paste { bytes: Vec::new(), closing: None });
        }
        let mut keys = Vec::new();
        for &byte in bytes {
            self.byte(byte, &mut keys);
        }
        keys
    }

    /// How long a silence may last before [`Decoder::flush`] is due, if anything is unfinished.
    pub fn patience(&self) -> Option<Duration> {
        match &self.paste {
            // The closing bracket may be slow, but if it never comes the keys must work again.
            Some(Paste { closing: Some(_), .. }) => Some(50 * ESCAPE_WAIT),
            Some(_) => Some(ESCAPE_WAIT),
            None => match self.pending.as_slice() {
                [0x1b] => Some(ESCAPE_WAIT),
                // Alt-[ looks like the start of a sequence, and must not swallow a key that comes much later.
                [0x1b, ..] => Some(20 * ESCAPE_WAIT),
                _ => None,
            },
        }
    }

    /// Ends what was waiting for more.
    pub fn flush(&mut self) -> Option<Key> {
        if let Some(paste) = self.paste.take() {
            return Some(Key::Paste(String::from_utf8_lossy(&paste.bytes).into_owned()));
        }
        (std::mem::take(&mut self.pending) == [0x1b]).then_some(Key::Escape)
    }

    fn byte(&mut self, byte: u8, keys: &mut Vec<Key>) {
        if let Some(paste) = &mut self.paste {
            if paste.take(byte) {
                keys.extend(self.flush());
            }
            return;
        }
        let after_return = std::mem::replace(&mut self.after_return, byte == b'\r');
        match (self.pending.as_slice(), byte) {
            ([], b'\n' | 0) if after_return => {}
            ([], 0x1b | 0xc2..=0xf4) | ([0x1b], b'[' | b'O') => self.pending.push(byte),
            ([], _) => keys.extend(single(byte)),
            ([0x1b, _, rest @ ..], 0x20..=0x3f) => {
                if rest.len() < SEQUENCE_LIMIT {
                    self.pending.push(byte);
                }
            }
            ([0x1b, _, parameters @ ..], 0x40..=0x7e) => {
                if (parameters, byte) == (b"200", b'~') {
                    self.paste = Some(Paste { bytes: Vec::new(), closing: Some(0) });
                }
                keys.extend(sequence(&String::from_utf8_lossy(parameters), byte));
                self.pending.clear();
            }
            ([0xc2..=0xf4, ..], 0x80..=0xbf) => {
                self.pending.push(byte);
                match std::str::from_utf8(&self.pending) {
                    Err(fault) if fault.error_len().is_none() => return,
                    decoded => keys.extend(decoded.unwrap_or("").chars().map(Key::Char)),
                }
                self.pending.clear();
            }
            // What was pending has been cut short, and this byte starts afresh.
            _ => {
                keys.extend(self.flush());
                self.byte(byte, keys);
            }
        }
    }
}

impl Paste {
    /// Whether the paste has ended.
    fn take(&mut self, byte: u8) -> bool {
        match &mut self.closing {
            Some(matched) if byte == PASTE_END[*matched] => {
                *matched += 1;
                return *matched == PASTE_END.len();
            }
            Some(matched) => *matched = usize::from(byte == PASTE_END[0]),
            None => {}
        }
        if self.bytes.len() < PASTE_LIMIT {
            self.bytes.push(byte);
        }
        false
    }
}

/// Whether a packet looks like a paste from a terminal that does not bracket them.
fn is_burst(bytes: &[u8]) -> bool {
    let is_break = |byte: &u8| matches!(byte, b'\r' | b'\n');
    let text = bytes.trim_ascii();
    !bytes.contains(&0x1b) && text.len() >= BURST && text.iter().any(is_break)
}

fn single(byte: u8) -> Option<Key> {
    Some(match byte {
        b'\r' | b'\n' => Key::Enter,
        b'\t' => Key::Tab,
        0x7f | 0x08 => Key::Backspace,
        0x01..=0x1a => Key::Ctrl((b'a' + byte - 1).into()),
        0x20..=0x7e => Key::Char(byte.into()),
        _ => return None,
    })
}

fn sequence(parameters: &str, last: u8) -> Option<Key> {
    if let Some(mouse) = parameters.strip_prefix('<') {
        let numbers: Vec<u16> = mouse.split(';').map(|n| n.parse().ok()).collect::<Option<_>>()?;
        return match (numbers.as_slice(), last) {
            (&[0, x, y], b'M') => Some(Key::Click(x.saturating_sub(1), y.saturating_sub(1))),
            (&[64, ..], b'M') => Some(Key::Up),
            (&[65, ..], b'M') => Some(Key::Down),
            _ => None,
        };
    }
    Some(match (last, parameters.split(';').next()?) {
        (b'A', _) => Key::Up,
        (b'B', _) => Key::Down,
        (b'C', _) => Key::Right,
        (b'D', _) => Key::Left,
        (b'M', "") => Key::Enter,
        (b'H', _) | (b'~', "1" | "7") => Key::Home,
        (b'F', _) | (b'~', "4" | "8") => Key::End,
        (b'~', "3") => Key::Delete,
        (b'~', "5") => Key::PageUp,
        (b'~', "6") => Key::PageDown,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::Key::*;
    use super::*;

    fn keys(packets: &[&[u8]]) -> Vec<Key> {
        let mut decoder = Decoder::default();
        let mut keys: Vec<Key> = packets.iter().flat_map(|packet| decoder.feed(packet)).collect();
        keys.extend(decoder.flush());
        keys
    }

    #[test]
    fn each_spelling_of_a_key_is_that_key_once() {
        assert_eq!(keys(&[b"\x1b[A\x1bOA\x1b[1;5A"]), [Up, Up, Up]);
        assert_eq!(keys(&[b"\ra\nb\r", b"\n"]), [Enter, Char('a'), Enter, Char('b'), Enter]);
        assert_eq!(keys(&[b"\x7f\x08\x03"]), [Backspace, Backspace, Ctrl('c')]);
    }

    #[test]
    fn a_sequence_or_a_character_may_be_split_over_packets() {
        assert_eq!(keys(&[b"\x1b", b"[", b"B\xe6\x97", b"\xa5"]), [Down, Char('日')]);
    }

    #[test]
    fn a_lone_escape_waits_and_then_counts() {
        let mut decoder = Decoder::default();
        assert_eq!(decoder.feed(b"\x1b"), []);
        assert_eq!(decoder.patience(), Some(ESCAPE_WAIT));
        assert_eq!((decoder.flush(), decoder.patience()), (Some(Escape), None));
        assert_eq!(keys(&[b"\x1b\x1b[Aq"]), [Escape, Up, Char('q')]);
    }

    #[test]
    fn half_a_sequence_is_given_up_after_a_while() {
        let mut decoder = Decoder::default();
        decoder.feed(b"\x1b[");
        assert!(decoder.patience() > Some(ESCAPE_WAIT));
        assert_eq!((decoder.flush(), decoder.feed(b"A")), (None, vec![Char('A')]));
    }

    #[test]
    fn a_paste_is_one_key_with_or_without_brackets() {
        assert_eq!(keys(&[b"\x1b[200~q\rq\x1b[2", b"01~q"]), [Paste("q\rq".into()), Char('q')]);
        let long = "quit\r".repeat(2000);
        assert_eq!(keys(&[long.as_bytes(), b"q\r"]), [Paste(long[..PASTE_LIMIT].into())]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn where_packets_are_cut_changes_no_key(
            bytes in prop::collection::vec(prop_oneof![any::<u8>(), prop::sample::select(b"\x1b\x1b[[O201~;<M\r\n".to_vec())], 0..BURST),
            cut: prop::sample::Index,
        ) {
            let (first, second) = bytes.split_at(cut.index(bytes.len() + 1));
            prop_assert_eq!(keys(&[first, second]), keys(&[&bytes]));
        }
    }
}
