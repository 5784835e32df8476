//! The moments at which a character speaks. Each is a key of the files in `lines/`.

use super::counts::spoken;
use super::dice::Bid;
use super::rules::{Event, OLD_MAN, PlacedBid, Reveal};
use crate::engine::{Cue, Mood, Names, Occupant, Seat};

/// What `speaker` might remark on. At a full table each talks less, so that all get a word in.
pub fn cue(event: &Event, speaker: Seat, names: &Names) -> Option<Cue> {
    let share_of_talk = 2.0 / names.seats().len().max(2) as f64;
    let about = |moment, bid: Bid| {
        Cue::new(moment, Mood::Calm).with("bid", format!("{} {}", spoken(bid.count), bid.metal))
    };
    match event {
        Event::Bid(claim) if claim.seat == speaker => {
            Some(about("bid", claim.bid).sometimes(0.6 * share_of_talk))
        }
        Event::Call { seat, called } if *seat == speaker => Some(about("call", called.bid)),
        Event::Call { called, .. } if called.seat == speaker => {
            Some(about("called", called.bid).sometimes(share_of_talk))
        }
        Event::Reveal(reveal) => {
            on_a_lie(reveal, speaker, names).or_else(|| after_reveal(reveal, speaker))
        }
        _ => None,
    }
}

/// The `classic` bot remembers lies, and says so when a person's hand shows one up. Its own last
/// dice matter more to it.
fn on_a_lie(reveal: &Reveal, speaker: Seat, names: &Names) -> Option<Cue> {
    let lost = reveal.loser == speaker;
    let remembers = names.occupants()[speaker] == Occupant::Bot(OLD_MAN.into());
    if !remembers || reveal.hands[speaker].size() == 0 || (lost && reveal.left() <= 1) {
        return None;
    }
    let is_lie = |it: &&PlacedBid| !names.is_bot(it.seat) && reveal.hands[it.seat].belies(it.bid);
    let lie = reveal.bids.iter().find(is_lie)?;
    let cue = Cue::new("saw_a_lie", if lost { Mood::Sulking } else { Mood::Gleeful });
    Some(cue.with("name", names.name(lie.seat)).with("metal", lie.bid.metal))
}

/// Only the bidder and the caller have anything to say about a reveal.
fn after_reveal(reveal: &Reveal, speaker: Seat) -> Option<Cue> {
    let (bidder, lost) = (reveal.called.seat == speaker, reveal.loser == speaker);
    let moment = match (bidder, lost) {
        _ if !bidder && reveal.caller != speaker => return None,
        (_, true) if reveal.left() == 0 => "out",
        (_, true) if reveal.left() == 1 => "last_die",
        (true, true) => "bid_failed",
        (true, false) => "bid_held",
        (false, true) => "call_failed",
        (false, false) => "call_held",
    };
    let mood = if lost { Mood::Sulking } else { Mood::Gleeful };
    Some(Cue::new(moment, mood).with("metal", reveal.called.bid.metal))
}
