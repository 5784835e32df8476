//! What hints, leaving and resigning do to a rating.

use super::*;
use crate::store::{Abandoned, now};

/// Pig's moves, by their index.
const ROLL: usize = 0;
const HOLD: usize = 1;

fn rating_change(ended: &Ended) -> Option<i64> {
    ended.settlement.as_ref()?.rating.map(|(before, after)| after - before)
}

#[tokio::test(start_paused = true)]
async fn practice_or_a_hint_before_the_first_move_makes_a_game_unrated() {
    let tavern = Tavern::new();
    for (words, cost) in [("pig easy", HintCost::Unrates), ("pig easy practice", HintCost::Free)] {
        let mut ann = tavern.play(words, words).await;
        assert_eq!(ann.seating().await.hint, Some(cost));
        ann.handle.consult().await.unwrap();
        drop(ann);
        tavern.asleep(words).await;
        let mut ann = tavern.come_to(words, ANN, Wants::Seat).await.unwrap();
        assert!(!ann.seating().await.rated);
        ann.does(Ask::Resign).await;
        assert_eq!(rating_change(&*ann.next(ended).await), None);
    }
}

#[tokio::test(start_paused = true)]
async fn whoever_takes_a_later_hint_can_lose_rating_but_not_gain_and_the_other_is_rated_as_ever() {
    for hinted_wins in [true, false] {
        let tavern = Tavern::new();
        let [mut ann, mut bob] = tavern.started("swindlestones hints").await;
        ann.does(Ask::Move { words: "bid 1 gold".into(), prompt: None }).await;
        bob.does(Ask::Move { words: "bid 2 gold".into(), prompt: None }).await;
        assert_eq!(ann.seating().await.hint, Some(HintCost::NoGain));
        ann.handle.consult().await.unwrap();
        assert_eq!(ann.seating().await.hint, Some(HintCost::Free));
        assert_eq!(bob.seating().await.hint, Some(HintCost::NoGain));
        drop((ann, bob));
        tavern.asleep(CODE).await;

        let mut both = [tavern.come(ANN).await, tavern.come(BOB).await];
        both[usize::from(hinted_wins)].does(Ask::Resign).await;
        let mut signs = Vec::new();
        for visit in &mut both {
            signs.push(rating_change(&*visit.next(ended).await).unwrap().signum());
        }
        assert_eq!(signs, if hinted_wins { [0, -1] } else { [-1, 1] });
    }
}

#[tokio::test(start_paused = true)]
async fn starting_another_game_of_a_kind_rates_the_unfinished_one_as_lost_once() {
    let tavern = Tavern::new();
    drop(tavern.play("unmoved", "pig easy").await);
    tavern.play("unrated", "pig easy practice").await.makes_a_move().await;
    tavern.play(CODE, "pig easy goal=20").await.makes_a_move().await;
    drop(tavern.play("another-kind", "swindlestones easy").await);
    let kept = tavern.tables.store.kept_seats(ANN).await.unwrap();
    let at_stake = Vec::from_iter(kept.iter().filter(|seat| seat.at_stake).map(|seat| &seat.code));
    assert!(kept.iter().all(|seat| seat.alone) && at_stake == [CODE]);
    assert_eq!(tavern.rating(ANN).await, None);

    assert!(tavern.play("next", "pig easy").await.was_told("rated as lost").await);
    let lowered = tavern.rating(ANN).await.unwrap();
    assert!(
        lowered < 1000 && !tavern.play("last", "pig easy").await.was_told("rated as lost").await
    );
    let result = tavern.come(ANN).await.play_out(HOLD).await;
    assert_eq!((rating_change(&result), tavern.rating(ANN).await), (None, Some(lowered)));
    assert_eq!(tavern.coins(ANN).await.abs_diff(100), 5);
}

#[tokio::test(start_paused = true)]
async fn a_game_against_bots_that_is_put_away_is_rated_as_lost_and_one_among_people_is_not() {
    let tavern = Tavern::new();
    let [mut ann, bob] = tavern.started("pig").await;
    ann.makes_a_move().await;
    let mut cy = tavern.open("alone", CY, false, "pig easy").await.unwrap();
    cy.makes_a_move().await;
    drop((ann, bob, cy));
    tavern.asleep(CODE).await;
    tavern.asleep("alone").await;
    let all = Abandoned { untouched_since: now() + 9, unreachable_since: 0, guests_tables_kept: 9 };
    assert_eq!(tavern.tables.store.put_away_abandoned(all, |_| false).await.unwrap(), 2);
    assert!(tavern.rating(ANN).await.is_none() && tavern.rating(CY).await.unwrap() < 1000);
    assert_eq!(tavern.coins(CY).await, 100);
}

#[tokio::test(start_paused = true)]
async fn a_rated_game_cannot_be_called_off_by_its_only_person() {
    let tavern = Tavern::new();
    let ann = tavern.play("rated", "pig easy").await;
    assert_eq!(ann.refused(Ask::CallOff).await, RefusalKind::Forbidden);
    tavern.play("practice", "pig easy practice").await.does(Ask::CallOff).await;
    let [ann, bob] = tavern.started("pig easy").await;
    bob.does(Ask::Resign).await;
    assert_eq!(ann.refused(Ask::CallOff).await, RefusalKind::Forbidden);
}

#[tokio::test(start_paused = true)]
async fn each_seat_is_rated_by_its_rank_and_whoever_resigned_comes_last() {
    let tavern = Tavern::new();
    let [mut ann, mut bob, cy] = tavern.started("pig goal=50").await;
    cy.does(Ask::Resign).await;
    drop(cy);
    tokio::join!(ann.play_out(HOLD), bob.play_out(ROLL));
    let ratings = [tavern.rating(ANN).await, tavern.rating(BOB).await, tavern.rating(CY).await];
    assert!(ratings[0] > ratings[1] && ratings[1] > ratings[2], "{ratings:?}");
}

#[tokio::test(start_paused = true)]
async fn a_bot_that_lacks_its_model_is_rated_as_the_weaker_one_that_it_is() {
    let mut changes = Vec::new();
    for words in ["dixit easy easy", "dixit master master"] {
        let tavern = Tavern::new();
        let mut ann = tavern.play(CODE, words).await;
        ann.does(Ask::Resign).await;
        changes.push(rating_change(&*ann.next(ended).await).unwrap());
    }
    assert_eq!(changes[0], changes[1]);
}
