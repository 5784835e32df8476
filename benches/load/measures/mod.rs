//! Each measure starts the servers that it needs, and adds its figures and ratios to the report.

pub mod archive;
pub mod connect;
pub mod crowd;
pub mod game;
pub mod idle;
mod masters;
pub mod moves;
