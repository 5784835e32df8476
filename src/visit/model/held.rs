//! A command that is held back while the photographs of its game are scaled. That is done beside
//! the visit and not at the table, so keys still answer, and the visitor is told how far it is.

use std::sync::Arc;

use tokio::sync::watch;
use tokio::task::JoinSet;

use crate::engine::{Refusal, Settings};
use crate::store::Stamped;
use crate::table::{Seating, Tables};
use crate::visit::command::{Command, Game, GameChoice};
use crate::visit::news::News;

/// Where each line stays on the screen, progress is told only so many times.
const LINES: usize = 5;

pub struct Held {
    pub command: Command,
    total: usize,
    done: watch::Receiver<usize>,
    /// Dropping it stops the work. What is done so far stays in the store.
    job: JoinSet<Result<(), Refusal>>,
}

pub enum Advance {
    Progress(News),
    Ended(Result<(), Refusal>),
}

impl Held {
    /// `None` if `command` need not wait. If its options are at fault, carrying it out says so.
    pub async fn start(
        command: &Command,
        seating: Option<&Seating>,
        tables: &Arc<Tables>,
        on_screen: bool,
    ) -> Option<Box<Self>> {
        // On a screen the host dials past other decks to the one that they want, so `start` waits.
        if on_screen && matches!(command, Command::Set(_)) {
            return None;
        }
        let (entry, settings) = game_of(command, seating)?;
        let files = new_files(entry, &settings, tables).await.filter(|files| !files.is_empty())?;
        let (total, tables, mut job) = (files.len(), tables.clone(), JoinSet::new());
        let (progress, done) = watch::channel(0);
        let every = if on_screen { 1 } else { total.div_ceil(LINES) };
        let tell = move |done: usize| {
            if done.is_multiple_of(every) {
                progress.send_replace(done);
            }
        };
        job.spawn(async move { tables.photos.add(&tables.store, files, tell).await });
        Some(Box::new(Self { command: command.clone(), total, done, job }))
    }

    pub fn progress(&self) -> News {
        let (done, total) = (*self.done.borrow(), self.total);
        News::Progress(Some(format!("Preparing the pictures, this once: {done} of {total}.")))
    }

    /// Nothing is lost if this is cancelled.
    pub async fn next(&mut self) -> Advance {
        if self.done.changed().await.is_ok() {
            return Advance::Progress(self.progress());
        }
        let fault = || Err(Refusal::internal("A fault in the tavern kept the deck from opening."));
        Advance::Ended(self.job.join_next().await.and_then(Result::ok).unwrap_or_else(fault))
    }
}

/// Whether `command` would overtake one that is held, and so play with other options than meant.
pub fn sets_up_a_game(command: &Command, seating: Option<&Seating>) -> bool {
    game_of(command, seating).is_some()
}

/// Whether `command` takes the visitor away, so that one which is held is no longer wanted.
pub fn goes_elsewhere(command: &Command) -> bool {
    use Command::*;
    matches!(command, Leave | Join(_) | Watch(_) | Learn(_) | Night | Puzzle)
}

fn game_of(command: &Command, seating: Option<&Seating>) -> Option<(Game, Settings)> {
    let chosen = |game: &GameChoice| (game.entry, game.settings.clone());
    Some(match command {
        Command::Play(lineup) => chosen(&lineup.game),
        Command::Host(game) => chosen(game),
        Command::Challenge(challenging) => chosen(&challenging.game),
        Command::Next(game) | Command::Propose(game) => (game.entry, game.settings.clone()),
        Command::Accept => seating?.proposal.clone().map(|next| (next.entry, next.settings))?,
        Command::Start | Command::Again => (seating?.entry, seating?.settings.clone()),
        Command::Set(words) => {
            let (entry, mut settings) = (seating?.entry, seating?.settings.clone());
            // The rest are options of the table, or mistakes that it will refuse.
            words.iter().for_each(|word| drop(settings.set(word, entry.options)));
            (entry, settings)
        }
        _ => return None,
    })
}

async fn new_files(entry: Game, settings: &Settings, tables: &Tables) -> Option<Vec<Stamped>> {
    if !entry.names_a_file(settings) {
        return None;
    }
    let photos = entry.rules.photos(&tables.options(entry, settings).await.ok()?);
    tables.photos.new_files(&tables.store, &photos).await.ok()
}
