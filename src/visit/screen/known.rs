//! What the news has told a screen so far. Every layer is drawn from this.

use std::sync::Arc;

use super::link::ShownLink;
use super::log::Log;
use crate::erased::{GameEntry, Offers};
use crate::lobby::{Link, Present, RoomView};
use crate::store::{KeptSeat, Traveler};
use crate::table::{Seating, Turn};

/// Of more bystanders than this, only the number is given.
const NAMED: usize = 6;

#[derive(Default)]
pub struct Known {
    /// The games that are open.
    pub games: Vec<&'static GameEntry>,
    pub me: Arc<Traveler>,
    pub room: Arc<RoomView>,
    /// The tables at which the traveler has a seat.
    pub kept: Vec<KeptSeat>,
    /// The other tables that wait for them.
    pub turns: Vec<Turn>,
    /// The table that they are at.
    pub seating: Option<Arc<Seating>>,
    /// What they can choose among, if they set up its next game.
    pub offers: Offers,
    /// The way to that table. A lesson and a puzzle have none.
    pub invitation: Option<ShownLink>,
    pub log: Log,
}

/// What a new seating has changed.
pub struct Reseated {
    pub same_table: bool,
    pub someone_is_back: bool,
    /// The viewer, who has just come or has no place, has a seat to claim.
    pub may_now_claim: bool,
}

impl Known {
    pub fn reseat(&mut self, now: Arc<Seating>, link_to: impl Fn(&str) -> Link) -> Reseated {
        let before = self.seating.replace(now.clone());
        self.offers = now.offers();
        if before.as_ref().is_none_or(|before| before.code != now.code) {
            self.invitation = (!now.code.is_empty()).then(|| ShownLink::new(link_to(&now.code)));
        }
        // After `recode` it is the same table under another code.
        let is_same = |before: &&Arc<Seating>| {
            before.code == now.code || (before.game == now.game && before.names == now.names)
        };
        let same = before.as_ref().filter(is_same);
        if before.is_some() && same.is_none() {
            self.log = Log::default();
        }
        // The game here may be finished before the list is next sent.
        self.kept.retain(|seat| seat.code != now.code);
        self.turns.retain(|turn| turn.code != now.code || !now.has_place);
        Reseated {
            same_table: same.is_some(),
            someone_is_back: same.is_some_and(|before| before.missed.len() > now.missed.len()),
            may_now_claim: !now.claimable.is_empty()
                && same.is_none_or(|before| {
                    !now.has_place && before.claimable.is_empty() && before.claiming.is_none()
                }),
        }
    }

    pub fn leave_table(&mut self) {
        (self.seating, self.invitation, self.log) = (None, None, Log::default());
    }

    /// The traveler's latest unfinished game of this kind against bots.
    pub fn unfinished(&self, game: &GameEntry) -> Option<&KeptSeat> {
        let mut games = self.kept.iter().filter(|seat| seat.alone && seat.setup.night().is_none());
        games.find(|seat| seat.setup.game == game.name)
    }

    /// Who is at the table but not in its game: `Sitting out: Bram. Watching: Ines.`
    pub fn bystanders(&self) -> String {
        let Some(seating) = &self.seating else { return String::new() };
        let groups = [("Sitting out", &seating.sitting_out[..]), ("Watching", &seating.watchers)];
        let sentences = groups.into_iter().filter_map(|(what, names)| match names.len() {
            0 => None,
            1..=NAMED => {
                let names = Vec::from_iter(names.iter().map(|name| seating.marked(name)));
                Some(format!("{what}: {}.", names.join(", ")))
            }
            count => Some(format!("{what}: {count} people.")),
        });
        Vec::from_iter(sentences).join(" ")
    }

    /// The programs that were in when the common room was last seen.
    pub fn programs(&self) -> impl Iterator<Item = &Present> {
        self.room.present.iter().filter(|other| other.program && other.traveler != self.me.id)
    }

    /// In a blind study, the id under which the traveler takes part.
    pub fn subject_id(&self) -> Option<&str> {
        let names = &self.seating.as_ref().filter(|seating| seating.is_blind)?.names;
        Some(names.name(names.me?))
    }

    pub fn has_other_people(&self) -> bool {
        let at_table = |seating: &Arc<Seating>| {
            seating.has_other_people()
                || !seating.sitting_out.is_empty()
                || !seating.watchers.is_empty()
        };
        self.seating.as_ref().is_some_and(at_table)
    }
}
