//! How large and how long a run is.

use crate::Result;
use crate::report::Report;

/// Kept for everything but the crowds.
const SPARE_DESCRIPTORS: usize = 200;

#[derive(Clone, Copy, serde::Serialize)]
pub struct Plan {
    /// How many visit each of the three servers.
    pub visitors: usize,
    /// What the tavern's crowd then grows to.
    pub most_visitors: usize,
    pub idle_visitors: usize,
    /// The servers take turns, so that a change in the machine's load affects all three.
    pub turns: u32,
    pub seconds_a_turn: u32,
    pub master_tables: usize,
    /// How many times a move, a connection and a query are timed.
    pub samples: usize,
    pub stored_games: [u32; 2],
}

impl Plan {
    pub const FULL: Self = Self {
        visitors: 1_000,
        most_visitors: 10_000,
        idle_visitors: 1_000,
        turns: 5,
        seconds_a_turn: 4,
        master_tables: 50,
        samples: 300,
        stored_games: [10_000, 100_000],
    };

    pub const QUICK: Self = Self {
        most_visitors: 2_000,
        idle_visitors: 100,
        turns: 2,
        seconds_a_turn: 1,
        samples: 50,
        stored_games: [1_000, 10_000],
        ..Self::FULL
    };

    /// Cut down to what so many open files allow.
    pub fn within(self, descriptors: u64, report: &mut Report) -> Result<Self> {
        let room =
            usize::try_from(descriptors).unwrap_or(usize::MAX).saturating_sub(SPARE_DESCRIPTORS);
        let asked = self.most_visitors.max(3 * self.visitors) + 2 * self.idle_visitors;
        let cut = |count: usize| count * room.min(asked) / asked;
        let plan = Self {
            visitors: cut(self.visitors),
            most_visitors: cut(self.most_visitors),
            idle_visitors: cut(self.idle_visitors),
            ..self
        };
        let advice = format!("Raise the hard limit (ulimit -Hn) to {}.", asked + SPARE_DESCRIPTORS);
        if plan.idle_visitors == 0 {
            return Err(format!("{descriptors} open files are too few. {advice}").into());
        } else if room < asked {
            report.note(format!(
                "This machine allows {descriptors} open files, so the crowds are {} and {} \
                 visitors, not {} and {}. {advice}",
                plan.visitors, plan.most_visitors, self.visitors, self.most_visitors
            ));
        }
        Ok(plan)
    }
}
