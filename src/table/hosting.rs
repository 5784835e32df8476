//! What the host arranges between games.

use super::{Table, Visitor};
use crate::engine::{Illegal, OptionKind, OptionSpec, Settings};
use crate::erased::GameEntry;
use crate::store::{Chair, Setup};

/// The options of a table, whatever its game.
pub const HOUSE_OPTIONS: &[OptionSpec] = &[
    OptionSpec {
        key: "public",
        label: "Open to anyone",
        kind: OptionKind::Flag,
        about: "Listed in the common room",
    },
    OptionSpec {
        key: "hints",
        label: "Allow hints",
        kind: OptionKind::Flag,
        about: "Hints are allowed among people",
    },
];

impl Table {
    pub(super) async fn add(&mut self, asker: &Visitor, bot: &str) -> Result<(), Illegal> {
        self.check_host(asker)?;
        let (bot, most) = (self.entry.bot(bot)?.name, *self.entry.seats.end());
        if self.setup.chairs.len() >= most {
            return Err(Illegal(format!(
                "All {most} seats are taken. Type start, or remove NAME."
            )));
        }
        self.arrange(|setup| setup.chairs.push(Chair::Bot(bot.into()))).await
    }

    pub(super) async fn remove(&mut self, asker: &Visitor, name: &str) -> Result<(), Illegal> {
        self.check_host(asker)?;
        let chair = self.chair_names().find(&crate::engine::handle(name))?;
        if self.setup.chairs[chair].traveler() == Some(asker.traveler) {
            return Err(Illegal::new("That is your own seat. Type leave to give it up."));
        }
        self.arrange(|setup| drop(setup.chairs.remove(chair))).await
    }

    pub(super) async fn set(&mut self, asker: &Visitor, words: &[String]) -> Result<(), Illegal> {
        self.check_host(asker)?;
        let mut changed = self.setup.clone();
        for word in words {
            changed.set(word, self.entry)?;
        }
        self.tables.options(self.entry, &changed.settings).await?;
        self.arrange(|setup| *setup = changed).await
    }

    /// The company stays. Each bot gives way to the new game's usual one, while there is room.
    pub(super) async fn change_game(
        &mut self,
        asker: &Visitor,
        entry: &'static GameEntry,
        settings: Settings,
    ) -> Result<(), Illegal> {
        self.check_host(asker)?;
        self.tables.options(entry, &settings).await?;
        self.rearrange(|setup| {
            let seats = setup.chairs.len().min(*entry.seats.end());
            setup.chairs.retain(|chair| chair.traveler().is_some());
            let seats = seats.max(setup.chairs.len());
            setup.chairs.resize(seats, Chair::Bot(entry.usual_bot().name.into()));
            (setup.game, setup.settings) = (entry.name.into(), settings);
            setup.host = Some(asker.traveler);
        })
        .await?;
        self.entry = entry;
        entry.rules.prepare();
        self.tell_seating();
        Ok(())
    }

    /// Whoever opened the table, or while they are not at it the first person who is.
    pub(super) fn host(&self) -> Option<&Visitor> {
        let people = self.setup.chairs.iter().filter_map(Chair::traveler);
        let in_line = self.setup.host.into_iter().filter(|&id| self.has_chair(id)).chain(people);
        in_line.filter_map(|id| self.present(id)).next()
    }

    pub(super) fn check_host(&self, asker: &Visitor) -> Result<(), Illegal> {
        match self.host() {
            _ if self.game.is_some() => {
                Err(Illegal::new("A game is on. That must wait for its end."))
            }
            Some(host) if host.traveler == asker.traveler => Ok(()),
            Some(host) => Err(Illegal(format!("That is for the table's host, {}.", host.name))),
            None => Err(Illegal(format!("Take a seat first: join {}", self.code))),
        }
    }

    async fn arrange(&mut self, change: impl FnOnce(&mut Setup)) -> Result<(), Illegal> {
        self.rearrange(change).await?;
        self.tell_seating();
        Ok(())
    }
}

impl Setup {
    /// Takes one `KEY=VALUE`, of the game or of the house.
    pub fn set(&mut self, word: &str, entry: &GameEntry) -> Result<(), Illegal> {
        let all = [entry.options, HOUSE_OPTIONS].concat();
        Settings::parse([word], &all)?;
        self.house.set(word, HOUSE_OPTIONS).or_else(|_| self.settings.set(word, entry.options))
    }
}
