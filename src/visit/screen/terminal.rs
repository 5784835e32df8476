//! The screen in a terminal: bytes in, ANSI out.

use std::sync::Arc;
use std::time::Duration;

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use tokio::time::Instant;

use super::router::Screen;
use super::status::Status;
use super::viewport::Controls;
use crate::lobby::{Farewell, Lobby, Pass, Why};
use crate::term::{
    Abilities, Canvas, Decoder, Desktop, Display, FittingJob, Key, Pace, Terminal, Window,
};
use crate::visit::front::{Front, Input, Order};
use crate::visit::news::News;

/// How often to look whether a picture has been fitted or encoded, while one is awaited.
const PICTURE_WAIT: Duration = Duration::from_millis(2);
/// Whoever has pressed a key this lately is taken to be following the game.
const ATTENTION: Duration = Duration::from_secs(30);

pub struct TerminalFront {
    screen: Screen,
    terminal: Terminal,
    /// A new window, which counts once the screen has taken its size.
    resized: Option<Window>,
    decoder: Decoder,
    display: Display,
    desktop: Desktop,
    last_key: Instant,
    /// When an unfinished key counts as it stands.
    flush_at: Option<Instant>,
    /// When to look again for a picture that has yet to be sent.
    look_at: Option<Instant>,
    /// The last frame was not sent, because it lacked these pictures.
    fitting: Option<FittingJob>,
    pace: Pace,
    /// Until the line is clear, no frame is sent but the answer to a key.
    busy_until: Option<Instant>,
    /// A frame is due, though the screen has not changed.
    stale: bool,
    /// For Ctrl-L and the terminal's answers, which cost a frame and never reach the screen's limit.
    redraws: DefaultDirectRateLimiter,
    is_guest: bool,
    /// A guest's pass, and whether it is on the terminal's normal screen yet.
    way_back: Option<(Arc<Pass>, bool)>,
}

impl TerminalFront {
    pub fn new(lobby: Arc<Lobby>, terminal: &Terminal) -> Self {
        let mut decoder = Decoder::default();
        decoder.await_answers();
        let quota = Quota::per_second(lobby.config().limits.inputs_per_second.0);
        Self {
            redraws: RateLimiter::direct(quota),
            screen: Screen::new(lobby, Controls::Drawn, terminal.window.cells),
            terminal: terminal.clone(),
            resized: None,
            decoder,
            display: Display::new(terminal),
            desktop: Desktop::new(terminal),
            last_key: Instant::now(),
            flush_at: None,
            look_at: None,
            fitting: None,
            pace: Pace::default(),
            busy_until: None,
            stale: false,
            is_guest: false,
            way_back: None,
        }
    }

    /// Passes on the keys that have been decoded, and times what has not.
    fn press(&mut self, keys: Vec<Key>) {
        self.flush_at = self.decoder.patience().map(|wait| Instant::now() + wait);
        for key in keys {
            (self.last_key, self.busy_until) = (Instant::now(), None);
            match key {
                Key::Ctrl('l') if self.redraws.check().is_err() => {}
                Key::Ctrl('l') => {
                    self.display.repaint();
                    self.stale = true;
                }
                // Some other program has left the mouse on.
                Key::Click(..) if !self.screen.display().flag("mouse") => {}
                key => self.screen.press(key),
            }
        }
    }

    fn abilities(&self) -> Abilities {
        self.terminal.abilities(&self.decoder.answers, self.screen.display())
    }

    /// The window keeps its own title until somebody first waits for the visitor.
    fn tell_desktop(&mut self, status: &Status, ascii: bool, out: &mut Vec<u8>) {
        let is_awaited = status.your_turn && status.among_people || status.elsewhere.is_some();
        if is_awaited || self.desktop.has_set_title() {
            self.desktop.set_title(status.window_title(), ascii, out);
        }
        let Some(alert) = &status.alert else { return };
        out.push(b'\x07');
        if !alert.is_routine || self.last_key.elapsed() > ATTENTION {
            self.desktop.notify(&alert.text, ascii, out);
        }
    }
}

impl Front for TerminalFront {
    fn paces(&self) -> bool {
        true
    }

    fn receive(&mut self, input: Input) {
        match input {
            Input::Bytes(bytes) => {
                let known = self.decoder.answers;
                let keys = self.decoder.feed(&bytes);
                self.stale |= self.decoder.answers != known && self.redraws.check().is_ok();
                self.press(keys);
            }
            Input::Resize(window) => {
                self.resized = Some(window);
                self.screen.resize(window.cells.0, window.cells.1);
            }
            Input::Speed(speed) => {
                self.stale |= self.pace.set_speed(speed) && self.abilities().graphics.is_some();
            }
            Input::End => self.screen.press(Key::Ctrl('d')),
        }
    }

    fn order(&mut self, _busy: bool) -> Option<Order> {
        self.screen.order()
    }

    fn show(&mut self, news: News) {
        match &news {
            News::Traveler(me) => self.is_guest = me.guest,
            News::WayBack(pass) | News::Pass(pass) if self.is_guest => {
                (self.way_back, self.stale) = (Some((pass.clone(), false)), true);
            }
            _ => {}
        }
        self.screen.show(news);
    }

    fn due(&self) -> Option<Instant> {
        [self.flush_at, self.busy_until.or(self.look_at), self.screen.due()]
            .into_iter()
            .flatten()
            .min()
    }

    fn wake(&mut self) {
        let now = Instant::now();
        let has_come = |time: Option<Instant>| time.is_some_and(|at| at <= now);
        if has_come(self.flush_at) {
            let keys = self.decoder.flush();
            self.press(keys);
        } else if has_come(self.busy_until.or(self.look_at)) {
            self.busy_until = None;
            self.stale |= self.display.has_new_pictures();
            self.look_at = self.look_at.filter(|_| !self.has_output()).map(|_| now + PICTURE_WAIT);
        } else {
            self.screen.wake();
        }
    }

    fn has_output(&self) -> bool {
        let can_draw = self.fitting.as_ref().is_none_or(FittingJob::has_ended);
        (self.stale || self.screen.is_stale()) && self.busy_until.is_none() && can_draw
    }

    fn output(&mut self) -> Vec<u8> {
        if let Some(window) = self.resized.take_if(|_| !self.screen.is_resizing()) {
            self.terminal.window = window;
            self.display.resized();
        }
        let (mut abilities, mouse) = (self.abilities(), self.screen.display().flag("mouse"));
        // Real pictures wait until it is known what the line can carry.
        abilities.graphics.take_if(|_| !self.pace.is_measured());
        let canvas = Canvas::new(self.screen.area(), abilities.mode).with_targets(mouse);
        // A frame is held only once, whatever has become of its pictures.
        let canvas = if self.fitting.take().is_some() { canvas } else { canvas.without_fitting() };
        let ((frame, status), now) = (self.screen.draw(canvas), Instant::now());
        self.stale = !frame.unfitted.is_empty();
        if self.stale {
            self.fitting = Some(FittingJob::start(frame.unfitted));
            self.look_at = Some(now + PICTURE_WAIT);
            return Vec::new();
        }
        let mut out = Vec::new();
        // At once, since a line that drops leaves no time for it later.
        if let Some((pass, printed @ false)) = &mut self.way_back {
            self.display.leave(&way_back(pass), &mut out);
            *printed = true;
        }
        self.display.draw(frame, abilities, self.pace.room(now.into_std()), &mut out);
        self.tell_desktop(&status, abilities.mode.ascii, &mut out);
        self.display.set_mouse(mouse, &mut out);
        self.pace.note_sent(out.len(), now.into_std());
        self.busy_until = self.pace.busy_until(now.into_std()).map(Instant::from_std);
        self.look_at = self.display.awaits_pictures().then(|| now + PICTURE_WAIT);
        out
    }

    fn part(&mut self, farewell: &Farewell) -> Vec<u8> {
        self.way_back.take_if(|_| farewell.why == Why::Erased);
        // Again, since a terminal that has no alternate screen has lost the first.
        let way_back = self.way_back.iter().map(|(pass, _)| way_back(pass));
        let lines = Vec::from_iter([farewell.text.clone()].into_iter().chain(way_back));
        let mut out = Vec::new();
        self.desktop.leave(&mut out);
        self.display.leave(&lines.join("\n"), &mut out);
        out
    }
}

fn way_back(pass: &Pass) -> String {
    let url = pass.link.url.iter().map(|url| format!("\nor in a browser: {url}"));
    format!("This brings you back:\n{}{}", pass.link.ssh, String::from_iter(url))
}
