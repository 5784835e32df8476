//! One connection's life: it lasts while it carries a visit, and only briefly before and after.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use russh::server;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::{mpsc, watch};
use tokio::time::{sleep, timeout};

use super::liveness::{Login, until_dead};
use super::requests::Requests;
use super::stream::observe;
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
    let ((stream, traffic), (attempts, login)) = (observe(stream), watch::channel(Login::UnderWay));
    let requests =
        Requests::new(lobby.clone(), peer.ip().to_canonical(), attempts, visits, sessions);
    let greeted = async {
        let greeting = server::start_stream(config, stream, requests);
        tokio::select! {
                   greeted = timeout(limits.silence_seconds.seconds(), greeting) => {
                       let (ssh, protocol) = greeted.ok()?.ok()?;
        Some((ssh, Box::pin(protocol)))
                   }
                   () = ticket.evicted() => None,
               }
    };
    let Some((ssh, protocol)) = Box::pin(greeted).await else {
        return tracing::debug!(%peer, "closed before a greeting");
    };
    ticket.has_spoken();
    tokio::select! {
        biased;
        ended = protocol => tracing::debug!(%peer, fault = ended.err().map(tracing::field::debug), "closed"),
        () = until_dead(&ssh, &traffic, login) => tracing::debug!(%peer, "closed for want of an answer"),
        () = until_unused(ticket, count, limits) => tracing::debug!(%peer, "closed for want of a visit"),
    }
}

/// Returns when the connection has no more reason to be open. It keeps its ticket until a visit
/// starts: one that is refused, or only asks for `help`, would otherwise count towards no limit.
async fn until_unused(
    mut ticket: Ticket,
    mut visits: watch::Receiver<Option<usize>>,
    limits: &Limits,
) {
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
