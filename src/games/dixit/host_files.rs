//! The decks and scripts in the tavern's home. Errors reach visitors, so they name a file by its
//! path within the home, and never say where the home is.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::PathBuf;

use crate::engine::Illegal;
use crate::term::text;
use crate::text_file::{self, Fault};

const LARGEST_FILE: u64 = 64 * 1024;

#[derive(Default)]
pub struct HostFiles {
    /// Without a home there are no files.
    home: Option<PathBuf>,
}

impl HostFiles {
    pub fn new(home: Option<PathBuf>) -> Self {
        Self { home }
    }

    pub fn exists(&self, name: &str) -> bool {
        self.path(name).is_ok_and(|path| path.exists())
    }

    /// What `folder` holds, or `None` if it cannot be listed.
    pub fn list(&self, folder: &str) -> Option<impl Iterator<Item = PathBuf>> {
        let entries = self.path(folder).and_then(fs::read_dir).ok()?;
        Some(entries.flatten().map(|entry| entry.path()))
    }

    pub fn read(&self, name: &str) -> Result<String, Illegal> {
        let refuse = |why: &str| Illegal(format!("{} {why}.", text::clean(name)));
        let mut bytes = Vec::new();
        self.path(name)
            .and_then(File::open)
            .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
            .map_err(|error| refuse(&format!("cannot be read: {}", error.kind())))?;
        if bytes.len() as u64 > LARGEST_FILE {
            return Err(refuse("is larger than 64 KB"));
        }
        text_file::decode(&bytes).map_err(|why| refuse(&format!("cannot be read: {why}")))
    }

    fn path(&self, name: &str) -> io::Result<PathBuf> {
        Ok(self.home.as_ref().ok_or(io::ErrorKind::NotFound)?.join(name))
    }
}

pub fn fault_in(name: &str, fault: &Fault) -> Illegal {
    Illegal(format!("{name}, {fault}"))
}
