//! The host's keys: made on first start, and never overwritten.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::RsaKeypair;
use russh::keys::{Algorithm, EcdsaCurve, HashAlg, PrivateKey};

use crate::text_file;

#[derive(Debug, thiserror::Error)]
pub enum KeyError {
    #[error(
        "The host key {0} is damaged ({1}). Restore it from a backup, or move it away to get a new one."
    )]
    Damaged(PathBuf, String),
    #[error(
        "Cannot use the host key {0}: {1}. Check who owns it and its folder, or give another --home."
    )]
    Unusable(PathBuf, io::Error),
}

/// Enough for the few old clients that need RSA. A larger key would take seconds to make, and let
/// any stranger ask for a signature that holds up other visitors' keys.
const RSA_BITS: usize = 2048;

/// Ed25519 first, and then ECDSA and RSA for clients that lack it.
pub struct HostKeys(pub Vec<PrivateKey>);

/// Where one host key is kept.
pub struct KeyFile {
    pub path: PathBuf,
    /// A home whose keys/ is read-only may have no RSA key, and must still open.
    pub is_needed: bool,
    kind: Algorithm,
}

impl HostKeys {
    pub fn load(home: &Path) -> Result<Self, KeyError> {
        let mut keys = Vec::new();
        for file in KeyFile::all(home) {
            match file.read_or_make() {
                Ok(key) => keys.push(key),
                Err(fault) if file.is_needed => return Err(fault),
                Err(fault) => tracing::warn!("clients that know only RSA cannot come in. {fault}"),
            }
        }
        Ok(Self(keys))
    }

    pub fn fingerprint(&self) -> String {
        self.0[0].fingerprint(HashAlg::Sha256).to_string()
    }
}

impl KeyFile {
    pub fn all(home: &Path) -> [Self; 3] {
        [
            ("ed25519", Algorithm::Ed25519, true),
            ("ecdsa", Algorithm::Ecdsa { curve: EcdsaCurve::NistP256 }, true),
            ("rsa", Algorithm::Rsa { hash: None }, false),
        ]
        .map(|(name, kind, is_needed)| Self {
            path: home.join(format!("keys/ssh_host_{name}_key")),
            is_needed,
            kind,
        })
    }

    pub fn is_missing(&self) -> bool {
        self.path.symlink_metadata().is_err_and(|fault| fault.kind() == io::ErrorKind::NotFound)
    }

    pub fn read(&self) -> Result<PrivateKey, KeyError> {
        let damaged = |why: &str| KeyError::Damaged(self.path.clone(), why.into());
        let text = text_file::read_keys(&self.path).map_err(|fault| self.unusable(fault))?;
        match PrivateKey::from_openssh(text.trim()) {
            Ok(key) if key.is_encrypted() => Err(damaged("it has a passphrase")),
            Ok(key) => Ok(key),
            Err(_) => Err(damaged("it is not an OpenSSH private key")),
        }
    }

    fn read_or_make(&self) -> Result<PrivateKey, KeyError> {
        if self.is_missing() {
            make(&self.path, self.kind.clone()).map_err(|fault| self.unusable(fault))?;
        }
        self.read()
    }

    fn unusable(&self, fault: io::Error) -> KeyError {
        KeyError::Unusable(self.path.clone(), fault)
    }
}

/// The key gets its name only once it is whole, so a crash leaves no half of one.
fn make(path: &Path, kind: Algorithm) -> io::Result<()> {
    let key = match kind {
        Algorithm::Rsa { .. } => {
            RsaKeypair::random(&mut rand::rng(), RSA_BITS).map(PrivateKey::from)
        }
        _ => PrivateKey::random(&mut rand::rng(), kind),
    };
    let text = key.and_then(|key| key.to_openssh(LineEnding::LF)).map_err(io::Error::other)?;
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder)?;
    let partial = path.with_extension("partial");
    // If one is left from a crash and cannot be removed, making it anew fails below.
    let _ = std::fs::remove_file(&partial);
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.write(true).create_new(true).open(&partial)?;
    file.write_all(text.as_bytes())?;
    file.sync_all()?;
    drop(file);
    std::fs::rename(&partial, path)?;
    // The name too must outlast a power cut. Not every system can sync a folder.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
