//! Reads a host's deck, and notes all that is wrong with it. No photograph is decoded here.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::super::card::{Card, parse_card};
use super::super::host_files::{HostFiles, fault_in};
use super::folder::{Folder, folded, id_of, stem, tidy};
use crate::engine::{Illegal, PhotoRef, count_of, list, option_name};
use crate::picture_file::{Kind, cannot_be_shown, clean_svg};

/// At least three hands. There is an upper limit because a deck's words are stored with every game.
const SIZES: RangeInclusive<usize> = 18..=300;
/// Past this many files a folder is not a deck, and none of them is opened.
const MOST_FILES: usize = 10 * *SIZES.end();
/// An SVG is sent and stored with every view that holds it, so a larger one becomes a photograph.
const LARGEST_DRAWING: usize = 16 * 1024;

#[derive(Default)]
pub struct OwnDeck {
    /// Its path within the home.
    pub folder: String,
    /// In the order of their ids. Only those without a fault.
    pub cards: Vec<Card>,
    /// The paths of all the files that a table would store as photographs.
    pub photos: Vec<String>,
    pub faults: Vec<Illegal>,
    pub warnings: Vec<String>,
}

/// The host's deck `name`, in the order of its ids.
pub fn load(name: &str, files: &HostFiles) -> Result<Vec<Arc<Card>>, Illegal> {
    let OwnDeck { cards, faults, .. } = OwnDeck::read(name, files);
    match faults.as_slice() {
        [] => Ok(cards.into_iter().map(Arc::new).collect()),
        [only] => Err(only.clone()),
        [first, ..] => Err(Illegal(format!(
            "{first} To see all {} faults, the host can run: tavern deck {}",
            faults.len(),
            option_name(name)
        ))),
    }
}

/// The name of each deck's folder.
pub fn names(files: &HostFiles) -> Vec<String> {
    let folders = files.list("decks").map(Folder::of).unwrap_or_default().folders;
    let mut names = Vec::from_iter(folders.iter().map(|name| tidy(name)));
    names.retain(|name| !option_name(name).is_empty());
    names.sort_by_key(|name| option_name(name));
    names.dedup_by_key(|name| option_name(name));
    names
}

impl OwnDeck {
    pub fn read(name: &str, files: &HostFiles) -> Self {
        let path = files.find("decks", name, "").unwrap_or_else(|| format!("decks/{name}"));
        let mut deck = Self { folder: path, ..Self::default() };
        match files.list(&deck.folder).map(Folder::of) {
            None => deck.faults.push(deck.missing(files)),
            Some(folder) if folder.pictures.len().max(folder.words.len()) > MOST_FILES => {
                deck.check_size(folder.pictures.len());
            }
            Some(folder) if deck.read_pairs(&folder, files) => {}
            Some(folder) => deck.read_all(&folder, files),
        }
        deck.cards.sort_by(|one, other| one.id.cmp(&other.id));
        deck
    }

    /// A whole deck of small SVGs, each with all its words, is those cards and no others. Such
    /// folders hold previews and sketches too, and scripts count their cards by number.
    fn read_pairs(&mut self, folder: &Folder, files: &HostFiles) -> bool {
        let pairs = folder.drawings_in_pairs().filter(|pairs| SIZES.contains(&pairs.len()));
        let whole = |name: &String| {
            let words = self.words(&format!("{}.toml", stem(name)), files).ok()?;
            let is_whole =
                !(words.caption.is_empty() || words.tags.is_empty() || words.clues.is_empty());
            let picture = self.drawing(name, files).ok()??;
            is_whole.then(|| Card { id: id_of(name), picture, ..words })
        };
        let Some(cards) = pairs.and_then(|pairs| pairs.into_iter().map(whole).collect()) else {
            return false;
        };
        self.cards = cards;
        if let others @ 1.. = folder.pictures.len() - self.cards.len() {
            self.warnings.push(format!(
                "The SVGs in {} are a whole deck with their .toml files, which leaves out {}. \
                 To play with every picture, give any one of those a .toml, even an empty one.",
                tidy(&self.folder),
                count_of(others as u32, "other picture", "other pictures")
            ));
        }
        true
    }

    fn read_all(&mut self, folder: &Folder, files: &HostFiles) {
        let kind_of = |name: &String| Kind::of(&files.path(&self.path(name)).map_err(|_| "")?);
        let mut pictures = Vec::from_iter(folder.pictures.iter().map(|it| (it, kind_of(it))));
        // A HEIC or a raw file beside its JPEG is the same picture.
        let shown = pictures.iter().filter(|(_, kind)| kind.is_ok());
        let shown = Vec::from_iter(shown.map(|(name, _)| folded(stem(name))));
        pictures.retain(|(name, kind)| kind.is_ok() || !shown.contains(&folded(stem(name))));
        if pictures.len() > *SIZES.end() {
            return self.check_size(pictures.len());
        }
        let ids = Vec::from_iter(pictures.iter().map(|(name, _)| id_of(name)));
        let words = Vec::from_iter(pictures.iter().map(|(name, _)| folder.words_for(name)));
        for (((name, kind), id), words) in pictures.into_iter().zip(&ids).zip(&words) {
            let is_shared = id.is_empty() || ids.iter().filter(|other| *other == id).count() > 1;
            let id = if is_shared { tidy(name) } else { id.clone() };
            let picture = self.picture(name, kind, files);
            let words = words.map_or(Ok(Card::default()), |words| self.words(words, files));
            match (picture, words) {
                _ if self.cards.iter().any(|card| card.id == id) => {
                    self.refuse(name, "another file has a name that reads the same. Rename one");
                }
                (Ok(Card { picture, photo, .. }), Ok(words)) => {
                    self.cards.push(Card { id, picture, photo, ..words });
                }
                (picture, words) => {
                    self.faults.extend(picture.err().into_iter().chain(words.err()))
                }
            }
        }
        for name in &folder.misnamed {
            self.refuse(name, "its name is not UTF-8. Rename it");
        }
        for name in folder.words.iter().filter(|name| !words.contains(&Some(name))) {
            let path = tidy(&self.path(name));
            self.faults
                .push(Illegal(format!("{path} has no picture of its name. Rename or remove it.")));
        }
        self.check_size(ids.len() + folder.misnamed.len());
        if !folder.folders.is_empty() {
            let names = list(folder.folders.iter().map(|name| tidy(name)), "and");
            let warning = format!("Folders within a deck are not looked into: {names}.");
            match self.faults.last_mut().filter(|_| ids.len() < *SIZES.start()) {
                Some(Illegal(too_few)) => *too_few += &format!(" {warning}"),
                None => self.warnings.push(warning),
            }
        }
    }

    /// A card with only its picture.
    fn picture(
        &mut self,
        name: &str,
        kind: Result<Kind, String>,
        files: &HostFiles,
    ) -> Result<Card, Illegal> {
        let file = self.path(name);
        if kind.map_err(|why| cannot_be_shown(&file, &why))? == Kind::Svg
            && let Some(picture) = self.drawing(name, files)?
        {
            return Ok(Card { picture, ..Card::default() });
        }
        self.photos.push(file.clone());
        Ok(Card { photo: Some(PhotoRef::File { file }), ..Card::default() })
    }

    /// `None` for an SVG that is too large to be in a view.
    fn drawing(&self, name: &str, files: &HostFiles) -> Result<Option<String>, Illegal> {
        let path = self.path(name);
        if files.is_too_large(&path) {
            return Ok(None);
        }
        let source = files.read(&path)?;
        let svg = clean_svg(&source).map_err(|why| cannot_be_shown(&path, &why))?;
        Ok((source.len().min(svg.len()) <= LARGEST_DRAWING).then_some(svg))
    }

    fn words(&self, name: &str, files: &HostFiles) -> Result<Card, Illegal> {
        let path = self.path(name);
        parse_card(&files.read(&path)?).map_err(|fault| fault_in(&tidy(&path), &fault))
    }

    fn check_size(&mut self, pictures: usize) {
        if !SIZES.contains(&pictures) {
            let (least, most, folder) = (SIZES.start(), SIZES.end(), tidy(&self.folder));
            self.faults.push(Illegal(format!(
                "A deck has {least} to {most} cards, each a JPEG, PNG, WebP or SVG. \
                 {folder} has {pictures}."
            )));
        }
    }

    fn missing(&self, files: &HostFiles) -> Illegal {
        let folder = tidy(&self.folder);
        if files.exists(&self.folder) {
            return Illegal(format!(
                "{folder} cannot be listed. It must be a folder that the tavern may read."
            ));
        }
        // No list of decks and no guess, which could name the deck of a blind study.
        Illegal(format!("There is no folder {folder} in the tavern's home."))
    }

    fn refuse(&mut self, name: &str, why: &str) {
        self.faults.push(cannot_be_shown(&self.path(name), why));
    }

    fn path(&self, name: &str) -> String {
        format!("{}/{name}", self.folder)
    }
}
