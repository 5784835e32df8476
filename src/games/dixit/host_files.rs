//! The decks and scripts in the tavern's home. Errors reach visitors, so they name a file by its
//! path within the home, and never say where the home is.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::PathBuf;

use crate::engine::{Illegal, option_name};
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

    /// The path of what an option calls `name` in `folder`, less its `ending`: spelt just so, or
    /// else in any case and with any spaces.
    pub fn find(&self, folder: &str, name: &str, ending: &str) -> Option<String> {
        let files =
            self.list(folder)?.filter_map(|path| path.file_name()?.to_str().map(String::from));
        let is_it = |file: &String| {
            let stem = file.strip_suffix(ending).filter(|stem| !stem.starts_with('.'));
            stem.is_some_and(|stem| option_name(stem) == option_name(name))
        };
        let exact = format!("{name}{ending}");
        let file = files.filter(is_it).min_by_key(|file| (*file != exact, file.clone()))?;
        Some(format!("{folder}/{file}"))
    }

    /// Whether [`HostFiles::read`] would refuse it for its size.
    pub fn is_too_large(&self, name: &str) -> bool {
        self.path(name).and_then(fs::metadata).is_ok_and(|file| file.len() > LARGEST_FILE)
    }

    /// What `folder` holds, or `None` if it cannot be listed.
    pub fn list(&self, folder: &str) -> Option<impl Iterator<Item = PathBuf> + use<>> {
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

    pub fn path(&self, name: &str) -> io::Result<PathBuf> {
        Ok(self.home.as_ref().ok_or(io::ErrorKind::NotFound)?.join(name))
    }
}

pub fn fault_in(name: &str, fault: &Fault) -> Illegal {
    Illegal(format!("{name}, {fault}"))
}
