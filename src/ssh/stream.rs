//! A client's byte stream, wrapped to learn two things that russh does not tell.

use std::io;
use std::pin::Pin;
use std::sync::{Arc, OnceLock};
use std::task::{Context, Poll};

use parking_lot::Mutex;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::time::Instant;

pub struct Observed<S> {
    stream: S,
    traffic: Arc<Traffic>,
}

pub struct Traffic {
    last_heard: Mutex<Instant>,
    is_paramiko: OnceLock<bool>,
}

impl Traffic {
    pub fn last_heard(&self) -> Instant {
        *self.last_heard.lock()
    }

    /// By the version line with which every client begins.
    pub fn is_paramiko(&self) -> bool {
        self.is_paramiko.get() == Some(&true)
    }
}

pub fn observe<S>(stream: S) -> (Observed<S>, Arc<Traffic>) {
    let traffic = Traffic { last_heard: Mutex::new(Instant::now()), is_paramiko: OnceLock::new() };
    let traffic = Arc::new(traffic);
    (Observed { stream, traffic: traffic.clone() }, traffic)
}

impl<S: AsyncRead + Unpin> AsyncRead for Observed<S> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buf: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        let read = Pin::new(&mut self.stream).poll_read(cx, buf);
        if read.is_ready() {
            *self.traffic.last_heard.lock() = Instant::now();
            self.traffic.is_paramiko.get_or_init(|| buf.filled().starts_with(b"SSH-2.0-paramiko"));
        }
        read
    }
}

impl<S: AsyncWrite + Unpin> AsyncWrite for Observed<S> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buf: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(cx, buf)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
