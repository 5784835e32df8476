//! One connection's life: it lasts while it carries a visit, and only briefly before and after.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use russh::server;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::{mpsc, watch};
use tokio::time::{sleep, timeout};

use super::requests::Requests;
use crate::config::Limits;
use crate::lobby::Lobby;
use crate::net::Ticket;

/// How long a connection may stay after its last visit, for the client to close it.
const LINGER: Duration = Duration::from_secs(10);

pub async fn run(
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    peer: SocketAddr,
    mut ticket: Ticket,
    config: Arc<server::Config>,
    lobby: Arc<Lobby>,
    sessions: mpsc::WeakSender<()>,
) {
    let limits = &lobby.config().limits;
    let (visits, count) = watch::channel(None);
    let requests = Requests::new(lobby.clone(), peer.ip().to_canonical(), visits, sessions);
    let greeted = async {
        let greeting = server::start_stream(config, stream, requests);
        tokio::select! {
            greeted = timeout(limits.silence_seconds.seconds(), greeting) => {
                Some(Box::pin(greeted.ok()?.ok()?.1))
            }
            () = ticket.evicted() => None,
        }
    };
    let Some(protocol) = Box::pin(greeted).await else {
        return tracing::debug!(%peer, "closed before a greeting");
    };
    ticket.has_spoken();
    tokio::select! {
        biased;
        ended = protocol => tracing::debug!(%peer, fault = ended.err().map(tracing::field::debug), "closed"),
        () = unused(ticket, count, limits) => tracing::debug!(%peer, "closed for want of a visit"),
    }
}

/// Ends when the connection has no more reason to be open. Only a visit gets it through the gate:
/// one that is refused, or only asks for `help`, would otherwise count towards no limit at all.
async fn unused(mut ticket: Ticket, mut visits: watch::Receiver<Option<usize>>, limits: &Limits) {
    tokio::select! {
        biased;
        _ = visits.wait_for(Option::is_some) => drop(ticket),
        () = ticket.evicted() => return,
        () = sleep(limits.handshake_seconds.seconds()) => return,
    }
    while visits.wait_for(|count| *count == Some(0)).await.is_ok()
        && timeout(LINGER, visits.changed()).await.is_ok_and(|changed| changed.is_ok())
    {}
}
