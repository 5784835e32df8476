//! The deck that is compiled in, and those that a host keeps in `decks/NAME/`.

mod folder;
mod own;

use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};
pub use own::{OwnDeck, load, names};

use super::card::{Card, parse_card};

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
    let names = FILES.files().filter_map(|file| file.path().to_str()?.strip_suffix(".svg"));
    let mut ids = Vec::from_iter(names.map(String::from));
    ids.sort_by_key(|id| number_in(id));
    ids.into_iter().map(|id| card(id).expect("a test reads every built-in card")).collect()
});

pub fn find_built_in(id: &str) -> Option<&'static Arc<Card>> {
    BUILT_IN.get(number_in(id)?.checked_sub(1)?).filter(|card| card.id == id)
}

fn number_in(id: &str) -> Option<usize> {
    id.split_once('-')?.0.parse().ok()
}
