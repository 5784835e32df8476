//! The rules of a game, as a plain state machine.

use std::fmt::Debug;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Chance, Illegal, Occupant, Resources, Seat, Viewer};

/// A game in progress. Nobody outside the rules reads this state: secrets leave only through
/// [`Game::view`] and through events, which carry their audience.
///
/// Options, views and events are stored as JSON, so a field may be added (with a default) but never
/// renamed or removed.
pub trait Game: Clone + PartialEq + Debug + Send + Sync + 'static {
    /// All that [`Game::start`] needs, so that a stored game replays without the host's files.
    type Options: Clone + Debug + Serialize + DeserializeOwned + Send + Sync;
    type Move: Clone + PartialEq + Debug + Send + Sync;
    type View: Clone + PartialEq + Debug + Serialize + DeserializeOwned + Send + Sync;
    /// Serialises as an object with a `kind`.
    type Event: Clone + PartialEq + Debug + Serialize + DeserializeOwned + Send + Sync;
    /// What its options, bots and coach need from outside. The rules never do.
    type Resources: Resources;

    /// Deals a game for `occupants`, which has one entry a seat.
    fn start(
        options: &Self::Options,
        occupants: &[Occupant],
        chance: &mut Chance,
    ) -> (Self, Vec<Told<Self::Event>>);

    /// Who may act now. `None` exactly when the game is over.
    fn window(&self) -> Option<Window>;

    /// The legal moves of `seat`: none unless the window is open to it.
    fn moves(&self, seat: Seat) -> Vec<Self::Move>;

    /// Makes a move. A refusal changes nothing and draws no chance.
    fn apply(
        &mut self,
        seat: Seat,
        mv: Self::Move,
        chance: &mut Chance,
    ) -> Result<Vec<Told<Self::Event>>, Illegal>;

    /// Closes a window whose time has run out. Games without a clock never get this call.
    fn expire(&mut self, _chance: &mut Chance) -> Vec<Told<Self::Event>> {
        Vec::new()
    }

    fn view(&self, viewer: Viewer) -> Self::View;

    fn outcome(&self) -> Option<Outcome>;

    /// Whether `event` tells a seat a secret that no view will repeat. The table keeps such an event
    /// for a seat that drops before seeing it, and never shows it twice.
    fn is_shown_once(_event: &Self::Event) -> bool {
        false
    }

    /// Deals again all that `viewer` cannot know. The result must depend only on what they do know
    /// and on `chance`, so sort before shuffling. The conformance suite uses this to check that no
    /// view, move, hint or event gives a secret away.
    #[cfg(test)]
    fn reshuffle(&mut self, viewer: Viewer, chance: &mut Chance);
}

/// Who may act, and for how long.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Window {
    /// One seat, with no clock.
    Turn(Seat),
    /// Several seats at once, with no clock. The fields are those of [`Window::Together`].
    Each { id: u32, seats: Vec<Seat> },
    /// Several seats at once, each of which is expected to answer.
    Together {
        /// Differs from that of the window before, and stays while the answers come in.
        id: u32,
        /// Those who have yet to answer. May be empty while the clock runs out.
        seats: Vec<Seat>,
        lasts: Duration,
    },
    /// Any of these seats may act until the time is up. None has to, so none is waited for.
    Moment { id: u32, seats: Vec<Seat>, lasts: Duration },
}

impl Window {
    pub fn seats(&self) -> &[Seat] {
        match self {
            Window::Turn(seat) => std::slice::from_ref(seat),
            Window::Each { seats, .. }
            | Window::Together { seats, .. }
            | Window::Moment { seats, .. } => seats,
        }
    }

    /// A turn has none, since it closes with its one move.
    pub fn id(&self) -> Option<u32> {
        match *self {
            Window::Turn(_) => None,
            Window::Each { id, .. } | Window::Together { id, .. } | Window::Moment { id, .. } => {
                Some(id)
            }
        }
    }

    /// The id and the length of a window that has a clock.
    pub fn clock(&self) -> Option<(u32, Duration)> {
        match *self {
            Window::Turn(_) | Window::Each { .. } => None,
            Window::Together { id, lasts, .. } | Window::Moment { id, lasts, .. } => {
                Some((id, lasts))
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Audience {
    All,
    Only(Seat),
}

impl Audience {
    pub fn includes(self, viewer: Viewer) -> bool {
        match self {
            Audience::All => true,
            Audience::Only(seat) => viewer == Viewer::Seat(seat),
        }
    }
}

/// An event, and who may know of it.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct Told<E> {
    pub audience: Audience,
    pub event: E,
}

impl<E> Told<E> {
    pub fn all(event: E) -> Self {
        Self { audience: Audience::All, event }
    }

    pub fn only(seat: Seat, event: E) -> Self {
        Self { audience: Audience::Only(seat), event }
    }
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Outcome {
    /// Several share the win. None only if the rules have called the game off.
    pub winners: Vec<Seat>,
    /// By seat: how many seats did better, so the winners have 0. Empty if all losers tie.
    ranks: Vec<usize>,
}

impl Outcome {
    /// A game in which the losers cannot be told apart.
    pub fn won_by(winners: Vec<Seat>) -> Self {
        Self { winners, ranks: Vec::new() }
    }

    /// A game that ends without having been played out.
    pub fn called_off() -> Self {
        Self::won_by(Vec::new())
    }

    pub fn is_called_off(&self) -> bool {
        self.winners.is_empty()
    }

    /// Ranks the seats by `merits`, one for each seat. Those with the highest win.
    pub fn ranked<M: Ord>(merits: impl IntoIterator<Item = M>) -> Self {
        let merits = Vec::from_iter(merits);
        let better_than = |own: &M| merits.iter().filter(|other| *other > own).count();
        let ranks = Vec::from_iter(merits.iter().map(better_than));
        Self { winners: (0..ranks.len()).filter(|&seat| ranks[seat] == 0).collect(), ranks }
    }

    /// How many seats did better than this one.
    pub fn rank(&self, seat: Seat) -> usize {
        let unranked = if self.winners.contains(&seat) { 0 } else { self.winners.len() };
        self.ranks.get(seat).copied().unwrap_or(unranked)
    }
}
