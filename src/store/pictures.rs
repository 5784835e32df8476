//! The host's photographs: each kept once, for as long as a file or a game has it.

use rusqlite::{Connection, Result, params};

use super::column::Statements;
use super::{Fault, GameId, Store};
use crate::term::Photo;

/// A file as it is now. If it changes, so does its stamp.
#[derive(Clone)]
pub struct Stamped {
    /// Within the home.
    pub path: String,
    pub stamp: String,
}

impl Store {
    /// For each file, the id of the photograph that it became, unless it is new or has changed.
    pub async fn photo_ids(&self, files: Vec<Stamped>) -> Result<Vec<Option<String>>, Fault> {
        let sql = "SELECT picture FROM picture_files WHERE path = ? AND stamp = ?";
        let work = move |db: &Connection| {
            let id = |file: &Stamped| db.first(sql, [&file.path, &file.stamp], |row| row.get(0));
            files.iter().map(id).collect()
        };
        self.reader.run(work).await
    }

    pub async fn photo(&self, id: String) -> Result<Option<Photo>, Fault> {
        self.reader.run(move |db| load(db, &id)).await
    }

    /// What a file with this hash became, under whatever name.
    pub async fn photo_of_file(&self, hash: String) -> Result<Option<Photo>, Fault> {
        let work = move |db: &Connection| {
            let sql = "SELECT picture FROM picture_files WHERE hash = ?";
            let id: Option<String> = db.first(sql, [hash], |row| row.get(0))?;
            id.map_or(Ok(None), |id| load(db, &id))
        };
        self.reader.run(work).await
    }

    pub async fn add_photo(&self, file: Stamped, hash: String, photo: Photo) -> Result<(), Fault> {
        let work = move |db: &Connection| {
            let Photo { id, large, small, size: (width, height) } = photo;
            let sql = "INSERT OR IGNORE INTO pictures VALUES (?, ?, ?, ?, ?)";
            db.run(sql, params![id, width, height, small, large])?;
            let sql = "INSERT OR REPLACE INTO picture_files VALUES (?, ?, ?, ?)";
            db.run(sql, [file.path, file.stamp, hash, id]).map(drop)
        };
        self.writer.run(work).await
    }

    /// The path of every file that has become a photograph.
    pub async fn photo_files(&self) -> Result<Vec<String>, Fault> {
        self.reader.run(|db| db.all("SELECT path FROM picture_files", [], |row| row.get(0))).await
    }

    /// Forgets the files that are `gone`, and removes every photograph that no file or game has.
    pub async fn clear_photos(&self, gone: Vec<String>) -> Result<(), Fault> {
        for path in gone {
            let sql = "DELETE FROM picture_files WHERE path = ?";
            self.writer.run(move |db| db.run(sql, [path])).await?;
        }
        const UNUSED: &str = "NOT EXISTS (SELECT 1 FROM picture_files WHERE picture = id)
                              AND NOT EXISTS (SELECT 1 FROM game_pictures WHERE picture = id)";
        let search = format!("SELECT id FROM pictures WHERE {UNUSED}");
        let unused: Vec<String> =
            self.reader.run(move |db| db.all(&search, [], |row| row.get(0))).await?;
        // One to a write, so that moves are stored in between.
        for id in unused {
            let sql = format!("DELETE FROM pictures WHERE id = ? AND {UNUSED}");
            self.writer.run(move |db| db.run(&sql, [id])).await?;
        }
        Ok(())
    }
}

fn load(db: &Connection, id: &str) -> Result<Option<Photo>> {
    db.first("SELECT id, large, small, width, height FROM pictures WHERE id = ?", [id], |row| {
        let (id, large, small, width, height) = row.try_into()?;
        Ok(Photo { id, large, small, size: (width, height) })
    })
}

pub(super) fn keep_for(db: &Connection, game: GameId, ids: &[String]) -> Result<()> {
    let sql = "INSERT OR IGNORE INTO game_pictures VALUES (?, ?)";
    ids.iter().try_for_each(|id| db.run(sql, params![game, id]).map(drop))
}
