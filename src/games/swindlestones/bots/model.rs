//! Guesses at how a rival plays, and how well each fits what the reveals have shown.

use super::habit::{Habit, Raise};
use super::master::lean::Lean;
use super::position::{Mix, Position};
use super::regard::{Regard, Trust};
use super::{classic, easy, master};
use crate::engine::{Knowledge, Seat};
use crate::games::swindlestones::dice::Hand;
use crate::games::swindlestones::rules::{Event, Move, Swindlestones, reveals};

/// How often a rival is taken to make a move that the model would not.
const STRAYS: f64 = 0.1;
/// The moves among which it strays: about the eight lowest raises, and the call.
const STRAY_MOVES: f64 = 9.0;
/// What is left of a round's weight as evidence after each later round, since people change.
const FADING: f64 = 0.9;
/// The chances before any reveal of the master, and of each other bot. The habits share the rest.
const MASTER_AT_FIRST: f64 = 0.15;
const BOT_AT_FIRST: f64 = 0.08;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Model {
    /// As the `master` bot plays when it has seen nothing.
    Master,
    /// As the `classic` bot plays when it so regards everyone.
    Classic(Regard),
    Easy,
    Habit(Habit),
}

/// Models, each with its chance. The chances add up to 1.
pub type Guesses = Vec<(Model, f64)>;

impl Model {
    /// Before any reveal.
    pub fn all() -> Guesses {
        let classic = |trust| Regard { first_bid: trust, later_bids: trust, is_stranger: false };
        let classics = [Trust::Believed, Trust::Doubted].map(|trust| Self::Classic(classic(trust)));
        let mut guesses = vec![(Self::Master, MASTER_AT_FIRST), (Self::Easy, BOT_AT_FIRST)];
        guesses.extend(classics.map(|model| (model, BOT_AT_FIRST)));
        let raises = [Raise::Truthful, Raise::Bold, Raise::Commonest, Raise::Rarest, Raise::Lowest];
        let habits =
            raises.map(|raise| [0.3, 0.4, 0.5].map(|calls_below| Habit { raise, calls_below }));
        let left = 1.0 - guesses.iter().map(|(_, chance)| chance).sum::<f64>();
        let each = left / habits.as_flattened().len() as f64;
        guesses.extend(habits.as_flattened().iter().map(|&habit| (Self::Habit(habit), each)));
        guesses
    }

    /// Given the moves of `seat` in the finished rounds, and the hands that it made them with.
    pub fn fitted(seat: Seat, events: &[Event]) -> Guesses {
        let mut guesses = Self::all();
        let mut fits = vec![1.0_f64; guesses.len()];
        for reveal in reveals(events) {
            let counts = &Vec::from_iter(reveal.hands.iter().map(Hand::size));
            let end = Position { seat, hand: &reveal.hands[seat], counts, bids: &reveal.bids };
            let called = reveal.caller == seat && !reveal.bids.is_empty();
            for (fit, (model, _)) in fits.iter_mut().zip(&guesses) {
                let call = if called { model.chance_of(Move::Call, end) } else { 1.0 };
                *fit = fit.powf(FADING) * model.chance_of_bids(end) * call;
            }
            // Scaled, so that long rounds cannot wear every fit down to 0.
            let best = fits.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
            fits.iter_mut().for_each(|fit| *fit = (*fit / best).max(f64::MIN_POSITIVE));
        }
        let total: f64 = guesses.iter().zip(&fits).map(|((_, chance), fit)| chance * fit).sum();
        guesses.iter_mut().zip(fits).for_each(|((_, chance), fit)| *chance *= fit / total);
        guesses
    }

    /// The tables that are trained against this model, among others.
    pub fn lean(self) -> Option<Lean> {
        match self {
            Self::Master | Self::Easy => None,
            Self::Classic(_) => Some(Lean::Believer),
            Self::Habit(Habit { raise: Raise::Lowest, .. }) => None,
            Self::Habit(Habit { raise: Raise::Rarest, .. }) => Some(Lean::Bluffer),
            Self::Habit(_) => Some(Lean::Honest),
        }
    }

    pub fn mix(self, at: Position) -> Mix {
        match self {
            Self::Master => master::analyse(at, None).mix(),
            Self::Classic(regard) => classic::policy(at, |_| regard),
            Self::Easy => easy::policy(at),
            Self::Habit(habit) => vec![(habit.answer(at), 1.0)],
        }
    }

    /// The chance that the seat, with that hand, would have made its bids of this round.
    pub fn chance_of_bids(self, now: Position) -> f64 {
        let own = now.bids.iter().enumerate().filter(|(_, placed)| placed.seat == now.seat);
        let before = |place| Position { bids: &now.bids[..place], ..now };
        own.map(|(place, placed)| self.chance_of(Move::Bid(placed.bid), before(place))).product()
    }

    fn chance_of(self, made: Move, at: Position) -> f64 {
        let mix = self.mix(at);
        let share = mix.iter().find(|(mv, _)| *mv == made).map_or(0.0, |(_, share)| *share);
        (1.0 - STRAYS) * share + STRAYS / STRAY_MOVES
    }
}

/// The kind that the seat's one rival more likely is than not, where there is a table for it.
pub fn lean_on_rival(known: &Knowledge<Swindlestones>) -> Option<Lean> {
    let at = Position::of(known);
    let rival = at.rivals().next().filter(|_| known.view.players() == 2)?;
    let covered = |lean: &Lean| lean.covers(at.hand.size(), at.hidden());
    if !Lean::ALL.iter().any(covered) || reveals(known.events).next().is_none() {
        return None;
    }
    let guesses = Model::fitted(rival, known.events);
    let chance = |lean| -> f64 {
        guesses.iter().filter(|(model, _)| model.lean() == Some(lean)).map(|(_, odds)| odds).sum()
    };
    Lean::ALL.into_iter().filter(covered).find(|&lean| chance(lean) > 0.5)
}
