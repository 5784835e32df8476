//! How large and how long a run is.

use crate::Result;
use crate::mix::FEWEST;
use crate::report::Report;

/// Kept for everything but the crowds.
const SPARE_DESCRIPTORS: usize = 1_000;

#[derive(Clone, Copy, serde::Serialize)]
pub struct Plan {
    /// How many visit each of the three servers.
    pub visitors: usize,
    /// What the tavern's crowd then grows to.
    pub most_visitors: usize,
    pub idle_visitors: usize,
    /// How often each ratio is measured. In each run the servers take one turn each, so that a
    /// change in the machine's load affects all of them.
    #[serde(rename = "turns")]
    pub runs: usize,
    pub seconds_a_turn: u32,
    pub master_tables: usize,
    pub photograph_pixels: (u32, u32),
    /// How many times a move, a connection and a query are timed, over all runs.
    pub samples: usize,
    pub stored_games: [u32; 2],
}

impl Plan {
    pub const FULL: Self = Self {
        visitors: 1_000,
        most_visitors: 10_000,
        idle_visitors: 1_000,
        runs: 3,
        seconds_a_turn: 4,
        master_tables: 50,
        photograph_pixels: (3000, 2000),
        samples: 300,
        stored_games: [10_000, 100_000],
    };

    pub const QUICK: Self = Self {
        visitors: 200,
        most_visitors: 600,
        idle_visitors: 50,
        runs: 2,
        seconds_a_turn: 1,
        master_tables: 50,
        photograph_pixels: (1200, 800),
        samples: 50,
        stored_games: [1_000, 10_000],
    };

    /// With every crowd in the same proportion to so many visitors.
    pub fn for_visitors(self, visitors: usize) -> Self {
        let scaled = |count: usize| (count * visitors).div_ceil(self.visitors);
        Self {
            visitors,
            most_visitors: scaled(self.most_visitors),
            idle_visitors: scaled(self.idle_visitors),
            master_tables: scaled(self.master_tables),
            ..self
        }
    }

    pub fn samples_a_run(&self) -> usize {
        self.samples.div_ceil(self.runs)
    }

    /// Cut down to what so many open files allow.
    pub fn within(self, descriptors: u64, report: &mut Report) -> Result<Self> {
        let room =
            usize::try_from(descriptors).unwrap_or(usize::MAX).saturating_sub(SPARE_DESCRIPTORS);
        let asked = self.most_visitors.max(3 * self.visitors + 2 * self.runs * self.idle_visitors);
        let plan = self.for_visitors(self.visitors * room.min(asked) / asked);
        let advice = format!("Raise the hard limit (ulimit -Hn) to {}.", asked + SPARE_DESCRIPTORS);
        if plan.visitors < FEWEST {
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
