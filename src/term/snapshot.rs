//! Draws a game's screen in a test, without a table or a connection.

use std::fmt::Write;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use super::{
    Canvas, Context, DisplayMode, Drawing, Encoder, Frame, Intent, Key, Placement, Player, Screen,
    Showing, Speech, Tapped, Taps,
};
use crate::engine::scene::Scene;
use crate::engine::{BotSpec, Game, Listing, Occupant, Seat, Viewer};

/// The room that a game has at 80x24, 40x20 and 160x50.
pub const SIZES: [(u16, u16); 3] = [(80, 21), (40, 17), (160, 47)];

/// One viewer's screen over a [`Scene`].
pub struct Viewing<'a, S: Screen> {
    scene: &'a Scene<S::Game>,
    me: Option<Seat>,
    pub screen: S,
    /// Which event of the last step is being shown, and which beat of it.
    pub showing: Option<(usize, usize)>,
    pub speech: Option<Speech>,
    /// The size at which targets and pictures are looked for.
    pub size: (u16, u16),
    taps: Taps,
}

impl<'a, S: Screen> Viewing<'a, S> {
    pub fn new(scene: &'a Scene<S::Game>, me: Option<Seat>) -> Self {
        let (screen, taps) = (S::default(), Taps::default());
        Self { scene, me, screen, showing: None, speech: None, size: SIZES[0], taps }
    }

    /// Presses keys, and returns what the last one meant.
    pub fn press(&mut self, keys: impl IntoIterator<Item = Key>) -> Intent<S::Game> {
        let mut screen = std::mem::take(&mut self.screen);
        let intent = self.with_context(|context| {
            keys.into_iter().fold(Intent::Nothing, |_, key| {
                let action = screen.keys(context).find(&key).cloned();
                action.map_or(Intent::Nothing, |action| screen.act(action, context))
            })
        });
        self.screen = screen;
        intent
    }

    /// Taps the targets or buttons with these labels, and returns what the last tap meant.
    pub fn tap<'l>(&mut self, labels: impl IntoIterator<Item = &'l str>) -> Intent<S::Game> {
        labels.into_iter().fold(Intent::Nothing, |_, label| {
            let mut targets = self.drawn(|frame| frame.targets);
            self.taps.show(&mut targets);
            let target = targets.iter().rfind(|target| target.label == label);
            let target = target.unwrap_or_else(|| panic!("no {label:?} in {:?}", self.targets()));
            let Some(Tapped::Action(action)) = self.taps.press(&Key::Tap(target.id)) else {
                return Intent::Nothing;
            };
            let action = action.get().expect("a target holds its own screen's action");
            let mut screen = std::mem::take(&mut self.screen);
            let intent = self.with_context(|context| screen.act(action, context));
            self.screen = screen;
            intent
        })
    }

    /// The labels of all that can be tapped, the buttons last.
    pub fn targets(&self) -> Vec<String> {
        self.drawn(|frame| frame.targets.into_iter().map(|target| target.label).collect())
    }

    pub fn pictures(&self) -> Vec<Placement> {
        self.drawn(|frame| frame.pictures)
    }

    pub fn frame(&self, width: u16, height: u16, mode: DisplayMode) -> Buffer {
        buffer_of(&self.draw((width, height), mode).drawing)
    }

    fn drawn<T>(&self, read: impl FnOnce(Frame) -> T) -> T {
        read(self.draw(self.size, DisplayMode::default()))
    }

    pub fn draw(&self, (width, height): (u16, u16), mode: DisplayMode) -> Frame {
        let mut canvas = Canvas::new(Rect::new(0, 0, width, height), mode);
        canvas.fill(canvas.area(), super::palette::NIGHT);
        self.with_context(|context| {
            self.screen.draw(context, canvas.area(), &mut canvas);
            if context.showing.is_none() {
                canvas.buttons(&self.screen.keys(context));
            }
        });
        canvas.finish()
    }

    /// The screen as text, at each of the [`SIZES`].
    pub fn at_all_sizes(&self) -> String {
        SIZES.iter().fold(String::new(), |mut all, &(width, height)| {
            let frame = self.frame(width, height, DisplayMode::default());
            writeln!(all, "{width}x{height}\n{}", text_of(&frame)).unwrap();
            all
        })
    }

    /// The bytes that paint the screen on a blank terminal.
    pub fn bytes(&self, width: u16, height: u16, mode: DisplayMode) -> Vec<u8> {
        let mut bytes = Vec::new();
        Encoder::default().frame(&self.draw((width, height), mode).drawing, mode, &mut bytes);
        bytes
    }

    fn with_context<T>(&self, then: impl FnOnce(&Context<S::Game>) -> T) -> T {
        let (scene, viewer) = (self.scene, Viewer::from(self.me));
        let told = scene.told.iter().filter(|told| told.audience.includes(viewer));
        let events: Vec<_> = told.map(|told| told.event.clone()).collect();
        let before = scene.before.view(viewer);
        let showing = self.showing.map(|(event, beat)| Showing {
            event: &events[event],
            beat,
            before: &before,
            earlier: &events[..event],
        });
        let window = scene.window().filter(|_| showing.is_none());
        let moves = self.me.filter(|_| showing.is_none()).map(|me| scene.moves(me));
        let clock = window.as_ref().and_then(|window| window.clock());
        let players: Vec<Player> = scene.names.occupants().iter().map(player::<S::Game>).collect();
        then(&Context {
            view: &scene.view(viewer),
            past: &events[..self.showing.map_or(events.len(), |(event, _)| event)],
            showing,
            moves: &moves.unwrap_or_default(),
            waiting: window.as_ref().map_or(&[], |window| window.seats()),
            clock: clock.map(|(_, lasts)| (lasts.as_secs(), lasts.as_secs())),
            names: &scene.names.seen_from(self.me),
            players: &players,
            speech: self.speech.as_ref(),
            covered: false,
        })
    }
}

fn player<G: Listing>(occupant: &Occupant) -> Player {
    let plays = |spec: &&BotSpec<G>| *occupant == Occupant::Bot(spec.name.into());
    let character = G::BOTS.iter().find(plays).and_then(|spec| spec.cast.first().copied());
    Player { character, ..Player::default() }
}

pub fn buffer_of(drawing: &Drawing) -> Buffer {
    let mut buffer = Buffer::empty(drawing.area());
    drawing.render(drawing.area(), &mut buffer);
    buffer
}

/// A frame's text, with every block of a picture as `#`, so that a touch of the brush is no diff.
pub fn text_of(frame: &Buffer) -> String {
    let rows = frame.content.chunks(frame.area.width.into()).map(|row| {
        let text: String = row.iter().map(|cell| cell.symbol()).collect();
        text.replace(|c| ('▀'..='▟').contains(&c), "#").trim_end().to_owned()
    });
    rows.collect::<Vec<String>>().join("\n")
}
