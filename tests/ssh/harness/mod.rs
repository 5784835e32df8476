//! Starts the built binary on a free port, and visits it through real SSH.
//!
//! Everything here blocks until its condition holds, or fails after [`PATIENCE`]. Nothing sleeps.

mod client;
pub mod photos;
mod program;
mod screen;
mod server;
mod web;

use std::time::{Duration, Instant};

pub use client::{Client, Connection, Trusting, Who, block_on};
pub use program::Program;
pub use screen::{DOWN, ENTER, ESC, LEFT, RIGHT, Screen, UP};
pub use server::{Stopped, Tavern, tavern, tavern_under};
pub use web::{Response, Socket};

pub const PATIENCE: Duration = Duration::from_secs(60);

/// For a condition that nothing announces, such as a line in the log.
#[track_caller]
pub fn eventually<T>(mut probe: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(Instant::now() < deadline, "it never came to pass");
        std::thread::sleep(Duration::from_millis(10));
    }
}
