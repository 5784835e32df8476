//! An SSH client that blocks.

use std::net::SocketAddr;
use std::sync::{Arc, LazyLock};

use russh::client::{self, Handle, KeyboardInteractiveAuthResponse, Msg};
use russh::keys::{Algorithm, PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg};
use tokio::runtime::Runtime;

use super::PATIENCE;

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

#[track_caller]
pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    RUNTIME
        .block_on(async { tokio::time::timeout(PATIENCE, work).await })
        .expect("no answer in time")
}

/// A user name, and perhaps a key.
#[derive(Clone)]
pub struct Who {
    pub user: String,
    pub key: Option<Arc<PrivateKey>>,
}

impl Who {
    pub fn keyed(user: &str) -> Self {
        let key = PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519).unwrap();
        Self { user: user.into(), key: Some(Arc::new(key)) }
    }

    /// With the same key on every run, for a fixture to know.
    pub fn seeded(user: &str, seed: u8) -> Self {
        let pair = russh::keys::ssh_key::private::Ed25519Keypair::from_seed(&[seed; 32]);
        Self { user: user.into(), key: Some(Arc::new(pair.into())) }
    }

    pub fn keyless(user: &str) -> Self {
        Self { user: user.into(), key: None }
    }

    /// The same key under another user name, such as an invite code.
    pub fn as_user(&self, user: &str) -> Self {
        Self { user: user.into(), ..self.clone() }
    }

    /// A line of authorized_keys.
    pub fn public_key(&self) -> String {
        self.key.as_ref().unwrap().public_key().to_openssh().unwrap()
    }
}

pub struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

#[derive(Clone)]
pub struct Connection(pub Arc<tokio::sync::Mutex<Handle<Trusting>>>);

impl Connection {
    pub fn to(address: SocketAddr) -> Self {
        Self::with(client::Config::default(), address)
    }

    pub fn with(config: client::Config, address: SocketAddr) -> Self {
        let config = Arc::new(client::Config { nodelay: true, ..config });
        Self(Arc::new(block_on(client::connect(config, address, Trusting)).unwrap().into()))
    }

    /// On a socket that is open, and on which something may have been sent.
    pub fn over(socket: std::net::TcpStream) -> Self {
        socket.set_nonblocking(true).and_then(|()| socket.set_nodelay(true)).unwrap();
        let ssh = block_on(async {
            let socket = tokio::net::TcpStream::from_std(socket).unwrap();
            client::connect_stream(Arc::default(), socket, Trusting).await
        });
        Self(Arc::new(ssh.unwrap().into()))
    }

    /// As OpenSSH does: `none`, then the key, then keyboard-interactive.
    pub fn log_in(self, Who { user, key }: &Who) -> Self {
        block_on(async {
            let mut ssh = self.0.lock().await;
            if ssh.authenticate_none(user).await.unwrap().success() {
                return;
            }
            if let Some(key) = key.clone().map(|key| PrivateKeyWithHashAlg::new(key, None))
                && ssh.authenticate_publickey(user, key).await.unwrap().success()
            {
                return;
            }
            let answer = ssh.authenticate_keyboard_interactive_start(user, None).await.unwrap();
            assert!(matches!(answer, KeyboardInteractiveAuthResponse::Success), "{answer:?}");
        });
        self
    }

    pub fn channel(&self) -> Result<Client, russh::Error> {
        let channel = block_on(async { self.0.lock().await.channel_open_session().await })?;
        Ok(Client { channel, _connection: self.clone(), output: Vec::new(), read: 0, status: None })
    }

    pub fn session(&self, command: &str, terminal: Option<(&str, (u16, u16))>) -> Client {
        self.channel().unwrap().start(command, terminal)
    }
}

/// One session. Dropping it drops the line.
pub struct Client {
    pub channel: Channel<Msg>,
    /// Standard output and standard error, so far.
    pub output: Vec<u8>,
    _connection: Connection,
    read: usize,
    status: Option<u32>,
}

impl Client {
    pub fn start(self, command: &str, terminal: Option<(&str, (u16, u16))>) -> Self {
        block_on(async {
            if let Some((kind, (columns, rows))) = terminal {
                self.channel
                    .request_pty(false, kind, columns.into(), rows.into(), 0, 0, &[])
                    .await?;
            }
            match command {
                "" => self.channel.request_shell(false).await,
                _ => self.channel.exec(false, command).await,
            }
        })
        .unwrap();
        self
    }

    /// Says nothing if the visit is over, which shows in what is then read.
    pub fn send(&self, bytes: impl AsRef<[u8]>) {
        let _ = block_on(self.channel.data_bytes(bytes.as_ref().to_vec()));
    }

    pub fn end_input(&self) {
        let _ = block_on(self.channel.eof());
    }

    /// Waits for more output: a whole frame, if it is in pieces. Returns `false` once the session
    /// has closed.
    #[track_caller]
    pub fn receive(&mut self) -> bool {
        let mut is_midway = false;
        loop {
            // A frame may happen to end with a full piece.
            let patience = if is_midway { PATIENCE / 10 } else { PATIENCE };
            let message = RUNTIME
                .block_on(async { tokio::time::timeout(patience, self.channel.wait()).await });
            match message {
                Ok(Some(ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. })) => {
                    self.output.extend(&data[..]);
                    is_midway = data.len() == tavern::ssh::PIECE;
                    if !is_midway {
                        return true;
                    }
                }
                Ok(Some(ChannelMsg::ExitStatus { exit_status })) => self.status = Some(exit_status),
                Ok(Some(ChannelMsg::Close) | None) => return is_midway,
                Ok(Some(_)) => {}
                Err(_) if is_midway => return true,
                Err(_) => panic!("nothing more came after:\n{}", self.tail()),
            }
        }
    }

    /// The next line, or `None` once the session has closed.
    #[track_caller]
    pub fn line(&mut self) -> Option<String> {
        loop {
            if let Some(end) = self.output[self.read..].iter().position(|&byte| byte == b'\n') {
                self.read += end + 1;
                return Some(
                    String::from_utf8_lossy(&self.output[self.read - end - 1..self.read])
                        .trim_end()
                        .into(),
                );
            }
            self.receive().then_some(())?;
        }
    }

    /// Reads on to the next line that holds `text`.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> String {
        while let Some(line) = self.line() {
            if line.contains(text) {
                return line;
            }
        }
        panic!("closed without {text:?}, after:\n{}", self.tail());
    }

    /// Reads to the end.
    #[track_caller]
    pub fn exit_status(&mut self) -> Option<u32> {
        while self.receive() {}
        self.status
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.output).into()
    }

    fn tail(&self) -> String {
        let tail = String::from_utf8_lossy(&self.output[self.output.len().saturating_sub(3000)..]);
        tail.replace('\x1b', "^[")
    }
}
