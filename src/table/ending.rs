//! How a game ends: who won, what is stored, and what each viewer is told.

use std::sync::Arc;

use super::game::{Attempt, Match};
use super::lineup::after_game;
use super::play::Play;
use super::room::Room;
use super::stakes::rated;
use super::talk::{Cued, Talk};
use super::telling::StepNews;
use super::update::{Ended, Update};
use super::viewers::Viewers;
use crate::engine::{Outcome, Progress, Seat};
use crate::store::{Ending, Fault, Placing, Rated, Record, Settlement, Setup, Step};

pub enum Cause {
    PlayedOut(Box<Attempt>, Outcome),
    /// With this seat gone, no game is left among the others.
    Resigned(Seat),
    /// With no winner, coins or rating.
    CalledOff,
    /// Called off, because it has had this many steps.
    TooLong(usize),
}

/// Stores the end of the game, and then tells of it. If the store fails, nothing has changed.
pub async fn end(
    cause: Cause,
    play: &mut Play,
    room: &mut Room,
    talk: &mut Talk,
    viewers: &mut Viewers,
) -> Result<(), Fault> {
    let (entry, mut record) =
        (room.entry, Record { code: room.code.clone(), ..play.game.record.clone() });
    let (last, outcome, resigning) = match cause {
        Cause::PlayedOut(attempt, outcome) if outcome.is_called_off() => {
            return call_off(Some(*attempt), play, room, talk, viewers).await;
        }
        Cause::PlayedOut(attempt, outcome) => (Some(*attempt), Some(outcome), None),
        Cause::Resigned(seat) => (None, None, Some(seat)),
        Cause::CalledOff => return call_off(None, play, room, talk, viewers).await,
        Cause::TooLong(steps) => {
            call_off(None, play, room, talk, viewers).await?;
            viewers
                .announce(&format!("That game reached {steps} steps, the most that one may have."));
            return Ok(());
        }
    };
    resigning.into_iter().for_each(|seat| record.seats[seat].resigned = true);
    let outcome = with_resigned_last(outcome.as_ref(), &record);
    outcome.winners.iter().for_each(|&seat| record.seats[seat].won = true);

    let updated =
        record.memory.as_ref().map(|old| entry.rules.update_memory(old, record.seats[0].won));
    let (memory, progress) = updated.and_then(Result::ok).unzip();
    let (game, strengths) = (&play.game, play.stakes.strengths(&play.game));
    let placing = |seat| Placing {
        rank: outcome.rank(seat),
        strength: strengths[seat],
        rated: rated(game, seat),
    };
    let characters = entry.characters(&game.names).into_iter().zip(&record.seats);
    let setup = setup_after(room, &record);
    let ending = Ending {
        last: last.as_ref().map(|last| (game.steps(), last.step.clone())),
        setup: setup.owner.map(|_| setup.clone()),
        practice: game.terms.practice,
        stake: if setup.night().is_some() { 0 } else { room.tables.config.stake.into() },
        placings: game.names.seats().map(placing).collect(),
        deeds: game.names.seats().map(|seat| deeds(game, &record, seat, last.as_ref())).collect(),
        characters: characters.filter_map(|(who, seat)| Some((who?.name, seat.won))).collect(),
        memory,
        record: record.clone(),
    };
    let settlements = room.tables.store.end_game(ending).await?;
    let (winners, why) = (outcome.winners, resigning.map_or("played out", |_| "resigned"));
    tracing::info!(game = entry.name, id = record.id, ?winners, why, "a game ends");
    (room.setup, room.game) = (setup, None);

    let progress = progress.unwrap_or_default();
    let last_told = last.iter().flat_map(|last| &last.step.told);
    talk.note_result(&play.game, &record, play.game.told_since(0).iter().chain(last_told));
    let remarks = talk.take_leave(&play.game, &record, progress.moment);
    tell_last_step(last, remarks, play, talk, viewers);
    let ended = Ended { winners, called_off: false, resigning, settlement: None, progress };
    tell_result(&ended, &record, &settlements, viewers);
    Ok(())
}

/// `last` is the step by which the rules called the game off, if they did.
async fn call_off(
    last: Option<Attempt>,
    play: &mut Play,
    room: &mut Room,
    talk: &mut Talk,
    viewers: &mut Viewers,
) -> Result<(), Fault> {
    let step = last.as_ref().map(|last| (play.game.steps(), last.step.clone()));
    let settlements = store_called_off(room, &play.game.record, step).await?;
    tell_last_step(last, Vec::new(), play, talk, viewers);
    let ended = Ended {
        winners: Vec::new(),
        called_off: true,
        resigning: None,
        settlement: None,
        progress: Progress::default(),
    };
    tell_result(&ended, &play.game.record, &settlements, viewers);
    Ok(())
}

/// The room goes on without the game. Returns each seat's purse, which has not changed.
pub async fn store_called_off(
    room: &mut Room,
    record: &Record,
    last: Option<(usize, Step)>,
) -> Result<Vec<Settlement>, Fault> {
    let setup = setup_after(room, record);
    let kept = setup.owner.map(|_| setup.clone());
    let purses = room.tables.store.call_off(room.code.clone(), record.id, last, kept).await?;
    tracing::info!(game = record.game, id = record.id, "a game is called off");
    (room.setup, room.game) = (setup, None);
    Ok(purses.into_iter().map(|purse| Settlement { purse, ..Settlement::default() }).collect())
}

/// Whoever resigned comes last, however their bot did. With no `outcome`, all the others tie.
fn with_resigned_last(outcome: Option<&Outcome>, record: &Record) -> Outcome {
    Outcome::ranked(record.seats.iter().enumerate().map(|(seat, own)| {
        (!own.resigned).then(|| std::cmp::Reverse(outcome.map_or(0, |outcome| outcome.rank(seat))))
    }))
}

fn setup_after(room: &Room, record: &Record) -> Setup {
    let mut setup = room.setup.clone();
    // A table that `play` opened is not kept, and so keeps no score.
    if setup.owner.is_some() {
        setup.note_winners(record);
    }
    after_game(&mut setup, room.most_seats(), record);
    setup
}

/// Deeds are for a person who played a rated game to its end, without a hint.
fn deeds(game: &Match, record: &Record, seat: Seat, last: Option<&Attempt>) -> Vec<&'static str> {
    let own = &record.seats[seat];
    let may_earn = own.traveler.is_some() && !own.resigned && rated(game, seat) == Rated::Fully;
    let earned = |last| game.entry.rules.deeds(&game.knowledge_after(seat, last), own.won);
    last.filter(|_| may_earn).map(earned).unwrap_or_default()
}

fn tell_last_step(
    last: Option<Attempt>,
    remarks: Vec<Cued>,
    play: &mut Play,
    talk: &mut Talk,
    viewers: &mut Viewers,
) {
    match last {
        Some(last) => play.take(last, None, remarks, talk, viewers),
        None => {
            play.game.window = None;
            play.tell(&StepNews { remarks, ..StepNews::default() }, viewers);
        }
    }
}

fn tell_result(ended: &Ended, record: &Record, settlements: &[Settlement], viewers: &mut Viewers) {
    viewers.tell_each(|viewer| {
        let seat = record.seat_of(viewer.visitor.traveler);
        let settlement = seat.and_then(|seat| settlements.get(seat)).cloned();
        Some(Update::Ended(Arc::new(Ended { settlement, ..ended.clone() })))
    });
}
