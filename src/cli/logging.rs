//! The log. A thread of its own writes it, so a reader that is slow or absent holds up no visitor.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;

use crate::config::LogFormat;

/// Lines that may wait to be written. Further ones are dropped, and counted.
const BACKLOG: usize = 4096;
/// How long the program's end waits for the last lines.
const FLUSH_WITHIN: Duration = Duration::from_secs(2);

/// Dropping this waits, briefly, for the lines that have been logged.
pub struct Log {
    queue: Arc<Queue>,
    /// Closed when the thread has ended.
    ended: mpsc::Receiver<()>,
}

struct Queue {
    /// `None` asks the thread to end.
    lines: mpsc::SyncSender<Option<Vec<u8>>>,
    dropped: AtomicU64,
}

/// Logs to standard error. The libraries' own logs are left out: russh's would show user names, and
/// so passes.
pub fn start(format: LogFormat) -> Log {
    let log = Log::to(io::stderr(), |lines| {
        tracing::warn!(lines, "log lines were dropped, because standard error was not being read");
    });
    let filter =
        EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).from_env_lossy();
    let logs = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(log.queue.clone())
        .log_internal_errors(false);
    let started = match format {
        LogFormat::Json => tracing::subscriber::set_global_default(logs.json().finish()),
        LogFormat::Text => {
            let logs = logs.with_target(false).with_ansi(io::stderr().is_terminal());
            tracing::subscriber::set_global_default(logs.finish())
        }
    };
    started.expect("the log is started once");
    std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
    log
}

impl Log {
    /// `report` is given the number of lines that were dropped, once there is room again.
    fn to(mut out: impl Write + Send + 'static, report: impl Fn(u64) + Send + 'static) -> Self {
        let ((lines, waiting), (running, ended)) = (mpsc::sync_channel(BACKLOG), mpsc::channel());
        let queue = Arc::new(Queue { lines, dropped: AtomicU64::new(0) });
        let counts = queue.clone();
        let write = move || {
            let _running = running;
            let next = || {
                waiting.try_recv().or_else(|_| {
                    match counts.dropped.swap(0, Relaxed) {
                        0 => {}
                        dropped => report(dropped),
                    }
                    waiting.recv()
                })
            };
            while let Ok(Some(line)) = next() {
                // There is nowhere to say that the log cannot be written.
                let _ = out.write_all(&line);
            }
        };
        std::thread::Builder::new()
            .name("log".into())
            .spawn(write)
            .expect("a thread can be started");
        Self { queue, ended }
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        if self.queue.lines.try_send(None).is_ok() {
            let _ = self.ended.recv_timeout(FLUSH_WITHIN);
        }
    }
}

/// `tracing` writes each line in one call.
impl Write for &Queue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if self.lines.try_send(Some(line.into())).is_err() {
            self.dropped.fetch_add(1, Relaxed);
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn with_nobody_reading_each_line_is_either_written_later_or_counted() {
        let ((mut reader, pipe), (report, reports)) = (io::pipe().unwrap(), mpsc::channel());
        let log = Log::to(pipe, move |dropped| report.send(dropped).unwrap());
        for _ in 0..4 * BACKLOG {
            (&*log.queue).write_all(&[b'x'; 1000]).unwrap();
        }
        let reading = std::thread::spawn(move || {
            let mut written = Vec::new();
            reader.read_to_end(&mut written).unwrap() / 1000
        });
        let dropped = reports.recv().unwrap() as usize;
        drop(log);
        assert!(dropped > 0);
        assert_eq!(dropped + reading.join().unwrap(), 4 * BACKLOG);
    }
}
