//! The language model: one for the whole server, got ready in the background when first wanted.

mod ear;
mod embedder;
mod fetch;
mod memo;

use std::sync::OnceLock;
use std::time::{Duration, Instant};

pub use ear::Ear;
use parking_lot::{Condvar, Mutex};

use super::deck::BUILT_IN;
use crate::engine::GameDirs;

/// After a failure, the next table to open once this has passed tries again.
const RETRY: Duration = Duration::from_secs(300);

#[derive(Clone, Copy)]
enum State {
    Unwanted,
    Loading,
    Fetching { percent: usize },
    Ready,
    Failed(Instant),
}

static STATE: Mutex<State> = Mutex::new(State::Unwanted);
static CHANGED: Condvar = Condvar::new();
static EAR: OnceLock<Ear> = OnceLock::new();

pub fn prepare(dirs: &GameDirs) {
    let mut state = STATE.lock();
    let is_due = match *state {
        State::Unwanted => true,
        State::Failed(when) => when.elapsed() > RETRY,
        _ => false,
    };
    if is_due && (dirs.home.is_some() || dirs.model_dir.is_some()) {
        *state = State::Loading;
        let dirs = dirs.clone();
        std::thread::spawn(move || get_ready(&dirs));
    }
}

fn get_ready(dirs: &GameDirs) {
    match load(dirs, &|percent| enter(State::Fetching { percent })) {
        Ok(ear) => {
            let ear = EAR.get_or_init(|| ear);
            enter(State::Ready);
            tracing::info!("Dixit's language model is ready");
            // The bots read what they need as they go. This only spares them the wait.
            BUILT_IN
                .iter()
                .flat_map(|card| &card.clues)
                .for_each(|clue| drop(ear.fits_to_deck(clue)));
        }
        Err(why) => {
            tracing::warn!("Dixit's bots match words, for want of the language model: {why}");
            enter(State::Failed(Instant::now()));
        }
    }
}

/// Blocks until the model is running, and reports a download's progress in percent.
pub fn load(dirs: &GameDirs, progress: &dyn Fn(usize)) -> Result<Ear, String> {
    let [tokenizer, weights] = fetch::files(dirs, progress)?;
    embedder::Embedder::start(tokenizer, weights).map(Ear::for_meaning)
}

/// Meaning if the model is here, and words if not. A model that is on the disk is waited for, so
/// that a seed repeats; a download is not.
pub fn best_ear() -> &'static Ear {
    CHANGED.wait_while(&mut STATE.lock(), |state| matches!(state, State::Loading));
    EAR.get().unwrap_or_else(Ear::for_words)
}

pub fn wait() {
    let is_busy = |state: &mut State| matches!(state, State::Loading | State::Fetching { .. });
    CHANGED.wait_while(&mut STATE.lock(), is_busy);
}

pub fn notice() -> Option<String> {
    match *STATE.lock() {
        State::Unwanted | State::Loading | State::Ready => None,
        // Each change is told to the table, so it moves in quarters.
        State::Fetching { percent } => Some(format!(
            "Fetching the language model: {}%. Until it is here, the bots match words.",
            percent / 25 * 25
        )),
        State::Failed(_) => {
            Some("There is no language model here, so the bots match words.".into())
        }
    }
}

fn enter(next: State) {
    *STATE.lock() = next;
    CHANGED.notify_all();
}
