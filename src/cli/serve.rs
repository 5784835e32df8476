//! `tavern serve`: opening up, and closing down.

use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;

use super::{Failure, logging, signals};
use crate::config::{Config, Web};
use crate::lobby::Lobby;
use crate::net::{self, Gate};
use crate::ssh::{self, HostKeys};
use crate::store::{Serving, Store, now};
use crate::web;

/// How long visits get to say goodbye when the tavern closes.
const FAREWELLS_WITHIN: Duration = Duration::from_secs(3);
/// How long those last bytes then get to leave.
const LAST_BYTES_WITHIN: Duration = Duration::from_millis(200);
const CLEAR_EVERY: Duration = Duration::from_secs(600);

pub fn run(mut config: Config) -> Result<(), Failure> {
    let _log = logging::start(config.log);
    // If this fails, the gate warns when the limit is reached.
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    config.local_address = net::local_address();
    let home = config.home.clone();
    std::fs::create_dir_all(&home).map_err(|fault| {
        format!("Cannot make {}: {fault}. Give another --home.", home.display())
    })?;
    // The store first, since its lock keeps two first starts from making keys at once.
    let (store, keys) = (Store::open(&home)?, HostKeys::load(&home)?);
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let runtime = tokio::runtime::Builder::new_multi_thread()
        // Room for the bots, the coach and some to spare. Left alone, a rush starts 512 threads.
        .max_blocking_threads(2 * cores + 2)
        .enable_all()
        .build()?;
    let served = runtime.block_on(async {
        let listener = net::bind(config.listen).map_err(|fault| {
            let free = if config.listen.port() == 2222 { 2223 } else { 2222 };
            format!("{fault} Try --listen 0.0.0.0:{free}.")
        })?;
        let stop = signals::stop()?;
        let web_listener = bind_web(&mut config)?;
        let proxy_listener = bind_proxied(&mut config)?;
        config.listen = listener.local_addr()?;
        let (web, proxied) = (config.web_address(), config.proxy_listen);
        Serving { ssh: Some(config.listen), web, proxied }.announce(&home);
        let lobby = Lobby::open(config, store).await?;
        let config = lobby.config();
        super::print(&opening_lines(config, &keys))?;
        tracing::info!(home = %home.display(), "the tavern is open");
        lobby.keyring.check();

        let (sessions, mut all_gone) = tokio::sync::mpsc::channel(1);
        tokio::spawn(lobby.clone().tidy());
        tokio::spawn(clear_games(lobby.clone()));
        let gate = Arc::new(Gate::new(config));
        let mut doors = tokio::task::JoinSet::new();
        if let Some(listener) = web_listener {
            doors.spawn(web::serve(listener, gate.clone(), lobby.clone(), sessions.clone()));
        }
        let ssh = ssh::Server::new(keys, gate, lobby.clone(), sessions);
        if let Some(listener) = proxy_listener {
            doors.spawn(ssh.clone().serve_proxied(listener));
        }
        doors.spawn(ssh.serve(listener));
        stop.await;
        tracing::info!("the tavern is closing");
        doors.abort_all();
        lobby.close();
        let _ = tokio::time::timeout(FAREWELLS_WITHIN, all_gone.recv()).await;
        tokio::join!(lobby.store().close(), tokio::time::sleep(LAST_BYTES_WITHIN));
        Ok(())
    });
    // A bot that is still thinking is not waited for.
    runtime.shutdown_background();
    served
}

/// Opens the port for browsers, and notes in `config` what came of it.
fn bind_web(config: &mut Config) -> Result<Option<TcpListener>, Failure> {
    let Some(address) = config.web_address() else { return Ok(None) };
    let listener = match net::bind(address) {
        Ok(listener) => listener,
        Err(fault) if config.web == Web::Default => {
            tracing::warn!("{fault} Serving SSH alone. For browsers, give --web ADDR:PORT.");
            config.web = Web::Off;
            return Ok(None);
        }
        Err(fault) => {
            return Err(format!("{fault} Give another --web ADDR:PORT, or --web off.").into());
        }
    };
    config.web = Web::At(listener.local_addr()?);
    Ok(Some(listener))
}

/// Opens `proxy_listen`, and notes in `config` which port that is.
fn bind_proxied(config: &mut Config) -> Result<Option<TcpListener>, Failure> {
    let Some(address) = config.proxy_listen else { return Ok(None) };
    let listener = net::bind(address)
        .map_err(|fault| format!("{fault} Give another proxy_listen in tavern.toml."))?;
    if config.trusted_proxies.is_empty() {
        tracing::warn!("proxy_listen lets nobody in until the proxy is among trusted_proxies");
    }
    config.proxy_listen = Some(listener.local_addr()?);
    Ok(Some(listener))
}

/// Programs read these, so each keeps its place and new ones go last.
fn opening_lines(config: &Config, keys: &HostKeys) -> String {
    let mut lines = format!(
        "listening on {}\nhost key {}\nfriends type: {}\nwithout a key, or its passphrase: {}\n",
        config.listen,
        keys.fingerprint(),
        config.ssh_line(None),
        config.ssh_line(Some("guest")),
    );
    if let Some((address, link)) = config.web_address().zip(config.url("")) {
        lines += &format!("web on {address}\nin a browser: {link}\n");
    }
    if let Some(address) = config.proxy_listen {
        lines += &format!("proxied on {address}\n");
    }
    lines
}

/// Clears the games and photographs that are no longer wanted, at once and then now and again.
async fn clear_games(lobby: Arc<Lobby>) {
    loop {
        // A failure has been logged by the store, and the next round tries again.
        if let Ok(games @ 1..) = lobby.store().clear_games(&lobby.config().limits, now()).await {
            tracing::info!(games, "cleared old games");
        }
        let _ = lobby.tables.photos.clear(lobby.store()).await;
        tokio::time::sleep(CLEAR_EVERY).await;
    }
}
