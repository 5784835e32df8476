//! The menus that open over a screen, and which list is on top.

use ratatui::layout::Rect;

use super::actions::Action;
use super::chrome::last_rows;
use super::door::Door;
use super::menu::{List, Row};
use super::ui::{Base, Panel, Ui};
use super::{gathering, room, story};
use crate::engine::list;
use crate::table::Seating;
use crate::term::palette::PANEL;
use crate::term::{Canvas, centred, widgets};
use crate::visit::model::History;
use crate::visit::model::{DISPLAY_OPTIONS, Model};

#[derive(Clone)]
pub enum Menu {
    Door(Door),
    Table,
    Corner,
    Display,
    History(History),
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
    pub fn rows(&self, model: &Model, seating: Option<&Seating>) -> Vec<Row> {
        let mut rows = match self {
            Menu::Door(door) => door.rows(),
            Menu::Table => return seating.map_or(Vec::new(), |seating| table_rows(seating, model)),
            Menu::Corner => corner_rows(model),
            Menu::Display => {
                let (display, set) =
                    (&model.me.profile.display, |word| Action::Do(format!("display {word}")));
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
    let watch = format!("To look on: {}", model.lobby.config().ssh_line(Some(&seating.code)));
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
            .then(|| now("A hint", "hint").about("A game with a hint earns no rating or deeds.")),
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
    let muted = model.me.profile.muted.iter().map(|(_, name)| name);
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
    let (title, width) = match menu {
        Menu::Door(door) => return door.draw(canvas, body, list),
        Menu::Table => ("At the table", 56),
        Menu::Corner => ("Your corner", 56),
        Menu::Display => ("Display", 56),
        Menu::History(_) => ("Your finished games", 76),
    };
    let card = centred(body, width, list.rows.len() as u16 + 6);
    canvas.fill(card, PANEL);
    let inside = widgets::panel(canvas, card, title, true);
    list.draw_with_about(canvas, last_rows(inside, inside.height - 1));
    (title.into(), String::new())
}
