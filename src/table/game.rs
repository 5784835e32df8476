//! One game at a table. A step is first tried on a copy, then stored, and only then taken.

use tokio::time::Instant;

use super::{Clock, Prompt};
use crate::engine::{Chance, Illegal, Json, Names, Seat, Terms, Told, Viewer, Window};
use crate::erased::{AnyGame, GameEntry, SeatKnowledge};
use crate::store::{Asked, Record, Step};

/// A prompt's id is its game's times this, plus its step.
const PROMPTS_IN_A_GAME: u64 = 10_000;

pub struct Match {
    /// Without its steps.
    pub record: Record,
    pub names: Names,
    pub terms: Terms,
    pub window: Option<Window>,
    /// How many have been taken, the deal included.
    pub steps: usize,
    /// `None` until the open window's clock starts.
    pub deadline: Option<Instant>,
    entry: &'static GameEntry,
    play: Box<dyn AnyGame>,
    told: Vec<Told<Json>>,
    /// By seat: the step at which it was last asked, and when.
    asked: Vec<(usize, Instant)>,
}

/// A step that has been tried.
pub struct Attempt {
    pub step: Step,
    pub play: Box<dyn AnyGame>,
}

impl Attempt {
    pub fn mover(&self) -> Option<Seat> {
        self.step.words.as_ref().and(self.step.asked.first()).map(|asked| asked.seat)
    }
}

impl Match {
    pub fn deal(
        entry: &'static GameEntry,
        record: Record,
        terms: Terms,
        chance: &mut Chance,
    ) -> Result<(Self, Step), Illegal> {
        let names = record.names();
        let (play, told) = entry.rules.start(&record.options, &names, chance)?;
        let (chance, hands) = (chance.take_drawn(), play.all_hands());
        let step = Step { chance, told: told.clone(), hands, ..Step::default() };
        let (window, asked) = (play.window(), vec![(1, Instant::now()); record.seats.len()]);
        Ok((
            Self {
                record,
                names,
                terms,
                window,
                steps: 1,
                deadline: None,
                entry,
                play,
                told,
                asked,
            },
            step,
        ))
    }

    /// Brings back an unfinished game, if today's rules still give what was told then.
    pub fn replay(entry: &'static GameEntry, mut record: Record) -> Result<Self, Illegal> {
        let differs = || Illegal::new("the rules no longer give what was stored");
        let luck = |step: &Step| Chance::scripted(step.chance.iter().copied());
        let steps = std::mem::take(&mut record.steps);
        let (first, rest) = steps.split_first().ok_or_else(differs)?;
        let terms = entry.rules.terms(&record.options, &record.names().occupants())?;
        let (mut game, dealt) = Self::deal(entry, record, terms, &mut luck(first))?;
        let mut faithful = retells(&dealt, first);
        for stored in rest {
            let attempt = match (&stored.words, stored.asked.first()) {
                (Some(words), Some(asked)) => {
                    game.try_move(asked.seat, words, &mut luck(stored))?
                }
                _ => game.try_expiry(&mut luck(stored)),
            };
            faithful &= retells(&attempt.step, stored);
            game.take(attempt);
        }
        if faithful && game.window.is_some() { Ok(game) } else { Err(differs()) }
    }

    pub fn try_move(
        &self,
        seat: Seat,
        words: &str,
        chance: &mut Chance,
    ) -> Result<Attempt, Illegal> {
        let words = self.entry.rules.spell(words, &self.names.seen_from(Some(seat)))?;
        let mut play = self.play.fork();
        let told = play.apply(seat, &words, chance)?;
        let moves = if self.names.is_bot(seat) { Vec::new() } else { self.play.moves(seat) };
        let asked = vec![Asked { moves, ..self.question(seat) }];
        let (chance, hands) = (chance.take_drawn(), play.all_hands());
        Ok(Attempt { step: Step { words: Some(words), asked, chance, told, hands }, play })
    }

    pub fn try_expiry(&self, chance: &mut Chance) -> Attempt {
        let mut play = self.play.fork();
        let told = play.expire(chance);
        let asked = self.open_seats().iter().map(|&seat| self.question(seat)).collect();
        let (chance, hands) = (chance.take_drawn(), play.all_hands());
        Attempt { step: Step { words: None, asked, chance, told, hands }, play }
    }

    /// Returns whether the same window is still open.
    pub fn take(&mut self, attempt: Attempt) -> bool {
        let (mover, window) = (attempt.mover(), attempt.play.window());
        let clock_id = |window: &Option<Window>| Some(window.as_ref()?.clock()?.0);
        let same = mover.is_some()
            && clock_id(&window).is_some_and(|id| Some(id) == clock_id(&self.window));
        self.steps += 1;
        for seat in self.names.seats() {
            if !same || mover == Some(seat) || !self.open_seats().contains(&seat) {
                self.asked[seat] = (self.steps, Instant::now());
            }
        }
        self.deadline = self.deadline.filter(|_| same);
        self.told.extend(attempt.step.told);
        (self.play, self.window) = (attempt.play, window);
        same
    }

    pub fn open_seats(&self) -> &[Seat] {
        self.window.as_ref().map_or(&[], Window::seats)
    }

    pub fn prompt_id(&self, seat: Seat) -> Option<u64> {
        let id = self.record.id as u64 * PROMPTS_IN_A_GAME + self.asked[seat].0 as u64;
        self.open_seats().contains(&seat).then_some(id)
    }

    pub fn prompt(&self, seat: Seat) -> Option<Prompt> {
        let id = self.prompt_id(seat).filter(|_| !self.record.seats[seat].resigned)?;
        Some(Prompt { id, moves: self.play.moves(seat) })
    }

    pub fn clock(&self) -> Option<Clock> {
        Some(Clock { lasts: self.window.as_ref()?.clock()?.1, ends: self.deadline })
    }

    pub fn view(&self, viewer: Viewer) -> Json {
        self.play.view(viewer)
    }

    /// What `seat` knows now, or would know after `attempt`.
    pub fn known(&self, seat: Seat, attempt: Option<&Attempt>) -> SeatKnowledge {
        let play = attempt.map_or(&self.play, |attempt| &attempt.play);
        let told = self.told.iter().chain(attempt.iter().flat_map(|attempt| &attempt.step.told));
        SeatKnowledge::new(seat, &self.names, play.view(Viewer::Seat(seat)), told, play.moves(seat))
    }

    fn question(&self, seat: Seat) -> Asked {
        let millis = self.asked[seat].1.elapsed().as_millis() as u64;
        Asked { seat, view: self.view(Viewer::Seat(seat)), moves: Vec::new(), millis }
    }
}

/// Whether a step tells again all that it told when it was stored. It may have gained fields since.
fn retells(again: &Step, stored: &Step) -> bool {
    use serde_json::Value;
    fn covers(new: &Value, old: &Value) -> bool {
        match (new, old) {
            (Value::Object(new), Value::Object(old)) => {
                old.iter().all(|(key, old)| new.get(key).is_some_and(|new| covers(new, old)))
            }
            (Value::Array(new), Value::Array(old)) => {
                new.len() == old.len() && new.iter().zip(old).all(|(new, old)| covers(new, old))
            }
            _ => new == old,
        }
    }
    let value = |step: &Step| serde_json::to_value(&step.told).unwrap_or_default();
    again.chance == stored.chance
        && (again.told == stored.told || covers(&value(again), &value(stored)))
}
