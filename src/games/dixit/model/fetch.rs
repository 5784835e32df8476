//! The model's two files: from `--model-dir`, from the tavern's home, or else from Hugging Face.
//! Wherever they come from, only the bytes that the checksums pin are taken.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs};

use sha2::{Digest, Sha256};
use ureq::tls::{RootCerts, TlsConfig};

use crate::engine::GameDirs;

const HUB: &str = "https://huggingface.co";
const REPOSITORY: &str = "Xenova/all-MiniLM-L6-v2";
const IN_HOME: &str = "models/all-MiniLM-L6-v2";

struct Pinned {
    /// In the repository.
    path: &'static str,
    bytes: usize,
    sha256: &'static str,
}

const TOKENIZER: Pinned = Pinned {
    path: "tokenizer.json",
    bytes: 711_661,
    sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
};

const WEIGHTS: Pinned = Pinned {
    path: "onnx/model_quantized.onnx",
    bytes: 22_972_370,
    sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
};

/// The tokenizer and the weights. `progress` hears of a download, in percent.
pub fn files(dirs: &GameDirs, progress: &dyn Fn(usize)) -> Result<[Vec<u8>; 2], String> {
    if let Some(folder) = &dirs.model_dir {
        return Ok([TOKENIZER.read(folder)?, WEIGHTS.read(folder)?]);
    }
    let folder = dirs.home.as_ref().ok_or("there is no home to keep it in")?.join(IN_HOME);
    let is_on = |value: String| ["1", "on", "yes", "true"].contains(&value.to_lowercase().as_str());
    let hub = env::var("HF_ENDPOINT").ok().filter(|hub| !hub.is_empty()).unwrap_or(HUB.into());
    let hub = Some(hub.as_str()).filter(|_| !env::var("HF_HUB_OFFLINE").is_ok_and(is_on));
    let after = |before: usize| {
        move |bytes: usize| progress((before + bytes) * 100 / (TOKENIZER.bytes + WEIGHTS.bytes))
    };
    Ok([
        TOKENIZER.get(&folder, hub, &after(0))?,
        WEIGHTS.get(&folder, hub, &after(TOKENIZER.bytes))?,
    ])
}

impl Pinned {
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
        hub: Option<&str>,
        progress: &dyn Fn(usize),
    ) -> Result<Vec<u8>, String> {
        if let Ok(bytes) = self.read(folder) {
            return Ok(bytes);
        }
        let hub = hub.ok_or("HF_HUB_OFFLINE is set. Give a copy with --model-dir")?;
        let url = format!("{}/{REPOSITORY}/resolve/main/{}", hub.trim_end_matches('/'), self.path);
        tracing::info!("fetching {url} ({} bytes)", self.bytes);
        let bytes = self.download(&url, progress).map_err(|why| why.to_string());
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

    /// The agent takes its proxy from the environment.
    #[expect(deprecated, reason = "ring lacks post-quantum secrecy, and these files are public")]
    fn download(&self, url: &str, progress: &dyn Fn(usize)) -> Result<Vec<u8>, ureq::Error> {
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let config = ureq::Agent::config_builder()
            .tls_config(tls.build())
            .timeout_connect(Some(Duration::from_secs(30)))
            .timeout_recv_response(Some(Duration::from_secs(300)))
            .timeout_global(Some(Duration::from_secs(1800)));
        progress(0);
        // RFC 9110, 12.5.3: without this header a server may compress as it likes.
        let request = config.build().new_agent().get(url).header("accept-encoding", "identity");
        let response = request.call()?;
        let mut body = response.into_body().into_reader().take(self.bytes as u64 + 1);
        let mut bytes = Vec::with_capacity(self.bytes);
        while body.by_ref().take(1 << 18).read_to_end(&mut bytes)? > 0 {
            progress(bytes.len().min(self.bytes));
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
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;

    use super::*;

    const ABC: Pinned = Pinned {
        path: "onnx/abc",
        bytes: 3,
        sha256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
    };

    /// A hub on loopback that gives one answer.
    fn hub(status: &str, length: usize, body: &str) -> String {
        hub_of([format!("{status}\r\ncontent-length: {length}\r\n\r\n{body}")])
    }

    /// Gives each answer in turn, to a request that accepts no compression.
    fn hub_of<const N: usize>(answers: [String; N]) -> String {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}/", listener.local_addr().unwrap());
        std::thread::spawn(move || {
            for answer in answers {
                let (mut stream, _) = listener.accept().unwrap();
                let lines = BufReader::new(&stream).lines().map(Result::unwrap);
                let request = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
                assert!(request.contains(&"accept-encoding: identity".into()));
                write!(stream, "HTTP/1.1 {answer}").unwrap();
            }
        });
        address
    }

    #[test]
    fn a_file_is_fetched_once_and_replaces_a_broken_copy() {
        let (folder, heard) = (tempfile::tempdir().unwrap(), Cell::new(0));
        fs::write(folder.path().join("abc"), "ab").unwrap();
        let fetched = ABC.get(folder.path(), Some(&hub("200 OK", 3, "abc")), &|n| heard.set(n));
        assert_eq!((fetched.unwrap(), heard.get()), (b"abc".to_vec(), 3));
        assert_eq!(ABC.get(folder.path(), None, &drop).unwrap(), b"abc");
    }

    #[test]
    fn redirects_are_followed_within_the_hub_and_to_its_file_servers() {
        let moved = |status: &str, to: &str| {
            format!("{status}\r\nlocation: {to}\r\nconnection: close\r\ncontent-length: 0\r\n\r\n")
        };
        let files = hub("200 OK", 3, "abc") + "abc?signature=a%2Fb";
        let hub = hub_of([moved("307 Temporary", "/api/cache/abc"), moved("302 Found", &files)]);
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(ABC.get(folder.path(), Some(&hub), &drop).unwrap(), b"abc");
    }

    #[test]
    fn a_bad_download_is_named_and_leaves_nothing_behind() {
        for (hub, fault) in [
            (hub("200 OK", 3, "ab"), "onnx/abc: "),
            (hub("200 OK", 2, "ab"), "has 2 bytes, not 3"),
            (hub("200 OK", 6, "abcdef"), "has 4 bytes, not 3"),
            (hub("200 OK", 3, "abd"), "checksum"),
            (hub("403 Forbidden", 0, ""), "403"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let why = ABC.get(folder.path(), Some(&hub), &drop).unwrap_err();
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
