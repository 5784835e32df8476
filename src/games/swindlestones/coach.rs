//! Hints and reviews, from the plain odds.

use super::bots::master;
use super::rules::{Move, Swindlestones};
use crate::engine::{Advice, Coach, Knowledge, Names, Rng, Verdict, percent};

impl Coach for Swindlestones {
    const LOSS: &'static str = "the chance of keeping a die";

    fn advise(known: &Knowledge<Self>, _names: &Names, rng: &mut Rng) -> Advice<Self> {
        let best = master::choose(known, rng);
        let chance = percent(master::safety(known.view, best));
        let reason = match best {
            Move::Bid(bid) => format!("Going by your dice, {bid} is {chance} likely."),
            Move::Call => format!("Going by your dice, the bid is {chance} likely to be false."),
        };
        Advice { best, reason, win: None }
    }

    fn judge(known: &Knowledge<Self>, made: &Move, rng: &mut Rng) -> Verdict<Self> {
        let (view, best) = (known.view, master::choose(known, rng));
        let loss = master::safety(view, best) - master::safety(view, *made);
        let win = f64::from(view.dice.size()) / f64::from(view.in_play());
        Verdict { best: if loss > 0.0 { best } else { *made }, loss, win, exact: false }
    }
}
