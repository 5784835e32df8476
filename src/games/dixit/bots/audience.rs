//! Notices from the reveals when the others only match words, since a clue or a decoy that suits
//! by its meaning is wasted on them.

use super::super::deck::find_built_in;
use super::super::model::matcher::Matcher;
use super::super::reveal::Reveal;
use super::super::rules::Dixit;
use super::super::view::Event;
use super::guessing::VOTE_NOISE;
use crate::engine::{Knowledge, Seat};

/// The matcher by which the others seem to hear: that of words if it explains every vote of theirs
/// and `own` does not.
pub fn audience<'m>(known: &Knowledge<'m, Dixit>, own: &'m Matcher) -> &'m Matcher {
    let explains_all = |matcher: &Matcher| {
        known.events.iter().filter_map(Event::reveal).all(|reveal| {
            let mut others = reveal.seats().filter(|&seat| seat != known.seat);
            others.all(|voter| explains(matcher, reveal, voter).unwrap_or(true))
        })
    };
    let words = known.resources.model.word_matcher();
    if own.knows_meanings() && !explains_all(own) && explains_all(words) { words } else { own }
}

/// Whether a bot with `matcher` might have voted as `voter` did. `None` if there was no vote, or
/// the cards are a host's, whose texts a reveal does not hold.
fn explains(matcher: &Matcher, reveal: &Reveal, voter: Seat) -> Option<bool> {
    let fit = |index: usize| {
        Some(matcher.fits(&reveal.clue, find_built_in(&reveal.cards[index])?)[voter])
    };
    let chosen = fit(reveal.votes[voter]? - 1)?;
    let open = (0..reveal.cards.len()).filter(|&index| reveal.owners[index] != voter);
    Some(open.filter_map(fit).all(|other| other <= chosen + 2.0 * VOTE_NOISE))
}
