//! The common room: the fire, a table for each game, who is in, and the talk.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::fireside::{draw_scene, draw_talk};
use crate::engine::{Mood, count_of, list, marked};
use crate::erased::GameEntry;
use crate::lobby::today;
use crate::store::{KeptSeat, Person};
use crate::table::{Listed, SLOW};
use crate::term::layout::{
    LARGE, WIDE, below, padded, take_bottom, take_left, take_right, take_top,
};
use crate::term::palette::{BRASS, DIM, EMBER, PARCHMENT};
use crate::term::{Bindings, Canvas, Key, centred, text, widgets};
use crate::visit::command::{Board, Command};
use crate::visit::screen::action::{Action, Change, Panel};
use crate::visit::screen::keys;
use crate::visit::screen::known::Known;
use crate::visit::screen::layer::{Context, Heading, Layer};
use crate::visit::screen::list::{List, Row};
use crate::visit::screen::log::coloured;
use crate::visit::screen::viewport::Controls;

/// The most of each that are listed. The commands `turns` and `tables` list more.
const WAITING_TABLES: usize = 5;
const OWN_TABLES: usize = 3;
const PUBLIC_TABLES: usize = 20;
const HOW_TO_TALK: &str = "Press T to say something";

#[derive(Default)]
pub struct CommonRoom {
    cursor: usize,
}

impl CommonRoom {
    fn list(&self, known: &Known) -> List {
        let own = own_rows(known).into_iter();
        let games = known.games.iter().zip(1..).map(|(game, n)| game_row(game, known).numbered(n));
        let public = known.room.public.iter().take(PUBLIC_TABLES).map(|table| public_row(table));
        let night =
            known.games.iter().any(|game| game.short_form.is_some()).then(|| night_row(known));
        let puzzle = known.games.iter().any(|game| game.puzzles).then(|| puzzle_row(known));
        let corner = Row::new("Your corner", "open", Action::Open(Panel::Corner));
        let rows = own.chain(games).chain(public).chain(night).chain(puzzle);
        List::new(rows.chain([corner.detail("keepsakes, pass")]).collect(), self.cursor)
    }

    /// The cursor, counted from the first game's row.
    fn cursor_among_games(&self, known: &Known) -> Option<usize> {
        self.cursor.checked_sub(own_rows(known).len())
    }

    /// The tables, the talk and who is in, side by side.
    fn draw_large(&self, canvas: &mut Canvas, area: Rect, list: &List, context: &Context) {
        let mut area = below(area, 1);
        if area.width >= 160 {
            let (games, at) = (&context.known.games, self.cursor_among_games(context.known));
            let host = at.and_then(|at| games.get(at)).unwrap_or(&games[0]).usual_bot().cast[0];
            let mut column = take_left(&mut area, 34, 4);
            canvas.picture(take_top(&mut column, 17), host.face(Mood::Calm));
            canvas.centre(below(column, 1), format!("The {}", host.name).fg(EMBER).bold());
        }
        draw_tables(canvas, take_left(&mut area, 54, 4), list, context);
        let who = if area.width >= 80 { 28 } else { 22 };
        draw_who(canvas, take_right(&mut area, who, 4), context.known);
        widgets::heading(canvas, take_top(&mut area, 1), "Talk");
        draw_talk(canvas, area, context, HOW_TO_TALK);
    }
}

impl Layer for CommonRoom {
    fn bindings(&self, Context { known, .. }: &Context) -> Bindings<Action> {
        let public =
            self.cursor_among_games(known).and_then(|at| at.checked_sub(known.games.len()));
        let public =
            public.filter(|&at| at < PUBLIC_TABLES).and_then(|at| known.room.public.get(at));
        let mut keys = self.list(known).bindings();
        if let Some(next) = known.turns.first() {
            keys = keys.then(keys::next_turn(next));
        }
        if let Some(table) = public {
            keys = keys.letter('w', "watch", Action::Send(Command::Watch(table.code.clone())));
        }
        keys.then(keys::talk(true))
            .then(keys::tools())
            .key(Key::Escape, "your corner", Action::Open(Panel::Corner))
            .quietly()
            .button("menu")
            .letter('q', "quit", Action::Send(Command::Quit))
            .no_button()
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) -> Heading {
        let (mut area, list) = (context.body, &self.list(context.known));
        let count = list.count();
        let kept_free = match (area.width, context.controls) {
            (..WIDE, Controls::Native) => 2 * count + 6,
            (..WIDE, Controls::Drawn) => (count + 5).max(area.height / 2),
            (..LARGE, Controls::Native) => 2 * count + 4,
            (..LARGE, Controls::Drawn) => 12,
            _ => 20,
        };
        draw_scene(canvas, &mut area, kept_free);
        match area.width {
            ..WIDE => draw_tall(canvas, padded(area), list, context),
            WIDE..LARGE => draw_wide(canvas, padded(area), list, context),
            _ => self.draw_large(canvas, padded(centred(area, 200, area.height)), list, context),
        }
        Heading::new("Common Room", "")
    }

    fn change(&mut self, change: Change) {
        if let Change::Point(row) = change {
            self.cursor = row;
        }
    }
}

/// The tables beside who is in, and the talk under both.
fn draw_wide(canvas: &mut Canvas, mut area: Rect, list: &List, context: &Context) {
    let room = area.height.saturating_sub(4);
    let rows = (list.rows_within(room, context) + 1).max(area.height * 2 / 3);
    let mut lists = take_top(&mut area, rows);
    let who = (lists.width / 4).min(30);
    draw_who(canvas, take_right(&mut lists, who, 3), context.known);
    draw_tables(canvas, lists, list, context);
    draw_talk(canvas, area, context, HOW_TO_TALK);
}

/// One above the other.
fn draw_tall(canvas: &mut Canvas, mut area: Rect, list: &List, context: &Context) {
    widgets::heading(canvas, take_top(&mut area, 1), "Tables");
    let others = others_in(context.known);
    let least = 3 + u16::from(!others.is_empty());
    let rows = list.rows_within(area.height.saturating_sub(least), context);
    list.draw(canvas, take_top(&mut area, rows), context);
    if !others.is_empty() {
        let heading = take_top(&mut area, 1);
        widgets::heading(canvas, heading, &text::shorten(&others, heading.width - 1));
        canvas.target(heading, "Who is in", Action::Send(Command::Who));
    }
    draw_talk(canvas, area, context, HOW_TO_TALK);
}

fn draw_tables(canvas: &mut Canvas, mut area: Rect, list: &List, context: &Context) {
    widgets::heading(canvas, take_top(&mut area, 1), "Tables");
    match area.height >= list.rows_within(area.height, context) + 3 {
        true => list.draw_with_about(canvas, area, context),
        false => list.draw(canvas, area, context),
    }
}

/// The tables that wait for the traveler, and then their others.
fn own_rows(known: &Known) -> Vec<Row> {
    let waiting = known.turns.iter().take(WAITING_TABLES).map(|turn| {
        let note = if turn.challenger.is_some() { "challenge" } else { "your move" };
        let row = Row::new(turn.entry.title, "go there", Action::go_to(turn));
        row.styled_detail(turn.company().fg(PARCHMENT)).note(note).about(turn.headline())
    });
    let kept = known.kept.iter().filter(|seat| known.turns.iter().all(|it| it.code != seat.code));
    waiting.chain(kept.take(OWN_TABLES).map(|seat| kept_row(seat, known))).collect()
}

fn kept_row(KeptSeat { code, setup, playing, .. }: &KeptSeat, known: &Known) -> Row {
    let game = known.games.iter().find(|game| game.name == setup.game);
    let title = game.map_or(setup.game.as_str(), |game| game.title);
    let row = Row::new(title, "go back", Action::Send(Command::Join(code.clone())));
    let others = setup.people().filter(|person| person.id != known.me.id);
    let others = list(others.map(Person::marked), "and");
    match setup.challenges().next() {
        Some(challenge) if !playing => row.detail(challenge.to.marked()).note("no answer"),
        _ if setup.house.flag(SLOW.key) && !others.is_empty() => {
            let state = if setup.has_dealt { "game over" } else { "not dealt" };
            row.detail(others).note(if *playing { "their move" } else { state })
        }
        _ => row.detail(if *playing { "your game waits" } else { "your table" }).note("resume"),
    }
}

fn game_row(game: &'static GameEntry, known: &Known) -> Row {
    let host = format!("the {}", game.usual_bot().cast[0].name).fg(BRASS).italic();
    let note = match known.room.playing(game.title) {
        0 => "seat free".into(),
        count => format!("{count} playing"),
    };
    let row = Row::new(game.title, "sit", Action::Open(Panel::Game(game)));
    row.styled_detail(host).note(note).about(format!("{}.", game.about))
}

fn public_row(table: &Listed) -> Row {
    let mut names = Line::default();
    for name in &table.marked() {
        names.extend(
            (!names.spans.is_empty()).then(|| ", ".fg(DIM)).into_iter().chain([coloured(name)]),
        );
    }
    let code = table.code.clone();
    let row =
        match table.free {
            0 => Row::new(table.title, "watch", Action::Send(Command::Watch(code)))
                .note(if table.playing { "playing" } else { "full" }),
            free => Row::new(table.title, "join", Action::Send(Command::Join(code)))
                .note(count_of(free as i64, "seat", "seats")),
        };
    row.styled_detail(names)
}

fn night_row(known: &Known) -> Row {
    let best = known.room.night.iter().take(3).map(|row| format!("{} {}", row.marked(), row.score));
    let best = Vec::from_iter(best).join(", ");
    let row = Row::new("The night", "go in", Action::Send(Command::Night));
    row.detail(if best.is_empty() { "today's run" } else { &best })
        .about("Six tables and three candles, the same for everyone today.")
}

fn puzzle_row(known: &Known) -> Row {
    let profile = &known.me.profile;
    let streak = match profile.streak_on(today()) {
        0 => String::new(),
        days => count_of(days, "day", "days") + " running",
    };
    let row = Row::new("Today's puzzle", "try it", Action::Send(Command::Puzzle));
    row.detail(streak).note(if profile.puzzle_day == today() { "" } else { "new" })
}

/// `In: Bram, Ines`. Empty if the traveler is alone.
fn others_in(known: &Known) -> String {
    let others = known.room.present.iter().filter(|present| present.traveler != known.me.id);
    let names = Vec::from_iter(others.take(8).map(|present| present.marked()));
    if names.is_empty() { String::new() } else { format!("In: {}", names.join(", ")) }
}

/// Today's board of the night, in at most half of `area`, which it cuts off the bottom.
fn draw_board(canvas: &mut Canvas, area: &mut Rect, known: &Known) {
    let rows = (known.room.night.len() as u16 + 1).min(area.height / 2);
    if rows < 2 {
        return;
    }
    let mut board = take_bottom(area, rows);
    canvas.target(board, "Today's board", Action::Send(Command::Leaderboard(Some(Board::Night))));
    widgets::heading(canvas, take_top(&mut board, 1), "Tonight");
    for (row, best) in board.rows().zip(&known.room.night) {
        canvas.left(row, coloured(&best.marked()));
        canvas.right(row, format!(" {}", best.score).fg(BRASS));
    }
}

fn draw_who(canvas: &mut Canvas, mut area: Rect, known: &Known) {
    draw_board(canvas, &mut area, known);
    canvas.target(area, "Who is in", Action::Send(Command::Who));
    let (heading, count) = (take_top(&mut area, 1), known.room.count);
    let crowd = (count > area.height.into()).then(|| format!("{count} are in"));
    widgets::heading(canvas, heading, crowd.as_deref().unwrap_or("Who is in"));
    let others = known.room.present.iter().filter(|present| present.traveler != known.me.id);
    let others = others.map(|present| (present.marked(), present.at.unwrap_or(""), DIM));
    let everyone =
        [(marked(&known.me.name, known.me.program), "you", PARCHMENT)].into_iter().chain(others);
    for (row, (name, at, ink)) in area.rows().zip(everyone) {
        let end = canvas.left(row, coloured(&name));
        canvas.right(row, text::shorten(at, row.right().saturating_sub(end + 1)).fg(ink));
    }
}
