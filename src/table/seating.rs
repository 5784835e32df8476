//! Telling the viewers, and the common room, who sits where.

use std::sync::Arc;

use super::{Listed, Seating, Table, Update};
use crate::engine::Seat;
use crate::term::Player;

impl Table {
    pub(super) fn tell_seating(&mut self) {
        let seating = self.seating();
        self.tell_each(|table, viewer| {
            let id = viewer.visitor.traveler;
            let me = match &table.game {
                Some(game) => game.record.seat_of(id),
                None => table.setup.chairs.iter().position(|chair| chair.traveler() == Some(id)),
            };
            let is_host = table.host().is_some_and(|host| host.traveler == id);
            let (names, is_playing) =
                (seating.names.seen_from(me), table.playing_seat(id).is_some());
            Some(Update::Seating(Arc::new(Seating {
                names,
                is_host,
                is_playing,
                ..seating.clone()
            })))
        });
        let (names, playing) = (&seating.names, self.game.is_some());
        let listing = self.setup.house.flag("public").then(|| Listed {
            code: self.code.clone(),
            game: self.entry.name,
            title: self.entry.title,
            names: names.seats().map(|seat| names.name(seat).into()).collect(),
            playing,
            free: if playing {
                0
            } else {
                self.entry.seats.end().saturating_sub(names.seats().len())
            },
        });
        self.tables.list(&self.code, listing);
    }

    fn seating(&self) -> Seating {
        let names =
            self.game.as_ref().map_or_else(|| self.chair_names(), |game| game.names.clone());
        let away = |seat: Seat| match self.game {
            Some(_) => self.attendance.is_away(seat),
            None => self.setup.chairs[seat].traveler().is_some_and(|id| self.present(id).is_none()),
        };
        let cast = self.entry.characters(&names).into_iter().enumerate();
        let player =
            |(seat, character)| Player { character, away: away(seat), ..Player::default() };
        Seating {
            code: self.code.clone(),
            entry: self.entry,
            game: self.game.as_ref().map(|game| game.record.id),
            players: cast.map(player).collect(),
            names,
            settings: self.setup.settings.clone(),
            house: self.setup.house.clone(),
            host: self.setup.host.map(|_| self.host().map_or("nobody", |host| &host.name).into()),
            is_host: false,
            is_playing: false,
            missed: self.game.as_ref().map_or(Vec::new(), |_| self.attendance.missed()),
            may_hint: self.allows_hints(),
        }
    }
}
