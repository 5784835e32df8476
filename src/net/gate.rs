//! Connections that have yet to start a visit. When there are too many the oldest is closed, and
//! silent ones first, so they can never keep a real visitor out.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use parking_lot::Mutex;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::oneshot;
use tokio::time::Instant;

use crate::config::{Config, Limits, Network};
use crate::lobby::network_of;

/// A real client speaks as soon as it has connected.
const SPEAKS_WITHIN: Duration = Duration::from_secs(1);
/// How long to wait after a failed `accept`, which is mostly for want of descriptors.
const RETRY_AFTER: Duration = Duration::from_millis(50);

pub struct Gate {
    limits: Limits,
    /// Everyone behind a proxy has its address until they have spoken, so it has no limit of its own.
    proxies: Vec<Network>,
    waiting: Mutex<Waiting>,
    warnings: DefaultDirectRateLimiter,
}

#[derive(Default)]
struct Waiting {
    /// By whether it has spoken, and then by age.
    queue: BTreeMap<(bool, u64), Waiter>,
    last: u64,
}

struct Waiter {
    network: Option<IpAddr>,
    since: Instant,
    /// Dropping this closes the connection.
    _keep: oneshot::Sender<()>,
}

/// A place in the queue, given up when this is dropped.
pub struct Ticket {
    gate: Arc<Gate>,
    place: (bool, u64),
    evicted: oneshot::Receiver<()>,
}

impl Gate {
    pub fn new(config: &Config) -> Self {
        let warnings = RateLimiter::direct(Quota::per_minute(NonZeroU32::MIN));
        let (limits, proxies) = (config.limits.clone(), config.trusted_proxies.clone());
        Self { limits, proxies, waiting: Mutex::default(), warnings }
    }

    /// The next connection, set to send small packets at once.
    pub async fn accept(&self, listener: &TcpListener) -> (TcpStream, SocketAddr) {
        loop {
            match listener.accept().await {
                Ok((stream, peer)) => {
                    let _ = stream.set_nodelay(true);
                    return (stream, peer);
                }
                // The client gave up while it waited, which is no reason to close anyone else.
                Err(fault) if fault.kind() == ErrorKind::ConnectionAborted => {}
                Err(fault) => {
                    if self.warnings.check().is_ok() {
                        tracing::warn!(%fault, "cannot accept a connection; raise the limit on open files");
                    }
                    self.make_room();
                    tokio::time::sleep(RETRY_AFTER).await;
                }
            }
        }
    }

    pub fn admit(self: &Arc<Self>, address: IpAddr) -> Ticket {
        let is_proxy = self.proxies.iter().any(|proxy| proxy.contains(address));
        let network = network_of(address, &self.limits).filter(|_| !is_proxy);
        let mut waiting = self.waiting.lock();
        let mut neighbours = waiting
            .queue
            .iter()
            .filter(|(_, waiter)| waiter.network == network)
            .map(|(place, _)| *place);
        let oldest = network.and_then(|_| neighbours.next());
        if let Some(oldest) =
            oldest.filter(|_| neighbours.count() + 1 >= self.limits.handshakes_per_address.count())
        {
            waiting.queue.remove(&oldest);
        } else if waiting.queue.len() >= self.limits.handshakes.count() {
            waiting.queue.pop_first();
        }
        waiting.last += 1;
        let (place, (keep, evicted)) = ((false, waiting.last), oneshot::channel());
        waiting.queue.insert(place, Waiter { network, since: Instant::now(), _keep: keep });
        Ticket { gate: self.clone(), place, evicted }
    }

    /// Frees descriptors, by closing those who idle at the gate sooner than their deadlines would.
    fn make_room(&self) {
        let patience =
            |spoke| if spoke { self.limits.silence_seconds.seconds() } else { SPEAKS_WITHIN };
        self.waiting
            .lock()
            .queue
            .retain(|&(spoke, _), waiter| waiter.since.elapsed() < patience(spoke));
    }
}

impl Ticket {
    pub fn has_spoken(&mut self) {
        let mut waiting = self.gate.waiting.lock();
        let entry = waiting.queue.remove(&self.place);
        self.place.0 = true;
        waiting.queue.extend(entry.map(|entry| (self.place, entry)));
    }

    pub async fn evicted(&mut self) {
        let _ = (&mut self.evicted).await;
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.gate.waiting.lock().queue.remove(&self.place);
    }
}
