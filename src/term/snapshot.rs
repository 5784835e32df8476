//! Draws a game's screen in a test, without a table or a connection.

use std::fmt::Write;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::{Canvas, Context, DisplayMode, Encoder, Intent, Key, Player, Screen, Showing, Speech};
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
}

impl<'a, S: Screen> Viewing<'a, S> {
    pub fn new(scene: &'a Scene<S::Game>, me: Option<Seat>) -> Self {
        Self { scene, me, screen: S::default(), showing: None, speech: None }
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

    pub fn frame(&self, width: u16, height: u16, mode: DisplayMode) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        let mut canvas = Canvas::new(&mut buffer, mode);
        canvas.fill(canvas.area(), super::palette::NIGHT);
        self.with_context(|context| self.screen.draw(context, canvas.area(), &mut canvas));
        buffer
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
        Encoder::default().frame(&self.frame(width, height, mode), mode, &mut bytes);
        bytes
    }

    fn with_context<T>(&self, mode: impl FnOnce(&Context<S::Game>) -> T) -> T {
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
        mode(&Context {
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

/// A frame's text, with every block of a picture as `#`, so that a touch of the brush is no diff.
pub fn text_of(frame: &Buffer) -> String {
    let rows = frame.content.chunks(frame.area.width.into()).map(|row| {
        let text: String = row.iter().map(|cell| cell.symbol()).collect();
        text.replace(|c| ('▀'..='▟').contains(&c), "#").trim_end().to_owned()
    });
    rows.collect::<Vec<String>>().join("\n")
}
