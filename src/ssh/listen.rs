//! russh's settings and the accept loops.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use russh::keys::Algorithm;
use russh::{MethodKind, Preferred, SshId, kex, server};
use tokio::net::TcpListener;
use tokio::sync::mpsc;

use super::{HostKeys, KEEPALIVE, connection, proxied};
use crate::config::Limits;
use crate::lobby::Lobby;
use crate::net::Gate;

/// How the line with which a tavern greets a client begins. Its version follows.
pub const GREETING: &str = "SSH-2.0-tavern_";

/// russh's defaults suit a file server. These suit a game.
pub fn russh_config(keys: HostKeys, limits: &Limits) -> server::Config {
    // The large finite-field groups cost tens of milliseconds on the threads that serve keys, at
    // any stranger's asking. The curves that older clients know take their place.
    let cheap = |name: &&kex::Name| !name.as_ref().starts_with("diffie-hellman");
    let older = [kex::ECDH_SHA2_NISTP256, kex::ECDH_SHA2_NISTP384, kex::DH_G14_SHA256];
    let kex = Preferred::DEFAULT.kex.iter().filter(cheap).copied().chain(older).collect();
    // RSA signs with SHA-2 only.
    let key = Preferred::DEFAULT.key.iter().filter(|kind| **kind != Algorithm::Rsa { hash: None });
    let methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive, MethodKind::Password];
    server::Config {
        server_id: SshId::Standard([GREETING, env!("CARGO_PKG_VERSION")].concat().into()),
        keys: keys.0,
        methods: methods[..].into(),
        preferred: Preferred {
            kex: Cow::Owned(kex),
            key: key.cloned().collect(),
            ..Preferred::DEFAULT
        },
        auth_rejection_time: Duration::ZERO,
        auth_rejection_time_initial: Some(Duration::ZERO),
        // A closed tavern refuses an agent's keys one by one, until it comes to a member's.
        max_auth_attempts: 64,
        // Answers to keepalives count as activity, so after the login this ends only a connection
        // that is blocked in a write.
        inactivity_timeout: Some(limits.handshake_seconds.seconds().max(KEEPALIVE * 5)),
        window_size: 256 * 1024,
        ..server::Config::default()
    }
}

/// What SSH's ports share.
#[derive(Clone)]
pub struct Server {
    config: Arc<server::Config>,
    gate: Arc<Gate>,
    lobby: Arc<Lobby>,
    /// Each session holds a clone until its last bytes are on their way.
    sessions: mpsc::Sender<()>,
}

impl Server {
    pub fn new(
        keys: HostKeys,
        gate: Arc<Gate>,
        lobby: Arc<Lobby>,
        sessions: mpsc::Sender<()>,
    ) -> Self {
        Self { config: Arc::new(russh_config(keys, &lobby.config().limits)), gate, lobby, sessions }
    }

    /// Accepts for ever.
    pub async fn serve(self, listener: TcpListener) {
        loop {
            let (stream, peer) = self.gate.accept(&listener).await;
            let (config, lobby) = (self.config.clone(), self.lobby.clone());
            let (ticket, sessions) = (self.gate.admit(peer.ip()), self.sessions.downgrade());
            tokio::spawn(connection::run(stream, peer, ticket, config, lobby, sessions));
        }
    }

    /// Accepts for ever on `proxy_listen`, where a connection counts as that of the proxy's client.
    pub async fn serve_proxied(self, listener: TcpListener) {
        loop {
            let (mut stream, proxy) = self.gate.accept(&listener).await;
            let (config, lobby) = (self.config.clone(), self.lobby.clone());
            let (gate, sessions) = (self.gate.clone(), self.sessions.downgrade());
            tokio::spawn(async move {
                if let Some(peer) = proxied::client(&mut stream, proxy, &gate, &lobby).await {
                    let ticket = gate.admit(peer.ip());
                    connection::run(stream, peer, ticket, config, lobby, sessions).await;
                }
            });
        }
    }
}
