//! Each measure starts the servers that it needs, and adds its figures and ratios to the report.

pub mod archive;
mod busy;
pub mod connect;
pub mod game;
pub mod idle;
pub mod instructions;
pub mod load;
mod masters;
pub mod moves;
pub mod slow_line;
