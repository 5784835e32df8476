//! One session's task: the visit, and beside it the only place that writes to its channel.

use std::future::poll_fn;
use std::pin::pin;
use std::sync::{Arc, OnceLock};
use std::task::Poll;
use std::time::Duration;

use russh::ChannelWriteHalf;
use russh::server::{Handle, Msg};
use tokio::sync::mpsc::error::TryRecvError;
use tokio::sync::{mpsc, watch};
use tokio::time::timeout;
use tracing::Instrument;

use super::gauge::Gauge;
use crate::lobby::Lobby;
use crate::visit::{Arrival, Input, Parting, visit};

/// How long the last bytes may take.
const LAST_BYTES_WITHIN: Duration = Duration::from_secs(10);
/// Packets that may wait for the visit.
const PACKETS: usize = 4;
/// A frame goes in pieces of this size, since russh's buffer stays as large as the most that it held.
pub const PIECE: usize = 8000;

/// Counts a visit on its connection, for as long as this lives.
struct VisitGuard(watch::Sender<Option<usize>>);

impl VisitGuard {
    fn new(visits: &watch::Sender<Option<usize>>) -> Self {
        visits.send_modify(|count| *count = Some(count.unwrap_or(0) + 1));
        Self(visits.clone())
    }
}

impl Drop for VisitGuard {
    fn drop(&mut self) {
        self.0.send_modify(|count| *count = count.map(|count| count - 1));
    }
}

pub fn spawn(
    lobby: Arc<Lobby>,
    arrival: Arrival,
    (ssh, out): (Handle, ChannelWriteHalf<Msg>),
    visits: watch::Sender<Option<usize>>,
    alive: Option<mpsc::Sender<()>>,
) -> mpsc::Sender<Input> {
    let (sender, input) = mpsc::channel(PACKETS);
    let gauge = arrival.terminal.is_some().then(|| Gauge::new(ssh, sender.downgrade()));
    let span = tracing::info_span!("visit", address = %arrival.client.address, traveler = tracing::field::Empty);
    let session = async move {
        let (_alive, counted) = (alive, OnceLock::new());
        // Only a visit that has been let in sends frames. Any other answer is all in its parting.
        let count_visit = || _ = counted.get_or_init(|| VisitGuard::new(&visits));
        let (stalled, (output, frames)) =
            (lobby.config().limits.stalled_seconds.seconds(), mpsc::channel(1));
        let mut writing = pin!(write(&out, frames, gauge, stalled, count_visit));
        let parting = tokio::select! {
            biased;
            parting = visit(lobby, arrival, input, output) => parting,
            _ = &mut writing => {
                tracing::info!(why = "The client stopped reading.", "left");
                return drop(timeout(LAST_BYTES_WITHIN, out.close()).await);
            }
        };
        let part = async {
            writing.await?;
            let Parting { bytes, complaint, status, .. } = parting;
            out.data_bytes(bytes).await.ok()?;
            out.extended_data_bytes(1, complaint).await.ok()?;
            out.exit_status(status).await.ok()?;
            out.eof().await.ok()
        };
        let _ = timeout(LAST_BYTES_WITHIN, Box::pin(part)).await;
        let _ = timeout(LAST_BYTES_WITHIN, out.close()).await;
    };
    tokio::spawn(session.instrument(span));
    sender
}

/// Sends each frame whole. A write waits while the client's window is full, so it has a deadline.
/// Returns `None` if that passes.
async fn write(
    out: &ChannelWriteHalf<Msg>,
    mut frames: mpsc::Receiver<Vec<u8>>,
    mut gauge: Option<Gauge>,
    stalled: Duration,
    on_frame: impl Fn(),
) -> Option<()> {
    while let Some(frame) = next_frame(&mut frames).await {
        on_frame();
        let timing = gauge.as_mut().and_then(|gauge| gauge.start(frame.len()));
        timeout(stalled, send(out, &frame)).await.ok()?;
        if let Some((gauge, timing)) = gauge.as_ref().zip(timing) {
            gauge.finish(timing, frame.len());
        }
    }
    Some(())
}

async fn send(out: &ChannelWriteHalf<Msg>, frame: &[u8]) {
    for (index, piece) in frame.chunks(PIECE).enumerate() {
        if index > 0 {
            // Lets the connection's task write out the last piece.
            tokio::task::yield_now().await;
        }
        // If the connection has gone, the visit hears of it through its input.
        let _ = out.data_bytes(piece.to_vec()).await;
    }
}

/// Asks for no wake-up, since frames come from the visit, which this task polls just before. A task
/// that wakes itself goes to the back of the queue and rouses another thread, at every key.
async fn next_frame(frames: &mut mpsc::Receiver<Vec<u8>>) -> Option<Vec<u8>> {
    poll_fn(|_| match frames.try_recv() {
        Err(TryRecvError::Empty) => Poll::Pending,
        frame => Poll::Ready(frame.ok()),
    })
    .await
}
