//! The tavern's own pictures that browsers have been told of, by their addresses.
//!
//! An address is a hash of the picture and of a secret salt. Without the salt, anyone could hash a
//! public deck and ask which of its cards are known here, and so which are in somebody's hand.

use std::collections::HashMap;
use std::sync::LazyLock;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use parking_lot::Mutex;
use sha2::{Digest, Sha256};

use crate::term::Picture;

/// A generation is retired once it holds this many bytes. The one before it is still served.
const GENERATION_BYTES: usize = 16 << 20;
/// About what it takes to keep any picture at all.
const OVERHEAD: usize = 200;

static PICTURES: LazyLock<Mutex<Pictures>> = LazyLock::new(Mutex::default);

#[derive(Default)]
struct Pictures {
    current: Generation,
    retired: Generation,
}

/// Each has a salt of its own, so an address that was learnt earlier says nothing of later games.
struct Generation {
    salt: [u8; 16],
    by_address: HashMap<String, Picture>,
    addresses: HashMap<Picture, String>,
    bytes: usize,
}

impl Default for Generation {
    fn default() -> Self {
        Self {
            salt: rand::random(),
            by_address: HashMap::new(),
            addresses: HashMap::new(),
            bytes: 0,
        }
    }
}

impl Pictures {
    fn add(&mut self, picture: &Picture) -> String {
        if self.current.bytes > GENERATION_BYTES {
            self.retired = std::mem::take(&mut self.current);
        }
        let Generation { salt, by_address, addresses, bytes } = &mut self.current;
        let new_address = |picture: &Picture| {
            let hash = Sha256::new().chain_update(salt).chain_update(picture.bytes()).finalize();
            let address = BASE64_URL_SAFE_NO_PAD.encode(&hash[..12]);
            by_address.insert(address.clone(), picture.clone());
            *bytes += picture.bytes().len() + OVERHEAD;
            address
        };
        addresses.entry(picture.clone()).or_insert_with_key(new_address).clone()
    }

    fn find(&self, address: &str) -> Option<Picture> {
        [&self.current, &self.retired].iter().find_map(|it| it.by_address.get(address)).cloned()
    }
}

/// Makes the picture known, and returns the last part of its path under `/pictures/`.
pub fn address_of(picture: &Picture) -> String {
    PICTURES.lock().add(picture)
}

pub fn find(address: &str) -> Option<Picture> {
    PICTURES.lock().find(address)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_outlives_one_generation_and_says_nothing_after_that() {
        let (mut pictures, card) = (Pictures::default(), Picture::of("<svg/>"));
        let address = pictures.add(&card);
        assert_eq!(pictures.add(&card), address);
        assert_ne!(Pictures::default().add(&card), address);
        for is_served in [true, false] {
            pictures.current.bytes += GENERATION_BYTES;
            assert_ne!(pictures.add(&card), address);
            assert_eq!(pictures.find(&address).is_some(), is_served);
        }
    }
}
