//! The only user of russh: host keys, the accept loop, and one connection's requests.

mod connection;
mod gauge;
mod keys;
mod listen;
mod liveness;
mod requests;
mod session;
mod stream;
#[cfg(test)]
mod tests;

pub use keys::{HostKeys, KeyError};
pub use listen::{russh_config, serve};
pub use liveness::KEEPALIVE;
