//! Swindlestones in words: moves as typed, and the table as told.

use super::counts::{from_spoken, spoken};
use super::cues;
use super::dice::{Bid, Metal};
use super::rules::{Event, Move, PlacedBid, Reveal, Swindlestones, View};
use crate::engine::{Cue, Illegal, Names, Seat, Words, count_of, list, nearest};

impl Words for Swindlestones {
    const RULES: &'static str = include_str!("rules.txt");

    fn parse(words: &str, _names: &Names) -> Result<Move, Illegal> {
        let words = words.to_lowercase();
        let words = words.trim_end_matches(['!', '.']);
        match words.strip_prefix("i ").unwrap_or(words) {
            "call" | "liar" => Ok(Move::Call),
            bid => parse_bid(bid.strip_prefix("bid").unwrap_or(bid).trim()).map(Move::Bid),
        }
    }

    fn spell(mv: &Move, _names: &Names) -> String {
        match mv {
            Move::Bid(bid) => format!("bid {bid}"),
            Move::Call => "call".into(),
        }
    }

    fn tell(event: &Event, names: &Names) -> String {
        match event {
            Event::Roll { round, counts, opener } => {
                let (dice, opens) = (counts.iter().sum::<u8>(), names.does(*opener, "open"));
                format!("Round {round}: {dice} dice are rolled. {opens}.")
            }
            Event::Hand { seat, dice } => format!("{} {dice}.", names.does(*seat, "roll")),
            Event::Bid(placed) => tell_bid(placed, names),
            Event::Call { seat, called } => {
                format!(
                    "{} {} {}.",
                    names.does(*seat, "call"),
                    names.whose(called.seat),
                    called.bid
                )
            }
            Event::Reveal(reveal) => tell_reveal(reveal, names),
            Event::Loss { seat, left } => tell_loss(*seat, *left, names),
        }
    }

    fn describe(view: &View, names: &Names) -> Vec<String> {
        let Some(turn) = view.turn else {
            let last = view.last.iter().map(|reveal| tell_reveal(reveal, names));
            return last.chain(["The game is over.".into()]).collect();
        };
        let counts = names.seats().zip(&view.counts).map(|(seat, &dice)| match dice {
            0 => format!("{} out.", names.does(seat, "be")),
            _ => format!("{} {}.", names.does(seat, "have"), count_of(dice, "die", "dice")),
        });
        let mut lines = vec![format!("Round {}. {}", view.round, Vec::from_iter(counts).join(" "))];
        if view.dice.size() > 0 {
            lines.push(format!("You hold {}.", view.dice));
        }
        lines.extend(view.bids.iter().map(|placed| tell_bid(placed, names)));
        let options = if view.bids.is_empty() { "open" } else { "raise or call" };
        lines.push(format!("It is {} turn to {options}.", names.whose(turn)));
        lines
    }

    fn ask(view: &View, moves: &[Move], _names: &Names) -> Vec<String> {
        let question = match (view.standing(), moves.first()) {
            (None, _) => "Open the bidding with a count and a metal, such as: bid 2 silver.".into(),
            (Some(standing), Some(Move::Bid(least))) => {
                format!("The bid is {standing}. Type bid {least} or higher, or call.")
            }
            (Some(standing), _) => format!("Nothing beats {standing}. Type call."),
        };
        let hidden = count_of(view.hidden(), "die is", "dice are");
        vec![format!("You hold {}; {hidden} hidden.", view.dice), question]
    }

    fn all_hands(&self, names: &Names) -> Vec<String> {
        let hands = self.hands.iter().enumerate().filter(|(_, hand)| hand.size() > 0);
        hands.map(|(seat, hand)| format!("{}: {hand}", names.label(seat))).collect()
    }

    fn cue(event: &Event, speaker: Seat, names: &Names) -> Option<Cue> {
        cues::cue(event, speaker, names)
    }

    fn bluff_believed(events: &[Event], speaker: Seat, rival: Seat) -> Option<String> {
        super::fooled::believed_metal(events, speaker, rival).map(|metal| metal.to_string())
    }
}

/// Reads `3 gold`, `3g` or `three golds`.
fn parse_bid(words: &str) -> Result<Bid, Illegal> {
    let digits = words.find(|c: char| !c.is_ascii_digit()).unwrap_or(words.len());
    let (count, metal) = match digits {
        0 => words.split_once(' ').unwrap_or((words, "")),
        _ => words.split_at(digits),
    };
    let count = match from_spoken(count) {
        Some(number) => number,
        // A count too large to hold becomes the largest, which the rules refuse.
        None if digits > 0 => count.parse().unwrap_or(u8::MAX),
        None => return Err(Illegal::new("Bid a count and a metal, as in bid 3 gold, or call.")),
    };
    Ok(Bid { count, metal: parse_metal(metal.trim())? })
}

/// Reads a metal's name, its plural, or any start of it.
fn parse_metal(word: &str) -> Result<Metal, Illegal> {
    let means = |metal: &Metal| !word.is_empty() && format!("{metal}s").starts_with(word);
    Metal::ALL.into_iter().find(means).ok_or_else(|| {
        Illegal(match nearest(word, Metal::ALL.map(Metal::name)) {
            Some(metal) => format!("That is not a metal. Did you mean {metal}?"),
            None => format!("After the count comes a metal: {}.", list(Metal::ALL, "or")),
        })
    })
}

fn tell_bid(placed: &PlacedBid, names: &Names) -> String {
    format!("{} {}.", names.does(placed.seat, "bid"), placed.bid)
}

/// The verdict comes first, since a screen has one line for all this.
fn tell_reveal(reveal: &Reveal, names: &Names) -> String {
    let (found, metal) = (reveal.found(), reveal.called.bid.metal);
    let there = if found == 1 { "There is" } else { "There are" };
    let only = if reveal.was_true() || found == 0 { "" } else { "only " };
    let verdict = if reveal.was_true() { "true" } else { "false" };
    let mut told = format!("{there} {only}{} {metal}: the bid was {verdict}.", spoken(found));
    for (seat, hand) in reveal.hands.iter().enumerate().filter(|(_, hand)| hand.size() > 0) {
        told += &format!(" {} {hand}.", names.does(seat, "show"));
    }
    told
}

pub fn tell_loss(seat: Seat, left: u8, names: &Names) -> String {
    match left {
        0 => format!("{} out of dice.", names.does(seat, "be")),
        _ => format!("{} a die, leaving {left}.", names.does(seat, "lose")),
    }
}
