//! Cambio's first look, which is shown once.

use super::*;

/// How many cards the visit has been shown.
async fn looks(visit: &mut Visit) -> usize {
    let is_look = |event: serde_json::Value| event["kind"] == "seen";
    let steps = visit.all(step).await;
    let events = steps.iter().flat_map(|step| &step.events);
    events.filter(|told| is_look(told.event.read().unwrap())).count()
}

#[tokio::test(start_paused = true)]
async fn a_look_is_told_again_until_a_screen_has_shown_it_and_never_after() {
    let tavern = Tavern { screens: true, ..Tavern::new() };
    let mut ann = tavern.play(CODE, "cambio easy").await;
    assert_eq!(looks(&mut ann).await, 2);
    drop(ann);
    tavern.asleep(CODE).await;

    assert_eq!(looks(&mut tavern.come(BOB).await).await, 0, "a watcher");
    let mut ann = tavern.come(ANN).await;
    let first = ann.asked().await;
    assert!(first.awaited && looks(&mut ann).await == 2);
    ann.handle.caught_up(first.step);
    assert_eq!(looks(&mut tavern.come(ANN).await).await, 0);
    drop(ann);
    tavern.asleep(CODE).await;
    assert_eq!(looks(&mut tavern.come(ANN).await).await, 0);
}

#[tokio::test(start_paused = true)]
async fn a_missed_look_comes_with_what_followed_and_a_program_gets_it_once() {
    let mut tavern = Tavern { screens: true, ..Tavern::new() };
    let [ann, bob] = tavern.started("cambio").await;
    drop(bob);
    ann.does(Ask::Move { words: "swap 1".into(), prompt: None }).await;
    tavern.screens = false;
    let mut bob = tavern.come(BOB).await;
    let kind = |told: &crate::engine::Told<crate::engine::Json>| {
        told.event.read::<serde_json::Value>().unwrap()["kind"].take()
    };
    let kinds = Vec::from_iter(bob.asked().await.events.iter().map(kind));
    assert_eq!(kinds, ["seen", "seen", "swap", "draw"]);
    assert_eq!(looks(&mut tavern.come(BOB).await).await, 0);
}
