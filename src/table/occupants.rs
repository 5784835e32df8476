//! Coming and going: who has a chair at the table.

use tokio::sync::mpsc;

use super::handle::VisitId;
use super::{Table, Update, Visitor, Wants};
use crate::engine::{Illegal, Names};
use crate::erased::GameEntry;
use crate::store::{Chair, Setup, TravelerId};

impl Table {
    pub(super) async fn welcome(
        &mut self,
        visitor: Visitor,
        wants: Wants,
        updates: mpsc::Sender<Update>,
    ) -> Result<(), Illegal> {
        let others = self.viewers.iter().filter(|v| !self.has_chair(v.visitor.traveler)).count();
        match wants {
            Wants::Start => {}
            _ if self.has_chair(visitor.traveler) => self.sit_back_down(&visitor).await,
            Wants::Seat => self.take_chair(&visitor).await?,
            Wants::Either if self.take_chair(&visitor).await.is_ok() => {}
            _ if others < self.tables.config.limits.watchers.count() => {}
            _ => return Err(Illegal::new("That table has all the watchers it takes.")),
        }
        let seat = self
            .playing_seat(visitor.traveler)
            .filter(|_| self.present(visitor.traveler).is_none());
        // Of somebody who showed as away, the attendance tells.
        if seat.is_some_and(|seat| !self.attendance.is_away(seat)) {
            self.announce(&format!("{} is back.", visitor.name));
        }
        self.admit(visitor.clone(), updates);
        if wants == Wants::Start {
            self.deal().await.inspect_err(|_| self.viewers.clear())?;
        } else {
            self.mark_present(visitor.traveler);
            self.tell_seating();
            self.tell_afresh(visitor.visit);
        }
        if wants == Wants::Either && !self.has_chair(visitor.traveler) {
            self.send(
                visitor.visit,
                Update::Notice("No seat is free just now, so you are watching.".into()),
            );
        }
        self.owe_settled(visitor.visit, true);
        Ok(())
    }

    pub(super) async fn sit(&mut self, asker: &Visitor) -> Result<(), Illegal> {
        if !self.has_chair(asker.traveler) {
            self.take_chair(asker).await?;
        }
        self.tell_seating();
        Ok(())
    }

    async fn take_chair(&mut self, visitor: &Visitor) -> Result<(), Illegal> {
        let watch = format!("You can look on: watch {}", self.code);
        if self.game.is_some() {
            return Err(Illegal(format!("That game has begun. {watch}")));
        }
        if self.setup.chairs.len() >= *self.entry.seats.end() {
            return Err(Illegal(format!("Every seat at that table is taken. {watch}")));
        }
        let Visitor { traveler: id, name, .. } = visitor.clone();
        let first = self.setup.chairs.iter().find_map(Chair::traveler);
        self.rearrange(|setup| {
            setup.host = setup.host.or(first).or(Some(id));
            setup.chairs.push(Chair::Person { id, name, got_up: false });
        })
        .await
    }

    /// A failing store does not keep anyone from their seat.
    async fn sit_back_down(&mut self, visitor: &Visitor) {
        let chair =
            Chair::Person { id: visitor.traveler, name: visitor.name.clone(), got_up: false };
        let _ = self.rearrange(|setup| replace_chair(setup, visitor.traveler, Some(chair))).await;
    }

    /// In a game the seat is kept. Between games it is given up.
    pub(super) async fn get_up(&mut self, asker: &Visitor) -> Result<(), Illegal> {
        let Visitor { traveler: id, name, .. } = asker.clone();
        let kept = self.playing_seat(id).map(|_| Chair::Person { id, name, got_up: true });
        if self.has_chair(id) {
            self.rearrange(|setup| replace_chair(setup, id, kept)).await?;
        }
        self.viewers.retain(|viewer| viewer.visitor.visit != asker.visit);
        self.mark_away(id);
        self.tell_seating();
        Ok(())
    }

    pub(super) async fn see_off(&mut self, visit: VisitId, for_good: bool) {
        let Ok(asker) = self.asker(visit) else { return };
        if for_good {
            let _ = self.get_up(&asker).await;
        }
        self.viewers.retain(|viewer| viewer.visitor.visit != visit);
        if !for_good && self.playing_seat(asker.traveler).is_some() {
            self.announce(&format!("{} has gone for now. Their seat is kept.", asker.name));
        }
        self.tell_seating();
    }

    pub(super) async fn rename(&mut self, asker: &Visitor, name: String) -> Result<(), Illegal> {
        let visitor = Visitor { name, ..asker.clone() };
        self.sit_back_down(&visitor).await;
        let same = self.viewers.iter_mut().find(|viewer| viewer.visitor.visit == asker.visit);
        same.into_iter().for_each(|viewer| viewer.visitor = visitor.clone());
        self.tell_seating();
        Ok(())
    }

    pub(super) fn has_chair(&self, traveler: TravelerId) -> bool {
        self.setup.chairs.iter().any(|chair| chair.traveler() == Some(traveler))
    }

    pub(super) fn chair_names(&self) -> Names {
        names_of(self.entry, &self.setup.chairs)
    }

    /// Changes the setup, once the change is stored.
    pub(super) async fn rearrange(
        &mut self,
        change: impl FnOnce(&mut Setup),
    ) -> Result<(), Illegal> {
        let mut setup = self.setup.clone();
        change(&mut setup);
        let (code, game) = (self.code.clone(), self.game.as_ref().map(|game| game.record.id));
        match (game, setup.is_kept()) {
            _ if setup == self.setup => {}
            (None, false) => self.tables.store.put_away(code).await?,
            _ => self.tables.store.save_table(code, setup.clone(), game).await?,
        }
        self.setup = setup;
        Ok(())
    }
}

impl Setup {
    /// Whether the table is worth storing while no game is on.
    pub(super) fn is_kept(&self) -> bool {
        self.host.is_some() && self.chairs.iter().any(|chair| chair.traveler().is_some())
    }
}

pub fn names_of(entry: &GameEntry, chairs: &[Chair]) -> Names {
    let people = chairs.iter().filter_map(|chair| match chair {
        Chair::Person { name, .. } => Some(name.as_str()),
        Chair::Bot(_) => None,
    });
    entry.names(&Vec::from_iter(chairs.iter().map(Chair::occupant)), people)
}

fn replace_chair(setup: &mut Setup, traveler: TravelerId, with: Option<Chair>) {
    if let Some(at) = setup.chairs.iter().position(|chair| chair.traveler() == Some(traveler)) {
        setup.chairs.splice(at..=at, with);
    }
}
