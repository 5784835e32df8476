//! Who is at a table between games, with the evening's tally.

use ratatui::layout::Rect;
use ratatui::style::Stylize;

use crate::engine::{Occupant, Seat, count_of};
use crate::table::Seating;
use crate::term::layout::{below, rows_of, take_top};
use crate::term::palette::{self, CREAM, DIM, FAINT, GOLD};
use crate::term::{Canvas, text, widgets};
use crate::visit::screen::action::{Action, Panel};

/// The tally as a sentence: `Won so far: Wren 2, Bram 1.` Empty before the first win.
pub fn tally(seating: &Seating) -> String {
    let wins = Vec::from_iter(
        seating.tally.iter().map(|(name, wins)| format!("{} {wins}", seating.marked(name))),
    );
    if wins.is_empty() { String::new() } else { format!("Won so far: {}.", wins.join(", ")) }
}

/// A row for each seat, taken or free.
pub fn draw_column(canvas: &mut Canvas, mut area: Rect, seating: &Seating, bystanders: &str) {
    let Seating { entry, names, .. } = seating;
    widgets::heading(canvas, take_top(&mut area, 1), title(seating));
    for seat in names.seats() {
        let (row, name) = (take_top(&mut area, 1), names.name(seat));
        let end = canvas.left(row, seating.marked(name).fg(palette::seat(seat)));
        let wins = seating.tally.iter().find(|(winner, _)| winner == name);
        let wins = wins.map(|&(_, wins)| format!("  {}", count_of(i64::from(wins), "win", "wins")));
        let wins = wins.unwrap_or_default();
        let room = row.right().saturating_sub(end + 1 + text::width(&wins));
        canvas.right(row, text::shorten(&state(seating, seat), room).fg(DIM) + wins.fg(GOLD));
        if names.me != Some(seat) {
            canvas.target(row, name, Action::Open(Panel::Person(name.into())));
        }
    }
    // A script says who plays, so it has no seat to spare.
    let is_scripted = seating.has_subjects();
    let most =
        if is_scripted { *entry.seats.start() } else { (entry.most_seats)(&seating.settings) };
    for seat in names.seats().len()..most {
        let free = if seat < *entry.seats.start() { "needed".fg(DIM) } else { "free".fg(FAINT) };
        canvas.left(take_top(&mut area, 1), free);
    }
    let is_seated = |winner: &String| names.seats().any(|seat| names.name(seat) == winner);
    let gone = seating.tally.iter().any(|(winner, _)| !is_seated(winner));
    let notes = [if gone { tally(seating) } else { String::new() }, bystanders.into()];
    canvas.paragraph(below(area, 1), notes.join("\n").trim(), DIM);
}

/// The rows that [`draw_brief`] takes.
pub fn brief_rows(seating: &Seating, width: u16) -> u16 {
    1 + rows_of(&brief(seating), width) + rows_of(&tally(seating), width)
}

/// The same in a few lines, where there is no room for a column.
pub fn draw_brief(canvas: &mut Canvas, mut area: Rect, seating: &Seating) {
    widgets::heading(canvas, take_top(&mut area, 1), title(seating));
    let used = canvas.paragraph(area, &brief(seating), CREAM);
    canvas.paragraph(below(area, used), &tally(seating), GOLD);
}

fn title(seating: &Seating) -> &'static str {
    if seating.locked { "Seats, locked" } else { "Seats" }
}

fn brief(seating: &Seating) -> String {
    let entry = |seat| match (seating.marked(seating.names.name(seat)), state(seating, seat)) {
        (name, state) if state.is_empty() || seating.names.is_bot(seat) => name,
        (name, state) => format!("{name} ({state})"),
    };
    Vec::from_iter(seating.names.seats().map(entry)).join(", ")
}

/// What else there is to say of a seat, in a word or two.
fn state(seating: &Seating, seat: Seat) -> String {
    let Seating { names, players, .. } = seating;
    let is_here = |seat: &Seat| !players[*seat].away && !seating.invited.contains(seat);
    let most = (seating.entry.most_seats)(&seating.settings);
    let is_host = seating.host.as_deref() == Some(names.name(seat));
    match &names.occupants()[seat] {
        Occupant::Bot(_) if seating.is_blind => "bot".into(),
        Occupant::Bot(bot) => format!("{bot} bot"),
        _ if seating.invited.contains(&seat) => "invited".into(),
        _ if players[seat].away => "away".into(),
        _ if is_host => "host".into(),
        _ if (0..seat).filter(is_here).count() >= most => "sits out".into(),
        _ if seating.ready.iter().any(|name| name == names.name(seat)) => "ready".into(),
        _ if seating.study.is_some() => "here".into(),
        _ => String::new(),
    }
}
