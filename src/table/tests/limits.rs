//! Everything at a table is bounded, and no fault spreads beyond it.

use RefusalKind::Limit;

use super::*;

/// Rolls for whoever is asked, and never holds. Returns the result, if the game ends.
async fn roll(both: &mut [Visit; 2], times: usize) -> Option<Arc<Ended>> {
    for _ in 0..times {
        for visit in &mut *both {
            let rolled = visit.handle.ask(Ask::Move { words: "roll".into(), prompt: None }).await;
            if rolled.is_ok() {
                break;
            }
        }
        both[1].all(ended).await;
        if let Some(result) = both[0].all(ended).await.pop() {
            return Some(result);
        }
    }
    None
}

#[tokio::test]
async fn a_long_game_replays_page_by_page_and_is_called_off_at_the_limit() {
    let tavern = Tavern::with("steps_per_game = 300", &GAMES);
    let mut both = tavern.started("pig").await;
    assert!(roll(&mut both, 299).await.is_none());
    let before = both[0].all(step).await.pop().unwrap();
    drop(both);
    tavern.asleep(CODE).await;

    let mut both = [tavern.come(ANN).await, tavern.come(BOB).await];
    let after = both[0].next(step).await;
    assert_eq!((after.step, &after.view), (300, &before.view));
    assert!(roll(&mut both, 1).await.unwrap().called_off);
    assert!(both[1].was_told("300 steps").await);
}

#[tokio::test(start_paused = true)]
async fn another_game_at_a_table_counts_as_opening_one() {
    let tavern = Tavern::with("tables_per_minute = 2", &GAMES);
    let [ann] = tavern.started("pig easy").await;
    ann.does(Ask::Resign).await;
    ann.does(Ask::Again).await;
    ann.does(Ask::Resign).await;
    assert_eq!((ann.refused(Ask::Again).await, ann.refused(Ask::Start).await), (Limit, Limit));
    advance(seconds(30)).await;
    ann.does(Ask::Again).await;
}

#[tokio::test(start_paused = true)]
async fn a_watcher_cannot_sit_down_past_the_limit_on_tables_but_an_empty_room_gives_way() {
    let tavern = Tavern::with("tables_per_traveler = 1", &GAMES);
    let [_ann] = tavern.gathered("pig").await;
    tavern.open("room", BOB, true, "pig").await.unwrap().does(Ask::Leave).await;
    drop(tavern.open("game", BOB, false, "pig easy").await.unwrap());
    assert!(tavern.tables.store.table_preview("room".into()).await.unwrap().is_none());
    assert_eq!(tavern.turns_away(BOB, Wants::Seat).await, Limit);
    let bob = tavern.come_to(CODE, BOB, Wants::Watch).await.unwrap();
    assert_eq!(bob.refused(Ask::Sit).await, Limit);
}

#[tokio::test(start_paused = true)]
async fn coming_and_going_cannot_flood_a_table_which_still_learns_how_it_ended() {
    let tavern = Tavern::new();
    let [mut ann] = tavern.gathered("pig").await;
    for _ in 0..10 {
        tavern.come(BOB).await.does(Ask::Leave).await;
    }
    assert_eq!(tavern.turns_away(BOB, Wants::Seat).await, Limit);
    for newcomer in 10..110 {
        tavern.come(newcomer).await.does(Ask::Leave).await;
    }
    let _cy = tavern.come(CY).await;
    ann.next(|update| seating(update).filter(|seating| seating.handles() == ["ann", "cy"])).await;
    assert!(ann.heard.len() < 40, "{}", ann.heard.len());
}

#[tokio::test]
async fn of_the_tables_of_guests_only_so_many_are_kept_and_those_with_company_first() {
    let tavern = Tavern::with("stored_guests = 1", &GAMES);
    drop(tavern.gathered::<2>("pig").await);
    for guest in 10..14 {
        drop(tavern.open(&guest.to_string(), guest, true, "pig").await.unwrap());
        tavern.asleep(&guest.to_string()).await;
    }
    let store = &tavern.tables.store;
    tavern.give_key(10).await;
    assert_eq!(tavern.tables.put_away_abandoned().await.unwrap(), 3);
    assert_eq!(store.kept_seats(BOB).await.unwrap().len(), 1);
    assert_eq!(store.owner_keys_for(10).await.unwrap(), ["key"]);
    assert_eq!(store.owner_keys_at("10".into()).await.unwrap(), ["key"]);
}

#[tokio::test]
async fn a_viewer_who_falls_behind_is_let_go_and_holds_nobody_up() {
    let tavern = Tavern::new();
    let [mut ann, mut bob] = tavern.started("pig").await;
    for _ in 0..300 {
        ann.does(Ask::Say("hello".into())).await;
        while ann.handle.updates.try_recv().is_ok() {}
    }
    while bob.handle.updates.recv().await.is_some() {}
    let mut bob = tavern.come_to(CODE, BOB, Wants::Watch).await.unwrap();
    assert!(bob.next(step).await.fresh);
}

#[tokio::test]
async fn a_bot_that_panics_ends_its_own_table_and_moves_no_coins() {
    let mut pig = GameEntry::of::<crate::games::pig::PigScreen, _>(&Default::default());
    pig.bots[0].think = Box::new(|_, _, _| panic!("a bot that is broken on purpose"));
    let tavern = Tavern::with("", Vec::leak(vec![pig]));
    let mut bob = tavern.open("the-next-table", BOB, false, "pig medium").await.unwrap();

    let mut ann = tavern.play(CODE, "pig easy").await;
    while let Some(update) = ann.handle.updates.recv().await {
        if let Some(turn) = step(&update).filter(|step| step.prompt.is_some()) {
            ann.answer(&turn).await.unwrap();
        }
    }
    tavern.asleep(CODE).await;
    assert_eq!(tavern.turns_away(ANN, Wants::Seat).await, RefusalKind::Unknown);
    assert_eq!((tavern.coins(ANN).await, tavern.rating(ANN).await), (100, None));
    bob.makes_a_move().await;
}
