//! Where a visitor can be. Each place fills the screen.

mod common_room;
mod fireside;
mod game;
mod gathering;
mod night;
mod seats;
mod story;

pub use common_room::CommonRoom;
pub use game::{Cue, Game, Playback, Shown};
pub use gathering::Gathering;
pub use night::Night;
pub use story::Story;
