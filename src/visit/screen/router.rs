//! The screen as a door sees it. It decides what each key or tap means, and passes that to the scene.

use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Rect;
use tokio::time::Instant;

use super::action::Action;
use super::input::{KeyQueue, RepeatGuard, Size};
use super::scene::Scene;
use super::status::Status;
use super::viewport::{Controls, Viewport};
use crate::engine::Settings;
use crate::lobby::Lobby;
use crate::term::{Canvas, Frame, Key, Tapped, Taps};
use crate::visit::command::Command;
use crate::visit::front::Order;
use crate::visit::news::News;

/// An Enter this soon after one that played no move is taken to be held down, or still skipping.
const HELD: Duration = Duration::from_millis(300);
/// The same within one's own turn, where Enter may well come fast.
const HELD_IN_OWN_TURN: Duration = Duration::from_millis(120);

pub struct Screen {
    scene: Scene,
    keys: KeyQueue,
    size: Size,
    taps: Taps,
    /// The scene's question when the targets in `taps` were drawn.
    question: u64,
    repeats: RepeatGuard,
    /// A key has been acted on since the last frame.
    changed_unseen: bool,
    stale: bool,
}

impl Screen {
    pub fn new(lobby: Arc<Lobby>, controls: Controls, size: (u32, u32)) -> Self {
        let limits = &lobby.config().limits;
        let (keys, size) = (KeyQueue::new(limits), Size::new(size, limits));
        Self {
            scene: Scene::new(lobby, Viewport { area: size.area(), controls }),
            keys,
            size,
            taps: Taps::default(),
            question: 0,
            repeats: RepeatGuard::default(),
            changed_unseen: false,
            stale: true,
        }
    }

    /// The size at which to draw.
    pub fn area(&self) -> Rect {
        self.size.area()
    }

    /// What the traveler has chosen with `display`.
    pub fn display(&self) -> &Settings {
        self.scene.display()
    }

    /// Queues a key or a tap. [`Screen::order`] acts on it.
    pub fn press(&mut self, key: Key) {
        self.keys.push(key);
    }

    pub fn resize(&mut self, columns: u32, rows: u32) {
        self.size.ask_for((columns, rows));
        self.wake();
    }

    /// Whether a new size is being held back, by the limit on resizes.
    pub fn is_resizing(&self) -> bool {
        self.size.due().is_some()
    }

    pub fn show(&mut self, news: News) {
        self.scene.take(news);
        self.stale = true;
    }

    /// Keys that came together are all acted on before the one frame that answers them.
    pub fn order(&mut self) -> Option<Order> {
        loop {
            if let Some(order) = self.scene.next_order() {
                return Some(order);
            }
            self.stale |= self.scene.ask_name_if_due();
            let (key, came) = self.keys.pop()?;
            self.route(key, came);
            (self.changed_unseen, self.stale) = (true, true);
        }
    }

    /// When [`Screen::wake`] should be called. `None` while nothing moves.
    pub fn due(&self) -> Option<Instant> {
        self.size.due().into_iter().chain(self.scene.due()).min()
    }

    pub fn wake(&mut self) {
        self.size.wake();
        self.scene.wake(self.size.area());
        self.stale = true;
    }

    /// Whether anything may have changed since the last frame.
    pub fn is_stale(&self) -> bool {
        self.stale
    }

    /// A frame that lacks pictures does not count as shown.
    pub fn draw(&mut self, mut canvas: Canvas) -> (Frame, Status) {
        let status = self.scene.draw(&mut canvas);
        if canvas.lacks_pictures() {
            return (canvas.finish(), status);
        }
        let mut frame = canvas.finish();
        if self.scene.is_typing() {
            // Only the hint bar, under the field, can be tapped.
            let hints = self.scene.viewport().hint_bar().unwrap_or_default();
            frame.targets.retain(|target| target.area().is_some_and(|area| area.intersects(hints)));
        }
        self.expire_taps();
        self.taps.show(&mut frame.targets);
        (self.changed_unseen, self.stale) = (false, false);
        (frame, status)
    }

    /// A tap that was meant for one question must not answer the next.
    fn expire_taps(&mut self) {
        if std::mem::replace(&mut self.question, self.scene.question()) != self.question {
            self.taps.expire();
        }
    }

    fn route(&mut self, key: Key, came: Instant) {
        let is_enter_or_tap = matches!(key, Key::Enter | Key::Tap(_));
        let since_idle_enter = self.repeats.press(is_enter_or_tap, came);
        if matches!(key, Key::Ctrl('c' | 'd')) {
            return self.scene.act(Action::Send(Command::Quit));
        }
        // What cannot be seen cannot be done.
        if self.scene.viewport().is_too_small() {
            return;
        }
        if let Some(is_own_turn) = self.scene.enter_counts().filter(|_| is_enter_or_tap) {
            let held = if is_own_turn { HELD_IN_OWN_TURN } else { HELD };
            let is_repeat = since_idle_enter.is_some_and(|gap| gap < held);
            // A key can be held down for any time, but only one tap can come too many.
            let is_settled = if is_repeat { key != Key::Enter } else { self.scene.is_your_turn() };
            if is_settled {
                self.repeats.reset();
            }
            if is_repeat {
                return;
            }
        }
        self.expire_taps();
        let (tapped, had_toast) = (self.taps.press(&key), self.scene.dismiss_notices());
        match tapped {
            None if self.scene.is_typing() => self.scene.act(Action::FieldKey(key)),
            None if had_toast && key == Key::Escape => {}
            None => self.scene.press(key),
            Some(Tapped::Nothing) => {}
            Some(Tapped::Asks(label)) => self.scene.inform(format!("{label}? Tap again.")),
            Some(Tapped::Action(action)) => match action.get::<Action>() {
                // The button may no longer say what its key would do.
                Some(Action::GameKey(_)) if self.changed_unseen => {}
                Some(action) => self.scene.act(action),
                None => self.scene.tap_board(&action),
            },
        }
    }
}
