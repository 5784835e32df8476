//! The only user of russh: host keys, the accept loop, and one connection's requests.

mod connection;
mod gauge;
mod keys;
mod listen;
mod liveness;
mod proxied;
mod requests;
mod session;
mod stream;
#[cfg(test)]
mod tests;

pub use keys::{HostKeys, KeyError, KeyFile};
pub use listen::{GREETING, Server, russh_config};
pub use liveness::KEEPALIVE;
pub use session::PIECE;
