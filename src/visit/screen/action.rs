//! What a key or a tap can do.

use crate::erased::GameEntry;
use crate::table::Turn;
use crate::term::Key;
use crate::visit::command::{Command, GameChoice, Lineup};
use crate::visit::keepsakes::Keepsake;

#[derive(Clone)]
pub enum Action {
    /// Sends a command, and leaves the screen as it is.
    Send(Command),
    /// Closes every panel, and sends a command.
    CloseAndSend(Command),
    /// Starts a game against bots, first offering to resume an unfinished one.
    Play(Lineup),
    /// Asks for a hint, first saying what it would cost.
    Hint,
    /// Opens the text field, under a label.
    Type(&'static str, Purpose),
    /// A key for the text field.
    FieldKey(Key),
    Open(Panel),
    Close,
    /// Changes the layer on top.
    Change(Change),
    /// Points at a row of the layer on top, and then does something.
    At(usize, Box<Action>),
    /// One of the game's own keys.
    GameKey(Key),
    /// Skips the event that a game is showing, or all that it has yet to show.
    Skip {
        all: bool,
    },
    /// From the road to the fireside, from there to the common room, or from a result to the seats.
    GoOn,
}

impl Action {
    pub fn point(at: usize) -> Self {
        Self::Change(Change::Point(at))
    }

    /// Goes to a table that waits. A challenge is first read, since sitting down deals.
    pub fn go_to(turn: &Turn) -> Self {
        match turn.challenger {
            Some(_) => Self::Open(Panel::Challenged(Box::new(turn.clone()))),
            None => Self::CloseAndSend(Command::Join(turn.code.clone())),
        }
    }

    pub fn at(self, row: usize) -> Self {
        Self::At(row, Box::new(self))
    }
}

/// A change that goes no further than one layer.
#[derive(Clone)]
pub enum Change {
    /// Moves the cursor, or scrolls.
    Point(usize),
    /// Shows or hides the board that lies under a result or a review.
    ToggleBoard,
    /// Chooses the bot that a host would add, by its place among the game's.
    Bot(usize),
    /// Chooses the game that would be played next, by its place among the others.
    NextGame(usize),
    /// Chooses how a game would be played.
    Lineup(Lineup),
}

/// The panels that a visitor can open. Others open in answer to news.
#[derive(Clone)]
pub enum Panel {
    Game(&'static GameEntry),
    /// The higher stakes of a game.
    Stakes(&'static GameEntry),
    /// Whom to challenge to this game.
    Challenge(GameChoice),
    /// What to answer to a challenge.
    Challenged(Box<Turn>),
    Corner,
    Keepsakes,
    /// Asks whose corner to look into.
    Corners,
    /// Asks whether to buy it.
    Buy(&'static Keepsake),
    Display,
    PublicTables,
    Table,
    Hosting,
    /// What can be done about whoever has this name at the table.
    Person(String),
    Invitation,
    Log,
    Help,
}

/// What becomes of the text in the field.
#[derive(Clone)]
pub enum Purpose {
    Command(fn(String) -> Command),
    /// It is the name of whom to challenge to this game.
    Challenge(GameChoice),
    /// It is read as a line in plain mode would be.
    Line,
    /// It is the value of this option of the table. A blank takes the option away.
    Option(&'static str),
    /// After `prefix`, it is the move that answers this prompt.
    Move {
        prefix: String,
        prompt: Option<u64>,
    },
}
