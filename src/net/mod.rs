//! What both doors share before a visit: opening a port, and one gate for their connections.

mod bind;
mod gate;

pub use bind::{ListenError, bind};
pub use gate::{Gate, Ticket};
