//! Every address that is answered, and the headers that go with every answer.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{FromRequestParts, Path, State, WebSocketUpgrade};
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router, middleware};
use serde_json::json;
use tokio::sync::mpsc;
use tokio::time::timeout;

use super::assets;
use super::caller::Caller;
use super::entering::Upgraded;
use super::page::{self, View};
use super::socket::{Protocol, Socket};
use crate::lobby::{Lobby, looks_like_code};
use crate::visit::browser;

const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// A host's picture runs no script and loads nothing, even when its address is opened alone.
const PICTURE_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; sandbox";

const HEALTHY_WITHIN: Duration = Duration::from_secs(5);

/// What a request knows of the connection that it came on.
#[derive(Clone)]
pub struct Connection {
    pub peer: IpAddr,
    /// Hands a WebSocket back to the connection's own task, which holds its place at the gate.
    pub upgrades: mpsc::Sender<Upgraded>,
}

pub fn router(lobby: Arc<Lobby>) -> Router {
    let tavern = |view| {
        get(async move |State(lobby): State<Arc<Lobby>>, caller: Caller| {
            page::page(&lobby, &caller, view, None).await
        })
    };
    let at_table = |view| get(move |lobby, caller, code| table(lobby, caller, code, view));
    let socket = |protocol| {
        get(move |lobby, caller, connection, asked| {
            upgrade(lobby, caller, connection, asked, protocol)
        })
    };
    Router::new()
        .route("/", tavern(View::Screen))
        .route("/plain", tavern(View::Plain))
        .route("/{code}", at_table(View::Screen))
        .route("/{code}/", at_table(View::Screen))
        .route("/{code}/plain", at_table(View::Plain))
        .route("/{code}/watch", at_table(View::Television))
        .route("/socket", socket(Protocol::Page))
        .route("/json", socket(Protocol::Json))
        .route("/assets/{name}", get(asset))
        .route("/pictures/{address}", get(picture))
        .route("/manifest.json", get(manifest))
        .route("/healthz", get(health))
        .fallback(async |State(lobby): State<Arc<Lobby>>| page::not_found(&lobby))
        .layer(middleware::map_response(add_headers))
        .with_state(lobby)
}

impl FromRequestParts<Arc<Lobby>> for Caller {
    type Rejection = StatusCode;

    async fn from_request_parts(parts: &mut Parts, lobby: &Arc<Lobby>) -> Result<Self, StatusCode> {
        let connection = parts.extensions.get::<Connection>();
        let peer = connection.ok_or(StatusCode::INTERNAL_SERVER_ERROR)?.peer;
        Ok(Caller::new(peer, &parts.headers, lobby.config()))
    }
}

async fn table(
    State(lobby): State<Arc<Lobby>>,
    caller: Caller,
    Path(code): Path<String>,
    view: View,
) -> Response {
    match looks_like_code(&code) {
        true => page::page(&lobby, &caller, view, Some(code.to_lowercase())).await,
        false => page::not_found(&lobby),
    }
}

async fn upgrade(
    State(lobby): State<Arc<Lobby>>,
    caller: Caller,
    Extension(connection): Extension<Connection>,
    asked: WebSocketUpgrade,
    protocol: Protocol,
) -> Response {
    if caller.is_foreign {
        let why = "Only this tavern's own pages may open a socket. Behind a proxy, set public_url.";
        return (StatusCode::FORBIDDEN, why).into_response();
    }
    Socket::limited(asked, &lobby.config().limits).on_upgrade(async move |socket| {
        let socket = Socket::new(socket, protocol, &lobby.config().limits);
        let _ = connection.upgrades.send(Upgraded { socket, caller }).await;
    })
}

async fn asset(Path(name): Path<String>) -> Result<Response, StatusCode> {
    let (kind, content) = assets::find(&name).ok_or(StatusCode::NOT_FOUND)?;
    Ok(([(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "no-cache")], content)
        .into_response())
}

async fn picture(caller: Caller, Path(address): Path<String>) -> Result<Response, StatusCode> {
    let picture = browser::find_picture(&address, caller.cookie.as_deref());
    let picture = picture.ok_or(StatusCode::NOT_FOUND)?;
    let headers = [
        (header::CONTENT_TYPE, if picture.is_photo() { "image/jpeg" } else { assets::SVG }),
        (header::CONTENT_SECURITY_POLICY, PICTURE_POLICY),
        // Not in a proxy's cache: a picture may be the QR code of a pass.
        (header::CACHE_CONTROL, "private, max-age=86400, immutable"),
    ];
    Ok((headers, picture.bytes().to_vec()).into_response())
}

/// What a phone needs to put the tavern on its home screen.
async fn manifest(State(lobby): State<Arc<Lobby>>) -> impl IntoResponse {
    let manifest = json!({
        "name": lobby.config().name, "start_url": "/", "display": "standalone",
        "background_color": "#121212", "theme_color": "#262626",
        "icons": [{
            "src": "/assets/icon.png", "type": "image/png", "sizes": "512x512", "purpose": "any maskable",
        }],
    });
    ([(header::CONTENT_TYPE, "application/manifest+json")], manifest.to_string())
}

/// For a monitor, whoever may enter. It tells nothing but whether the tavern can serve.
async fn health(State(lobby): State<Arc<Lobby>>) -> (StatusCode, &'static str) {
    match timeout(HEALTHY_WITHIN, lobby.store().ping()).await {
        Ok(Ok(())) => (StatusCode::OK, "ok\n"),
        _ => (StatusCode::SERVICE_UNAVAILABLE, "the database does not answer\n"),
    }
}

/// Each is added unless the answer has its own.
async fn add_headers(mut response: Response) -> Response {
    let usual = [
        (header::CONTENT_SECURITY_POLICY, PAGE_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-store"),
        // Browsers keep six idle connections each, with which a party would fill the gate.
        (header::CONNECTION, "close"),
    ];
    for (name, value) in usual {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
