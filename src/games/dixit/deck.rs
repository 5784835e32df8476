//! The deck that is compiled in, and those that a host keeps in `decks/NAME/`.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};

use super::card::{Card, parse_card};
use super::host_files::{HostFiles, fault_in};
use crate::engine::Illegal;
use crate::term::{check_svg, text};

/// At least three hands. There is an upper limit because a host's deck is stored with every game.
const SIZES: std::ops::RangeInclusive<usize> = 18..=300;
/// Kept small because a host's picture is sent and stored with every view that holds it.
const LARGEST_PICTURE: usize = 16 * 1024;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/dixit");

/// The built-in deck of a stored game that does not say how large its deck is.
pub const FIRST_EDITION: usize = 84;

/// In the order of the numbers with which their ids begin. A constant and not a resource, because
/// views and stored games name these cards by id alone. So cards are only ever added, at the end.
pub static BUILT_IN: LazyLock<Vec<Arc<Card>>> = LazyLock::new(|| {
    let text = |name: String| FILES.get_file(name).and_then(|file| file.contents_utf8());
    let card = |id: String| {
        let words = parse_card(text(format!("{id}.toml"))?).ok()?;
        Some(Arc::new(Card { picture: text(format!("{id}.svg"))?.into(), id, ..words }))
    };
    let mut ids = Vec::from_iter(ids_among(FILES.files().map(|file| file.path())));
    ids.sort_by_key(|id| number_in(id));
    ids.into_iter().map(|id| card(id).expect("a test reads every built-in card")).collect()
});

pub fn find_built_in(id: &str) -> Option<&'static Arc<Card>> {
    BUILT_IN.get(number_in(id)?.checked_sub(1)?).filter(|card| card.id == id)
}

fn number_in(id: &str) -> Option<usize> {
    id.split_once('-')?.0.parse().ok()
}

/// The host's deck `name`, in the order of its ids.
pub fn load(name: &str, files: &HostFiles) -> Result<Vec<Arc<Card>>, Illegal> {
    let folder = format!("decks/{name}");
    let missing = || Illegal(format!("There is no folder {folder} in the tavern's home."));
    let ids = ids_among(files.list(&folder).ok_or_else(missing)?);
    if ids.len() > *SIZES.end() {
        return Err(wrong_size(&folder, ids.len()));
    }
    let cards: Vec<_> =
        ids.into_iter().map(|id| read_card(files, &folder, id)).collect::<Result<_, _>>()?;
    if SIZES.contains(&cards.len()) { Ok(cards) } else { Err(wrong_size(&folder, cards.len())) }
}

fn wrong_size(folder: &str, cards: usize) -> Illegal {
    Illegal(format!(
        "A deck has {} to {} cards, each a NAME.svg and a NAME.toml. {folder} has {cards}.",
        SIZES.start(),
        SIZES.end()
    ))
}

/// A card is listed if either of its two files is there, so that a missing one is reported.
fn ids_among(paths: impl Iterator<Item = impl AsRef<Path>>) -> BTreeSet<String> {
    let id = |path: &Path| {
        let is_card = path.extension().is_some_and(|kind| kind == "svg" || kind == "toml");
        let stem = path.file_stem()?.to_string_lossy();
        (is_card && !stem.starts_with('.')).then(|| stem.into_owned())
    };
    paths.filter_map(|path| id(path.as_ref())).collect()
}

fn read_card(files: &HostFiles, folder: &str, id: String) -> Result<Arc<Card>, Illegal> {
    let [words, picture] = ["toml", "svg"].map(|kind| format!("{folder}/{id}.{kind}"));
    if !id.chars().all(|letter| letter.is_alphanumeric() || "-_.".contains(letter)) {
        let name = text::clean(&picture);
        return Err(Illegal(format!("{name}: name a card with letters, digits, - and _.")));
    }
    let card = parse_card(&files.read(&words)?).map_err(|fault| fault_in(&words, &fault))?;
    let svg = files.read(&picture)?;
    check_picture(&svg)
        .map_err(|why| Illegal(format!("{picture} cannot be drawn: {}.", text::clean(&why))))?;
    Ok(Arc::new(Card { id, picture: with_namespace(svg), ..card }))
}

/// Refuses images and text, which the renderer would leave out without a word.
fn check_picture(svg: &str) -> Result<(), String> {
    if svg.len() > LARGEST_PICTURE {
        Err("it is larger than 16 KB, where about 1 KB shows all that a terminal can".into())
    } else if svg.contains("<image") {
        Err("it has an <image>, and a picture can load no file or address".into())
    } else if svg.contains("<text") {
        Err("it has <text>, and there are no fonts. Turn the letters into paths".into())
    } else {
        check_svg(svg)
    }
}

/// Our renderer draws an SVG that does not name its namespace, but a browser does not.
fn with_namespace(svg: String) -> String {
    const NAMESPACE: &str = "http://www.w3.org/2000/svg";
    if svg.contains(NAMESPACE) {
        svg
    } else {
        svg.replacen("<svg", &format!("<svg xmlns=\"{NAMESPACE}\""), 1)
    }
}
