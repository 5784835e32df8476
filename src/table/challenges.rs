//! The answers to a challenge, and the deal that waits for them.

use super::handle::Visitor;
use super::room::Room;
use super::update::Declined;
use super::viewers::Viewers;
use crate::engine::{Refusal, list};
use crate::store::{Chair, Fault, Setup, TravelerId};

fn chair_of(setup: &Setup, traveler: TravelerId) -> Option<usize> {
    setup.chairs.iter().position(|chair| chair.challenge().is_some_and(|it| it.to.id == traveler))
}

/// Seats a visitor who is challenged to this table. Returns whether they were.
pub async fn take_up(visitor: &Visitor, room: &mut Room) -> Result<bool, Refusal> {
    let Some(chair) = chair_of(&room.setup, visitor.traveler) else { return Ok(false) };
    room.tables.make_room_for(visitor.traveler).await?;
    room.change(|setup| setup.chairs[chair] = Chair::Person(visitor.person())).await?;
    Ok(true)
}

pub fn is_deal_due(room: &Room) -> bool {
    room.game.is_none() && room.setup.deal_for.is_some() && room.setup.challenges().next().is_none()
}

/// A program that was added answers in a moment, so `start` waits for it. Returns whether it does.
pub async fn put_off_deal(
    asker: &Visitor,
    room: &mut Room,
    viewers: &mut Viewers,
) -> Result<bool, Fault> {
    let added = room.setup.challenges().filter(|challenge| challenge.is_added);
    let names = list(added.map(|challenge| challenge.to.marked()), "and");
    if names.is_empty() {
        return Ok(false);
    }
    room.change(|setup| setup.deal_for = Some(asker.traveler)).await?;
    viewers.announce(&format!("The game waits for {names} to sit down."));
    Ok(true)
}

/// Frees the seat, and closes a table that was opened for the challenge and has no other use.
/// `None` if the traveler is not challenged here.
pub async fn decline(
    traveler: TravelerId,
    room: &mut Room,
    viewers: &mut Viewers,
) -> Result<Option<Declined>, Fault> {
    let found = chair_of(&room.setup, traveler).zip(room.setup.challenge_to(traveler).cloned());
    let Some((chair, challenge)) = found else { return Ok(None) };
    let notice = format!("{} declines the game of {}.", challenge.to.marked(), room.entry.title);
    let untold = Some(challenge.by.id).filter(|&by| !viewers.contains(by));
    let closed = !challenge.is_added && room.game.is_none() && room.setup.people().count() == 1;
    if closed {
        room.tables.store.put_away(room.code.clone()).await?;
        room.setup.chairs.clear();
        viewers.dismiss_all(&notice);
    } else {
        room.change(|setup| setup.remove_chair(chair)).await?;
        viewers.announce(&notice);
        viewers.seating_is_stale = true;
    }
    Ok(Some(Declined { closed, notice, untold }))
}
