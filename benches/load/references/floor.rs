//! The floor: bare russh, which sends one byte to begin with and then echoes each key.

use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId};

type Done = Result<(), russh::Error>;

#[derive(Default)]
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
