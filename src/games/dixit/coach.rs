//! Hints and reviews. All are estimates: they take the others to hear a clue as the master does.

use super::bots::teller::{Listeners, tales};
use super::bots::{best, fits};
use super::model::{Ear, best_ear};
use super::reveal::FINDING;
use super::rules::Dixit;
use super::view::{Move, Phase, View};
use crate::engine::{Advice, Coach, Knowledge, Names, Rng, Seat, Verdict, percent};

/// About what a seat scores in a round, and how far that strays.
const PACE: f64 = 2.2;
const SPREAD: f64 = 1.1;

impl Coach for Dixit {
    const LOSS: &'static str = "a round's 3 points";

    fn advise(known: &Knowledge<Self>, _: &Names, rng: &mut Rng) -> Advice<Self> {
        let (view, ear) = (known.view, best_ear());
        let (best, worth) = best(worths(known, ear, &Listeners::imagine(known, rng)));
        let (position, chance) = (best.position(), percent(f64::from(worth).clamp(0.01, 0.99)));
        let link = ear.link(view.clue.as_deref().unwrap_or_default(), view.card(position));
        let reason = match (&best, link) {
            _ if view.topic.is_some() => "The script fixes this card and its clue.".into(),
            (Move::Tell(..), _) => format!(
                "That clue suits card {position}, but might suit a decoy too. \
                 Some but not all will find it about {chance} of the time."
            ),
            (_, None) => "No card has a word in common with the clue, so this is a guess.".into(),
            (Move::Offer(_), Some(link)) => {
                format!("Card {position} is your likeliest decoy: the clue is close to \"{link}\".")
            }
            (Move::Vote(_), Some(link)) => {
                format!(
                    "Card {position} is about {chance} likely: the clue is close to \"{link}\"."
                )
            }
        };
        Advice { best, reason, win: None }
    }

    fn judge(known: &Knowledge<Self>, made: &Move, rng: &mut Rng) -> Verdict<Self> {
        let (view, ear, listeners) = (known.view, best_ear(), Listeners::imagine(known, rng));
        let worths = worths(known, ear, &listeners);
        let got = match made {
            Move::Tell(position, clue) if view.topic.is_none() => {
                listeners.split_by(clue, ear.fit(clue, view.card(*position)), ear)
            }
            _ => worths.iter().find(|(mv, _)| mv == made).map_or(0.0, |(_, worth)| *worth),
        };
        let (best, worth) = best(worths);
        let loss = f64::from(worth - got).clamp(0.0, 1.0);
        let best = if loss > 0.0 { best } else { made.clone() };
        Verdict { best, loss, win: chance_to_win(view, known.seat), exact: false }
    }
}

/// What each move can expect, as a share of the three points for a good clue or a find.
fn worths(known: &Knowledge<Dixit>, ear: &Ear, listeners: &Listeners) -> Vec<(Move, f32)> {
    let view = known.view;
    match view.phase {
        _ if view.topic.is_some() => known.moves.iter().map(|mv| (mv.clone(), 0.0)).collect(),
        Phase::Tell => tales(known, ear, listeners),
        Phase::Offer => {
            let clue = view.clue.as_deref().unwrap_or_default();
            let worth = |fit| listeners.fooled_by(clue, fit, ear) / FINDING as f32;
            fits(known, ear).into_iter().map(|(mv, fit)| (mv, worth(fit))).collect()
        }
        Phase::Vote | Phase::Reveal => {
            let fits = fits(known, ear);
            let all: f32 = fits.iter().map(|(_, fit)| Ear::appeal(*fit)).sum();
            fits.into_iter().map(|(mv, fit)| (mv, Ear::appeal(fit) / all)).collect()
        }
    }
}

/// From the scores alone: a lead counts for more, the fewer rounds are left.
fn chance_to_win(view: &View, seat: Seat) -> f64 {
    let lead = view.scores.iter().copied().max().unwrap_or(0);
    let to_goal = view.goal.map_or(f64::MAX, |goal| f64::from(goal.saturating_sub(lead)) / PACE);
    let rounds = to_goal.min((view.last_round + 1 - view.round) as f64).max(1.0);
    let weight = |&score: &u32| (-f64::from(lead - score) / (SPREAD * rounds.sqrt())).exp();
    weight(&view.scores[seat]) / view.scores.iter().map(weight).sum::<f64>()
}
