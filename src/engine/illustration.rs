//! The pictures that a game names, and that others keep and draw.

use serde::{Deserialize, Serialize};

/// A photograph of the host's. It is too large for a view, so a game only refers to it.
#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum PhotoRef {
    /// A path within the tavern's home. A table stores the file before it deals.
    File { file: String },
    /// The hash under which it is stored.
    Stored(String),
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Illustration {
    /// An SVG of the game's own, which fills a square.
    Square(String),
    /// An SVG of the host's, of any shape and perhaps with no background.
    Drawing(String),
    Photo(PhotoRef),
}
