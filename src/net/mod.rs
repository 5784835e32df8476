//! What both doors share before a visit: opening a port, and one gate for their connections.

mod bind;
mod gate;
mod local_address;
pub mod proxy_header;

pub use bind::{ListenError, bind, try_bind};
pub use gate::{Gate, Ticket};
pub use local_address::local_address;
