//! A connection on a thread of its own, which runs jobs in the order that they were queued.

use std::sync::mpsc;

use rusqlite::Connection;
use tokio::sync::oneshot;

use super::Fault;

/// Writes that share one commit, at most, so that the first does not wait long for the last.
const BATCH: usize = 256;

/// Does its work, if the transaction is still open, and returns the way to answer.
type Job = Box<dyn FnOnce(Result<&Connection, Fault>) -> Answer + Send>;
/// Called once it is known how the commit went.
type Answer = Box<dyn FnOnce(Result<(), Fault>)>;
/// Does its work outside any transaction, and answers.
type LoneJob = Box<dyn FnOnce(&Connection) + Send>;

enum Message {
    Run(Job),
    RunAlone(LoneJob),
    Stop(oneshot::Sender<()>),
}

pub struct Worker(mpsc::Sender<Message>);

impl Worker {
    pub fn writer(db: Connection) -> Self {
        Self::start("store-writer", db, BATCH)
    }

    /// Each read has a transaction of its own. One that was begun earlier would not see the writes
    /// that have been answered since.
    pub fn reader(db: Connection) -> Self {
        Self::start("store-reader", db, 1)
    }

    fn start(name: &str, db: Connection, batch: usize) -> Self {
        let (messages, inbox) = mpsc::channel();
        let thread = std::thread::Builder::new().name(name.into());
        thread.spawn(move || serve(db, &inbox, batch)).expect("a thread can be started");
        Self(messages)
    }

    /// Queues `work` at once, whether or not the answer is awaited. It happens whole or not at
    /// all, and is answered only when it is on the disk.
    pub fn run<T, W>(&self, work: W) -> impl Future<Output = Result<T, Fault>> + use<T, W>
    where
        T: Send + 'static,
        W: FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    {
        let (reply, answer) = oneshot::channel();
        // If the thread has stopped, `reply` is dropped with the job, and that is the answer.
        let _ = self.0.send(Message::Run(Box::new(move |db| {
            let done = db.and_then(|db| Ok(whole_or_not_at_all(db, work)?));
            Box::new(move |committed| {
                let done = done.and_then(|value| committed.map(|()| value));
                if let Err(Fault(fault)) = &done {
                    tracing::error!(fault, "the database failed; is its disk full?");
                }
                let _ = reply.send(done);
            })
        })));
        async { answer.await.unwrap_or_else(|_| Err(Fault("it is closing".into()))) }
    }

    /// For work that SQLite does not allow in a transaction. It follows the next commit.
    pub async fn run_alone<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Fault> {
        let (reply, answer) = oneshot::channel();
        let _ = self.0.send(Message::RunAlone(Box::new(move |db| drop(reply.send(work(db))))));
        Ok(answer.await.map_err(|_| Fault("it is closing".into()))??)
    }

    pub async fn stop(&self) {
        let (stopped, wait) = oneshot::channel();
        let _ = self.0.send(Message::Stop(stopped));
        let _ = wait.await;
    }
}

fn serve(db: Connection, inbox: &mpsc::Receiver<Message>, batch: usize) {
    while let Ok(first) = inbox.recv() {
        let mut transaction = execute(&db, "BEGIN").map_err(Fault::from);
        let (mut answers, mut lone, mut stop) = (Vec::new(), Vec::new(), None);
        for message in std::iter::once(first).chain(inbox.try_iter()).take(batch) {
            match message {
                Message::Run(job) => answers.push(job(transaction.clone().map(|()| &db))),
                Message::RunAlone(job) => lone.push(job),
                Message::Stop(stopped) => stop = Some(stopped),
            }
            // On a full or failing disk SQLite may roll back the whole transaction by itself.
            if transaction.is_ok() && db.is_autocommit() {
                transaction = Err(Fault("the disk is full or failing".into()));
            }
        }
        let committed = transaction.and_then(|()| Ok(execute(&db, "COMMIT")?));
        if !db.is_autocommit() {
            let _ = execute(&db, "ROLLBACK");
        }
        answers.into_iter().for_each(|answer| answer(committed.clone()));
        lone.into_iter().for_each(|job| job(&db));
        if let Some(stopped) = stop {
            drop(db);
            let _ = stopped.send(());
            return;
        }
    }
}

fn whole_or_not_at_all<T>(
    db: &Connection,
    work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
) -> rusqlite::Result<T> {
    execute(db, "SAVEPOINT job")?;
    let done = work(db).and_then(|value| execute(db, "RELEASE job").map(|()| value));
    if done.is_err() && db.execute_batch("ROLLBACK TO job; RELEASE job").is_err() {
        let _ = execute(db, "ROLLBACK");
    }
    done
}

fn execute(db: &Connection, sql: &str) -> rusqlite::Result<()> {
    db.prepare_cached(sql)?.execute([]).map(drop)
}
