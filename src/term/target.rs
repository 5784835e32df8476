//! What can be tapped or clicked, and what a tap then does.

use std::any::Any;
use std::sync::Arc;

use ratatui::layout::Rect;

use super::fingerprint::fingerprint;
use super::key::Key;

/// A screen's own action with its type erased, so that one frame can hold those of the visit and
/// those of a game.
#[derive(Clone)]
pub struct AnyAction(Arc<dyn Any + Send + Sync>);

impl AnyAction {
    pub fn new(action: impl Any + Send + Sync) -> Self {
        Self(Arc::new(action))
    }

    /// The action, if it is of this type.
    pub fn get<A: Any + Clone>(&self) -> Option<A> {
        self.0.downcast_ref().cloned()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Shape {
    Area(Rect),
    /// Has no cells. A door that has real buttons shows one, and a large one if it is `main`.
    Button {
        main: bool,
    },
}

#[derive(Clone)]
pub struct Target {
    pub shape: Shape,
    /// What a screen reader calls it, or what a button says.
    pub label: String,
    /// What a [`Key::Tap`] names it by. [`Taps::show`] sets it.
    pub id: u32,
    /// It has had the first of its two taps. [`Taps::show`] sets it.
    pub chosen: bool,
    pub(super) first_tap: FirstTap,
    pub(super) action: AnyAction,
}

#[derive(Clone)]
pub(super) enum FirstTap {
    Acts,
    /// Chooses the target, and the second tap acts. The action, if any, moves a cursor there.
    Chooses(Option<AnyAction>),
}

impl Target {
    pub(super) fn new(shape: Shape, label: String, first_tap: FirstTap, action: AnyAction) -> Self {
        Self { shape, label, id: 0, chosen: false, first_tap, action }
    }

    pub fn area(&self) -> Option<Rect> {
        match self.shape {
            Shape::Area(area) => Some(area),
            Shape::Button { .. } => None,
        }
    }
}

/// What came of a tap.
pub enum Tapped {
    /// There is no target there, or it was on a screen that has since changed.
    Nothing,
    /// The target with this label now waits for a second tap, and its screen does not show that.
    Asks(String),
    Action(AnyAction),
}

/// The targets that one viewer was last shown, and the one that waits for its second tap.
#[derive(Default)]
pub struct Taps {
    targets: Vec<Target>,
    /// By its label, since choosing a target may move it.
    chosen: Option<String>,
    /// Part of every id, so that a tap meant for one question cannot answer the next.
    question: u32,
}

impl Taps {
    /// Takes note of the targets of a frame that is about to be sent, and gives each its id.
    pub fn show(&mut self, targets: &mut [Target]) {
        self.chosen.take_if(|label| targets.iter().all(|target| target.label != *label));
        for target in targets.iter_mut() {
            target.chosen = self.chosen.as_ref() == Some(&target.label);
            target.id =
                fingerprint((self.question, target.shape, &target.label, target.chosen)) as u32;
        }
        self.targets = targets.to_vec();
    }

    /// Voids all that has been shown. Call it when the viewer is asked a new question.
    pub fn expire(&mut self) {
        *self = Self { question: self.question.wrapping_add(1), ..Self::default() };
    }

    /// Give it every key. One that is no tap returns `None`, and drops the choice.
    pub fn press(&mut self, key: &Key) -> Option<Tapped> {
        let chosen = self.chosen.take();
        let mut targets = self.targets.iter().rev();
        let target = match *key {
            Key::Tap(id) => targets.find(|target| target.id == id),
            Key::Click(x, y) => {
                targets.find(|target| target.area().is_some_and(|it| it.contains((x, y).into())))
            }
            _ => return None,
        };
        let Some(target) = target else { return Some(Tapped::Nothing) };
        // The choice must have been shown too, or one hasty double tap would play a move unseen.
        let confirmed = target.chosen && chosen.as_ref() == Some(&target.label);
        Some(match &target.first_tap {
            FirstTap::Chooses(choose) if !confirmed => {
                self.chosen = Some(target.label.clone());
                choose.clone().map_or_else(|| Tapped::Asks(target.label.clone()), Tapped::Action)
            }
            _ => Tapped::Action(target.action.clone()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLICK: Key = Key::Click(1, 1);

    /// Shows a card that a first tap looks at and a second plays. Returns a tap on it.
    fn show(taps: &mut Taps) -> Key {
        let (shape, look) = (Shape::Area(Rect::new(0, 0, 4, 2)), AnyAction::new("look"));
        let first_tap = FirstTap::Chooses(Some(look));
        let mut targets = [Target::new(shape, "Card".into(), first_tap, AnyAction::new("play"))];
        taps.show(&mut targets);
        Key::Tap(targets[0].id)
    }

    fn press(taps: &mut Taps, key: &Key) -> Option<&'static str> {
        match taps.press(key)? {
            Tapped::Action(action) => action.get(),
            Tapped::Nothing | Tapped::Asks(_) => None,
        }
    }

    #[test]
    fn a_move_takes_a_tap_to_choose_and_once_that_is_shown_a_tap_to_confirm() {
        let taps = &mut Taps::default();
        let first = show(taps);
        assert_eq!([press(taps, &first), press(taps, &CLICK)], [Some("look"); 2]);
        let second = show(taps);
        assert_eq!([press(taps, &second), press(taps, &second)], [Some("play"), Some("look")]);
    }

    #[test]
    fn a_key_between_the_two_taps_drops_the_choice() {
        let taps = &mut Taps::default();
        show(taps);
        press(taps, &CLICK);
        show(taps);
        press(taps, &Key::Right);
        assert_eq!(press(taps, &CLICK), Some("look"));
    }

    #[test]
    fn a_tap_meant_for_an_earlier_question_does_nothing() {
        let taps = &mut Taps::default();
        let stale = show(taps);
        taps.expire();
        show(taps);
        assert_eq!(press(taps, &stale), None);
    }
}
