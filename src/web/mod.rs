//! The door for browsers, and the only user of axum: pages, pictures and WebSockets.

mod assets;
mod caller;
mod connection;
mod entering;
mod page;
mod routes;
mod socket;

pub use connection::serve;
