//! When the characters speak.
//!
//! Besides the table's own moments, each has lines for a clue being given (`tell`, `listen`), for
//! the end of their own round (`told_well`, `too_plain`, `too_dark`) and for the end of another's
//! (`found`, `missed`, `fooled`, and `saw`, for what they saw in the card that they voted for).

use super::bots::listens;
use super::deck::find_built_in;
use super::ear::EARS;
use super::reveal::{Found, Reveal};
use super::view::Event;
use crate::engine::{Cue, Mood, Names, Seat, list};

/// In a study the bots keep quiet during play, since a remark might sway the subject.
pub fn cue(event: &Event, speaker: Seat, names: &Names) -> Option<Cue> {
    match event {
        Event::Clue { seat, study: false, .. } if *seat == speaker => {
            Some(Cue::new("tell", Mood::Calm).sometimes(0.6))
        }
        Event::Clue { study: false, .. } => Some(Cue::new("listen", Mood::Calm).sometimes(0.15)),
        Event::Reveal(reveal) if !reveal.study => Some(after_reveal(reveal, speaker, names)),
        _ => None,
    }
}

/// The bots take turns to say what they saw. Only one speaks at a time, so after a person's clue
/// the others leave the word to that one.
fn after_reveal(reveal: &Reveal, speaker: Seat, names: &Names) -> Cue {
    let (moment, mood, often) = match reveal.found() {
        Found::Some if speaker == reveal.teller => ("told_well", Mood::Gleeful, 0.3),
        Found::All if speaker == reveal.teller => ("too_plain", Mood::Sulking, 0.5),
        Found::Nobody if speaker == reveal.teller => ("too_dark", Mood::Sulking, 0.5),
        _ if reveal.fooled(speaker) > 0 => ("fooled", Mood::Gleeful, 0.3),
        _ if reveal.is_finder(speaker) => ("found", Mood::Gleeful, 0.15),
        _ => ("missed", Mood::Sulking, 0.15),
    };
    let listens = Vec::from_iter(names.occupants().iter().map(listens));
    let votes = reveal.seats().filter(|&seat| listens[seat]);
    let mut votes = Vec::from_iter(votes.filter_map(|seat| Some((seat, reveal.votes[seat]?))));
    votes.retain(|(_, position)| !reveal.captions[position - 1].is_empty());
    match votes.iter().cycle().nth(reveal.round) {
        Some(&(seat, position)) if seat == speaker => {
            Cue::new("saw", mood).with("saw", seen(reveal, seat, position))
        }
        Some(_) if !listens[reveal.teller] => Cue::new(moment, mood).sometimes(0.0),
        _ => Cue::new(moment, mood).sometimes(often),
    }
}

/// The side of a card that `seat` dwelt on. Of a host's card, a reveal has only the caption.
fn seen(reveal: &Reveal, seat: Seat, position: usize) -> String {
    let caption = &reveal.captions[position - 1];
    let card = find_built_in(&reveal.cards[position - 1]).filter(|card| card.caption == *caption);
    match card.map(|card| EARS[seat].dwells_on(card)) {
        None | Some([]) => caption.clone(),
        Some(texts) => list(texts, "and"),
    }
}
