//! Simple bots for the arena alone. Each has a habit that people have, of the kind that beats a
//! careless bot.
//!
//! [`jumper`], [`echo`], [`moody`], [`gambler`] and [`turncoat`] are held out: no bot is trained or
//! tuned against them, so their figures say how the bots meet a stranger.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::habit::{Habit, Raise};
use super::position::Position;
use crate::engine::{Bot, Knowledge, OptionKind, OptionSpec, Rng, Settings};
use crate::games::swindlestones::dice::Bid;
use crate::games::swindlestones::odds;
use crate::games::swindlestones::rules::{Move, Swindlestones, View};

pub const KNOBS: &[OptionSpec] = &[below(30)];
pub const BEGINNERS_KNOBS: &[OptionSpec] = &[below(40)];
pub const LIARS_KNOBS: &[OptionSpec] = &[
    below(30),
    OptionSpec {
        key: "every",
        label: "Lies every",
        kind: OptionKind::Number { min: 0, max: 9, default: 1, step: 1 },
        about: "Opens with a lie once in so many rounds; 0 for never",
    },
];

const fn below(default: u32) -> OptionSpec {
    OptionSpec {
        key: "below",
        label: "Calls below",
        kind: OptionKind::Number { min: 0, max: 100, default, step: 5 },
        about: "Calls a bid that is less likely, in percent",
    }
}

/// What a partner decides by.
pub struct Turn<'a> {
    at: Position<'a>,
    view: &'a View,
    calls_below: f64,
    lies_every: u32,
}

/// `specs` give the knobs' defaults.
pub fn partner(
    play: fn(&Turn, &mut Rng) -> Move,
    specs: &[OptionSpec],
    knobs: &Settings,
) -> Arc<dyn Bot<Swindlestones>> {
    let knob = |key| {
        let default = specs.iter().find_map(|spec| match spec.kind {
            OptionKind::Number { default, .. } if spec.key == key => Some(default),
            _ => None,
        });
        knobs.number(key).or(default).unwrap_or(0)
    };
    let (calls_below, lies_every) = (f64::from(knob("below")) / 100.0, knob("every"));
    Arc::new(move |known: &Knowledge<Swindlestones>, rng: &mut Rng| {
        play(&Turn { at: Position::of(known), view: known.view, calls_below, lies_every }, rng)
    })
}

impl Turn<'_> {
    fn by(&self, raise: Raise) -> Move {
        Habit { raise, calls_below: self.calls_below }.answer(self.at)
    }

    /// Calls a bid that is too unlikely, and otherwise makes `raise` if there is one.
    fn calls_or(&self, raise: Option<Bid>) -> Move {
        let doubts = self.at.standing().is_some_and(|bid| self.at.odds(bid) < self.calls_below);
        raise.filter(|_| !doubts).map_or(Move::Call, Move::Bid)
    }

    fn own_first_bid(&self) -> Option<Bid> {
        self.at.bids.iter().find(|placed| placed.seat == self.at.seat).map(|placed| placed.bid)
    }

    fn is_round_to_lie(&self) -> bool {
        self.view.round.is_multiple_of(self.lies_every)
    }
}

pub fn least(turn: &Turn, _: &mut Rng) -> Move {
    turn.by(Raise::Lowest)
}

pub fn caller(turn: &Turn, _: &mut Rng) -> Move {
    turn.by(Raise::Commonest)
}

pub fn bluffer(turn: &Turn, _: &mut Rng) -> Move {
    turn.by(Raise::Rarest)
}

pub fn beginner(turn: &Turn, _: &mut Rng) -> Move {
    turn.by(Raise::Truthful)
}

/// Only a metal that it holds, and only a bid that is more likely true than not.
pub fn honest(turn: &Turn, _: &mut Rng) -> Move {
    let is_sound = |&bid: &Bid| turn.at.hand.count(bid.metal) > 0 && turn.at.odds(bid) >= 0.5;
    turn.calls_or(Raise::Commonest.at(turn.at).filter(is_sound))
}

pub fn trickster(turn: &Turn, _: &mut Rng) -> Move {
    if turn.is_round_to_lie() { trick(turn) } else { turn.by(Raise::Commonest) }
}

/// Bids a metal that it lacks, and calls when the rival leans on it.
fn trick(turn: &Turn) -> Move {
    let Some(bait) = turn.own_first_bid() else { return turn.by(Raise::Rarest) };
    let took_the_bait = |bid: Bid| bid.metal == bait.metal && turn.at.odds(bid) < 0.8;
    if turn.at.standing().is_some_and(took_the_bait) {
        Move::Call
    } else {
        turn.by(Raise::Commonest)
    }
}

/// Takes a rival to hold one of any metal that they brought up themselves.
pub fn reader(turn: &Turn, _: &mut Rng) -> Move {
    let (at, own) = (turn.at, turn.own_first_bid());
    let chance = |bid: Bid| {
        let was_bid = at.bids.iter().any(|it| it.seat != at.seat && it.bid.metal == bid.metal);
        let shown = u8::from(was_bid && own.is_none_or(|own| own.metal != bid.metal));
        let needed = bid.count.saturating_sub(at.hand.count(bid.metal) + shown);
        odds::at_least(needed, at.hidden() - shown)
    };
    let merit = |bid: Bid| (chance(bid), at.hand.count(bid.metal));
    let raise = match own {
        _ if at.standing().is_some_and(|bid| chance(bid) < turn.calls_below) => None,
        None if turn.is_round_to_lie() => Raise::Rarest.at(at),
        _ => {
            at.least_raises().reduce(|best, bid| if merit(bid) > merit(best) { bid } else { best })
        }
    };
    raise.map_or(Move::Call, Move::Bid)
}

/// Goes straight to the count that it expects of its commonest metal.
pub fn jumper(turn: &Turn, _: &mut Rng) -> Move {
    let expected = |bid: Bid| turn.at.hand.count(bid.metal) + turn.at.hidden() / 4;
    let jump = |bid: Bid| Bid { count: bid.count.max(expected(bid)), ..bid };
    turn.calls_or(Raise::Commonest.at(turn.at).map(jump))
}

/// Says one more of the metal that was bid, if it holds any.
pub fn echo(turn: &Turn, _: &mut Rng) -> Move {
    let metal = turn.at.standing().map(|bid| bid.metal).filter(|&it| turn.at.hand.count(it) > 0);
    let echo = turn.at.least_raises().find(|bid| Some(bid.metal) == metal);
    turn.calls_or(echo.or_else(|| Raise::Commonest.at(turn.at)))
}

/// Plays the trick after losing a die.
pub fn moody(turn: &Turn, _: &mut Rng) -> Move {
    let has_lost = turn.view.last.as_ref().is_some_and(|last| last.loser == turn.at.seat);
    if has_lost { trick(turn) } else { turn.by(Raise::Commonest) }
}

/// Bids the metal of any one of its dice, and has no steady nerve for calling.
pub fn gambler(turn: &Turn, rng: &mut Rng) -> Move {
    let metal = turn.at.hand.dice().iter().choose(rng);
    let raise = turn.at.least_raises().find(|bid| Some(&bid.metal) == metal);
    let calls_below = turn.calls_below * rng.random_range(0.0..2.0);
    Turn { calls_below, ..*turn }.calls_or(raise.or_else(|| Raise::Lowest.at(turn.at)))
}

/// Earns a good name for three rounds, and then plays the trick.
pub fn turncoat(turn: &Turn, _: &mut Rng) -> Move {
    if turn.view.round > 3 { trick(turn) } else { turn.by(Raise::Commonest) }
}
