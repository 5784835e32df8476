//! Whether a server holds a home, and where it listens. It says so in the file that it has locked,
//! since flags may have overruled its settings.

use std::fs::{self, File, TryLockError};
use std::net::SocketAddr;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::opening::lock_file;

/// No address is known of release 0.1.0, or on Windows, where a locked file cannot be read.
#[derive(Default, Serialize, Deserialize)]
pub struct Serving {
    pub ssh: Option<SocketAddr>,
    pub web: Option<SocketAddr>,
    pub proxied: Option<SocketAddr>,
}

impl Serving {
    /// For the server that holds `home`. It serves just as well if this fails.
    pub fn announce(&self, home: &Path) {
        let _ = serde_json::to_vec(self).map(|note| fs::write(lock_file(home), note));
    }

    /// `None` if no server holds `home`.
    pub fn find(home: &Path) -> Option<Self> {
        let path = lock_file(home);
        let attempt = File::open(&path).ok()?.try_lock_shared();
        matches!(attempt, Err(TryLockError::WouldBlock)).then(|| {
            serde_json::from_slice(&fs::read(path).unwrap_or_default()).unwrap_or_default()
        })
    }
}
