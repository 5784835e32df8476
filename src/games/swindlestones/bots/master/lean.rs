//! The kinds of rival on which the bot leans. Against each it has further tables, which are trained
//! to win more from that kind and to give little more away to a perfect rival.

use crate::games::swindlestones::MOST_DICE;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Lean {
    /// Bids what it holds, and calls by its own dice.
    Honest,
    /// Bids what it lacks.
    Bluffer,
    /// Believes bids and builds on them, as the `classic` bot does.
    Believer,
}

impl Lean {
    pub const ALL: [Self; 3] = [Self::Honest, Self::Bluffer, Self::Believer];

    pub fn name(self) -> &'static str {
        ["honest", "bluffer", "believer"][self as usize]
    }

    /// Whether there is a table for these counts. Larger ones would take megabytes, and what they
    /// give away could not be worked out.
    pub fn covers(self, own: u8, rival: u8) -> bool {
        let (in_a_hand, in_play) = match self {
            Self::Honest => (5, 8),
            Self::Bluffer => (3, 6),
            Self::Believer => (4, 7),
        };
        own.max(rival) <= in_a_hand && own + rival <= in_play
    }

    pub fn pairs(self) -> impl Iterator<Item = (u8, u8)> {
        let sizes = || 1..=MOST_DICE as u8;
        let all = sizes().flat_map(move |own| sizes().map(move |rival| (own, rival)));
        all.filter(move |&(own, rival)| self.covers(own, rival))
    }
}
