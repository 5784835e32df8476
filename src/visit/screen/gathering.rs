//! A table between games: the line that invites friends, the seats, and what the host arranges.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};

use super::actions::Action;
use super::chrome::padded;
use super::menu::{List, Row};
use super::room::{below_heading, draw_scene, draw_talk};
use super::ui::Ui;
use crate::engine::{Occupant, OptionSpec, Seat, Settings, list};
use crate::table::{HOUSE_OPTIONS, Seating};
use crate::term::palette::{self, CREAM, DIM, FAINT};
use crate::term::{Canvas, centred, text, widgets};
use crate::visit::model::Model;

/// How far each of the host's dials has been turned: the bot to add, the seat to free, and the
/// game to change to.
#[derive(Clone, Copy, Default)]
pub struct Dials([isize; 3]);

impl Dials {
    /// The choice that a dial shows, starting from `first`, and what turns it.
    fn read<T: Copy>(self, dial: usize, choices: &[T], first: usize) -> Option<(T, [Action; 2])> {
        let at = (first as isize + self.0[dial]).checked_rem_euclid(choices.len() as isize)?;
        let turned = |by: isize| {
            let mut dials = self;
            dials.0[dial] += by;
            Action::Turn(dials)
        };
        Some((choices[at as usize], [turned(-1), turned(1)]))
    }
}

pub fn rows(seating: &Seating, dials: Dials, model: &Model) -> Vec<Row> {
    let Seating { entry, names, .. } = seating;
    let (seated, host) = (names.seats().len(), seating.host.as_deref().unwrap_or("The host"));
    let mut rows = match names.me {
        _ if seating.is_host => host_rows(seating, dials, model),
        Some(_) => vec![
            Row::new("I am ready", "say so", Action::of("again"))
                .about(format!("{host} starts the game.")),
        ],
        None if seated >= *entry.seats.end() => Vec::new(),
        None => vec![Row::new("Take a seat", "sit", Action::Do(format!("join {}", seating.code)))],
    };
    rows.push(Row::new("The rules", "read", Action::of("rules")));
    rows.push(Row::new("Leave", "leave", Action::of("leave")));
    rows
}

fn host_rows(seating: &Seating, dials: Dials, model: &Model) -> Vec<Row> {
    let Seating { entry, names, .. } = seating;
    let about = match entry.seats.start().saturating_sub(names.seats().len()) {
        0 => "Nobody can sit down once the game has begun.".into(),
        missing => format!("It needs {missing} more: wait for a friend, or add a bot."),
    };
    let mut rows = vec![Row::new("Start", "start", Action::of("start")).about(about)];
    let bots: Vec<_> = entry.bots.iter().collect();
    let usual = bots.iter().position(|bot| bot.name == entry.usual_bots[0]).unwrap_or(0);
    rows.extend(dials.read(0, &bots, usual).map(|(bot, turn)| {
        let row = Row::new("Add a bot", "add", Action::Do(format!("add {}", bot.name)));
        row.dial(bot.cast[0].name, turn).about(format!("{}: {}.", bot.name, bot.about))
    }));
    let others: Vec<Seat> = names.seats().rev().filter(|&seat| Some(seat) != names.me).collect();
    rows.extend(dials.read(1, &others, 0).map(|(seat, turn)| {
        Row::new("Remove", "remove", Action::Do(format!("remove {}", names.handle(seat))))
            .dial(names.name(seat), turn)
    }));
    let games = &model.lobby.games;
    let this = games.iter().position(|game| game.name == entry.name).unwrap_or(0);
    let games: Vec<_> = games.iter().cycle().skip(this + 1).take(games.len() - 1).collect();
    rows.extend(dials.read(2, &games, 0).map(|(game, turn)| {
        let row = Row::new("Change to", "change", Action::Do(format!("next {}", game.name)));
        row.dial(game.title, turn).about("Everyone stays, and the code is the same.")
    }));
    let option = |spec: &OptionSpec, from: &Settings| {
        Row::option(spec, &from.value(spec), "set", |word| Action::Do(format!("set {word}")))
    };
    rows.extend(HOUSE_OPTIONS.iter().map(|spec| option(spec, &seating.house)));
    rows.extend(entry.options.iter().map(|spec| option(spec, &seating.settings)));
    rows
}

pub fn draw(
    canvas: &mut Canvas,
    body: Rect,
    ui: &Ui,
    model: &Model,
    mut list: List,
) -> (String, String) {
    let Some(seating) = &ui.seating else { return Default::default() };
    let body = draw_scene(canvas, body, 24);
    let (stage, wide) = (centred(padded(body), 96, 32), body.width >= 72);
    let line = model.lobby.config().ssh_line(Some(&seating.code));
    // With no frame beside it, so that it can be copied whole.
    let rows = text::wrap(&line, stage.width).len() as u16 + 1;
    let [_, invite, middle, talk] = Layout::vertical([
        Length(wide.into()),
        Length(rows + u16::from(wide)),
        Fill(4),
        Length((stage.height / 5).max(3)),
    ])
    .areas(stage);
    widgets::heading(canvas, invite, "Send a friend this line");
    canvas.paragraph(below_heading(invite), &line, Style::new().fg(CREAM).bold());
    let [seats, menu] = match wide {
        true => Layout::horizontal([Length(30), Fill(1)]).spacing(3).areas(middle),
        false => Layout::vertical([Length(3), Fill(1)]).areas(middle),
    };
    draw_seats(canvas, seats, seating, wide);
    widgets::heading(canvas, menu, seating.entry.title);
    list.draw_with_about(canvas, below_heading(menu));
    draw_talk(canvas, talk, ui);
    (seating.entry.title.into(), "between games".into())
}

fn draw_seats(canvas: &mut Canvas, area: Rect, seating: &Seating, wide: bool) {
    let (Seating { entry, names, players, .. }, rows) = (seating, below_heading(area));
    widgets::heading(canvas, area, "Seats");
    if !wide {
        canvas.paragraph(rows, &list(names.seats().map(|seat| names.name(seat)), "and"), CREAM);
        return;
    }
    let (occupants, most) = (names.occupants(), *entry.seats.end());
    for (row, seat) in rows.rows().zip(0..most.max(occupants.len())) {
        let note = match occupants.get(seat) {
            None => {
                canvas.left(
                    row,
                    if seat < *entry.seats.start() { "needed".fg(DIM) } else { "free".fg(FAINT) },
                );
                continue;
            }
            Some(Occupant::Bot(bot)) => format!("{bot} bot"),
            _ if players[seat].away => "away".into(),
            _ if seat >= most => "sits out".into(),
            _ if seating.host.as_deref() == Some(names.name(seat)) => "host".into(),
            _ => String::new(),
        };
        canvas.left(row, names.name(seat).fg(palette::seat(seat)));
        canvas.right(row, note.fg(DIM));
    }
    let options = [seating.settings.words(), seating.house.words()].concat().join(" ");
    let used = most.max(occupants.len()) as u16 + 1;
    canvas.paragraph(
        super::chrome::last_rows(rows, rows.height.saturating_sub(used)),
        &options,
        DIM,
    );
}
