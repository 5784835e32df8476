//! What is on the table at one instant. The view already holds the next round's dice while a call
//! is being shown, so every part of the screen draws from here, and none can spoil the count.

use super::Context;
use super::die::Die;
use crate::engine::Seat;
use crate::games::swindlestones::rules::{Event, Reveal, View};
use crate::term::Beat;

/// The pause before another's move. It is the same for any hand, so it gives nothing away.
const THINK: Beat = Beat::millis(800);
const SHAKE: Beat = Beat::millis(110);
const SHAKES: usize = 4;
/// Time to read a greeting before the first bid's remark replaces it.
const SETTLE_IN: Beat = Beat::millis(2200);
const CALL: Beat = Beat::millis(700);
const LIFT: Beat = Beat::millis(900);
const VERDICT: Beat = Beat::millis(3200);
/// Milliseconds to count off one die, and all of them: a big count goes faster.
const ONE_DIE: u64 = 550;
const ALL_DICE: u64 = 3300;

#[derive(Clone, Copy)]
pub enum Phase<'a> {
    /// The cups are shaken, leaning one way and then the other.
    Rolling {
        lean: u16,
    },
    Bidding,
    Called(Seat),
    Counting {
        reveal: &'a Reveal,
        counted: u8,
    },
    Settled(&'a Reveal),
    Over(&'a Reveal),
}

/// The frames of an event, which [`Board::of`] turns into phases.
pub fn beats(event: &Event, me: Option<Seat>) -> Vec<Beat> {
    match event {
        Event::Roll { round: 1, opener, .. } if me != Some(*opener) => {
            [vec![SHAKE; SHAKES], vec![SETTLE_IN]].concat()
        }
        Event::Roll { .. } => vec![SHAKE; SHAKES],
        Event::Hand { .. } => vec![],
        Event::Bid(claim) if me == Some(claim.seat) => vec![],
        Event::Bid(_) => vec![THINK],
        Event::Call { seat, .. } if me == Some(*seat) => vec![CALL],
        Event::Call { .. } => vec![THINK, CALL],
        Event::Reveal(reveal) => {
            let tick = Beat::millis(ONE_DIE.min(ALL_DICE / u64::from(reveal.found().max(1))));
            [vec![LIFT], vec![tick; reveal.found().into()]].concat()
        }
        Event::Loss { .. } => vec![VERDICT],
    }
}

pub struct Board<'a> {
    pub context: &'a Context<'a>,
    /// The round that is on show.
    pub view: &'a View,
    pub phase: Phase<'a>,
}

impl<'a> Board<'a> {
    pub fn of(context: &'a Context<'a>) -> Self {
        let (after, last) = (context.view, context.view.last.as_ref());
        let Some(showing) = &context.showing else {
            let phase = last.filter(|_| after.turn.is_none()).map_or(Phase::Bidding, Phase::Over);
            return Self { context, view: after, phase };
        };
        let (before, beat) = (showing.before, showing.beat);
        let (view, phase) = match showing.event {
            Event::Roll { .. } if beat < SHAKES => {
                (after, Phase::Rolling { lean: beat as u16 % 2 })
            }
            Event::Roll { .. } | Event::Hand { .. } => (after, Phase::Bidding),
            Event::Call { seat, .. } if beat > 0 || context.me() == Some(*seat) => {
                (before, Phase::Called(*seat))
            }
            Event::Bid(_) | Event::Call { .. } => (before, Phase::Bidding),
            Event::Reveal(reveal) => (before, Phase::Counting { reveal, counted: beat as u8 }),
            Event::Loss { .. } => (before, last.map_or(Phase::Bidding, Phase::Settled)),
        };
        Self { context, view, phase }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over(_))
    }

    /// Whose move it is, while the bidding is open.
    pub fn turn(&self) -> Option<Seat> {
        self.view.turn.filter(|_| matches!(self.phase, Phase::Bidding))
    }

    pub fn reveal(&self) -> Option<&'a Reveal> {
        match self.phase {
            Phase::Counting { reveal, .. } | Phase::Settled(reveal) | Phase::Over(reveal) => {
                Some(reveal)
            }
            _ => None,
        }
    }

    pub fn caller(&self) -> Option<Seat> {
        match self.phase {
            Phase::Called(caller) => Some(caller),
            _ => self.reveal().map(|reveal| reveal.caller),
        }
    }

    /// How many dice have been counted off.
    pub fn counted(&self) -> u8 {
        match self.phase {
            Phase::Counting { counted, .. } => counted,
            _ => self.reveal().map_or(0, Reveal::found),
        }
    }

    /// The seat on the near side of the table. For a watcher that is seat 0.
    pub fn near(&self) -> Seat {
        self.context.me().unwrap_or(0)
    }

    /// The seats on the far side, in order of play. At the end that is all of them, because the
    /// result covers the near side.
    pub fn across(&self) -> Vec<Seat> {
        self.round_the_table().skip(usize::from(!self.is_over())).collect()
    }

    fn round_the_table(&self) -> impl Iterator<Item = Seat> + use<> {
        let (near, seats) = (self.near(), self.view.counts.len());
        (near..near + seats).map(move |seat| seat % seats)
    }

    /// Whose portrait is shown: whoever across the table spoke or acted last.
    pub fn portrayed(&self) -> Seat {
        let speaker = self.context.speech.map(|speech| speech.seat);
        let bidders = self.view.bids.iter().rev().map(|claim| claim.seat);
        let playing = self.round_the_table().filter(|&seat| self.view.counts[seat] > 0);
        let mut seats =
            [speaker, self.caller()].into_iter().flatten().chain(bidders).chain(playing);
        seats.find(|&seat| seat != self.near()).unwrap_or(self.near())
    }

    pub fn dice(&self, seat: Seat) -> Vec<Die> {
        match (self.reveal(), self.phase) {
            (Some(reveal), _) => self.revealed(reveal, seat),
            (None, Phase::Bidding | Phase::Called(_)) if self.context.me() == Some(seat) => {
                self.view.dice.dice().iter().copied().map(Die::Shown).collect()
            }
            (None, _) => vec![Die::Hidden; self.view.counts[seat].into()],
        }
    }

    /// The count starts with the viewer's own dice, so that the suspense comes last.
    fn revealed(&self, reveal: &Reveal, seat: Seat) -> Vec<Die> {
        let wanted = reveal.called.bid.metal;
        let earlier = self.round_the_table().take_while(|&other| other != seat);
        let mut number: u8 = earlier.map(|other| reveal.hands[other].count(wanted)).sum();
        let dice = reveal.hands[seat].dice().iter().map(|&metal| {
            number += u8::from(metal == wanted);
            match self.phase {
                Phase::Counting { counted: 0, .. } => Die::Shown(metal),
                _ if metal != wanted => Die::Ignored(metal),
                _ if number <= self.counted() => Die::Counted(metal, number),
                _ => Die::Shown(metal),
            }
        });
        dice.collect()
    }
}
