//! Rules of thumb that pick a sound move in a deal, from only what the player has seen.

use super::deal::{Deal, DealtCard, Step, chance};
use super::margin;
use super::weights::{BASIC, FULL, Weights};
use crate::engine::Seat;
use crate::games::cambio::card::{Card, Power};
use crate::games::cambio::hands::MOST_SEATS;
use crate::games::cambio::view::Phase;

/// A step that gains at most this many points less than the best is searched too.
const NEAR_MARGIN: f32 = 1.0;
/// The points of lead that a call needs beyond what the weights ask for.
const EXTRA_LEAD: f32 = 4.5;

/// In a match: what the others gain in their last turn, and what a call must be expected to save.
const LAST_TURN_GAIN: f32 = 2.0;
const WORTH_A_CALL: f32 = 3.0;

/// The hands as one player estimates them. Cards are named by their index in the deal.
pub struct Assessment {
    totals: [f32; MOST_SEATS],
    /// The variance of each total.
    variances: [f32; MOST_SEATS],
    /// The own card that it would most like to lose.
    pub worst: Option<usize>,
    /// The opponent with the lowest total, leaving out the caller.
    rival: Option<Seat>,
}

impl Assessment {
    pub fn of(deal: &Deal, me: Seat) -> Self {
        let (mut totals, mut variances) = (deal.head_starts, [0.0; MOST_SEATS]);
        let mut worst = Best::default();
        for (index, owner, dealt) in deal.held() {
            totals[owner] += dealt.belief(me);
            if !dealt.seen_by.include(me) {
                variances[owner] += (1.0 + dealt.guess * dealt.guess / 3.0).min(13.0);
            }
            if owner == me {
                worst.consider(index, Heuristics { deal }.gain_by_losing(dealt, me));
            }
        }
        let mut rival = Best::default();
        for seat in (0..deal.seats).filter(|&seat| seat != me && deal.caller != Some(seat)) {
            rival.consider(seat, -totals[seat]);
        }
        Self { totals, variances, worst: worst.which(), rival: rival.which() }
    }
}

/// Rules of thumb for the player who must decide in `deal`.
pub struct Heuristics<'a> {
    pub deal: &'a Deal<'a>,
}

impl Heuristics<'_> {
    pub fn best_step(&self) -> Step {
        self.sensible_steps().0
    }

    /// The best step by rule of thumb, and another if it is nearly as good.
    pub fn sensible_steps(&self) -> (Step, Option<Step>) {
        let assessment = Assessment::of(self.deal, self.deal.actor);
        let step = match self.deal.phase {
            Phase::Choose => Some(self.opening_step(&assessment)),
            Phase::Drawn => return self.steps_with_drawn_card(&assessment),
            Phase::Power { power: Power::Switch } => {
                self.best_switch(&assessment).filter(|(_, gain)| *gain > 0.0).map(|(step, _)| step)
            }
            Phase::Power { power } => self.worth_peeking(power, &assessment).map(Step::Peek),
            Phase::Stick => self.worth_sticking(self.deal.actor).map(Step::Stick),
            Phase::Give { .. } => assessment.worst.map(Step::Give),
            Phase::Over => None,
        };
        (step.unwrap_or(Step::Skip), None)
    }

    fn weights(&self) -> &Weights {
        if self.deal.full { &FULL } else { &BASIC }
    }

    fn gain_by_losing(&self, dealt: &DealtCard, me: Seat) -> f32 {
        if dealt.seen_by.include(me) { dealt.points } else { dealt.guess + self.weights().unseen }
    }

    /// The own card to exchange for the one in play, and the gain.
    fn best_exchange(&self) -> Option<(usize, f32)> {
        let me = self.deal.actor;
        let mut best = Best::default();
        for (index, _, dealt) in self.deal.held().filter(|(_, owner, _)| *owner == me) {
            let pair = if dealt.seen_by.include(me) {
                self.pair_bonus(dealt.card, Some(index))
            } else {
                0.0
            };
            best.consider(
                index,
                self.gain_by_losing(dealt, me) - self.deal.card.points() as f32 + pair,
            );
        }
        best.0
    }

    /// How a turn of a match starts.
    fn opening_step(&self, assessment: &Assessment) -> Step {
        if self.deal.caller.is_none() && self.saving_by_call(assessment) > WORTH_A_CALL {
            return Step::Call;
        }
        let worst = assessment.worst.map(|worst| &self.deal.cards[worst]);
        let worst = worst.map_or(0.0, |worst| self.gain_by_losing(worst, self.deal.actor));
        // Near the mean of what a card from the deck gains, with half a point for its power.
        let by_drawing = 0.5 + worst.max(0.0).powi(2) / 26.0;
        let take =
            self.best_exchange().filter(|&(_, gain)| self.deal.has_pile && gain > by_drawing);
        take.map_or(Step::Draw, |(index, _)| Step::Take(index))
    }

    fn saving_by_call(&self, assessment: &Assessment) -> f32 {
        let (me, Some(rival)) = (self.deal.actor, assessment.rival) else { return 0.0 };
        let (total, penalty) = (assessment.totals[me], self.deal.penalty.unwrap_or(0.0));
        let deviation = (1.0 + assessment.variances[me] + assessment.variances[rival]).sqrt();
        let is_lowest = chance(assessment.totals[rival] - LAST_TURN_GAIN - total, deviation);
        total - margin::score_of_call(total, is_lowest, penalty)
    }

    fn steps_with_drawn_card(&self, assessment: &Assessment) -> (Step, Option<Step>) {
        let power =
            self.deal.card.power().map_or(0.0, |power| self.worth_of_power(power, assessment));
        let discard = (Step::Discard, power + self.pair_bonus(self.deal.card, None));
        let swap = self.best_exchange().map(|(index, gain)| (Step::Swap(index), gain));
        let swap = swap.unwrap_or((Step::Discard, f32::MIN));
        let (first, second) = if swap.1 > discard.1 { (swap, discard) } else { (discard, swap) };
        let may_call = self.deal.caller.is_none() && self.deal.penalty.is_none();
        if may_call && self.is_time_to_call(assessment, first.1) {
            return (Step::Call, None);
        }
        (first.0, (first.1 - second.1 < NEAR_MARGIN).then_some(second.0))
    }

    /// A call needs a lead that outweighs its uncertainty, and the `gain` from playing the drawn
    /// card.
    fn is_time_to_call(&self, assessment: &Assessment, gain: f32) -> bool {
        let (me, Some(rival)) = (self.deal.actor, assessment.rival) else { return false };
        let lead = assessment.totals[rival] - assessment.totals[me];
        let deviation = (assessment.variances[me] + assessment.variances[rival]).sqrt();
        let Weights { call, call_deviation, call_gain, call_held, .. } = *self.weights();

        let needed = call
            + call_deviation * deviation
            + call_gain * gain
            + call_held * assessment.totals[me];
        lead > needed + EXTRA_LEAD
    }

    fn worth_of_power(&self, power: Power, assessment: &Assessment) -> f32 {
        let switch = || self.best_switch(assessment).map_or(0.0, |(_, gain)| gain.max(0.0));
        match power {
            Power::PeekOwn if assessment.variances[self.deal.actor] == 0.0 => 0.0,
            Power::PeekOwn => self.weights().peek_own,
            Power::PeekOther => self.weights().peek_other,
            Power::PeekAny => self.weights().peek_any + switch(),
            Power::Switch => switch(),
        }
    }

    /// The points that the player could stick if `card` landed on the pile.
    fn pair_bonus(&self, card: Card, except: Option<usize>) -> f32 {
        if !self.deal.full {
            return 0.0;
        }
        let me = self.deal.actor;
        let pair = self.deal.held().find(|&(index, owner, dealt)| {
            dealt.card.rank() == card.rank()
                && owner == me
                && dealt.seen_by.include(me)
                && except != Some(index)
        });
        pair.map_or(0.0, |(_, _, dealt)| self.weights().pair * dealt.points.max(0.0))
    }

    /// The best switch and its gain, in which the opponent's loss counts too.
    fn best_switch(&self, assessment: &Assessment) -> Option<(Step, f32)> {
        let (me, own, weights) = (self.deal.actor, assessment.worst?, self.weights());
        let mut best = Best::default();
        for (index, owner, dealt) in self.deal.held() {
            if owner != me && self.deal.caller != Some(owner) {
                let counts = if assessment.rival == Some(owner) { 2.0 } else { 1.3 };
                let gain = counts * (self.deal.cards[own].belief(me) - dealt.belief(me));
                let if_seen =
                    |by: Seat, worth: f32| if dealt.seen_by.include(by) { worth } else { 0.0 };
                let knowledge =
                    if_seen(me, weights.take_seen) + if_seen(owner, weights.take_theirs);
                best.consider(Step::Switch(own, index), gain + knowledge - weights.switch);
            }
        }
        best.0
    }

    fn worth_peeking(&self, power: Power, assessment: &Assessment) -> Option<usize> {
        let (me, mut best) = (self.deal.actor, Best::default());
        for (index, owner, dealt) in self.deal.held() {
            let allowed = match power {
                Power::PeekOwn => owner == me,
                Power::PeekOther => owner != me,
                _ => true,
            };
            if allowed && self.deal.caller != Some(owner) {
                let interest = match owner {
                    _ if dealt.seen_by.include(me) => -20.0,
                    _ if owner == me => dealt.guess,
                    _ if assessment.rival == Some(owner) => 10.0 - dealt.guess,
                    _ => -dealt.guess,
                };
                best.consider(index, interest);
            }
        }
        best.which()
    }

    /// A card that `me` knows to match the pile, and gains by sticking.
    pub fn worth_sticking(&self, me: Seat) -> Option<usize> {
        let mut best = Best::default();
        for (index, owner, dealt) in self.deal.held() {
            let matches = dealt.card.rank() == self.deal.card.rank() && dealt.seen_by.include(me);
            if matches && self.deal.caller != Some(owner) && self.deal.caller != Some(me) {
                let gift =
                    || Some(self.deal.cards[Assessment::of(self.deal, me).worst?].belief(me));
                let gain = if owner == me {
                    Some(dealt.points)
                } else {
                    gift().map(|gift| 2.0 * gift - dealt.points)
                };
                if let Some(gain) = gain.filter(|&gain| gain > 0.0) {
                    best.consider(index, gain);
                }
            }
        }
        best.which()
    }
}

/// Keeps the candidate with the highest score; of equals, the first.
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
