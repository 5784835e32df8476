//! How a client logs in, and what it may ask for. Every request is answered, and nothing leads
//! anywhere but to a visit. russh refuses every kind of forwarding unless told otherwise.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

use russh::keys::{Certificate, PublicKey, PublicKeyBase64};
use russh::server::{
    self, Auth, ChannelOpenHandle, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey,
};
use russh::{Channel, ChannelId, ChannelOpenFailure, ChannelWriteHalf, Pty};
use tokio::sync::{mpsc, watch};

use super::liveness::Login;
use super::session;
use crate::lobby::{Client, Lobby};
use crate::term::{Environment, Terminal, Window};
use crate::visit::{Arrival, Input};

/// Channels in the whole life of a connection. russh keeps a few kilobytes of each one that the
/// server was the first to close.
const CHANNELS_EVER: usize = 256;

type Done = Result<(), russh::Error>;

pub struct Requests {
    lobby: Arc<Lobby>,
    client: Client,
    channels: HashMap<ChannelId, ChannelState>,
    opened: usize,
    login: watch::Sender<Login>,
    /// How many visits are under way. `None` before the first.
    visits: watch::Sender<Option<usize>>,
    sessions: mpsc::WeakSender<()>,
}

enum ChannelState {
    Opening { out: ChannelWriteHalf<Msg>, terminal: Option<Terminal>, environment: Environment },
    Running(mpsc::Sender<Input>),
}

impl Requests {
    pub fn new(
        lobby: Arc<Lobby>,
        address: IpAddr,
        login: watch::Sender<Login>,
        visits: watch::Sender<Option<usize>>,
        sessions: mpsc::WeakSender<()>,
    ) -> Self {
        let client = Client::from_ssh(address, "guest", None);
        Self { lobby, client, channels: HashMap::new(), opened: 0, login, visits, sessions }
    }

    async fn let_in_by_key(&mut self, user: &str, key: &PublicKey) -> Result<Auth, russh::Error> {
        if self.lobby.takes_key(&self.client_as(user, Some(key))).await {
            self.let_in(user, Some(key))
        } else {
            self.refuse()
        }
    }

    fn client_as(&self, user: &str, key: Option<&PublicKey>) -> Client {
        let user: String = user.chars().take(64).collect();
        Client::from_ssh(self.client.address, &user, key.map(PublicKey::public_key_base64))
    }

    fn refuse(&mut self) -> Result<Auth, russh::Error> {
        self.login.send_replace(Login::Refused);
        Ok(Auth::reject())
    }

    fn let_in(&mut self, user: &str, key: Option<&PublicKey>) -> Result<Auth, russh::Error> {
        self.client = self.client_as(user, key);
        self.login.send_replace(Login::Accepted);
        Ok(Auth::Accept)
    }

    fn begin(&mut self, id: ChannelId, command: &[u8], session: &mut Session) -> Done {
        let (out, terminal, environment) = match self.channels.remove(&id) {
            Some(ChannelState::Opening { out, terminal, environment }) => {
                (out, terminal, environment)
            }
            // RFC 4254, 6.5: only one of these requests can succeed on a channel.
            running => {
                self.channels.extend(running.map(|state| (id, state)));
                return session.channel_failure(id);
            }
        };
        let command = String::from_utf8_lossy(command).chars().take(1024).collect();
        let terminal = terminal.map(|terminal| Terminal { environment, ..terminal });
        let arrival = Arrival { client: self.client.clone(), command, terminal };
        let input = session::spawn(
            self.lobby.clone(),
            arrival,
            (session.handle(), out),
            self.visits.clone(),
            self.sessions.upgrade(),
        );
        self.channels.insert(id, ChannelState::Running(input));
        session.channel_success(id)
    }

    /// Waits until the visit takes the input, which slows a client that floods.
    async fn pass_on(&mut self, id: ChannelId, input: Input) -> Done {
        if let Some(ChannelState::Running(visit)) = self.channels.get(&id) {
            let _ = visit.send(input).await;
        }
        Ok(())
    }
}

impl server::Handler for Requests {
    type Error = russh::Error;

    /// Refused, so that clients go on to offer their keys.
    async fn auth_none(&mut self, user: &str) -> Result<Auth, Self::Error> {
        if user == "guest" { self.let_in(user, None) } else { self.refuse() }
    }

    /// An offer proves nothing, so nothing is kept of it.
    async fn auth_publickey_offered(
        &mut self,
        user: &str,
        offer: PublicKeyOffer<'_>,
    ) -> Result<Auth, Self::Error> {
        self.login.send_replace(Login::UnderWay);
        let client = self.client_as(user, Some(offer.public_key));
        if self.lobby.takes_key(&client).await { Ok(Auth::Accept) } else { self.refuse() }
    }

    async fn auth_publickey(
        &mut self,
        user: &str,
        key: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Self::Error> {
        self.let_in_by_key(user, key.public_key).await
    }

    /// A certificate stands for the key in it, which has signed. Who issued it counts for nothing.
    async fn auth_openssh_certificate(
        &mut self,
        user: &str,
        certificate: &Certificate,
    ) -> Result<Auth, Self::Error> {
        self.let_in_by_key(user, &certificate.public_key().clone().into()).await
    }

    /// Asks no questions. A closed tavern accepts this too, so that the visit can say why it is refused.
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
        self.channels
            .retain(|_, state| !matches!(state, ChannelState::Running(visit) if visit.is_closed()));
        self.opened += 1;
        let at_once = self.lobby.config().limits.channels.count();
        if self.channels.len() >= at_once || self.opened > CHANNELS_EVER.max(at_once) {
            reply.reject(ChannelOpenFailure::ResourceShortage).await;
            return Ok(());
        }
        // Input comes through this handler. The reading half is dropped, since left unread it
        // would stall the connection.
        let (_, out) = channel.split();
        let environment = Environment::default();
        self.channels.insert(out.id(), ChannelState::Opening { out, terminal: None, environment });
        reply.accept().await;
        Ok(())
    }

    async fn pty_request(
        &mut self,
        id: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        width: u32,
        height: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Done {
        let Some(ChannelState::Opening { terminal, .. }) = self.channels.get_mut(&id) else {
            return session.channel_failure(id);
        };
        *terminal = Some(Terminal {
            kind: term.chars().take(64).collect(),
            window: Window { cells: (columns, rows), pixels: (width, height) },
            environment: Environment::default(),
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
        let Some(ChannelState::Opening { environment, .. }) = self.channels.get_mut(&id) else {
            return session.channel_failure(id);
        };
        match environment.set(name, value) {
            true => session.channel_success(id),
            false => session.channel_failure(id),
        }
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Done {
        self.begin(id, b"", session)
    }

    async fn exec_request(&mut self, id: ChannelId, command: &[u8], session: &mut Session) -> Done {
        self.begin(id, command, session)
    }

    /// `sftp` is taken as an unknown command, which prints a line of help. A client shows nothing
    /// that is sent on a channel whose request has failed.
    async fn subsystem_request(
        &mut self,
        id: ChannelId,
        name: &str,
        session: &mut Session,
    ) -> Done {
        if name == "sftp" { self.begin(id, b"sftp", session) } else { session.channel_failure(id) }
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
        width: u32,
        height: u32,
        session: &mut Session,
    ) -> Done {
        let window = Window { cells: (columns, rows), pixels: (width, height) };
        if let Some(ChannelState::Opening { terminal: Some(terminal), .. }) =
            self.channels.get_mut(&id)
        {
            terminal.window = window;
        }
        session.channel_success(id)?;
        self.pass_on(id, Input::Resize(window)).await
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
