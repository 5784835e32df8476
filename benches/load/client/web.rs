//! A browser: a cookie, plain requests and WebSockets.

use std::io::{self, ErrorKind, Read, Write};
use std::net::SocketAddr;

use serde_json::json;
use tavern::term::Key;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tungstenite::client::{IntoClientRequest, client_with_config};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Error, HandshakeError, Message, WebSocket};

use super::{Session, Wire};
use crate::Result;

#[derive(Clone)]
pub struct Browser {
    address: SocketAddr,
    cookie: String,
}

impl Browser {
    pub fn new(address: SocketAddr) -> Self {
        Self { address, cookie: format!("tavern={:032x}", rand::random::<u128>()) }
    }

    /// The whole answer, with its headers.
    pub async fn get(&self, path: &str) -> Result<Vec<u8>> {
        let (mut stream, mut answer) = (self.connect().await?, Vec::new());
        let headers = format!("Host: here\r\nCookie: {}\r\nConnection: close", self.cookie);
        stream.write_all(format!("GET {path} HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes()).await?;
        stream.read_to_end(&mut answer).await?;
        match answer.starts_with(b"HTTP/1.1 200") {
            true => Ok(answer),
            false => Err(format!("{path} was not served").into()),
        }
    }

    pub async fn json(&self) -> Result<Session> {
        self.socket("/json").await
    }

    /// Loads the page, and opens its socket as the page's script would.
    pub async fn page(&self, size: (u16, u16)) -> Result<Session> {
        let html = String::from_utf8(self.get("/").await?)?;
        let version = html.split("data-version=\"").nth(1).and_then(|rest| rest.split('"').next());
        let hello = json!({ "version": version, "view": "screen", "size": size });
        let mut session = self.socket("/socket").await?;
        session.send(&hello.to_string()).await?;
        Ok(session)
    }

    async fn socket(&self, path: &str) -> Result<Session> {
        let mut request = format!("ws://here{path}").into_client_request()?;
        request.headers_mut().insert("cookie", self.cookie.parse()?);
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let stream = Nonblocking(self.connect().await?);
        let mut handshake = client_with_config(request, stream, Some(config));
        loop {
            match handshake {
                Ok((socket, _)) => return Ok(Session::over(Wire::Web(Box::new(Socket(socket))))),
                Err(HandshakeError::Failure(fault)) => return Err(fault.into()),
                Err(HandshakeError::Interrupted(halfway)) => {
                    halfway.get_ref().get_ref().0.readable().await?;
                    handshake = halfway.handshake();
                }
            }
        }
    }

    async fn connect(&self) -> Result<TcpStream> {
        let stream = TcpStream::connect(self.address).await?;
        stream.set_nodelay(true)?;
        Ok(stream)
    }
}

pub struct Socket(WebSocket<Nonblocking>);

impl Socket {
    /// Never has to wait, since a visitor sends far less than a socket holds.
    pub fn send(&mut self, text: &str) -> Result<()> {
        Ok(self.0.send(Message::text(text))?)
    }

    pub fn press(&mut self, key: &Key) -> Result<()> {
        let name = match key {
            Key::Up | Key::Down | Key::Left | Key::Right => format!("Arrow{key:?}"),
            Key::Char(letter) => letter.to_string(),
            _ => format!("{key:?}"),
        };
        self.send(&json!({ "key": name }).to_string())
    }

    pub async fn receive(&mut self) -> Result<Vec<u8>> {
        loop {
            match self.0.read() {
                Ok(Message::Text(text)) => return Ok(text.as_bytes().into()),
                Ok(Message::Close(_)) => return Err("a server closed a socket".into()),
                Ok(_) => {}
                Err(Error::Io(fault)) if fault.kind() == ErrorKind::WouldBlock => {
                    self.0.get_ref().0.readable().await?;
                }
                Err(fault) => return Err(fault.into()),
            }
        }
    }
}

/// Tokio's socket, as the blocking traits that tungstenite takes.
struct Nonblocking(TcpStream);

impl Read for Nonblocking {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.try_read(buffer)
    }
}

impl Write for Nonblocking {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
