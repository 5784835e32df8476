//! The room between games: who has a place, who runs it, and an evening's score.

use RefusalKind::{Forbidden, Illegal, Limit, Unknown};

use super::*;
use crate::store::Archive;

fn invite(name: &str, hash: u8, name_is_taken: bool) -> Ask {
    Ask::Invite { name: name.into(), hash: [hash; 32], name_is_taken }
}

#[tokio::test(start_paused = true)]
async fn an_empty_room_lasts_and_whoever_comes_first_gets_no_power_over_it() {
    let tavern = Tavern::new();
    let [ann] = tavern.gathered("pig easy").await;
    ann.does(Ask::Leave).await;
    tavern.asleep(CODE).await;

    let mut bob = tavern.come(BOB).await;
    let seating = bob.seating().await;
    assert_eq!((seating.host.as_deref(), seating.host_is_away), (Some("Ann"), true));
    bob.does(Ask::Say("anybody there?".into())).await;
    let asks = [Ask::Start, Ask::Add("easy".into()), Ask::Lock(true), Ask::Kick(name(ANN))];
    for ask in asks.into_iter().chain([Ask::Recode("new".into()), invite("Cy", 1, false)]) {
        assert_eq!(bob.refused(ask).await, Forbidden);
    }
    bob.does(Ask::Again).await;
    let mut ann = tavern.come(ANN).await;
    let seating = ann.seating().await;
    assert!(seating.is_host && seating.game.is_none() && seating.ready == ["Bob"]);
}

#[tokio::test(start_paused = true)]
async fn a_companion_may_deal_while_the_owner_is_away_who_sits_out_and_keeps_the_table() {
    let tavern = Tavern::new();
    let [ann, bob] = tavern.started("pig").await;
    ann.does(Ask::Resign).await;
    drop((ann, bob));
    tavern.asleep(CODE).await;

    let (cy, mut bob) = (tavern.come(CY).await, tavern.come(BOB).await);
    assert_eq!(cy.refused(Ask::Start).await, Forbidden);
    assert_eq!(bob.refused(Ask::Kick(name(ANN))).await, Forbidden);
    bob.does(Ask::Start).await;
    let seating = bob.seating().await;
    assert_eq!(
        (seating.handles(), &seating.sitting_out),
        (vec![name(BOB), name(CY)], &vec!["Ann".into()])
    );
    bob.does(Ask::Resign).await;
    drop(bob);
    assert_eq!(cy.refused(Ask::Start).await, Forbidden, "Cy has not played with Ann");
    let seating = tavern.come(ANN).await.seating().await;
    assert!(seating.is_host && seating.names.me == Some(0));
}

#[tokio::test(start_paused = true)]
async fn the_first_move_passes_round_and_the_score_is_kept_across_games_and_restarts() {
    let tavern = Tavern::new();
    drop(tavern.gathered::<2>("pig").await);
    let mut firsts = Vec::new();
    for (game, loser) in [("pig", BOB), ("buckshot", ANN), ("swindlestones", BOB)] {
        tavern.asleep(CODE).await;
        let mut both = [tavern.come(ANN).await, tavern.come(BOB).await];
        both[0].does(Ask::Next(find(game, &*GAMES).unwrap(), Default::default())).await;
        both[0].does(Ask::Again).await;
        firsts.push(both[0].seating().await.handles().remove(0));
        both[loser as usize].does(Ask::Resign).await;
    }
    assert_eq!(firsts, ["ann", "bob", "ann"]);
    tavern.asleep(CODE).await;
    let tally = tavern.come(BOB).await.seating().await.tally.clone();
    assert_eq!(tally, [("Ann".into(), 2), ("Bob".into(), 1)]);

    let mut alone = tavern.play("alone", "pig easy").await;
    alone.does(Ask::Resign).await;
    assert!(alone.seating().await.tally.is_empty());
}

#[tokio::test(start_paused = true)]
async fn a_scripted_study_keeps_its_seats_and_an_invitation_only_labels_one() {
    let tavern = Tavern::new();
    let [mut ann] = tavern.gathered("dixit easy script=study").await;
    ann.does(invite("S01", 1, true)).await;
    let subject = tavern.come_to(CODE, BOB, Wants::Invited([1; 32])).await.unwrap();
    subject.does(Ask::Rename("Robert".into())).await;
    for _ in 0..2 {
        ann.does(Ask::Start).await;
        assert_eq!(ann.seating().await.handles()[1..], ["ann", "s01"]);
        ann.does(Ask::CallOff).await;
    }
}

#[tokio::test(start_paused = true)]
async fn anybody_with_a_place_proposes_a_game_and_the_host_accepts() {
    let tavern = Tavern::new();
    let [mut ann, bob] = tavern.gathered("pig").await;
    let propose = || Ask::Propose(find("cambio", &*GAMES).unwrap(), Default::default());
    let watcher = tavern.come_to(CODE, CY, Wants::Watch).await.unwrap();
    assert_eq!(
        (watcher.refused(propose()).await, ann.refused(Ask::Accept).await),
        (Forbidden, Illegal)
    );
    bob.does(propose()).await;
    assert_eq!(ann.seating().await.proposal.as_ref().unwrap().by, "Bob");
    assert_eq!(bob.refused(Ask::Accept).await, Forbidden);
    ann.does(Ask::Accept).await;
    let seating = ann.seating().await;
    assert!(seating.entry.name == "cambio" && seating.proposal.is_none());
}

#[tokio::test(start_paused = true)]
async fn one_who_is_kicked_stays_out_but_nobody_is_kicked_from_a_game() {
    let tavern = Tavern::new();
    let [ann, mut bob, cy] = tavern.gathered("pig").await;
    let dismissed = |update: &Update| matches!(update, Update::Dismissed(_)).then_some(());
    ann.does(Ask::Kick("BOB".into())).await;
    bob.next(dismissed).await;
    ann.does(Ask::Start).await;
    assert_eq!(
        (ann.refused(Ask::Kick(name(CY))).await, ann.refused(Ask::Kick("x".into())).await),
        (Illegal, Unknown)
    );
    let mut watcher = tavern.come(DI).await;
    ann.does(Ask::Kick(name(DI))).await;
    watcher.next(dismissed).await;
    drop((ann, cy));
    tavern.asleep(CODE).await;
    for (who, wants) in [(BOB, Wants::Either), (BOB, Wants::Watch), (DI, Wants::Watch)] {
        assert_eq!(tavern.turns_away(who, wants).await, Forbidden);
    }
}

#[tokio::test(start_paused = true)]
async fn a_locked_table_lets_in_only_a_seat_or_a_personal_invitation() {
    let tavern = Tavern::new();
    let [ann, bob] = tavern.gathered("pig public").await;
    let watcher = tavern.come_to(CODE, DI, Wants::Watch).await.unwrap();
    ann.does(invite("Cy", 1, false)).await;
    ann.does(Ask::Lock(true)).await;
    assert!(tavern.tables.public_tables(9).is_empty());
    assert_eq!(watcher.refused(Ask::Sit).await, Forbidden);
    drop((bob, watcher));
    assert_eq!(tavern.turns_away(DI, Wants::Watch).await, Forbidden);
    assert!(tavern.come(BOB).await.seating().await.locked);
    tavern.come_to(CODE, CY, Wants::Invited([1; 32])).await.unwrap();
    ann.does(Ask::Lock(false)).await;
    assert!(tavern.come(DI).await.seating().await.has_place);
}

#[tokio::test(start_paused = true)]
async fn a_personal_invitation_keeps_a_seat_for_one_person_once_and_ends_with_the_table() {
    let tavern = Tavern::new();
    let [mut ann] = tavern.gathered("buckshot").await;
    assert_eq!(ann.refused(invite("Bob", 1, true)).await, Illegal);
    assert_eq!(ann.refused(invite("ANN", 1, false)).await, Illegal);
    ann.does(invite("Bob", 1, false)).await;
    ann.does(invite("Bob", 2, false)).await;
    assert_eq!(ann.refused(invite("Cy", 3, false)).await, Limit);
    assert_eq!(
        (ann.seating().await.invited.clone(), ann.refused(Ask::Start).await),
        (vec![1], Illegal)
    );
    drop(ann);
    tavern.asleep(CODE).await;

    let store = &tavern.tables.store;
    assert_eq!(store.invitation([2; 32]).await.unwrap().unwrap().name, "Bob");
    assert_eq!(tavern.turns_away(CY, Wants::Seat).await, Limit);
    assert_eq!(tavern.turns_away(BOB, Wants::Invited([1; 32])).await, Unknown);
    let mut bob = tavern.come_to(CODE, BOB, Wants::Invited([2; 32])).await.unwrap();
    assert_eq!(bob.seating().await.names.me, Some(1));
    assert_eq!(tavern.turns_away(CY, Wants::Invited([2; 32])).await, Unknown);

    let ann = tavern.come(ANN).await;
    ann.does(Ask::Remove(name(BOB))).await;
    ann.does(invite("Di", 4, false)).await;
    store.put_away(CODE.into()).await.unwrap();
    for hash in [2, 4] {
        assert!(store.invitation([hash; 32]).await.unwrap().is_none());
    }
}

#[tokio::test(start_paused = true)]
async fn after_a_new_code_the_old_is_refused_the_game_goes_on_and_exports_know_both() {
    let tavern = Tavern::new();
    let [ann, mut bob] = tavern.started("pig").await;
    ann.does(Ask::Resign).await;
    ann.does(Ask::Again).await;
    ann.does(Ask::Recode("second".into())).await;
    assert_eq!(bob.seating().await.code, "second");
    assert_eq!(tavern.turns_away(CY, Wants::Either).await, Unknown);
    ann.does(Ask::Recode("third".into())).await;
    drop((ann, bob));
    tavern.asleep("third").await;

    assert_eq!(tavern.turns_away(BOB, Wants::Either).await, Unknown);
    tavern.come_to("third", BOB, Wants::Seat).await.unwrap().does(Ask::Resign).await;
    let archive = Archive::open(tavern.home.path()).unwrap();
    for code in [CODE, "second", "third"] {
        assert_eq!(
            archive.games_at(code).unwrap(),
            [1, 2].map(|id| (id, crate::store::GameState::Finished))
        );
        assert!(!tavern.tables.store.is_new_code(code.into()).await.unwrap());
    }
}

#[tokio::test(start_paused = true)]
async fn a_game_is_called_off_once_all_who_are_present_have_asked() {
    let tavern = Tavern::new();
    let [mut ann, bob, cy] = tavern.started("pig").await;
    assert_eq!(tavern.come(DI).await.refused(Ask::CallOff).await, Forbidden);
    drop(cy);
    ann.does(Ask::CallOff).await;
    ann.does(Ask::CallOff).await;
    assert_eq!(ann.seating().await.calling_off, [0]);
    bob.does(Ask::CallOff).await;
    let result = ann.next(ended).await;
    assert!(result.called_off && result.winners.is_empty());
    assert_eq!((result.settlement.as_ref().unwrap().purse, tavern.rating(ANN).await), (100, None));
    let seating = ann.seating().await;
    assert!(seating.tally.is_empty() && seating.handles().len() == 3);
    ann.does(Ask::Again).await;
}
