//! An SSH client. Every server meets the same one, so all get the same cipher and socket options.

use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use futures_util::{StreamExt, TryStreamExt, stream};
use russh::client::{self, Handle, Msg};
use russh::keys::{Algorithm, PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg};
use serde_json::{Value, json};
use tokio::io::{AsyncRead, ReadBuf};
use tokio::net::TcpStream;
use tokio::net::tcp::OwnedReadHalf;
use tokio::time::{timeout, timeout_at};

use crate::Result;
use crate::server::{Kind, Server};

pub const RIGHT: &str = "\x1b[C";
pub const ENTER: &str = "\r";
pub const YOUR_TURN: &str = "Your turn";
pub const SIZE: (u16, u16) = (80, 24);
const TIMEOUT: Duration = Duration::from_secs(60);
const HANDSHAKES_AT_ONCE: usize = 32;

/// Somebody with a name and a key of their own.
pub struct Traveler(String, Arc<PrivateKey>);

impl Traveler {
    pub fn new() -> Result<Self> {
        static LAST: AtomicU64 = AtomicU64::new(0);
        let name = format!("Ann {}", LAST.fetch_add(1, Ordering::Relaxed));
        Ok(Self(name, PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519)?.into()))
    }

    /// As OpenSSH does it: `none` first, and then the key.
    pub async fn connect(&self, address: SocketAddr) -> Result<Connection> {
        let socket = TcpStream::connect(address).await?;
        socket.set_nodelay(true)?;
        let ((reader, writer), received) = (socket.into_split(), Arc::<AtomicU64>::default());
        let socket = tokio::io::join(CountingReader(reader, received.clone()), writer);
        let mut ssh = client::connect_stream(Arc::default(), socket, AcceptsAnyHostKey).await?;
        ssh.authenticate_none(&self.0).await?;
        let key = PrivateKeyWithHashAlg::new(self.1.clone(), None);
        match ssh.authenticate_publickey(&self.0, key).await?.success() {
            true => Ok(Connection { ssh: ssh.into(), received }),
            false => Err("a key was refused".into()),
        }
    }
}

#[derive(Clone)]
pub struct Connection {
    ssh: Arc<Handle<AcceptsAnyHostKey>>,
    received: Arc<AtomicU64>,
}

impl Connection {
    /// `ssh -t HOST COMMAND`.
    pub async fn screen(&self, command: &str) -> Result<Session> {
        let (channel, (columns, rows)) = (self.ssh.channel_open_session().await?, SIZE);
        channel
            .request_pty(false, "xterm-256color", columns.into(), rows.into(), 0, 0, &[])
            .await?;
        self.start(channel, command).await
    }

    /// `ssh HOST COMMAND`.
    pub async fn run(&self, command: &str) -> Result<Session> {
        self.start(self.ssh.channel_open_session().await?, command).await
    }

    async fn start(&self, channel: Channel<Msg>, command: &str) -> Result<Session> {
        match command {
            "" => channel.request_shell(false).await?,
            _ => channel.exec(false, command).await?,
        }
        Ok(Session { channel, connection: self.clone(), unread: Vec::new() })
    }
}

pub struct Session {
    channel: Channel<Msg>,
    connection: Connection,
    unread: Vec<u8>,
}

impl Session {
    /// So many newcomers, each at a Swindlestones table of their own with the move to make.
    pub async fn seated(server: &Server, count: usize) -> Result<Vec<Self>> {
        let come =
            async |_| Traveler::new()?.connect(server.address).await?.screen("swindlestones").await;
        let mut crowd: Vec<Self> = stream::iter(0..count)
            .map(come)
            .buffer_unordered(HANDSHAKES_AT_ONCE)
            .try_collect()
            .await?;
        for visitor in &mut crowd {
            visitor.see(if server.kind == Kind::Floor { "" } else { YOUR_TURN }).await?;
        }
        Ok(crowd)
    }

    pub async fn send(&self, keys: &str) -> Result<()> {
        Ok(self.channel.data_bytes(keys.as_bytes().to_vec()).await?)
    }

    /// The next packet of output. Each server sends a frame as one.
    pub async fn packet(&mut self) -> Result<Vec<u8>> {
        timeout(TIMEOUT, self.wait()).await.map_err(|_| "a server fell silent")?
    }

    async fn wait(&mut self) -> Result<Vec<u8>> {
        loop {
            match self.channel.wait().await.ok_or("a server closed a session")? {
                ChannelMsg::Data { data } => return Ok(data.into()),
                _ => continue,
            }
        }
    }

    /// Reads on to a packet that holds `text`.
    pub async fn see(&mut self, text: &str) -> Result<()> {
        while !String::from_utf8_lossy(&self.packet().await?).contains(text) {}
        Ok(())
    }

    /// Throws away what comes until then, so that none of it is taken for the answer to a key.
    pub async fn rest_until(&mut self, then: Instant) -> Result<()> {
        while let Ok(packet) = timeout_at(then.into(), self.wait()).await {
            packet?;
        }
        Ok(())
    }

    /// Presses an arrow, which always moves the picker, and times the answer.
    pub async fn time_a_key(&mut self) -> Result<Duration> {
        let pressed = Instant::now();
        self.send(RIGHT).await?;
        self.packet().await?;
        Ok(pressed.elapsed())
    }

    /// Sends words to `ssh HOST json`.
    pub async fn command(&self, words: &str) -> Result<()> {
        self.send(&format!("{}\n", json!({ "do": words }))).await
    }

    /// The next line of `ssh HOST json` that is of one of these types.
    pub async fn expect(&mut self, types: &[&str]) -> Result<Value> {
        loop {
            let line = self.line().await?;
            if types.iter().any(|wanted| line["type"] == *wanted) {
                return Ok(line);
            } else if line["type"] == "error" {
                return Err(format!("the tavern refused: {}", line["text"]).into());
            }
        }
    }

    pub async fn line(&mut self) -> Result<Value> {
        loop {
            if let Some(end) = self.unread.iter().position(|&byte| byte == b'\n') {
                return Ok(serde_json::from_slice(self.unread.drain(..=end).as_slice())?);
            }
            let packet = self.packet().await?;
            self.unread.extend(packet);
        }
    }

    /// All that has come over the socket, SSH's own packets included.
    pub fn bytes_received(&self) -> u64 {
        self.connection.received.load(Ordering::Relaxed)
    }
}

struct AcceptsAnyHostKey;

impl client::Handler for AcceptsAnyHostKey {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

struct CountingReader(OwnedReadHalf, Arc<AtomicU64>);

impl AsyncRead for CountingReader {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<std::io::Result<()>> {
        let before = buffer.filled().len();
        let polled = Pin::new(&mut self.0).poll_read(context, buffer);
        self.1.fetch_add((buffer.filled().len() - before) as u64, Ordering::Relaxed);
        polled
    }
}
