//! How a game came out, and what can be done next. It lies over the bottom of the board.

use ratatui::layout::Rect;
use ratatui::style::Stylize;

use crate::table::Seating;
use crate::term::layout::{last_rows, take_top};
use crate::term::palette::{CREAM, GOLD, NIGHT, PANEL, TEXT};
use crate::term::{Bindings, Canvas, Key, centred, text, widgets};
use crate::visit::command::{Command, Past};
use crate::visit::screen::action::{Action, Change};
use crate::visit::screen::places::seats::tally;

/// The rows that it usually takes: the last six of the board, and the status line.
const ROWS: u16 = 7;

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Won,
    NotWon,
    /// Such a game is not kept, so it has no review.
    CalledOff,
}

pub struct GameResult {
    headline: String,
    lines: Vec<String>,
    verdict: Verdict,
    /// It has been put aside, to show the whole board.
    hidden: bool,
    cursor: usize,
}

impl GameResult {
    pub fn new(headline: String, lines: Vec<String>, verdict: Verdict) -> Self {
        Self { headline, lines, verdict, hidden: false, cursor: 0 }
    }

    pub fn headline(&self) -> &str {
        &self.headline
    }

    pub fn is_hidden(&self) -> bool {
        self.hidden
    }

    pub fn change(&mut self, change: Change) {
        match change {
            Change::Point(button) => self.cursor = button,
            Change::ToggleBoard => self.hidden ^= true,
            _ => {}
        }
    }

    /// `played` is the table as it was in the game, and `now` as it is.
    pub fn bindings(&self, played: &Seating, now: &Seating) -> Bindings<Action> {
        let toggle = Action::Change(Change::ToggleBoard);
        if self.hidden {
            let keys = [Key::Enter, Key::Down, Key::Up].map(|key| (key, toggle.clone()));
            return Bindings::default().group("Down", "the result", keys).button("the result");
        }
        let choices = self.choices(played, now);
        let (count, at) = (choices.len(), self.cursor.min(choices.len() - 1));
        let [left, right] = [at + count - 1, at + 1].map(|to| Action::point(to % count));
        Bindings::default()
            .left_right("choose", left, right)
            .key(Key::Enter, choices[at].0.to_lowercase(), choices[at].1.clone())
            .key(Key::Up, "see the table", toggle)
            .button("board")
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, played: &Seating, now: &Seating) {
        let (width, won) = (area.width.min(76) - 4, self.verdict == Verdict::Won);
        let (words, tally) = (packed(&self.lines, width), tally(now));
        let wrapped = |words| text::wrap(words, width).into_iter().filter(|row| !row.is_empty());
        let mut rows = Vec::from_iter(wrapped(&words).map(|row| row.fg(TEXT)));
        rows.extend(wrapped(&tally).filter(|_| now.host.is_some()).map(|row| row.fg(GOLD)));
        let headline = Vec::from_iter(wrapped(&self.headline));
        // With much to say, the headline and the choices sit in the frame.
        let needed = (headline.len() + rows.len() + 1) as u16;
        let band = last_rows(area, needed.max(ROWS));
        canvas.fill(band, PANEL);
        let card = centred(band, 76, band.height);
        let inside = widgets::panel(canvas, card, "", won);
        let mut rest = Rect { y: if needed > inside.height { card.y } else { inside.y }, ..inside };
        rest.height = card.bottom() - rest.y;
        for row in headline {
            let row = format!(" {row} ").bold();
            let row = if won { row.fg(NIGHT).bg(GOLD) } else { row.fg(CREAM) };
            canvas.centre(Rect { x: card.x, width: card.width, ..take_top(&mut rest, 1) }, row);
        }
        take_top(&mut rest, u16::from(needed + 2 <= inside.height));
        rows.into_iter().for_each(|row| canvas.centre(take_top(&mut rest, 1), row));
        let y = if needed >= card.height { inside.bottom() } else { inside.bottom() - 1 };
        self.draw_choices(canvas, Rect { y, height: 1, ..inside }, self.choices(played, now));
    }

    fn choices(&self, played: &Seating, now: &Seating) -> Vec<(&'static str, Action)> {
        let [again, review, leave] =
            [Command::Again, Command::Review(Past::default()), Command::Leave].map(Action::Send);
        if played.code.is_empty() {
            return vec![("Play a real game", again), ("Common room", leave)];
        }
        if crate::night::day_of(&played.house).is_some() && played.has_place {
            return vec![
                ("Go on", Action::Send(Command::Night)),
                ("Review", review),
                ("Leave", leave),
            ];
        }
        if played.is_blind {
            return vec![("Go home", Action::Send(Command::Quit))];
        }
        let (hosted, took_part) = (now.host.is_some(), played.names.me.is_some());
        let to_the_seats = match (now.is_host, now.has_place) {
            (true, _) => "Change",
            (false, true) => "Propose",
            (false, false) => "Stay",
        };
        let choices = [
            (took_part || now.has_place).then_some(("Again", again)),
            hosted.then_some((to_the_seats, Action::GoOn)),
            (took_part && self.verdict != Verdict::CalledOff).then_some(("Review", review)),
            Some(("Leave", leave)),
        ];
        choices.into_iter().flatten().collect()
    }

    fn draw_choices(&self, canvas: &mut Canvas, line: Rect, choices: Vec<(&'static str, Action)>) {
        let gap = if line.width > 40 { 2 } else { 0 };
        let width =
            choices.iter().map(|(label, _)| text::width(label) + 2 + gap).sum::<u16>() - gap;
        let (mut x, at) = (centred(line, width, 1).x, self.cursor.min(choices.len() - 1));
        for (number, (label, action)) in choices.into_iter().enumerate() {
            let end = canvas.put(x, line.y, widgets::button(label, number == at, true));
            // A finger needs more than one row.
            canvas.target(Rect::new(x, line.y - 1, end - x, 3), label, action.at(number));
            x = end + gap;
        }
    }
}

/// Sentences side by side for as long as they fit, so that none is broken that need not be.
fn packed(sentences: &[String], width: u16) -> String {
    sentences.iter().fold(String::new(), |all, next| {
        let joint = match all.lines().next_back() {
            None => "",
            Some(row) if text::width(row) + text::width(next) < width => " ",
            Some(_) => "\n",
        };
        all + joint + next
    })
}
