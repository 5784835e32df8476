//! One connection's life: it answers a single request, or becomes a WebSocket that carries a visit.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;
use tokio::time::timeout;
use tracing::Instrument;

use super::entering::{self, Upgraded};
use super::routes::{self, Connection};
use crate::lobby::Lobby;
use crate::net::{Gate, Ticket};

/// Bytes in a request's line and headers. No request has a body.
const LONGEST_REQUEST: usize = 32 * 1024;

/// Accepts for ever. Each visit holds a clone of `sessions` until its last bytes are on their way.
pub async fn serve(
    listener: TcpListener,
    gate: Arc<Gate>,
    lobby: Arc<Lobby>,
    sessions: mpsc::Sender<()>,
) {
    let router = routes::router(lobby.clone());
    loop {
        let (stream, peer) = gate.accept(&listener).await;
        let (ticket, router) = (gate.admit(peer.ip()), router.clone());
        let connection = run(stream, peer, ticket, router, lobby.clone(), sessions.downgrade());
        tokio::spawn(connection);
    }
}

/// As with SSH, only a visit gets a connection through the gate.
async fn run(
    stream: TcpStream,
    peer: SocketAddr,
    mut ticket: Ticket,
    router: Router,
    lobby: Arc<Lobby>,
    sessions: mpsc::WeakSender<()>,
) {
    let patience = lobby.config().limits.handshake_seconds.seconds();
    let spoken = tokio::sync::Notify::new();
    let entered = {
        let mut entering = Box::pin(timeout(patience, async {
            let upgraded = answer(stream, peer, router, &lobby, || spoken.notify_one()).await?;
            entering::enter(&lobby, upgraded).await
        }));
        loop {
            tokio::select! {
                biased;
                entered = &mut entering => break entered.ok().flatten(),
                () = spoken.notified() => ticket.has_spoken(),
                () = ticket.evicted() => break None,
            }
        }
    };
    drop(ticket);
    let Some(entered) = entered else { return };
    let _alive = sessions.upgrade();
    let span = tracing::info_span!("visit", address = %entered.address(), traveler = tracing::field::Empty);
    entered.stay().instrument(span).await;
}

/// Answers the connection's request, and returns the WebSocket if it asked for one.
async fn answer(
    stream: TcpStream,
    peer: SocketAddr,
    router: Router,
    lobby: &Lobby,
    on_request: impl Fn() + Send + Sync,
) -> Option<Upgraded> {
    let (upgrades, mut upgraded) = mpsc::channel(1);
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<_>| {
        on_request();
        request.extensions_mut().insert(Connection { peer: peer.ip(), upgrades: upgrades.clone() });
        router.call(request)
    });
    let answered = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(lobby.config().limits.silence_seconds.seconds())
        .max_header_size(LONGEST_REQUEST)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    answered.await.inspect_err(|fault| tracing::debug!(%peer, %fault, "closed")).ok()?;
    upgraded.recv().await
}
