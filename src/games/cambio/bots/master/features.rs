//! A position as the network's inputs. Any change here calls for new networks.
//!
//! Cards are summed up by side: the bot's own, its rival's (the opponent who seems lowest), and the
//! rest. So the inputs are the same whatever the number of seats and cards.

use super::position::{BelievedCard, Pending, Position};
use crate::engine::Seat;
use crate::games::cambio::bots::deal::{AVERAGE, chance};
use crate::games::cambio::bots::margin;
use crate::games::cambio::bots::odds::Odds;
use crate::games::cambio::card::Card;
use crate::games::cambio::hands::MOST_SEATS;

pub const INPUTS: usize = 505;
pub const MATCH_INPUTS: usize = INPUTS + 62;

/// Most inputs are 0, and are left out.
#[derive(Clone, PartialEq)]
pub struct Features {
    pub inputs: Vec<(u16, f32)>,
    next: u16,
}

/// What several groups of features need of a position.
struct Summary<'a> {
    position: &'a Position<'a>,
    me: Seat,
    rival: Seat,
    /// What the bot expects each hand to count.
    totals: [f32; MOST_SEATS],
    /// Each card with its owner, the lowest first.
    cards: Vec<(Seat, &'a BelievedCard)>,
}

impl Features {
    pub fn of(position: &Position) -> Self {
        let summary = Summary::of(position);
        let mut features = Self { inputs: Vec::with_capacity(192), next: 0 };
        features.seating(&summary);
        features.hands(&summary);
        features.extremes(&summary);
        features.lead(&summary);
        features.pending_peek(&summary);
        if position.view.full {
            features.sticking(&summary);
            debug_assert_eq!(usize::from(features.next), INPUTS);
        }
        if let Some(tally) = &position.view.tally {
            features.next = INPUTS as u16;
            features.pile(&summary);
            features.call(&summary, tally.rules.penalty as f32);
            debug_assert_eq!(usize::from(features.next), MATCH_INPUTS);
        }
        features
    }

    fn seating(&mut self, Summary { position, me, rival, .. }: &Summary) {
        let (view, seats) = (position.view, position.memory.hands.seats());
        let until = |seat: Seat| (seat + seats - view.turn - 1) % seats;
        self.put(1.0);
        self.one_hot(MOST_SEATS - 1, Some(seats - 2));
        self.one_hot(MOST_SEATS, Some(until(*me)));
        self.one_hot(MOST_SEATS, Some(until(*rival)));
        self.one_hot(3, position.caller.map(|caller| side(caller, *me, *rival)));
        self.one_hot(MOST_SEATS, position.caller.map(until));
        self.one_hot(6, Some(view.deck));
        self.on_scale(view.deck as f32, 0.0, 3.0, 17);
        let unseen_points = position.memory.unseen_points.as_chances();
        self.on_scale(unseen_points.mean(), 4.0, 1.0, 5);
        unseen_points.0.chunks(3).for_each(|few| self.put(4.0 * few.iter().sum::<f32>() - 1.0));
    }

    /// For each side, the cards by whether the bot knows them and whether their owner does.
    fn hands(&mut self, summary: &Summary) {
        let mut groups = [(0, Odds::default()); 12];
        for &(owner, believed) in &summary.cards {
            let (count, odds) = &mut groups[summary.group(owner, believed)];
            (*count, *odds) = (*count + 1, *odds + believed.chances);
        }
        for (count, odds) in groups {
            self.one_hot(5, (count > 0).then(|| count.min(5) - 1));
            self.odds(Some(odds));
        }
    }

    /// The cards that the next swap or switch is likeliest to move.
    fn extremes(&mut self, summary: &Summary) {
        let (mine, theirs) = (|| summary.hand(summary.me), || summary.hand(summary.rival));
        let known = || mine().filter(|believed| believed.card.is_some());
        let by_estimate = |a: &&BelievedCard, b: &&BelievedCard| {
            summary.rival_estimate(a).total_cmp(&summary.rival_estimate(b))
        };
        let others = summary.cards.iter().filter(|(owner, _)| *owner != summary.me);
        let extremes = [
            known().next_back(),
            known().nth_back(1),
            mine().min_by(by_estimate),
            others.map(|(_, believed)| *believed).next(),
            theirs().rfind(|believed| believed.seen_by.include(summary.rival)),
        ];
        extremes
            .into_iter()
            .for_each(|believed| self.odds(believed.map(|believed| believed.chances)));
        self.on_scale(
            mine().map(|believed| summary.rival_estimate(believed)).fold(6.0, f32::min),
            0.0,
            2.0,
            4,
        );
    }

    /// Who is ahead, as the bot sees it and as the rival may.
    fn lead(&mut self, summary: &Summary) {
        let &Summary { me, rival, totals, .. } = summary;
        let sum = |seat, of: &dyn Fn(&BelievedCard) -> f32| summary.hand(seat).map(of).sum::<f32>();
        let variance = |seat| sum(seat, &|believed| believed.variance);
        let ahead = |seat: Seat| {
            chance(totals[seat] - totals[me] - 0.5, (0.5 + variance(me) + variance(seat)).sqrt())
        };
        let rival_estimate = |seat| sum(seat, &|believed| summary.rival_estimate(believed));
        self.on_scale(totals[me], -2.0, 3.0, 12);
        self.on_scale(totals[rival], -2.0, 3.0, 12);
        self.on_scale(totals[rival] - totals[me], -20.0, 2.5, 17);
        self.on_scale(rival_estimate(me), 0.0, 3.0, 10);
        self.on_scale(rival_estimate(me) - rival_estimate(rival), -15.0, 2.5, 13);
        self.on_scale(variance(rival).sqrt(), 0.0, 2.0, 5);
        self.on_scale(ahead(rival), 0.0, 0.1, 11);
        self.put(4.0 * ahead(rival) - 2.0);
        let rest = (0..summary.position.memory.hands.seats()).filter(|&at| at != me && at != rival);
        self.on_scale(rest.map(ahead).product(), 0.0, 0.2, 6);
    }

    fn pending_peek(&mut self, summary: &Summary) {
        let peek = match &summary.position.pending {
            Some(Pending::Peek { owner, believed, then_switch }) => Some((
                summary.group(*owner, believed) + usize::from(*then_switch),
                believed.chances,
            )),
            _ => None,
        };
        let (kind, chances) = peek.unzip();
        self.one_hot(12, kind);
        self.odds(chances);
    }

    /// What may be stuck on the card that landed, and on those to come.
    fn sticking(&mut self, summary: &Summary) {
        let (position, unseen) = (summary.position, &summary.position.memory.unseen);
        self.put(f32::from(position.pending == Some(Pending::Thrown)));
        self.odds(position.landed.map(Odds::sure_of));
        let mut groups = [[0.0; 4]; 12];
        let mut pairs = [0.0; 6];
        for &(owner, believed) in &summary.cards {
            let [now, later, worth, paired] = &mut groups[summary.group(owner, believed)];
            *now += position.matches(believed);
            let Some(card) = believed.card else { continue };
            let is_alike = |other: Card| other.rank() == card.rank();
            let left = unseen.iter().filter(|&&other| is_alike(other)).count() as f32 / 3.0;
            let own = summary.hand(summary.me).filter(|own| own.card.is_some_and(is_alike)).count();
            let has_pair = f32::from(own > usize::from(owner == summary.me));
            *later += left;
            *worth += left * believed.mean / AVERAGE;
            *paired += has_pair;
            pairs[summary.group(owner, believed) / 2] += has_pair * believed.mean / AVERAGE;
        }
        groups.as_flattened().iter().chain(&pairs).for_each(|&value| self.put(value));
    }

    /// In a match: what the bot gains by drawing, and the next player by taking.
    fn pile(&mut self, summary: &Summary) {
        let position = summary.position;
        let is_drawing = position.pending == Some(Pending::Drawn);
        let by_drawing = summary.gain(summary.me, position.memory.unseen_points);
        let next = (position.view.turn + 1) % position.memory.hands.seats();
        let top = position.top.filter(|_| position.caller != Some(next));
        self.put(is_drawing.into());
        self.put(if is_drawing { by_drawing / 2.0 } else { 0.0 });
        self.odds(top);
        self.put(top.map_or(0.0, |top| summary.gain(next, top) / 4.0));
        self.on_scale(position.memory.turns as f32, 0.0, 2.0, 8);
    }

    /// In a match: the margin as the hands stand, and how the call fares that was made, or else
    /// one that the bot would make.
    fn call(&mut self, summary: &Summary, penalty: f32) {
        let (position, seats) = (summary.position, summary.position.memory.hands.seats());
        let caller = position.caller.unwrap_or(summary.me);
        let until = |seat: Seat| (seat + seats - position.view.turn - 1) % seats;
        let mut totals = summary.totals;
        for seat in (0..seats).filter(|&seat| seat != caller) {
            let is_drawing = seat == summary.me && position.pending == Some(Pending::Drawn);
            if is_drawing || until(seat) < until(caller) {
                let by_taking = position.top.filter(|_| until(seat) == 0);
                let by_taking = by_taking.map_or(0.0, |top| summary.gain(seat, top));
                totals[seat] -= by_taking.max(summary.gain(seat, position.memory.unseen_points));
            }
        }
        let variance = |seat| summary.hand(seat).map(|believed| believed.variance).sum::<f32>();
        let beats = |seat: Seat| {
            let deviation = (1.0 + variance(caller) + variance(seat)).sqrt();
            chance(totals[seat] - totals[caller] - 0.5, deviation)
        };
        let is_lowest: f32 = (0..seats).filter(|&seat| seat != caller).map(beats).product();
        totals[caller] = margin::score_of_call(totals[caller], is_lowest, penalty);
        self.put(margin::of(summary.me, &summary.totals[..seats]) / 5.0);
        for case in [None, Some(true), Some(false)] {
            if position.caller.map(|caller| caller == summary.me) == case {
                self.put(margin::of(summary.me, &totals[..seats]) / 10.0);
                self.on_scale(is_lowest, 0.0, 0.1, 11);
            } else {
                self.next += 12;
            }
        }
        self.put(f32::from(position.pending == Some(Pending::Thrown)));
        self.put(summary.hand(summary.me).filter(|own| own.card.is_none()).count() as f32);
    }

    fn put(&mut self, value: f32) {
        if value.abs() > 0.004 {
            self.inputs.push((self.next, value));
        }
        self.next += 1;
    }

    fn odds(&mut self, odds: Option<Odds>) {
        odds.unwrap_or_default().0.into_iter().for_each(|value| self.put(value));
    }

    /// Sets the input for `which`, if it is among the `count`.
    fn one_hot(&mut self, count: usize, which: Option<usize>) {
        let which = which.filter(|&which| which < count);
        self.inputs.extend(which.map(|which| (self.next + which as u16, 1.0)));
        self.next += count as u16;
    }

    /// Shares 1 between the two nearest of `marks` inputs, which lie `step` apart.
    fn on_scale(&mut self, value: f32, lowest: f32, step: f32, marks: u16) {
        let slot = ((value - lowest) / step).clamp(0.0, f32::from(marks - 1));
        let below = (slot as u16).min(marks - 2);
        let above = slot - f32::from(below);
        self.inputs.extend([(self.next + below, 1.0 - above), (self.next + below + 1, above)]);
        self.next += marks;
    }
}

impl<'a> Summary<'a> {
    fn of(position: &'a Position<'a>) -> Self {
        let me = position.memory.me;
        let mut cards: Vec<_> =
            position.cards.iter().map(|(at, believed)| (at.seat, believed)).collect();
        cards.sort_by(|a, b| a.1.mean.total_cmp(&b.1.mean));
        let mut totals = std::array::from_fn(|seat| position.view.head_start(seat) as f32);
        cards.iter().for_each(|(owner, believed)| totals[*owner] += believed.mean);
        let others = (0..position.memory.hands.seats()).filter(|&seat| seat != me);
        let rival = others.min_by(|&a, &b| totals[a].total_cmp(&totals[b])).unwrap_or(me);
        Self { position, me, rival, totals, cards }
    }

    fn hand(&self, seat: Seat) -> impl DoubleEndedIterator<Item = &'a BelievedCard> {
        self.cards.iter().filter(move |(owner, _)| *owner == seat).map(|(_, believed)| *believed)
    }

    /// What `seat` is expected to gain by a card with these `odds`, in place of its worst.
    fn gain(&self, seat: Seat, odds: Odds) -> f32 {
        let worst = self.hand(seat).next_back();
        worst.map_or(0.0, |worst| odds.expect(|points| (worst.mean - points).max(0.0)))
    }

    /// One of 12: by side, by whether its owner has seen it (for the bot's own, whether an opponent
    /// has), and by whether the bot knows it.
    fn group(&self, owner: Seat, believed: &BelievedCard) -> usize {
        let is_seen = match owner == self.me {
            true => believed.seen_by.include_any_but(owner),
            false => believed.seen_by.include(owner),
        };
        4 * side(owner, self.me, self.rival)
            + 2 * usize::from(is_seen)
            + usize::from(believed.card.is_some())
    }

    /// What the rival probably thinks that a card counts.
    fn rival_estimate(&self, believed: &BelievedCard) -> f32 {
        if believed.seen_by.include(self.rival) {
            believed.mean
        } else {
            believed.discount * AVERAGE
        }
    }
}

fn side(seat: Seat, me: Seat, rival: Seat) -> usize {
    usize::from(seat != me) + usize::from(seat != me && seat != rival)
}
