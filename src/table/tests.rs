//! Tables on a paused clock, which jumps to whatever is next due.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, advance};

use super::*;
use crate::catalog::GAMES;
use crate::config::Config;
use crate::store::{Chair, Store};

const CODE: &str = "amber-fox-lantern";

fn floor_with(games: &'static [GameEntry]) -> (Arc<Tables>, tempfile::TempDir) {
    let home = tempfile::tempdir().unwrap();
    // A folder without a model, so that none is fetched.
    let (model_dir, seed) = (Some(home.path().into()), Some(1));
    let config = Config { home: home.path().into(), model_dir, seed, ..Config::default() };
    (Tables::new(config, Store::open(home.path()).unwrap(), games), home)
}

fn visitor(traveler: i64, paces: bool) -> Visitor {
    Visitor { visit: rand::random(), traveler, name: format!("Person {traveler}"), paces }
}

/// A game of `game` with `bots` in the first seats, and then travelers 1 to `N`.
async fn started<const N: usize>(
    tables: &Arc<Tables>,
    game: &str,
    bots: &[&str],
    paces: bool,
) -> [TableHandle; N] {
    let chairs = bots.iter().map(|bot| Chair::Bot(bot.to_string())).collect();
    let (settings, house) = Default::default();
    let mut setup = Some(Setup { game: game.into(), settings, house, chairs, host: Some(1) });
    let mut places = Vec::new();
    for traveler in 1..=N as i64 {
        let place =
            tables.approach(CODE, setup.take(), visitor(traveler, paces), Wants::Seat).await;
        places.push(place.unwrap().unwrap());
    }
    places[0].ask(Ask::Start).await.unwrap();
    places.try_into().ok().unwrap()
}

async fn next<T>(place: &mut TableHandle, pick: impl Fn(Update) -> Option<T>) -> T {
    loop {
        if let Some(found) = pick(place.updates.recv().await.expect("the table has let go")) {
            return found;
        }
    }
}

async fn asked(place: &mut TableHandle) -> Arc<StepView> {
    next(place, |update| match update {
        Update::StepView(step_view) if step_view.prompt.is_some() => Some(step_view),
        _ => None,
    })
    .await
}

async fn clock_ends(place: &mut TableHandle) -> Instant {
    next(place, |update| if let Update::Clock(ends) = update { Some(ends) } else { None }).await
}

async fn answer(place: &TableHandle, step_view: &StepView) -> Result<(), crate::engine::Illegal> {
    let Prompt { id, moves } = step_view.prompt.clone().unwrap();
    place.ask(Ask::Move { words: moves[0].clone(), prompt: Some(id) }).await
}

#[tokio::test(start_paused = true)]
async fn a_window_closes_at_its_deadline_and_a_late_answer_is_refused() {
    let (tables, _home) = floor_with(&GAMES);
    let [mut ann, mut bob] = started(&tables, "dixit", &["easy"], false).await;
    let (began, offer, late) = (Instant::now(), asked(&mut ann).await, asked(&mut bob).await);
    advance(Duration::from_secs(29)).await;
    answer(&ann, &offer).await.unwrap();
    let vote = asked(&mut ann).await;
    assert_eq!(began.elapsed().as_secs(), 30);
    assert!(answer(&bob, &late).await.unwrap_err().0.contains("passed"));

    answer(&ann, &vote).await.unwrap();
    let tell = asked(&mut ann).await;
    assert_eq!((began.elapsed().as_secs(), tell.clock), (60, None));
}

#[tokio::test(start_paused = true)]
async fn with_nobody_there_a_table_sleeps_and_its_clock_stands_still() {
    let (tables, _home) = floor_with(&GAMES);
    let [mut ann, bob] = started(&tables, "dixit", &["easy"], false).await;
    let before = asked(&mut ann).await;
    drop((ann, bob));
    while tables.is_awake(CODE) {
        tokio::task::yield_now().await;
    }
    advance(Duration::from_secs(3600)).await;
    let mut ann =
        tables.approach(CODE, None, visitor(1, false), Wants::Seat).await.unwrap().unwrap();
    assert_eq!(asked(&mut ann).await.prompt, before.prompt);
    assert_eq!(clock_ends(&mut ann).await - Instant::now(), Duration::from_secs(30));
}

#[tokio::test(start_paused = true)]
async fn a_clock_waits_for_the_screens_but_not_for_ever() {
    let (tables, _home) = floor_with(&GAMES);
    let [mut ann, bob] = started(&tables, "dixit", &["easy"], true).await;
    let began = Instant::now();
    [&ann, &bob].iter().for_each(|place| place.caught_up(1));
    let offer = asked(&mut ann).await;
    ann.caught_up(offer.step);
    assert_eq!((began.elapsed().as_secs(), offer.clock.unwrap().ends), (0, None));
    assert_eq!((clock_ends(&mut ann).await - began).as_secs(), 12 + 30);
}

#[tokio::test(start_paused = true)]
async fn among_people_the_idle_show_as_away_and_alone_nobody_does() {
    let (tables, _home) = floor_with(&GAMES);
    let [ann, mut bob] = started(&tables, "pig", &[], false).await;
    let missed = |update| {
        if let Update::Seating(seating) = update { seating.missed.first().copied() } else { None }
    };
    let began = Instant::now();
    assert!(bob.ask(Ask::Warm(None)).await.is_err());
    advance(Duration::from_secs(40)).await;
    ann.stir();
    assert_eq!((next(&mut bob, missed).await, began.elapsed().as_secs()), (0, 40 + 45));

    let (tables, _home) = floor_with(&GAMES);
    let [mut alone] = started(&tables, "pig", &["easy"], false).await;
    let step_view = asked(&mut alone).await;
    assert!(
        tokio::time::timeout(Duration::from_secs(86_400), next(&mut alone, missed)).await.is_err()
    );
    answer(&alone, &step_view).await.unwrap();
}

#[tokio::test]
async fn a_viewer_who_falls_behind_is_let_go_and_holds_nobody_up() {
    let (tables, _home) = floor_with(&GAMES);
    let [mut ann, mut bob] = started(&tables, "pig", &[], false).await;
    for _ in 0..300 {
        ann.ask(Ask::Say("hello".into())).await.unwrap();
        while ann.updates.try_recv().is_ok() {}
    }
    while bob.updates.recv().await.is_some() {}
    let mut bob =
        tables.approach(CODE, None, visitor(2, false), Wants::Watch).await.unwrap().unwrap();
    let fresh = next(&mut bob, |update| {
        if let Update::StepView(step_view) = update { Some(step_view) } else { None }
    });
    assert!(fresh.await.fresh);
}

#[tokio::test]
async fn a_bot_that_panics_ends_its_own_table_and_moves_no_coins() {
    let mut pig = GameEntry::of::<crate::games::pig::PigScreen, _>(&Default::default());
    pig.bots[0].think = Box::new(|_, _, _| panic!("a bot that is broken on purpose"));
    let (tables, _home) = floor_with(Vec::leak(vec![pig]));
    let (settings, house) = Default::default();
    let chairs = vec![
        Chair::Person { id: 2, name: "Bob".into(), got_up: false },
        Chair::Bot("medium".into()),
    ];
    let setup = Setup { game: "pig".into(), settings, house, chairs, host: None };
    let mut bob = tables
        .approach("the-next-table", Some(setup), visitor(2, false), Wants::Start)
        .await
        .unwrap()
        .unwrap();

    let [mut ann] = started(&tables, "pig", &["easy"], false).await;
    while ann.updates.recv().await.is_some() {}
    assert!(tables.approach(CODE, None, visitor(1, false), Wants::Seat).await.unwrap().is_none());
    assert_eq!(tables.store.traveler(1).await.unwrap().unwrap().coins, 100);
    let step_view = asked(&mut bob).await;
    answer(&bob, &step_view).await.unwrap();
}
