//! The rules again, on a sampled deal, and without events: fast enough to search with.

use super::deal::{AVERAGE, Deal, DealtCard, Step};
use super::discount::KEPT_DISCOUNT;
use super::heuristics::{Assessment, Heuristics};
use crate::engine::Seat;
use crate::games::cambio::card::Power;
use crate::games::cambio::hands::SeenBy;
use crate::games::cambio::view::Phase;

pub fn play(deal: &mut Deal, step: Step) {
    match step {
        Step::Discard => {
            lower_guesses_of_kept(deal);
            offer_power(deal, deal.card.power());
        }
        Step::Draw => draw(deal),
        Step::Take(index) => keep(deal, index, SeenBy::ALL),
        Step::Swap(index) => keep(deal, index, SeenBy::only(deal.turn)),
        Step::Call => {
            deal.caller = Some(deal.turn);
            let last_turns = deal.full || deal.penalty.is_some();
            if last_turns { end_turn(deal) } else { deal.phase = Phase::Over }
        }
        Step::Peek(index) => {
            deal.cards[index].seen_by.add(deal.turn);
            let is_king = deal.phase == Phase::Power { power: Power::PeekAny };
            offer_power(deal, is_king.then_some(Power::Switch));
        }
        Step::Switch(own, other) => {
            (deal.cards[own].owner, deal.cards[other].owner) =
                (deal.cards[other].owner, deal.cards[own].owner);
            raise_guess_of_given(deal, own);
            offer_power(deal, None);
        }
        Step::Skip if deal.phase == Phase::Stick => {
            resolve_sticking(deal, Some((deal.actor, None)))
        }
        Step::Skip => offer_power(deal, None),
        Step::Stick(index) => resolve_sticking(deal, Some((deal.actor, Some(index)))),
        Step::Give(index) => {
            if let Phase::Give { gap, .. } = deal.phase {
                deal.cards[index].owner = Some(gap.seat as u8);
            }
            end_turn(deal);
        }
    }
}

/// Exchanges the card in play for the one at `index`.
fn keep(deal: &mut Deal, index: usize, seen_by: SeenBy) {
    let (old, card) = (deal.cards[index], deal.card);
    let points = card.points() as f32;
    deal.cards[index] = DealtCard { card, points, guess: AVERAGE, seen_by, ..old };
    lower_guesses_of_kept(deal);
    deal.card = old.card;
    offer_power(deal, None);
}

/// The cards that a player has seen and kept are likely to be good.
fn lower_guesses_of_kept(deal: &mut Deal) {
    let seat = deal.turn;
    for dealt in &mut deal.cards[..deal.used] {
        if dealt.owner == Some(seat as u8) && dealt.seen_by.include(seat) {
            dealt.guess = dealt.guess.min(KEPT_DISCOUNT * AVERAGE);
        }
    }
}

/// A card that a player has seen and given away is likely to be bad.
fn raise_guess_of_given(deal: &mut Deal, index: usize) {
    let dealt = &mut deal.cards[index];
    if dealt.seen_by.include(deal.turn) {
        dealt.guess = (1.5 * dealt.guess).min(9.0);
    }
}

fn offer_power(deal: &mut Deal, power: Option<Power>) {
    deal.has_pile = true;
    match power {
        Some(power) => deal.phase = Phase::Power { power },
        None if deal.full => resolve_sticking(deal, None),
        None => end_turn(deal),
    }
}

/// Each seat sticks as the heuristics say, except the one whose answer is `given`.
fn resolve_sticking(deal: &mut Deal, given: Option<(Seat, Option<usize>)>) {
    let rank = deal.card.rank();
    if let Some((seat, Some(index))) = given
        && deal.cards[index].card.rank() != rank
    {
        deal.cards[index].seen_by = SeenBy::ALL;
        deal_penalty(deal, seat);
    }
    if deal.held().any(|(_, _, dealt)| dealt.card.rank() == rank) {
        let attempts = (0..deal.seats).filter_map(|later| {
            let seat = (deal.turn + later) % deal.seats;
            let index = match given {
                Some((asked, answer)) if asked == seat => answer,
                _ => Heuristics { deal }.worth_sticking(seat),
            };
            index.filter(|&index| deal.cards[index].card.rank() == rank).map(|index| (seat, index))
        });
        let is_anothers =
            |&(seat, index): &(Seat, usize)| deal.cards[index].owner != Some(seat as u8);
        if let Some((seat, index)) = attempts.min_by_key(is_anothers) {
            let owner = deal.cards[index].owner.take();
            if owner != Some(seat as u8)
                && let Some(worst) = Assessment::of(deal, seat).worst
            {
                deal.cards[worst].owner = owner;
            }
        }
    }
    end_turn(deal);
}

fn deal_penalty(deal: &mut Deal, seat: Seat) {
    let Some((&card, rest)) = deal.deck.split_first() else { return };
    let (owner, points) = (Some(seat as u8), card.points() as f32);
    deal.cards[deal.used] = DealtCard { card, owner, points, guess: AVERAGE, ..DealtCard::EMPTY };
    (deal.deck, deal.used) = (rest, deal.used + 1);
}

fn end_turn(deal: &mut Deal) {
    deal.turn = if deal.turn + 1 == deal.seats { 0 } else { deal.turn + 1 };
    deal.actor = deal.turn;
    match deal.first_phase() {
        _ if deal.caller == Some(deal.turn) => deal.phase = Phase::Over,
        Phase::Drawn => draw(deal),
        first => deal.phase = first,
    }
}

/// A match refills its deck, but a search does not look that far.
fn draw(deal: &mut Deal) {
    deal.phase = match deal.deck.split_first() {
        Some((&card, rest)) => {
            (deal.card, deal.deck) = (card, rest);
            Phase::Drawn
        }
        None => Phase::Over,
    };
}
