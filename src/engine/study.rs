//! What a table must know of a game that is a study.

use serde::{Deserialize, Serialize};

use super::{Seat, Settings};

/// In any study no bot stands in for a person or makes a remark, and the record outlasts a game
/// that is called off. The table's owner is the researcher.
///
/// It is stored with the table, so it may gain a field but never lose or rename one.
#[derive(Clone, PartialEq, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Study {
    /// The seats of those who are studied, where a script says which they are.
    pub subjects: Vec<Seat>,
    /// Only the researcher is shown the options and the bots' levels, and there are no hints.
    pub blind: bool,
    /// The options that a script sets, which the table cannot change.
    pub fixed: Settings,
    /// The keys of the options that a script leaves without effect.
    pub unused: Vec<String>,
    /// The design in a few sentences, for the researcher alone.
    pub summary: String,
    /// Where the script may not mean what its writer thinks.
    pub warning: Option<String>,
}

impl Study {
    /// Whether the design is kept from whoever had this seat.
    pub fn blinds(&self, seat: Seat) -> bool {
        self.blind && self.subjects.contains(&seat)
    }
}
