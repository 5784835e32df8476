//! Secrets that a game shows once, such as a look at a card. One that was told while its player was
//! away, or that their screen had yet to show, is told again when they come back, and only then.

use super::game::Match;
use super::viewers::Viewers;
use crate::engine::{Audience, Json, Seat, Told};

/// The seats that `told`, the events of a new step, leaves with a first secret that is not seen.
/// A program or a plain reader has seen whatever it is sent.
pub fn newly_unseen(game: &Match, told: &[Told<Json>], viewers: &Viewers) -> Vec<Seat> {
    let sees_at_once = |traveler| viewers.find(traveler).is_some_and(|visitor| !visitor.paces);
    let waiting = game.players().filter(|&(seat, traveler)| {
        game.record.seats[seat].unseen.is_none()
            && !sees_at_once(traveler)
            && has_secret_for(game, seat, told)
    });
    waiting.map(|(seat, _)| seat).collect()
}

/// The step of the seat's first unseen secret, once it has been shown this many steps.
pub fn first_unseen_after(game: &Match, seat: Seat, shown: usize) -> Option<usize> {
    let from = game.record.seats[seat].unseen?.max(shown);
    (from..game.steps()).find(|&step| has_secret_for(game, seat, game.told_in(step)))
}

/// The unseen secrets and all that followed them, since a card may have moved after the look.
pub fn missed_events(game: &Match, seat: Seat) -> &[Told<Json>] {
    game.record.seats[seat].unseen.map_or(&[], |step| game.told_since(step))
}

fn has_secret_for(game: &Match, seat: Seat, told: &[Told<Json>]) -> bool {
    let mut private = told.iter().filter(|told| told.audience == Audience::Only(seat));
    private.any(|told| game.entry.rules.is_shown_once(&told.event))
}
