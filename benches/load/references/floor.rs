//! The floor: bare russh, which sends one byte to begin with and then echoes each key, and a bare
//! WebSocket, which echoes each message.

use axum::Router;
use axum::extract::WebSocketUpgrade;
use axum::response::Response;
use axum::routing::get;
use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId};

type Done = Result<(), russh::Error>;

pub fn web() -> Router {
    Router::new().route("/", get("data-version=\"floor\"")).route("/socket", get(echo_messages))
}

async fn echo_messages(upgrade: WebSocketUpgrade) -> Response {
    // The tavern's size. The library's own would take 128 KiB, and be wiped for each read.
    upgrade.read_buffer_size(1024).on_upgrade(async |mut socket| {
        while let Some(Ok(message)) = socket.recv().await {
            if socket.send(message).await.is_err() {
                break;
            }
        }
    })
}

pub struct Echo;

impl Handler for Echo {
    type Error = russh::Error;

    async fn auth_publickey(
        &mut self,
        _: &str,
        _: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Self::Error> {
        Ok(Auth::Accept)
    }

    async fn channel_open_session(
        &mut self,
        _: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Done {
        reply.accept().await;
        Ok(())
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Done {
        session.data(id, &b">"[..])
    }

    async fn exec_request(&mut self, id: ChannelId, _: &[u8], session: &mut Session) -> Done {
        self.shell_request(id, session).await
    }

    async fn data(&mut self, id: ChannelId, keys: &[u8], session: &mut Session) -> Done {
        session.data(id, keys.to_vec())
    }
}
