//! The options that a game is dealt with.

use serde::{Deserialize, Serialize};

use super::tally::MatchRules;
use crate::engine::Seat;

pub const USUAL_SECONDS: u32 = 3;
/// The seat that has [`Options::points_off`].
pub const FAVOURED: Seat = 0;

#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    pub full: bool,
    pub remember: bool,
    pub reveal: bool,
    pub agentv: bool,
    /// `None` for a single deal.
    #[serde(rename = "match", skip_serializing_if = "Option::is_none")]
    pub match_rules: Option<MatchRules>,
    /// The length of a sticking window.
    #[serde(skip_serializing_if = "is_usual")]
    pub seconds: u32,
    /// The night's favour, which comes off a total.
    #[serde(skip_serializing_if = "is_zero")]
    pub points_off: i32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            full: false,
            remember: false,
            reveal: false,
            agentv: false,
            match_rules: None,
            seconds: USUAL_SECONDS,
            points_off: 0,
        }
    }
}

fn is_usual(seconds: &u32) -> bool {
    *seconds == USUAL_SECONDS
}

pub fn is_zero(points: &i32) -> bool {
    *points == 0
}
