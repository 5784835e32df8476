//! The common room: the fire, a door for each game, who is in, and the talk.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::actions::Action;
use super::chrome::{last_rows, padded};
use super::door::Door;
use super::log;
use super::menu::{List, Row};
use super::menus::Menu;
use super::ui::Ui;
use crate::engine::count_of;
use crate::lobby::today;
use crate::table::Listed;
use crate::term::palette::{BRASS, DIM, EMBER, PANEL, PARCHMENT};
use crate::term::{Bindings, Canvas, centred, text, widgets};
use crate::visit::model::Model;

const ROOM: &str = include_str!("../../../assets/scenes/common-room.svg");
const HEARTH: &str = include_str!("../../../assets/scenes/hearth.svg");
/// The most of each that are listed. The command `tables` lists more.
const OWN_TABLES: usize = 3;
const PUBLIC_TABLES: usize = 20;

pub fn rows(model: &Model) -> Vec<Row> {
    let lobby = &model.lobby;
    let own = model.kept.iter().take(OWN_TABLES).map(|place| {
        let title = lobby.title_of(&place.setup.game);
        let row = Row::new(title, "go back", Action::Do(format!("join {}", place.code)));
        Row { note: "resume".into(), ..row }.detail(if place.playing {
            "your game waits"
        } else {
            "your table"
        })
    });
    let doors = lobby.games.iter().zip(1..).map(|(&game, number)| {
        let host = format!("the {}", game.usual_bot().cast[0].name).fg(BRASS).italic();
        let note = match lobby.playing(game.title) {
            0 => "seat free".into(),
            count => format!("{count} playing"),
        };
        Row {
            about: format!("{}.", game.about),
            number: Some(number),
            detail: host.into(),
            note,
            ..Row::new(game.title, "sit", Action::Open(Menu::Door(Door::new(game))))
        }
    });
    let mut rows: Vec<Row> = own.chain(doors).collect();
    rows.extend(lobby.tables.public_tables(PUBLIC_TABLES).iter().map(|table| public_row(table)));
    if lobby.games.iter().any(|game| game.puzzles) {
        let note = if model.me.profile.puzzle_day == today() { "" } else { "new" };
        let streak = Some(model.streak())
            .filter(|&days| days > 0)
            .map(|days| count_of(days, "day", "days") + " running");
        let row = Row::new("Today's puzzle", "try it", Action::of("puzzle"));
        rows.push(Row { note: note.into(), ..row }.detail(streak.unwrap_or_default()));
    }
    rows.push(Row::new("Your corner", "open", Action::Open(Menu::Corner)).detail("figures, pass"));
    rows
}

fn public_row(table: &Listed) -> Row {
    let (verb, note) = match table.free {
        0 => ("watch", if table.playing { "playing".into() } else { "full".into() }),
        free => ("join", count_of(free as i64, "seat", "seats")),
    };
    let mut detail = Line::default();
    for name in &table.names {
        detail.extend(
            (detail.width() > 0).then(|| ", ".fg(DIM)).into_iter().chain([log::name(name)]),
        );
    }
    Row {
        detail,
        note,
        ..Row::new(table.title, verb, Action::Do(format!("{verb} {}", table.code)))
    }
}

pub fn keys(model: &Model, cursor: usize) -> Bindings<Action> {
    let public = cursor.checked_sub(model.kept.len().min(OWN_TABLES) + model.lobby.games.len());
    let table =
        public.and_then(|row| model.lobby.tables.public_tables(PUBLIC_TABLES).get(row).cloned());
    table.into_iter().fold(Bindings::default(), |keys, table| {
        keys.letter('w', "watch", Action::Do(format!("watch {}", table.code)))
    })
}

pub fn draw(
    canvas: &mut Canvas,
    body: Rect,
    ui: &Ui,
    model: &Model,
    mut list: List,
) -> (String, String) {
    let rest = draw_scene(canvas, body, 12);
    let rest = padded(centred(rest, 120, rest.height));
    let (airy, wanted) = (u16::from(rest.height > 14), list.rows.len() as u16 + 1);
    let listed = wanted.max(rest.height / 2).min(rest.height - 3 - airy);
    let [_, lists, talk] = Layout::vertical([Length(airy), Length(listed), Fill(1)]).areas(rest);
    let side = if lists.width >= 70 { (lists.width / 4).min(30) } else { 0 };
    let [tables, who] =
        Layout::horizontal([Fill(1), Length(side)]).spacing(side.min(3)).areas(lists);
    widgets::heading(canvas, tables, "Tables");
    match tables.height >= wanted + 3 {
        true => list.draw_with_about(canvas, below_heading(tables)),
        false => list.draw(canvas, below_heading(tables)),
    }
    if side > 0 {
        draw_who(canvas, who, model);
    }
    draw_talk(canvas, talk, ui);
    ("Common Room".into(), String::new())
}

/// The fireside along the top, as large as leaves `rows` below it. Returns the room that is left.
pub fn draw_scene(canvas: &mut Canvas, body: Rect, rows: u16) -> Rect {
    // A few fixed sizes, so that each is fitted once whatever sizes the windows have.
    let scenes = [(200, ROOM), (160, ROOM), (120, ROOM), (80, ROOM), (40, HEARTH)];
    let fits = |(width, _): &(u16, &str)| *width <= body.width && width / 8 + rows <= body.height;
    let Some((width, scene)) = scenes.into_iter().find(fits) else { return body };
    let [band, rest] = Layout::vertical([Length(width / 8), Fill(1)]).areas(body);
    canvas.fill(band, PANEL);
    canvas.picture(centred(band, width, band.height), scene);
    rest
}

pub fn below_heading(area: Rect) -> Rect {
    last_rows(area, area.height.saturating_sub(1))
}

pub fn draw_talk(canvas: &mut Canvas, area: Rect, ui: &Ui) {
    ui.log.draw_talk(canvas, Rect { height: area.height.saturating_sub(1), ..area });
    canvas.left(
        last_rows(area, 1),
        "> ".fg(EMBER).bold() + "Press T to say something".fg(DIM).italic(),
    );
}

fn draw_who(canvas: &mut Canvas, area: Rect, model: &Model) {
    let rows = below_heading(area);
    let (mut others, count) = model.lobby.who(rows.height.into());
    others.retain(|present| present.traveler != model.me.id);
    widgets::heading(
        canvas,
        area,
        &if count > rows.height.into() { format!("{count} are in") } else { "Who is in".into() },
    );
    let others = others.iter().map(|present| (&present.name, present.at.unwrap_or("")));
    for (row, (name, at)) in rows.rows().zip([(&model.me.name, "you")].into_iter().chain(others)) {
        let end = canvas.left(row, log::name(name));
        let at =
            text::shorten(at.split(' ').next().unwrap_or(at), row.right().saturating_sub(end + 1));
        canvas.right(row, at.fg(if name == &model.me.name { PARCHMENT } else { DIM }));
    }
}
