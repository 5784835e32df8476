//! The runs that `docs/evidence.md` reports.

mod audit;
mod disk;
mod ratings;
mod restore;
mod siege;
mod soak;
mod traveler;

use crate::harness::Tavern;

/// A line of `/proc/PID/status`, such as `VmRSS`, in megabytes.
fn megabytes(tavern: &Tavern, figure: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", tavern.pid())).unwrap();
    let line = status.lines().find(|line| line.starts_with(figure)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() / 1024.0
}
