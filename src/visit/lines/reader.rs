//! Bytes to lines, in bounded memory however long a line is.

use std::collections::VecDeque;

use tokio::time::Instant;
use unicode_segmentation::UnicodeSegmentation;

use crate::term::{Decoder, Key, text};

#[derive(PartialEq, Debug)]
pub enum Line {
    Text(String),
    /// It had more than so many bytes, none of which counts.
    TooLong(usize),
}

pub struct Reader {
    /// At most one byte more than a line may have.
    partial: Vec<u8>,
    /// Whole lines, each followed by `\n`.
    waiting: VecDeque<u8>,
    keys: Decoder,
    last_typed: Instant,
    longest: usize,
    most_waiting: usize,
    ended: bool,
}

impl Reader {
    pub fn new(longest: usize, most_waiting: usize) -> Self {
        let (partial, waiting, keys) = Default::default();
        Self {
            partial,
            waiting,
            keys,
            last_typed: Instant::now(),
            longest,
            most_waiting,
            ended: false,
        }
    }

    pub fn feed(&mut self, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|byte| matches!(byte, b'\r' | b'\n')) {
            let text = piece.strip_suffix(b"\r").or(piece.strip_suffix(b"\n"));
            let room = (self.longest + 1).saturating_sub(self.partial.len());
            self.partial.extend(text.unwrap_or(piece).iter().take(room));
            if text.is_some() {
                self.finish_line();
            }
        }
    }

    /// Takes keys from a raw terminal, doing what its own line editor would. Returns the echo.
    pub fn type_in(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut echo = String::new();
        // Otherwise a press of Escape would pass for Alt, and swallow the next key.
        let silence = std::mem::replace(&mut self.last_typed, Instant::now()).elapsed();
        if self.keys.patience().is_some_and(|patience| silence > patience) {
            self.keys.flush();
        }
        // Byte by byte, so that lines that come together are not taken for a paste.
        for key in Vec::from_iter(bytes.iter().flat_map(|&byte| self.keys.feed(&[byte]))) {
            match key {
                Key::Char(letter) if text::is_harmless(letter) => {
                    echo.extend((self.partial.len() <= self.longest).then_some(letter));
                    self.feed(letter.to_string().as_bytes());
                }
                Key::Enter => {
                    echo += "\r\n";
                    self.finish_line();
                }
                Key::Backspace if self.partial.len() <= self.longest => {
                    let typed = String::from_utf8_lossy(&self.partial).into_owned();
                    let last = text::last_typed(&typed);
                    let whole = typed.graphemes(true).next_back().unwrap_or("");
                    // A mark has no cell of its own, so its letter is wiped and written again.
                    echo += &"\x08 \x08".repeat(text::width(whole).into());
                    echo += &whole[..whole.len() - last.len()];
                    self.partial.truncate(typed.len() - last.len());
                }
                Key::Ctrl('c' | 'd') => {
                    self.partial.clear();
                    self.end();
                }
                _ => {}
            }
        }
        echo.into()
    }

    /// A last line needs no line break.
    pub fn end(&mut self) {
        self.finish_line();
        self.ended = true;
    }

    pub fn has_ended(&self) -> bool {
        self.ended
    }

    pub fn overflowed(&self) -> bool {
        self.waiting.len() > self.most_waiting
    }

    /// Blank lines are passed over.
    pub fn next_line(&mut self) -> Option<Line> {
        let end = self.waiting.iter().position(|&byte| byte == b'\n')?;
        let line: Vec<u8> = self.waiting.drain(..=end).take(end).collect();
        Some(match line.len() > self.longest {
            true => Line::TooLong(self.longest),
            false => {
                Line::Text(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').into())
            }
        })
    }

    fn finish_line(&mut self) {
        let line = std::mem::take(&mut self.partial);
        let is_blank = line.len() <= self.longest && line.trim_ascii().is_empty();
        if !is_blank && !self.overflowed() && !self.ended {
            self.waiting.extend(line.into_iter().chain([b'\n']));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn lines(packets: &[&[u8]]) -> Vec<Line> {
        let mut reader = Reader::new(8, 1000);
        packets.iter().for_each(|packet| reader.feed(packet));
        reader.end();
        std::iter::from_fn(|| reader.next_line()).collect()
    }

    #[test]
    fn a_line_ends_in_any_way_and_a_long_one_costs_only_itself() {
        let text = |line: &str| Line::Text(line.into());
        let read = lines(&[b"a\r\n\nb\rquit quit ", b"quit\nc"]);
        assert_eq!(read, [text("a"), text("b"), Line::TooLong(8), text("c")]);
    }

    #[test]
    fn on_a_terminal_typing_is_echoed_and_can_be_mended() {
        let mut reader = Reader::new(80, 1000);
        let echo = reader.type_in("a日\x7f\x1b[Ab\r".as_bytes());
        assert_eq!(echo, "a日\x08 \x08\x08 \x08b\r\n".as_bytes());
        assert_eq!(reader.next_line(), Some(Line::Text("ab".into())));
    }

    #[tokio::test(start_paused = true)]
    async fn escape_spares_a_later_key_and_backspace_takes_one_thai_mark() {
        let mut reader = Reader::new(80, 1000);
        reader.type_in(b"\x1b");
        tokio::time::advance(2 * crate::term::ESCAPE_WAIT).await;
        assert_eq!(reader.type_in("ที่\x7f\r".as_bytes()), "ที่\x08 \x08ที\r\n".as_bytes());
        assert_eq!(reader.next_line(), Some(Line::Text("ที".into())));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn where_packets_are_cut_changes_no_line(
            bytes in prop::collection::vec(prop_oneof![any::<u8>(), Just(b'a'), Just(b'\n'), Just(b'\r')], 0..99),
            cut: prop::sample::Index,
        ) {
            let (first, second) = bytes.split_at(cut.index(bytes.len() + 1));
            prop_assert_eq!(lines(&[first, second]), lines(&[&bytes]));
        }
    }
}
