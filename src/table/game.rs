//! The state of one game. A step is first tried on a copy, then stored, and only then taken.

use std::sync::Arc;

use tokio::time::Instant;

use super::update::{Prompt, StepView};
use crate::engine::{Chance, Illegal, Json, Names, Seat, Study, Terms, Told, Viewer, Window};
use crate::erased::{AnyGame, GameEntry, SeatKnowledge};
use crate::store::{Asked, Record, Step, TravelerId};

/// A prompt's id is its game's times this, plus its step.
const PROMPTS_IN_A_GAME: u64 = 10_000;

pub struct Match {
    pub entry: &'static GameEntry,
    /// Without its steps.
    pub record: Record,
    pub names: Names,
    pub terms: Terms,
    pub study: Option<Study>,
    pub window: Option<Window>,
    state: Box<dyn AnyGame>,
    /// Every event so far. Shared, so that a bot's thread can sift it for itself.
    told: Arc<Vec<Told<Json>>>,
    /// For each step, the deal included, where in `told` its events begin.
    step_starts: Vec<usize>,
    /// By seat: the last question that it was asked.
    asked: Vec<Question>,
    /// By seat: it has had a turn, whoever made the move.
    moved: Vec<bool>,
}

#[derive(Clone, Copy)]
struct Question {
    /// How many steps had been taken.
    step: usize,
    /// When it was first shown, or until then when it was asked.
    since: Instant,
    is_shown: bool,
}

impl Question {
    fn after(step: usize) -> Self {
        Self { step, since: Instant::now(), is_shown: false }
    }
}

/// A step that has been tried.
pub struct Attempt {
    pub step: Step,
    pub state: Box<dyn AnyGame>,
}

impl Match {
    pub fn deal(
        entry: &'static GameEntry,
        record: Record,
        terms: Terms,
        chance: &mut Chance,
    ) -> Result<(Self, Step), Illegal> {
        let names = record.names();
        let (state, told) = entry.rules.start(&record.options, &names, chance)?;
        let (chance, hands) = (chance.take_drawn(), state.all_hands());
        let step = Step { chance, told: told.clone(), hands, ..Step::default() };
        let game = Self {
            entry,
            study: entry.rules.study(&record.options),
            window: state.window(),
            asked: vec![Question::after(1); record.seats.len()],
            moved: vec![false; record.seats.len()],
            record,
            names,
            terms,
            state,
            told: Arc::new(told),
            step_starts: vec![0],
        };
        let waiting = game.waiting_in(&*game.state);
        Ok((game, Step { waiting, ..step }))
    }

    /// Deals a stored game again. This and [`Match::replay`] fail if today's rules do not give what
    /// was told then.
    pub fn redeal(entry: &'static GameEntry, record: Record, deal: &Step) -> Result<Self, Illegal> {
        let terms = entry.rules.terms(&record.options, &record.names().occupants())?;
        let (game, dealt) = Self::deal(entry, record, terms, &mut chance_of(deal))?;
        check_retold(&dealt.told, &dealt.chance, deal).map(|()| game)
    }

    /// Takes a stored step again. No copy and no view is made, since nothing will be stored.
    pub fn replay(&mut self, stored: &Step) -> Result<(), Illegal> {
        let mut chance = chance_of(stored);
        let told = match stored.words.as_ref().zip(mover_of(stored)) {
            Some((words, seat)) => self.state.apply(seat, words, &mut chance)?,
            None => self.state.expire(&mut chance),
        };
        check_retold(&told, &chance.take_drawn(), stored)?;
        self.advance(mover_of(stored), told);
        self.window.as_ref().map(drop).ok_or_else(|| Illegal::new("the game now ends earlier"))
    }

    pub fn try_move(
        &self,
        seat: Seat,
        words: &str,
        chance: &mut Chance,
    ) -> Result<Attempt, Illegal> {
        let words = self.entry.rules.spell(words, &self.names.seen_from(Some(seat)))?;
        let mut state = self.state.fork();
        let told = state.apply(seat, &words, chance)?;
        let moves = if self.names.is_bot(seat) { Vec::new() } else { self.state.moves(seat) };
        let asked = vec![Asked { moves, ..self.question(seat) }];
        let (chance, hands) = (chance.take_drawn(), state.all_hands());
        let waiting = self.waiting_in(&*state);
        Ok(Attempt {
            step: Step { words: Some(words), asked, chance, told, hands, waiting },
            state,
        })
    }

    pub fn try_expiry(&self, chance: &mut Chance) -> Attempt {
        let mut state = self.state.fork();
        let told = state.expire(chance);
        let asked = self.open_seats().iter().map(|&seat| self.question(seat)).collect();
        let (chance, hands) = (chance.take_drawn(), state.all_hands());
        let waiting = self.waiting_in(&*state);
        Attempt { step: Step { words: None, asked, chance, told, hands, waiting }, state }
    }

    /// For [`Step::waiting`].
    fn waiting_in(&self, state: &dyn AnyGame) -> Vec<Seat> {
        StepView::waited_for(state.window().filter(|_| self.is_among_people()).as_ref())
    }

    /// A seat has been shown this many steps. Its answer is timed from when it first saw the question.
    pub fn note_shown(&mut self, seat: Seat, steps: usize) {
        let question = &mut self.asked[seat];
        if !question.is_shown && question.step <= steps {
            (question.since, question.is_shown) = (Instant::now(), true);
        }
    }

    /// Returns whether the same window is still open.
    pub fn take(&mut self, attempt: Attempt) -> bool {
        self.state = attempt.state;
        self.advance(mover_of(&attempt.step), attempt.step.told)
    }

    fn advance(&mut self, mover: Option<Seat>, told: Vec<Told<Json>>) -> bool {
        let window = self.state.window();
        let [id, id_before] = [&window, &self.window].map(|window| window.as_ref()?.id());
        let same = mover.is_some() && id.is_some() && id == id_before;
        self.step_starts.push(self.told.len());
        Arc::make_mut(&mut self.told).extend(told);
        for seat in self.names.seats() {
            self.moved[seat] |= self.spends_turn_of(seat, mover);
            if !same || mover == Some(seat) || !self.open_seats().contains(&seat) {
                self.asked[seat] = Question::after(self.steps());
            }
        }
        self.window = window;
        same
    }

    /// Whether the next step is the seat's move, or the end of the time that it was given for one.
    pub fn spends_turn_of(&self, seat: Seat, mover: Option<Seat>) -> bool {
        match (mover, &self.window) {
            (Some(mover), _) => mover == seat,
            (None, Some(Window::Together { seats, .. })) => seats.contains(&seat),
            (None, _) => false,
        }
    }

    pub fn has_moved(&self, seat: Seat) -> bool {
        self.moved[seat]
    }

    /// How many have been taken, the deal included.
    pub fn steps(&self) -> usize {
        self.step_starts.len()
    }

    /// The events of one step. The deal is step 0.
    pub fn told_in(&self, step: usize) -> &[Told<Json>] {
        let since = self.told_since(step);
        &since[..since.len() - self.told_since(step + 1).len()]
    }

    /// The events of this step, and of all after it.
    pub fn told_since(&self, step: usize) -> &[Told<Json>] {
        self.step_starts.get(step).map_or(&[], |&start| &self.told[start..])
    }

    /// The seat that a traveler has, unless they have resigned it.
    pub fn playing_seat(&self, traveler: TravelerId) -> Option<Seat> {
        self.record.seat_of(traveler).filter(|&seat| !self.record.seats[seat].resigned)
    }

    /// The people who have not resigned.
    pub fn players(&self) -> impl Iterator<Item = (Seat, TravelerId)> {
        let seats = self.record.seats.iter().enumerate().filter(|(_, seat)| !seat.resigned);
        seats.filter_map(|(number, seat)| Some((number, seat.traveler?)))
    }

    /// Whether more than one person was dealt in.
    pub fn is_among_people(&self) -> bool {
        self.record.seats.iter().filter(|seat| seat.bot.is_none()).count() > 1
    }

    pub fn open_seats(&self) -> &[Seat] {
        self.window.as_ref().map_or(&[], Window::seats)
    }

    pub fn prompt_id(&self, seat: Seat) -> Option<u64> {
        let id = self.record.id as u64 * PROMPTS_IN_A_GAME + self.asked[seat].step as u64;
        self.open_seats().contains(&seat).then_some(id)
    }

    pub fn prompt(&self, seat: Seat) -> Option<Prompt> {
        let id = self.prompt_id(seat).filter(|_| !self.record.seats[seat].resigned)?;
        Some(Prompt { id, moves: self.state.moves(seat) })
    }

    pub fn view(&self, viewer: Viewer) -> Json {
        self.state.view(viewer)
    }

    /// What `seat` knows now, to be put together on another thread: that reads every event.
    pub fn knowledge(&self, seat: Seat) -> impl FnOnce() -> SeatKnowledge + Send + use<> {
        let (view, moves) = (self.view(Viewer::Seat(seat)), self.state.moves(seat));
        let (names, told) = (self.names.clone(), self.told.clone());
        move || SeatKnowledge::new(seat, &names, view, told.iter(), moves)
    }

    pub fn knowledge_after(&self, seat: Seat, attempt: &Attempt) -> SeatKnowledge {
        let (view, moves) = (attempt.state.view(Viewer::Seat(seat)), attempt.state.moves(seat));
        let told = self.told.iter().chain(&attempt.step.told);
        SeatKnowledge::new(seat, &self.names, view, told, moves)
    }

    fn question(&self, seat: Seat) -> Asked {
        let millis = self.asked[seat].since.elapsed().as_millis() as u64;
        Asked { seat, view: self.view(Viewer::Seat(seat)), moves: Vec::new(), millis, by: None }
    }
}

/// `None` for the deal, and for a clock running out.
pub fn mover_of(step: &Step) -> Option<Seat> {
    step.words.as_ref().and(step.asked.first()).map(|asked| asked.seat)
}

fn chance_of(step: &Step) -> Chance {
    Chance::scripted(step.chance.iter().copied())
}

/// A step must tell again all that it told when it was stored. Events may have gained fields since.
fn check_retold(told: &[Told<Json>], chance: &[u32], stored: &Step) -> Result<(), Illegal> {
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
    let value = |told: &[Told<Json>]| serde_json::to_value(told).unwrap_or_default();
    let same_events = told == stored.told || covers(&value(told), &value(&stored.told));
    match chance == stored.chance && same_events {
        true => Ok(()),
        false => Err(Illegal::new("the rules no longer give what was stored")),
    }
}
