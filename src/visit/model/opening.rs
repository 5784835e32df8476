//! Where a visit begins.

use crate::engine::{Refusal, Voice};
use crate::lobby::Lobby;
use crate::store::{KeptSeat, Traveler};
use crate::table::greeting;
use crate::visit::command::Lineup;
use crate::visit::news::News;
use crate::visit::story::Story;

pub enum Opening {
    /// In their seat if they have one, a game under way first, or else in the common room.
    Usual {
        story: bool,
    },
    /// At the table with this code: seated if a seat is to be had, and otherwise watching.
    Join(String),
    Watch(String),
    /// The game that was named on the command line, or what was wrong with the words.
    Play(Result<Lineup, Refusal>),
}

impl Opening {
    /// The seat that the visitor is taken back to, in place of what they opened with.
    pub fn seat_to_resume<'a>(&self, kept: &'a [KeptSeat]) -> Option<&'a KeptSeat> {
        match self {
            Self::Usual { .. } => {
                kept.iter().filter(|seat| !seat.got_up).min_by_key(|seat| !seat.playing)
            }
            Self::Play(Ok(lineup)) if lineup.is_usual() => {
                kept.iter().find(|seat| seat.playing && seat.setup.game == lineup.game.entry.name)
            }
            Self::Play(_) | Self::Join(_) | Self::Watch(_) => None,
        }
    }
}

/// What the first game's host says to a traveler who has been here before.
pub async fn greet(lobby: &Lobby, traveler: &Traveler) -> Result<News, Refusal> {
    let Story { host, words, .. } = Story::new(lobby, traveler);
    let rivalries = lobby.store().rivalries(traveler.id).await?;
    let rivalry = rivalries.iter().find(|rivalry| rivalry.character == host.name);
    let cue = rivalry.map(|rivalry| greeting(&traveler.name, Some(rivalry)));
    let line = cue.and_then(|cue| Voice::of(host).say(&cue, &mut lobby.tables.rng("welcome")));
    Ok(News::Greeting(host.name, line.unwrap_or(words.returning)))
}
