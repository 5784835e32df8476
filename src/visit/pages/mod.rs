//! Answers that are read. Each is a [`Page`], which every front end can show.

mod corner;
mod erasing;
mod figures;
mod gathering;
mod help;
mod history;
mod leaderboard;
mod links;
mod night;
mod page;
mod recap;
mod room;
mod turns;

pub use corner::{Corner, keepsakes, receipt, rivals};
pub use erasing::ErasingPreview;
pub use figures::figures;
pub use gathering::{gathering, tally};
pub use help::{help, rules, ways_in};
pub use history::History;
pub use leaderboard::leaderboard;
pub use links::{invitation, pass};
pub use night::{NightChoice, NightReport};
pub use page::{Item, Page};
pub use recap::{Recap, Stop, cost};
pub use room::{room, tables, who};
pub use turns::{turn, turns, turns_in_brief};

/// The most lines of any one list.
const LISTED: usize = 50;
