//! One seated visitor: a task that always reads, presses keys on cue, and times their answers.
//!
//! Nothing moves on a timed screen but by its own keys. So all that comes between one key and the
//! next is the answer, and it is timed to its last byte. A stray frame could only add to that.

use std::time::{Duration, Instant};

use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinHandle;

use crate::client::Session;
use crate::mix::{Activity, Role};
use crate::{Fault, Result};

/// How late the client's own thread may wake to press a key. Any later, and it counts as a stall.
const WAKING: Duration = Duration::from_millis(1);
/// The silence that ends an answer which has run on into the next key's time.
const END_OF_ANSWER: Duration = Duration::from_millis(20);

#[derive(Clone, Copy)]
pub struct Sample {
    pub role: Role,
    /// From when the key was due to the last byte of its answer.
    pub answer: Duration,
    /// From when it was due to when it was sent.
    pub lateness: Duration,
}

pub enum Cue {
    Press {
        due: Instant,
    },
    /// Hands in the samples so far.
    Stop(oneshot::Sender<Vec<Sample>>),
}

pub struct Visitor {
    pub role: Role,
    pub cues: mpsc::UnboundedSender<Cue>,
    task: JoinHandle<Result<()>>,
}

impl Visitor {
    pub fn spawn(role: Role, session: Session) -> Self {
        let (cues, receiver) = mpsc::unbounded_channel();
        Self { role, cues, task: tokio::spawn(follow(role, session, receiver)) }
    }

    /// Waits for the last key's answer.
    pub async fn samples(&mut self) -> Result<Vec<Sample>> {
        let (sender, samples) = oneshot::channel();
        // If the task has ended, it says why below.
        let _ = self.cues.send(Cue::Stop(sender));
        match samples.await {
            Ok(samples) => Ok(samples),
            Err(_) => {
                let fault = (&mut self.task).await?.err().unwrap_or("it ended".into());
                Err(Fault::from(format!("a visitor at {}: {fault}", self.role)))
            }
        }
    }
}

async fn follow(
    role: Role,
    mut session: Session,
    mut cues: mpsc::UnboundedReceiver<Cue>,
) -> Result<()> {
    let (mut beat, mut samples) = (0, Vec::<Sample>::new());
    let (mut counted_from, mut last_byte) = (Instant::now(), Instant::now());
    loop {
        let cue = tokio::select! {
            biased;
            packet = session.wait() => {
                packet?;
                last_byte = Instant::now();
                samples.last_mut().into_iter().for_each(|it| it.answer = last_byte - counted_from);
                continue;
            }
            cue = cues.recv() => cue,
        };
        match cue {
            Some(Cue::Press { due }) => {
                if !samples.is_empty() && last_byte > due {
                    session.drain(END_OF_ANSWER).await?;
                }
                let (keys, sent) = (role.keys(beat), Instant::now());
                session.press(&keys).await?;
                beat += 1;
                if role.activity != Activity::Moving {
                    session.packet().await?;
                    (counted_from, last_byte) = (sent.min(due + WAKING), Instant::now());
                    let (answer, lateness) = (last_byte - counted_from, sent - due);
                    samples.push(Sample { role, answer, lateness });
                }
            }
            Some(Cue::Stop(sender)) => _ = sender.send(std::mem::take(&mut samples)),
            None => return Ok(()),
        }
    }
}
