//! What lasts at a table from game to game: its code, its setup, and who has a place.

use std::num::NonZeroU32;
use std::sync::Arc;

use governor::Quota;

use super::handle::{Visitor, Wants};
use super::lineup::names_of;
use super::options::SLOW;
use super::rate_limit::{LimiterBy, TokioClock};
use super::tables::Tables;
use super::update::Proposal;
use super::viewers::Viewers;
use crate::engine::{Names, Refusal, RefusalKind, Settings, handle};
use crate::erased::GameEntry;
use crate::store::{Chair, Fault, GameId, Person, SecretHash, Setup, TravelerId};
use crate::term::Album;

/// How often one traveler may take a new place here.
const SITTINGS: Quota = Quota::per_minute(NonZeroU32::new(10).expect("not 0"));

pub struct Room {
    pub tables: Arc<Tables>,
    pub code: String,
    pub entry: &'static GameEntry,
    /// As it is stored. [`Room::change`] keeps it so.
    pub setup: Setup,
    /// The game that is on.
    pub game: Option<GameId>,
    /// The photographs of that game, or of the last, whose end may still be on the screens.
    pub album: Album,
    pub proposal: Option<Proposal>,
    /// Who has asked for another game.
    pub ready: Vec<TravelerId>,
    sittings: LimiterBy<TravelerId>,
}

impl Room {
    pub fn new(tables: Arc<Tables>, code: &str, entry: &'static GameEntry, setup: Setup) -> Self {
        Self {
            tables,
            code: code.into(),
            entry,
            setup,
            game: None,
            album: Album::default(),
            proposal: None,
            ready: Vec::new(),
            sittings: LimiterBy::hashmap_with_clock(SITTINGS, TokioClock),
        }
    }

    pub fn most_seats(&self) -> usize {
        (self.entry.most_seats)(&self.setup.settings)
    }

    pub fn names(&self) -> Names {
        names_of(self.entry, &self.setup.chairs, self.setup.is_blind())
    }

    /// The index of the chair with this name or handle.
    pub fn find_chair(&self, name: &str) -> Result<usize, Refusal> {
        self.names().find(&handle(name)).map_err(|unknown| Refusal::unknown(unknown.0))
    }

    /// The name on a visitor's seat, which a study or a claim may have made other than their own.
    pub fn name_of<'a>(&'a self, visitor: &'a Visitor) -> &'a str {
        self.setup.person(visitor.traveler).map_or(&visitor.name, |person| &person.name)
    }

    /// The owner, or in their absence the first who is here and has been dealt a game with them.
    pub fn host(&self, viewers: &Viewers) -> Option<&Person> {
        let owner = self.setup.owner.and_then(|owner| self.setup.person(owner));
        let deputies = self.setup.people().filter(|person| self.setup.is_trusted(person.id));
        owner.into_iter().chain(deputies).find(|person| viewers.contains(person.id))
    }

    /// Whether somebody who has a place would be dealt in now, if there are seats enough.
    pub fn would_play(&self, traveler: TravelerId, viewers: &Viewers) -> bool {
        viewers.contains(traveler)
            || self.setup.house.flag(SLOW.key)
            || self.setup.deal_for == Some(traveler)
    }

    pub fn check_no_game(&self) -> Result<(), Refusal> {
        match self.game {
            Some(_) => Err(Refusal::illegal("A game is on. That must wait for its end.")),
            None => Ok(()),
        }
    }

    /// Takes the place of any earlier proposal. Returns the notice for the table.
    pub async fn propose(
        &mut self,
        asker: &Visitor,
        entry: &'static GameEntry,
        settings: Settings,
    ) -> Result<String, Refusal> {
        if !self.setup.has_place(asker.traveler) {
            return Err(Refusal::forbidden(format!("Take a seat first: join {}", self.code)));
        }
        if self.setup.is_blind() {
            return Err(Refusal::forbidden("This table is a study, and takes no proposals."));
        }
        self.tables.options(entry, &settings).await?;
        let by = self.name_of(asker).to_owned();
        let game = [vec![entry.title.to_owned()], settings.words()].concat().join(" ");
        let notice = format!("{by} proposes {game} next. The host can accept.");
        self.proposal = Some(Proposal { by, entry, settings });
        Ok(notice)
    }

    /// Changes the setup, once the change is stored.
    pub async fn change(&mut self, change: impl FnOnce(&mut Setup)) -> Result<(), Fault> {
        let mut setup = self.setup.clone();
        change(&mut setup);
        if setup != self.setup && (self.game.is_some() || setup.owner.is_some()) {
            self.tables.store.save_table(self.code.clone(), setup.clone(), self.game).await?;
        }
        self.setup = setup;
        Ok(())
    }

    /// Lets in somebody who has no place yet, with one if they want it and it is to be had.
    pub async fn let_in(
        &mut self,
        visitor: &Visitor,
        wants: Wants,
        viewers: &Viewers,
    ) -> Result<(), Refusal> {
        if let Wants::Invited(hash) = wants {
            return self.seat_invited(visitor, hash).await;
        }
        self.setup.check_open_to(visitor.traveler)?;
        if wants != Wants::Watch {
            match self.seat(visitor).await {
                Err(refusal) if wants == Wants::Either && refusal.kind != RefusalKind::Storage => {}
                seated => return seated,
            }
        }
        let is_other_watcher = |other: &&Visitor| {
            other.traveler != visitor.traveler && !self.setup.has_place(other.traveler)
        };
        let watchers = viewers.visitors().filter(is_other_watcher).count();
        match watchers < self.tables.config.limits.watchers.count() {
            true => Ok(()),
            false => Err(Refusal::limit("That table has all the watchers it takes.")),
        }
    }

    pub async fn seat(&mut self, visitor: &Visitor) -> Result<(), Refusal> {
        self.setup.check_open_to(visitor.traveler)?;
        let watch = format!("You can look on: watch {}", self.code);
        if self.game.is_some() {
            return Err(Refusal::illegal(format!("That game has begun. {watch}")));
        }
        if self.setup.chairs.len() >= self.most_seats() {
            return Err(Refusal::limit(format!("Every seat at that table is taken. {watch}")));
        }
        self.sittings.retain_recent();
        self.sittings.check_key(&visitor.traveler).map_err(|_| {
            Refusal::limit("You are sitting down and getting up too often. Wait a moment.")
        })?;
        self.tables.make_room_for(visitor.traveler).await?;
        let seated = self.change(|setup| {
            setup.chairs.push(Chair::Person(visitor.person()));
            // With company, a table that `play` opened becomes its first player's room.
            setup.owner = setup.owner.or(setup.chairs.iter().find_map(Chair::traveler));
        });
        Ok(seated.await?)
    }

    async fn seat_invited(&mut self, visitor: &Visitor, hash: SecretHash) -> Result<(), Refusal> {
        let mut setup = self.setup.clone();
        let kept = setup.chairs.iter_mut().find_map(|chair| {
            let reserved = chair.reserved().filter(|reserved| reserved.hash == hash)?.clone();
            Some((chair, reserved))
        });
        let spent = || Refusal::unknown("That invitation has been used, or withdrawn.");
        let (chair, reserved) = kept.ok_or_else(spent)?;
        let labelled = reserved.labels_only || reserved.name != visitor.name;
        *chair = Chair::Person(Person { name: reserved.name, labelled, ..visitor.person() });
        self.tables.make_room_for(visitor.traveler).await?;
        Ok(self.change(|stored| *stored = setup).await?)
    }

    /// Seats whoever has opened the table. One without an owner is stored when it is dealt.
    pub async fn seat_opener(&mut self, visitor: &Visitor) -> Result<(), Fault> {
        self.change(|setup| setup.chairs.insert(0, Chair::Person(visitor.person()))).await
    }

    /// Brings the place of somebody who has one up to date.
    pub async fn note_here(&mut self, visitor: &Visitor) -> Result<(), Fault> {
        self.change(|setup| {
            let Some(person) = setup.person_mut(visitor.traveler) else { return };
            (person.got_up, person.guest, person.program) = (false, visitor.guest, visitor.program);
            if !person.labelled {
                person.name.clone_from(&visitor.name);
            }
        })
        .await
    }

    /// The owner's place is kept, and so is a seat in a game until the game ends.
    pub async fn get_up(&mut self, traveler: TravelerId, is_playing: bool) -> Result<(), Fault> {
        let is_kept = is_playing || self.setup.owner == Some(traveler);
        self.change(|setup| match setup.person_mut(traveler) {
            Some(person) if is_kept => person.got_up = true,
            _ => setup.remove_place(traveler),
        })
        .await?;
        self.ready.retain(|&ready| ready != traveler);
        Ok(())
    }
}
