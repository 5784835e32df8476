//! How Cambio is spoken.

mod events;
mod moves;
pub mod phrases;

use self::phrases::{by_seat, does};
use super::card::Card;
use super::cast;
use super::hands::Hands;
use super::options::FAVOURED;
use super::rules::Cambio;
use super::tally::Tally;
use super::view::{Event, Move, Phase, View};
use crate::engine::{Cue, Illegal, Names, Seat, Words, count_of, list, sentence};

impl Words for Cambio {
    const RULES: &'static str = include_str!("../rules.txt");

    fn parse(words: &str, names: &Names) -> Result<Move, Illegal> {
        moves::parse(words, names)
    }

    fn spell(mv: &Move, names: &Names) -> String {
        moves::spell(*mv, names)
    }

    fn tell(event: &Event, names: &Names) -> String {
        events::tell(event, names)
    }

    fn describe(view: &View, names: &Names) -> Vec<String> {
        let cards = view.cards();
        let hand = |seat: Seat| {
            let total = view.totals.as_ref().map(|totals| format!(" Total {}.", totals[seat]));
            let (has, hand) = (names.does(seat, "have"), hand(&cards, seat));
            format!("{has} {hand}.{}", total.unwrap_or_default())
        };
        let deck = count_of(view.deck as i64, "card", "cards");
        let pile = view.pile.map_or("is empty".into(), |card| format!("shows {}", card.spoken()));
        let caller = view.caller.map(|seat| format!("{} called Cambio.", names.does(seat, "have")));
        let turn = match view.phase {
            Phase::Choose => format!("It is {} turn.", names.whose(view.turn)),
            Phase::Drawn => {
                let card = view.drawn.map_or("a card".into(), Card::spoken);
                format!("{} drawn {card}.", names.does(view.turn, "have"))
            }
            Phase::Power { .. } => format!("{} its power to use.", names.does(view.turn, "have")),
            Phase::Stick => "A card of that rank may be stuck.".into(),
            Phase::Give { seat, gap } => {
                format!("{} {} a card.", names.does(seat, "owe"), names.who(gap.seat))
            }
            Phase::Over => "The game is over.".into(),
        };
        let middle = format!("The deck has {deck}, and the pile {pile}.");
        let favour = (view.points_off != 0).then(|| {
            format!("{} points come off {} total.", view.points_off, names.whose(FAVOURED))
        });
        let scores = view.tally.as_ref().map(|Tally { rules, scores, deal }| {
            format!(
                "Deal {deal} of a match to {}. Scores: {}.",
                rules.limit,
                by_seat(scores, names)
            )
        });
        scores
            .into_iter()
            .chain(names.seats().map(hand))
            .chain(favour)
            .chain([middle])
            .chain(caller)
            .chain([turn])
            .collect()
    }

    fn ask(view: &View, moves: &[Move], names: &Names) -> Vec<String> {
        let (cards, me) = (view.cards(), names.me.unwrap_or(view.turn));
        let own = list(cards.of(me).map(|(slot, _)| slot.position), "or");
        let example = |wanted: fn(&Move) -> bool| {
            let example = moves.iter().find(|mv| wanted(mv));
            example.map_or_else(String::new, |mv| moves::spell(*mv, names))
        };
        let call = if moves.contains(&Move::Cambio) { "; or cambio" } else { "" };
        let question = match (view.phase, view.drawn, view.pile) {
            (Phase::Choose, _, Some(top)) if !own.is_empty() => format!(
                "The pile shows {}, which counts {}. Type draw; take {own}{call}.",
                top.spoken(),
                top.points()
            ),
            (Phase::Choose, ..) => format!("Type draw{call}."),
            (Phase::Drawn, Some(card), _) => {
                let swap = (!own.is_empty()).then(|| format!("swap {own}; "));
                let power = card.power().map(|power| format!(", to {}", does(power)));
                let (swap, power) = (swap.unwrap_or_default(), power.unwrap_or_default());
                let (card, points) = (sentence(&card.spoken()), card.points());
                format!("{card} counts {points}. Type {swap}discard{power}{call}.")
            }
            (Phase::Power { power }, ..) => {
                let example = example(|mv| *mv != Move::Skip);
                format!("You may {}. Type, for example, {example}; or skip.", does(power))
            }
            (Phase::Stick, _, Some(pile)) => format!(
                "Do you know where {} lies? Type stick 1 or stick HANDLE 1, or skip.",
                pile.a_rank()
            ),
            (Phase::Give { gap, .. }, ..) => {
                format!("Give {} one of your cards. Type give {own}.", names.who(gap.seat))
            }
            _ => format!("Type, for example, {}.", example(|_| true)),
        };
        let face_up = |&seat: &Seat| cards.of(seat).any(|(_, card)| card.is_some());
        let shown = names.seats().filter(|_| view.phase != Phase::Stick).filter(face_up);
        let shown =
            shown.map(|seat| format!("{} {}.", names.does(seat, "have"), hand(&cards, seat)));
        shown.chain([question]).collect()
    }

    fn all_hands(&self, names: &Names) -> Vec<String> {
        let line = |(seat, total): (Seat, i32)| {
            let hand = self.board.hands.0[seat].iter();
            let cards: Vec<String> =
                hand.map(|held| held.map_or("-".into(), |held| held.card.to_string())).collect();
            let drawn = self.board.drawn.filter(|_| seat == self.turn);
            let drawn = drawn.map(|card| format!(", drew {card}")).unwrap_or_default();
            format!("{}: {} = {total}{drawn}", names.label(seat), cards.join(" "))
        };
        self.totals().into_iter().enumerate().map(line).collect()
    }

    fn cue(event: &Event, speaker: Seat, names: &Names) -> Option<Cue> {
        cast::cue(event, speaker, names)
    }
}

/// `the two of clubs at 3, and 1, 2 and 4 face down`.
fn hand(cards: &Hands<Option<Card>>, seat: Seat) -> String {
    let up = cards.of(seat).filter_map(|(slot, card)| {
        card.map(|card| format!("{} at {}", card.spoken(), slot.position))
    });
    let down = cards.of(seat).filter(|(_, card)| card.is_none()).map(|(slot, _)| slot.position);
    let (up, down): (String, Vec<usize>) = (list(up, "and"), down.collect());
    let noun = if down.len() == 1 { "card" } else { "cards" };
    match (up.is_empty(), list(down, "and")) {
        (true, down) if down.is_empty() => "no cards".into(),
        (false, down) if down.is_empty() => up,
        (true, down) => format!("{noun} {down} face down"),
        (false, down) => format!("{up}, with {noun} {down} face down"),
    }
}
