//! An SSH client.

use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll};

use russh::ChannelMsg;
use russh::client::{self, Handle, Msg};
use russh::keys::{Algorithm, PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use tavern::term::Key;
use tokio::io::{AsyncRead, ReadBuf};
use tokio::net::TcpStream;
use tokio::net::tcp::OwnedReadHalf;

use super::{Session, Wire};
use crate::Result;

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
    pub async fn screen(&self, command: &str, (columns, rows): (u16, u16)) -> Result<Session> {
        let channel = self.ssh.channel_open_session().await?;
        channel
            .request_pty(false, "xterm-256color", columns.into(), rows.into(), 0, 0, &[])
            .await?;
        self.start(channel, command).await
    }

    /// `ssh HOST COMMAND`.
    pub async fn run(&self, command: &str) -> Result<Session> {
        self.start(self.ssh.channel_open_session().await?, command).await
    }

    /// All that has come over the socket, SSH's own packets included.
    pub fn bytes_received(&self) -> u64 {
        self.received.load(Ordering::Relaxed)
    }

    async fn start(&self, channel: russh::Channel<Msg>, command: &str) -> Result<Session> {
        match command {
            "" => channel.request_shell(false).await?,
            _ => channel.exec(false, command).await?,
        }
        Ok(Session::over(Wire::Ssh(Channel { channel, _connection: self.clone() })))
    }
}

pub struct Channel {
    channel: russh::Channel<Msg>,
    _connection: Connection,
}

impl Channel {
    pub async fn send(&self, text: &str) -> Result<()> {
        Ok(self.channel.data_bytes(text.as_bytes().to_vec()).await?)
    }

    pub async fn press(&self, keys: &[Key]) -> Result<()> {
        let bytes = |key: &Key| match key {
            Key::Up => Ok("\x1b[A".into()),
            Key::Down => Ok("\x1b[B".into()),
            Key::Right => Ok("\x1b[C".into()),
            Key::Left => Ok("\x1b[D".into()),
            Key::Enter => Ok("\r".into()),
            Key::Ctrl('l') => Ok("\x0c".into()),
            Key::Char(letter) => Ok(letter.to_string()),
            other => Err(format!("this client cannot press {other:?}")),
        };
        self.send(&keys.iter().map(bytes).collect::<Result<String, _>>()?).await
    }

    pub async fn receive(&mut self) -> Result<Vec<u8>> {
        loop {
            match self.channel.wait().await.ok_or("a server closed a session")? {
                ChannelMsg::Data { data } if !data.is_empty() => return Ok(data.into()),
                _ => continue,
            }
        }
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
