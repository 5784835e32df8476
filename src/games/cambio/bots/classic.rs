//! Determinized minimax: deals the unseen cards evenly at random, searches each deal with
//! alpha-beta, and plays the move that does best over all of them.
//!
//! A plain search would act as if it knew its deal: it would never peek, and would call whenever a
//! deal looked good. So here a card counts at its average until somebody has seen it, and a player
//! within the search is offered only moves that make sense by what it has seen.

use super::deal::{Deal, DealtCard, Step, chance, with_edge};
use super::discount;
use super::heuristics::Heuristics;
use super::margin;
use super::memory::Memory;
use super::playout;
use super::sampler::Sampler;
use super::strategy::{Strategy, unrated};
use crate::engine::{Knowledge, OptionKind, OptionSpec, Rng, Seat, Settings};
use crate::games::cambio::rules::Cambio;
use crate::games::cambio::view::{Phase, Rating};

const DEALS: u32 = 64;
const DEPTH: u32 = 10;
/// A match has thirty times the moves, and a deeper search plays it no better.
const MATCH_DEPTH: u32 = 4;
/// The work of one move: the positions visited, each counted once for every card in the hands.
const BUDGET: usize = 1_000_000;
/// How much better than the heuristics' move another must rate. A smaller gap may be sampling
/// noise.
const CLEAR_MARGIN: f32 = 0.04;
/// See [`with_edge`].
const EDGE: f32 = 0.06;

/// The standard deviation, in points, by which a lead may still move while play goes on.
const FUTURE_DEVIATION: f32 = 6.0;

pub const KNOBS: &[OptionSpec] = &[
    OptionSpec {
        key: "deals",
        label: "Deals",
        kind: OptionKind::Number { min: 1, max: 1024, default: DEALS, step: 1 },
        about: "Deals of the unseen cards",
    },
    OptionSpec {
        key: "depth",
        label: "Search depth",
        kind: OptionKind::Number { min: 0, max: DEPTH, default: DEPTH, step: 1 },
        about: "Plies searched; 0 for rules of thumb alone",
    },
];

#[derive(Clone, Copy)]
pub struct Classic {
    pub deals: u32,
    pub depth: u32,
}

impl Classic {
    pub const USUAL: Self = Self { deals: DEALS, depth: DEPTH };

    pub fn new(knobs: &Settings) -> Self {
        Self {
            deals: knobs.number("deals").unwrap_or(DEALS),
            depth: knobs.number("depth").unwrap_or(DEPTH),
        }
    }
}

impl Strategy for Classic {
    fn recall(&self, known: &Knowledge<Cambio>) -> Memory {
        Memory::inferring(known, discount::apply)
    }

    fn rate(&self, known: &Knowledge<Cambio>, memory: &Memory, rng: &mut Rng) -> Vec<Rating> {
        let sampler = Sampler::new(known, memory);
        let moves = sampler.candidates();
        let mut ratings = unrated(moves[0]);
        if moves.len() == 1 {
            return ratings;
        }
        let mut decks = vec![Vec::new(); self.deals as usize];
        let deals: Vec<Deal> = decks.iter_mut().map(|deck| sampler.deal(deck, rng)).collect();
        let mut search = Search { me: known.seat, budget: BUDGET };
        // Deeper by two plies at a time, for as long as the budget lasts.
        let deepest = if memory.is_match { self.depth.min(MATCH_DEPTH) } else { self.depth };
        for depth in (1..=deepest).filter(|depth| depth % 2 == deepest % 2) {
            let rate = |&mv| {
                let step = sampler.step(mv);
                let wins = deals.iter().map(|deal| search.after(deal, step, depth, 0.0, 1.0));
                let win = wins.sum::<Option<f32>>()? / self.deals as f32;
                Some(Rating {
                    mv,
                    win: Some(if step == Step::Call { win } else { with_edge(win, EDGE) }),
                })
            };
            let Some(deeper) = moves.iter().map(rate).collect() else { break };
            ratings = deeper;
        }
        let merit = |rating: &Rating| {
            rating.win.unwrap_or(0.0) + if rating.mv == moves[0] { CLEAR_MARGIN } else { 0.0 }
        };
        ratings.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        if let Some(tally) = &known.view.tally {
            for win in ratings.iter_mut().filter_map(|rating| rating.win.as_mut()) {
                *win = margin::chance_of_match(tally, known.seat, *win);
            }
        }
        ratings
    }
}

/// All the others are taken to play against `me`.
struct Search {
    me: Seat,
    budget: usize,
}

impl Search {
    /// The chance of winning after `step`, which in a match is [`margin::as_merit`], or `None` if the budget runs out.
    fn after(
        &mut self,
        deal: &Deal,
        step: Step,
        depth: u32,
        mut alpha: f32,
        mut beta: f32,
    ) -> Option<f32> {
        self.budget = self.budget.checked_sub(deal.used)?;
        let mut deal = *deal;
        playout::play(&mut deal, step);
        // A ply is a whole turn, so that a move with a power is searched as far as one without.
        let depth = depth - u32::from(deal.phase == deal.first_phase());
        if depth == 0 || deal.phase == Phase::Over {
            return Some(self.score(&deal));
        }
        let is_mine = deal.actor == self.me;
        let (first, second) = Heuristics { deal: &deal }.sensible_steps();
        for step in std::iter::once(first).chain(second) {
            let win = self.after(&deal, step, depth, alpha, beta)?;
            if is_mine {
                alpha = alpha.max(win)
            } else {
                beta = beta.min(win)
            }
            if alpha >= beta {
                break;
            }
        }
        Some(if is_mine { alpha } else { beta })
    }

    fn score(&self, deal: &Deal) -> f32 {
        let is_seen = |owner, dealt: &DealtCard| {
            dealt.seen_by.include(owner) || dealt.seen_by.include(self.me)
        };
        let unseen = deal.held().filter(|(_, owner, dealt)| !is_seen(*owner, dealt)).count();
        let variance = 1.0 + 20.0 * unseen as f32 / deal.seats as f32;
        let future = if deal.phase == Phase::Over { 0.0 } else { FUTURE_DEVIATION };
        let totals = deal
            .totals(|owner, dealt| if is_seen(owner, dealt) { dealt.points } else { dealt.guess });
        let wins = |seat| chance(deal.lead(seat, &totals), (variance + future * future).sqrt());
        let Some(penalty) = deal.penalty else { return wins(self.me) };
        let mut scored = totals;
        if let Some(caller) = deal.caller {
            scored[caller] = margin::score_of_call(totals[caller], wins(caller), penalty);
        }
        margin::as_merit(margin::of(self.me, &scored[..deal.seats])).clamp(0.0, 1.0)
    }
}
