//! A finished game, read back from its stored steps for one seat to go through.

use rand::SeedableRng;
use serde_json::{Value, json};

use super::pages::Page;
use crate::engine::{Illegal, Json, Names, Rng, Seat, Told, Viewer, count_of, list, percent};
use crate::erased::{GameEntry, Judgement, SeatKnowledge};
use crate::store::{Asked, GameId, Record};
use crate::table::Tables;

/// A smaller loss than this would be shown as none.
const NOTICEABLE: f64 = 0.000_05;

pub struct Recap {
    pub id: GameId,
    pub entry: &'static GameEntry,
    pub names: Names,
    pub judged: bool,
    pub stops: Vec<Stop>,
}

#[derive(Default)]
pub struct Stop {
    /// What the seat was told.
    pub told: Vec<String>,
    /// Every hand face up, as they were when the move was made.
    pub hands: Vec<String>,
    /// The question, where the move was this seat's own choice.
    pub asked: Option<Asked>,
    pub judgement: Option<Judgement>,
}

impl Recap {
    pub async fn of(
        tables: &Tables,
        record: Record,
        seat: Seat,
        judged: bool,
    ) -> Result<Self, Illegal> {
        let entry = crate::catalog::find(&record.game, tables.games)?;
        entry.rules.prepare();
        let names = record.names().seen_from(Some(seat));
        let (mut stops, mut so_far) = (Vec::new(), Vec::<&Told<Json>>::new());
        for (number, step) in record.steps.iter().enumerate() {
            let asked = step.asked.iter().find(|asked| asked.seat == seat && asked.moves.len() > 1);
            let mut judgement = None;
            if let Some((asked, made)) = asked.cloned().zip(step.words.clone()).filter(|_| judged) {
                let known = SeatKnowledge::new(
                    seat,
                    &names,
                    asked.view,
                    so_far.iter().copied(),
                    asked.moves,
                );
                let mut rng = Rng::seed_from_u64(number as u64);
                // One decision at a time, so that a long review lets others' hints in between.
                judgement =
                    Some(tables.coach(move || entry.rules.judge(&known, &made, &mut rng)).await?);
            }
            so_far.extend(&step.told);
            let heard = step.told.iter().filter(|told| told.audience.includes(Viewer::Seat(seat)));
            let told: Vec<String> =
                heard.map(|told| entry.rules.tell(&told.event, &names)).collect();
            if !told.is_empty() || asked.is_some() {
                let hands = record.steps[number.saturating_sub(1)].hands.clone();
                stops.push(Stop { told, hands, asked: asked.cloned(), judgement });
            }
        }
        let resigned = names.seats().filter(|&seat| record.seats[seat].resigned);
        let mut told: Vec<String> =
            resigned.map(|seat| format!("{}.", names.does(seat, "resign"))).collect();
        told.push(format!(
            "Won by {}.",
            list(record.winners().into_iter().map(|w| names.who(w)), "and")
        ));
        let hands = record.steps.last().map(|step| step.hands.clone()).unwrap_or_default();
        stops.push(Stop { told, hands, ..Stop::default() });
        Ok(Self { id: record.id, entry, names, judged, stops })
    }

    /// Each decision, and the number of its stop.
    pub fn decisions(&self) -> impl Iterator<Item = (usize, &Judgement)> {
        self.stops.iter().enumerate().filter_map(|(at, stop)| Some((at, stop.judgement.as_ref()?)))
    }

    /// At most three mistakes, the worst first.
    pub fn costliest(&self) -> Vec<(usize, &Judgement)> {
        let mut mistakes: Vec<_> = self.decisions().filter(|(_, j)| j.loss >= NOTICEABLE).collect();
        mistakes.sort_by(|a, b| b.1.loss.total_cmp(&a.1.loss));
        mistakes.truncate(3);
        mistakes
    }

    pub fn title(&self) -> String {
        format!(
            "{} of game {}: {}",
            if self.judged { "Review" } else { "Replay" },
            self.id,
            self.entry.title
        )
    }

    pub fn summary(&self) -> String {
        let all = self.decisions().count();
        let best = self.decisions().filter(|(_, judgement)| judgement.loss < NOTICEABLE).count();
        let figures = match self.decisions().filter(|(_, judgement)| judgement.exact).count() {
            _ if all == 0 => return "You had no decision to make.".into(),
            0 => "The figures are estimates.",
            exact if exact == all => "The figures are exact.",
            _ => "Figures are exact unless marked as estimates.",
        };
        format!(
            "{best} of {} as good as any. {figures}",
            count_of(all as i64, "decision", "decisions")
        )
    }

    pub fn verdict(&self, judgement: &Judgement) -> String {
        let Judgement { made, best, loss, win, exact } = judgement;
        let (about, how) = if *exact { ("", "exact") } else { ("about ", "estimate") };
        let verdict = match *loss < NOTICEABLE {
            true => "as good as any".into(),
            false => {
                format!("best was {best}. It cost {about}{} of {}", cost(*loss), self.entry.loss)
            }
        };
        format!("You chose {made}: {verdict}. You stood at {} ({how}).", percent(*win))
    }

    pub fn page(&self) -> Page {
        let page = Page::new(self.title(), self.data());
        if self.judged {
            let line = |(at, judgement): (usize, &Judgement)| {
                format!("Step {}. {}", at + 1, self.verdict(judgement))
            };
            return page
                .section("", [self.summary()])
                .section("Costliest", self.costliest().into_iter().map(line))
                .section("Every decision", self.decisions().map(line));
        }
        let mut shown: &[String] = &[];
        let lines = self.stops.iter().zip(1..).flat_map(|(stop, number)| {
            let changed = std::mem::replace(&mut shown, &stop.hands) != stop.hands;
            let hands = changed.then(|| format!("Face up: {}", stop.hands.join("; ")));
            hands.into_iter().chain([format!("Step {number}. {}", stop.told.join(" "))])
        });
        page.section("", lines)
    }

    fn data(&self) -> Value {
        let step = |stop: &Stop| json!({ "told": stop.told, "hands": stop.hands });
        json!({ "number": self.id, "game": self.entry.name, "steps": Vec::from_iter(self.stops.iter().map(step)) })
    }
}

/// A loss as a percentage, finely enough that a small one does not read as none.
pub fn cost(loss: f64) -> String {
    format!("{:.*}%", if loss < 0.01 { 2 } else { 1 }, loss * 100.0)
}
