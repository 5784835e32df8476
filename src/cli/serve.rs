//! `tavern serve`: opening up, and closing down.

use std::io::IsTerminal;
use std::sync::Arc;
use std::time::Duration;

use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;

use super::Failure;
use crate::config::{Config, LogFormat};
use crate::lobby::Lobby;
use crate::net::{self, Gate};
use crate::ssh::{self, HostKeys};
use crate::store::Store;

/// How long visitors get to take their farewell, and how long it then gets to reach them.
const LAST_ORDERS: (Duration, Duration) = (Duration::from_secs(3), Duration::from_millis(200));

pub fn run(mut config: Config) -> Result<(), Failure> {
    start_logging(config.log);
    let _ = rlimit::increase_nofile_limit(u64::MAX);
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
        let (listener, stop) = (net::bind(config.listen)?, stop_signal()?);
        config.listen = listener.local_addr()?;
        let lobby = Lobby::open(config, store).await?;
        let config = lobby.config();
        super::print(&format!(
            "listening on {}\nhost key {}\nfriends type: {}\nwithout a key, or its passphrase: {}\n",
            config.listen,
            keys.fingerprint(),
            config.ssh_line(None),
            config.ssh_line(Some("guest")),
        ))?;
        tracing::info!(home = %home.display(), "the tavern is open");
        lobby.keyring.check();

        let (sessions, mut all_gone) = tokio::sync::mpsc::channel(1);
        tokio::spawn(lobby.clone().tidy());
        let gate = Arc::new(Gate::new(&config.limits));
        let accepting = tokio::spawn(ssh::serve(listener, keys, gate, lobby.clone(), sessions));
        stop.await;
        tracing::info!("the tavern is closing");
        accepting.abort();
        lobby.close();
        let _ = tokio::time::timeout(LAST_ORDERS.0, all_gone.recv()).await;
        tokio::join!(lobby.store().close(), tokio::time::sleep(LAST_ORDERS.1));
        Ok(())
    });
    // A bot that is still thinking is not waited for.
    runtime.shutdown_background();
    served
}

/// The libraries' own logs are left out: russh's would show user names, and so passes.
pub fn start_logging(format: LogFormat) {
    let filter =
        EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).from_env_lossy();
    let logs = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(std::io::stderr)
        .log_internal_errors(false);
    let _ = match format {
        LogFormat::Json => tracing::subscriber::set_global_default(logs.json().finish()),
        LogFormat::Text => {
            let logs = logs.with_target(false).with_ansi(std::io::stderr().is_terminal());
            tracing::subscriber::set_global_default(logs.finish())
        }
    };
    std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
}

/// Listens from now on, and not only from when it is awaited.
#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut term, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    // SIGXFSZ, caught and ignored: a limit on file size is then a failed write, as a full disk is.
    drop(signal(SignalKind::from_raw(25))?);
    Ok(async move {
        tokio::select! {
            _ = term.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
