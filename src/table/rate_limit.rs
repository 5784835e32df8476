//! Rate limiters that read tokio's clock, which tests can pause.

use std::time::Instant;

use governor::RateLimiter;
use governor::clock::Clock;
use governor::middleware::NoOpMiddleware;
use governor::state::keyed::HashMapStateStore;
use governor::state::{InMemoryState, NotKeyed};

pub type Limiter = RateLimiter<NotKeyed, InMemoryState, TokioClock, NoOpMiddleware<Instant>>;
pub type LimiterBy<K> = RateLimiter<K, HashMapStateStore<K>, TokioClock, NoOpMiddleware<Instant>>;

pub struct TokioClock;

impl Clock for TokioClock {
    type Instant = Instant;

    fn now(&self) -> Instant {
        tokio::time::Instant::now().into_std()
    }
}
