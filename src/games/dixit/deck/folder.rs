//! Sorts the files of a deck's folder into pictures, their words, and the rest.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use crate::picture_file::is_named_like_a_picture;
use crate::term::text;

/// Names of files, each list in their order. Hidden ones, such as a Mac's `._name`, are in none.
#[derive(Default)]
pub struct Folder {
    pub pictures: Vec<String>,
    pub words: Vec<String>,
    pub folders: Vec<String>,
    /// Pictures whose names are not Unicode, as nearly as they can be written.
    pub misnamed: Vec<String>,
}

impl Folder {
    pub fn of(paths: impl Iterator<Item = impl AsRef<Path>>) -> Self {
        let mut paths = Vec::from_iter(paths.map(|path| path.as_ref().to_owned()));
        paths.sort();
        let mut folder = Self::default();
        for path in paths {
            let file = path.file_name().unwrap_or_default();
            let name = file.to_string_lossy().into_owned();
            let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
            let list = match extension {
                _ if name.starts_with('.') => continue,
                _ if path.is_dir() => &mut folder.folders,
                // To open a pipe would be to wait for ever. A broken link is reported.
                _ if path.exists() && !path.is_file() => continue,
                _ if extension.eq_ignore_ascii_case("toml") => &mut folder.words,
                _ if !is_named_like_a_picture(extension) => continue,
                _ if file.to_str().is_none() => &mut folder.misnamed,
                _ => &mut folder.pictures,
            };
            list.push(name);
        }
        folder
    }

    /// For `a.jpg`, `a.jpg.toml` or else `a.toml`: spelt alike, or else in any case and with accents
    /// composed either way.
    pub fn words_for(&self, picture: &str) -> Option<&String> {
        let find = |wanted: &str| {
            let exact = self.words.iter().find(|words| stem(words) == wanted);
            let wanted = folded(wanted);
            exact.or_else(|| self.words.iter().find(|words| folded(stem(words)) == wanted))
        };
        // In a deck of pairs, `a.svg.toml` is the other half of `a.svg.svg`.
        let is_spoken_for =
            |words: &&String| self.pictures.iter().any(|it| stem(it) == stem(words));
        find(picture).filter(|words| !is_spoken_for(words)).or_else(|| find(stem(picture)))
    }

    /// The SVGs, if each has a plain name and a `.toml` spelt just so, and no `.toml` is over.
    pub fn drawings_in_pairs(&self) -> Option<Vec<&String>> {
        let drawings = Vec::from_iter(self.pictures.iter().filter(|name| name.ends_with(".svg")));
        let words = Vec::from_iter(self.words.iter().filter_map(|it| it.strip_suffix(".toml")));
        let is_paired = |name: &&String| is_plain(name) && words.contains(&stem(name));
        (drawings.len() == words.len() && drawings.iter().all(is_paired)).then_some(drawings)
    }
}

pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub fn folded(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.to_lowercase().nfc().collect() }
}

fn is_plain(name: &str) -> bool {
    name.chars().all(|letter| letter.is_alphanumeric() || "-_.".contains(letter))
}

/// The name without its ending, as a host would type it in a script. Scripts already name the
/// plainly named SVGs, so those are taken letter for letter.
pub fn id_of(name: &str) -> String {
    if name.ends_with(".svg") && is_plain(name) { stem(name).into() } else { tidy(stem(name)) }
}

pub fn tidy(name: &str) -> String {
    text::clean(&String::from_iter(name.nfc()))
}
