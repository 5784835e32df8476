//! Where a visitor can be. Each place fills the screen.

mod common_room;
mod fireside;
mod game;
mod gathering;
mod seats;
mod story;

pub use common_room::CommonRoom;
pub use game::{Cue, Game, Playback, Shown};
pub use gathering::Gathering;
pub use story::Story;
