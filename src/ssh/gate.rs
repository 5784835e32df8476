//! Connections that have yet to start a session. When there are too many the oldest is closed, and
//! silent ones first, so they can never keep a real visitor out.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::oneshot;

use crate::config::Limits;
use crate::lobby::network_of;

pub struct Gate {
    limits: Limits,
    waiting: Mutex<Waiting>,
}

#[derive(Default)]
struct Waiting {
    /// By whether it has spoken, and then by age. Dropping the sender closes the connection.
    queue: BTreeMap<(bool, u64), (Option<IpAddr>, oneshot::Sender<()>)>,
    last: u64,
}

/// A place in the queue, given up when this is dropped.
pub struct Ticket {
    gate: Arc<Gate>,
    place: (bool, u64),
    evicted: oneshot::Receiver<()>,
}

impl Gate {
    pub fn new(limits: &Limits) -> Self {
        Self { limits: limits.clone(), waiting: Mutex::default() }
    }

    pub fn admit(self: &Arc<Self>, address: IpAddr) -> Ticket {
        let (network, mut waiting) = (network_of(address, &self.limits), self.waiting());
        let mut neighbours =
            waiting.queue.iter().filter(|(_, (from, _))| *from == network).map(|(place, _)| *place);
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
        waiting.queue.insert(place, (network, keep));
        Ticket { gate: self.clone(), place, evicted }
    }

    /// Frees descriptors, by closing some of the connections that have said nothing.
    pub fn make_room(&self) {
        let mut waiting = self.waiting();
        let silent = waiting.queue.keys().take_while(|(spoke, _)| !spoke).count();
        (0..silent.div_ceil(2)).for_each(|_| drop(waiting.queue.pop_first()));
    }

    fn waiting(&self) -> MutexGuard<'_, Waiting> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Ticket {
    pub fn has_spoken(&mut self) {
        let mut waiting = self.gate.waiting();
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
        self.gate.waiting().queue.remove(&self.place);
    }
}
