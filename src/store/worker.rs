//! A connection on a thread of its own. Jobs that arrive together share one commit.

use std::sync::mpsc;

use rusqlite::Connection;
use tokio::sync::oneshot;

use super::Fault;

/// So that the first of a crowd does not wait long for the last.
const BATCH: usize = 256;

/// Does its work, if the transaction still stands, and returns the way to answer.
type Job = Box<dyn FnOnce(Result<&Connection, Fault>) -> Answer + Send>;
/// Called once it is known how the commit went.
type Answer = Box<dyn FnOnce(Result<(), Fault>)>;

enum Order {
    Run(Job),
    Stop(oneshot::Sender<()>),
}

pub struct Worker(mpsc::Sender<Order>);

impl Worker {
    pub fn start(name: &str, db: Connection) -> Self {
        let (orders, inbox) = mpsc::channel();
        let thread = std::thread::Builder::new().name(name.into());
        thread.spawn(move || serve(db, &inbox)).expect("a thread can be started");
        Self(orders)
    }

    /// Queues `work` at once, whether or not the answer is awaited. It happens whole or not at
    /// all, and is answered only when it is on the disk.
    pub fn run<T, W>(&self, work: W) -> impl Future<Output = Result<T, Fault>> + use<T, W>
    where
        T: Send + 'static,
        W: FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    {
        let (reply, answer) = oneshot::channel();
        let _ = self.0.send(Order::Run(Box::new(move |db| {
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

    pub async fn stop(&self) {
        let (stopped, wait) = oneshot::channel();
        let _ = self.0.send(Order::Stop(stopped));
        let _ = wait.await;
    }
}

fn serve(db: Connection, inbox: &mpsc::Receiver<Order>) {
    while let Ok(first) = inbox.recv() {
        let mut standing = execute(&db, "BEGIN").map_err(Fault::from);
        let (mut answers, mut stop) = (Vec::new(), None);
        for order in std::iter::once(first).chain(inbox.try_iter()).take(BATCH) {
            match order {
                Order::Run(job) => answers.push(job(standing.clone().map(|()| &db))),
                Order::Stop(stopped) => stop = Some(stopped),
            }
            // On a full or failing disk SQLite may roll back the whole transaction by itself.
            if standing.is_ok() && db.is_autocommit() {
                standing = Err(Fault("the disk is full or failing".into()));
            }
        }
        let committed = standing.and_then(|()| Ok(execute(&db, "COMMIT")?));
        if !db.is_autocommit() {
            let _ = execute(&db, "ROLLBACK");
        }
        answers.into_iter().for_each(|answer| answer(committed.clone()));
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
