//! Reads a finished game back from its stored steps, on the coach's threads. A very long game is
//! read a page at a time, so that a recap's time and memory stay bounded.

use std::collections::VecDeque;
use std::ops::Range;

use rand::SeedableRng;

use crate::engine::{Json, Names, Refusal, Rng, Seat, Viewer, list};
use crate::erased::{Judgement, SeatKnowledge};
use crate::store::{Asked, Record, Step, Store, TravelerId};
use crate::table::Tables;
use crate::term::Album;
use crate::visit::command::{Game, Past};
use crate::visit::pages::{Recap, Stop};

/// Steps to a page: more than a whole game usually has.
const PAGE: usize = 2000;

/// One of the traveler's own finished games, with each decision weighed if `judged`.
pub async fn read(
    tables: &Tables,
    traveler: TravelerId,
    past: Past,
    judged: bool,
) -> Result<Recap, Refusal> {
    let (record, seat) = find(&tables.store, traveler, past).await?;
    let entry = crate::catalog::find(&record.game, tables.games)?;
    if entry.rules.study(&record.options).is_some_and(|study| study.blinds(seat)) {
        return Err(Refusal::forbidden("That game was a study, and is not shown again."));
    }
    if judged {
        entry.rules.prepare();
        tables.wait_for_bot(entry, entry.usual_bot().name).await;
    }
    let mut reader = Reader {
        entry,
        seat,
        names: record.names().seen_from(Some(seat)),
        judged,
        wanted: past.page * PAGE..(past.page + 1) * PAGE,
        waiting: VecDeque::new(),
        number: 0,
        heard: Vec::new(),
        hands: Vec::new(),
        stops: Vec::new(),
    };
    loop {
        if reader.waiting.is_empty() {
            reader.waiting = tables.store.steps(record.id, reader.number).await?.into();
        }
        if reader.waiting.is_empty() || reader.number == reader.wanted.end {
            return reader.finish(&record, tables.album(entry, &record.options).await?);
        }
        reader = tables.coach(move || reader.read_some().map(|()| reader)).await?;
    }
}

async fn find(store: &Store, traveler: TravelerId, past: Past) -> Result<(Record, Seat), Refusal> {
    let none = || Refusal::unknown("You have not finished a game yet. Start one with play.");
    let id = match past.number {
        Some(number) => number,
        None => store.history(traveler, 20).await?.first().ok_or_else(none)?.id,
    };
    let record = store.outline(id).await?.filter(|record| record.ended.is_some());
    let seat = record.as_ref().and_then(|record| record.seat_of(traveler));
    record.zip(seat).ok_or_else(Past::not_in_history)
}

struct Reader {
    entry: Game,
    seat: Seat,
    names: Names,
    judged: bool,
    /// The numbers of the steps on the page.
    wanted: Range<usize>,
    /// Steps that have been fetched, and the number of the first.
    waiting: VecDeque<Step>,
    number: usize,
    /// For a review, every event that the seat has been told so far.
    heard: Vec<Json>,
    /// Every hand face up, after the last step.
    hands: Vec<String>,
    stops: Vec<Stop>,
}

impl Reader {
    /// Stops after each decision that it judges, so that others' hints get in between.
    fn read_some(&mut self) -> Result<(), Refusal> {
        while self.number < self.wanted.end
            && let Some(step) = self.waiting.pop_front()
        {
            let stop = self.read(step)?;
            let was_judged = stop.as_ref().is_some_and(|stop| stop.judgement.is_some());
            self.stops.extend(stop);
            if was_judged {
                break;
            }
        }
        Ok(())
    }

    fn read(&mut self, step: Step) -> Result<Option<Stop>, Refusal> {
        let viewer = Viewer::Seat(self.seat);
        let heard = step.told.into_iter().filter(|told| told.audience.includes(viewer));
        let heard = Vec::from_iter(heard.map(|told| told.event));
        let is_own = |asked: &Asked| asked.seat == self.seat && asked.moves.len() > 1;
        let asked = step.asked.into_iter().find(is_own);
        let mut stop = None;
        if self.wanted.contains(&self.number) && (asked.is_some() || !heard.is_empty()) {
            let is_judged =
                |asked: &&Asked| self.judged && self.entry.rules.has_opinion(&asked.view);
            let made = asked.as_ref().filter(is_judged).zip(step.words);
            stop = Some(Stop {
                judgement: made.map(|(asked, made)| self.judge(asked, &made)).transpose()?,
                told: heard.iter().map(|event| self.entry.rules.tell(event, &self.names)).collect(),
                hands: if self.number == 0 { step.hands.clone() } else { self.hands.clone() },
                asked,
            });
        }
        self.heard.extend(heard.into_iter().filter(|_| self.judged));
        (self.hands, self.number) = (step.hands, self.number + 1);
        Ok(stop)
    }

    fn judge(&mut self, asked: &Asked, made: &str) -> Result<Judgement, Refusal> {
        let known = SeatKnowledge {
            seat: self.seat,
            names: self.names.clone(),
            view: asked.view.clone(),
            events: std::mem::take(&mut self.heard),
            moves: asked.moves.clone(),
        };
        let judgement =
            self.entry.rules.judge(&known, made, &mut Rng::seed_from_u64(self.number as u64));
        self.heard = known.events;
        Ok(judgement?)
    }

    fn finish(self, record: &Record, album: Album) -> Result<Recap, Refusal> {
        let Self { entry, names, judged, wanted, waiting, number, hands, mut stops, .. } = self;
        if number == 0 {
            return Err(Refusal::unknown("The host keeps only the result of a game that old."));
        }
        if number <= wanted.start {
            return Err(Refusal::unknown(format!(
                "That game ends on page {}.",
                number.div_ceil(PAGE)
            )));
        }
        let next_page = (!waiting.is_empty()).then_some(wanted.end / PAGE + 1);
        let told = if next_page.is_some() {
            vec!["The game goes on.".into()]
        } else {
            ending(record, &names)
        };
        stops.push(Stop { told, hands, ..Stop::default() });
        Ok(Recap { id: record.id, entry, names, judged, stops, album, next_page })
    }
}

fn ending(record: &Record, names: &Names) -> Vec<String> {
    let resigned = names.seats().filter(|&seat| record.seats[seat].resigned);
    let resigned = resigned.map(|seat| format!("{}.", names.does(seat, "resign")));
    let winners = list(record.winners().into_iter().map(|seat| names.who(seat)), "and");
    resigned.chain([format!("Won by {winners}.")]).collect()
}
