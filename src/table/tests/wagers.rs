//! Higher stakes, and the wins that count on the way up.

use super::*;
use crate::store::{Abandoned, Purchase, now};

const HOLD: usize = 1;

#[tokio::test(start_paused = true)]
async fn a_higher_stake_leaves_the_purse_at_the_deal_and_cannot_be_spent_or_staked_again() {
    let tavern = Tavern::new();
    drop(tavern.play(CODE, "swindlestones master stake=100").await);
    assert_eq!(tavern.coins(ANN).await, 0);
    assert_eq!(tavern.tables.store.buy(ANN, "any", 1).await.unwrap(), Purchase::TooDear);
    let second = tavern.open("second", ANN, false, "swindlestones master stake=25").await;
    assert!(second.err().unwrap().text.contains("you have 0 coins"));
    tavern.play("usual", "swindlestones master").await.does(Ask::Resign).await;

    tavern.asleep(CODE).await;
    let mut ann = tavern.come(ANN).await;
    ann.does(Ask::Resign).await;
    let own = ann.next(ended).await.settlement.clone().unwrap();
    assert_eq!((own.gain, own.purse, tavern.coins(ANN).await), (-100, 0, 0));
}

#[tokio::test(start_paused = true)]
async fn a_game_that_is_rated_as_lost_still_has_no_hints_and_cannot_be_called_off() {
    let tavern = Tavern::new();
    let mut ann = tavern.play(CODE, "swindlestones master stake=25").await;
    ann.makes_a_move().await;
    drop(ann);
    tavern.asleep(CODE).await;
    assert!(tavern.play("next", "swindlestones easy").await.was_told("rated as lost").await);
    let ann = tavern.come(ANN).await;
    assert_eq!(ann.handle.consult().await.err().unwrap().kind, RefusalKind::Forbidden);
    assert_eq!(ann.refused(Ask::CallOff).await, RefusalKind::Forbidden);
}

#[tokio::test(start_paused = true)]
async fn an_abandoned_stake_is_lost_and_one_that_a_fault_ends_is_returned() {
    let tavern = Tavern::new();
    for (code, stake) in [("abandoned", 25), ("faulty", 50)] {
        drop(tavern.play(code, &format!("swindlestones master stake={stake}")).await);
        tavern.asleep(code).await;
    }
    let store = &tavern.tables.store;
    for _ in 0..2 {
        store.put_away("faulty".into()).await.unwrap();
    }
    let all = Abandoned { untouched_since: now() + 1, unreachable_since: 0, guests_tables_kept: 9 };
    assert_eq!(store.put_away_abandoned(all, |_| false).await.unwrap(), 1);
    assert_eq!(tavern.coins(ANN).await, 75);
}

#[tokio::test(start_paused = true)]
async fn a_stake_is_returned_when_the_game_reaches_its_limit_of_steps() {
    let tavern = Tavern::with("steps_per_game = 3", &GAMES);
    let result = tavern.play(CODE, "swindlestones master stake=50").await.play_out(0).await;
    assert!(result.called_off);
    assert_eq!((result.settlement.as_ref().unwrap().purse, tavern.coins(ANN).await), (100, 100));
}

#[tokio::test(start_paused = true)]
async fn higher_stakes_are_only_against_the_master_by_the_usual_rules() {
    let tavern = Tavern::new();
    for words in ["easy", "master easy", "master master", "master dice=1", "master practice"] {
        let words = format!("swindlestones {words} stake=25");
        let refusal = tavern.open(CODE, ANN, false, &words).await.err().unwrap();
        assert!(refusal.text.ends_with("play swindlestones master stake=25"), "{words}");
    }
}

#[tokio::test(start_paused = true)]
async fn only_a_rated_win_counts_on_the_way_up_and_once_for_each_kind_of_bot() {
    let tavern = Tavern::new();
    for practice in ["", " practice"] {
        for attempt in 0.. {
            let words = format!("pig easy easy goal=20{practice}");
            let result =
                tavern.play(&format!("{attempt}{practice}"), &words).await.play_out(HOLD).await;
            if result.winners == [0] {
                break;
            }
        }
        let victories = tavern.tables.store.traveler(ANN).await.unwrap().unwrap().victories;
        assert_eq!((victories.over("pig", "easy"), victories.over("cambio", "easy")), (1, 0));
    }
}
