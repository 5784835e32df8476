//! What is stored of each decision: who made it, and how long it took.

use super::*;
use crate::store::{By, Record};

async fn record(tavern: &Tavern) -> Record {
    tavern.tables.store.record(1).await.unwrap().unwrap()
}

#[tokio::test(start_paused = true)]
async fn each_decision_says_who_made_it() {
    let tavern = Tavern::with("away_seconds = 600", &GAMES);
    let [mut ann, mut bob] = tavern.started("swindlestones master clock=10").await;
    ann.asked().await;
    ann.does(Ask::Move { words: "bid 1 copper".into(), prompt: None }).await;
    bob.next(|update| notice(update).filter(|text| text.contains("Time is up for Bob"))).await;
    bob.does(Ask::Resign).await;
    ann.play_out(0).await;
    let record = record(&tavern).await;
    let mut seen = Vec::new();
    for step in &record.steps[1..] {
        let decision = (step.asked[0].seat, record.decided_by(step, &step.asked[0]));
        seen.extend((!seen.contains(&decision)).then_some(decision));
    }
    seen.sort_by_key(|(seat, _)| *seat);
    assert_eq!(seen, [(0, By::Person), (1, By::Bot), (2, By::Clock), (2, By::StandIn)]);
}

#[tokio::test(start_paused = true)]
async fn an_answer_is_timed_from_when_its_question_was_first_shown() {
    let tavern = Tavern { screens: true, ..Tavern::new() };
    let mut ann = tavern.play(CODE, "pig easy").await;
    let question = ann.asked().await;
    assert!(question.awaited);
    for wait in [5, 2] {
        advance(seconds(wait)).await;
        ann.handle.caught_up(question.step);
        ann.seating().await;
    }
    ann.answer(&question).await.unwrap();
    assert_eq!(record(&tavern).await.steps[1].asked[0].millis, 2000);
}

#[tokio::test(start_paused = true)]
async fn in_a_study_no_bot_stands_in() {
    let tavern = Tavern::new();
    let [mut ann, bob, cy] = tavern.started("dixit seer").await;
    cy.does(Ask::Leave).await;
    assert!(ann.seating().await.missed.is_empty());
    assert_eq!(ann.refused(Ask::Warm(None)).await, RefusalKind::Forbidden);
    bob.does(Ask::Resign).await;
    assert_eq!(ann.next(ended).await.resigning, Some(1));
}
