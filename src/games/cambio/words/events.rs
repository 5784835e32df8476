//! Events in words. Whatever names a hidden card is a private event, and so is told only once.

use super::moves;
use super::phrases::{by_seat, card_at, possessive};
use crate::engine::{Names, Seat, list, percent, sentence};
use crate::games::cambio::hands::{Hands, at};
use crate::games::cambio::tally::is_lowest;
use crate::games::cambio::view::{Belief, Event, Rating, Scored, Thoughts, winners};

pub fn tell(event: &Event, names: &Names) -> String {
    // "The Captain peeks at their card 1", and not "at the Captain's".
    let theirs = |actor: Seat, owner: Seat, position: usize| match actor == owner {
        true => format!("{} card {position}", possessive(actor, names)),
        false => card_at(at(owner, position), names),
    };
    let opening = |owner: Seat, position| match card_at(at(owner, position), names) {
        card if card.starts_with(names.name(owner)) && names.me != Some(owner) => card,
        card => sentence(&card),
    };
    let (seat, verb, rest) = match *event {
        Event::Seen { seat, position, card, .. } => {
            return format!("{} is {}.", opening(seat, position), card.spoken());
        }
        Event::Deal { deal, seat } => {
            return format!("Deal {deal}. {}.", names.does(seat, "start"));
        }
        Event::Refill { .. } => return "The pile is shuffled into a new deck.".into(),
        Event::Take { seat, position, card, left } => {
            let (card, left) = (card.spoken(), left.spoken());
            (seat, "take", format!("{card} for {}, {left}", theirs(seat, seat, position)))
        }
        Event::Draw { seat, card } => (seat, "draw", card.spoken()),
        Event::Swap { seat, position, card } => {
            (seat, "swap", format!("out {}, {}", theirs(seat, seat, position), card.spoken()))
        }
        Event::Discard { seat, card } => (seat, "discard", card.spoken()),
        Event::Peek { seat, owner, position } => {
            (seat, "peek", format!("at {}", theirs(seat, owner, position)))
        }
        Event::Switch { seat, position, other_seat, other_position } => {
            let other = theirs(seat, other_seat, other_position);
            (seat, "switch", format!("{} with {other}", theirs(seat, seat, position)))
        }
        Event::Skip { seat } => (seat, "skip", "the power".into()),
        Event::Cambio { seat, last_turns } => {
            let rest = if last_turns { " The others have one more turn." } else { "" };
            return format!("{} Cambio!{rest}", names.does(seat, "call"));
        }
        Event::Attempt { owner, position } => {
            return format!("You reach for {}.", card_at(at(owner, position), names));
        }
        Event::Late { .. } => return "Your card was right too, but another came first.".into(),
        Event::Stick { seat, owner, position, card } => {
            (seat, "stick", format!("{}, {}", theirs(seat, owner, position), card.spoken()))
        }
        Event::Miss { seat, owner, position, card } => {
            (seat, "miss", format!("with {}, {}", theirs(seat, owner, position), card.spoken()))
        }
        Event::Penalty { seat, position } => {
            (seat, "take", format!("a penalty as card {position}"))
        }
        Event::Give { seat, position, other_seat, other_position } => {
            let (given, to) = (theirs(seat, seat, position), names.who(other_seat));
            (seat, "give", format!("{given} to {to}, as card {other_position}"))
        }
        Event::Reveal { ref totals, caller, scored: Some(ref scored), .. } => {
            let call = caller.map(|caller| result_of_call(totals, caller, scored, names) + " ");
            let (totals, scores) = (by_seat(totals, names), by_seat(&scored.scores, names));
            return format!("Totals: {totals}. {}Scores: {scores}.", call.unwrap_or_default());
        }
        Event::Reveal { ref totals, caller, .. } => return reveal(totals, caller, names),
        Event::Thoughts(ref thoughts) => return think(thoughts, names),
    };
    format!("{} {rest}.", names.does(seat, verb))
}

fn result_of_call(totals: &[i32], caller: Seat, scored: &Scored, names: &Names) -> String {
    let (is, penalty) = (names.does(caller, "be"), scored.added[caller] - totals[caller]);
    match is_lowest(totals, caller) {
        true => format!("{is} lowest, so the call scores 0."),
        false => format!("{is} not lowest alone, so the call costs {penalty} more."),
    }
}

fn reveal(totals: &[i32], caller: Option<Seat>, names: &Names) -> String {
    let each = by_seat(totals, names);
    let lowest = totals[winners(totals, caller)[0]];
    match caller {
        None => format!("The deck is empty. Totals: {each}."),
        Some(caller) if totals[caller] == lowest && winners(totals, Some(caller)) != [caller] => {
            format!("Totals: {each}. The caller loses a tie.")
        }
        Some(_) => format!("Totals: {each}."),
    }
}

fn think(thoughts: &Thoughts, names: &Names) -> String {
    let beliefs = Hands(thoughts.beliefs.clone());
    let hand = |seat: Seat| {
        let cards = beliefs.of(seat).map(|(slot, belief)| match *belief {
            Belief { card: Some(card), .. } => format!("{} is {}", slot.position, card.spoken()),
            Belief { points, .. } => format!("{} counts about {points:.0}", slot.position),
        });
        let whose = if seat == thoughts.seat { "their own".into() } else { names.whose(seat) };
        format!("Of {whose} cards, {}.", list(cards, "and"))
    };
    let holders = names.seats().filter(|&seat| beliefs.of(seat).next().is_some());
    let hands = holders.map(hand).collect::<Vec<String>>().join(" ");
    let drawn = thoughts.drawn.map(|card| format!(", holding {}", card.spoken()));
    let ratings = thoughts.ratings.iter().map(|rating| rated(rating, thoughts.seat, names));
    let (thinks, drawn) = (names.does(thoughts.seat, "think"), drawn.unwrap_or_default());
    format!("{thinks}{drawn}: {}. {hands}", list(ratings, "and"))
}

/// `swap 1 wins 62%`.
fn rated(rating: &Rating, seat: Seat, names: &Names) -> String {
    let mv = moves::spell(rating.mv, &names.seen_from(Some(seat)));
    match rating.win {
        Some(win) => format!("{mv} wins {}", percent(win.into())),
        None => format!("{mv}, by rule of thumb"),
    }
}
