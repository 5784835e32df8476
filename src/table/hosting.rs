//! What a table's host may do.

use super::handle::Visitor;
use super::lineup::dealt_in;
use super::options::{fit_to_game, set_option};
use super::room::Room;
use super::viewers::Viewers;
use crate::engine::{Refusal, Settings, handle};
use crate::erased::GameEntry;
use crate::store::{Chair, Challenge, Person, Reserved, SecretHash, TravelerId};

/// Every code is kept for the exports, so there is an end to them.
const MOST_RECODES: u32 = 1000;

/// Proof that a request comes from the host.
pub struct Hosting<'a> {
    room: &'a mut Room,
    viewers: &'a mut Viewers,
    host: TravelerId,
}

impl<'a> Hosting<'a> {
    pub fn by(
        asker: &Visitor,
        room: &'a mut Room,
        viewers: &'a mut Viewers,
    ) -> Result<Self, Refusal> {
        let text = match (room.host(viewers), room.setup.owner_name()) {
            (Some(host), _) if host.id == asker.traveler => {
                viewers.seating_is_stale = true;
                return Ok(Self { room, viewers, host: asker.traveler });
            }
            (Some(host), _) => format!("That is for the table's host, {}.", host.name),
            (None, Some(owner)) => format!("That is for the table's host, {owner}, who is away."),
            (None, None) => format!("Take a seat first: join {}", room.code),
        };
        Err(Refusal::forbidden(text))
    }

    /// A bot may sit in for somebody who is away, and gives way when they are back.
    pub async fn add(self, bot: &str) -> Result<(), Refusal> {
        let bot = self.room.entry.bot(bot)?.name;
        self.check_seat_is_free()?;
        Ok(self.room.change(|setup| setup.chairs.push(Chair::Bot(bot.into()))).await?)
    }

    pub async fn add_program(self, program: Person) -> Result<(), Refusal> {
        let setup = &self.room.setup;
        let by = setup.person(self.host).filter(|_| !setup.expects(program.id)).cloned();
        let by =
            by.ok_or_else(|| Refusal::illegal(format!("{} has a seat here.", program.name)))?;
        self.check_seat_is_free()?;
        let added = self.room.change(|setup| {
            setup.owner.get_or_insert(by.id);
            setup.chairs.push(Chair::Challenged(Challenge { to: program, by, is_added: true }));
        });
        Ok(added.await?)
    }

    fn check_seat_is_free(&self) -> Result<(), Refusal> {
        let (setup, most) = (&self.room.setup, self.room.most_seats());
        let playing = dealt_in(setup, most, |id| self.room.would_play(id, self.viewers)).len();
        let text = format!("All {most} seats are taken. Type start, or remove NAME.");
        if playing + setup.challenges().count() < most { Ok(()) } else { Err(Refusal::limit(text)) }
    }

    pub async fn remove(self, name: &str) -> Result<(), Refusal> {
        let chair = self.removable_chair(name)?;
        Ok(self.room.change(|setup| setup.remove_chair(chair)).await?)
    }

    fn removable_chair(&self, name: &str) -> Result<usize, Refusal> {
        let chair = self.room.find_chair(name)?;
        match self.room.setup.chairs[chair].traveler() {
            Some(id) if id == self.host => {
                Err(Refusal::illegal("That is your own seat. Type leave to get up."))
            }
            Some(id) if Some(id) == self.room.setup.owner => {
                Err(Refusal::forbidden("That is the seat of the table's owner."))
            }
            _ => Ok(chair),
        }
    }

    /// `players` have a seat in the game that is on, which nobody can take from them.
    pub async fn kick(self, name: &str, players: &[TravelerId]) -> Result<(), Refusal> {
        let is_named_watcher = |visitor: &&Visitor| {
            !self.room.setup.has_place(visitor.traveler) && handle(&visitor.name) == handle(name)
        };
        let watcher = self.viewers.visitors().find(is_named_watcher);
        let (traveler, name) = match watcher {
            Some(watcher) => (watcher.traveler, watcher.name.clone()),
            None => match &self.room.setup.chairs[self.removable_chair(name)?] {
                Chair::Person(person) if !players.contains(&person.id) => {
                    (person.id, person.name.clone())
                }
                Chair::Person(_) => return self.room.check_no_game(),
                Chair::Bot(_) if self.room.game.is_some() => return self.room.check_no_game(),
                Chair::Bot(_) | Chair::Reserved(_) | Chair::Challenged(_) => {
                    return self.remove(name).await;
                }
            },
        };
        self.room.change(|setup| setup.kick(traveler)).await?;
        if let Some(visit) = self.viewers.find(traveler).map(|visitor| visitor.visit) {
            self.viewers.dismiss(visit, "The table's host has sent you away from it.");
        }
        self.viewers.announce(&format!("{name} has been sent away from the table."));
        Ok(())
    }

    pub async fn lock(self, locked: bool) -> Result<(), Refusal> {
        self.room.change(|setup| setup.locked = locked).await?;
        self.viewers.announce(match locked {
            true => "The table is locked to all who have no seat or personal invitation.",
            false => "The table is unlocked.",
        });
        Ok(())
    }

    pub async fn recode(self, code: String) -> Result<(), Refusal> {
        let Self { room, viewers, .. } = self;
        let mut setup = room.setup.clone();
        if setup.recodes >= MOST_RECODES {
            return Err(Refusal::limit("This table has had all the codes it may. Open a new one."));
        }
        setup.recodes += 1;
        room.tables.store.recode(room.code.clone(), code.clone(), setup.clone()).await?;
        room.tables.recode(&room.code, &code);
        tracing::info!(new = code, "the table has a new code");
        viewers.announce(&format!("The table's code is now {code}. The old one no longer works."));
        (room.code, room.setup) = (code, setup);
        Ok(())
    }

    /// A second invitation for a name takes the place of the first. In a study it also takes that
    /// of a subject who has gone.
    pub async fn invite(
        self,
        name: String,
        hash: SecretHash,
        name_is_taken: bool,
    ) -> Result<(), Refusal> {
        let Self { room, host, viewers } = self;
        let options = room.tables.options(room.entry, &room.setup.settings).await?;
        let study = room.entry.rules.study(&options);
        let labels_only = study.is_some();
        let gives_way = |chair: &Chair| match chair {
            Chair::Reserved(old) => handle(&old.name) == handle(&name),
            Chair::Person(old) if labels_only && old.labelled && room.game.is_none() => {
                handle(&old.name) == handle(&name) && !viewers.contains(old.id)
            }
            _ => false,
        };
        let mut chairs = room.setup.chairs.clone();
        chairs.retain(|chair| !gives_way(chair));
        let is_seated = chairs.iter().filter_map(Chair::name).any(|n| handle(n) == handle(&name));
        if is_seated && labels_only {
            return Err(Refusal::illegal(format!(
                "{name} has a seat. Free it first: remove {name}"
            )));
        }
        if is_seated || name_is_taken && !labels_only {
            return Err(Refusal::illegal(format!(
                "The name {name} is taken. Choose another, or send them the table's own line."
            )));
        }
        if chairs.len() >= room.most_seats() {
            return Err(Refusal::limit("Every seat is taken. Free one with remove NAME."));
        }
        chairs.push(Chair::Reserved(Reserved { name, hash, labels_only }));
        let owner = room.setup.owner.or(Some(host));
        // A game that is on keeps the script with which it was dealt.
        let study = if room.game.is_some() { room.setup.study.clone() } else { study };
        let kept = room.change(|it| (it.chairs, it.owner, it.study) = (chairs, owner, study));
        Ok(kept.await?)
    }

    pub async fn set(self, words: &[String]) -> Result<(), Refusal> {
        let mut changed = self.room.setup.clone();
        words.iter().try_for_each(|word| set_option(&mut changed, word, self.room.entry))?;
        let options = self.room.tables.options(self.room.entry, &changed.settings).await?;
        fit_to_game(&mut changed, self.room.entry, &options)?;
        Ok(self.room.change(|setup| *setup = changed).await?)
    }

    pub async fn accept(self) -> Result<(), Refusal> {
        let none = || Refusal::illegal("Nobody has proposed a game. Choose one with next GAME.");
        let proposal = self.room.proposal.clone().ok_or_else(none)?;
        self.turn_to(proposal.entry, proposal.settings).await
    }

    /// The people stay. Each bot gives way to the new game's usual one, while there is room.
    pub async fn turn_to(
        self,
        entry: &'static GameEntry,
        settings: Settings,
    ) -> Result<(), Refusal> {
        let Self { room, host, .. } = self;
        let mut fitted = room.setup.clone();
        fit_to_game(&mut fitted, entry, &room.tables.options(entry, &settings).await?)?;
        room.change(|setup| {
            setup.study = fitted.study;
            let seats = setup.chairs.len().min((entry.most_seats)(&settings));
            setup.chairs.retain(|chair| !chair.is_bot());
            let seats = seats.max(setup.chairs.len());
            setup.chairs.resize(seats, Chair::Bot(entry.usual_bot().name.into()));
            (setup.game, setup.settings) = (entry.name.into(), settings);
            setup.owner.get_or_insert(host);
        })
        .await?;
        (room.entry, room.proposal) = (entry, None);
        entry.rules.prepare();
        Ok(())
    }
}
