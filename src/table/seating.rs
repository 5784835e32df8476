//! Who sits where, as each viewer and the common room are told of it.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::claims::{Claims, answerers};
use super::handle::Visitor;
use super::options::PUBLIC;
use super::play::Play;
use super::room::Room;
use super::tables::Listed;
use super::update::{Seating, Update};
use super::viewers::Viewers;
use super::{stakes, subjects};
use crate::engine::{Names, Occupant, Settings};
use crate::store::{Chair, Person, TravelerId};
use crate::term::Player;

/// Sends the seating to each viewer who is `wanted`, and brings the table's listing up to date.
pub fn tell(
    room: &Room,
    play: Option<&Play>,
    claims: &Claims,
    viewers: &mut Viewers,
    wanted: impl Fn(&Visitor) -> bool,
) {
    let common = common_to_all(room, play, viewers);
    let host = room.host(viewers).map(|host| host.id);
    let answerers = answerers(room, play, viewers);
    let subjects = subjects::progress(room, play, viewers);
    viewers.tell_each(|viewer| {
        let visitor = Some(&viewer.visitor).filter(|visitor| wanted(visitor))?;
        let id = visitor.traveler;
        let me = match play {
            Some(play) => play.game.record.seat_of(id),
            None => room.setup.chairs.iter().position(|chair| chair.traveler() == Some(id)),
        };
        let playing = play.and_then(|play| Some((play, play.game.playing_seat(id)?)));
        let is_researcher = room.setup.is_researcher(id);
        let seating = Seating {
            names: common.names.seen_from(me),
            is_host: host == Some(id),
            has_place: room.setup.has_place(id),
            is_playing: playing.is_some(),
            hint: playing.and_then(|(play, seat)| play.stakes.hint_cost(&play.game, seat)),
            may_call_off: playing.is_some_and(|(play, _)| play.may_call_off())
                || is_researcher && play.is_some(),
            claimable: claims.offer(visitor, room, play),
            claiming: claims.made_by(visitor.visit).map(|claim| claim.name.clone()),
            claims: if answerers.contains(&id) { claims.of_others(id) } else { Vec::new() },
            study: room.setup.study.as_ref().filter(|_| is_researcher).cloned().map(Arc::new),
            subjects: if is_researcher { subjects.clone() } else { Vec::new() },
            ..common.clone()
        };
        let seating = if room.setup.blinds(id) { blinded(seating) } else { seating };
        Some(Update::Seating(Arc::new(seating)))
    });
    let is_listed = room.setup.house.flag(PUBLIC.key) && !room.setup.locked;
    room.tables.list(&room.code, is_listed.then(|| listing(&common)));
}

/// Without anything that could tell how a study is designed.
fn blinded(seating: Seating) -> Seating {
    let names = &seating.names;
    let seat = |seat| {
        let occupant =
            if names.is_bot(seat) { Occupant::Bot(String::new()) } else { Occupant::Person };
        (names.name(seat).into(), occupant)
    };
    Seating {
        names: Names::new(names.seats().map(seat)).seen_from(names.me),
        settings: Settings::default(),
        house: Settings::default(),
        tally: Vec::new(),
        proposal: None,
        is_blind: true,
        ..seating
    }
}

fn common_to_all(room: &Room, play: Option<&Play>, viewers: &Viewers) -> Seating {
    let (setup, host) = (&room.setup, room.host(viewers));
    let name_of = |person: &Person| person.name.clone();
    let is_ready = |person: &&Person| room.ready.contains(&person.id);
    let watchers = viewers.visitors().filter(|visitor| !setup.has_place(visitor.traveler));
    let names = play.map_or_else(|| room.names(), |play| play.game.names.clone());
    let mut seating = Seating {
        code: room.code.clone(),
        game: room.game,
        album: room.album.clone(),
        settings: setup.all_settings(),
        house: setup.house.clone(),
        host: setup.owner_name().map(|owner| host.map_or(owner.into(), name_of)),
        host_is_away: host.is_none(),
        locked: setup.locked,
        tally: setup.tally_by_name(),
        proposal: room.proposal.clone(),
        ready: setup.people().filter(is_ready).map(name_of).collect(),
        watchers: watchers.map(|visitor| visitor.name.clone()).collect(),
        ..Seating::apart(room.entry, names)
    };
    let is_slow = seating.is_slow();
    for (seat, Player { away, program, .. }) in seating.players.iter_mut().enumerate() {
        *program = match play {
            Some(play) => play.game.record.seats[seat].program,
            None => setup.chairs[seat].is_program(),
        };
        *away = match play {
            _ if is_slow => false,
            Some(play) => play.attendance.is_away(seat),
            None => {
                let chair = &setup.chairs[seat];
                !chair.is_bot() && !chair.traveler().is_some_and(|id| viewers.contains(id))
            }
        };
    }
    let seated = seating.names.seats().filter(|&seat| seating.players[seat].program);
    let placed = setup.people().filter(|person| person.program).map(name_of);
    let here = viewers.visitors().filter(|visitor| visitor.program).map(|it| it.name.clone());
    let programs = seated.map(|seat| seating.names.name(seat).into()).chain(placed).chain(here);
    seating.programs = Vec::from_iter(BTreeSet::from_iter(programs));
    match play {
        Some(play) => {
            let sits_out = |id: TravelerId| play.game.record.seat_of(id).is_none();
            seating.sitting_out = setup.people().filter(|p| sits_out(p.id)).map(name_of).collect();
            // In a study no bot may stand in, so none is offered.
            seating.missed =
                if play.game.study.is_some() { Vec::new() } else { play.attendance.missed() };
            seating.rated = stakes::is_rated(&play.game);
            seating.calling_off = play.call_off.seats();
        }
        None => {
            let is_reserved = |&seat: &usize| {
                matches!(setup.chairs[seat], Chair::Reserved(_) | Chair::Challenged(_))
            };
            let awaited = setup.challenges().filter(|_| setup.deal_for.is_some());
            seating.deal_awaits = awaited.map(|challenge| name_of(&challenge.to)).collect();
            seating.invited = seating.names.seats().filter(is_reserved).collect();
        }
    }
    seating
}

fn listing(Seating { code, entry, names, game, players, settings, .. }: &Seating) -> Listed {
    let free = (entry.most_seats)(settings).saturating_sub(names.seats().len());
    Listed {
        code: code.clone(),
        game: entry.name,
        title: entry.title,
        names: names.seats().map(|seat| names.name(seat).into()).collect(),
        programs: names
            .seats()
            .filter(|&s| players[s].program)
            .map(|s| names.name(s).into())
            .collect(),
        playing: game.is_some(),
        free: if game.is_some() { 0 } else { free },
    }
}
