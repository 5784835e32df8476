//! The only user of russh: host keys, the accept loop, and one connection's requests.

mod connection;
mod keys;
mod listen;
mod requests;
mod session;
#[cfg(test)]
mod tests;

pub use keys::{HostKeys, KeyError};
pub use listen::{russh_config, serve};
