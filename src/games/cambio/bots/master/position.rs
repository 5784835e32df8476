//! The table as the bot believes it to be, and as each of its moves would leave it.

use crate::engine::Seat;
use crate::games::cambio::bots::discount;
use crate::games::cambio::bots::memory::{Memory, TrackedCard};
use crate::games::cambio::bots::odds::Odds;
use crate::games::cambio::card::{Card, Power};
use crate::games::cambio::hands::{SeenBy, Slot, at};
use crate::games::cambio::view::{Move, Phase, View};

#[derive(Clone)]
pub struct Position<'a> {
    /// For what the bot's move cannot change.
    pub view: &'a View,
    pub memory: &'a Memory,
    pub cards: Vec<(Slot, BelievedCard)>,
    pub caller: Option<Seat>,
    /// The card on the pile that may yet be stuck on, if the bot knows it.
    pub landed: Option<Card>,
    /// The odds on the top of the pile, which in a match the next player may take.
    pub top: Option<Odds>,
    /// What the bot is about to learn.
    pub pending: Option<Pending>,
    /// `None` once the bot has nothing to decide until it learns more.
    phase: Option<Phase>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pending {
    /// The card that the bot draws, in a match.
    Drawn,
    /// The card that the bot swapped out unseen.
    Thrown,
    Peek {
        owner: Seat,
        believed: BelievedCard,
        then_switch: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub struct BelievedCard {
    pub card: Option<Card>,
    pub seen_by: SeenBy,
    pub chances: Odds,
    pub mean: f32,
    pub variance: f32,
    /// See [`TrackedCard::discount`].
    pub discount: f32,
}

impl BelievedCard {
    fn new(memory: &Memory, tracked: &TrackedCard) -> Self {
        let TrackedCard { card, seen_by, discount, .. } = *tracked;
        let chances = memory.chances(tracked);
        let mean = chances.mean();
        let variance = chances.expect(|points| (points - mean) * (points - mean));
        Self { card, seen_by, chances, mean, variance, discount }
    }
}

impl<'a> Position<'a> {
    pub fn new(view: &'a View, memory: &'a Memory) -> Self {
        let cards =
            memory.hands.all().map(|(slot, tracked)| (slot, BelievedCard::new(memory, tracked)));
        Self {
            view,
            memory,
            cards: cards.collect(),
            caller: view.caller,
            landed: memory.landed.filter(|_| view.phase != Phase::Choose),
            top: view.pile.map(Odds::sure_of),
            pending: None,
            phase: Some(view.phase),
        }
    }

    /// The legal moves that are worth rating, no two alike. A peek is free, so it is never skipped
    /// or spent on a known card, and no card is stuck on a guess.
    pub fn candidates(&self) -> Vec<Move> {
        let me = self.memory.me;
        let own = || self.distinct().filter(|(slot, _)| slot.seat == me).map(|(at, _)| at.position);
        let others = || self.distinct().filter(|(slot, _)| slot.seat != me).map(|(at, _)| *at);
        let switches = || own().flat_map(|own| others().map(move |other| Move::Switch(own, other)));
        let call = self.caller.is_none().then_some(Move::Cambio);
        match self.phase {
            Some(Phase::Choose) => {
                let takes = own().filter(|_| self.top.is_some()).map(Move::Take);
                [Move::Draw].into_iter().chain(takes).chain(call).collect()
            }
            Some(Phase::Drawn) => {
                let call = call.filter(|_| !self.memory.is_match);
                [Move::Discard].into_iter().chain(own().map(Move::Swap)).chain(call).collect()
            }
            Some(Phase::Power { power: Power::Switch }) => switches().chain([Move::Skip]).collect(),
            Some(Phase::Power { power }) => self.peeks(power),
            Some(Phase::Stick) => {
                let rank = self.landed.map(Card::rank);
                let matches = |believed: &BelievedCard| {
                    rank.is_some() && believed.card.map(Card::rank) == rank
                };
                let sure = self.distinct().filter(|(_, believed)| matches(believed));
                [Move::Skip].into_iter().chain(sure.map(|(slot, _)| Move::Stick(*slot))).collect()
            }
            Some(Phase::Give { .. }) => own().map(Move::Give).collect(),
            Some(Phase::Over) | None => Vec::new(),
        }
    }

    fn peeks(&self, power: Power) -> Vec<Move> {
        let is_allowed = |slot: &Slot| match power {
            Power::PeekOwn => slot.seat == self.memory.me,
            Power::PeekOther => slot.seat != self.memory.me,
            Power::PeekAny | Power::Switch => true,
        };
        let allowed = || self.distinct().filter(|(slot, _)| is_allowed(slot));
        let peek = |(slot, _): &(Slot, BelievedCard)| Move::Peek(*slot);
        let mut peeks: Vec<Move> =
            allowed().filter(|(_, believed)| believed.card.is_none()).map(peek).collect();
        if peeks.is_empty() {
            // The king's switch comes only after its peek.
            let idle = allowed().next().filter(|_| power == Power::PeekAny);
            peeks.push(idle.map_or(Move::Skip, peek));
        }
        peeks
    }

    /// The cards within reach, without those that are just like an earlier one of their hand.
    fn distinct(&self) -> impl Iterator<Item = &(Slot, BelievedCard)> {
        self.cards.iter().enumerate().filter_map(|(index, held @ (slot, believed))| {
            let is_like =
                |(other, like): &(Slot, BelievedCard)| other.seat == slot.seat && like == believed;
            let is_new = !self.cards[..index].iter().any(is_like);
            (is_new && self.caller != Some(slot.seat)).then_some(held)
        })
    }

    /// An attempt to stick is taken to succeed.
    pub fn after(&self, mv: Move) -> Self {
        let (mut next, me) = (self.clone(), self.memory.me);
        next.phase = match mv {
            Move::Draw => {
                (next.pending, next.top) = (Some(Pending::Drawn), None);
                None
            }
            Move::Take(position) => {
                let top = TrackedCard { card: self.view.pile, ..TrackedCard::UNSEEN };
                next.keep(&top, position, SeenBy::ALL)
            }
            Move::Discard => {
                next.discount_kept();
                (next.landed, next.top) = (self.view.drawn, self.view.drawn.map(Odds::sure_of));
                let power = self.view.drawn.and_then(Card::power);
                power.map(|power| Phase::Power { power }).or(next.sticking_phase())
            }
            Move::Swap(position) => next.keep(&self.memory.drawn, position, SeenBy::only(me)),
            Move::Cambio => {
                next.discount_kept();
                next.caller = Some(me);
                None
            }
            Move::Peek(slot) => next.peek(slot),
            Move::Switch(position, other) => {
                let given = self.given_away(position);
                *next.card_mut(at(me, position)) = std::mem::replace(next.card_mut(other), given);
                next.sticking_phase()
            }
            Move::Skip if self.phase == Some(Phase::Stick) => None,
            Move::Skip => next.sticking_phase(),
            Move::Stick(slot) => {
                next.cards.retain(|(at, _)| *at != slot);
                next.landed = None;
                (slot.seat != me).then_some(Phase::Give { seat: me, gap: slot })
            }
            Move::Give(position) => {
                if let Some(Phase::Give { gap, .. }) = self.phase {
                    next.cards.retain(|(slot, _)| *slot != at(me, position));
                    next.cards.push((gap, self.given_away(position)));
                }
                None
            }
        };
        next
    }

    /// An attempt to stick the card at `slot` was wrong.
    pub fn after_missing(&self, slot: Slot) -> Self {
        let mut next = self.after(Move::Skip);
        next.card_mut(slot).seen_by = SeenBy::ALL;
        if self.view.deck > 0 {
            let free_slot = self.memory.hands.free_slot(self.memory.me);
            next.cards.push((free_slot, BelievedCard::new(self.memory, &TrackedCard::UNSEEN)));
        }
        next
    }

    /// The chance that `believed` has the rank of the card that landed.
    pub fn matches(&self, believed: &BelievedCard) -> f32 {
        match (self.landed, believed.card) {
            (Some(landed), Some(card)) => (landed.rank() == card.rank()).into(),
            (Some(landed), None) => {
                (believed.chances * self.memory.share_that_matches(landed)).sum()
            }
            (None, _) => 0.0,
        }
    }

    pub fn believed(&self, slot: Slot) -> &BelievedCard {
        &self.cards[self.index_of(slot)].1
    }

    fn card_mut(&mut self, slot: Slot) -> &mut BelievedCard {
        let index = self.index_of(slot);
        &mut self.cards[index].1
    }

    fn index_of(&self, slot: Slot) -> usize {
        self.cards.iter().position(|(at, _)| *at == slot).expect("a legal move names a card")
    }

    fn keep(&mut self, card: &TrackedCard, position: usize, seen_by: SeenBy) -> Option<Phase> {
        let kept = BelievedCard { seen_by, ..BelievedCard::new(self.memory, card) };
        let old = std::mem::replace(self.card_mut(at(self.memory.me, position)), kept);
        (self.landed, self.top) = (old.card, Some(old.chances));
        self.pending = self.landed.is_none().then_some(Pending::Thrown);
        self.discount_kept();
        self.sticking_phase()
    }

    fn peek(&mut self, at: Slot) -> Option<Phase> {
        let then_switch = self.phase == Some(Phase::Power { power: Power::PeekAny });
        if self.believed(at).card.is_none() {
            let me = self.memory.me;
            self.card_mut(at).seen_by.add(me);
            self.pending =
                Some(Pending::Peek { owner: at.seat, believed: *self.believed(at), then_switch });
        }
        match then_switch {
            true => self.pending.is_none().then_some(Phase::Power { power: Power::Switch }),
            false => self.sticking_phase(),
        }
    }

    /// The sticking window, if the bot can already tell what it would do in it.
    fn sticking_phase(&self) -> Option<Phase> {
        let has_cards = self.cards.iter().any(|(slot, _)| slot.seat == self.memory.me);
        (self.view.full && self.landed.is_some() && has_cards).then_some(Phase::Stick)
    }

    fn discount_kept(&mut self) {
        let me = self.memory.me;
        for (slot, believed) in &mut self.cards {
            if slot.seat == me && believed.seen_by.include(me) {
                believed.discount = discount::when_kept(believed.discount, self.memory.is_match);
            }
        }
    }

    fn given_away(&self, position: usize) -> BelievedCard {
        let given = *self.believed(at(self.memory.me, position));
        BelievedCard {
            discount: discount::when_given_away(given.seen_by.include(self.memory.me)),
            ..given
        }
    }
}
