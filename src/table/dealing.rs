//! How a game begins and how it ends.

use super::game::{Attempt, Match};
use super::occupants::names_of;
use super::{Ended, Table, Update, Visitor};
use crate::engine::{Illegal, Occupant, Seat};
use crate::store::{Chair, Ending, Fault, Placing, Rated, Record, SeatRecord, Setup, now};

/// The ratings of a game's weakest and strongest bots, with the rest evenly between, and that of
/// `random`. A newcomer starts at 25.
const STRENGTHS: (f64, f64, f64) = (19.0, 33.0, 10.0);

impl Table {
    pub(super) async fn start(&mut self, asker: &Visitor) -> Result<(), Illegal> {
        self.check_host(asker)?;
        let missing = self.entry.seats.start().saturating_sub(self.setup.chairs.len());
        if missing > 0 {
            let (title, bot) = (self.entry.title, self.entry.usual_bot().name);
            return Err(Illegal(format!(
                "{title} needs {missing} more. Wait for a friend, or seat a bot: add {bot}"
            )));
        }
        self.deal().await
    }

    /// The host's word starts the rematch. Anyone else's tells the table that they are willing.
    pub(super) async fn again(&mut self, asker: &Visitor) -> Result<(), Illegal> {
        let willing = self.willing.contains(&asker.traveler);
        match (&self.game, self.host()) {
            // The host was quicker, which is no fault of theirs.
            (Some(_), _) if !willing && self.setup.host.is_some() => {
                self.send(asker.visit, Update::Notice("The game has begun.".into()));
            }
            (None, Some(host))
                if host.traveler != asker.traveler && self.has_chair(asker.traveler) =>
            {
                let text =
                    format!("{} is ready for another game. {} starts it.", asker.name, host.name);
                match willing {
                    true => self.send(asker.visit, Update::Notice(text)),
                    false => self.announce(&text),
                }
            }
            _ => return self.start(asker).await,
        }
        self.willing.retain(|&id| id != asker.traveler);
        self.willing.push(asker.traveler);
        Ok(())
    }

    pub(super) async fn deal(&mut self) -> Result<(), Illegal> {
        let (tables, entry) = (self.tables.clone(), self.entry);
        let mut chairs = self.setup.chairs.clone();
        // Friends may sit out. A `play` with too many bots is refused below.
        chairs.truncate(self.setup.host.map_or(usize::MAX, |_| *entry.seats.end()));
        let mut settings = self.setup.settings.clone();
        let memory = self.fill_from_memory(&chairs, &mut settings).await?;
        let options = tables.options(entry, &settings).await?;
        let occupants: Vec<Occupant> = chairs.iter().map(Chair::occupant).collect();
        let terms = entry.rules.terms(&options, &occupants)?;
        if let Some(order) = &terms.order {
            chairs = order.iter().map(|&place| chairs[place].clone()).collect();
        }
        let names = names_of(entry, &chairs);
        let seat = |(seat, chair): (Seat, &Chair)| SeatRecord {
            name: names.name(seat).into(),
            traveler: chair.traveler(),
            bot: if let Chair::Bot(bot) = chair { Some(bot.clone()) } else { None },
            ..SeatRecord::default()
        };
        let record = Record {
            id: tables.store.next_game_id(),
            code: self.code.clone(),
            game: entry.name.into(),
            settings,
            options,
            memory,
            study: terms.study,
            hinted: false,
            started: now(),
            ended: None,
            seats: chairs.iter().enumerate().map(seat).collect(),
            steps: Vec::new(),
        };
        let mut chance = tables.chance(record.id, 0);
        let (game, step) = Match::deal(entry, record, terms, &mut chance)?;
        let (told, stored) =
            (step.told.clone(), Record { steps: vec![step], ..game.record.clone() });
        tables.store.begin_game(stored, self.setup.clone()).await?;
        let seats: Vec<&str> = names.seats().map(|seat| names.name(seat)).collect();
        tracing::info!(game = entry.name, id = game.record.id, ?seats, "a game begins");

        let greeting = self.talk.greet(&tables, entry, &game.record).await;
        let notes = game.terms.notes.clone();
        (self.game, self.attendance) = (Some(game), Default::default());
        self.willing.clear();
        self.tell_seating();
        notes.iter().for_each(|note| self.announce(note));
        self.tell_deal(&told, greeting);
        Ok(())
    }

    async fn fill_from_memory(
        &self,
        chairs: &[Chair],
        settings: &mut crate::engine::Settings,
    ) -> Result<Option<crate::engine::Json>, Illegal> {
        let [Chair::Person { id, .. }, others @ ..] = chairs else { return Ok(None) };
        if self.entry.filled_from_memory.is_empty()
            || others.iter().any(|chair| chair.traveler().is_some())
        {
            return Ok(None);
        }
        let standings = self.tables.store.standings(*id).await?;
        let standing = standings.into_iter().find(|standing| standing.game == self.entry.name);
        let occupants = Vec::from_iter(chairs.iter().map(Chair::occupant));
        self.entry.rules.fill_from_memory(
            standing.and_then(|s| s.memory).as_ref(),
            settings,
            &occupants,
        )
    }

    /// A bot plays the seat out for as long as the others have a game left among them.
    pub(super) async fn resign(&mut self, asker: &Visitor) -> Result<(), Illegal> {
        let (game, seat) = self.game_of(asker)?;
        let seats = &game.record.seats;
        let left: Vec<Seat> =
            (0..seats.len()).filter(|&s| s != seat && !seats[s].resigned).collect();
        let text = format!("{} resigns.", game.names.name(seat));
        if left.len() < 2 || left.iter().all(|&seat| game.names.is_bot(seat)) {
            return Ok(self.finish(left, None, Some(seat)).await?);
        }
        self.tables.store.note_resignation(game.record.id, seat).await?;
        self.game.iter_mut().for_each(|game| game.record.seats[seat].resigned = true);
        self.announce(&format!("{text} A bot plays the seat out."));
        self.tell_seating();
        self.tell_afresh(asker.visit);
        Ok(())
    }

    /// Ends the game with its `last` step, or with a resignation.
    pub(super) async fn finish(
        &mut self,
        mut winners: Vec<Seat>,
        last: Option<Attempt>,
        resigning: Option<Seat>,
    ) -> Result<(), Fault> {
        let Some(game) = &self.game else { return Ok(()) };
        let (entry, mut record) = (self.entry, game.record.clone());
        resigning.into_iter().for_each(|seat| record.seats[seat].resigned = true);
        winners.retain(|&seat| !record.seats[seat].resigned);
        if winners.is_empty() {
            winners = game.names.seats().filter(|&seat| !record.seats[seat].resigned).collect();
        }
        winners.iter().for_each(|&seat| record.seats[seat].won = true);
        let deeds = game.names.seats().map(|seat| match &record.seats[seat] {
            SeatRecord { traveler: Some(_), resigned: false, won, .. }
                if last.is_some() && !record.hinted =>
            {
                entry.rules.deeds(&game.known(seat, last.as_ref()), *won)
            }
            _ => Vec::new(),
        });
        let cast = entry.characters(&game.names);
        let characters = cast.iter().zip(&record.seats);
        let characters = characters.filter_map(|(who, seat)| Some((who.as_ref()?.name, seat.won)));
        let updated = record
            .memory
            .as_ref()
            .and_then(|memory| entry.rules.update_memory(memory, record.seats[0].won).ok());
        let (memory, progress) = updated.unzip();
        let setup = self.setup_after(&record);
        let ending = Ending {
            last: last.as_ref().map(|last| (game.steps, last.step.clone())),
            setup: setup.is_kept().then(|| setup.clone()),
            practice: game.terms.practice,
            stake: self.tables.config.stake.into(),
            placings: Vec::from_iter(record.seats.iter().map(|seat| Placing {
                rank: usize::from(!seat.won),
                strength: self.strength(seat.bot.as_deref()),
                rated: if record.hinted { Rated::No } else { Rated::Fully },
            })),
            deeds: deeds.collect(),
            characters: characters.collect(),
            memory,
            record: record.clone(),
        };
        let settlements = self.tables.store.end_game(ending).await?;
        let why = if resigning.is_some() { "resigned" } else { "played out" };
        tracing::info!(game = entry.name, id = record.id, ?winners, why, "a game ends");

        let ended =
            Ended { winners, resigning, settlement: None, progress: progress.unwrap_or_default() };
        self.tell_ending(record, last, ended, &settlements);
        (self.game, self.setup, self.thinking) = (None, setup, None);
        self.tell_seating();
        Ok(())
    }

    /// Those who got up are gone. If any sat out, the losers now go to the back of the line.
    fn setup_after(&self, record: &Record) -> Setup {
        let mut setup = self.setup.clone();
        setup.chairs.retain(|chair| !matches!(chair, Chair::Person { got_up: true, .. }));
        if setup.chairs.len() > *self.entry.seats.end() {
            let seat = |chair: &Chair| record.seat_of(chair.traveler()?);
            setup.chairs.sort_by_key(|chair| seat(chair).is_some_and(|s| !record.seats[s].won));
        }
        setup
    }

    fn strength(&self, bot: Option<&str>) -> f64 {
        let (weakest, strongest, random) = STRENGTHS;
        let ranked = self.entry.ranked_bots();
        ranked.iter().position(|ranked| Some(ranked.name) == bot).map_or(random, |rank| {
            let below_the_best =
                (ranked.len() - 1 - rank) as f64 / (ranked.len() - 1).max(1) as f64;
            strongest - (strongest - weakest) * below_the_best
        })
    }
}
