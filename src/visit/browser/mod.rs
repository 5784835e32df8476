//! The front end for the tavern's own web page. Each message, both ways, is a line of JSON.
//!
//! It shows the screen or plain mode, and tells the page what it needs to come back after a drop.

mod changes;
mod drawn;
mod front;
mod gesture;
mod grants;
mod patches;
mod pictures;
mod pieces;
mod runs;

pub use front::{BrowserFront, Page, View, end};

/// The picture at `/pictures/ADDRESS`, if a browser with this cookie may have it.
pub fn find_picture(address: &str, cookie: Option<&str>) -> Option<crate::term::Picture> {
    pictures::find(address).or_else(|| grants::find(address, cookie))
}
