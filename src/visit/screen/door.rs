//! A game's door: whom to play, and by which options.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;

use super::actions::Action;
use super::chrome::padded;
use super::menu::{List, Row};
use super::menus::Menu;
use crate::engine::{Mood, OptionKind, Settings};
use crate::erased::GameEntry;
use crate::term::palette::{CREAM, EMBER};
use crate::term::{Canvas, centred};
use crate::visit::model::Model;

/// A game, and how the traveler has so far chosen to play it.
#[derive(Clone)]
pub struct Door {
    entry: &'static GameEntry,
    settings: Settings,
    opponents: usize,
}

impl Door {
    pub fn new(entry: &'static GameEntry) -> Self {
        Self { entry, settings: Settings::default(), opponents: entry.usual_bots.len() }
    }

    /// The lesson for a stranger to the game, and its usual opponent for anyone else.
    pub fn first_row(&self, model: &Model) -> usize {
        let has_met = model.me.profile.met.iter().any(|game| game == self.entry.name);
        let usual =
            self.entry.ranked_bots().iter().position(|bot| bot.name == self.entry.usual_bots[0]);
        usual.filter(|_| has_met).map_or(0, |bot| bot + 1)
    }

    pub fn rows(&self) -> Vec<Row> {
        let (entry, game, options) = (self.entry, self.entry.name, self.settings.words().join(" "));
        let learn = Row::new("Learn to play", "learn", Action::Do(format!("learn {game}")));
        let mut rows = vec![learn.about("A short lesson that you play. No coins are at stake.")];
        rows.extend(self.entry.ranked_bots().iter().map(|bot| {
            let play = Action::Do(format!(
                "play {game} {} {options}",
                vec![bot.name; self.opponents].join(" ")
            ));
            let row = Row::new(format!("Play the {}", bot.cast[0].name), "play", play);
            row.detail(bot.name).about(format!("{}.", bot.about))
        }));
        let host =
            Row::new("A table for friends", "open", Action::Do(format!("host {game} {options}")));
        rows.push(host.about("You get a line to send them. Bots can fill the other seats."));
        let (fewest, most) = (entry.seats.start() - 1, entry.seats.end() - 1);
        if most > fewest {
            let counts = [fewest.max(self.opponents - 1), most.min(self.opponents + 1)];
            let turn = counts
                .map(|opponents| Action::Become(Menu::Door(Door { opponents, ..self.clone() })));
            let row = Row { label: "Opponents".into(), ..Row::default() }
                .about("How many bots you play against");
            rows.push(row.dial(&self.opponents.to_string(), turn));
        }
        let set = |word: String| {
            let mut door = self.clone();
            let _ = door.settings.set(&word, entry.options);
            Action::Become(Menu::Door(door))
        };
        let dials = entry.options.iter().filter(|spec| !matches!(spec.kind, OptionKind::Name));
        rows.extend(dials.map(|spec| {
            let filled = entry.filled_from_memory.iter().find(|(key, _)| *key == spec.key);
            let value = match filled.filter(|_| self.settings.get(spec.key).is_none()) {
                Some((_, label)) => label.to_string(),
                None => self.settings.value(spec),
            };
            Row::option(spec, &value, "", set)
        }));
        rows.push(Row::new("The rules", "read", Action::Do(format!("rules {game}"))));
        rows
    }

    pub fn draw(&self, canvas: &mut Canvas, body: Rect, mut list: List) -> (String, String) {
        let side = match (body.width, body.height) {
            (..72, _) => 0,
            (..110, _) | (_, ..28) => 12,
            _ => 19,
        };
        let stage =
            centred(padded(body), 2 * side + 52, (list.rows.len() as u16 + 6).max(side + 3));
        let [portrait, beside] =
            Layout::horizontal([Length(2 * side), Fill(1)]).spacing(side.min(3)).areas(stage);
        let [about, rows] = Layout::vertical([Length(3), Fill(1)]).areas(beside);
        canvas.paragraph(
            Rect { x: about.x + 2, width: about.width - 2, ..about },
            &format!("{}.", self.entry.about),
            CREAM,
        );
        let chosen = list.at().checked_sub(1).and_then(|row| self.entry.ranked_bots().get(row));
        let character = chosen.unwrap_or(self.entry.usual_bot()).cast[0];
        if side > 0 {
            let portrait = Rect { height: side, ..portrait };
            canvas.picture(portrait, character.face(Mood::Calm));
            canvas.centre(
                Rect { y: portrait.bottom() + 1, ..portrait },
                format!("The {}", character.name).fg(EMBER).bold(),
            );
        }
        list.draw_with_about(canvas, rows);
        (self.entry.title.into(), String::new())
    }
}
