//! The model's two files: from `--model-dir`, from the tavern's home, or else from Hugging Face.
//! Wherever they come from, they must match their checksums.

use std::path::Path;
use std::{env, fs};

use sha2::{Digest, Sha256};

use super::download::Downloader;
use crate::engine::{Finding, GameDirs, Severity};

const HUB: &str = "https://huggingface.co";
const REPOSITORY: &str = "Xenova/all-MiniLM-L6-v2";
/// A commit, so that a change to the repository's main branch does not break the download.
const REVISION: &str = "751bff37182d3f1213fa05d7196b954e230abad9";
const FOLDER_IN_HOME: &str = "models/all-MiniLM-L6-v2";

struct PinnedFile {
    /// In the repository.
    path: &'static str,
    bytes: usize,
    sha256: &'static str,
}

const TOKENIZER: PinnedFile = PinnedFile {
    path: "tokenizer.json",
    bytes: 711_661,
    sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
};

const WEIGHTS: PinnedFile = PinnedFile {
    path: "onnx/model_quantized.onnx",
    bytes: 22_972_370,
    sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
};

/// `progress` is called during a download, with the percentage done.
pub fn tokenizer_and_weights(
    dirs: &GameDirs,
    progress: &dyn Fn(usize),
) -> Result<[Vec<u8>; 2], String> {
    if let Some(folder) = &dirs.model_dir {
        return Ok([TOKENIZER.read(folder)?, WEIGHTS.read(folder)?]);
    }
    let folder = dirs.home.as_ref().ok_or("there is no home to keep it in")?.join(FOLDER_IN_HOME);
    let hub = Hub::from_environment();
    let after = |before: usize| {
        move |bytes: usize| progress((before + bytes) * 100 / (TOKENIZER.bytes + WEIGHTS.bytes))
    };
    Ok([
        TOKENIZER.get(&folder, hub.as_ref(), &after(0))?,
        WEIGHTS.get(&folder, hub.as_ref(), &after(TOKENIZER.bytes))?,
    ])
}

/// Whether the model is whole on the disk. Fetches nothing.
pub fn inspect(dirs: &GameDirs) -> Finding {
    let in_home = || dirs.home.clone().unwrap_or_default().join(FOLDER_IN_HOME);
    let folder = dirs.model_dir.clone().unwrap_or_else(in_home);
    let (severity, text) = match TOKENIZER.read(&folder).and_then(|_| WEIGHTS.read(&folder)) {
        Ok(_) => (Severity::Fine, "Dixit's language model is here.".into()),
        Err(why) if dirs.model_dir.is_some() => {
            (Severity::Warning, format!("Dixit's bots will only match words: {why}."))
        }
        Err(_) if Hub::from_environment().is_none() => (
            Severity::Warning,
            "Dixit's language model is not here, and HF_HUB_OFFLINE is set, so its bots will only \
             match words. Give a copy with --model-dir."
                .into(),
        ),
        Err(_) => (
            Severity::Fine,
            "Dixit's language model is not here yet. It is fetched (24 MB) when first wanted."
                .into(),
        ),
    };
    Finding::new("model", severity, text)
}

/// Hugging Face, or a mirror of it.
struct Hub {
    address: String,
    downloader: Downloader,
}

impl Hub {
    /// `None` if the host has turned downloads off.
    fn from_environment() -> Option<Self> {
        let is_on =
            |value: String| ["1", "on", "yes", "true"].contains(&value.to_lowercase().as_str());
        if env::var("HF_HUB_OFFLINE").is_ok_and(is_on) {
            return None;
        }
        let mirror = env::var("HF_ENDPOINT").ok().filter(|address| !address.is_empty());
        Some(Self {
            address: mirror.unwrap_or(HUB.into()),
            downloader: Downloader::from_environment(),
        })
    }

    fn url_of(&self, path: &str) -> String {
        format!("{}/{REPOSITORY}/resolve/{REVISION}/{path}", self.address.trim_end_matches('/'))
    }
}

impl PinnedFile {
    fn name(&self) -> &'static str {
        self.path.rsplit_once('/').map_or(self.path, |(_, name)| name)
    }

    /// From a folder that is flat, or laid out like the repository.
    fn read(&self, folder: &Path) -> Result<Vec<u8>, String> {
        let nested = Some(folder.join(self.path)).filter(|path| path.exists());
        let path = nested.unwrap_or_else(|| folder.join(self.name()));
        let bytes = fs::read(&path).map_err(|why| why.to_string()).and_then(|b| self.check(b));
        bytes.map_err(|why| {
            format!("{}: {why}. Copy {} of {REPOSITORY} there", path.display(), self.path)
        })
    }

    /// From `folder` if it is whole there, and else from `hub`, to be kept in `folder`.
    fn get(
        &self,
        folder: &Path,
        hub: Option<&Hub>,
        progress: &dyn Fn(usize),
    ) -> Result<Vec<u8>, String> {
        if let Ok(bytes) = self.read(folder) {
            return Ok(bytes);
        }
        let hub = hub.ok_or("HF_HUB_OFFLINE is set. Give a copy with --model-dir")?;
        let url = hub.url_of(self.path);
        tracing::info!("fetching {url} ({} bytes)", self.bytes);
        let bytes = hub.downloader.get(&url, self.bytes, progress).map_err(|why| why.to_string());
        let bytes = bytes
            .and_then(|bytes| self.check(bytes))
            .map_err(|why| format!("{url}: {why}. Give a copy with --model-dir"))?;
        let part = folder.join(format!("{}.part", self.name()));
        let kept = fs::create_dir_all(folder)
            .and_then(|()| fs::write(&part, &bytes))
            .and_then(|()| fs::rename(&part, folder.join(self.name())));
        if let Err(why) = kept {
            tracing::warn!("cannot keep {}, so it will be fetched again: {why}", part.display());
        }
        Ok(bytes)
    }

    fn check(&self, bytes: Vec<u8>) -> Result<Vec<u8>, String> {
        let sum: String = Sha256::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect();
        match bytes.len() {
            size if size != self.bytes => Err(format!("it has {size} bytes, not {}", self.bytes)),
            _ if sum != self.sha256 => Err(format!("its checksum is {sum}, not {}", self.sha256)),
            _ => Ok(bytes),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::super::download::mock::{Server, answer, at_once};
    use super::*;

    const ABC: PinnedFile = PinnedFile {
        path: "onnx/abc",
        bytes: 3,
        sha256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
    };

    fn get(folder: &Path, server: &Server, progress: &dyn Fn(usize)) -> Result<Vec<u8>, String> {
        ABC.get(folder, Some(&Hub { address: server.url.clone(), downloader: at_once() }), progress)
    }

    #[test]
    fn a_file_is_fetched_once_at_its_revision_and_replaces_a_broken_copy() {
        let (folder, heard) = (tempfile::tempdir().unwrap(), Cell::new(0));
        fs::write(folder.path().join("abc"), "ab").unwrap();
        let server = Server::answering([answer("200 OK", 3, "abc")]);
        let fetched = get(folder.path(), &server, &|bytes| heard.set(bytes));
        assert_eq!((fetched.unwrap(), heard.get()), (b"abc".to_vec(), 3));
        assert!(server.requests()[0].contains(&format!("/resolve/{REVISION}/onnx/abc ")));
        assert_eq!(ABC.get(folder.path(), None, &drop).unwrap(), b"abc");
    }

    #[test]
    fn a_bad_download_is_named_and_leaves_nothing_behind() {
        for (answer, fault) in [
            (answer("200 OK", 3, "ab"), "onnx/abc: "),
            (answer("200 OK", 2, "ab"), "ended after 2 of 3 bytes"),
            (answer("200 OK", 6, "abcdef"), "has 4 bytes, not 3"),
            (answer("200 OK", 3, "abd"), "checksum"),
            (answer("403 Forbidden", 0, ""), "403"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let why = get(folder.path(), &Server::answering([answer]), &drop).unwrap_err();
            assert!(why.contains(fault) && why.contains("--model-dir"), "{why}");
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
        }
    }

    #[test]
    fn a_copy_may_be_flat_or_laid_out_like_the_repository() {
        for path in ["abc", "onnx/abc"] {
            let folder = tempfile::tempdir().unwrap();
            assert!(ABC.read(folder.path()).unwrap_err().contains("Copy onnx/abc"));
            fs::create_dir(folder.path().join("onnx")).unwrap();
            fs::write(folder.path().join(path), "abc").unwrap();
            assert_eq!(ABC.read(folder.path()).unwrap(), b"abc");
        }
    }
}
