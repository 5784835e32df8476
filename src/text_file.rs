//! Files that a host types: how their bytes become text, and how a fault in one is reported.

use std::fmt::Display;
use std::io;
use std::ops::Range;
use std::path::Path;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};

use crate::term::text;

#[derive(PartialEq, Debug, thiserror::Error)]
#[error("it is not UTF-8. Save it again as UTF-8")]
pub struct NotText;

/// UTF-8, or UTF-16 with a byte-order mark. The text has no mark, and its lines end in `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    match decode_lossy(bytes) {
        (text, false) => Ok(text),
        (_, true) => Err(NotText),
    }
}

/// Also says whether any bytes were not text. Those become U+FFFD.
fn decode_lossy(bytes: &[u8]) -> (String, bool) {
    let (text, _, had_errors) = encoding_rs::UTF_8.decode(bytes);
    (text.replace("\r\n", "\n").replace('\r', "\n"), had_errors)
}

pub fn read(path: &Path) -> io::Result<String> {
    decode(&std::fs::read(path)?).map_err(io::Error::other)
}

/// Reads a file of keys. Keys are ASCII, so a comment in another encoding must not spoil them.
pub fn read_keys(path: &Path) -> io::Result<String> {
    Ok(decode_lossy(&std::fs::read(path)?).0)
}

/// What is wrong in a file, and where.
#[derive(PartialEq, Debug, thiserror::Error)]
#[error("line {line}: {why}")]
pub struct Fault {
    /// Counted from 1.
    pub line: usize,
    pub why: String,
    /// The bytes of the text that are at fault.
    pub span: Range<usize>,
}

impl Fault {
    /// The reason may quote the file and is shown on a terminal, so it is cleaned.
    pub fn at(file: &str, span: Range<usize>, why: impl Display) -> Self {
        let breaks = file.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        Self { line: breaks + 1, why: text::shorten(&text::clean(&why.to_string()), 300), span }
    }

    /// The line at fault, as it was typed.
    pub fn typed<'a>(&self, file: &'a str) -> &'a str {
        file.lines().nth(self.line - 1).unwrap_or("")
    }
}

pub fn parse_toml<T: DeserializeOwned>(file: &str) -> Result<T, Fault> {
    let fault =
        |error: toml::de::Error| Fault::at(file, error.span().unwrap_or(0..0), error.message());
    let table = toml::de::Deserializer::parse(file).map_err(|error| {
        let mut fault = fault(error);
        // A word processor puts these in, and they look like the right ones.
        if fault.typed(file).contains(['\u{a0}', '“', '”', '„', '‘', '’']) {
            fault.why += ". The line has a no-break space or a curly quote: type it again plainly";
        }
        fault
    })?;
    T::deserialize(table).map_err(fault)
}

/// For `#[serde(deserialize_with)]` on an integer, where serde would name the Rust type.
pub fn whole_number<'de, D, T>(from: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
{
    let why = "expected a whole number, without quotes, and not negative or too large";
    T::deserialize(from).map_err(|_| D::Error::custom(why))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        for line_end in ["\n", "\r\n", "\r"] {
            let plain = format!("Café{line_end}2{line_end}");
            let marked = format!("\u{feff}{plain}");
            let utf16 = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect();
            let (little, big) = (utf16(u16::to_le_bytes), utf16(u16::to_be_bytes));
            for bytes in [plain.into_bytes(), marked.into_bytes(), little, big] {
                assert_eq!(decode(&bytes).as_deref(), Ok("Café\n2\n"));
            }
        }
        assert_eq!(decode(b"Caf\xe9"), Err(NotText));
    }

    #[test]
    fn a_fault_names_its_line_and_its_cause() {
        #[derive(Debug, Deserialize)]
        struct File {
            #[serde(rename = "n", deserialize_with = "whole_number")]
            _n: toml::Spanned<usize>,
        }
        for (line, cause) in [("n = -1", "whole number"), ("n = “1”", "curly quote")] {
            let fault = parse_toml::<File>(&format!("\n{line}")).unwrap_err();
            assert!(fault.line == 2 && fault.why.contains(cause), "{fault}");
        }
    }
}
