//! A quick hash, by which rows, parts and pictures are known again.

use std::hash::{BuildHasher, Hash};
use std::sync::LazyLock;

use foldhash::quality::RandomState;

/// 64 bits under a seed that visitors do not know. Things with the same fingerprint count as equal.
pub fn fingerprint(value: impl Hash) -> u64 {
    static SEED: LazyLock<RandomState> = LazyLock::new(RandomState::default);
    SEED.hash_one(value)
}
