//! The listening socket and the accept loop.

use std::borrow::Cow;
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use governor::{Quota, RateLimiter};
use russh::{MethodKind, Preferred, SshId, kex, server};
use socket2::{Domain, Socket, Type};
use tokio::net::TcpListener;
use tokio::sync::mpsc;

use super::gate::Gate;
use super::{HostKeys, connection};
use crate::lobby::Lobby;

const KEEPALIVE: Duration = Duration::from_secs(30);
/// How long to wait after a failed `accept`, which is mostly for want of descriptors.
const BREATHER: Duration = Duration::from_millis(50);

#[derive(Debug, thiserror::Error)]
pub enum ListenError {
    #[error("Port {0} is already in use. Stop what has it, or try --listen 0.0.0.0:{next}.", next = .0.wrapping_add(1))]
    Taken(u16),
    #[error("Port {0} needs root. Try --listen 0.0.0.0:2222.")]
    Forbidden(u16),
    #[error("Cannot listen on {0}: {1}. Try --listen 0.0.0.0:2222.")]
    Other(SocketAddr, io::Error),
}

/// `[::]` takes IPv4 too, and on a machine without IPv6 takes that alone.
pub fn bind(address: SocketAddr) -> Result<TcpListener, ListenError> {
    let everywhere = address.is_ipv6() && address.ip().is_unspecified();
    listen(address).or_else(|fault| match fault.kind() {
        ErrorKind::AddrInUse => Err(ListenError::Taken(address.port())),
        ErrorKind::PermissionDenied => Err(ListenError::Forbidden(address.port())),
        _ if everywhere => bind((Ipv4Addr::UNSPECIFIED, address.port()).into()),
        _ => Err(ListenError::Other(address, fault)),
    })
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(4096)?;
    TcpListener::from_std(socket.into())
}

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
    lobby: Arc<Lobby>,
    sessions: mpsc::Sender<()>,
) {
    let (config, gate) =
        (Arc::new(russh_config(keys)), Arc::new(Gate::new(&lobby.config().limits)));
    let warnings = RateLimiter::direct(Quota::per_minute(NonZeroU32::MIN));
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                // russh sets this only in an accept loop of its own.
                let _ = stream.set_nodelay(true);
                let (ticket, lobby) = (gate.admit(peer.ip()), lobby.clone());
                tokio::spawn(connection::run(
                    stream,
                    peer,
                    ticket,
                    config.clone(),
                    lobby,
                    sessions.downgrade(),
                ));
            }
            // The client gave up while it waited, which is no reason to close anyone else.
            Err(fault) if fault.kind() == ErrorKind::ConnectionAborted => {}
            Err(fault) => {
                if warnings.check().is_ok() {
                    tracing::warn!(%fault, "cannot accept a connection; raise the limit on open files");
                }
                gate.make_room();
                tokio::time::sleep(BREATHER).await;
            }
        }
    }
}
