//! The order of play: who may do what, what each move does, and who sees what.

use std::cmp::Reverse;
use std::time::Duration;

use super::board::{Board, HeldCard};
use super::card::Power;
use super::hands::{SeenBy, Slot, at};
use super::options::{FAVOURED, Options};
use super::refusal;
use super::sticking::SealedAnswers;
use super::tally::Tally;
use super::view::{Event, Move, Phase, Scored, View, standings};
use crate::engine::{Chance, Game, Illegal, Occupant, Outcome, Seat, Told, Viewer, Window};

#[derive(Clone, PartialEq, Debug)]
pub struct Cambio {
    pub(super) options: Options,
    pub(super) board: Board,
    /// The traveler to whom `reveal` shows everything.
    all_seeing: Option<Seat>,
    pub(super) turn: Seat,
    phase: Phase,
    pub(super) caller: Option<Seat>,
    answers: SealedAnswers,
    /// The turns begun so far, which tell one window from the next.
    turns: u32,
    tally: Option<Tally>,
    /// The hands and the pile of the deal before. They were told to all, and the conformance suite
    /// takes whatever is told and not kept for a leak.
    #[cfg(test)]
    revealed: Option<(super::hands::Hands<HeldCard>, Vec<super::card::Card>)>,
}

/// The luck that a step may use, and what it has told so far.
struct Step<'a> {
    chance: &'a mut Chance,
    told: Vec<Told<Event>>,
}

impl Game for Cambio {
    type Options = Options;
    type Move = Move;
    type View = View;
    type Event = Event;
    type Resources = ();

    fn start(
        options: &Options,
        occupants: &[Occupant],
        chance: &mut Chance,
    ) -> (Self, Vec<Told<Event>>) {
        let mut game = Self {
            options: *options,
            all_seeing: occupants.iter().position(|occupant| options.reveal && !occupant.is_bot()),
            board: Board::deal(occupants.len(), options.full, chance),
            turn: 0,
            phase: Phase::Drawn,
            caller: None,
            answers: SealedAnswers::default(),
            turns: 0,
            tally: options.match_rules.map(|rules| Tally::new(rules, occupants.len())),
            #[cfg(test)]
            revealed: None,
        };
        let mut step = Step { chance, told: Vec::new() };
        game.begin_deal(&mut step);
        (game, step.told)
    }

    fn window(&self) -> Option<Window> {
        match self.phase {
            Phase::Choose | Phase::Drawn | Phase::Power { .. } => Some(Window::Turn(self.turn)),
            Phase::Give { seat, .. } => Some(Window::Turn(seat)),
            Phase::Stick => Some(Window::Moment {
                id: self.turns,
                seats: self.yet_to_answer(),
                lasts: Duration::from_secs(self.options.seconds.into()),
            }),
            Phase::Over => None,
        }
    }

    fn moves(&self, seat: Seat) -> Vec<Move> {
        if !self.window().is_some_and(|window| window.seats().contains(&seat)) {
            return Vec::new();
        }
        let own = self.board.hands.of(seat).map(|(slot, _)| slot.position);
        let call = self.caller.is_none().then_some(Move::Cambio);
        match self.phase {
            Phase::Choose => {
                let takes = own.filter(|_| self.board.top().is_some()).map(Move::Take);
                [Move::Draw].into_iter().chain(takes).chain(call).collect()
            }
            Phase::Drawn => {
                let call = call.filter(|_| self.tally.is_none());
                [Move::Discard].into_iter().chain(own.map(Move::Swap)).chain(call).collect()
            }
            Phase::Power { power } => [self.uses_of(power), vec![Move::Skip]].concat(),
            Phase::Stick => {
                [Move::Skip].into_iter().chain(self.within_reach().map(Move::Stick)).collect()
            }
            Phase::Give { .. } => own.map(Move::Give).collect(),
            Phase::Over => Vec::new(),
        }
    }

    fn apply(
        &mut self,
        seat: Seat,
        mv: Move,
        chance: &mut Chance,
    ) -> Result<Vec<Told<Event>>, Illegal> {
        if !self.moves(seat).contains(&mv) {
            let is_open = !self.moves(seat).is_empty();
            let view = self.view(Viewer::Seat(seat));
            return Err(refusal::explain(mv, seat, &view, is_open, self.answers.include(seat)));
        }
        let mut step = Step { chance, told: Vec::new() };
        match mv {
            Move::Draw => self.draw(&mut step),
            Move::Take(position) => self.take(position, &mut step),
            Move::Discard => self.discard(&mut step),
            Move::Swap(position) => self.swap(position, &mut step),
            Move::Cambio => self.call(&mut step),
            Move::Peek(slot) => self.peek(slot, &mut step),
            Move::Switch(position, other) => self.switch(position, other, &mut step),
            Move::Skip if self.phase == Phase::Stick => self.answer(seat, None, &mut step),
            Move::Skip => {
                step.told.push(Told::all(Event::Skip { seat }));
                self.offer_sticking(&mut step);
            }
            Move::Stick(slot) => self.answer(seat, Some(slot), &mut step),
            Move::Give(position) => self.give(position, &mut step),
        }
        Ok(step.told)
    }

    fn expire(&mut self, chance: &mut Chance) -> Vec<Told<Event>> {
        let mut step = Step { chance, told: Vec::new() };
        if self.phase == Phase::Stick {
            self.close_sticking(&mut step);
        }
        step.told
    }

    fn view(&self, viewer: Viewer) -> View {
        let remember = self.options.remember || self.sees_all(viewer);
        let face_up = |held: &HeldCard| {
            (self.phase == Phase::Over || remember && self.knows(viewer, held)).then_some(held.card)
        };
        let gaps = |hand: &Vec<Option<HeldCard>>| {
            (1..=hand.len()).filter(|position| hand[position - 1].is_none()).collect()
        };
        View {
            hands: self.board.hands.map(face_up).0,
            gaps: self.board.hands.0.iter().map(gaps).collect(),
            drawn: self.board.drawn.filter(|_| self.sees_drawn(viewer)),
            pile: self.board.top(),
            deck: self.board.deck.len(),
            turn: self.turn,
            phase: self.phase,
            caller: self.caller,
            totals: (self.phase == Phase::Over).then(|| self.totals()),
            full: self.options.full,
            remember,
            points_off: self.options.points_off,
            tally: self.tally.clone(),
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.phase == Phase::Over).then(|| match &self.tally {
            Some(tally) => tally.outcome(),
            None => Outcome::ranked(standings(&self.totals(), self.caller).map(Reverse)),
        })
    }

    fn is_shown_once(event: &Event) -> bool {
        matches!(event, Event::Seen { .. })
    }

    #[cfg(test)]
    fn reshuffle(&mut self, viewer: Viewer, chance: &mut Chance) {
        let known = self.clone();
        let Board { hands, deck, drawn, .. } = &mut self.board;
        let secret = |held: &HeldCard| known.phase != Phase::Over && !known.knows(viewer, held);
        let in_hands = hands.all_mut().filter(|held| secret(held)).map(|held| &mut held.card);
        let drawn = drawn.iter_mut().filter(|_| !known.sees_drawn(viewer));
        let hidden = Vec::from_iter(in_hands.chain(drawn).chain(deck));
        let mut cards = Vec::from_iter(hidden.iter().map(|card| **card));
        cards.sort_by_key(|card| card.kind());
        chance.shuffle(&mut cards);
        hidden.into_iter().zip(cards).for_each(|(hidden, card)| *hidden = card);
        for (_, answer) in
            self.answers.open.iter_mut().filter(|(seat, _)| viewer.seat() != Some(*seat))
        {
            *answer = known.within_reach().nth(chance.below(8));
        }
    }
}

/// Who may see and touch which card.
impl Cambio {
    fn sees_all(&self, viewer: Viewer) -> bool {
        self.all_seeing.is_some_and(|seat| viewer == Viewer::Seat(seat))
    }

    fn sees_drawn(&self, viewer: Viewer) -> bool {
        viewer == Viewer::Seat(self.turn) || self.sees_all(viewer)
    }

    fn knows(&self, viewer: Viewer, held: &HeldCard) -> bool {
        match viewer {
            Viewer::Seat(seat) => held.seen_by.include(seat) || self.sees_all(viewer),
            Viewer::Watcher => held.seen_by == SeenBy::ALL,
        }
    }

    /// Every card but the caller's.
    fn within_reach(&self) -> impl Iterator<Item = Slot> {
        self.board.hands.all().map(|(slot, _)| slot).filter(|slot| self.caller != Some(slot.seat))
    }

    fn uses_of(&self, power: Power) -> Vec<Move> {
        let (own, others): (Vec<Slot>, Vec<Slot>) =
            self.within_reach().partition(|slot| slot.seat == self.turn);
        match power {
            Power::PeekOwn => own.into_iter().map(Move::Peek).collect(),
            Power::PeekOther => others.into_iter().map(Move::Peek).collect(),
            Power::PeekAny => own.into_iter().chain(others).map(Move::Peek).collect(),
            Power::Switch => own
                .iter()
                .flat_map(|own| others.iter().map(|&other| Move::Switch(own.position, other)))
                .collect(),
        }
    }

    /// The caller and a seat without cards are left out: neither has a card to stick or to give.
    fn yet_to_answer(&self) -> Vec<Seat> {
        let mut seats: Vec<Seat> = self.within_reach().map(|slot| slot.seat).collect();
        seats.dedup();
        seats.retain(|&seat| !self.answers.include(seat));
        seats
    }
}

/// A deal, in its order. Each move is known to be legal.
impl Cambio {
    fn begin_deal(&mut self, step: &mut Step) {
        let seat = self.tally.as_ref().map_or(0, Tally::first_seat);
        let deal = self.tally.as_ref().map(|tally| Event::Deal { deal: tally.deal, seat });
        step.told.extend(deal.map(Told::all).into_iter().chain(self.board.first_look()));
        self.begin_turn(seat, step);
    }

    fn begin_turn(&mut self, seat: Seat, step: &mut Step) {
        // With no card in any hand, every call would be a tie, and nobody would end a match's deal.
        let is_played_out = self.tally.is_some() && self.board.hands.all().next().is_none();
        if self.caller == Some(seat) || is_played_out {
            return self.score(step);
        }
        self.refill(step);
        if self.board.deck.is_empty() {
            return self.score(step);
        }
        (self.turn, self.phase, self.turns) = (seat, Phase::Choose, self.turns + 1);
        if self.tally.is_none() {
            self.draw(step);
        }
    }

    fn refill(&mut self, step: &mut Step) {
        if self.tally.is_some() {
            step.told.extend(self.board.refill(step.chance));
        }
    }

    fn draw(&mut self, step: &mut Step) {
        let seat = self.turn;
        (self.board.drawn, self.phase) = (self.board.deck.pop(), Phase::Drawn);
        step.told.extend(self.board.drawn.map(|card| Told::only(seat, Event::Draw { seat, card })));
    }

    fn take(&mut self, position: usize, step: &mut Step) {
        let seat = self.turn;
        if let Some((card, left)) = self.board.take(at(seat, position)) {
            step.told.push(Told::all(Event::Take { seat, position, card, left }));
        }
        self.offer_sticking(step);
    }

    fn call(&mut self, step: &mut Step) {
        (self.caller, self.board.drawn) = (Some(self.turn), None);
        let last_turns = self.tally.is_some() || self.options.full && !self.board.deck.is_empty();
        step.told.push(Told::all(Event::Cambio { seat: self.turn, last_turns }));
        if last_turns { self.end_turn(step) } else { self.score(step) }
    }

    fn swap(&mut self, position: usize, step: &mut Step) {
        let seat = self.turn;
        let old = self.board.replace(at(seat, position));
        step.told.extend(old.map(|card| Told::all(Event::Swap { seat, position, card })));
        self.offer_sticking(step);
    }

    fn discard(&mut self, step: &mut Step) {
        let card = self.board.discard();
        step.told.extend(card.map(|card| Told::all(Event::Discard { seat: self.turn, card })));
        self.offer_power(card.and_then(|card| card.power()), step);
    }

    /// A power with no card to work on passes without a question.
    fn offer_power(&mut self, power: Option<Power>, step: &mut Step) {
        match power.filter(|&power| !self.uses_of(power).is_empty()) {
            Some(power) => self.phase = Phase::Power { power },
            None => self.offer_sticking(step),
        }
    }

    fn peek(&mut self, slot: Slot, step: &mut Step) {
        let Slot { seat: owner, position } = slot;
        step.told.push(Told::all(Event::Peek { seat: self.turn, owner, position }));
        step.told.extend(self.board.show(self.turn, slot, false));
        let is_king = self.phase == Phase::Power { power: Power::PeekAny };
        self.offer_power(is_king.then_some(Power::Switch), step);
    }

    fn switch(&mut self, position: usize, other: Slot, step: &mut Step) {
        let (seat, Slot { seat: other_seat, position: other_position }) = (self.turn, other);
        self.board.hands.switch(at(seat, position), other);
        step.told.push(Told::all(Event::Switch { seat, position, other_seat, other_position }));
        self.offer_sticking(step);
    }

    fn offer_sticking(&mut self, step: &mut Step) {
        self.phase = Phase::Stick;
        if !self.options.full || self.yet_to_answer().is_empty() {
            self.end_turn(step);
        }
    }

    fn answer(&mut self, seat: Seat, attempt: Option<Slot>, step: &mut Step) {
        step.told.extend(self.answers.seal(seat, attempt));
        if self.yet_to_answer().is_empty() {
            self.close_sticking(step);
        }
    }

    fn close_sticking(&mut self, step: &mut Step) {
        self.refill(step);
        match self.answers.judge(&mut self.board, self.turn, &mut step.told) {
            Some((seat, gap)) if gap.seat != seat => self.phase = Phase::Give { seat, gap },
            _ => self.end_turn(step),
        }
    }

    fn give(&mut self, position: usize, step: &mut Step) {
        let Phase::Give { seat, gap } = self.phase else { return };
        self.board.hands.switch(at(seat, position), gap);
        let Slot { seat: other_seat, position: other_position } = gap;
        step.told.push(Told::all(Event::Give { seat, position, other_seat, other_position }));
        self.end_turn(step);
    }

    fn end_turn(&mut self, step: &mut Step) {
        self.begin_turn((self.turn + 1) % self.board.hands.seats(), step);
    }

    pub(super) fn totals(&self) -> Vec<i32> {
        let mut totals = self.board.totals();
        totals[FAVOURED] -= self.options.points_off;
        totals
    }

    fn score(&mut self, step: &mut Step) {
        self.phase = Phase::Over;
        let (hands, totals) = (self.board.hands.map(|held| Some(held.card)).0, self.totals());
        let caller = self.caller;
        let scored = self.tally.as_mut().map(|tally| {
            let added = tally.add(&totals, caller);
            Scored { added, scores: tally.scores.clone() }
        });
        step.told.push(Told::all(Event::Reveal { hands, totals, caller, scored }));
        if let Some(tally) = self.tally.as_mut().filter(|tally| !tally.is_over()) {
            #[cfg(test)]
            self.revealed.replace((self.board.hands.clone(), self.board.pile.clone()));
            tally.deal += 1;
            self.board = Board::deal(tally.scores.len(), self.options.full, step.chance);
            self.caller = None;
            self.begin_deal(step);
        }
    }
}
