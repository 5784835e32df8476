//! The menus: a game's door, the table's menu, and the traveler's own corner.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;

use super::chrome::{last_rows, padded};
use super::keys::Action;
use super::menu::{List, Row};
use super::ui::{Base, Panel, Ui};
use super::{gathering, room, story};
use crate::engine::{Mood, OptionKind, Settings, list};
use crate::sitting::{BotEntry, Entry};
use crate::table::Seating;
use crate::term::palette::{CREAM, EMBER, PANEL};
use crate::term::{Canvas, centred, widgets};
use crate::visit::model::pages::History;
use crate::visit::model::{DISPLAY_OPTIONS, Model};

#[derive(Clone)]
pub enum Menu {
    Door(Door),
    Table,
    Corner,
    Display,
    History(History),
}

/// A game, and how the traveler has so far chosen to play it.
#[derive(Clone)]
pub struct Door {
    entry: &'static Entry,
    settings: Settings,
    opponents: usize,
}

impl Ui {
    /// The rows of the topmost list, if one is on top.
    pub fn rows(&self, model: &Model) -> Vec<Row> {
        match self.panels.last() {
            Some(Panel::Menu(menu, _)) => menu.rows(model, self.seating.as_deref()),
            Some(_) => Vec::new(),
            None => self.base_rows(model),
        }
    }

    pub fn base_rows(&self, model: &Model) -> Vec<Row> {
        match (&self.base, &self.seating) {
            (Base::Story(story, None), _) => story::rows(story),
            (Base::Room, _) => room::rows(model),
            (Base::Gathering(dials), Some(seating)) => gathering::rows(seating, *dials, model),
            _ => Vec::new(),
        }
    }
}

impl Menu {
    pub fn door(entry: &'static Entry) -> Self {
        Self::Door(Door { entry, settings: Settings::default(), opponents: entry.usual_bots.len() })
    }

    /// At a door the lesson for a stranger to the game, and its usual opponent for anyone else.
    pub fn first_row(&self, model: &Model) -> usize {
        match self {
            Menu::Door(Door { entry, .. })
                if model.me.memory.met.iter().any(|game| game == entry.name) =>
            {
                1 + entry.bots.iter().position(|bot| bot.name == entry.usual_bots[0]).unwrap_or(0)
            }
            _ => 0,
        }
    }

    pub fn rows(&self, model: &Model, seating: Option<&Seating>) -> Vec<Row> {
        let mut rows = match self {
            Menu::Door(door) => door.rows(),
            Menu::Table => return seating.map_or(Vec::new(), |seating| table_rows(seating, model)),
            Menu::Corner => corner_rows(model),
            Menu::Display => {
                let (display, set) =
                    (&model.me.memory.display, |word| Action::Do(format!("display {word}")));
                DISPLAY_OPTIONS
                    .iter()
                    .map(|spec| Row::option(spec, &display.value(spec), "display", set))
                    .collect()
            }
            Menu::History(history) => {
                let rows = history.0.iter().map(|game| {
                    let row = Row::new(
                        game.title,
                        "review",
                        Action::Do(format!("review {}", game.number)),
                    );
                    let about = format!(
                        "Game {}, on {}, at the table {}.",
                        game.number,
                        game.day(),
                        game.code
                    );
                    row.detail(game.outcome()).about(about)
                });
                rows.collect()
            }
        };
        rows.push(Row::new("Back", "back", Action::Close));
        rows
    }
}

impl Door {
    /// `random` is there for those who ask for it by name.
    fn bots(&self) -> &'static [BotEntry] {
        &self.entry.bots[..self.entry.bots.len() - 1]
    }

    fn rows(&self) -> Vec<Row> {
        let (entry, game, options) = (self.entry, self.entry.name, self.settings.words().join(" "));
        let learn = Row::new("Learn to play", "learn", Action::Do(format!("learn {game}")));
        let mut rows = vec![learn.about("A short lesson that you play. No coins are at stake.")];
        rows.extend(self.bots().iter().map(|bot| {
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
            let on_ladder = entry.ladder.is_some_and(|ladder| {
                ladder.option == spec.key && self.settings.get(spec.key).is_none()
            });
            Row::option(
                spec,
                &if on_ladder { "ladder".into() } else { self.settings.value(spec) },
                "",
                set,
            )
        }));
        rows.push(Row::new("The rules", "read", Action::Do(format!("rules {game}"))));
        rows
    }
}

fn table_rows(seating: &Seating, model: &Model) -> Vec<Row> {
    let now = |label: &str, words: &str| Row::new(label, "do it", Action::DoNow(words.into()));
    let missed = list(seating.missed.iter().map(|&seat| seating.names.name(seat)), "and");
    let playing = seating.is_playing;
    let leave = match playing {
        true => {
            now("Get up", "leave").about("The game is kept. You will find it in the common room.")
        }
        false => now("Leave", "leave").about("Back to the common room."),
    };
    let watch = format!(
        "A friend can look on with: {}",
        model.lobby.config().ssh_line(Some(&seating.code))
    );
    let rows = [
        Some(Row::new("Back to the table", "back", Action::Close).about(if playing {
            watch
        } else {
            String::new()
        })),
        Some(leave),
        (playing && !missed.is_empty()).then(|| {
            now("Let a bot play", "warm").about(format!("For {missed}, until they are back."))
        }),
        (playing && seating.may_hint)
            .then(|| now("A hint", "hint").about("A game with a hint is not rated.")),
        Some(Row::new("The rules", "read", Action::of("rules"))),
        Some(
            Row::new("Said and done", "read", Action::Log).about("The chat, and the moves so far."),
        ),
        Some(pass_row()),
        seating.has_other_people().then(mute_row),
        Some(Row::new("Display", "open", Action::Open(Menu::Display))),
        playing.then(|| now("Resign", "resign").about("You lose the game, and the stake.")),
        Some(now("Go home", "quit").about(if playing {
            "The game is kept for your next visit."
        } else {
            ""
        })),
    ];
    rows.into_iter().flatten().collect()
}

fn corner_rows(model: &Model) -> Vec<Row> {
    let typing = |label, prefix: &str| Action::Type { label, prefix: prefix.into() };
    let mut rows = vec![
        Row::new("Your figures and deeds", "read", Action::of("stats")),
        Row::new("Your finished games", "open", Action::of("history"))
            .about("Step through any, with the master's review."),
        Row::new("The leaderboard", "read", Action::of("leaderboard")),
        Row::new("Join by code", "type", typing("Code", "join "))
            .about("Three words, such as amber-fox-lantern."),
        Row::new("Change your name", "type", typing("Name", "name ")),
        pass_row(),
        Row::new("Display", "open", Action::Open(Menu::Display))
            .about("Colours, ASCII, the bell and the mouse."),
        mute_row(),
    ];
    let muted = model.me.memory.muted.iter().map(|(_, name)| name);
    rows.extend(muted.map(|name| {
        Row::new(format!("Unmute {name}"), "unmute", Action::Do(format!("unmute {name}")))
    }));
    rows.push(Row::new("Go home", "quit", Action::of("quit")));
    rows
}

fn pass_row() -> Row {
    Row::new("Get a pass", "show it", Action::of("pass"))
        .about("It brings you back from any machine. An earlier one stops working.")
}

fn mute_row() -> Row {
    Row::new("Mute someone", "type", Action::Type { label: "Mute", prefix: "mute ".into() })
}

pub fn draw(canvas: &mut Canvas, body: Rect, menu: &Menu, mut list: List) -> (String, String) {
    let title = match menu {
        Menu::Door(door) => door.entry.title,
        Menu::Table => "At the table",
        Menu::Corner => "Your corner",
        Menu::Display => "Display",
        Menu::History(_) => "Your finished games",
    };
    let Menu::Door(door) = menu else {
        let width = if matches!(menu, Menu::History(_)) { 76 } else { 56 };
        let card = centred(body, width, list.rows.len() as u16 + 6);
        canvas.fill(card, PANEL);
        let inside = widgets::panel(canvas, card, title, true);
        list.draw_with_about(canvas, last_rows(inside, inside.height - 1));
        return (title.into(), String::new());
    };
    let side = if body.width < 72 {
        0
    } else if body.width < 110 || body.height < 28 {
        12
    } else {
        19
    };
    let stage = centred(padded(body), 2 * side + 52, body.height.min(side.max(17) + 4) - 1);
    let [portrait, beside] =
        Layout::horizontal([Length(2 * side), Fill(1)]).spacing(side.min(3)).areas(stage);
    let [about, rows] = Layout::vertical([Length(2), Fill(1)]).spacing(1).areas(beside);
    canvas.paragraph(
        Rect { x: about.x + 2, width: about.width - 2, ..about },
        &format!("{}.", door.entry.about),
        CREAM,
    );
    let chosen = list.at().checked_sub(1).and_then(|row| door.bots().get(row));
    let character = chosen.unwrap_or(door.entry.usual_bot()).cast[0];
    if side > 0 {
        let portrait = Rect { y: portrait.y + 1, height: side, ..portrait };
        canvas.picture(portrait, character.face(Mood::Calm));
        canvas.centre(
            Rect { y: portrait.bottom() + 1, ..portrait },
            format!("The {}", character.name).fg(EMBER).bold(),
        );
    }
    list.draw_with_about(canvas, rows);
    (title.into(), String::new())
}
