//! The front end for the tavern's own web page. Each message, both ways, is a line of JSON.
//!
//! It shows the screen or plain mode, and tells the page what it needs to come back after a drop.

mod drawn;
mod front;
mod gesture;
mod pictures;
mod pieces;

pub use front::{BrowserFront, Page, View, end};
pub use pictures::find as find_picture;
