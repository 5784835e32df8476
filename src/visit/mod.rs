//! One connection: a model, and one of three front ends over it.
//!
//! Every feature is a command in words to the [`model`], which answers with news. The front ends
//! only turn input into words and news into bytes, so all three have every feature.

mod front;
pub mod lines;
mod model;
mod request;
pub mod screen;
mod story;

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use front::Front;
use futures_util::FutureExt;
use model::Model;
use request::Request;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use crate::lobby::{Client, Lobby};

/// A session that a client has asked for.
pub struct Arrival {
    pub client: Client,
    /// What follows the host on `ssh`'s command line.
    pub command: String,
    pub terminal: Option<Terminal>,
}

#[derive(Clone, Default)]
pub struct Terminal {
    /// `TERM`.
    pub kind: String,
    /// Columns and rows, as the client claims them.
    pub size: (u32, u32),
    /// What `NO_COLOR` or `COLORTERM` asks for.
    pub colours: Option<crate::term::Colours>,
}

pub enum Input {
    Bytes(Vec<u8>),
    Resize(u32, u32),
    End,
}

/// The last of a visit, for the connection to send if it still can.
pub struct Parting {
    pub bytes: Vec<u8>,
    /// Goes to standard error.
    pub complaint: String,
    pub status: u32,
}

/// Serves one session. `output` has room only when the client has taken what came before.
pub async fn visit(
    lobby: Arc<Lobby>,
    arrival: Arrival,
    input: mpsc::Receiver<Input>,
    output: mpsc::Sender<Vec<u8>>,
) -> Parting {
    // Getting in takes far more room than sitting there, so it is boxed and freed.
    let (model, front) = match Box::pin(Request::run(lobby, arrival)).await {
        Request::Done(parting) => return parting,
        Request::Stay(model, front) => (model, front),
    };
    let mut visit = Visit { model, front, input, output };
    let (farewell, status) = match AssertUnwindSafe(visit.serve()).catch_unwind().await {
        Ok(ending) => ending,
        Err(_) => {
            tracing::error!("the visit panicked");
            ("A fault in the tavern has ended this visit. Your game is kept.".into(), 1)
        }
    };
    tracing::info!(
        why = if farewell.is_empty() { "Their input ended." } else { &farewell },
        "left"
    );
    let Visit { mut model, mut front, .. } = visit;
    let way_back = if front.paces() { Box::pin(model.way_back()).await } else { None };
    let farewell =
        way_back.into_iter().fold(farewell, |farewell, way| format!("{farewell}\n{way}"));
    Parting { bytes: front.part(&farewell, status), complaint: String::new(), status }
}

struct Visit {
    model: Box<Model>,
    front: Box<dyn Front>,
    input: mpsc::Receiver<Input>,
    output: mpsc::Sender<Vec<u8>>,
}

impl Visit {
    /// Returns the farewell and the exit status.
    async fn serve(&mut self) -> (String, u32) {
        let Self { model, front, input, output } = self;
        loop {
            model.take_news().into_iter().for_each(|news| front.show(news, model));
            if let Some(ending) = model.ending.take() {
                return ending;
            }
            if let Some(order) = front.order(model) {
                model.obey(order).await;
                // A long script must not keep the thread from the other visits.
                tokio::task::coop::consume_budget().await;
                continue;
            }
            let due = front.due();
            tokio::select! {
                biased;
                happening = model.next() => model.absorb(happening).await,
                () = sleep_until(due.unwrap_or_else(Instant::now)), if due.is_some() => front.wake(),
                Ok(room) = output.reserve(), if front.has_output() => room.send(front.output(model)),
                input = input.recv() => match input {
                    Some(input) => front.receive(input, model),
                    None => return ("The line dropped.".into(), 0),
                },
            }
        }
    }
}
