//! The Old Man's ladder: a traveler who beats him alone plays him next with one die more, and one
//! who loses with one fewer. A game whose `dice` option is given neither uses it nor moves it.

use serde::{Deserialize, Serialize};

use super::rules::OLD_MAN;
use super::{MOST_DICE, USUAL_DICE};
use crate::engine::{GameMemory, Occupant, Progress, Settings};

const FEWEST_DICE: u32 = 3;

#[derive(Serialize, Deserialize)]
pub struct Ladder {
    /// The protocol shows this field in `stats`.
    #[serde(rename = "ladder")]
    dice: u32,
}

impl Default for Ladder {
    fn default() -> Self {
        Self { dice: USUAL_DICE }
    }
}

impl GameMemory for Ladder {
    const FILLS: &'static [(&'static str, &'static str)] = &[("dice", "ladder")];

    fn fill(&self, settings: &mut Settings, occupants: &[Occupant]) -> bool {
        let applies = settings.get("dice").is_none()
            && matches!(occupants, [Occupant::Person, Occupant::Bot(bot)] if bot == OLD_MAN);
        if applies {
            settings.set_number("dice", self.dice);
        }
        applies
    }

    fn update(&mut self, won: bool) -> Progress {
        let moment = (won && self.dice == MOST_DICE).then_some("ladder_top");
        self.dice = if won { self.dice + 1 } else { self.dice - 1 }.clamp(FEWEST_DICE, MOST_DICE);
        Progress { note: Some(format!("Next time: {} dice.", self.dice)), moment }
    }

    fn describe(&self) -> Option<String> {
        Some(format!("On the ladder at {}.", self.dice))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_adds_a_die_and_a_loss_takes_one_within_the_ends() {
        let after = |dice, won| {
            let mut ladder = Ladder { dice };
            let moment = ladder.update(won).moment;
            (ladder.dice, moment)
        };
        assert_eq!([after(5, true), after(5, false)], [(6, None), (4, None)]);
        assert_eq!([after(8, true), after(3, false)], [(8, Some("ladder_top")), (3, None)]);
    }
}
