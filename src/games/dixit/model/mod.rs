//! The language model that all tables share, loaded in the background when it is first wanted.

mod cache;
mod download;
mod embedder;
mod files;
pub mod matcher;
mod stems;

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};

use self::embedder::Embedder;
use self::matcher::Matcher;
use super::clue::PLACEHOLDER;
use super::deck::BUILT_IN;
use crate::engine::{Finding, GameDirs};

/// After a failure, the first table to open once this has passed tries again.
const RETRY_AFTER: Duration = Duration::from_secs(300);

pub struct LanguageModel {
    by_words: Matcher,
    loader: Arc<Loader>,
}

/// What is shared with the thread that loads the model.
struct Loader {
    dirs: GameDirs,
    state: Mutex<State>,
    changed: Condvar,
    by_meaning: OnceLock<Matcher>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    NotStarted,
    /// From the disk. Bots wait for this, so that a seeded game repeats.
    Loading,
    /// Bots do not wait for this, and match words meanwhile.
    Downloading {
        percent: usize,
    },
    Ready,
    Failed(Instant),
}

impl LanguageModel {
    pub fn new(dirs: GameDirs) -> Self {
        let state = Mutex::new(State::NotStarted);
        let loader = Loader { dirs, state, changed: Condvar::new(), by_meaning: OnceLock::new() };
        Self { by_words: Matcher::by_words(), loader: Arc::new(loader) }
    }

    /// Returns at once, and does nothing if the model is loaded or on its way.
    pub fn start_loading(&self) {
        let (dirs, mut state) = (&self.loader.dirs, self.loader.state.lock());
        let is_due = match *state {
            State::NotStarted => true,
            State::Failed(when) => when.elapsed() > RETRY_AFTER,
            State::Loading | State::Downloading { .. } | State::Ready => false,
        };
        if is_due && (dirs.home.is_some() || dirs.model_dir.is_some()) {
            *state = State::Loading;
            let loader = self.loader.clone();
            std::thread::spawn(move || loader.run());
        }
    }

    /// Whether [`Self::best_matcher`] would have to wait.
    pub fn is_loading(&self) -> bool {
        *self.loader.state.lock() == State::Loading
    }

    pub fn is_ready(&self) -> bool {
        *self.loader.state.lock() == State::Ready
    }

    /// Blocks until the model is ready or has failed, however long a download takes.
    pub fn wait(&self) {
        self.loader.wait_while(|state| matches!(state, State::Loading | State::Downloading { .. }));
    }

    pub fn word_matcher(&self) -> &Matcher {
        &self.by_words
    }

    /// Matches by meaning if the model is here, and by words if not.
    pub fn best_matcher(&self) -> &Matcher {
        self.loader.wait_while(|state| state == State::Loading);
        self.loader.by_meaning.get().unwrap_or(&self.by_words)
    }

    pub fn inspect(&self) -> Finding {
        files::inspect(&self.loader.dirs)
    }

    pub fn notice(&self) -> Option<String> {
        match *self.loader.state.lock() {
            State::NotStarted | State::Loading | State::Ready => None,
            // Each change is announced at the table, so the figure moves in steps of 25.
            State::Downloading { percent } => Some(format!(
                "Fetching the language model: {}%. Until it is here, the bots match words.",
                percent / 25 * 25
            )),
            State::Failed(_) => {
                Some("There is no language model here, so the bots match words.".into())
            }
        }
    }
}

impl Loader {
    fn run(&self) {
        match self.load() {
            Ok(matcher) => {
                let matcher = self.by_meaning.get_or_init(|| matcher);
                self.enter(State::Ready);
                tracing::info!("Dixit's language model is ready");
                // No bot waits for this, which only makes tellers quicker.
                for clue in BUILT_IN.iter().flat_map(|card| &card.clues) {
                    matcher.fits_to_deck(clue);
                }
            }
            Err(why) => {
                tracing::warn!("Dixit's bots match words, for want of the language model: {why}");
                self.enter(State::Failed(Instant::now()));
            }
        }
    }

    fn load(&self) -> Result<Matcher, String> {
        let progress = |percent| self.enter(State::Downloading { percent });
        let [tokenizer, weights] = files::tokenizer_and_weights(&self.dirs, &progress)?;
        let matcher = Matcher::by_meaning(Embedder::start(tokenizer, weights)?);
        // The deck takes seconds to read. A bot that did it would keep other tables' bots waiting.
        matcher.fits_to_deck(PLACEHOLDER);
        Ok(matcher)
    }

    fn enter(&self, next: State) {
        *self.state.lock() = next;
        self.changed.notify_all();
    }

    fn wait_while(&self, is_busy: impl Fn(State) -> bool) {
        self.changed.wait_while(&mut self.state.lock(), |state| is_busy(*state));
    }
}
