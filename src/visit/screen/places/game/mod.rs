//! A game under way or just over: its own board, and around that what just happened, whose turn it
//! is, the talk and the result.

mod playback;
mod result;
mod sidebar;
mod stage;
mod status;

pub use playback::{Cue, Playback, Shown};
use ratatui::layout::{Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::Span;

use crate::erased::TableState;
use crate::term::layout::{LARGE, WIDE, last_rows, padded, take_bottom, take_right};
use crate::term::palette::CREAM;
use crate::term::text::Columns;
use crate::term::{Bindings, Canvas, Key};
use crate::visit::command::Command;
use crate::visit::screen::action::{Action, Change};
use crate::visit::screen::keys;
use crate::visit::screen::layer::{Context, Heading, Layer};
use crate::visit::screen::log::{Entry, Part};

/// The rows that a board needs at the least on a narrow screen, and likes to have on a wide one.
const BOARD_ROWS: (u16, u16) = (17, 21);
/// Room for a sentence on one subject of a study.
const SUBJECT_COLUMNS: u16 = 40;

/// How a game's screen is shared out. A part for which there is no room is empty.
struct Regions {
    board: Rect,
    /// For the researcher of a study.
    subjects: Rect,
    talk: Rect,
    status: Rect,
    sidebar: Rect,
}

impl Regions {
    fn of(Context { body, known, .. }: &Context) -> Self {
        let mut board = *body;
        let has_sidebar = body.width >= LARGE;
        let is_watcher = known.seating.as_ref().is_some_and(|seating| !seating.has_place);
        // A watcher's has room for the QR code.
        let sidebar = match (body.width / 4).clamp(32, 48) {
            _ if !has_sidebar => 0,
            columns if is_watcher => columns.max(40),
            columns => columns,
        };
        let sidebar = take_right(&mut board, sidebar, 0);
        let (spare, wanted) = match body.width < WIDE {
            true => (body.height.saturating_sub(BOARD_ROWS.0), 2),
            false => (body.height.saturating_sub(BOARD_ROWS.1), 1 + u16::from(board.width < 110)),
        };
        let status = take_bottom(&mut board, spare.clamp(1, wanted));
        let has_talk = known.has_other_people() && !has_sidebar;
        let talk = if has_talk { (body.height.saturating_sub(22) / 6).min(3) } else { 0 };
        let talk = take_bottom(&mut board, talk);
        let subjects = known.seating.as_ref().map_or(0, |seating| seating.subjects.len() as u16);
        let rows = (SUBJECT_COLUMNS * subjects).div_ceil(board.width.max(1));
        let rows = rows.min(board.height.saturating_sub(BOARD_ROWS.0));
        let subjects = take_bottom(&mut board, rows);
        Self { board, subjects, talk, status, sidebar }
    }
}

pub struct Game {
    pub playback: Playback,
}

impl Game {
    /// Whether an entry would be seen whole in the talk, beside or under the board.
    pub fn has_room_for(entry: &Entry, context: &Context) -> bool {
        let Regions { talk, sidebar, .. } = Regions::of(context);
        let fits_below = entry.rows(padded(talk).width).len() <= talk.height.into();
        context.known.has_other_people() && (fits_below || !sidebar.is_empty())
    }

    pub fn is_your_turn(&self) -> bool {
        self.playback.result.is_none() && self.playback.stage.state().may_act
    }

    fn own_bindings(&self, context: &Context) -> Bindings<Action> {
        let (playback, keys) = (&self.playback, Bindings::default());
        let (seating, state) = (&playback.seating, playback.stage.state());
        if let Some(result) = &playback.result {
            return result.bindings(seating, context.known.seating.as_ref().unwrap_or(seating));
        }
        if playback.waits_for_a_key() {
            return keys.key(Key::Enter, "go on", Action::Skip { all: false });
        }
        if playback.is_showing() {
            let keys = keys.key(Key::Enter, "skip", Action::Skip { all: false });
            return keys.letter(' ', "skip all", Action::Skip { all: true });
        }
        let is_held_up = !seating.missed.is_empty() && seating.is_playing && !state.may_act;
        let warm = Action::Send(Command::Warm(None));
        let keys = keys.when(is_held_up, |keys| {
            keys.key(Key::Enter, "let a bot play for them", warm).button("let a bot play")
        });
        let own = playback.board.keys(&state).map(|key, ()| Action::GameKey(key.clone()));
        if seating.is_blind {
            return keys.then(own);
        }
        // Where there is no hint to be had, the key still says why.
        let keys = keys.then(own).letter('i', "hint", Action::Hint).no_button();
        if state.may_act && seating.hint.is_some() { keys } else { keys.quietly() }
    }

    /// What the top bar says after the game's name.
    fn detail(&self, state: &TableState) -> String {
        let seating = &self.playback.seating;
        let part = match (&seating.claiming, seating.names.me) {
            (Some(_), _) => "your claim waits",
            (None, Some(_)) => "",
            (None, None) if seating.study.is_some() => "looking on",
            (None, None) if seating.has_place => "you sit this one out",
            (None, None) => "watching",
        };
        let parts = [&self.playback.board.subtitle(state), part];
        Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(", ")
    }
}

impl Layer for Game {
    fn bindings(&self, context: &Context) -> Bindings<Action> {
        self.own_bindings(context)
            .then(keys::talk(context.known.has_other_people()))
            .then(keys::tools())
            .then(keys::table_menu([Key::Char('q')]))
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) -> Heading {
        let (playback, Regions { board, subjects, talk, status, sidebar }) =
            (&self.playback, Regions::of(context));
        let covered = playback.result.as_ref().is_some_and(|result| !result.is_hidden());
        let state = TableState { covered, ..playback.stage.state() };
        let mut heading = Heading::new(playback.seating.entry.title, self.detail(&state));
        canvas.album = playback.seating.album.clone();
        playback.board.draw(&state, board, canvas);
        if let Some(now) = context.known.seating.as_ref().filter(|now| now.game.is_some()) {
            status::draw_subjects(canvas, padded(subjects), &now.subjects);
        }
        context.known.log.draw(canvas, padded(talk), Part::Talk);
        canvas.target(talk, "Talk", keys::say());
        if !sidebar.is_empty() {
            heading.link = sidebar::draw(canvas, sidebar, context);
        }
        match &playback.result {
            Some(result) if covered => {
                let now = context.known.seating.as_ref().unwrap_or(&playback.seating);
                result.draw(canvas, board.union(status), &playback.seating, now);
                heading.reserved = context.body.as_size();
            }
            Some(result) => {
                let words = result.headline().fg(CREAM).bold();
                canvas.left(padded(last_rows(status, 1)), words);
            }
            None => {
                let mut turn = status::turn(playback);
                if status.height == 1 && status.width < WIDE {
                    heading.badge = Some(std::mem::replace(&mut turn, Span::raw("")));
                }
                let columns = sidebar.width + turn.columns() + 2;
                heading.reserved = Size::new(columns, u16::from(turn.columns() > 0));
                status::draw(canvas, status, playback, turn);
            }
        }
        if playback.is_showing() {
            canvas.target(board.union(status), "Go on", Action::Skip { all: false });
        }
        heading
    }

    fn change(&mut self, change: Change) {
        if let Some(result) = &mut self.playback.result {
            result.change(change);
        }
    }
}
