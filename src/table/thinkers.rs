//! Slow work, run off the threads that answer keys and shared fairly between tables.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::task::{JoinError, JoinHandle};

/// How long a job may hold up the queue.
const TURN: Duration = Duration::from_millis(5);
/// For each job that runs in its turn, how many may run on after theirs.
const OVERRUNS: usize = 8;
/// Not the lowest priority there is, so that bots still move on a machine that is busy.
#[cfg(target_os = "linux")]
const NICE: i32 = 10;

/// A queue of jobs, first come first served. A thread cannot be interrupted, so a job that outlasts
/// its turn runs on beside the next, and the system shares the cores between them.
pub struct Thinkers {
    turns: Arc<Semaphore>,
    overruns: Arc<Semaphore>,
}

impl Thinkers {
    pub fn taking_turns(at_once: usize) -> Self {
        Self::new(at_once, at_once * OVERRUNS)
    }

    /// Each job holds its place until it is done.
    pub fn at_most(at_once: usize) -> Self {
        Self::new(at_once, 0)
    }

    fn new(turns: usize, overruns: usize) -> Self {
        Self { turns: Semaphore::new(turns).into(), overruns: Semaphore::new(overruns).into() }
    }

    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> T {
        let (turn, overruns) = (self.turns.clone().acquire_owned().await, self.overruns.clone());
        // A task holds the permits, since the work runs on even if whoever asked for it has left.
        let supervised = tokio::spawn(async move {
            let mut job = spawn_blocking(work);
            let overrun = async {
                tokio::time::sleep(TURN).await;
                overruns.acquire().await
            };
            tokio::select! {
                done = &mut job => done,
                _overrun = overrun => {
                    drop(turn);
                    job.await
                }
            }
        });
        outcome(supervised.await.and_then(|done| done)).await
    }
}

/// Runs `work` at once, in no queue.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    outcome(spawn_blocking(work).await).await
}

/// Runs long work on a thread of its own, and so takes none of the few that bots share. `None` if
/// it panicked, or no thread could be started.
pub async fn apart<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let (done, answer) = tokio::sync::oneshot::channel();
    let thread = std::thread::Builder::new().name(name.into());
    thread.spawn(move || drop(done.send(at_low_priority(work)))).ok()?;
    answer.await.ok()
}

fn spawn_blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> JoinHandle<T> {
    tokio::task::spawn_blocking(|| at_low_priority(work))
}

fn at_low_priority<T>(work: impl FnOnce() -> T) -> T {
    // Only on Linux has each thread a priority of its own. Without one, keys are only slower.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::setpriority_process(None, NICE);
    work()
}

/// A panic in the work becomes a panic of the table or the visit that asked for it.
async fn outcome<T>(done: Result<T, JoinError>) -> T {
    match done.map_err(JoinError::try_into_panic) {
        Ok(value) => value,
        Err(Ok(panic)) => std::panic::resume_unwind(panic),
        // Cancelled, because the server is stopping.
        Err(Err(_)) => std::future::pending().await,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_quick_job_does_not_wait_for_the_end_of_a_slow_one() {
        let thinkers = Thinkers::taking_turns(1);
        let (finish, finished) = std::sync::mpsc::channel();
        // The slow job is first in the queue, and can end only once the quick one has run.
        let slow = thinkers.run(move || finished.recv_timeout(Duration::from_secs(60)));
        let quick = thinkers.run(move || finish.send(()));
        assert_eq!(tokio::join!(biased; slow, quick), (Ok(()), Ok(())));
    }
}
