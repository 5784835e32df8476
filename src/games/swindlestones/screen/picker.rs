//! Choosing a move. The cursor only ever rests on one of the listed moves, so it is always legal.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::{bids, figures};
use crate::games::swindlestones::dice::{Bid, Metal};
use crate::games::swindlestones::rules::{Move, Swindlestones};
use crate::term::palette::{BAD, DIM, EMBER, FAINT, NIGHT, PARCHMENT};
use crate::term::{Bindings, Canvas, Intent, Key, widgets};

#[derive(Clone, Copy)]
pub enum Action {
    More,
    Fewer,
    Left,
    Right,
    Confirm,
    Call,
    Type(usize),
}

/// The call is on `L`, since whoever presses `C` may well mean copper.
pub fn keys(moves: &[Move]) -> Bindings<Action> {
    let arrows = [
        (Key::Up, Action::More),
        (Key::Down, Action::Fewer),
        (Key::Left, Action::Left),
        (Key::Right, Action::Right),
    ];
    let may_bid = moves.iter().any(|mv| *mv != Move::Call);
    Bindings::default()
        .when(may_bid, |keys| keys.group("Arrows", "pick", arrows))
        .when(!moves.is_empty(), |keys| keys.key(Key::Enter, "play", Action::Confirm))
        .when(moves.contains(&Move::Call), |keys| keys.letter('l', "call liar", Action::Call))
        .when(may_bid, |keys| keys.digits(9, "type", Action::Type))
}

/// What Left and Right go through.
#[derive(Clone, Copy, PartialEq)]
enum Column {
    Metal(Metal),
    Call,
}

impl Column {
    fn of(mv: Move) -> Self {
        match mv {
            Move::Bid(bid) => Column::Metal(bid.metal),
            Move::Call => Column::Call,
        }
    }

    /// Those that have a legal move, from left to right.
    fn open(moves: &[Move]) -> Vec<Self> {
        let all = Metal::ALL.map(Column::Metal).into_iter().chain([Column::Call]);
        all.filter(|&column| moves.iter().any(|&mv| Column::of(mv) == column)).collect()
    }
}

/// What the traveler has asked for. Untouched, it points at the lowest bid.
#[derive(Default)]
pub struct Picker {
    /// A metal that needs a higher count gets it, and gives it back when the cursor moves on.
    count: u8,
    column: Option<Column>,
}

impl Picker {
    /// The lowest listed move that meets the wish.
    fn chosen(&self, moves: &[Move]) -> Option<Move> {
        moves.iter().copied().find(|&mv| {
            let enough = !matches!(mv, Move::Bid(bid) if bid.count < self.count);
            enough && self.column.is_none_or(|column| column == Column::of(mv))
        })
    }

    pub fn act(&mut self, action: Action, moves: &[Move]) -> Intent<Swindlestones> {
        let Some(chosen) = self.chosen(moves) else { return Intent::Nothing };
        let open = Column::open(moves);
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
            (Action::More, Move::Bid(bid)) if offers(moves, bid, 1) => self.count = bid.count + 1,
            (Action::Fewer, Move::Bid(bid)) => self.count = bid.count - 1,
            (Action::More | Action::Fewer, _) => {}
        }
        Intent::Nothing
    }

    /// Nothing here shifts sideways as the cursor moves, so a key repaints only a few cells.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, moves: &[Move]) {
        let Some(chosen) = self.chosen(moves) else { return };
        let inside = widgets::panel(canvas, area, "Your move", true);
        let airy = u16::from(inside.height >= 5);
        canvas.put(inside.x, inside.y + airy, count_row(chosen, moves));
        canvas.put(inside.x, inside.y + 1 + 2 * airy, metal_row(chosen, moves));
        let effect = match chosen {
            Move::Bid(bid) => " bids ".fg(PARCHMENT) + bids::span(bid).bold(),
            Move::Call => " calls ".fg(PARCHMENT) + "liar".fg(BAD).bold(),
        };
        let y = area.bottom().saturating_sub(1);
        let x = canvas.put(inside.x, y, " Enter".fg(EMBER).bold());
        canvas.put(x, y, effect + Span::raw(" "));
    }
}

/// Whether `bid` would be legal with so many more dice.
fn offers(moves: &[Move], bid: Bid, more: i8) -> bool {
    moves.contains(&Move::Bid(Bid { count: bid.count.saturating_add_signed(more), ..bid }))
}

fn count_row(chosen: Move, moves: &[Move]) -> Line<'static> {
    let label = "count  ".fg(DIM);
    let Move::Bid(bid) = chosen else { return label.into() };
    let arrow = |symbol: &'static str, more| {
        symbol.fg(if offers(moves, bid, more) { EMBER } else { FAINT })
    };
    let count = format!("{:^6}", bid.count).fg(NIGHT).bg(PARCHMENT).bold();
    label + arrow("▼ ", -1) + count + arrow(" ▲", 1)
}

fn metal_row(chosen: Move, moves: &[Move]) -> Line<'static> {
    let (open, at) = (Column::open(moves), Column::of(chosen));
    let metals = Metal::ALL.map(|metal| -> Span {
        let (letter, ink) = (figures::letter(metal), figures::colour(metal));
        match Column::Metal(metal) {
            column if column == at => format!("[{letter}]").fg(NIGHT).bg(ink).bold(),
            column if open.contains(&column) => format!(" {letter} ").fg(ink),
            _ => " · ".fg(FAINT),
        }
    });
    let mut row = Line::from("metal ".fg(DIM));
    row.extend(metals);
    row + Span::raw("  ")
        + widgets::button("Call", at == Column::Call, open.contains(&Column::Call))
}
