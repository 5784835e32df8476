//! The two servers that the tavern is measured beside. Both have its SSH options and host keys.

pub mod baseline;
mod floor;
mod game;

use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::Arc;

use russh::server::{Config, Handler, start_stream};
use tavern::config::Limits;
use tavern::net::bind;
use tavern::ssh::{HostKeys, KEEPALIVE, russh_config};

use crate::Result;
use crate::server::Kind;

pub fn serve(kind: Kind, home: &Path) -> Result<()> {
    match kind {
        Kind::Floor => listen::<floor::Echo>(home),
        Kind::Baseline => listen::<baseline::Visitor>(home),
        Kind::Tavern => Err("the tavern is a program of its own".into()),
    }
}

/// One task for each connection, which is the least that russh needs.
#[tokio::main]
async fn listen<H: Handler + Default + Send + 'static>(home: &Path) -> Result<()> {
    let config = russh_config(HostKeys::load(home)?, &Limits::default());
    let config = Arc::new(Config { keepalive_interval: Some(KEEPALIVE), ..config });
    let listener = bind((Ipv4Addr::LOCALHOST, 0).into())?;
    println!("listening on {}", listener.local_addr()?);
    loop {
        let (config, (socket, _)) = (config.clone(), listener.accept().await?);
        socket.set_nodelay(true)?;
        tokio::spawn(async move {
            // Boxed apart, so that the room for the greeting is given back.
            let greeting =
                async { Some(Box::pin(start_stream(config, socket, H::default()).await.ok()?.1)) };
            let protocol = Box::pin(greeting).await?;
            protocol.await.ok()
        });
    }
}
