//! One connection: how it logs in, and what it may ask for. Every request is answered, and nothing
//! leads anywhere but to a visit.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use russh::keys::{PublicKey, PublicKeyBase64};
use russh::server::{
    self, Auth, ChannelOpenHandle, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey,
};
use russh::{Channel, ChannelId, ChannelOpenFailure, ChannelWriteHalf, Pty};
use tokio::net::TcpStream;
use tokio::sync::{mpsc, watch};
use tokio::time::{sleep, timeout};

use super::gate::Ticket;
use super::session;
use crate::lobby::{Caller, Lobby};
use crate::term::Colours;
use crate::visit::{Arrival, Input, Terminal};

/// How long a connection may stay after its last session, for the client to close it.
const LINGER: Duration = Duration::from_secs(10);

type Done = Result<(), russh::Error>;

pub async fn run(
    stream: TcpStream,
    peer: SocketAddr,
    mut ticket: Ticket,
    config: Arc<server::Config>,
    lobby: Arc<Lobby>,
    sessions: mpsc::WeakSender<()>,
) {
    let limits = &lobby.config().limits;
    let (running, mut count) = watch::channel(None);
    let caller = Caller { address: peer.ip().to_canonical(), user: String::new(), key: None };
    let handler =
        Connection { lobby: lobby.clone(), caller, channels: HashMap::new(), running, sessions };
    let _ = stream.set_nodelay(true);
    let greeted = async {
        let greeting = timeout(
            limits.silence_seconds.seconds(),
            server::start_stream(config, stream, handler),
        );
        tokio::select! {
            greeted = greeting => Some(Box::pin(greeted.ok()?.ok()?.1)),
            () = ticket.evicted() => None,
        }
    };
    let Some(protocol) = Box::pin(greeted).await else {
        return tracing::debug!(%peer, "closed before a greeting");
    };
    ticket.has_spoken();
    let unused = async {
        tokio::select! {
            _ = count.wait_for(Option::is_some) => drop(ticket),
            () = ticket.evicted() => return,
            () = sleep(limits.handshake_seconds.seconds()) => return,
        }
        while count.wait_for(|count| *count == Some(0)).await.is_ok()
            && timeout(LINGER, count.changed()).await.is_ok_and(|changed| changed.is_ok())
        {}
    };
    tokio::select! {
        biased;
        ended = protocol => tracing::debug!(%peer, fault = ended.err().map(tracing::field::debug), "closed"),
        () = unused => tracing::debug!(%peer, "closed for want of a session"),
    }
}

struct Connection {
    lobby: Arc<Lobby>,
    caller: Caller,
    channels: HashMap<ChannelId, Link>,
    /// How many sessions are running. `None` before the first.
    running: watch::Sender<Option<usize>>,
    sessions: mpsc::WeakSender<()>,
}

enum Link {
    Asking { out: ChannelWriteHalf<Msg>, terminal: Option<Terminal>, colours: Option<Colours> },
    Running(mpsc::Sender<Input>),
}

impl Connection {
    fn let_in(&mut self, user: &str, key: Option<&PublicKey>) -> Result<Auth, russh::Error> {
        self.caller.user = user.chars().take(64).collect();
        self.caller.key = key.map(PublicKey::public_key_base64);
        Ok(Auth::Accept)
    }

    fn begin(&mut self, id: ChannelId, command: &[u8], session: &mut Session) -> Done {
        let (out, terminal, colours) = match self.channels.remove(&id) {
            Some(Link::Asking { out, terminal, colours }) => (out, terminal, colours),
            // RFC 4254, 6.5: only one of these requests can succeed on a channel.
            running => {
                self.channels.extend(running.map(|link| (id, link)));
                return session.channel_failure(id);
            }
        };
        let command = String::from_utf8_lossy(command).chars().take(1024).collect();
        let terminal = terminal.map(|terminal| Terminal { colours, ..terminal });
        let arrival = Arrival { caller: self.caller.clone(), command, terminal };
        let input = session::spawn(
            self.lobby.clone(),
            arrival,
            out,
            self.running.clone(),
            self.sessions.upgrade(),
        );
        self.channels.insert(id, Link::Running(input));
        session.channel_success(id)
    }

    /// Waits for the visit, which always reads: that is the brake on a client that floods.
    async fn pass_on(&mut self, id: ChannelId, input: Input) -> Done {
        if let Some(Link::Running(visit)) = self.channels.get(&id) {
            let _ = visit.send(input).await;
        }
        Ok(())
    }
}

impl server::Handler for Connection {
    type Error = russh::Error;

    /// Refused, so that clients go on to offer their keys.
    async fn auth_none(&mut self, user: &str) -> Result<Auth, Self::Error> {
        if user == "guest" { self.let_in(user, None) } else { Ok(Auth::reject()) }
    }

    /// An offer proves nothing, so nothing is kept of it.
    async fn auth_publickey_offered(
        &mut self,
        _: &str,
        offer: PublicKeyOffer<'_>,
    ) -> Result<Auth, Self::Error> {
        let admitted = self.lobby.keyring.admits(Some(&offer.public_key.public_key_base64()));
        Ok(if admitted { Auth::Accept } else { Auth::reject() })
    }

    async fn auth_publickey(
        &mut self,
        user: &str,
        key: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Self::Error> {
        match self.lobby.keyring.admits(Some(&key.public_key.public_key_base64())) {
            true => self.let_in(user, Some(key.public_key)),
            false => Ok(Auth::reject()),
        }
    }

    /// With no questions. A closed tavern too lets these as far as the door, where it can say why not.
    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Result<Auth, Self::Error> {
        self.let_in(user, None)
    }

    async fn auth_password(&mut self, user: &str, _: &str) -> Result<Auth, Self::Error> {
        self.let_in(user, None)
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Done {
        self.channels.retain(|_, link| !matches!(link, Link::Running(visit) if visit.is_closed()));
        if self.channels.len() >= self.lobby.config().limits.channels.count() {
            reply.reject(ChannelOpenFailure::ResourceShortage).await;
            return Ok(());
        }
        // Input comes through this handler. The reading half is dropped, since left unread it
        // would stall the connection.
        let (_, out) = channel.split();
        self.channels.insert(out.id(), Link::Asking { out, terminal: None, colours: None });
        reply.accept().await;
        Ok(())
    }

    async fn pty_request(
        &mut self,
        id: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Done {
        let Some(Link::Asking { terminal, .. }) = self.channels.get_mut(&id) else {
            return session.channel_failure(id);
        };
        *terminal = Some(Terminal {
            kind: term.chars().take(64).collect(),
            size: (columns, rows),
            colours: None,
        });
        session.channel_success(id)
    }

    async fn env_request(
        &mut self,
        id: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Done {
        match (self.channels.get_mut(&id), name, value) {
            (Some(Link::Asking { colours, .. }), "NO_COLOR", _) if !value.is_empty() => {
                *colours = Some(Colours::None)
            }
            (Some(Link::Asking { colours, .. }), "COLORTERM", "truecolor" | "24bit") => {
                colours.get_or_insert(Colours::True);
            }
            _ => return session.channel_failure(id),
        }
        session.channel_success(id)
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Done {
        self.begin(id, b"", session)
    }

    async fn exec_request(&mut self, id: ChannelId, command: &[u8], session: &mut Session) -> Done {
        self.begin(id, command, session)
    }

    async fn subsystem_request(&mut self, id: ChannelId, _: &str, session: &mut Session) -> Done {
        session.channel_failure(id)
    }

    async fn x11_request(
        &mut self,
        id: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Done {
        session.channel_failure(id)
    }

    async fn signal(&mut self, id: ChannelId, _: russh::Sig, session: &mut Session) -> Done {
        session.channel_failure(id)
    }

    async fn window_change_request(
        &mut self,
        id: ChannelId,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        session: &mut Session,
    ) -> Done {
        if let Some(Link::Asking { terminal: Some(terminal), .. }) = self.channels.get_mut(&id) {
            terminal.size = (columns, rows);
        }
        session.channel_success(id)?;
        self.pass_on(id, Input::Resize(columns, rows)).await
    }

    async fn data(&mut self, id: ChannelId, data: &[u8], _: &mut Session) -> Done {
        self.pass_on(id, Input::Bytes(data.into())).await
    }

    async fn channel_eof(&mut self, id: ChannelId, _: &mut Session) -> Done {
        self.pass_on(id, Input::End).await
    }

    async fn channel_close(&mut self, id: ChannelId, _: &mut Session) -> Done {
        self.channels.remove(&id);
        Ok(())
    }
}
