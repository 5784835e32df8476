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

pub struct BaselineTable {
    entry: &'static GameEntry,
    play: Box<dyn AnyGame>,
    told: Vec<Told<Json>>,
    sitting: Box<dyn AnyScreen>,
    names: Names,
    players: Vec<Player>,
    /// What just happened.
    said: String,
}

impl BaselineTable {
    pub fn deal(name: &str) -> Result<Self> {
        let entry = catalog::find("swindlestones", GAMES.iter())?;
        let old_man = ("Old Man".into(), Occupant::Bot(entry.usual_bot().name.into()));
        let names = Names::new([(name.into(), Occupant::Person), old_man]).seen_from(Some(VISITOR));
        let options = entry.rules.options(&Settings::default())?;
        let (play, told) = entry.rules.start(&options, &names, &mut Chance::unpredictable())?;
        let sitting = entry.rules.screen(&play.view(Viewer::Seat(VISITOR)))?;
        let player = |character| Player { character, ..Player::default() };
        let players = entry.characters(&names).into_iter().map(player).collect();
        let mut table = Self { entry, play, told, sitting, names, players, said: String::new() };
        table.play_on(0)?;
        Ok(table)
    }

    pub fn press(&mut self, key: &Key) -> Result<()> {
        let now = now(&self.names, &self.players);
        let Some(AnyIntent::Move(words)) = self.sitting.press(key, &now) else { return Ok(()) };
        let seen = self.told.len();
        self.told.extend(self.play.apply(VISITOR, &words, &mut Chance::unpredictable())?);
        self.play_on(seen)
    }

    /// Lets the Old Man move, and shows all but the first `seen` events.
    fn play_on(&mut self, seen: usize) -> Result<()> {
        let Self { entry, play, told, names, .. } = self;
        while play.window().is_some_and(|window| window.seats().contains(&OLD_MAN)) {
            let view = play.view(Viewer::Seat(OLD_MAN));
            let known = SeatKnowledge::new(OLD_MAN, names, view, &*told, play.moves(OLD_MAN));
            let thought = (entry.usual_bot().think)(&known, false, &mut rand::make_rng())?;
            told.extend(play.apply(OLD_MAN, &thought.words, &mut Chance::unpredictable())?);
        }
        let me = Viewer::Seat(VISITOR);
        let news = Vec::from_iter(told[seen..].iter().filter(|t| t.audience.includes(me)).cloned());
        self.said = news.last().map(|t| entry.rules.tell(&t.event, names)).unwrap_or_default();
        self.sitting.take(&news, &play.view(me), &play.moves(VISITOR), names)?;
        self.sitting.reset();
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let (screen, now) = (canvas.area(), now(&self.names, &self.players));
        let row = |y| Rect { y, height: 1, ..screen };
        let padded = |row: Rect| row.inner(Margin::new(2, 0));
        let [top, status, hints] = [0, screen.height - 2, screen.height - 1].map(row);
        canvas.fill(screen, NIGHT);
        canvas.fill(top, BAR);
        let round = format!("  {}", self.sitting.subtitle(&now));
        canvas.left(padded(top), self.entry.title.fg(PARCHMENT) + round.fg(DIM));
        canvas.right(padded(top), self.names.name(VISITOR).bold());
        self.sitting.draw(&now, Rect { y: 1, height: screen.height - 3, ..screen }, canvas);
        canvas.left(padded(status), self.said.as_str().fg(TEXT));
        canvas.right(padded(status), " Your turn ".fg(NIGHT).bg(EMBER).bold());
        canvas.fill(hints, BAR);
        let keys = self.sitting.keys(&now).0.into_iter();
        let keys =
            keys.flat_map(|key| [key.label.fg(EMBER).bold(), format!(" {}  ", key.does).fg(TEXT)]);
        canvas.left(padded(hints), Line::from_iter(keys));
    }
}

fn now<'a>(names: &'a Names, players: &'a [Player]) -> TableState<'a> {
    TableState::asking(&[VISITOR], names, players)
}
