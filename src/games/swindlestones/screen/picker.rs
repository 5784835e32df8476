//! Choosing a move. The cursor only ever rests on one of the listed moves, so it is always legal.

use crate::games::swindlestones::dice::{Bid, Metal};
use crate::games::swindlestones::rules::{Move, Swindlestones};
use crate::term::{Bindings, Intent, Key};

#[derive(Clone, Copy)]
pub enum Action {
    More,
    Fewer,
    Left,
    Right,
    Count(u8),
    Column(Column),
    Confirm,
    Call,
    /// Opens the line for typing a bid, with this digit in it.
    Type(usize),
}

/// What Left and Right go through.
#[derive(Clone, Copy, PartialEq)]
pub enum Column {
    Metal(Metal),
    Call,
}

impl Column {
    pub fn all() -> impl Iterator<Item = Self> {
        Metal::ALL.map(Column::Metal).into_iter().chain([Column::Call])
    }

    pub fn of(mv: Move) -> Self {
        match mv {
            Move::Bid(bid) => Column::Metal(bid.metal),
            Move::Call => Column::Call,
        }
    }

    pub fn has_one_of(self, moves: &[Move]) -> bool {
        moves.iter().any(|&mv| Column::of(mv) == self)
    }
}

/// What the traveler has asked for. Untouched, it points at the lowest bid.
#[derive(Default)]
pub struct Picker {
    /// The least count that is wanted. A metal that needs a higher one is offered with that.
    pub count: u8,
    column: Option<Column>,
}

impl Picker {
    /// The lowest listed move in the column, with at least the count.
    pub fn chosen(&self, moves: &[Move]) -> Option<Move> {
        moves.iter().copied().find(|&mv| {
            let enough = !matches!(mv, Move::Bid(bid) if bid.count < self.count);
            enough && self.column.is_none_or(|column| column == Column::of(mv))
        })
    }

    pub fn is_touched(&self) -> bool {
        self.column.is_some()
    }

    /// The call is on `L`, since whoever presses `C` may well mean copper.
    pub fn keys(&self, moves: &[Move]) -> Bindings<Action> {
        let Some(chosen) = self.chosen(moves) else { return Bindings::default() };
        let arrows = [
            (Key::Up, Action::More),
            (Key::Down, Action::Fewer),
            (Key::Left, Action::Left),
            (Key::Right, Action::Right),
        ];
        let may_bid = moves.iter().any(|mv| *mv != Move::Call);
        Bindings::default()
            .when(may_bid, |keys| keys.group("Arrows", "pick", arrows))
            .key(Key::Enter, "play", Action::Confirm)
            .button(label(chosen))
            .when(!self.is_touched(), Bindings::twice)
            .when(moves.contains(&Move::Call), |keys| {
                let keys = keys.letter('l', "call", Action::Call).twice();
                keys.when(chosen == Move::Call, Bindings::no_button)
            })
            .when(may_bid, |keys| keys.digits(9, "type", Action::Type))
    }

    pub fn act(&mut self, action: Action, moves: &[Move]) -> Intent<Swindlestones> {
        let Some(chosen) = self.chosen(moves) else { return Intent::Nothing };
        let open = Vec::from_iter(Column::all().filter(|column| column.has_one_of(moves)));
        let at = open.iter().position(|&column| column == Column::of(chosen)).unwrap_or(0);
        self.column = Some(Column::of(chosen));
        match (action, chosen) {
            (Action::Confirm, _) => return Intent::Move(chosen),
            (Action::Call, _) => return Intent::Move(Move::Call),
            (Action::Type(digit), _) => {
                let (label, prefix) = ("Your bid".into(), "bid ".into());
                return Intent::Type { label, prefix, text: digit.to_string() };
            }
            (Action::Left, _) => self.column = Some(open[(at + open.len() - 1) % open.len()]),
            (Action::Right, _) => self.column = Some(open[(at + 1) % open.len()]),
            (Action::Column(column), _) if open.contains(&column) => self.column = Some(column),
            (Action::Count(count), _) => self.pick_count(count, moves),
            (Action::More, Move::Bid(bid)) => self.pick_count(bid.count + 1, moves),
            (Action::Fewer, Move::Bid(bid)) => self.count = bid.count - 1,
            (Action::More | Action::Fewer | Action::Column(_), _) => {}
        }
        Intent::Nothing
    }

    /// Keeps the metal if it can be bid at this count, and otherwise takes the lowest that can.
    fn pick_count(&mut self, count: u8, moves: &[Move]) {
        let bids = Metal::ALL.map(|metal| Move::Bid(Bid { count, metal }));
        let columns = bids.into_iter().filter(|mv| moves.contains(mv)).map(Column::of);
        if let Some(column) = columns.min_by_key(|&column| Some(column) != self.column) {
            *self = Self { count, column: Some(column) };
        }
    }
}

/// The words on the button that makes this move.
pub fn label(mv: Move) -> String {
    match mv {
        Move::Bid(bid) => format!("Bid {bid}"),
        Move::Call => "Call liar".into(),
    }
}
