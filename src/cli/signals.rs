//! The signals that close the tavern.

/// Listens from now on, and not only from when it is awaited.
#[cfg(unix)]
pub fn stop() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut kinds = vec![SignalKind::terminate(), SignalKind::interrupt()];
    kinds.extend((!is_under_nohup()).then(SignalKind::hangup));
    let mut signals = kinds.into_iter().map(signal).collect::<Result<Vec<_>, _>>()?;
    // SIGXFSZ, caught and ignored: a limit on file size is then a failed write, as a full disk is.
    drop(signal(SignalKind::from_raw(25))?);
    Ok(std::future::poll_fn(move |cx| {
        match signals.iter_mut().any(|signal| signal.poll_recv(cx).is_ready()) {
            true => std::task::Poll::Ready(()),
            false => std::task::Poll::Pending,
        }
    }))
}

#[cfg(not(unix))]
pub fn stop() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

/// `nohup` starts a program with SIGHUP ignored, and listening for it would undo that.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    use std::io::IsTerminal;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask & 1 == 1,
        // Only Linux tells without `unsafe`. But `nohup` never leaves standard error on a terminal.
        None => !std::io::stderr().is_terminal(),
    }
}
