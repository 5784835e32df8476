//! Around a game's own screen: what just happened, whose turn it is, and the result.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Span;

use super::actions::Action;
use super::chrome::{Targets, last_rows, padded};
use super::playback::{Ending, Playback};
use super::ui::Ui;
use crate::engine::list;
use crate::table::Seating;
use crate::term::palette::{CREAM, DIM, EMBER, GOLD, NIGHT, PANEL, TEXT};
use crate::term::{Bindings, Canvas, Key, centred, text, widgets};

/// The rows of a result: the last six of the game's, and the status line.
const RESULT: u16 = 7;

pub fn draw(
    canvas: &mut Canvas,
    body: Rect,
    ui: &Ui,
    playback: &Playback,
    targets: &mut Targets,
) -> (String, String) {
    let covered = playback.ending.as_ref().is_some_and(|ending| !ending.lifted);
    let (now, seating) =
        (crate::erased::TableState { covered, ..playback.stage.now() }, &playback.seating);
    let [game, talk, status] = layout(body, seating);
    playback.sitting.draw(&now, game, canvas);
    ui.log.draw_talk(canvas, padded(talk));
    canvas.fill(status, NIGHT);
    match &playback.ending {
        Some(ending) if !ending.lifted => {
            let buttons = buttons(playback, ui.seating.as_deref());
            draw_result(canvas, last_rows(body, RESULT), ending, (&buttons, ui.cursor), targets);
        }
        Some(ending) => {
            canvas.left(padded(status), ending.headline.as_str().fg(CREAM).bold());
        }
        None => {
            let (status, turn) = (padded(status), turn(playback, body.width < 60));
            let room = status.width.saturating_sub(turn.width() as u16 + 1);
            canvas.left(status, text::shorten(playback.said(), room).fg(TEXT));
            canvas.right(status, turn);
        }
    }
    (seating.entry.title.into(), playback.sitting.subtitle(&now))
}

/// The game, the latest talk and the status line.
fn layout(body: Rect, seating: &Seating) -> [Rect; 3] {
    let talk =
        if seating.has_other_people() { body.height.saturating_sub(24).min(12) / 3 } else { 0 };
    Layout::vertical([Fill(1), Length(talk), Length(1)]).areas(body)
}

fn turn(playback: &Playback, narrow: bool) -> Span<'static> {
    let now = playback.stage.now();
    let away = |seat: &&usize| now.players[**seat].away;
    let names = |seats: &[usize]| list(seats.iter().map(|&seat| now.names.name(seat)), "and");
    match now.waiting {
        _ if now.may_act => " Your turn ".fg(NIGHT).bg(EMBER).bold(),
        _ if playback.waits_for_a_key() => "Enter".fg(EMBER).bold(),
        seats
            if seats
                .iter()
                .find(away)
                .is_some_and(|seat| playback.seating.missed.contains(seat)) =>
        {
            format!("{} away", names(&Vec::from_iter(seats.iter().filter(away).copied()))).fg(EMBER)
        }
        [] => Span::raw(""),
        [seat] if narrow || text::width(now.names.name(*seat)) > 7 => {
            format!("{}'s turn", text::shorten(now.names.name(*seat), 12)).fg(DIM)
        }
        seats if narrow || seats.len() > 1 => format!("Waiting for {}", seats.len()).fg(DIM),
        seats => format!("Waiting for {}", names(seats)).fg(DIM),
    }
}

/// What can be done after a game. `table` is the table as it is now.
pub fn buttons(playback: &Playback, table: Option<&Seating>) -> Vec<(&'static str, Action)> {
    let (seating, leave) = (&playback.seating, ("Leave", Action::of("leave")));
    let hosted = table.is_some_and(|table| table.host.is_some());
    let (again, review) = (("Again", Action::of("again")), ("Review", Action::of("review")));
    match seating.names.me {
        _ if seating.code.is_empty() => {
            vec![("Play a real game", Action::of("again")), ("Common room", leave.1)]
        }
        None => vec![("Stay", Action::Onward), leave],
        Some(_) if hosted => vec![again, ("Change", Action::Onward), review, leave],
        Some(_) => vec![again, review, leave],
    }
}

pub fn result_keys(
    ending: &Ending,
    buttons: &[(&'static str, Action)],
    cursor: usize,
) -> Bindings<Action> {
    if ending.lifted {
        return Bindings::default().group(
            "Down",
            "the result",
            [Key::Down, Key::Up, Key::Enter].map(|key| (key, Action::Lift)),
        );
    }
    let (count, at) = (buttons.len(), cursor.min(buttons.len() - 1));
    Bindings::default()
        .left_right(
            "choose",
            Action::Point((at + count - 1) % count),
            Action::Point((at + 1) % count),
        )
        .key(Key::Enter, buttons[at].0.to_lowercase(), buttons[at].1.clone())
        .key(Key::Up, "see the table", Action::Lift)
}

fn draw_result(
    canvas: &mut Canvas,
    band: Rect,
    ending: &Ending,
    (buttons, cursor): (&[(&'static str, Action)], usize),
    targets: &mut Targets,
) {
    canvas.fill(band, PANEL);
    let words = ending.lines.join(" ");
    let card = centred(band, 76, band.height);
    let inside = widgets::panel(canvas, card, "", ending.won);
    let rows = text::wrap(&words, inside.width);
    // On a phone the headline sits in the frame, to leave the rest for the words.
    let top = if rows.len() > 2 { card.y } else { inside.y };
    let headline = format!(" {} ", ending.headline).bold();
    canvas.centre(
        Rect { y: top, ..inside },
        if ending.won { headline.fg(NIGHT).bg(GOLD) } else { headline.fg(CREAM) },
    );
    let spare = u16::from(rows.len() == 1);
    for (y, row) in (top + 1 + spare..inside.bottom()).zip(&rows) {
        canvas.centre(Rect { y, ..inside }, row.fg(TEXT));
    }
    let y = if rows.len() > 4 { inside.bottom() } else { inside.bottom() - 1 };
    let gap = u16::from(inside.width > 40) * 2;
    let width = buttons.iter().map(|(label, _)| text::width(label) + 2 + gap).sum::<u16>() - gap;
    let mut x = centred(inside, width, 1).x;
    for (number, (label, _)) in buttons.iter().enumerate() {
        let end =
            canvas.put(x, y, widgets::button(label, number == cursor.min(buttons.len() - 1), true));
        targets.push((Rect::new(x, y, end - x, 1), Action::Pick(number)));
        x = end + gap;
    }
}
