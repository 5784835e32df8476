//! What a game is handed from outside: the host's files, and anything that is loaded from them.

use std::path::PathBuf;

/// Where the host keeps files for games.
#[derive(Clone, Debug, Default)]
pub struct GameDirs {
    /// The tavern's home. Without one, a game reads and fetches nothing.
    pub home: Option<PathBuf>,
    /// `--model-dir`.
    pub model_dir: Option<PathBuf>,
}

/// Made once for a tavern, and shared by all its tables. Most games need none, and use `()`.
pub trait Resources: Send + Sync + 'static {
    /// Returns at once. Slow work belongs in [`Listing::prepare`](super::Listing::prepare).
    fn new(dirs: &GameDirs) -> Self;
}

impl Resources for () {
    fn new(_: &GameDirs) {}
}
