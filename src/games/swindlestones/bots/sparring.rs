//! Simple bots for the arena alone. Each has one habit, of the kind that beats a careless bot.

use std::sync::Arc;

use crate::engine::{Bot, Knowledge, OptionKind, OptionSpec, Rng, Settings};
use crate::games::swindlestones::dice::Bid;
use crate::games::swindlestones::odds;
use crate::games::swindlestones::rules::{Move, Swindlestones, View};

const BELOW: u32 = 30;

pub const KNOBS: &[OptionSpec] = &[OptionSpec {
    key: "below",
    label: "Calls below",
    kind: OptionKind::Number { min: 0, max: 100, default: BELOW, step: 5 },
    about: "Calls a bid that is less likely, in percent",
}];

/// Calls a bid that its own dice make too unlikely, and otherwise raises by its habit if it can.
pub fn partner(habit: fn(&View) -> Option<Bid>, knobs: &Settings) -> Arc<dyn Bot<Swindlestones>> {
    let below = f64::from(knobs.number("below").unwrap_or(BELOW)) / 100.0;
    Arc::new(move |known: &Knowledge<Swindlestones>, _: &mut Rng| {
        let view = known.view;
        match view.standing() {
            Some(bid) if chance(view, bid) < below => Move::Call,
            _ => habit(view).map_or(Move::Call, Move::Bid),
        }
    })
}

pub fn least(view: &View) -> Option<Bid> {
    raises(view).next()
}

pub fn likeliest(view: &View) -> Option<Bid> {
    let merit = |bid: Bid| (chance(view, bid), view.dice.count(bid.metal));
    raises(view).reduce(|best, bid| if merit(bid) > merit(best) { bid } else { best })
}

/// Only a metal that it holds, and only a bid that is more likely true than not.
pub fn honest(view: &View) -> Option<Bid> {
    likeliest(view).filter(|&bid| view.dice.count(bid.metal) > 0 && chance(view, bid) >= 0.5)
}

/// A hand that lacks no metal bids the one of which it has fewest.
pub fn lacking(view: &View) -> Option<Bid> {
    raises(view).min_by_key(|bid| view.dice.count(bid.metal))
}

fn raises(view: &View) -> impl Iterator<Item = Bid> {
    Bid::least_raises(view.standing(), view.in_play())
}

fn chance(view: &View, bid: Bid) -> f64 {
    odds::of_bid(bid, &view.dice, view.hidden())
}
