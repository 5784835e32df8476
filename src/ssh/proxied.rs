//! The start of a connection to `proxy_listen`: only a trusted proxy may say who is calling.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpStream;
use tokio::time::timeout;

use crate::lobby::{Door, Lobby};
use crate::net::Gate;
use crate::net::proxy_header::{self, HeaderError};

/// The least that the specification allows, so that a lost packet can be sent again.
const LEAST_PATIENCE: Duration = Duration::from_secs(3);

/// Reads the header, and returns whose connection this is. `None` if it must be closed.
pub async fn client(
    stream: &mut TcpStream,
    proxy: SocketAddr,
    gate: &Arc<Gate>,
    lobby: &Lobby,
) -> Option<SocketAddr> {
    let refuse = |why: &str| {
        lobby.refusals.note(Door::Ssh, proxy.ip(), why);
        None
    };
    if !lobby.config().trusts_proxy(proxy.ip()) {
        return refuse("It came to proxy_listen, and is not among trusted_proxies.");
    }
    let patience = lobby.config().limits.silence_seconds.seconds().max(LEAST_PATIENCE);
    let mut ticket = gate.admit(proxy.ip());
    let header = tokio::select! {
        header = timeout(patience, proxy_header::read(stream)) => header,
        () = ticket.evicted() => return None,
    };
    match header.unwrap_or(Err(HeaderError::Missing)) {
        Ok(client) => Some(client.unwrap_or(proxy)),
        // A proxy may connect only to see whether the port is open.
        Err(HeaderError::Closed(_)) => None,
        Err(fault) => refuse(&fault.to_string()),
    }
}
