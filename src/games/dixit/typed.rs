//! Files that a host has typed: how they are read, and how a fault in one is named.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use serde::de::DeserializeOwned;

use crate::engine::Illegal;
use crate::term::text;

const LARGEST_FILE: u64 = 64 * 1024;

#[derive(PartialEq, Debug, thiserror::Error)]
#[error("line {line}: {why}")]
pub struct Fault {
    pub line: usize,
    pub why: String,
}

impl Fault {
    pub fn in_file(&self, name: &str) -> Illegal {
        Illegal(format!("{name}, {self}"))
    }
}

/// The text of a TOML file.
#[derive(Clone, Copy)]
pub struct Typed<'a>(&'a str);

impl<'a> Typed<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(text.trim_start_matches('\u{feff}'))
    }

    pub fn parse<T: DeserializeOwned>(self) -> Result<T, Fault> {
        toml::from_str(self.0).map_err(|error| {
            let why = error.message().replace("expected usize", "expected a whole number");
            self.fault(error.span().unwrap_or(0..0), why)
        })
    }

    /// A fault quotes the file, and is shown on a terminal, so it is cleaned.
    pub fn fault(self, span: Range<usize>, why: impl ToString) -> Fault {
        let breaks = self.0.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        Fault { line: breaks + 1, why: text::shorten(&text::clean(&why.to_string()), 300) }
    }
}

/// Reads `name` in the tavern's home. A refusal reaches visitors, so it never says where that is.
pub fn read(home: &Path, name: &str) -> Result<String, Illegal> {
    let refuse = |why: &str| Illegal(format!("{} {why}.", text::clean(name)));
    let mut bytes = Vec::new();
    File::open(home.join(name))
        .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
        .map_err(|error| refuse(&format!("cannot be read: {}", error.kind())))?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(refuse("is larger than 64 KB"));
    }
    String::from_utf8(bytes).map_err(|_| refuse("is not UTF-8. Save it again as UTF-8"))
}
