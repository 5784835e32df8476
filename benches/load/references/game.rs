//! The baseline's application: Swindlestones against the Old Man, in memory and without pauses.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use tavern::catalog::{self, GAMES};
use tavern::engine::{Chance, Json, Names, Occupant, Settings, Told, Viewer};
use tavern::erased::{AnyGame, AnyIntent, AnyScreen, GameEntry, SeatKnowledge, TableState};
use tavern::term::palette::{BAR, DIM, EMBER, NIGHT, PARCHMENT, TEXT};
use tavern::term::{Canvas, Key, Player};

use crate::Result;

const VISITOR: usize = 0;
const OLD_MAN: usize = 1;

pub struct BaselineGame {
    entry: &'static GameEntry,
    game: Box<dyn AnyGame>,
    told: Vec<Told<Json>>,
    screen: Box<dyn AnyScreen>,
    names: Names,
    players: Vec<Player>,
    last_event: String,
}

impl BaselineGame {
    pub fn deal(name: &str) -> Result<Self> {
        let entry = catalog::find("swindlestones", GAMES.iter())?;
        let old_man = ("Old Man".into(), Occupant::Bot(entry.usual_bot().name.into()));
        let names = Names::new([(name.into(), Occupant::Person), old_man]).seen_from(Some(VISITOR));
        let options = entry.rules.options(&Settings::default())?;
        let (game, told) = entry.rules.start(&options, &names, &mut Chance::unpredictable())?;
        let screen = entry.rules.screen(&game.view(Viewer::Seat(VISITOR)))?;
        let player = |character| Player { character, ..Player::default() };
        let players = entry.characters(&names).into_iter().map(player).collect();
        let mut dealt =
            Self { entry, game, told, screen, names, players, last_event: String::new() };
        dealt.play_on(0)?;
        Ok(dealt)
    }

    pub fn press(&mut self, key: &Key) -> Result<()> {
        let now = now(&self.names, &self.players);
        let Some(AnyIntent::Move(words)) = self.screen.press(key, &now) else { return Ok(()) };
        let seen = self.told.len();
        self.told.extend(self.game.apply(VISITOR, &words, &mut Chance::unpredictable())?);
        self.play_on(seen)
    }

    /// Lets the Old Man move, and shows all but the first `seen` events.
    fn play_on(&mut self, seen: usize) -> Result<()> {
        let Self { entry, game, told, names, .. } = self;
        while game.window().is_some_and(|window| window.seats().contains(&OLD_MAN)) {
            let view = game.view(Viewer::Seat(OLD_MAN));
            let known = SeatKnowledge::new(OLD_MAN, names, view, &*told, game.moves(OLD_MAN));
            let thought = (entry.usual_bot().think)(&known, false, &mut rand::make_rng())?;
            told.extend(game.apply(OLD_MAN, &thought.words, &mut Chance::unpredictable())?);
        }
        let me = Viewer::Seat(VISITOR);
        let news = Vec::from_iter(told[seen..].iter().filter(|t| t.audience.includes(me)).cloned());
        self.last_event =
            news.last().map(|t| entry.rules.tell(&t.event, names)).unwrap_or_default();
        self.screen.take(&news, &game.view(me), &game.moves(VISITOR), names)?;
        self.screen.reset();
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let (area, now) = (canvas.area(), now(&self.names, &self.players));
        let row = |y| Rect { y, height: 1, ..area };
        let padded = |row: Rect| row.inner(Margin::new(2, 0));
        let [top, status, hints] = [0, area.height - 2, area.height - 1].map(row);
        canvas.fill(area, NIGHT);
        canvas.fill(top, BAR);
        let round = format!("  {}", self.screen.subtitle(&now));
        canvas.left(padded(top), self.entry.title.fg(PARCHMENT) + round.fg(DIM));
        canvas.right(padded(top), self.names.name(VISITOR).bold());
        self.screen.draw(&now, Rect { y: 1, height: area.height - 3, ..area }, canvas);
        canvas.left(padded(status), self.last_event.as_str().fg(TEXT));
        canvas.right(padded(status), " Your turn ".fg(NIGHT).bg(EMBER).bold());
        canvas.fill(hints, BAR);
        let keys = self.screen.keys(&now).0.into_iter();
        let keys =
            keys.flat_map(|key| [key.label.fg(EMBER).bold(), format!(" {}  ", key.does).fg(TEXT)]);
        canvas.left(padded(hints), Line::from_iter(keys));
    }
}

fn now<'a>(names: &'a Names, players: &'a [Player]) -> TableState<'a> {
    TableState::asking(&[VISITOR], names, players)
}
