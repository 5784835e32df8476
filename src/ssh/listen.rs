//! russh's settings and the accept loop.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use russh::{MethodKind, Preferred, SshId, kex, server};
use tokio::net::TcpListener;
use tokio::sync::mpsc;

use super::{HostKeys, connection};
use crate::lobby::Lobby;
use crate::net::Gate;

const KEEPALIVE: Duration = Duration::from_secs(30);

/// russh's defaults suit a file server. These suit a game.
pub fn russh_config(keys: HostKeys) -> server::Config {
    // The large finite-field groups cost tens of milliseconds on the threads that serve keys, at
    // any stranger's asking. The curves that older clients know take their place.
    let cheap = |name: &&kex::Name| !name.as_ref().starts_with("diffie-hellman");
    let older = [kex::ECDH_SHA2_NISTP256, kex::ECDH_SHA2_NISTP384, kex::DH_G14_SHA256];
    let kex = Preferred::DEFAULT.kex.iter().filter(cheap).copied().chain(older).collect();
    let methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive, MethodKind::Password];
    server::Config {
        server_id: SshId::Standard(concat!("SSH-2.0-tavern_", env!("CARGO_PKG_VERSION")).into()),
        keys: keys.0,
        methods: methods[..].into(),
        preferred: Preferred { kex: Cow::Owned(kex), ..Preferred::DEFAULT },
        auth_rejection_time: Duration::ZERO,
        auth_rejection_time_initial: Some(Duration::ZERO),
        // A closed tavern refuses an agent's keys one by one, until it comes to a member's.
        max_auth_attempts: 64,
        keepalive_interval: Some(KEEPALIVE),
        keepalive_max: 3,
        // Answers to keepalives count as activity. This ends only a connection that is blocked in
        // a write, where no keepalive can be sent.
        inactivity_timeout: Some(KEEPALIVE * 5),
        window_size: 256 * 1024,
        ..server::Config::default()
    }
}

/// Accepts for ever. Each session holds a clone of `sessions` until its last bytes are on their way.
pub async fn serve(
    listener: TcpListener,
    keys: HostKeys,
    gate: Arc<Gate>,
    lobby: Arc<Lobby>,
    sessions: mpsc::Sender<()>,
) {
    let config = Arc::new(russh_config(keys));
    loop {
        let (stream, peer) = gate.accept(&listener).await;
        let (ticket, config, lobby) = (gate.admit(peer.ip()), config.clone(), lobby.clone());
        tokio::spawn(connection::run(stream, peer, ticket, config, lobby, sessions.downgrade()));
    }
}
