//! Long silences, on a clock that the test winds: a real client and a real visit, joined in memory.

use std::sync::Arc;
use std::time::Duration;

use russh::client::{self, Handle, Msg};
use russh::keys::{Algorithm, PrivateKey, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg};
use tokio::io::{copy_bidirectional, duplex};
use tokio::sync::mpsc;
use tokio::time::{self, sleep};

use super::{HostKeys, connection, russh_config};
use crate::config::Config;
use crate::lobby::Lobby;
use crate::net::Gate;
use crate::store::Store;

struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

struct Guest {
    ssh: Handle<Trusting>,
    channel: Channel<Msg>,
    /// Takes the length of a time for which nothing passes either way.
    tunnel: mpsc::Sender<Duration>,
    _home: tempfile::TempDir,
}

impl Guest {
    /// The clock stands still from the first answer on.
    async fn asking(command: &str) -> Self {
        Self::asking_after(Duration::ZERO, command).await
    }

    /// With a pause between a first attempt to log in and the one that works.
    async fn asking_after(pause: Duration, command: &str) -> Self {
        let home = tempfile::tempdir().unwrap();
        let (config, store) = (Config::load(home.path()), Store::open(home.path()));
        let lobby = Lobby::open(config.unwrap(), store.unwrap()).await.unwrap();
        let key = PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519).unwrap();
        let config = Arc::new(russh_config(HostKeys(vec![key]), &lobby.config().limits));
        let peer = std::net::SocketAddr::from(([127, 0, 0, 1], 0));
        let ticket = Arc::new(Gate::new(lobby.config())).admit(peer.ip());
        let ((ours, mut near), (mut far, theirs)) = (duplex(1 << 16), duplex(1 << 16));
        let sessions = mpsc::channel(1).0.downgrade();
        tokio::spawn(connection::run(ours, peer, ticket, config, lobby, sessions));

        let (tunnel, mut tunnels) = mpsc::channel(1);
        tokio::spawn(async move {
            let mut line = std::pin::pin!(copy_bidirectional(&mut near, &mut far));
            loop {
                tokio::select! {
                    _ = &mut line => return,
                    Some(length) = tunnels.recv() => sleep(length).await,
                }
            }
        });
        let (theirs, received) = super::stream::observe(theirs);
        let mut ssh = client::connect_stream(Arc::default(), theirs, Trusting).await.unwrap();
        assert!(!ssh.authenticate_none("ann").await.unwrap().success());
        let heard = received.last_heard();
        time::pause();
        sleep(pause).await;
        time::resume();
        assert_eq!(received.last_heard(), heard, "OpenSSH leaves if it is sent anything meanwhile");
        assert!(ssh.authenticate_none("guest").await.unwrap().success());
        let channel = ssh.channel_open_session().await.unwrap();
        channel.exec(false, command).await.unwrap();
        let mut guest = Self { ssh, channel, tunnel, _home: home };
        assert!(guest.hears("\n").await);
        time::pause();
        guest
    }

    async fn hears(&mut self, text: &str) -> bool {
        while let Some(message) = self.channel.wait().await {
            if let ChannelMsg::Data { data } = message
                && String::from_utf8_lossy(&data).contains(text)
            {
                return true;
            }
        }
        false
    }

    async fn is_answered(&mut self) -> bool {
        let _ = self.channel.data_bytes(b"{\"do\":\"help\"}\n".to_vec()).await;
        self.hears("resign").await
    }
}

#[tokio::test]
async fn a_passphrase_may_take_as_long_as_the_limit_on_a_handshake() {
    assert!(Guest::asking_after(Duration::from_secs(100), "json").await.is_answered().await);
}

#[tokio::test]
async fn someone_who_sits_for_hours_is_not_thrown_out() {
    let mut guest = Guest::asking("json").await;
    sleep(Duration::from_secs(3 * 3600)).await;
    assert!(guest.is_answered().await);
}

#[tokio::test]
async fn a_tunnel_is_outlasted_and_a_dead_line_is_not() {
    let mut guest = Guest::asking("json").await;
    // The worst moment to enter it: just before a keepalive is due.
    sleep(Duration::from_secs(29)).await;
    for (seconds, outlasted) in [(85, true), (125, false)] {
        guest.tunnel.send(Duration::from_secs(seconds)).await.unwrap();
        sleep(Duration::from_secs(seconds + 1)).await;
        assert_eq!(guest.is_answered().await, outlasted, "{seconds} s");
    }
}

#[tokio::test]
async fn a_connection_is_closed_soon_after_its_visit() {
    let guest = Guest::asking("json").await;
    guest.channel.eof().await.unwrap();
    sleep(Duration::from_secs(11)).await;
    assert!(guest.ssh.is_closed());
}

#[tokio::test]
async fn asking_for_help_again_and_again_does_not_keep_a_connection_open() {
    let guest = Guest::asking("help").await;
    for _ in 0..25 {
        sleep(Duration::from_secs(5)).await;
        if let Ok(channel) = guest.ssh.channel_open_session().await {
            let _ = channel.exec(false, "help").await;
        }
    }
    assert!(guest.ssh.is_closed());
}
