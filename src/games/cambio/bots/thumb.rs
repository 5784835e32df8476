//! Rules of thumb: a sound move in a deal, from what the player has seen and nothing else.

use super::deal::{Deal, Slot, Step};
use super::weights::{BASIC, FULL, Weights};
use crate::engine::Seat;
use crate::games::cambio::MOST_SEATS;
use crate::games::cambio::card::{Card, Power};
use crate::games::cambio::view::Phase;

/// A step that gains this much less than the best is still worth a search.
const NEARLY: f32 = 1.0;
/// The further lead that a player wants before it calls.
const PATIENCE: f32 = 4.5;

/// The table as one player sizes it up. Cards are named by their index.
pub struct Outlook {
    totals: [f32; MOST_SEATS],
    /// The variance of each total.
    doubts: [f32; MOST_SEATS],
    /// The own card that it would most like to lose.
    pub worst: Option<usize>,
    /// The other with the lowest total, the caller aside.
    rival: Option<Seat>,
}

impl Outlook {
    pub fn of(deal: &Deal, me: Seat) -> Self {
        let (mut totals, mut doubts) = ([0.0; MOST_SEATS], [0.0; MOST_SEATS]);
        let mut worst = Best::default();
        for (index, owner, slot) in deal.held() {
            totals[owner] += slot.belief(me);
            if !slot.seen_by.include(me) {
                doubts[owner] += (1.0 + slot.guess * slot.guess / 3.0).min(13.0);
            }
            if owner == me {
                worst.consider(index, deal.burden(slot, me));
            }
        }
        let mut rival = Best::default();
        for seat in (0..deal.seats).filter(|&seat| seat != me && deal.caller != Some(seat)) {
            rival.consider(seat, -totals[seat]);
        }
        Self { totals, doubts, worst: worst.which(), rival: rival.which() }
    }
}

impl Deal<'_> {
    pub fn by_thumb(&self) -> Step {
        self.sensible_steps().0
    }

    /// The best step by rule of thumb, and another if it is nearly as good.
    pub fn sensible_steps(&self) -> (Step, Option<Step>) {
        let outlook = Outlook::of(self, self.actor);
        let step = match self.phase {
            Phase::Drawn => return self.with_drawn(&outlook),
            Phase::Power { power: Power::Switch } => {
                self.best_switch(&outlook).filter(|(_, gain)| *gain > 0.0).map(|(step, _)| step)
            }
            Phase::Power { power } => self.worth_peeking(power, &outlook).map(Step::Peek),
            Phase::Stick => self.worth_sticking(self.actor).map(Step::Stick),
            Phase::Give { .. } => outlook.worst.map(Step::Give),
            Phase::Over => None,
        };
        (step.unwrap_or(Step::Skip), None)
    }

    fn weights(&self) -> &Weights {
        if self.full { &FULL } else { &BASIC }
    }

    /// What a player gains by being rid of a card.
    fn burden(&self, slot: &Slot, me: Seat) -> f32 {
        if slot.seen_by.include(me) { slot.points } else { slot.guess + self.weights().unseen }
    }

    fn with_drawn(&self, outlook: &Outlook) -> (Step, Option<Step>) {
        let me = self.actor;
        let mut best = Best::default();
        for (index, _, slot) in self.held().filter(|(_, owner, _)| *owner == me) {
            let pair =
                if slot.seen_by.include(me) { self.pair_for(slot.card, Some(index)) } else { 0.0 };
            best.consider(
                Step::Swap(index),
                self.burden(slot, me) - self.card.points() as f32 + pair,
            );
        }
        let power = self.card.power().map_or(0.0, |power| self.worth_of(power, outlook));
        let discard = (Step::Discard, power + self.pair_for(self.card, None));
        let swap = best.0.unwrap_or((Step::Discard, f32::MIN));
        let (first, second) = if swap.1 > discard.1 { (swap, discard) } else { (discard, swap) };
        if self.caller.is_none() && self.is_time_to_call(outlook, first.1) {
            return (Step::Call, None);
        }
        (first.0, (first.1 - second.1 < NEARLY).then_some(second.0))
    }

    /// A call needs a lead that outweighs the doubt about it, and what the drawn card would gain.
    fn is_time_to_call(&self, outlook: &Outlook, gain: f32) -> bool {
        let (me, Some(rival)) = (self.actor, outlook.rival) else { return false };
        let lead = outlook.totals[rival] - outlook.totals[me];
        let doubt = (outlook.doubts[me] + outlook.doubts[rival]).sqrt();
        let Weights { call, call_doubt, call_gain, call_held, .. } = *self.weights();

        let needed = call + call_doubt * doubt + call_gain * gain + call_held * outlook.totals[me];
        lead > needed + PATIENCE
    }

    fn worth_of(&self, power: Power, outlook: &Outlook) -> f32 {
        let switch = || self.best_switch(outlook).map_or(0.0, |(_, gain)| gain.max(0.0));
        match power {
            Power::PeekOwn if outlook.doubts[self.actor] == 0.0 => 0.0,
            Power::PeekOwn => self.weights().peek_own,
            Power::PeekOther => self.weights().peek_other,
            Power::PeekAny => self.weights().peek_any + switch(),
            Power::Switch => switch(),
        }
    }

    /// The points that the player could stick if `card` landed on the pile.
    fn pair_for(&self, card: Card, but: Option<usize>) -> f32 {
        if !self.full {
            return 0.0;
        }
        let me = self.actor;
        let pair = self.held().find(|&(index, owner, slot)| {
            slot.card.rank() == card.rank()
                && owner == me
                && slot.seen_by.include(me)
                && but != Some(index)
        });
        pair.map_or(0.0, |(_, _, slot)| self.weights().pair * slot.points.max(0.0))
    }

    /// With its gain, in which the rival's loss counts too.
    fn best_switch(&self, outlook: &Outlook) -> Option<(Step, f32)> {
        let (me, own, weights) = (self.actor, outlook.worst?, self.weights());
        let mut best = Best::default();
        for (index, owner, slot) in self.held() {
            if owner != me && self.caller != Some(owner) {
                let counts = if outlook.rival == Some(owner) { 2.0 } else { 1.3 };
                let gain = counts * (self.slots[own].belief(me) - slot.belief(me));
                let if_seen =
                    |by: Seat, worth: f32| if slot.seen_by.include(by) { worth } else { 0.0 };
                let knowledge =
                    if_seen(me, weights.take_seen) + if_seen(owner, weights.take_theirs);
                best.consider(Step::Switch(own, index), gain + knowledge - weights.switch);
            }
        }
        best.0
    }

    fn worth_peeking(&self, power: Power, outlook: &Outlook) -> Option<usize> {
        let (me, mut best) = (self.actor, Best::default());
        for (index, owner, slot) in self.held() {
            let allowed = match power {
                Power::PeekOwn => owner == me,
                Power::PeekOther => owner != me,
                _ => true,
            };
            if allowed && self.caller != Some(owner) {
                let interest = match owner {
                    _ if slot.seen_by.include(me) => -20.0,
                    _ if owner == me => slot.guess,
                    _ if outlook.rival == Some(owner) => 10.0 - slot.guess,
                    _ => -slot.guess,
                };
                best.consider(index, interest);
            }
        }
        best.which()
    }

    /// A card that `me` knows to match the pile, and gains by sticking.
    pub fn worth_sticking(&self, me: Seat) -> Option<usize> {
        let mut best = Best::default();
        for (index, owner, slot) in self.held() {
            let matches = slot.card.rank() == self.card.rank() && slot.seen_by.include(me);
            if matches && self.caller != Some(owner) && self.caller != Some(me) {
                let gift = || Some(self.slots[Outlook::of(self, me).worst?].belief(me));
                let gain = if owner == me {
                    Some(slot.points)
                } else {
                    gift().map(|gift| 2.0 * gift - slot.points)
                };
                if let Some(gain) = gain.filter(|&gain| gain > 0.0) {
                    best.consider(index, gain);
                }
            }
        }
        best.which()
    }
}

/// The first of the highest-scoring things that it was shown.
struct Best<T>(Option<(T, f32)>);

impl<T> Default for Best<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Best<T> {
    fn consider(&mut self, thing: T, score: f32) {
        if self.0.as_ref().is_none_or(|(_, best)| score > *best) {
            self.0 = Some((thing, score));
        }
    }

    fn which(self) -> Option<T> {
        self.0.map(|(thing, _)| thing)
    }
}
