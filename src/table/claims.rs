//! Claims: a guest whose line has dropped comes back as a stranger, and asks for their seat.

use std::net::IpAddr;
use std::time::Duration;

use tokio::time::Instant;

use super::handle::{VisitId, Visitor};
use super::play::Play;
use super::room::Room;
use super::update::{Claim, Update};
use super::viewers::Viewers;
use crate::engine::{Refusal, handle};
use crate::store::{Person, Setup, TravelerId};

/// A guest can come back as somebody new, so failed claims are also counted by address. More than
/// one is allowed, because the seat's true holder may share that address.
const FAILURES_BY_ADDRESS: usize = 3;
const COUNTED_FOR: Duration = Duration::from_secs(600);
const FAILURES_KEPT: usize = 256;

#[derive(Default)]
pub struct Claims {
    /// At most one for a seat and one by a visit, oldest first.
    open: Vec<Open>,
    /// Denied or withdrawn, oldest first.
    failures: Vec<Failure>,
}

struct Open {
    claimer: Visitor,
    guest: TravelerId,
    claim: Claim,
}

struct Failure {
    claimer: TravelerId,
    address: IpAddr,
    guest: TravelerId,
    at: Instant,
}

impl Claims {
    pub async fn make(
        &mut self,
        asker: &Visitor,
        name: &str,
        room: &Room,
        play: Option<&Play>,
        viewers: &mut Viewers,
    ) -> Result<(), Refusal> {
        let guest = find_person(name, room, play)?;
        if !may_claim(asker.traveler, room, play) {
            return Err(Refusal::forbidden("You have a seat of your own here."));
        }
        check_claimable(guest.id, &guest.name, room, viewers).await?;
        self.check_not_pestering(asker, guest)?;
        let could_answer = |person: &Person| {
            person.id != guest.id && person.id != asker.traveler && room.setup.is_trusted(person.id)
        };
        if !room.setup.people().any(could_answer) {
            return Err(Refusal::forbidden(format!(
                "Nobody here could vouch for you. Only {}'s pass leads back to that seat.",
                guest.name
            )));
        }
        let claim = Claim { name: guest.name.clone(), by: asker.name.clone() };
        let answerers = answerers(room, play, viewers);
        viewers.tell_each(|viewer| {
            let traveler = viewer.visitor.traveler;
            let may_answer = traveler != asker.traveler && answerers.contains(&traveler);
            may_answer.then(|| Update::Claim(claim.clone()))
        });
        let text =
            format!("You have asked for {}'s seat. Wait for the table's answer.", guest.name);
        viewers.notify(asker.visit, text);
        self.open.push(Open { claimer: asker.clone(), guest: guest.id, claim });
        viewers.seating_is_stale = true;
        Ok(())
    }

    /// Tells somebody who has just come of the claims that wait for their answer.
    pub fn remind(
        &self,
        visitor: &Visitor,
        room: &Room,
        play: Option<&Play>,
        viewers: &mut Viewers,
    ) {
        if !self.open.is_empty() && answerers(room, play, viewers).contains(&visitor.traveler) {
            for claim in self.of_others(visitor.traveler) {
                viewers.send(visitor.visit, Update::Claim(claim));
            }
        }
    }

    fn check_not_pestering(&self, asker: &Visitor, guest: &Person) -> Result<(), Refusal> {
        let failures = || self.failures.iter().filter(|failure| failure.guest == guest.id);
        let from_there = failures().filter(|failure| {
            failure.address == asker.address && failure.at.elapsed() < COUNTED_FOR
        });
        if self.made_by(asker.visit).is_some() {
            Err(Refusal::limit("You have asked already. Wait for the table's answer."))
        } else if failures().any(|failure| failure.claimer == asker.traveler) {
            Err(Refusal::forbidden("You have asked for that seat once, and may not again."))
        } else if self.open.iter().any(|open| open.guest == guest.id) {
            Err(Refusal::limit("Somebody else has asked for that seat. Wait for their answer."))
        } else if from_there.count() >= FAILURES_BY_ADDRESS {
            Err(Refusal::limit("That seat has been asked for too often. Try in ten minutes."))
        } else {
            Ok(())
        }
    }

    pub fn deny(
        &mut self,
        asker: &Visitor,
        name: &str,
        room: &Room,
        play: Option<&Play>,
        viewers: &mut Viewers,
    ) -> Result<(), Refusal> {
        let open = self.open.remove(self.find(asker, name, room, play, viewers)?);
        let text = format!("{}'s seat is not given to {}.", open.claim.name, open.claim.by);
        [open.claimer.visit, asker.visit].into_iter().for_each(|to| viewers.notify(to, &text));
        self.note_failure(&open);
        viewers.seating_is_stale = true;
        Ok(())
    }

    /// Gives the claimer the seat, and returns them as the table now knows them.
    pub async fn allow(
        &mut self,
        asker: &Visitor,
        name: &str,
        room: &mut Room,
        play: Option<&mut Play>,
        viewers: &mut Viewers,
    ) -> Result<Visitor, Refusal> {
        let index = self.find(asker, name, room, play.as_deref(), viewers)?;
        let Open { claimer, guest, claim } = &self.open[index];
        let (mut claimer, guest) = (viewers.visitor(claimer.visit)?, *guest);
        let mut setup = room.setup.clone();
        setup.remove_place(claimer.traveler);
        let sat_elsewhere = room.tables.store.has_sat_elsewhere(guest, room.code.clone()).await?;
        check_claimable(guest, &claim.name, room, viewers).await?;
        if sat_elsewhere {
            // The guest has more to lose than this table can give away, so only the seat moves.
            setup.lend_place(guest, claimer.traveler, claimer.guest);
            hand_over(room, play, setup, guest, &claimer).await?;
        } else {
            setup.merge_standing(claimer.traveler, guest);
            room.change(|stored| *stored = setup).await?;
            claimer = Visitor { traveler: guest, name: claim.name.clone(), guest: true, ..claimer };
            viewers.change(claimer.visit, |viewer| viewer.visitor = claimer.clone());
            viewers.send(claimer.visit, Update::Becomes(guest));
        }
        viewers.announce(&format!("{} lets {} back into their seat.", asker.name, claim.name));
        viewers.seating_is_stale = true;
        self.open.remove(index);
        Ok(claimer)
    }

    fn find(
        &self,
        asker: &Visitor,
        name: &str,
        room: &Room,
        play: Option<&Play>,
        viewers: &Viewers,
    ) -> Result<usize, Refusal> {
        let not_theirs = || {
            Refusal::forbidden(
                "That is for the table's owner, or in their absence one who has played with them.",
            )
        };
        if !answerers(room, play, viewers).contains(&asker.traveler) {
            return Err(not_theirs());
        }
        match self.open.iter().position(|open| handle(&open.claim.name) == handle(name)) {
            Some(index) if self.open[index].claimer.traveler == asker.traveler => Err(not_theirs()),
            Some(index) => Ok(index),
            None => Err(Refusal::unknown(format!("Nobody is asking for a seat of {name}'s."))),
        }
    }

    /// Drops the claims that can no longer be allowed.
    pub fn drop_lapsed(&mut self, room: &Room, play: Option<&Play>, viewers: &mut Viewers) {
        let before = self.open.len();
        for open in std::mem::take(&mut self.open) {
            let Visitor { visit, traveler, .. } = open.claimer;
            if viewers.visitor(visit).is_err() {
                self.note_failure(&open);
            } else if viewers.contains(open.guest) {
                viewers
                    .notify(visit, format!("{} is back, so your claim lapses.", open.claim.name));
            } else if !room.setup.has_place(open.guest) || !may_claim(traveler, room, play) {
                viewers.notify(visit, "The seats have changed, so your claim lapses.");
            } else {
                self.open.push(open);
            }
        }
        viewers.seating_is_stale |= self.open.len() < before;
    }

    fn note_failure(&mut self, open: &Open) {
        let Visitor { traveler: claimer, address, .. } = open.claimer;
        self.failures.push(Failure { claimer, address, guest: open.guest, at: Instant::now() });
        self.failures.drain(..self.failures.len().saturating_sub(FAILURES_KEPT));
    }

    pub fn made_by(&self, visit: VisitId) -> Option<&Claim> {
        self.open.iter().find(|open| open.claimer.visit == visit).map(|open| &open.claim)
    }

    /// The open claims of everybody but this traveler.
    pub fn of_others(&self, traveler: TravelerId) -> Vec<Claim> {
        let others = self.open.iter().filter(|open| open.claimer.traveler != traveler);
        others.map(|open| open.claim.clone()).collect()
    }

    /// The names of the seats to offer a viewer. One who is known here is offered none.
    pub fn offer(&self, visitor: &Visitor, room: &Room, play: Option<&Play>) -> Vec<String> {
        if room.setup.is_trusted(visitor.traveler) || !may_claim(visitor.traveler, room, play) {
            return Vec::new();
        }
        let is_offered = |person: &&Person| {
            person.guest
                && person.id != visitor.traveler
                && !room.tables.is_online(person.id)
                && self.check_not_pestering(visitor, person).is_ok()
        };
        room.setup.people().filter(is_offered).map(|person| person.name.clone()).collect()
    }
}

/// The owner, and while the owner is away all who have been dealt a game here with them.
pub fn answerers(room: &Room, play: Option<&Play>, viewers: &Viewers) -> Vec<TravelerId> {
    let is_here = |id| viewers.contains(id) && !play.is_some_and(|play| play.shows_as_away(id));
    match room.setup.owner.filter(|&owner| is_here(owner)) {
        Some(owner) => vec![owner],
        None => {
            let present = viewers.visitors().map(|visitor| visitor.traveler);
            present.filter(|&id| room.setup.has_place(id) && room.setup.is_trusted(id)).collect()
        }
    }
}

/// Gives a guest back the seat that was lent on a claim. Returns whether there was one.
pub async fn take_back(
    guest: &Visitor,
    room: &mut Room,
    play: Option<&mut Play>,
    viewers: &mut Viewers,
) -> Result<bool, Refusal> {
    let mut setup = room.setup.clone();
    let Some(holder) = setup.return_place(guest.traveler) else { return Ok(false) };
    hand_over(room, play, setup, holder, guest).await?;
    // They are sent away, so that no front end goes on showing them the hand.
    if let Some(visit) = viewers.find(holder).map(|holder| holder.visit) {
        viewers.dismiss(
            visit,
            &format!("{} has come with their pass, and has the seat back.", guest.name),
        );
    }
    Ok(true)
}

/// Stores `setup`, in which a place has passed `from` one traveler `to` another, with their seat.
async fn hand_over(
    room: &mut Room,
    play: Option<&mut Play>,
    setup: Setup,
    from: TravelerId,
    to: &Visitor,
) -> Result<(), Refusal> {
    let seat = play.as_ref().and_then(|play| play.game.playing_seat(from));
    let (code, moved) = (room.code.clone(), seat.map(|seat| (seat, to.traveler)));
    room.tables.store.hand_over(code, setup.clone(), room.game, moved).await?;
    room.setup = setup;
    if let Some((play, seat)) = play.zip(seat) {
        play.game.record.seats[seat].traveler = Some(to.traveler);
    }
    Ok(())
}

/// By the name on their place, or the one that the game knows them by.
fn find_person<'a>(name: &str, room: &'a Room, play: Option<&Play>) -> Result<&'a Person, Refusal> {
    let in_game = play.map(|play| &play.game).and_then(|game| {
        let seat = game.names.find(&handle(name)).ok()?;
        room.setup.person(game.record.seats[seat].traveler?)
    });
    let person = match in_game {
        Some(person) => Some(person),
        None => room.setup.chairs[room.find_chair(name)?].person(),
    };
    person.ok_or_else(|| Refusal::forbidden("Only the seat of a guest can be claimed."))
}

/// A claimer gives up their own place, so it must be one that nothing depends on.
fn may_claim(traveler: TravelerId, room: &Room, play: Option<&Play>) -> bool {
    room.setup.owner != Some(traveler)
        && room.setup.person(traveler).is_none_or(|person| person.lent_by.is_empty())
        && play.is_none_or(|play| play.game.record.seat_of(traveler).is_none())
}

async fn check_claimable(
    guest: TravelerId,
    name: &str,
    room: &Room,
    viewers: &Viewers,
) -> Result<(), Refusal> {
    let stored = room.tables.store.traveler(guest).await?;
    if !stored.is_some_and(|stored| stored.guest && !stored.banned) {
        Err(Refusal::forbidden("Only the seat of a guest can be claimed."))
    } else if viewers.contains(guest) || room.tables.is_online(guest) {
        Err(Refusal::forbidden(format!("{name} is connected, so that seat cannot be claimed.")))
    } else {
        Ok(())
    }
}
