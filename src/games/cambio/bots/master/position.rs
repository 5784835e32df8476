//! The table as the Countess believes it to be, and as each of her moves would leave it.

use crate::engine::Seat;
use crate::games::cambio::bots::discount::{self, KEPT};
use crate::games::cambio::bots::memory::{Memory, Trace};
use crate::games::cambio::bots::odds::Odds;
use crate::games::cambio::card::{Card, Power};
use crate::games::cambio::hands::{Place, Witnesses, at};
use crate::games::cambio::view::{Move, Phase, View};

#[derive(Clone)]
pub struct Position<'a> {
    /// For what no move of hers changes.
    pub view: &'a View,
    pub memory: &'a Memory,
    pub pieces: Vec<(Place, Piece)>,
    pub caller: Option<Seat>,
    /// The card that others may yet stick one on, if she knows it.
    pub landed: Option<Card>,
    /// What she is about to learn.
    pub awaits: Option<News>,
    /// `None` once she has nothing to decide until she learns more.
    phase: Option<Phase>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum News {
    /// The card that she swapped out unseen.
    Thrown,
    Peek {
        owner: Seat,
        piece: Piece,
        then_switch: bool,
    },
}

/// What she believes of one card.
#[derive(Clone, Copy, PartialEq)]
pub struct Piece {
    pub card: Option<Card>,
    pub seen_by: Witnesses,
    pub chances: Odds,
    pub mean: f32,
    pub variance: f32,
    /// See [`Trace::discount`].
    pub discount: f32,
}

impl Piece {
    fn new(memory: &Memory, trace: &Trace) -> Self {
        let Trace { card, seen_by, discount, .. } = *trace;
        let chances = memory.chances(trace);
        let mean = chances.mean();
        let variance = chances.expect(|points| (points - mean) * (points - mean));
        Self { card, seen_by, chances, mean, variance, discount }
    }
}

impl<'a> Position<'a> {
    pub fn new(view: &'a View, memory: &'a Memory) -> Self {
        let pieces = memory.hands.all().map(|(place, trace)| (place, Piece::new(memory, trace)));
        Self {
            view,
            memory,
            pieces: pieces.collect(),
            caller: view.caller,
            landed: memory.landed,
            awaits: None,
            phase: Some(view.phase),
        }
    }

    /// The legal moves that are worth weighing, no two alike. A look is free, so none is skipped or
    /// wasted, and no card is stuck on a guess.
    pub fn candidates(&self) -> Vec<Move> {
        let me = self.memory.me;
        let own =
            || self.distinct().filter(|(place, _)| place.seat == me).map(|(at, _)| at.position);
        let others = || self.distinct().filter(|(place, _)| place.seat != me).map(|(at, _)| *at);
        let switches = || own().flat_map(|own| others().map(move |other| Move::Switch(own, other)));
        match self.phase {
            Some(Phase::Drawn) => {
                let call = self.caller.is_none().then_some(Move::Cambio);
                [Move::Discard].into_iter().chain(own().map(Move::Swap)).chain(call).collect()
            }
            Some(Phase::Power { power: Power::Switch }) => switches().chain([Move::Skip]).collect(),
            Some(Phase::Power { power }) => self.peeks(power),
            Some(Phase::Stick) => {
                let rank = self.landed.map(Card::rank);
                let matches = |piece: &Piece| rank.is_some() && piece.card.map(Card::rank) == rank;
                let sure = self.distinct().filter(|(_, piece)| matches(piece));
                [Move::Skip].into_iter().chain(sure.map(|(place, _)| Move::Stick(*place))).collect()
            }
            Some(Phase::Give { .. }) => own().map(Move::Give).collect(),
            Some(Phase::Over) | None => Vec::new(),
        }
    }

    fn peeks(&self, power: Power) -> Vec<Move> {
        let is_allowed = |place: &Place| match power {
            Power::PeekOwn => place.seat == self.memory.me,
            Power::PeekOther => place.seat != self.memory.me,
            Power::PeekAny | Power::Switch => true,
        };
        let allowed = || self.distinct().filter(|(place, _)| is_allowed(place));
        let peek = |(place, _): &(Place, Piece)| Move::Peek(*place);
        let mut peeks: Vec<Move> =
            allowed().filter(|(_, piece)| piece.card.is_none()).map(peek).collect();
        if peeks.is_empty() {
            // The king's switch comes only after its peek.
            let idle = allowed().next().filter(|_| power == Power::PeekAny);
            peeks.push(idle.map_or(Move::Skip, peek));
        }
        peeks
    }

    /// The cards within reach, without those that are just like an earlier one of their hand.
    fn distinct(&self) -> impl Iterator<Item = &(Place, Piece)> {
        self.pieces.iter().enumerate().filter_map(|(index, held @ (place, piece))| {
            let is_like =
                |(other, like): &(Place, Piece)| other.seat == place.seat && like == piece;
            let is_new = !self.pieces[..index].iter().any(is_like);
            (is_new && self.caller != Some(place.seat)).then_some(held)
        })
    }

    /// An attempt to stick is taken to succeed.
    pub fn after(&self, mv: Move) -> Self {
        let (mut next, me) = (self.clone(), self.memory.me);
        next.phase = match mv {
            Move::Discard => {
                next.keep();
                next.landed = self.view.drawn;
                let power = self.view.drawn.and_then(Card::power);
                power.map(|power| Phase::Power { power }).or(next.window())
            }
            Move::Swap(position) => {
                let drawn = Piece::new(self.memory, &self.memory.drawn);
                let kept = Piece { seen_by: Witnesses::only(me), ..drawn };
                next.landed = std::mem::replace(next.piece_mut(at(me, position)), kept).card;
                next.awaits = next.landed.is_none().then_some(News::Thrown);
                next.keep();
                next.window()
            }
            Move::Cambio => {
                next.keep();
                next.caller = Some(me);
                None
            }
            Move::Peek(place) => next.peek(place),
            Move::Switch(position, other) => {
                let given = self.parted_with(position);
                *next.piece_mut(at(me, position)) = std::mem::replace(next.piece_mut(other), given);
                next.window()
            }
            Move::Skip if self.phase == Some(Phase::Stick) => None,
            Move::Skip => next.window(),
            Move::Stick(place) => {
                next.pieces.retain(|(at, _)| *at != place);
                next.landed = None;
                (place.seat != me).then_some(Phase::Give { seat: me, gap: place })
            }
            Move::Give(position) => {
                if let Some(Phase::Give { gap, .. }) = self.phase {
                    next.pieces.retain(|(place, _)| *place != at(me, position));
                    next.pieces.push((gap, self.parted_with(position)));
                }
                None
            }
        };
        next
    }

    /// An attempt to stick the card at `place` was wrong.
    pub fn after_missing(&self, place: Place) -> Self {
        let mut next = self.after(Move::Skip);
        next.piece_mut(place).seen_by = Witnesses::ALL;
        if self.view.deck > 0 {
            let vacancy = self.memory.hands.vacancy(self.memory.me);
            next.pieces.push((vacancy, Piece::new(self.memory, &Trace::UNSEEN)));
        }
        next
    }

    /// The chance that `piece` has the rank of the card that landed.
    pub fn matches(&self, piece: &Piece) -> f32 {
        match (self.landed, piece.card) {
            (Some(landed), Some(card)) => (landed.rank() == card.rank()).into(),
            (Some(landed), None) => (piece.chances * self.memory.share_that_matches(landed)).sum(),
            (None, _) => 0.0,
        }
    }

    pub fn piece(&self, place: Place) -> &Piece {
        &self.pieces[self.index_of(place)].1
    }

    fn piece_mut(&mut self, place: Place) -> &mut Piece {
        let index = self.index_of(place);
        &mut self.pieces[index].1
    }

    fn index_of(&self, place: Place) -> usize {
        self.pieces.iter().position(|(at, _)| *at == place).expect("a legal move names a card")
    }

    fn peek(&mut self, at: Place) -> Option<Phase> {
        let then_switch = self.phase == Some(Phase::Power { power: Power::PeekAny });
        if self.piece(at).card.is_none() {
            let me = self.memory.me;
            self.piece_mut(at).seen_by.add(me);
            self.awaits = Some(News::Peek { owner: at.seat, piece: *self.piece(at), then_switch });
        }
        match then_switch {
            true => self.awaits.is_none().then_some(Phase::Power { power: Power::Switch }),
            false => self.window(),
        }
    }

    /// The sticking window, if she can tell now what to do in it.
    fn window(&self) -> Option<Phase> {
        let has_cards = self.pieces.iter().any(|(place, _)| place.seat == self.memory.me);
        (self.view.full && self.landed.is_some() && has_cards).then_some(Phase::Stick)
    }

    fn keep(&mut self) {
        let me = self.memory.me;
        for (place, piece) in &mut self.pieces {
            if place.seat == me && piece.seen_by.include(me) {
                piece.discount = KEPT;
            }
        }
    }

    fn parted_with(&self, position: usize) -> Piece {
        let given = *self.piece(at(self.memory.me, position));
        Piece { discount: discount::on_parting(given.seen_by.include(self.memory.me)), ..given }
    }
}
