//! Choosing a move: a cursor that goes over the cards and the buttons beneath them.

use crate::games::cambio::hands::{DEALT, Slot, at};
use crate::games::cambio::rules::Cambio;
use crate::games::cambio::view::{Move, Phase};
use crate::term::{Bindings, Context, Intent, Key};

#[derive(Default)]
pub struct Picker {
    cursor: Option<Target>,
    pub step: Step,
}

/// Two moves take a second choice.
#[derive(Clone, Copy, PartialEq, Default)]
pub enum Step {
    #[default]
    First,
    /// With which of another's cards this one is to be switched.
    Switching(usize),
    /// Whether the call is meant.
    Calling,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Target {
    Card(Slot),
    Button(Move),
    Back,
}

#[derive(Clone)]
pub enum Action {
    Go(i32, i32),
    Pick(Target),
}

impl Picker {
    /// What can be picked now. The cursor starts on the first, which is never a stick or a swap.
    pub fn targets(&self, context: &Context<Cambio>) -> Vec<Target> {
        let own = |position| Target::Card(at(context.me().unwrap_or_default(), position));
        let target = |&mv: &Move| match (self.step, mv) {
            (
                Step::First,
                Move::Swap(position) | Move::Give(position) | Move::Switch(position, _),
            ) => Some(own(position)),
            (Step::First, Move::Peek(slot) | Move::Stick(slot)) => Some(Target::Card(slot)),
            (Step::First, _) | (Step::Calling, Move::Cambio) => Some(Target::Button(mv)),
            (Step::Switching(held), Move::Switch(own, other)) if own == held => {
                Some(Target::Card(other))
            }
            _ => None,
        };
        let mut targets: Vec<Target> = context.moves.iter().filter_map(target).collect();
        targets.dedup();
        targets.extend((self.step != Step::First && context.may_act()).then_some(Target::Back));
        targets
    }

    pub fn cursor(&self, context: &Context<Cambio>) -> Option<Target> {
        let targets = self.targets(context);
        self.cursor.filter(|cursor| targets.contains(cursor)).or(targets.first().copied())
    }

    /// The own card that is picked for a switch.
    pub fn held(&self, context: &Context<Cambio>) -> Option<Slot> {
        let Step::Switching(position) = self.step else { return None };
        context.me().filter(|_| context.may_act()).map(|me| at(me, position))
    }

    pub fn keys(&self, context: &Context<Cambio>) -> Bindings<Action> {
        let Some(cursor) = self.cursor(context) else {
            return Bindings::default();
        };
        let targets = self.targets(context);
        let offers = |mv| self.step == Step::First && targets.contains(&Target::Button(mv));
        let press = |mv| Action::Pick(Target::Button(mv));
        let numbered = self.numbered(context);
        let digit = |&slot: &Slot| {
            (Key::Char((b'0' + slot.position as u8).into()), Action::Pick(Target::Card(slot)))
        };
        let label = match numbered[..] {
            [first, .., last] => format!("{}-{}", first.position, last.position),
            _ => numbered.iter().map(|only| only.position.to_string()).collect(),
        };
        let arrows = [(Key::Left, -1, 0), (Key::Right, 1, 0), (Key::Up, 0, -1), (Key::Down, 0, 1)];
        Bindings::default()
            .when(!numbered.is_empty(), |keys| {
                keys.group(label, self.verb(context), numbered.iter().map(digit))
            })
            .key(Key::Enter, self.does(cursor, context), Action::Pick(cursor))
            .when(offers(Move::Cambio), |keys| keys.letter('5', "Cambio", press(Move::Cambio)))
            .when(offers(Move::Skip), |keys| keys.letter('s', "skip", press(Move::Skip)))
            .when(self.step != Step::First, |keys| {
                keys.key(Key::Escape, "back", Action::Pick(Target::Back))
            })
            .group(
                "Arrows",
                "choose",
                arrows.map(|(key, right, down)| (key, Action::Go(right, down))),
            )
    }

    /// The cards that digits pick: those of the hand that the cursor is in, or else one's own.
    fn numbered(&self, context: &Context<Cambio>) -> Vec<Slot> {
        let card = |target: Target| if let Target::Card(slot) = target { Some(slot) } else { None };
        let hand = self.cursor(context).and_then(card).map(|slot| slot.seat).or(context.me());
        // 5 is the call, so a fifth card is swapped with the arrows.
        let last = if context.view.phase == Phase::Drawn { DEALT } else { 9 };
        let cards = self.targets(context).into_iter().filter_map(card);
        cards.filter(|slot| Some(slot.seat) == hand && slot.position <= last).collect()
    }

    pub fn act(&mut self, action: Action, context: &Context<Cambio>) -> Intent<Cambio> {
        let picked = match action {
            Action::Pick(picked) => picked,
            Action::Go(right, down) => {
                self.cursor = self.next(right, down, context).or(self.cursor);
                return Intent::Nothing;
            }
        };
        let step = match (picked, self.step, context.view.phase) {
            (Target::Back, ..) => Step::First,
            (Target::Button(Move::Cambio), Step::First, _) => Step::Calling,
            (Target::Button(mv), ..) => return Intent::Move(mv),
            (Target::Card(other), Step::Switching(own), _) => {
                return Intent::Move(Move::Switch(own, other));
            }
            (Target::Card(slot), ..) => {
                let moves = [
                    Move::Swap(slot.position),
                    Move::Give(slot.position),
                    Move::Peek(slot),
                    Move::Stick(slot),
                ];
                match moves.into_iter().find(|mv| context.moves.contains(mv)) {
                    Some(mv) => return Intent::Move(mv),
                    None => Step::Switching(slot.position),
                }
            }
        };
        *self = Self { cursor: None, step };
        Intent::Nothing
    }

    /// The nearest target in a direction, with the hands side by side and the buttons beneath.
    fn next(&self, right: i32, down: i32, context: &Context<Cambio>) -> Option<Target> {
        const BUTTONS: i32 = 100;
        let (seats, me) = (context.view.hands.len(), context.me()?);
        let point = |target: Target| match target {
            Target::Card(Slot { seat, position }) => {
                let (hand, index) = (((seat + seats - me) % seats) as i32, position as i32 - 1);
                (2 * hand + index % 2, index / 2)
            }
            Target::Button(Move::Discard | Move::Skip) => (0, BUTTONS),
            Target::Button(_) => (i32::from(self.step == Step::First), BUTTONS),
            Target::Back => (1, BUTTONS),
        };
        let (x, y) = point(self.cursor(context)?);
        let distance = |target: Target| {
            let (to_x, to_y) = point(target);
            let (ahead, across) = ((to_x - x) * right + (to_y - y) * down, (to_x - x).abs());
            let distance = match (right != 0, y == BUTTONS, to_y == BUTTONS) {
                (true, from, to) => (from == to).then_some((0, ahead, (to_y - y).abs())),
                // Coming down from the cards lands on the first button, and so never on the call.
                (false, _, true) => Some((0, BUTTONS, to_x)),
                (false, true, false) => Some((to_x / 2, ahead, across)),
                (false, false, false) => (to_x / 2 == x / 2).then_some((0, ahead, across)),
            };
            distance.filter(|_| ahead > 0).map(|distance| (distance, target))
        };
        let ahead = self.targets(context).into_iter().filter_map(distance);
        ahead.min_by_key(|(distance, _)| *distance).map(|(_, target)| target)
    }

    fn verb(&self, context: &Context<Cambio>) -> &'static str {
        let verb = |mv: &Move| match mv {
            Move::Swap(_) => Some("swap"),
            Move::Peek(_) => Some("peek"),
            Move::Switch(..) if self.step == Step::First => Some("pick"),
            Move::Switch(..) => Some("switch"),
            Move::Stick(_) => Some("stick"),
            Move::Give(_) => Some("give"),
            Move::Discard | Move::Cambio | Move::Skip => None,
        };
        context.moves.iter().find_map(verb).unwrap_or_default()
    }

    /// What Enter does on `target`, which is also the label of a button.
    pub fn does(&self, target: Target, context: &Context<Cambio>) -> String {
        match target {
            Target::Card(slot) => format!("{} {}", self.verb(context), slot.position),
            Target::Button(Move::Discard) => "discard".into(),
            Target::Button(Move::Cambio) if self.step == Step::Calling => "call".into(),
            Target::Button(Move::Cambio) => "Cambio".into(),
            Target::Button(_) => "skip".into(),
            Target::Back => "back".into(),
        }
    }
}
