//! Which key does what. One list of bindings feeds the key handling, the hint bar and the help.

use std::time::Duration;

use ratatui::layout::Rect;
use tokio::time::Instant;

use super::actions::Action;
use super::menus::Menu;
use super::playback::Playback;
use super::ui::{Base, Panel, Ui};
use super::{chrome, menu, page, table};
use crate::term::{Bindings, Key};
use crate::visit::front::Order;
use crate::visit::model::Model;

/// An Enter this soon after one that played no move is taken to be held down, or still skipping. The
/// second is for within one's own turn, where Enter may well come fast.
const HELD: (Duration, Duration) = (Duration::from_millis(300), Duration::from_millis(120));

impl Ui {
    pub fn press(&mut self, key: Key, came: Instant, screen: Rect, model: &Model) {
        if let Some(action) = self.heed(key, came, screen, model) {
            self.act(action, screen, model);
        }
    }

    /// The action that a key is bound to. `None` if it has none, or has been dealt with here.
    fn heed(&mut self, key: Key, came: Instant, screen: Rect, model: &Model) -> Option<Action> {
        let idle_enter = self.idle_enter.take();
        self.idle_enter = (key == Key::Enter).then_some(came);
        self.sent = None;
        self.orders.push_back(Order::Stir);
        if matches!(key, Key::Ctrl('c' | 'd')) {
            self.orders.push_back(Order::Words("quit".into(), None));
            return None;
        }
        // Nothing is done blind.
        if !chrome::fits(screen) {
            return None;
        }
        let toast = self.toast.take();
        if self.typing.is_some() {
            self.type_key(&key);
            return None;
        }
        let action = match &key {
            Key::Escape
                if toast
                    .as_ref()
                    .is_some_and(|toast| !toast.text.contains(super::ui::PASS_TIP)) =>
            {
                return None;
            }
            Key::Paste(_) => {
                self.notify("There is nowhere to paste that just now.".into(), true);
                return None;
            }
            &Key::Click(x, y) => {
                let target =
                    self.targets.iter().rev().find(|(area, _)| area.contains((x, y).into()));
                target.map(|(_, action)| action.clone())
            }
            // As in `bindings`, but the common keys are listed only if they are needed.
            key => (self.own_keys(screen, model).find(key).cloned())
                .or_else(|| self.common_keys().find(key).cloned()),
        };
        let showing = self.panels.is_empty() && self.is_showing();
        let action = action.or(showing.then_some(Action::Skip { all: false }))?;
        if let (Base::Game(playback), Key::Enter, true) =
            (&self.base, &key, self.panels.is_empty() && !showing)
        {
            let held = if playback.stage.step_view.own && playback.ending.is_none() {
                HELD.1
            } else {
                HELD.0
            };
            if idle_enter.is_some_and(|pressed| came - pressed < held) {
                self.toast = toast;
                return None;
            }
            self.idle_enter = self.idle_enter.filter(|_| playback.ending.is_some());
        }
        Some(action)
    }

    fn is_showing(&self) -> bool {
        match &self.base {
            Base::Story(_, road) => road.is_some(),
            Base::Game(playback) => playback.is_showing(),
            _ => false,
        }
    }

    pub fn bindings(&self, screen: Rect, model: &Model) -> Bindings<Action> {
        self.own_keys(screen, model).then(self.common_keys())
    }

    /// Those of whatever is on top.
    fn own_keys(&self, screen: Rect, model: &Model) -> Bindings<Action> {
        let (keys, body) = (Bindings::default(), chrome::body(screen));
        if self.typing.is_some() {
            // These two are only shown. While typing, every key goes to the field.
            return keys.key(Key::Enter, "send", Action::Help).key(
                Key::Escape,
                "cancel",
                Action::Help,
            );
        }
        let list = || menu::keys(&self.rows(model), self.pointer());
        match (self.panels.last(), &self.base) {
            (Some(Panel::Menu(..)), _) => list(),
            (Some(Panel::Page(page, first)), _) => {
                page::keys(*first, page::overflow(page, body), body, false)
            }
            (Some(Panel::Log(back)), _) => {
                page::keys(*back, self.log.overflow(page::inside(body)), body, true)
            }
            (Some(Panel::Review(review)), _) => review.keys(),
            (None, Base::Story(_, Some(_))) => keys.key(Key::Enter, "go in", Action::Onward),
            (None, Base::Story(..)) => {
                let answers =
                    [(Key::Char('n'), Action::Pick(0)), (Key::Char('y'), Action::Pick(1))];
                list().group("N/Y", "no, or yes I have", answers).quietly()
            }
            (None, Base::Room) => list().then(super::room::keys(model, self.cursor)),
            (None, Base::Gathering(_)) => list(),
            (None, Base::Game(playback)) => self.game_keys(playback),
        }
    }

    fn game_keys(&self, playback: &Playback) -> Bindings<Action> {
        let (keys, now) = (Bindings::default(), playback.stage.now());
        if let Some(ending) = &playback.ending {
            return table::result_keys(
                ending,
                &table::buttons(playback, self.seating.as_deref()),
                self.cursor,
            );
        }
        if playback.is_showing() {
            let waits = playback.waits_for_a_key();
            let keys = keys.key(
                Key::Enter,
                if waits { "go on" } else { "skip" },
                Action::Skip { all: false },
            );
            return keys
                .when(!waits, |keys| keys.letter(' ', "skip all", Action::Skip { all: true }));
        }
        let missed =
            !playback.seating.missed.is_empty() && playback.seating.is_playing && !now.may_act;
        let own = playback.sitting.keys(&now).map(|key, ()| Action::Play(key.clone()));

        let warm = keys.when(missed, |keys| {
            keys.key(Key::Enter, "let a bot play for them", Action::of("warm"))
        });
        // Where there is no hint to be had, the key still says why.
        let keys = warm.then(own).letter('i', "hint", Action::of("hint"));
        if now.may_act && playback.seating.may_hint { keys } else { keys.quietly() }
    }

    fn common_keys(&self) -> Bindings<Action> {
        let typing = |label, prefix: &str| Action::Type { label, prefix: prefix.into() };
        let (keys, on_top) = (Bindings::default(), self.panels.is_empty());
        if self.typing.is_some() || on_top && matches!(self.base, Base::Story(_, Some(_))) {
            return keys;
        }
        let occupants = match (&self.base, &self.seating) {
            (Base::Room | Base::Gathering(_), _) => true,
            (_, seating) => seating.as_ref().is_some_and(|seating| seating.has_other_people()),
        };
        let keys = keys.letter('t', "talk", typing("Say", "say "));
        let keys = if occupants && on_top { keys } else { keys.quietly() };
        let keys = keys.when(on_top, |keys| {
            keys.key(Key::Tab, "all that was said and done", Action::Log).quietly()
        });
        let keys = keys.letter('/', "type a command", typing("Command", "")).quietly();
        let keys = keys.when(on_top, |keys| keys.letter('?', "help", Action::Help));
        match &self.base {
            _ if !on_top => {
                let others =
                    [Key::Char('q'), Key::Backspace, Key::Tab].map(|key| (key, Action::Close));
                keys.group("Esc", "back", [(Key::Escape, Action::Close)].into_iter().chain(others))
            }
            Base::Story(..) => keys
                .key(Key::Escape, "look around", Action::Onward)
                .quietly()
                .letter('q', "quit", Action::of("quit")),
            Base::Room => keys
                .key(Key::Escape, "your corner", Action::Open(Menu::Corner))
                .quietly()
                .letter('q', "quit", Action::of("quit")),
            _ => keys.group(
                "Esc",
                "menu",
                [Key::Escape, Key::Char('q')].map(|key| (key, Action::Open(Menu::Table))),
            ),
        }
    }

    /// Where the cursor of the topmost list is.
    pub fn pointer(&self) -> usize {
        match self.panels.last() {
            Some(Panel::Menu(_, row)) => *row,
            _ => self.cursor,
        }
    }
}
