//! A first visit: the road, and then the invitation by the fire.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Style;
use tokio::time::Instant;

use crate::engine::Mood;
use crate::term::layout::{WIDE, padded, rows_of, take_left, take_top};
use crate::term::palette::{CREAM, PARCHMENT};
use crate::term::{Bindings, Canvas, Key, centred, widgets};
use crate::visit::command::{Command, Lineup};
use crate::visit::screen::action::{Action, Change};
use crate::visit::screen::keys;
use crate::visit::screen::layer::{Context, Heading, Layer};
use crate::visit::screen::list::{List, Row};
use crate::visit::story;

const ROAD: &str = include_str!("../../../../assets/scenes/road.svg");
const ON_THE_ROAD: Duration = Duration::from_secs(9);

pub struct Story {
    story: Box<story::Story>,
    /// When the traveler reaches the door, if they are still on the road.
    arrives: Option<Instant>,
    cursor: usize,
}

impl Story {
    pub fn new(story: Box<story::Story>, pace: f64) -> Self {
        let arrives = (pace > 0.0).then(|| Instant::now() + ON_THE_ROAD.mul_f64(pace));
        Self { story, arrives, cursor: 0 }
    }

    pub fn due(&self) -> Option<Instant> {
        self.arrives
    }

    pub fn wake(&mut self) {
        self.arrives.take_if(|arrives| *arrives <= Instant::now());
    }

    pub fn is_on_the_road(&self) -> bool {
        self.arrives.is_some()
    }

    pub fn go_in(&mut self) {
        self.arrives = None;
    }

    /// The answers no and yes.
    fn answers(&self) -> [Action; 2] {
        [Command::Learn(None), Command::Play(Lineup::usual(self.story.game))].map(Action::Send)
    }

    fn list(&self) -> List {
        let [no, yes] = self.answers();
        let rows = vec![
            Row::new("Never. Teach me.", "answer", no),
            Row::new("I have. Deal me in.", "answer", yes),
            Row::new("Let me look around first.", "answer", Action::GoOn),
        ];
        List::new(rows, self.cursor)
    }

    fn draw_road(&self, canvas: &mut Canvas, body: Rect) {
        let fits = |width: &u16| *width <= body.width && width * 7 / 40 + 6 <= body.height;
        let width = [160, 120, 80].into_iter().find(fits).unwrap_or(40);
        let (words, measure) = (&self.story.words.road, padded(body).width.min(68));
        let height = width * 7 / 40;
        let mut stage = centred(body, body.width, height + 1 + rows_of(words, measure));
        let picture = take_top(&mut stage, height + 1);
        canvas.picture(centred(Rect { height, ..picture }, width, height), ROAD);
        canvas.paragraph(centred(stage, measure, stage.height), words, PARCHMENT);
        canvas.target(body, "Go in", Action::GoOn);
    }

    fn draw_fireside(&self, canvas: &mut Canvas, context: &Context) {
        let (body, story::Story { host, words, .. }) = (context.body, &*self.story);
        let beside = match (body.width, body.height) {
            (..WIDE, _) => 0,
            (..110, _) | (_, ..28) => 13,
            (..160, _) | (_, ..44) => 20,
            _ => 30,
        };
        let mut stage = centred(padded(body), 2 * beside + 54, body.height);
        if beside > 0 {
            let portrait = centred(take_left(&mut stage, 2 * beside, 2), 2 * beside, beside);
            canvas.picture(portrait, host.face(Mood::Calm));
        }
        // The question has a line of its own.
        let speech = format!("\"{}\n{}\"", words.invitation, words.question);
        let (door, bubble) =
            (rows_of(&words.door, stage.width), rows_of(&speech, stage.width - 4) + 2);
        let (list, told) = (self.list(), door + bubble + 2);
        let room = Rect { height: stage.height.saturating_sub(told), ..stage };
        let answers = list.height(room, context);
        let fits = |side: &u16| beside == 0 && side + 1 + answers <= room.height;
        let above = [13, 9].into_iter().find(fits).map_or(0, |side| side + 1);
        let mut stage = centred(stage, stage.width, above + told + answers);
        if above > 0 {
            let portrait = centred(take_top(&mut stage, above), 2 * (above - 1), above - 1);
            canvas.picture(portrait, host.face(Mood::Calm));
        }
        canvas.paragraph(take_top(&mut stage, door + 1), &words.door, PARCHMENT);
        let frame = Rect { height: bubble, ..take_top(&mut stage, bubble + 1) };
        let inside = widgets::panel(canvas, frame, &format!("The {}", host.name), false);
        canvas.paragraph(inside, &speech, Style::new().fg(CREAM).italic());
        list.draw(canvas, Rect { height: answers.max(stage.height), ..stage }, context);
    }
}

impl Layer for Story {
    fn bindings(&self, _: &Context) -> Bindings<Action> {
        if self.is_on_the_road() {
            return Bindings::default().key(Key::Enter, "go in", Action::GoOn);
        }
        let answers = [Key::Char('n'), Key::Char('y')].into_iter().zip(self.answers());
        let keys = self.list().bindings().group("N/Y", "no, or yes I have", answers).quietly();
        keys.then(keys::talk(false))
            .then(keys::tools())
            .key(Key::Escape, "look around", Action::GoOn)
            .quietly()
            .letter('q', "quit", Action::Send(Command::Quit))
            .no_button()
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) -> Heading {
        if self.is_on_the_road() {
            self.draw_road(canvas, context.body);
            return Heading::new("The road", "");
        }
        self.draw_fireside(canvas, context);
        Heading::new("By the fire", "")
    }

    fn change(&mut self, change: Change) {
        if let Change::Point(row) = change {
            self.cursor = row;
        }
    }
}
