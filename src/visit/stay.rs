//! The loop of a visit that has been let in.

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use super::command;
use super::front::{Front, Input, Order};
use super::model::{Model, Opening};
use super::news::News;
use crate::lobby::{Admitted, Farewell, Why};

/// The last of a visit, for the connection to send if it still can.
pub struct Parting {
    pub bytes: Vec<u8>,
    /// Goes to standard error.
    pub complaint: String,
    pub status: u32,
    pub why: Why,
}

/// Serves a visit to its end. `output` has room only when the client has taken what came before.
pub async fn stay(
    admitted: Admitted,
    opening: Opening,
    mut front: Box<dyn Front>,
    mut input: mpsc::Receiver<Input>,
    output: mpsc::Sender<Vec<u8>>,
) -> Parting {
    // Boxed, so that the room that opening takes is freed afterwards.
    let mut model = Box::pin(Model::open(admitted, front.paces(), opening)).await;
    let serving = AssertUnwindSafe(serve(&mut model, &mut *front, &mut input, &output));
    let farewell = serving.catch_unwind().await.unwrap_or_else(|_| {
        tracing::error!("the visit panicked");
        Farewell::new(Why::Fault, "A fault in the tavern has ended this visit. Your game is kept.")
    });
    let said = if farewell.text.is_empty() { "Their input ended." } else { &farewell.text };
    tracing::info!(why = said, "left");
    let (bytes, status) = (front.part(&farewell), farewell.status());
    Parting { bytes, complaint: String::new(), status, why: farewell.why }
}

async fn serve(
    model: &mut Model,
    front: &mut dyn Front,
    input: &mut mpsc::Receiver<Input>,
    output: &mpsc::Sender<Vec<u8>>,
) -> Farewell {
    loop {
        model.take_news().into_iter().for_each(|news| front.show(news));
        if let Some(farewell) = model.take_farewell() {
            return farewell;
        }
        if let Some(order) = front.order(model.is_busy()) {
            match order {
                Order::Command(command) => model.obey(command).await,
                Order::Line { text, prompt } => {
                    match command::parse(&text, prompt, &model.situation(prompt)) {
                        Ok(command) => model.obey(command).await,
                        Err(refusal) => front.show(News::Refused(refusal)),
                    }
                }
                Order::CaughtUp(step) => model.caught_up(step),
                Order::Stir => model.stir(),
                Order::Pause(paused) => model.pause(paused),
                Order::End(farewell) => return farewell,
            }
            // A long script must not keep the thread from the other visits.
            tokio::task::coop::consume_budget().await;
            continue;
        }
        let due = front.due();
        tokio::select! {
            biased;
            happening = model.next() => model.absorb(happening).await,
            () = sleep_until(due.unwrap_or_else(Instant::now)), if due.is_some() => front.wake(),
            Ok(room) = output.reserve(), if front.has_output() => room.send(front.output()),
            input = input.recv() => match input {
                Some(input) => front.receive(input),
                None => return Farewell::new(Why::Dropped, "The line dropped."),
            },
        }
    }
}
