//! From an open WebSocket to a visit: who it is for, whether they may come in, and where they start.

use std::net::IpAddr;
use std::sync::Arc;

use serde::Deserialize;
use tokio::sync::mpsc;
use tokio::time::timeout;
use tracing::Instrument;

use super::assets::VERSION;
use super::caller::Caller;
use super::socket::{Broken, Protocol, Socket};
use crate::engine::Refusal;
use crate::lobby::{Admitted, Client, Credential, Lobby};
use crate::visit::browser::{self, BrowserFront, Page};
use crate::visit::lines::{Lines, Style, json_error};
use crate::visit::{self, Front, Opening};

/// Messages that may wait for the visit.
const MESSAGES: usize = 4;

pub struct Upgraded {
    pub socket: Socket,
    pub caller: Caller,
}

/// A page's first message. A secret comes in it and not in an address, so that it reaches no log.
#[derive(Deserialize)]
struct Hello {
    version: String,
    #[serde(flatten)]
    view: browser::View,
    code: Option<String>,
    secret: Option<String>,
    name: Option<String>,
    #[serde(default)]
    watching: bool,
    #[serde(default)]
    television: bool,
}

/// What a socket asks for.
struct Request {
    client: Client,
    opening: Opening,
    front: Box<dyn Front>,
}

/// A socket whose client has been let in.
pub struct Entered {
    socket: Socket,
    admitted: Admitted,
    request: Request,
}

/// Lets the client in, or tells them why not and closes the socket.
pub async fn enter(
    lobby: &Arc<Lobby>,
    Upgraded { mut socket, caller }: Upgraded,
) -> Option<Entered> {
    let request = match socket.protocol {
        Protocol::Json => program(lobby, &caller),
        Protocol::Page => {
            let silence = lobby.config().limits.silence_seconds.seconds();
            let hello = timeout(silence, socket.first_message()).await.ok()??;
            let hello = serde_json::from_str(&hello).ok();
            let Some(hello) = hello.filter(|hello: &Hello| hello.version == *VERSION) else {
                socket.close(&browser::end("outdated", "Load the page again.")).await;
                return None;
            };
            page(lobby, &caller, hello)
        }
    };
    match lobby.admit(&request.client, request.opening.tells_story()).await {
        Ok(admitted) => Some(Entered { socket, admitted, request }),
        Err(refusal) => {
            let line = refusal_line(socket.protocol, &refusal);
            socket.close(&line).await;
            None
        }
    }
}

fn program(lobby: &Arc<Lobby>, caller: &Caller) -> Request {
    let client = match &caller.bearer {
        Some(word) => Client {
            credential: Credential::NoCookie,
            ..Client::from_ssh(caller.address, word, None)
        },
        None => caller.client(),
    };
    let opening = client.code.clone().map_or(Opening::Usual { story: false }, Opening::Join);
    let front = Box::new(Lines::new(lobby.clone(), Style::Json, false));
    Request { client, opening, front }
}

fn page(lobby: &Arc<Lobby>, caller: &Caller, hello: Hello) -> Request {
    let Hello { view, code, secret, name, watching, television, .. } = hello;
    let opening = match code.clone() {
        Some(code) if watching || television => Opening::Watch(code),
        Some(code) => Opening::Join(code),
        None => Opening::Usual { story: true },
    };
    let client = match television {
        true => Client { credential: Credential::NoCookie, code, ..caller.client() },
        false => Client { secret, name, code, ..caller.client() },
    };
    let page = Page { view, television, cookie: caller.cookie.clone() };
    let front = Box::new(BrowserFront::new(lobby.clone(), page));
    Request { client, opening, front }
}

fn refusal_line(protocol: Protocol, refusal: &Refusal) -> Vec<u8> {
    match protocol {
        Protocol::Page => browser::end("refused", &refusal.text),
        Protocol::Json => json_error(refusal).into(),
    }
}

impl Entered {
    pub fn address(&self) -> IpAddr {
        self.request.client.address
    }

    pub async fn stay(self) {
        let Self { mut socket, admitted, request: Request { opening, front, .. } } = self;
        let Admitted { traveler, new, .. } = &admitted;
        tracing::Span::current().record("traveler", traveler.name.as_str());
        let mode = if socket.protocol == Protocol::Json { "web json" } else { "browser" };
        tracing::info!(mode, guest = traveler.guest, new, "came in");
        let longest = admitted.presence.lobby.config().limits.line_bytes.count();
        let ((to_visit, input), (output, from_visit)) = (mpsc::channel(MESSAGES), mpsc::channel(1));
        // A task of its own. Tasks that wake each other stay on one thread, but one that wakes
        // itself rouses another thread, at every key.
        let visit = visit::stay(admitted, opening, front, input, output).in_current_span();
        let (visit, carried) = (tokio::spawn(visit), socket.carry(to_visit, from_visit).await);
        let Ok(parting) = visit.await else { return };
        match carried {
            Ok(()) => socket.close(&parting.bytes).await,
            Err(Broken::Unreadable) => {
                let text = format!("That line is too long. One holds at most {longest} bytes.");
                let line = refusal_line(socket.protocol, &Refusal::limit(text));
                socket.close(&line).await;
            }
            Err(Broken::Closed) => socket.close(&[]).await,
            Err(broken) => tracing::debug!(?broken, "closed"),
        }
    }
}
