//! Deadlines and absence.

use super::*;

fn missed(update: &Update) -> Option<usize> {
    seating(update)?.missed.first().copied()
}

/// Dixit, at the moment when the teller has spoken and the others have 30 seconds to offer.
async fn offering(tavern: &Tavern) -> [Visit; 3] {
    let all: [Visit; 3] = tavern.started("dixit").await;
    all.iter().for_each(|visit| visit.handle.caught_up(1));
    all[0].does(Ask::Move { words: "tell 1 far away".into(), prompt: None }).await;
    all
}

#[tokio::test(start_paused = true)]
async fn a_window_closes_at_its_deadline_and_a_late_answer_is_refused() {
    let tavern = Tavern::new();
    let [_ann, mut bob, mut cy] = offering(&tavern).await;
    let (began, offer, late) = (Instant::now(), bob.asked().await, cy.asked().await);
    advance(seconds(29)).await;
    bob.answer(&offer).await.unwrap();
    let vote = bob.asked().await;
    assert_eq!(began.elapsed().as_secs(), 30);
    assert_eq!(cy.answer(&late).await.unwrap_err().kind, RefusalKind::Stale);

    bob.answer(&vote).await.unwrap();
    let tell = bob.asked().await;
    assert_eq!((began.elapsed().as_secs(), tell.clock), (60, None));
}

#[tokio::test(start_paused = true)]
async fn with_nobody_there_a_table_sleeps_and_its_clock_stands_still() {
    let tavern = Tavern::new();
    let mut all = offering(&tavern).await;
    let before = all[1].asked().await;
    drop(all);
    tavern.asleep(CODE).await;
    advance(seconds(3600)).await;
    let mut bob = tavern.come(BOB).await;
    assert_eq!(bob.asked().await.prompt, before.prompt);
    assert_eq!(bob.next(clock_ends).await - Instant::now(), seconds(30));
}

#[tokio::test(start_paused = true)]
async fn a_clock_waits_for_the_screens_but_not_for_ever() {
    let tavern = Tavern { screens: true, ..Tavern::new() };
    let [_ann, mut bob, _cy] = offering(&tavern).await;
    let (began, offer) = (Instant::now(), bob.asked().await);
    bob.handle.caught_up(offer.step);
    assert_eq!(offer.clock.unwrap().ends, None);
    assert_eq!((bob.next(clock_ends).await - began).as_secs(), 12 + 30);
}

#[tokio::test(start_paused = true)]
async fn a_menu_stops_the_clock_for_one_who_is_alone_with_bots_and_for_nobody_else() {
    let tavern = Tavern::new();
    let mut ann = tavern.play("alone", "pig easy clock=30").await;
    let turn = ann.asked().await;
    ann.next(clock_ends).await;
    advance(seconds(10)).await;
    ann.handle.pause(true);
    let stopped = |update: &Update| matches!(update, Update::ClockStopped(_)).then_some(());
    ann.next(stopped).await;
    advance(seconds(3600)).await;
    ann.handle.pause(false);
    assert_eq!(ann.next(clock_ends).await - Instant::now(), seconds(20));
    ann.answer(&turn).await.unwrap();
    drop(ann);

    let [_ann, mut bob, _cy] = offering(&tavern).await;
    bob.handle.pause(true);
    assert!(bob.all(stopped).await.is_empty());
}

#[tokio::test(start_paused = true)]
async fn when_a_turns_time_is_up_a_bot_makes_that_one_move() {
    let tavern = Tavern::new();
    let [mut ann, mut bob] = tavern.started("swindlestones clock=10").await;
    let (began, first) = (Instant::now(), ann.asked().await);
    assert_eq!(first.clock.unwrap().lasts, seconds(10));
    let reply = bob.asked().await;
    assert_eq!(began.elapsed().as_secs(), 10);
    assert_eq!(ann.answer(&first).await.unwrap_err().kind, RefusalKind::Stale);
    let raise = reply.prompt.as_ref().unwrap().moves.iter().find(|words| *words != "call");
    bob.does(Ask::Move { words: raise.unwrap().clone(), prompt: None }).await;
    let second = ann.asked().await;
    advance(seconds(9)).await;
    ann.answer(&second).await.unwrap();
    assert!(bob.was_told("Time is up for Ann").await);
}

#[tokio::test(start_paused = true)]
async fn among_people_the_idle_show_as_away_and_alone_nobody_does() {
    let tavern = Tavern::new();
    let [ann, mut bob] = tavern.started("pig").await;
    let began = Instant::now();
    assert_eq!(bob.refused(Ask::Warm(None)).await, RefusalKind::Illegal);
    advance(seconds(40)).await;
    ann.handle.note_activity();
    assert_eq!((bob.next(missed).await, began.elapsed().as_secs()), (0, 40 + 45));

    let mut alone = tavern.play("alone", "pig easy").await;
    let turn = alone.asked().await;
    assert!(tokio::time::timeout(seconds(86_400), alone.next(missed)).await.is_err());
    alone.answer(&turn).await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn chat_and_words_that_are_no_move_do_not_save_a_staller() {
    let tavern = Tavern::new();
    let [ann, mut bob] = tavern.started("pig").await;
    let began = Instant::now();
    advance(seconds(40)).await;
    ann.does(Ask::Say("one moment".into())).await;
    ann.refused(Ask::Move { words: "think".into(), prompt: None }).await;
    ann.refused(Ask::Sit).await;
    assert_eq!((bob.next(missed).await, began.elapsed().as_secs()), (0, 45));
    ann.does(Ask::Say("nearly there".into())).await;
    assert_eq!(bob.seating().await.missed, [0]);
}

#[tokio::test(start_paused = true)]
async fn a_warm_seat_keeps_its_bot_through_a_restart_until_its_player_is_back() {
    let tavern = Tavern::new();
    let [ann, mut bob] = tavern.started("pig").await;
    drop(ann);
    bob.next(missed).await;
    bob.does(Ask::Warm(Some("ANN".into()))).await;
    drop(bob);
    tavern.asleep(CODE).await;

    let mut bob = tavern.come(BOB).await;
    let seating = bob.next(seating).await;
    assert!(seating.players[0].away && seating.missed.is_empty());
    for _ in 0..6 {
        bob.makes_a_move().await;
    }
    let ann = tavern.come(ANN).await;
    assert!(bob.was_told("Ann is back").await);
    drop((ann, bob));
    tavern.asleep(CODE).await;
    assert!(!tavern.come(BOB).await.seating().await.players[0].away);
}

#[tokio::test(start_paused = true)]
async fn in_a_study_one_who_thinks_for_long_is_not_called_away() {
    for (words, is_called_away) in [("dixit", true), ("dixit seer", false)] {
        let tavern = Tavern::new();
        let [_ann, mut bob, _cy] = tavern.started(words).await;
        bob.seating().await;
        tokio::time::sleep(seconds(100)).await;
        assert_eq!(bob.was_told("is away").await, is_called_away, "{words}");
    }
}
