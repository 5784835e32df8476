//! Tables: saving and loading one, beginning and calling off its game, and putting it away.

use rusqlite::{Connection, Result, params};

use super::column::{AsJson, Statements, json};
use super::forfeits::{self, Forfeit};
use super::record::{GameId, Record, Step, TravelerId};
use super::setup::{Chair, Challenge, Setup};
use super::{Fault, Store, codes, games, now, pictures, steps, travelers, wagers};
use crate::engine::Seat;

/// Which tables to put away. Times are in seconds since 1970.
#[derive(Clone, Copy)]
pub struct Abandoned {
    pub untouched_since: i64,
    /// For a table to which nobody could come back, for want of a key or a pass.
    pub unreachable_since: i64,
    /// Of the tables with guests alone, only so many are kept: those with company first, and then
    /// the latest.
    pub guests_tables_kept: u32,
}

impl Store {
    /// Whether no table has ever had this code.
    pub async fn is_new_code(&self, code: String) -> Result<bool, Fault> {
        let sql = "SELECT 1 FROM tables WHERE code = ?1 UNION ALL
                   SELECT 1 FROM games WHERE code = ?1 UNION ALL
                   SELECT 1 FROM codes WHERE code = ?1";
        self.reader.run(move |db| Ok(!db.has(sql, [code])?)).await
    }

    pub async fn save_table(
        &self,
        code: String,
        setup: Setup,
        game: Option<GameId>,
    ) -> Result<(), Fault> {
        self.writer.run(move |db| save(db, &code, &setup, game)).await
    }

    /// Saves a table at which a place has changed hands, and with it any `seat` in the game.
    pub async fn hand_over(
        &self,
        code: String,
        setup: Setup,
        game: Option<GameId>,
        seat: Option<(Seat, TravelerId)>,
    ) -> Result<(), Fault> {
        let work = move |db: &Connection| {
            save(db, &code, &setup, game)?;
            let Some((seat, traveler)) = seat else { return Ok(()) };
            let sql = "UPDATE seats SET traveler = ? WHERE game = ? AND seat = ?";
            db.run(sql, params![traveler, game, seat as i64]).map(drop)
        };
        self.writer.run(work).await
    }

    pub async fn recode(&self, old: String, new: String, setup: Setup) -> Result<(), Fault> {
        let work = move |db: &Connection| {
            codes::add(db, &old, &new)?;
            remove_places(db, &old)?;
            let sql = "UPDATE tables SET code = ? WHERE code = ? RETURNING game";
            let row = db.first(sql, [&new, &old], |row| row.get::<_, Option<GameId>>(0))?;
            let Some(game) = row else { return Ok(()) };
            db.run("UPDATE games SET code = ? WHERE id = ?", params![new, game])?;
            save(db, &new, &setup, game)
        };
        self.writer.run(work).await
    }

    /// Stores a game that has just been dealt, and its table. Returns the games that this forfeits.
    pub async fn begin_game(
        &self,
        record: Record,
        setup: Setup,
        photos: Vec<String>,
    ) -> Result<Vec<Forfeit>, Fault> {
        let work = move |db: &Connection| {
            let people = Vec::from_iter(record.seats.iter().filter_map(|seat| seat.traveler));
            let forfeits = match people[..] {
                [alone] => forfeits::of_kind(db, alone, &record.game)?,
                _ => Vec::new(),
            };
            games::insert(db, &record)?;
            pictures::keep_for(db, record.id, &photos)?;
            wagers::hold(db, record.id)?;
            save(db, &record.code, &setup, Some(record.id)).map(|()| forfeits)
        };
        self.writer.run(work).await
    }

    /// The table goes on as `setup`, or without one is put away. `last` is the step by which the
    /// rules called the game off, with its number. Returns each seat's purse.
    pub async fn call_off(
        &self,
        code: String,
        game: GameId,
        last: Option<(usize, Step)>,
        setup: Option<Setup>,
    ) -> Result<Vec<i64>, Fault> {
        let work = move |db: &Connection| {
            last.map_or(Ok(()), |(number, step)| steps::add(db, game, number, &step))?;
            steps::pack(db, game)?;
            wagers::release_at(db, &code)?;
            setup.map_or_else(|| remove(db, &code), |setup| save(db, &code, &setup, None))?;
            let sql = "SELECT coalesce(travelers.coins, 0) FROM seats
                       LEFT JOIN travelers ON id = traveler WHERE game = ? ORDER BY seat";
            db.all(sql, [game], |row| row.get(0))
        };
        self.writer.run(work).await
    }

    /// A table, and the record of the game that is on there, without its steps. This queues behind
    /// the writes, so a table cannot wake while it is being put away.
    pub async fn load_table(&self, code: String) -> Result<Option<(Setup, Option<Record>)>, Fault> {
        self.writer.run(move |db| load(db, &code)).await
    }

    /// A table as it is stored, without waking it.
    pub async fn table_preview(&self, code: String) -> Result<Option<Setup>, Fault> {
        self.reader.run(move |db| Ok(load(db, &code)?.map(|(setup, _)| setup))).await
    }

    /// Any game that is on at the table is called off, at no cost to anybody.
    pub async fn put_away(&self, code: String) -> Result<(), Fault> {
        self.writer
            .run(move |db| wagers::release_at(db, &code).and_then(|()| remove(db, &code)))
            .await
    }

    /// Returns how many. `in_use` is asked in the queue of writes, so no table wakes in between.
    pub async fn put_away_abandoned(
        &self,
        which: Abandoned,
        in_use: impl Fn(&str) -> bool + Send + 'static,
    ) -> Result<usize, Fault> {
        let sql = "WITH company AS (
                       SELECT code, touched, count(id) AS people, count(likeness) AS can_return,
                              total(NOT guest) AS with_keys
                       FROM tables LEFT JOIN places USING (code) LEFT JOIN travelers ON id = traveler
                       GROUP BY code)
                   SELECT code FROM company WHERE touched < ? OR touched < ? AND NOT can_return
                   UNION SELECT code FROM (SELECT code FROM company WHERE NOT with_keys
                                           ORDER BY people > 1 DESC, touched DESC LIMIT -1 OFFSET ?)";
        let work = move |db: &Connection| {
            let Abandoned { untouched_since, unreachable_since, guests_tables_kept } = which;
            let bounds = [untouched_since, unreachable_since, guests_tables_kept.into()];
            let mut abandoned: Vec<String> = db.all(sql, bounds, |row| row.get(0))?;
            abandoned.retain(|code| !in_use(code));
            for code in &abandoned {
                forfeits::at_table(db, code)?;
                remove(db, code)?;
            }
            codes::forget_unused(db).map(|()| abandoned.len())
        };
        self.writer.run(work).await
    }
}

fn load(db: &Connection, code: &str) -> Result<Option<(Setup, Option<Record>)>> {
    let sql = "SELECT setup, game FROM tables WHERE code = ?";
    let row = db.first(sql, [code], |row| Ok((json(row, "setup")?, row.get("game")?)))?;
    let Some((mut setup, game)): Option<(Setup, Option<GameId>)> = row else { return Ok(None) };
    let record = game.map_or(Ok(None), |id| games::outline(db, id))?;
    setup.complete(record.as_ref());
    Ok(Some((setup, record)))
}

/// `places`, `invitations` and `challenges` repeat what the setup says, so that they can be searched.
pub(super) fn save(db: &Connection, code: &str, setup: &Setup, game: Option<GameId>) -> Result<()> {
    let sql = "INSERT INTO tables VALUES (?1, ?2, ?3, ?4)
               ON CONFLICT (code) DO UPDATE SET setup = ?2, game = ?3, touched = ?4";
    db.run(sql, params![code, AsJson(setup), game, now()])?;
    remove_places(db, code)?;
    let sql = "INSERT OR IGNORE INTO places SELECT id, ?, ? FROM travelers WHERE id = ?";
    for person in setup.people() {
        travelers::note_player(db, person.id, &person.name)?;
        db.run(sql, params![code, person.got_up, person.id])?;
        // Their passes must still lead here.
        for lender in &person.lent_by {
            db.run(sql, params![code, false, lender])?;
        }
    }
    for Challenge { to, .. } in setup.challenges() {
        travelers::note_player(db, to.id, &to.name)?;
        db.run("INSERT INTO challenges VALUES (?, ?)", params![to.id, code])?;
    }
    for reserved in setup.chairs.iter().filter_map(Chair::reserved) {
        db.run("INSERT INTO invitations VALUES (?, ?)", params![reserved.hash, code])?;
    }
    Ok(())
}

fn remove_places(db: &Connection, code: &str) -> Result<()> {
    db.run("DELETE FROM places WHERE code = ?", [code])?;
    db.run("DELETE FROM challenges WHERE code = ?", [code])?;
    db.run("DELETE FROM invitations WHERE code = ?", [code]).map(drop)
}

pub(super) fn remove(db: &Connection, code: &str) -> Result<()> {
    db.run("DELETE FROM tables WHERE code = ?", [code]).map(drop)
}
