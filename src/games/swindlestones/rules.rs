//! The rules: bid or call, until one seat is left with dice.

use serde::{Deserialize, Serialize};

use super::dice::{Bid, Hand};
use crate::engine::{Chance, Game, Illegal, Occupant, Outcome, Seat, Told, Viewer, Window};

/// The bot that makes the first bid of a game against people.
pub const OLD_MAN: &str = "classic";

#[derive(Clone, PartialEq, Debug)]
pub struct Swindlestones {
    round: u32,
    /// By seat. A seat that is out has an empty hand.
    pub(super) hands: Vec<Hand>,
    bids: Vec<PlacedBid>,
    /// `None` once the game is over.
    turn: Option<Seat>,
    last: Option<Reveal>,
    /// The seats that have lost all their dice, in that order.
    out: Vec<Seat>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Options {
    pub dice: u8,
    /// Dice that seat 0 has beyond those.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub extra_dice: Option<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Move {
    Bid(Bid),
    Call,
}

/// A bid, and who made it.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct PlacedBid {
    pub seat: Seat,
    #[serde(flatten)]
    pub bid: Bid,
}

/// How a round ended.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct Reveal {
    pub caller: Seat,
    pub called: PlacedBid,
    /// By seat, with the loser's die still there.
    pub hands: Vec<Hand>,
    pub loser: Seat,
    /// The round's, oldest first. Empty in a reveal that was stored without them.
    #[serde(default)]
    pub bids: Vec<PlacedBid>,
}

impl Reveal {
    /// How many dice showed the metal that was bid.
    pub fn found(&self) -> u8 {
        self.hands.iter().map(|hand| hand.count(self.called.bid.metal)).sum()
    }

    pub fn was_true(&self) -> bool {
        self.loser == self.caller
    }

    /// The dice that the loser keeps.
    pub fn left(&self) -> u8 {
        self.hands[self.loser].size() - 1
    }
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct View {
    /// From 1.
    pub round: u32,
    /// The viewer's own: none for a watcher or a seat that is out.
    pub dice: Hand,
    /// Dice by seat.
    pub counts: Vec<u8>,
    /// This round's, oldest first.
    pub bids: Vec<PlacedBid>,
    /// `None` once the game is over.
    pub turn: Option<Seat>,
    /// How the latest finished round ended.
    pub last: Option<Reveal>,
}

impl View {
    pub fn in_play(&self) -> u8 {
        self.counts.iter().sum()
    }

    /// How many seats have dice.
    pub fn players(&self) -> usize {
        self.counts.iter().filter(|&&dice| dice > 0).count()
    }

    /// The dice that the viewer cannot see.
    pub fn hidden(&self) -> u8 {
        self.in_play() - self.dice.size()
    }

    /// The bid to beat.
    pub fn standing(&self) -> Option<Bid> {
        self.bids.last().map(|placed| placed.bid)
    }
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    /// A round begins.
    Roll {
        round: u32,
        counts: Vec<u8>,
        opener: Seat,
    },
    /// What a seat rolled, told to it alone.
    Hand {
        seat: Seat,
        dice: Hand,
    },
    Bid(PlacedBid),
    Call {
        seat: Seat,
        called: PlacedBid,
    },
    Reveal(Reveal),
    /// The loser of a round gives up a die.
    Loss {
        seat: Seat,
        left: u8,
    },
}

/// How each finished round ended, oldest first.
pub fn reveals(events: &[Event]) -> impl Iterator<Item = &Reveal> {
    events.iter().filter_map(|event| match event {
        Event::Reveal(reveal) => Some(reveal),
        _ => None,
    })
}

impl Game for Swindlestones {
    type Options = Options;
    type Move = Move;
    type View = View;
    type Event = Event;
    type Resources = ();

    fn start(
        options: &Options,
        occupants: &[Occupant],
        chance: &mut Chance,
    ) -> (Self, Vec<Told<Event>>) {
        let old_man =
            occupants.iter().position(|occupant| *occupant == Occupant::Bot(OLD_MAN.into()));
        let opener = old_man.filter(|_| occupants.contains(&Occupant::Person)).unwrap_or(0);
        let mut game =
            Self { round: 0, hands: vec![], bids: vec![], turn: None, last: None, out: vec![] };
        let mut counts = vec![options.dice; occupants.len()];
        counts[0] += options.extra_dice.unwrap_or(0);
        let told = game.roll(counts, opener, chance);
        (game, told)
    }

    fn window(&self) -> Option<Window> {
        self.turn.map(Window::Turn)
    }

    fn moves(&self, seat: Seat) -> Vec<Move> {
        if self.turn != Some(seat) {
            return Vec::new();
        }
        let raises = Bid::raises(self.standing(), self.in_play()).map(Move::Bid);
        raises.chain(self.standing().map(|_| Move::Call)).collect()
    }

    fn apply(
        &mut self,
        seat: Seat,
        mv: Move,
        chance: &mut Chance,
    ) -> Result<Vec<Told<Event>>, Illegal> {
        match mv {
            _ if self.turn != Some(seat) => Err(Illegal::out_of_turn()),
            Move::Bid(bid) => self.bid(PlacedBid { seat, bid }),
            Move::Call => self.call(seat, chance),
        }
    }

    fn view(&self, viewer: Viewer) -> View {
        View {
            round: self.round,
            dice: viewer.seat().and_then(|seat| self.hands.get(seat)).cloned().unwrap_or_default(),
            counts: self.counts(),
            bids: self.bids.clone(),
            turn: self.turn,
            last: self.last.clone(),
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        let outlasted = |seat| self.out.iter().take_while(|&&out| out != seat).count();
        self.turn.is_none().then(|| Outcome::ranked((0..self.hands.len()).map(outlasted)))
    }

    #[cfg(test)]
    fn reshuffle(&mut self, viewer: Viewer, chance: &mut Chance) {
        for (seat, hand) in self.hands.iter_mut().enumerate() {
            if viewer != Viewer::Seat(seat) {
                *hand = Hand::roll(hand.size(), chance);
            }
        }
    }
}

impl Swindlestones {
    fn roll(&mut self, counts: Vec<u8>, opener: Seat, chance: &mut Chance) -> Vec<Told<Event>> {
        self.round += 1;
        self.hands = counts.iter().map(|&dice| Hand::roll(dice, chance)).collect();
        self.bids.clear();
        self.turn = Some(opener);
        let roll = Told::all(Event::Roll { round: self.round, counts, opener });
        let hands = self.hands.iter().enumerate().filter(|(_, hand)| hand.size() > 0);
        let hands =
            hands.map(|(seat, hand)| Told::only(seat, Event::Hand { seat, dice: hand.clone() }));
        std::iter::once(roll).chain(hands).collect()
    }

    fn bid(&mut self, placed: PlacedBid) -> Result<Vec<Told<Event>>, Illegal> {
        if !self.moves(placed.seat).contains(&Move::Bid(placed.bid)) {
            return Err(self.refuse(placed.bid));
        }
        self.bids.push(placed);
        self.turn = Some(first_with_dice(&self.counts(), placed.seat + 1));
        Ok(vec![Told::all(Event::Bid(placed))])
    }

    fn refuse(&self, bid: Bid) -> Illegal {
        let (standing, in_play) = (self.standing(), self.in_play());
        let why = match standing {
            _ if bid.count > in_play => format!("Only {in_play} dice are in play."),
            Some(standing) => format!("{bid} does not beat {standing}."),
            None => "A bid is for at least one die.".into(),
        };
        Illegal(match (Bid::raises(standing, in_play).next(), standing) {
            (Some(least), Some(_)) => format!("{why} Bid {least} or higher, or call."),
            (Some(least), None) => format!("{why} Bid {least} or higher."),
            (None, _) => format!("{why} No bid is left, so call."),
        })
    }

    fn call(&mut self, caller: Seat, chance: &mut Chance) -> Result<Vec<Told<Event>>, Illegal> {
        let Some(&called) = self.bids.last() else {
            return Err(Illegal::new("There is no bid to call yet. Open with one: bid 1 gold."));
        };
        let (hands, bids) = (self.hands.clone(), self.bids.clone());
        let mut reveal = Reveal { caller, called, hands, loser: caller, bids };
        if reveal.found() < called.bid.count {
            reveal.loser = called.seat;
        }
        let mut told = vec![
            Told::all(Event::Call { seat: caller, called }),
            Told::all(Event::Reveal(reveal.clone())),
            Told::all(Event::Loss { seat: reveal.loser, left: reveal.left() }),
        ];
        let mut counts = self.counts();
        counts[reveal.loser] -= 1;
        if counts[reveal.loser] == 0 {
            self.out.push(reveal.loser);
        }
        if counts.iter().filter(|&&dice| dice > 0).count() > 1 {
            let opener = first_with_dice(&counts, reveal.loser);
            told.extend(self.roll(counts, opener, chance));
        } else {
            self.hands[reveal.loser] = Hand::default();
            self.turn = None;
        }
        self.last = Some(reveal);
        Ok(told)
    }

    fn counts(&self) -> Vec<u8> {
        self.hands.iter().map(Hand::size).collect()
    }

    fn in_play(&self) -> u8 {
        self.hands.iter().map(Hand::size).sum()
    }

    fn standing(&self) -> Option<Bid> {
        self.bids.last().map(|placed| placed.bid)
    }
}

/// The first seat that has dice, going round the table from `from` itself.
fn first_with_dice(counts: &[u8], from: Seat) -> Seat {
    let mut round = (from..from + counts.len()).map(|seat| seat % counts.len());
    round.find(|&seat| counts[seat] > 0).expect("a game in progress has dice")
}
