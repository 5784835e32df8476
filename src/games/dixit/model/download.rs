//! Downloads a file of known size, and resumes a download that breaks off.

use std::io::{self, Read};
use std::sync::Arc;
use std::time::Duration;

use ureq::http::StatusCode;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Proxy};

const ATTEMPTS: u32 = 4;
const FIRST_PAUSE: Duration = Duration::from_secs(1);
/// Progress is reported after each piece of this size.
const PIECE: u64 = 256 * 1024;

pub struct Downloader {
    agent: Agent,
    /// Before the second attempt. Each later pause is twice the one before.
    first_pause: Duration,
}

impl Downloader {
    /// Goes through the HTTP or SOCKS proxy that the environment names, if any.
    pub fn from_environment() -> Self {
        Self::new(Proxy::try_from_env(), FIRST_PAUSE)
    }

    #[expect(deprecated, reason = "ring lacks post-quantum secrecy, and these files are public")]
    fn new(proxy: Option<Proxy>, first_pause: Duration) -> Self {
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let config = Agent::config_builder()
            .proxy(proxy)
            .tls_config(tls.build())
            .timeout_connect(Some(Duration::from_secs(30)))
            // A caching mirror may send nothing until it has the whole file.
            .timeout_per_read(Some(Duration::from_secs(300)))
            .timeout_global(Some(Duration::from_secs(1800)));
        Self { agent: config.build().new_agent(), first_pause }
    }

    /// Returns `size` bytes, or one more if the file is longer. `progress` gets the count so far.
    pub fn get(
        &self,
        url: &str,
        size: usize,
        progress: &dyn Fn(usize),
    ) -> Result<Vec<u8>, ureq::Error> {
        let (mut bytes, mut attempt) = (Vec::with_capacity(size), 1);
        progress(0);
        loop {
            match self.get_rest(url, size, &mut bytes, progress) {
                Ok(()) => return Ok(bytes),
                Err(why) if attempt == ATTEMPTS || !is_worth_retrying(&why) => return Err(why),
                Err(why) => tracing::warn!("{url}: {why}. Trying again"),
            }
            std::thread::sleep(self.first_pause * 2u32.pow(attempt - 1));
            attempt += 1;
        }
    }

    /// Asks for what `bytes` still lacks, and keeps whatever arrives before an error.
    fn get_rest(
        &self,
        url: &str,
        size: usize,
        bytes: &mut Vec<u8>,
        progress: &dyn Fn(usize),
    ) -> Result<(), ureq::Error> {
        // RFC 9110, 12.5.3: without this header a server may compress as it likes.
        let mut request = self.agent.get(url).header("accept-encoding", "identity");
        if (1..size).contains(&bytes.len()) {
            request = request.header("range", format!("bytes={}-", bytes.len()));
        }
        let response = request.call()?;
        if response.status() != StatusCode::PARTIAL_CONTENT {
            bytes.clear();
        }
        let mut body = response.into_body().into_reader().take((size + 1 - bytes.len()) as u64);
        while body.by_ref().take(PIECE).read_to_end(bytes)? > 0 {
            progress(bytes.len().min(size));
        }
        if bytes.len() < size {
            let why = format!("it ended after {} of {size} bytes", bytes.len());
            return Err(io::Error::new(io::ErrorKind::UnexpectedEof, why).into());
        }
        Ok(())
    }
}

/// A server that refuses outright will refuse again.
fn is_worth_retrying(error: &ureq::Error) -> bool {
    match error {
        ureq::Error::StatusCode(status) => matches!(status, 408 | 429 | 500..),
        _ => true,
    }
}

#[cfg(test)]
pub mod mock {
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;
    use std::sync::mpsc::{Receiver, channel};

    use super::*;

    /// A downloader with no proxy and no pauses.
    pub fn at_once() -> Downloader {
        Downloader::new(None, Duration::ZERO)
    }

    /// `status` may be followed by lines of headers.
    pub fn answer(status: &str, length: usize, body: &str) -> String {
        format!("HTTP/1.1 {status}\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n{body}")
    }

    /// An HTTP server on loopback.
    pub struct Server {
        pub url: String,
        requests: Receiver<String>,
    }

    impl Server {
        /// Gives the answers in turn, and then starts again from the first.
        pub fn answering<const N: usize>(answers: [String; N]) -> Self {
            let listener = TcpListener::bind("127.0.0.1:0").unwrap();
            let url = format!("http://{}/", listener.local_addr().unwrap());
            let (record, requests) = channel();
            std::thread::spawn(move || {
                for (answer, stream) in answers.iter().cycle().zip(listener.incoming()) {
                    let mut stream = stream.unwrap();
                    let lines = BufReader::new(&stream).lines().map(Result::unwrap);
                    let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
                    record.send(head.join("\n")).unwrap();
                    stream.write_all(answer.as_bytes()).unwrap();
                }
            });
            Self { url, requests }
        }

        /// The head of each request so far.
        pub fn requests(&self) -> Vec<String> {
            self.requests.try_iter().collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::mock::{Server, answer, at_once};

    fn download(server: &Server) -> Option<String> {
        at_once().get(&server.url, 6, &drop).ok().map(|bytes| String::from_utf8(bytes).unwrap())
    }

    #[test]
    fn a_broken_download_goes_on_from_where_it_broke() {
        let server = Server::answering([
            answer("200 OK", 6, "ab"),
            answer("503 Busy", 0, ""),
            answer("206 Partial Content", 4, "c"),
            answer("206 Partial Content", 3, "def"),
        ]);
        assert_eq!(download(&server).unwrap(), "abcdef");
        let requests = server.requests();
        assert!(requests.iter().all(|head| head.contains("accept-encoding: identity")));
        let ranges =
            requests.iter().map(|head| head.lines().find_map(|l| l.strip_prefix("range: ")));
        assert!(ranges.eq([None, Some("bytes=2-"), Some("bytes=2-"), Some("bytes=3-")]));
    }

    #[test]
    fn a_server_that_cannot_resume_sends_it_all_again() {
        let server = Server::answering([answer("200 OK", 6, "ab"), answer("200 OK", 6, "abcdef")]);
        assert_eq!(download(&server).unwrap(), "abcdef");
    }

    #[test]
    fn a_fault_is_tried_four_times_and_a_refusal_once() {
        for (status, attempts) in [("500 Oops", 4), ("429 Slow Down", 4), ("404 Not Found", 1)] {
            let server = Server::answering([answer(status, 0, "")]);
            assert_eq!((download(&server), server.requests().len()), (None, attempts), "{status}");
        }
    }

    #[test]
    fn redirects_are_followed_within_the_hub_and_to_its_file_servers() {
        let moved = |status: &str, to: &str| answer(&format!("{status}\r\nlocation: {to}"), 0, "");
        let files = Server::answering([answer("200 OK", 6, "abcdef")]);
        let signed = format!("{}abc?signature=a%2Fb", files.url);
        let hub =
            Server::answering([moved("307 Moved", "/api/cache"), moved("302 Found", &signed)]);
        assert_eq!(download(&hub).unwrap(), "abcdef");
    }
}
