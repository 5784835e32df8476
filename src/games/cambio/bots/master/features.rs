//! A position as the network's inputs. Any change here calls for new networks.
//!
//! Cards are summed up by whose they are: her own, the rival's (the other who seems lowest), and
//! the rest. So the inputs are the same whatever the number of seats and cards.

use super::position::{News, Piece, Position};
use crate::engine::Seat;
use crate::games::cambio::MOST_SEATS;
use crate::games::cambio::bots::deal::{AVERAGE, chance};
use crate::games::cambio::bots::odds::Odds;
use crate::games::cambio::card::Card;

pub const INPUTS: usize = 505;

/// Most inputs are 0, and are left out.
#[derive(Clone, PartialEq)]
pub struct Features {
    pub inputs: Vec<(u16, f32)>,
    next: u16,
}

/// A position with its cards sorted out.
struct Survey<'a> {
    position: &'a Position<'a>,
    me: Seat,
    rival: Seat,
    /// What she expects each hand to count.
    totals: [f32; MOST_SEATS],
    /// Each card with its owner, the lowest first.
    cards: Vec<(Seat, &'a Piece)>,
}

impl Features {
    pub fn of(position: &Position) -> Self {
        let survey = Survey::of(position);
        let mut features = Self { inputs: Vec::with_capacity(192), next: 0 };
        features.table(&survey);
        features.hands(&survey);
        features.extremes(&survey);
        features.race(&survey);
        features.news(&survey);
        if position.view.full {
            features.sticking(&survey);
            debug_assert_eq!(usize::from(features.next), INPUTS);
        }
        features
    }

    fn table(&mut self, Survey { position, me, rival, .. }: &Survey) {
        let (view, seats) = (position.view, position.memory.hands.seats());
        let until = |seat: Seat| (seat + seats - view.turn - 1) % seats;
        self.put(1.0);
        self.one_of(MOST_SEATS - 1, Some(seats - 2));
        self.one_of(MOST_SEATS, Some(until(*me)));
        self.one_of(MOST_SEATS, Some(until(*rival)));
        self.one_of(3, position.caller.map(|caller| side(caller, *me, *rival)));
        self.one_of(MOST_SEATS, position.caller.map(until));
        self.one_of(6, Some(view.deck));
        self.on_scale(view.deck as f32, 0.0, 3.0, 17);
        let stock = position.memory.stock.as_chances();
        self.on_scale(stock.mean(), 4.0, 1.0, 5);
        stock.0.chunks(3).for_each(|few| self.put(4.0 * few.iter().sum::<f32>() - 1.0));
    }

    /// For each side, the cards by whether she knows them and whether they do.
    fn hands(&mut self, survey: &Survey) {
        let mut groups = [(0, Odds::default()); 12];
        for &(owner, piece) in &survey.cards {
            let (count, odds) = &mut groups[survey.group(owner, piece)];
            (*count, *odds) = (*count + 1, *odds + piece.chances);
        }
        for (count, odds) in groups {
            self.one_of(5, (count > 0).then(|| count.min(5) - 1));
            self.odds(Some(odds));
        }
    }

    /// The cards that the next swap or switch is likeliest to move.
    fn extremes(&mut self, survey: &Survey) {
        let (mine, theirs) = (|| survey.hand(survey.me), || survey.hand(survey.rival));
        let known = || mine().filter(|piece| piece.card.is_some());
        let by_repute = |a: &&Piece, b: &&Piece| survey.repute(a).total_cmp(&survey.repute(b));
        let others = survey.cards.iter().filter(|(owner, _)| *owner != survey.me);
        let extremes = [
            known().next_back(),
            known().nth_back(1),
            mine().min_by(by_repute),
            others.map(|(_, piece)| *piece).next(),
            theirs().rfind(|piece| piece.seen_by.include(survey.rival)),
        ];
        extremes.into_iter().for_each(|piece| self.odds(piece.map(|piece| piece.chances)));
        self.on_scale(mine().map(|piece| survey.repute(piece)).fold(6.0, f32::min), 0.0, 2.0, 4);
    }

    /// Who is ahead, as she sees it and as the rival may.
    fn race(&mut self, survey: &Survey) {
        let &Survey { me, rival, totals, .. } = survey;
        let sum = |seat, of: &dyn Fn(&Piece) -> f32| survey.hand(seat).map(of).sum::<f32>();
        let variance = |seat| sum(seat, &|piece| piece.variance);
        let ahead = |seat: Seat| {
            chance(totals[seat] - totals[me] - 0.5, (0.5 + variance(me) + variance(seat)).sqrt())
        };
        let repute = |seat| sum(seat, &|piece| survey.repute(piece));
        self.on_scale(totals[me], -2.0, 3.0, 12);
        self.on_scale(totals[rival], -2.0, 3.0, 12);
        self.on_scale(totals[rival] - totals[me], -20.0, 2.5, 17);
        self.on_scale(repute(me), 0.0, 3.0, 10);
        self.on_scale(repute(me) - repute(rival), -15.0, 2.5, 13);
        self.on_scale(variance(rival).sqrt(), 0.0, 2.0, 5);
        self.on_scale(ahead(rival), 0.0, 0.1, 11);
        self.put(4.0 * ahead(rival) - 2.0);
        let rest = (0..survey.position.memory.hands.seats()).filter(|&at| at != me && at != rival);
        self.on_scale(rest.map(ahead).product(), 0.0, 0.2, 6);
    }

    fn news(&mut self, survey: &Survey) {
        let peek = match &survey.position.awaits {
            Some(News::Peek { owner, piece, then_switch }) => {
                Some((survey.group(*owner, piece) + usize::from(*then_switch), piece.chances))
            }
            _ => None,
        };
        let (kind, chances) = peek.unzip();
        self.one_of(12, kind);
        self.odds(chances);
    }

    /// What may be stuck on the card that landed, and on those to come.
    fn sticking(&mut self, survey: &Survey) {
        let (position, unseen) = (survey.position, &survey.position.memory.unseen);
        self.put(f32::from(position.awaits == Some(News::Thrown)));
        self.odds(position.landed.map(Odds::sure_of));
        let mut groups = [[0.0; 4]; 12];
        let mut pairs = [0.0; 6];
        for &(owner, piece) in &survey.cards {
            let [now, to_come, worth, paired] = &mut groups[survey.group(owner, piece)];
            *now += position.matches(piece);
            let Some(card) = piece.card else { continue };
            let is_alike = |other: Card| other.rank() == card.rank();
            let left = unseen.iter().filter(|&&other| is_alike(other)).count() as f32 / 3.0;
            let own = survey.hand(survey.me).filter(|own| own.card.is_some_and(is_alike)).count();
            let has_pair = f32::from(own > usize::from(owner == survey.me));
            *to_come += left;
            *worth += left * piece.mean / AVERAGE;
            *paired += has_pair;
            pairs[survey.group(owner, piece) / 2] += has_pair * piece.mean / AVERAGE;
        }
        groups.as_flattened().iter().chain(&pairs).for_each(|&value| self.put(value));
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
    fn one_of(&mut self, count: usize, which: Option<usize>) {
        let which = which.filter(|&which| which < count);
        self.inputs.extend(which.map(|which| (self.next + which as u16, 1.0)));
        self.next += count as u16;
    }

    /// Shares 1 between the two nearest of `marks` inputs, which lie `step` apart.
    fn on_scale(&mut self, value: f32, lowest: f32, step: f32, marks: u16) {
        let place = ((value - lowest) / step).clamp(0.0, f32::from(marks - 1));
        let below = (place as u16).min(marks - 2);
        let above = place - f32::from(below);
        self.inputs.extend([(self.next + below, 1.0 - above), (self.next + below + 1, above)]);
        self.next += marks;
    }
}

impl<'a> Survey<'a> {
    fn of(position: &'a Position<'a>) -> Self {
        let me = position.memory.me;
        let mut cards: Vec<_> =
            position.pieces.iter().map(|(at, piece)| (at.seat, piece)).collect();
        cards.sort_by(|a, b| a.1.mean.total_cmp(&b.1.mean));
        let mut totals = [0.0; MOST_SEATS];
        cards.iter().for_each(|(owner, piece)| totals[*owner] += piece.mean);
        let others = (0..position.memory.hands.seats()).filter(|&seat| seat != me);
        let rival = others.min_by(|&a, &b| totals[a].total_cmp(&totals[b])).unwrap_or(me);
        Self { position, me, rival, totals, cards }
    }

    fn hand(&self, seat: Seat) -> impl DoubleEndedIterator<Item = &'a Piece> {
        self.cards.iter().filter(move |(owner, _)| *owner == seat).map(|(_, piece)| *piece)
    }

    /// One of 12: by side, by whether its owner has seen it (for her own, whether any other has),
    /// and last by whether she knows it.
    fn group(&self, owner: Seat, piece: &Piece) -> usize {
        let is_seen = match owner == self.me {
            true => piece.seen_by.include_any_but(owner),
            false => piece.seen_by.include(owner),
        };
        4 * side(owner, self.me, self.rival)
            + 2 * usize::from(is_seen)
            + usize::from(piece.card.is_some())
    }

    /// What the rival is likely to take a card for.
    fn repute(&self, piece: &Piece) -> f32 {
        if piece.seen_by.include(self.rival) { piece.mean } else { piece.discount * AVERAGE }
    }
}

fn side(seat: Seat, me: Seat, rival: Seat) -> usize {
    usize::from(seat != me) + usize::from(seat != me && seat != rival)
}
