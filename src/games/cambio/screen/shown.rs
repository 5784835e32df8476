//! The cards at the instant being shown: those of the view, or part of the way through an event.

use super::cards::Face;
use super::layout::Spot;
use crate::engine::Seat;
use crate::games::cambio::card::Card;
use crate::games::cambio::hands::{DEALT, Hands, Slot, at};
use crate::games::cambio::rules::Cambio;
use crate::games::cambio::tally::Tally;
use crate::games::cambio::view::{Belief, Event, Phase, View, winners};
use crate::term::{Context, Showing};

/// A movement takes one beat with its slots marked, this many in motion, and one at rest.
pub const MOVING_BEATS: usize = 6;

pub struct ShownCards {
    pub hands: Hands<Face>,
    pub drawn: Option<Face>,
    pub pile: Option<Card>,
    pub deck: usize,
    pub turn: Option<Seat>,
    pub caller: Option<Seat>,
    /// The slots that the event is about.
    pub marks: Vec<Slot>,
    pub moving: Vec<MovingCard>,
    /// How far the moving cards have come, from 0 to 1.
    pub progress: f32,
    /// Whether the cards that are face up are being added up, and whether that is done.
    pub counting: bool,
    pub counted: bool,
    /// Once the count is done.
    pub winners: Vec<Seat>,
    pub tally: Option<Tally>,
    /// By seat, what the deal on show has just added to the scores. Empty until then.
    pub added: Vec<i32>,
    remember: bool,
}

pub struct MovingCard {
    pub face: Face,
    pub from: Spot,
    pub to: Spot,
}

impl ShownCards {
    pub fn of(context: &Context<Cambio>) -> Self {
        let Some(showing) = &context.showing else { return Self::at_rest(context.view) };
        let mut shown = Self::at_rest(showing.before);
        // At the deal, and for events missed in a drop, there is no earlier view to start from.
        if showing.before == context.view || matches!(showing.event, Event::Draw { .. }) {
            shown.drawn = None;
        }
        for event in showing.earlier {
            let moving = shown.lift(event);
            shown.land(moving);
            shown.note_scores(event);
            shown.apply_in_place(
                event,
                shown.remember || matches!(showing.event, Event::Seen { .. }),
            );
        }
        shown.show(showing);
        // The view's deck may be that of a deal which is yet to be shown.
        let deal = |tally: &Option<Tally>| tally.as_ref().map(|tally| tally.deal);
        if deal(&shown.tally) == deal(&context.view.tally) {
            shown.deck = context.view.deck;
        }
        shown
    }

    fn at_rest(view: &View) -> Self {
        let over = view.phase == Phase::Over;
        Self {
            hands: view.cards().map(|&card| Some(card.into())),
            drawn: (view.phase == Phase::Drawn).then(|| view.drawn.into()),
            pile: view.pile,
            deck: view.deck,
            turn: match view.phase {
                Phase::Choose | Phase::Drawn | Phase::Power { .. } => Some(view.turn),
                Phase::Give { seat, .. } => Some(seat),
                Phase::Stick | Phase::Over => None,
            },
            caller: view.caller,
            marks: Vec::new(),
            moving: Vec::new(),
            progress: 0.0,
            counting: over,
            counted: over,
            winners: match (&view.totals, &view.tally) {
                (None, _) => Vec::new(),
                (Some(_), Some(tally)) => tally.outcome().winners,
                (Some(totals), None) => winners(totals, view.caller),
            },
            tally: view.tally.clone(),
            added: Vec::new(),
            remember: view.remember,
        }
    }

    fn show(&mut self, showing: &Showing<Cambio>) {
        self.marks = slots(showing.event);
        self.apply_in_place(showing.event, true);
        match showing.event {
            Event::Seen { first: true, .. } => {
                self.marks.extend(showing.earlier.iter().flat_map(slots));
            }
            Event::Reveal { hands, totals, caller, scored } => {
                (self.turn, self.counting) = (None, true);
                let cards = hands.iter().map(Vec::len).max().unwrap_or(0);
                self.counted = showing.beat >= cards;
                self.winners = if self.counted { winners(totals, *caller) } else { Vec::new() };
                if let Some(scored) = scored.as_ref().filter(|_| showing.beat > cards) {
                    self.added.clone_from(&scored.added);
                    self.note_scores(showing.event);
                }
                for (slot, &card) in Hands(hands.clone()).all() {
                    let face =
                        if slot.position <= showing.beat + 1 { Face::Up(card) } else { Face::Down };
                    self.hands.put(slot, Some(face));
                }
            }
            Event::Thoughts(thoughts) => {
                let face = |belief: &Belief| {
                    Some(belief.card.map_or(Face::Guessed(belief.points), Face::Up))
                };
                self.hands = Hands(thoughts.beliefs.clone()).map(face);
                self.drawn = thoughts.drawn.map(Face::Up);
            }
            _ if showing.beat == 0 => {}
            event => {
                let moving = self.lift(event);
                self.progress = showing.beat as f32 / (MOVING_BEATS + 1) as f32;
                if showing.beat > MOVING_BEATS { self.land(moving) } else { self.moving = moving }
            }
        }
    }

    fn note_scores(&mut self, event: &Event) {
        if let (Some(tally), Event::Reveal { scored: Some(scored), .. }) = (&mut self.tally, event)
        {
            tally.scores.clone_from(&scored.scores);
        }
    }

    /// What an event changes without moving a card. A card that it shows is left up if `leave_up`.
    fn apply_in_place(&mut self, event: &Event, leave_up: bool) {
        match *event {
            Event::Seen { seat: owner, position, card, .. }
            | Event::Miss { owner, position, card, .. }
                if leave_up =>
            {
                self.hands.put(at(owner, position), Some(Face::Up(card)));
            }
            Event::Deal { deal, seat } => {
                self.hands = Hands(vec![vec![Some(Face::Down); DEALT]; self.hands.seats()]);
                (self.turn, self.caller, self.drawn, self.pile) = (Some(seat), None, None, None);
                self.tally.iter_mut().for_each(|tally| tally.deal = deal);
            }
            Event::Cambio { seat, .. } => (self.caller, self.drawn) = (Some(seat), None),
            Event::Draw { seat, .. } => self.turn = Some(seat),
            _ => {}
        }
    }

    /// Takes the cards that an event moves off the table.
    fn lift(&mut self, event: &Event) -> Vec<MovingCard> {
        let spot = |seat, position| Spot::At(at(seat, position));
        let routes = match *event {
            Event::Draw { card, .. } => vec![(Spot::Deck, Spot::Drawn, Some(card))],
            Event::Discard { card, .. } => vec![(Spot::Drawn, Spot::Pile, Some(card))],
            Event::Take { seat, position, card, left } => vec![
                (spot(seat, position), Spot::Pile, Some(left)),
                (Spot::Pile, spot(seat, position), Some(card)),
            ],
            Event::Swap { seat, position, card } => vec![
                (spot(seat, position), Spot::Pile, Some(card)),
                (Spot::Drawn, spot(seat, position), None),
            ],
            Event::Switch { seat, position, other_seat, other_position } => {
                let (own, other) = (spot(seat, position), spot(other_seat, other_position));
                vec![(other, own, None), (own, other, None)]
            }
            Event::Give { seat, position, other_seat, other_position } => {
                vec![(spot(seat, position), spot(other_seat, other_position), None)]
            }
            Event::Stick { owner, position, card, .. } => {
                vec![(spot(owner, position), Spot::Pile, Some(card))]
            }
            Event::Penalty { seat, position } => vec![(Spot::Deck, spot(seat, position), None)],
            _ => Vec::new(),
        };
        let mut fly = |(from, to, known): (Spot, Spot, Option<Card>)| {
            let was = match from {
                Spot::At(slot) => self.hands.put(slot, None),
                Spot::Drawn => self.drawn.take(),
                Spot::Pile => self.pile.take().map(Face::Up),
                Spot::Deck => None,
            };
            MovingCard { face: known.map(Face::Up).or(was).unwrap_or(Face::Down), from, to }
        };
        routes.into_iter().map(&mut fly).collect()
    }

    fn land(&mut self, moving: Vec<MovingCard>) {
        for MovingCard { face, to, .. } in moving {
            match (to, face) {
                (Spot::At(slot), _) => {
                    self.hands.put(slot, Some(if self.remember { face } else { Face::Down }));
                }
                (Spot::Drawn, _) => self.drawn = Some(face),
                (Spot::Pile, Face::Up(card)) => self.pile = Some(card),
                (Spot::Pile | Spot::Deck, _) => {}
            }
        }
    }
}

/// The positions that an event is about.
pub fn slots(event: &Event) -> Vec<Slot> {
    match *event {
        Event::Seen { seat, position, .. }
        | Event::Swap { seat, position, .. }
        | Event::Take { seat, position, .. }
        | Event::Penalty { seat, position }
        | Event::Peek { owner: seat, position, .. }
        | Event::Attempt { owner: seat, position }
        | Event::Stick { owner: seat, position, .. }
        | Event::Miss { owner: seat, position, .. } => vec![at(seat, position)],
        Event::Switch { seat, position, other_seat, other_position }
        | Event::Give { seat, position, other_seat, other_position } => {
            vec![at(seat, position), at(other_seat, other_position)]
        }
        _ => Vec::new(),
    }
}
