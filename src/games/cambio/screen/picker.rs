//! Choosing a move: with a cursor that goes over the cards and the buttons beneath them, or by
//! taps.

use ratatui::layout::Rect;

use crate::games::cambio::hands::{DEALT, Slot, at};
use crate::games::cambio::rules::Cambio;
use crate::games::cambio::view::{Move, Phase};
use crate::term::{Bindings, Canvas, Context, Intent, Key};

#[derive(Default)]
pub struct Picker {
    cursor: Option<Choice>,
    /// The cursor was put there by a tap, which waits for a second.
    was_tapped: bool,
    pub step: Step,
}

/// Two moves take a second choice.
#[derive(Clone, Copy, PartialEq, Default)]
pub enum Step {
    #[default]
    First,
    /// The own card at this position is picked, and another's is wanted.
    Switching(usize),
    /// The call waits to be confirmed.
    Calling,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Choice {
    Card(Slot),
    Button(Move),
    Back,
}

#[derive(Clone)]
pub enum Action {
    /// Moves the cursor, right and down.
    Go(i32, i32),
    /// Puts the cursor on what was tapped.
    Point(Choice),
    Pick(Choice),
    /// Takes this position as the own card of a switch, in place of the one that was picked.
    SwitchFrom(usize),
}

impl Picker {
    /// What can be picked now. The cursor starts on the first, which is never a stick or a swap.
    pub fn choices(&self, context: &Context<Cambio>) -> Vec<Choice> {
        let own = |position| Choice::Card(at(context.me().unwrap_or_default(), position));
        let choice = |&mv: &Move| match (self.step, mv) {
            (
                Step::First,
                Move::Take(position)
                | Move::Swap(position)
                | Move::Give(position)
                | Move::Switch(position, _),
            ) => Some(own(position)),
            (Step::First, Move::Peek(slot) | Move::Stick(slot)) => Some(Choice::Card(slot)),
            (Step::First, _) | (Step::Calling, Move::Cambio) => Some(Choice::Button(mv)),
            (Step::Switching(held), Move::Switch(own, other)) if own == held => {
                Some(Choice::Card(other))
            }
            _ => None,
        };
        let mut choices: Vec<Choice> = context.moves.iter().filter_map(choice).collect();
        choices.dedup();
        choices.extend((self.step != Step::First && context.may_act()).then_some(Choice::Back));
        choices
    }

    pub fn cursor(&self, context: &Context<Cambio>) -> Option<Choice> {
        let choices = self.choices(context);
        self.cursor.filter(|cursor| choices.contains(cursor)).or(choices.first().copied())
    }

    /// What waits for its second tap.
    pub fn tapped(&self, context: &Context<Cambio>) -> Option<Choice> {
        self.cursor.filter(|_| self.was_tapped && context.may_act())
    }

    /// Lets `area` be tapped for `choice`, if that can be picked now. Whatever makes a move takes
    /// two taps. So does sticking: attempts are sealed, so the second tap loses no race.
    pub fn declare(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        label: String,
        choice: Choice,
        context: &Context<Cambio>,
    ) {
        match (choice, self.held(context)) {
            _ if !canvas.keeps_targets() => {}
            (Choice::Card(slot), Some(held)) if slot == held => {
                canvas.target(area, label, Action::Pick(Choice::Back));
            }
            (Choice::Card(slot), Some(held)) if slot.seat == held.seat => {
                if context.view.cards().get(slot).is_some() {
                    canvas.target(area, label, Action::SwitchFrom(slot.position));
                }
            }
            _ if !self.choices(context).contains(&choice) => {}
            _ if self.needs_two_taps(choice, context) => {
                canvas.choice(area, label, Action::Point(choice), Action::Pick(choice));
            }
            _ => canvas.target(area, label, Action::Pick(choice)),
        }
    }

    /// A call has a question of its own, and to skip a window is what doing nothing does too. Most
    /// turns of a match start with a draw, which puts no card at risk.
    fn needs_two_taps(&self, choice: Choice, context: &Context<Cambio>) -> bool {
        match self.move_for(choice, context) {
            None | Some(Move::Cambio | Move::Draw) => false,
            Some(Move::Skip) => context.view.phase != Phase::Stick,
            Some(_) => true,
        }
    }

    /// The move that picking `choice` makes, or `None` if it leads to another choice.
    pub fn move_for(&self, choice: Choice, context: &Context<Cambio>) -> Option<Move> {
        match (choice, self.step) {
            (Choice::Back, _) | (Choice::Button(Move::Cambio), Step::First) => None,
            (Choice::Button(mv), _) => Some(mv),
            (Choice::Card(other), Step::Switching(own)) => Some(Move::Switch(own, other)),
            (Choice::Card(slot), _) => {
                let own = slot.position;
                let moves = [
                    Move::Take(own),
                    Move::Swap(own),
                    Move::Give(own),
                    Move::Peek(slot),
                    Move::Stick(slot),
                ];
                moves.into_iter().find(|mv| context.moves.contains(mv))
            }
        }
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
        let choices = self.choices(context);
        let offers = |mv| self.step == Step::First && choices.contains(&Choice::Button(mv));
        let press = |mv| Action::Pick(Choice::Button(mv));
        let skip = Choice::Button(Move::Skip);
        let numbered = self.numbered(context);
        let digit = |&slot: &Slot| {
            (Key::Char((b'0' + slot.position as u8).into()), Action::Pick(Choice::Card(slot)))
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
            .button(self.button_words(cursor, context))
            .when(self.cursor.is_none() && self.needs_two_taps(cursor, context), Bindings::twice)
            .when(offers(Move::Cambio), |keys| keys.letter('5', "Cambio", press(Move::Cambio)))
            .when(offers(Move::Skip), |keys| {
                keys.letter('s', "skip", press(Move::Skip))
                    .when(self.needs_two_taps(skip, context), Bindings::twice)
                    .when(cursor == skip, Bindings::no_button)
            })
            .when(self.step != Step::First, |keys| {
                keys.key(Key::Escape, "back", Action::Pick(Choice::Back))
                    .when(cursor == Choice::Back, Bindings::no_button)
            })
            .group(
                "Arrows",
                "choose",
                arrows.map(|(key, right, down)| (key, Action::Go(right, down))),
            )
    }

    /// The cards that digits pick: those of the hand that the cursor is in, or else one's own.
    fn numbered(&self, context: &Context<Cambio>) -> Vec<Slot> {
        let card = |choice: Choice| if let Choice::Card(slot) = choice { Some(slot) } else { None };
        let hand = self.cursor(context).and_then(card).map(|slot| slot.seat).or(context.me());
        // 5 is the call, so a fifth card is swapped with the arrows.
        let last =
            if matches!(context.view.phase, Phase::Choose | Phase::Drawn) { DEALT } else { 9 };
        let cards = self.choices(context).into_iter().filter_map(card);
        cards.filter(|slot| Some(slot.seat) == hand && slot.position <= last).collect()
    }

    pub fn act(&mut self, action: Action, context: &Context<Cambio>) -> Intent<Cambio> {
        self.was_tapped = matches!(action, Action::Point(_));
        match action {
            Action::Go(right, down) => {
                self.cursor = self.next(right, down, context).or(self.cursor)
            }
            Action::Point(choice) => self.cursor = Some(choice),
            Action::SwitchFrom(own) => (self.cursor, self.step) = (None, Step::Switching(own)),
            Action::Pick(choice) => {
                if let Some(mv) = self.move_for(choice, context) {
                    return Intent::Move(mv);
                }
                self.cursor = None;
                self.step = match choice {
                    Choice::Back => Step::First,
                    Choice::Button(_) => Step::Calling,
                    Choice::Card(own) => Step::Switching(own.position),
                };
            }
        }
        Intent::Nothing
    }

    /// The nearest choice in a direction, with the hands side by side and the buttons beneath.
    fn next(&self, right: i32, down: i32, context: &Context<Cambio>) -> Option<Choice> {
        const BUTTONS: i32 = 100;
        let (seats, me) = (context.view.hands.len(), context.me()?);
        let point = |choice: Choice| match choice {
            Choice::Card(Slot { seat, position }) => {
                let (hand, index) = (((seat + seats - me) % seats) as i32, position as i32 - 1);
                (2 * hand + index % 2, index / 2)
            }
            Choice::Button(Move::Draw | Move::Discard | Move::Skip) => (0, BUTTONS),
            Choice::Button(_) => (i32::from(self.step == Step::First), BUTTONS),
            Choice::Back => (1, BUTTONS),
        };
        let (x, y) = point(self.cursor(context)?);
        let distance = |choice: Choice| {
            let (to_x, to_y) = point(choice);
            let (ahead, across) = ((to_x - x) * right + (to_y - y) * down, (to_x - x).abs());
            let distance = match (right != 0, y == BUTTONS, to_y == BUTTONS) {
                (true, from, to) => (from == to).then_some((0, ahead, (to_y - y).abs())),
                // Coming down from the cards lands on the first button, and so never on the call.
                (false, _, true) => Some((0, BUTTONS, to_x)),
                (false, true, false) => Some((to_x / 2, ahead, across)),
                (false, false, false) => (to_x / 2 == x / 2).then_some((0, ahead, across)),
            };
            distance.filter(|_| ahead > 0).map(|distance| (distance, choice))
        };
        let ahead = self.choices(context).into_iter().filter_map(distance);
        ahead.min_by_key(|(distance, _)| *distance).map(|(_, choice)| choice)
    }

    fn verb(&self, context: &Context<Cambio>) -> &'static str {
        let verb = |mv: &Move| match mv {
            Move::Take(_) => Some("take"),
            Move::Swap(_) => Some("swap"),
            Move::Peek(_) => Some("peek"),
            Move::Switch(..) if self.step == Step::First => Some("pick"),
            Move::Switch(..) => Some("switch"),
            Move::Stick(_) => Some("stick"),
            Move::Give(_) => Some("give"),
            Move::Draw | Move::Discard | Move::Cambio | Move::Skip => None,
        };
        context.moves.iter().find_map(verb).unwrap_or_default()
    }

    fn button_words(&self, choice: Choice, context: &Context<Cambio>) -> String {
        let verb = match self.move_for(choice, context) {
            Some(Move::Take(_)) => "take for",
            Some(Move::Peek(_)) => "peek at",
            Some(Move::Switch(..)) => "take",
            _ => self.verb(context),
        };
        match choice {
            Choice::Card(slot) => format!("{verb} card {}", slot.position),
            Choice::Button(Move::Cambio) if self.step == Step::Calling => "call Cambio".into(),
            _ => self.does(choice, context),
        }
    }

    /// What Enter does on `choice`, which is also the label of a button.
    pub fn does(&self, choice: Choice, context: &Context<Cambio>) -> String {
        match choice {
            Choice::Card(slot) => format!("{} {}", self.verb(context), slot.position),
            Choice::Button(Move::Draw) => "draw".into(),
            Choice::Button(Move::Discard) => "discard".into(),
            Choice::Button(Move::Cambio) if self.step == Step::Calling => "call".into(),
            Choice::Button(Move::Cambio) => "Cambio".into(),
            Choice::Button(_) => "skip".into(),
            Choice::Back => "back".into(),
        }
    }
}
