//! What the table looks like at this instant, whether an event is being shown or not.

use ratatui::style::Color;

use super::super::rules::{Event, Pig};
use super::die::{Pose, TUMBLE};
use crate::engine::Seat;
use crate::term::Context;
use crate::term::palette::{BAD, GOLD, GOOD};

pub struct Board<'a> {
    pub game: &'a Pig,
    /// Who has the die. While the end of a turn is shown, and once it has won, it is still theirs.
    pub roller: Seat,
    pub die: Pose,
    /// Whose rolls and points are shown. A turn that is over is shown until the next roll.
    pub seat: Seat,
    pub rolls: &'a [u32],
    pub points: u32,
    pub fate: Fate,
}

/// What has become of a turn's points.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    AtRisk,
    Banked,
    Lost,
}

impl Fate {
    pub fn ink(self) -> Color {
        match self {
            Fate::AtRisk => GOLD,
            Fate::Banked => GOOD,
            Fate::Lost => BAD,
        }
    }
}

impl<'a> Board<'a> {
    pub fn of(context: &Context<'a, Pig>) -> Self {
        if let Some(showing) = &context.showing
            && let (Event::Roll { .. }, Some(&die)) = (showing.event, TUMBLE.get(showing.beat))
        {
            return Self { die, ..Self::mid_turn(showing.before) };
        }
        let game = context.view;
        let Some(last) = game.last_turn.as_ref().filter(|_| game.rolls.is_empty()) else {
            return Self::mid_turn(game);
        };
        let lingers = context.showing.is_some() || game.winner().is_some();
        Self {
            game,
            roller: if lingers { last.seat } else { game.turn },
            die: Pose::resting(&last.rolls),
            seat: last.seat,
            rolls: &last.rolls,
            points: last.points(),
            fate: if last.was_lost() { Fate::Lost } else { Fate::Banked },
        }
    }

    fn mid_turn(game: &'a Pig) -> Self {
        Self {
            game,
            roller: game.turn,
            die: Pose::resting(&game.rolls),
            seat: game.turn,
            rolls: &game.rolls,
            points: game.turn_total,
            fate: Fate::AtRisk,
        }
    }
}
