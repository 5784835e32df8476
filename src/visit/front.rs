//! What a front end is: it turns input into orders, and news into bytes.

use tokio::time::Instant;

use super::command::Command;
use super::news::News;
use crate::lobby::Farewell;
use crate::term::Window;

pub enum Input {
    Bytes(Vec<u8>),
    Resize(Window),
    /// How many bytes a second the line carries to the visitor.
    Speed(u32),
    End,
}

pub trait Front: Send {
    /// Whether it takes its time to show each step of a game.
    fn paces(&self) -> bool;
    /// Takes in whatever comes, at once. A front end that stopped reading would stall its own
    /// output too, since one connection carries both.
    fn receive(&mut self, input: Input);
    /// The next thing for the model to do, if there is any yet. The model is `busy` until it has
    /// answered the last command in full.
    fn order(&mut self, busy: bool) -> Option<Order>;
    fn show(&mut self, news: News);
    /// When [`Front::wake`] should be called. `None` while nothing moves, so an idle visit is free.
    fn due(&self) -> Option<Instant>;
    fn wake(&mut self);
    fn has_output(&self) -> bool;
    fn output(&mut self) -> Vec<u8>;
    /// The last bytes, which leave the terminal as it was found.
    fn part(&mut self, farewell: &Farewell) -> Vec<u8>;
}

pub enum Order {
    Command(Command),
    /// A line as the visitor typed it, and the prompt that it answers if they said.
    Line {
        text: String,
        prompt: Option<u64>,
    },
    /// The screen has shown everything up to this step.
    CaughtUp(usize),
    /// A key was pressed on the board of a game, so the player is not away.
    Stir,
    /// Something covers the board, or no longer does.
    Pause(bool),
    End(Farewell),
}
