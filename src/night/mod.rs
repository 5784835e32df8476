//! The night: the tavern's daily run, table after table through the open games in their short forms.
//!
//! A [`Plan`] is what everyone meets on one day, and a [`Run`] is how far one traveler has come.
//! Nothing here does IO or knows a game.

mod plan;
mod run;
pub mod simulation;
mod story;

pub use plan::{Plan, Stage};
pub use run::{CANDLES, Choice, FAVOUR_COST, Rival, Run, STAGES};
pub use story::{closing, scene};

/// Days since 1970, in UTC.
pub type Day = i64;

/// The option of a table at which a stage of the night is played. Its value is the day.
pub const TABLE_OPTION: &str = "night";

/// The day of the night whose table has these options, if it is one.
pub fn day_of(house: &crate::engine::Settings) -> Option<Day> {
    house.number(TABLE_OPTION).map(Day::from)
}

/// `2026-12-29`.
pub fn date(day: Day) -> String {
    let midnight = jiff::Timestamp::from_second(day * 86_400).unwrap_or_default();
    midnight.strftime("%F").to_string()
}
