//! Who is away, and whose seat a bot keeps warm. Alone against bots, nobody is ever away.

use std::collections::BTreeMap;

use tokio::time::Instant;

use super::{StepView, Table, Visitor};
use crate::engine::{Illegal, Seat, handle};
use crate::store::TravelerId;

/// Holds only the seats that have not been heard from since they were wanted.
#[derive(Default)]
pub struct Attendance(BTreeMap<Seat, Absence>);

#[derive(Clone, Copy, PartialEq)]
enum Absence {
    /// Gone or asked to move, and given until then.
    Quiet(Instant),
    Away,
    Warmed,
}

impl Attendance {
    pub fn is_warmed(&self, seat: Seat) -> bool {
        self.0.get(&seat) == Some(&Absence::Warmed)
    }

    pub fn is_away(&self, seat: Seat) -> bool {
        matches!(self.0.get(&seat), Some(Absence::Away | Absence::Warmed))
    }

    /// Away, with no bot in their place.
    pub fn missed(&self) -> Vec<Seat> {
        self.0.iter().filter(|(_, how)| **how == Absence::Away).map(|(seat, _)| *seat).collect()
    }
}

impl Table {
    /// Returns when the next grace period ends.
    pub(super) fn take_attendance(&mut self) -> Option<Instant> {
        let game = self.game.as_ref().filter(|_| self.people_playing() > 1)?;
        let (now, waited_for) = (Instant::now(), StepView::waited_for(game.window.as_ref()));
        let grace = Absence::Quiet(now + self.tables.config.limits.away_seconds.seconds());
        let people: Vec<_> = game.record.seats.iter().filter_map(|seat| seat.traveler).collect();
        let mut next = Vec::new();
        for traveler in people {
            let Some(seat) = self.playing_seat(traveler) else { continue };
            if waited_for.contains(&seat) || self.present(traveler).is_none() {
                self.attendance.0.entry(seat).or_insert(grace);
            }
            match self.attendance.0.get(&seat) {
                Some(&Absence::Quiet(until)) if until <= now => self.mark_away(traveler),
                Some(&Absence::Quiet(until)) => next.push(until),
                _ => {}
            }
        }
        next.into_iter().min()
    }

    pub(super) fn mark_away(&mut self, traveler: TravelerId) {
        let seat = self.playing_seat(traveler).filter(|_| self.people_playing() > 1);
        if let Some(seat) = seat.filter(|&seat| !self.attendance.is_away(seat)) {
            self.attendance.0.insert(seat, Absence::Away);
            self.tell_of(seat, "is away.");
        }
    }

    pub(super) fn mark_present(&mut self, traveler: TravelerId) {
        let Some(seat) = self.playing_seat(traveler) else { return };
        if matches!(self.attendance.0.remove(&seat), Some(Absence::Away | Absence::Warmed)) {
            self.tell_of(seat, "is back.");
        }
    }

    pub(super) fn warm(&mut self, asker: &Visitor, name: Option<&str>) -> Result<(), Illegal> {
        let (game, _) = self.game_of(asker)?;
        let wanted = name.map(|name| game.names.find(&handle(name))).transpose()?;
        let mut seats = self.attendance.missed();
        seats.retain(|&seat| wanted.is_none_or(|wanted| wanted == seat));
        if seats.is_empty() {
            return Err(Illegal::new("A bot keeps only the seat of somebody who shows as away."));
        }
        for seat in seats {
            self.attendance.0.insert(seat, Absence::Warmed);
            self.tell_of(seat, "has a bot to keep their seat warm until they are back.");
        }
        Ok(())
    }

    fn tell_of(&mut self, seat: Seat, what: &str) {
        let name = self.game.as_ref().map_or("", |game| game.names.name(seat));
        self.announce(&format!("{name} {what}"));
        self.tell_seating();
    }
}
