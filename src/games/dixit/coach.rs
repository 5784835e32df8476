//! Hints and reviews. All are estimates, which assume that the others match clues as the master does.

use super::bots::guessing::{best, fits};
use super::bots::listens;
use super::bots::telling::{SampledHands, clue_options};
use super::ear::EVEN;
use super::model::matcher::Matcher;
use super::reveal::FINDING;
use super::rules::Dixit;
use super::view::{Move, Phase, View};
use crate::engine::{Advice, Coach, Knowledge, Names, Rng, Seat, Verdict, percent};

/// About what a seat scores in a round, and how much that varies.
const POINTS_PER_ROUND: f64 = 2.2;
const SPREAD: f64 = 1.3;

/// A card that fits a person's clue better by this much is e times as likely to be theirs.
const TEMPERATURE: f32 = 0.045;
/// The same without the model, when a fit counts the words in common.
const TEMPERATURE_OF_WORDS: f32 = 0.022;
/// A bot chooses a clue that a decoy may fit as well. So the card that fits best is its own about
/// this often, however clear its lead.
const CHANCE_ON_A_BOTS_CLUE: (f32, f32) = (0.54, 0.64);

impl Coach for Dixit {
    const LOSS: &'static str = "a round's 3 points";

    fn has_opinion(view: &View) -> bool {
        !view.phase.is_question()
    }

    fn advise(known: &Knowledge<Self>, names: &Names, rng: &mut Rng) -> Advice<Self> {
        let (view, matcher) = (known.view, known.resources.model.best_matcher());
        let (best, value) = best_with_chance(known, names, rng);
        let (position, chance) = (best.position(), percent(f64::from(value).clamp(0.01, 0.99)));
        let nearest =
            matcher.nearest_text(view.clue.as_deref().unwrap_or_default(), view.card(position));
        let reason = match (&best, nearest) {
            _ if view.topic.is_some() => "The script fixes this card and its clue.".into(),
            (Move::Tell(..), _) => format!(
                "That clue suits card {position}, but might suit a decoy too. \
                 Of masters, some but not all would find it about {chance} of the time."
            ),
            (_, None) => "No card has a word in common with the clue, so this is a guess.".into(),
            (Move::Offer(_), Some(nearest)) => {
                format!(
                    "Card {position} is your likeliest decoy: the clue is close to \"{nearest}\"."
                )
            }
            (_, Some(nearest)) => {
                format!(
                    "Card {position} is about {chance} likely: the clue is close to \"{nearest}\"."
                )
            }
        };
        Advice { best, reason, win: None, win_is_stated: false }
    }

    fn judge(known: &Knowledge<Self>, made: &Move, rng: &mut Rng) -> Verdict<Self> {
        let (view, matcher) = (known.view, known.resources.model.best_matcher());
        let hands = SampledHands::new(known, rng);
        let move_values = move_values(known, matcher, &hands);
        let got = match made {
            Move::Tell(position, clue) if view.topic.is_none() => {
                hands.chance_to_score(clue, view.card(*position), matcher)
            }
            _ => move_values.iter().find(|(mv, _)| mv == made).map_or(0.0, |(_, value)| *value),
        };
        let (best, value) = best(move_values);
        let loss = f64::from(value - got).clamp(0.0, 1.0);
        let best = if loss > 0.0 { best } else { made.clone() };
        Verdict { best, loss, win: chance_to_win(view, known.seat), exact: false }
    }
}

/// The best move, and the chance that a hint states: that the clue scores, or that the card is the
/// teller's.
pub fn best_with_chance(known: &Knowledge<Dixit>, names: &Names, rng: &mut Rng) -> (Move, f32) {
    let (view, matcher) = (known.view, known.resources.model.best_matcher());
    if view.phase == Phase::Vote {
        let chances = chances_to_find(known, matcher);
        let (cards, (best, chance)) = (chances.len(), best(chances));
        let (least, most) = CHANCE_ON_A_BOTS_CLUE;
        return match &names.occupants()[view.teller] {
            teller if listens(teller) && cards > 1 => (best, chance.clamp(least, most)),
            // The clue of `random` has nothing to do with its card.
            teller if teller.is_bot() => (best, 1.0 / cards as f32),
            _ => (best, chance),
        };
    }
    let (best, value) = best(move_values(known, matcher, &SampledHands::new(known, rng)));
    let Move::Tell(position, clue) = &best else { return (best, value) };
    // The best of many clues was lucky in its deals, so it is tried again on new ones.
    let chance = SampledHands::new(known, rng).chance_to_score(clue, view.card(*position), matcher);
    (best, chance)
}

fn chances_to_find(known: &Knowledge<Dixit>, matcher: &Matcher) -> Vec<(Move, f32)> {
    let temperature = if matcher.knows_meanings() { TEMPERATURE } else { TEMPERATURE_OF_WORDS };
    let (fits, odds) = (fits(known, matcher, EVEN), |fit: f32| (fit / temperature).exp());
    let all: f32 = fits.iter().map(|(_, fit)| odds(*fit)).sum();
    fits.into_iter().map(|(mv, fit)| (mv, odds(fit) / all)).collect()
}

/// What each move can expect, as a share of the three points for a good clue or a find.
fn move_values(
    known: &Knowledge<Dixit>,
    matcher: &Matcher,
    hands: &SampledHands,
) -> Vec<(Move, f32)> {
    let view = known.view;
    match view.phase {
        _ if view.topic.is_some() => known.moves.iter().map(|mv| (mv.clone(), 0.0)).collect(),
        Phase::Tell => clue_options(known, matcher, hands),
        Phase::Offer => {
            let clue = view.clue.as_deref().unwrap_or_default();
            let value = |fit| hands.expected_votes(clue, fit, matcher) / FINDING as f32;
            fits(known, matcher, EVEN).into_iter().map(|(mv, fit)| (mv, value(fit))).collect()
        }
        _ => chances_to_find(known, matcher),
    }
}

/// From the scores alone: a lead counts for more, the fewer rounds are left.
fn chance_to_win(view: &View, seat: Seat) -> f64 {
    let lead = view.scores.iter().copied().max().unwrap_or(0);
    let to_goal =
        view.goal.map_or(f64::MAX, |goal| f64::from(goal.saturating_sub(lead)) / POINTS_PER_ROUND);
    let rounds = to_goal.min((view.last_round + 1 - view.round) as f64).max(1.0);
    let weight = |&score: &u32| (-f64::from(lead - score) / (SPREAD * rounds.sqrt())).exp();
    weight(&view.scores[seat]) / view.scores.iter().map(weight).sum::<f64>()
}
