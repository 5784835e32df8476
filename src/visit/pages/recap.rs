//! A finished game, for one seat to go through: a replay, or with each decision judged a review.

use serde_json::{Value, json};

use super::Page;
use crate::engine::{Names, count_of, percent};
use crate::erased::{GameEntry, Judgement};
use crate::store::{Asked, GameId};
use crate::term::Album;

/// A smaller loss than this would be shown as none.
const NOTICEABLE: f64 = 0.000_05;

pub struct Recap {
    pub id: GameId,
    pub entry: &'static GameEntry,
    pub names: Names,
    pub judged: bool,
    pub stops: Vec<Stop>,
    pub album: Album,
    /// Of a very long game, the page that follows this one, counted from 1.
    pub next_page: Option<usize>,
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
                .section("Every decision", self.decisions().map(line))
                .section("", self.sequel());
        }
        let mut shown: &[String] = &[];
        let lines = self.stops.iter().zip(1..).flat_map(|(stop, number)| {
            let changed = std::mem::replace(&mut shown, &stop.hands) != stop.hands;
            let hands = changed.then(|| format!("Face up: {}", stop.hands.join("; ")));
            hands.into_iter().chain([format!("Step {number}. {}", stop.told.join(" "))])
        });
        page.section("", lines).section("", self.sequel())
    }

    /// How to go on to the next page, if there is one.
    pub fn sequel(&self) -> Option<String> {
        let word = if self.judged { "review" } else { "replay" };
        Some(format!("The game goes on: {word} {} {}", self.id, self.next_page?))
    }

    fn data(&self) -> Value {
        let step = |stop: &Stop| json!({ "told": stop.told, "hands": stop.hands });
        json!({ "number": self.id, "game": self.entry.name, "next_page": self.next_page, "steps": Vec::from_iter(self.stops.iter().map(step)) })
    }
}

/// A loss as a percentage, finely enough that a small one does not read as none.
pub fn cost(loss: f64) -> String {
    format!("{:.*}%", if loss < 0.01 { 2 } else { 1 }, loss * 100.0)
}
