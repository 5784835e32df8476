//! A guest's line drops, and they come back by the invitation as somebody new.

use RefusalKind::{Forbidden, Limit, Unknown};

use super::*;

fn claim(update: &Update) -> Option<String> {
    if let Update::Claim(claim) = update { Some(claim.name.clone()) } else { None }
}

fn becomes(update: &Update) -> Option<TravelerId> {
    if let Update::Becomes(traveler) = update { Some(*traveler) } else { None }
}

/// The dice of Swindlestones in each step that the visit has been told of, where it had any.
async fn hands(visit: &mut Visit) -> Vec<serde_json::Value> {
    let dice = |step: Arc<StepView>| step.view.read::<serde_json::Value>().unwrap()["dice"].take();
    let mut hands = visit.all(|update| step(update).map(dice)).await;
    hands.retain(|dice| dice.as_array().is_some_and(|dice| !dice.is_empty()));
    hands
}

#[tokio::test(start_paused = true)]
async fn a_claim_shows_nothing_until_the_owner_allows_it_and_then_the_visit_is_that_guest() {
    let tavern = Tavern::new();
    let [mut ann, mut bob, mut cy] = tavern.started("swindlestones").await;
    let dealt = hands(&mut bob).await;
    drop(bob);
    let mut back = tavern.come(DI).await;
    assert_eq!(back.seating().await.claimable, ["Bob"]);
    assert!(cy.seating().await.claimable.is_empty());
    back.does(Ask::Claim("BOB".into())).await;
    assert_eq!((ann.all(claim).await, cy.all(claim).await), (vec!["Bob".into()], vec![]));
    assert_eq!(cy.refused(Ask::Allow(name(BOB))).await, Forbidden);
    assert_eq!(back.refused(Ask::Allow(name(BOB))).await, Forbidden);
    assert!(hands(&mut back).await.is_empty());

    ann.does(Ask::Allow(name(BOB))).await;
    assert_eq!((back.all(becomes).await, hands(&mut back).await), (vec![BOB], dealt));
    assert!(back.seating().await.is_playing && cy.was_told("lets Bob back").await);
    assert!(ann.seating().await.claims.is_empty());
}

#[tokio::test(start_paused = true)]
async fn between_games_the_claimer_gives_up_the_seat_that_the_invitation_gave_them() {
    let tavern = Tavern::new();
    let [mut ann, bob] = tavern.started("pig").await;
    ann.does(Ask::Resign).await;
    drop(bob);
    let back = tavern.come(CY).await;
    back.does(Ask::Claim(name(BOB))).await;
    ann.does(Ask::Allow(name(BOB))).await;
    let seating = ann.seating().await;
    assert_eq!(seating.handles(), ["ann", "bob"]);
    assert!(!seating.players[1].away && seating.tally == [("Bob".into(), 1)]);
}

#[tokio::test(start_paused = true)]
async fn nobody_claims_a_guest_who_is_connected_a_traveler_with_a_key_or_a_bot() {
    let tavern = Tavern::new();
    let [ann, bob, cy] = tavern.started("pig easy").await;
    tavern.give_key(CY).await;
    let in_the_common_room = tavern.tables.online(BOB);
    drop((bob, cy));
    let mut stranger = tavern.come(DI).await;
    let bot = stranger.seating().await.handles().remove(1);
    for seat in [name(ANN), name(BOB), name(CY), bot] {
        assert_eq!(stranger.refused(Ask::Claim(seat)).await, Forbidden);
    }
    assert_eq!(stranger.refused(Ask::Claim("nobody".into())).await, Unknown);
    drop(in_the_common_room);
    assert_eq!(ann.refused(Ask::Claim(name(BOB))).await, Forbidden);

    stranger.does(Ask::Claim(name(BOB))).await;
    let _back_meanwhile = tavern.tables.online(BOB);
    assert_eq!(ann.refused(Ask::Allow(name(BOB))).await, Forbidden);
}

#[tokio::test(start_paused = true)]
async fn while_the_owner_is_away_a_companion_answers_even_for_the_owners_own_seat() {
    let tavern = Tavern::new();
    let [ann, bob] = tavern.started("pig").await;
    drop((ann, bob));
    let (mut watcher, mut back) = (tavern.come(CY).await, tavern.come(DI).await);
    back.does(Ask::Claim(name(ANN))).await;
    assert!(watcher.all(claim).await.is_empty());
    assert_eq!(watcher.refused(Ask::Allow(name(ANN))).await, Forbidden);
    let mut bob = tavern.come(BOB).await;
    assert_eq!(bob.all(claim).await, ["Ann"]);
    bob.does(Ask::Allow(name(ANN))).await;
    assert!(back.seating().await.is_host);
}

#[tokio::test(start_paused = true)]
async fn a_refused_claim_cannot_be_repeated_even_by_coming_back_as_somebody_new() {
    let tavern = Tavern::new();
    let [mut ann, bob] = tavern.started("pig").await;
    drop(bob);
    let mut pest = tavern.come(CY).await;
    pest.does(Ask::Claim(name(BOB))).await;
    assert_eq!(pest.refused(Ask::Claim(name(BOB))).await, Limit);
    ann.does(Ask::Deny(name(BOB))).await;
    assert_eq!(pest.refused(Ask::Claim(name(BOB))).await, Forbidden);
    assert!(pest.seating().await.claimable.is_empty());
    for newcomer in 10..30 {
        drop(tavern.come(newcomer).await.handle.ask(Ask::Claim(name(BOB))).await);
    }
    assert_eq!(ann.all(claim).await.len(), 3);
    advance(seconds(600)).await;
    tavern.come(DI).await.does(Ask::Claim(name(BOB))).await;
}

#[tokio::test(start_paused = true)]
async fn of_a_guest_who_has_sat_elsewhere_only_the_seat_is_lent_and_their_pass_takes_it_back() {
    let tavern = Tavern::new();
    tavern.open("elsewhere", BOB, false, "pig easy").await.unwrap().does(Ask::Resign).await;
    let [ann, mut bob] = tavern.started("swindlestones").await;
    let dealt = hands(&mut bob).await;
    drop(bob);
    let mut cy = tavern.come(CY).await;
    cy.does(Ask::Claim(name(BOB))).await;
    ann.does(Ask::Allow(name(BOB))).await;
    assert_eq!((cy.all(becomes).await, &hands(&mut cy).await), (vec![], &dealt));
    ann.does(Ask::Lock(true)).await;
    drop((ann, cy));
    tavern.asleep(CODE).await;

    let mut cy = tavern.come(CY).await;
    assert_eq!(cy.seating().await.handles(), ["ann", "bob"]);
    assert_eq!(tavern.tables.store.kept_seats(BOB).await.unwrap()[0].code, CODE);
    let mut bob = tavern.come(BOB).await;
    assert_eq!(hands(&mut bob).await, dealt);
    assert_eq!(cy.refused(Ask::Resign).await, Forbidden);
    bob.does(Ask::Resign).await;
    assert_eq!((tavern.coins(BOB).await, tavern.coins(CY).await), (90, 100));
}
