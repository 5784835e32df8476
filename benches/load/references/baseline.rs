//! The baseline: russh's own ratatui example, with a stock `Terminal` for each visitor that is
//! redrawn on each key.
//!
//! It is spared the example's one lock over all visitors and its redraw every second. Its screens
//! and the tables behind them are the tavern's own, so it gains from whatever makes those faster.

use std::collections::HashMap;
use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::Arc;

use russh::keys::PublicKeyBase64;
use russh::server::{Auth, ChannelOpenHandle, Handle, Handler, Msg, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, Pty};
use tavern::config::Config;
use tavern::lobby::{Client, Lobby};
use tavern::store::Store;
use tavern::visit::lines::{Lines, Style};
use tavern::visit::{Front, Input, Opening, stay};
use tokio::sync::mpsc;

use super::stock::StockFront;
use crate::{Fault, Result};

pub async fn lobby(home: &Path) -> Result<Arc<Lobby>> {
    Ok(Lobby::open(Config::load(home)?, Store::open(home)?)
        .await
        .map_err(|refusal| refusal.text)?)
}

pub struct Visitor {
    lobby: Arc<Lobby>,
    client: Option<Client>,
    size: (u32, u32),
    inputs: HashMap<ChannelId, mpsc::Sender<Input>>,
}

impl Visitor {
    pub fn new(lobby: Arc<Lobby>) -> Self {
        Self { lobby, client: None, size: (0, 0), inputs: HashMap::new() }
    }

    async fn begin(&mut self, id: ChannelId, ssh: Handle, front: Box<dyn Front>) -> Result<()> {
        let client = self.client.as_ref().ok_or("not logged in")?;
        let opening = Opening::Usual { story: front.paces() };
        let admitted = self.lobby.admit(client, opening.tells_story()).await;
        let admitted = admitted.map_err(|refusal| refusal.text)?;
        let ((sender, input), (output, mut frames)) = (mpsc::channel(4), mpsc::channel(1));
        self.inputs.insert(id, sender);
        let visit = stay(admitted, opening, front, input, output);
        let writing = async move {
            while let Some(frame) = frames.recv().await {
                if !frame.is_empty() {
                    let _ = ssh.data(id, frame).await;
                }
            }
            let _ = ssh.close(id).await;
        };
        tokio::spawn(async { tokio::join!(visit, writing) });
        Ok(())
    }
}

impl Handler for Visitor {
    type Error = Fault;

    async fn auth_publickey(&mut self, user: &str, key: VerifiedPublicKey<'_>) -> Result<Auth> {
        let key = key.public_key.public_key_base64();
        self.client = Some(Client::from_ssh(Ipv4Addr::LOCALHOST.into(), user, Some(key)));
        Ok(Auth::Accept)
    }

    async fn channel_open_session(
        &mut self,
        _: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<()> {
        reply.accept().await;
        Ok(())
    }

    async fn pty_request(
        &mut self,
        id: ChannelId,
        _: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<()> {
        self.size = (columns, rows);
        Ok(session.channel_success(id)?)
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Result<()> {
        let front = StockFront::new(self.lobby.clone(), self.size)?;
        self.begin(id, session.handle(), Box::new(front)).await
    }

    /// Any command is taken for `json`, in which a visitor's table is set up.
    async fn exec_request(&mut self, id: ChannelId, _: &[u8], session: &mut Session) -> Result<()> {
        let front = Lines::new(self.lobby.clone(), Style::Json, false);
        self.begin(id, session.handle(), Box::new(front)).await
    }

    async fn data(&mut self, id: ChannelId, keys: &[u8], _: &mut Session) -> Result<()> {
        if let Some(input) = self.inputs.get(&id) {
            // Fails only once the visit has ended.
            let _ = input.send(Input::Bytes(keys.into())).await;
        }
        Ok(())
    }
}
