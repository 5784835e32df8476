//! What a front end is.

use tokio::time::Instant;

use super::Input;
use super::model::{Model, News};

pub trait Front: Send {
    /// Whether it takes its time to show each step of a game.
    fn paces(&self) -> bool;
    /// Takes in whatever comes, at once. A front end that stopped reading would stall its own
    /// output too, since one connection carries both.
    fn receive(&mut self, input: Input, model: &Model);
    /// The next thing for the model to do, if there is any yet.
    fn order(&mut self, model: &Model) -> Option<Order>;
    fn show(&mut self, news: News, model: &Model);
    /// When [`Front::wake`] should be called. `None` while nothing moves, so stillness is free.
    fn due(&self) -> Option<Instant>;
    fn wake(&mut self);
    fn has_output(&self) -> bool;
    fn output(&mut self, model: &Model) -> Vec<u8>;
    /// The last bytes, which leave the terminal as it was found.
    fn part(&mut self, farewell: &str, status: u32) -> Vec<u8>;
}

pub enum Order {
    /// A command or a move. With a prompt's id, a move is refused if that prompt has passed.
    Words(String, Option<u64>),
    /// The screen has shown everything up to this step.
    CaughtUp(usize),
    /// A key was pressed.
    Stir,
    /// End the visit, with this farewell and exit status.
    End(String, u32),
}
