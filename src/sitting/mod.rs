//! A game with its type erased.

#[cfg(test)]
pub mod conformance;
