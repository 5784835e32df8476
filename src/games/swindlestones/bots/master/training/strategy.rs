//! A strategy while it is being learned.

use super::grid::Grid;
use crate::games::swindlestones::bots::master::graph::Node;
use crate::games::swindlestones::bots::master::hands::HandList;

pub struct Strategy {
    pub dice: u8,
    /// By move, the chance that each hand makes it.
    pub shares: Grid,
}

impl Strategy {
    /// With no share for any move yet.
    pub fn empty(dice: u8, nodes: &[Node]) -> Self {
        let moves = nodes.last().map_or(0, |node| node.moves.end);
        Self { dice, shares: Grid::new(moves, HandList::of(dice).all.len()) }
    }
}
