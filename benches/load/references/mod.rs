//! The two servers that the tavern is measured beside. Both have its SSH options and host keys.

mod baseline;
mod floor;
pub mod stock;

use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::Arc;

use axum::serve::ListenerExt;
use russh::server::{Config, Handler, start_stream};
use tavern::config::Limits;
use tavern::net::bind;
use tavern::ssh::{HostKeys, KEEPALIVE, russh_config};

use crate::Result;
use crate::server::Kind;

#[tokio::main]
pub async fn serve(kind: Kind, home: &Path) -> Result<()> {
    match kind {
        Kind::Floor => listen(home, || floor::Echo).await,
        Kind::Baseline => {
            let lobby = baseline::lobby(home).await?;
            listen(home, || baseline::Visitor::new(lobby.clone())).await
        }
        Kind::Tavern => Err("the tavern is a program of its own".into()),
    }
}

/// One task for each connection, which is the least that russh needs.
async fn listen<H: Handler + Send + 'static>(home: &Path, handler: impl Fn() -> H) -> Result<()> {
    let config = russh_config(HostKeys::load(home)?, &Limits::default());
    let config = Arc::new(Config { keepalive_interval: Some(KEEPALIVE), ..config });
    let loopback = || bind((Ipv4Addr::LOCALHOST, 0).into());
    let (listener, web) = (loopback()?, loopback()?);
    println!("listening on {}\nweb on {}", listener.local_addr()?, web.local_addr()?);
    let web = web.tap_io(|socket| _ = socket.set_nodelay(true));
    tokio::spawn(axum::serve(web, floor::web()).into_future());
    loop {
        let (socket, _) = listener.accept().await?;
        let (config, handler) = (config.clone(), handler());
        socket.set_nodelay(true)?;
        tokio::spawn(async move {
            // Boxed apart, so that the room for the greeting is given back.
            let greeting =
                async { Some(Box::pin(start_stream(config, socket, handler).await.ok()?.1)) };
            let protocol = Box::pin(greeting).await?;
            protocol.await.ok()
        });
    }
}
