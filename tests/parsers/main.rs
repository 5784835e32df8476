//! The fuzz targets' checks, on seeded slips of their seeds. What the fuzzer finds is added here.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod promises;

use include_dir::{Dir, include_dir};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

static SEEDS: Dir = include_dir!("$CARGO_MANIFEST_DIR/tests/parsers/seeds");
const SCRIPT: &[u8] = include_bytes!("../../src/games/dixit/script/study.toml");
const CARD: &[u8] = include_bytes!("../../assets/dixit/01-lighthouse-snail.toml");

fn seeds(target: &str) -> Vec<&'static [u8]> {
    let files = SEEDS.files().filter(|file| file.path().to_str().unwrap().starts_with(target));
    files.map(|file| file.contents()).collect()
}

/// One of `seeds`, with a few bytes here and there replaced by others.
fn slips(seeds: Vec<&'static [u8]>) -> impl Strategy<Value = Vec<u8>> {
    let awkward =
        ["", " ", "\n", "0", "-1", "256", "99999999999999999999", "=", "\"", "İ", "\x1b["];
    let new = prop_oneof![
        select(awkward.to_vec()).prop_map(Vec::from),
        any::<char>().prop_map(|letter| letter.to_string().into_bytes()),
        any::<u8>().prop_map(|byte| vec![byte]),
    ];
    let slips = prop::collection::vec((any::<Index>(), 0..3usize, new), 0..4);
    (select(seeds), slips).prop_map(|(seed, slips)| {
        let mut bytes = seed.to_vec();
        for (at, cut, new) in slips {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + cut), new);
        }
        bytes
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn keys(bytes in slips(seeds("keys"))) {
        promises::keys(&bytes);
    }

    #[test]
    fn words(bytes in slips(seeds("words"))) {
        promises::words(&bytes);
    }

    #[test]
    fn json(bytes in slips(seeds("json"))) {
        promises::json(&bytes);
    }

    #[test]
    fn scripts(bytes in slips(vec![SCRIPT])) {
        promises::scripts(&bytes);
    }

    #[test]
    fn cards(bytes in slips(vec![CARD])) {
        promises::cards(&bytes);
    }
}
