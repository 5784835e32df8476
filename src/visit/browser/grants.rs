//! Who may fetch a host's picture: the browser that was shown it, until it leaves that table.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use parking_lot::Mutex;

use crate::term::Picture;

static GRANTED: LazyLock<Mutex<HashMap<String, Grant>>> = LazyLock::new(Mutex::default);

struct Grant {
    picture: Picture,
    /// A browser that keeps no cookies is known only by having the address.
    cookie: Option<Arc<str>>,
}

/// The addresses that one page has been given. They work until this is cleared or dropped.
#[derive(Default)]
pub struct Grants {
    cookie: Option<Arc<str>>,
    addresses: HashMap<Picture, String>,
}

impl Grants {
    pub fn new(cookie: Option<&str>) -> Self {
        Self { cookie: cookie.map(Into::into), addresses: HashMap::new() }
    }

    pub fn address_of(&mut self, picture: &Picture) -> String {
        let grant = |picture: &Picture| {
            let address = BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 16]>());
            let grant = Grant { picture: picture.clone(), cookie: self.cookie.clone() };
            GRANTED.lock().insert(address.clone(), grant);
            address
        };
        self.addresses.entry(picture.clone()).or_insert_with_key(grant).clone()
    }

    pub fn clear(&mut self) {
        for (_, address) in self.addresses.drain() {
            GRANTED.lock().remove(&address);
        }
    }
}

impl Drop for Grants {
    fn drop(&mut self) {
        self.clear();
    }
}

pub fn find(address: &str, cookie: Option<&str>) -> Option<Picture> {
    let granted = GRANTED.lock();
    let is_theirs = |grant: &&Grant| grant.cookie.is_none() || grant.cookie.as_deref() == cookie;
    granted.get(address).filter(is_theirs).map(|grant| grant.picture.clone())
}
