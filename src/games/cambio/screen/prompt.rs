//! The panel beside the pile: the question of the moment, or a word on what is being shown.

use ratatui::layout::Rect;
use ratatui::style::Stylize;

use super::cards::Face;
use super::picker::{Choice, Picker, Step};
use super::shown::ShownCards;
use crate::engine::{Seat, Words, percent, sentence};
use crate::games::cambio::card::{Card, Power};
use crate::games::cambio::hands::at;
use crate::games::cambio::rules::Cambio;
use crate::games::cambio::tally::is_lowest;
use crate::games::cambio::view::{Event, Move, Phase, Rating, Thoughts};
use crate::games::cambio::words::phrases::{card_at, does};
use crate::term::layout::split_rows;
use crate::term::palette::{CREAM, DIM, EMBER, GOLD, TEXT};
use crate::term::text::Columns;
use crate::term::{Canvas, Context, text, widgets};

const POINTS: &str = "Lowest total wins. Ace 1; J, Q and black K 10; red K -1.";

pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    context: &Context<Cambio>,
    shown: &ShownCards,
    picker: &Picker,
) {
    let narrow = area.width < 36;
    let (title, words, lit) = match context.showing.as_ref().map(|showing| showing.event) {
        Some(Event::Thoughts(thoughts)) => return ratings(canvas, area, context, thoughts),
        Some(event) => remark(event, context, shown, narrow),
        None if context.may_act() => {
            let tapped = picker.tapped(context).and_then(|choice| picker.move_for(choice, context));
            let (title, words) = match tapped {
                Some(mv) => confirmation(mv, context),
                None => question(context, picker.step, narrow),
            };
            (title, words, true)
        }
        None if context.view.phase == Phase::Stick => {
            ("Sticking".into(), "Answers are sealed until the time is up.".into(), false)
        }
        None if shown.counted && shown.tally.is_some() => {
            ("Final scores".into(), scores(context, shown), false)
        }
        None if shown.counted => ("The count".into(), sums(context, shown, narrow), false),
        None if shown.caller.is_some() => ("Last turns".into(), POINTS.into(), false),
        None => at_leisure(context, shown),
    };
    let title = match context.clock {
        Some((left, _)) => format!("{title} {left}s"),
        None => title,
    };
    let inside = frame(canvas, area, &title, lit);
    let mut buttons = picker.choices(context);
    buttons.retain(|choice| !matches!(choice, Choice::Card(_)));
    let (above, below) =
        split_rows(inside, inside.height.saturating_sub(u16::from(!buttons.is_empty())));
    canvas.paragraph(above, &words, if lit { CREAM } else { DIM });
    let mut x = below.x;
    for choice in buttons {
        let label = sentence(&picker.does(choice, context));
        let button = widgets::button(&label, picker.cursor(context) == Some(choice), true);
        let area = Rect { x, width: button.columns(), ..below };
        x = canvas.left(area, button) + 1;
        picker.declare(canvas, area, label, choice, context);
    }
}

/// What is worth knowing while nothing is asked.
fn at_leisure(context: &Context<Cambio>, shown: &ShownCards) -> (String, String, bool) {
    match &shown.tally {
        Some(tally) => {
            (format!("Scores, up to {}", tally.rules.limit), scores(context, shown), false)
        }
        None => ("Points".into(), POINTS.into(), false),
    }
}

/// `Captain 40`, and just after a deal `Captain +12 = 52`.
fn scores(context: &Context<Cambio>, shown: &ShownCards) -> String {
    let Some(tally) = &shown.tally else { return String::new() };
    let score = |seat: Seat| {
        let (name, score) = (context.names.label(seat), tally.scores[seat]);
        match shown.added.get(seat) {
            Some(added) => format!("{name} {added:+} = {score}"),
            None => format!("{name} {score}"),
        }
    };
    let between = if tally.scores.len() <= 3 { "\n" } else { ", " };
    Vec::from_iter(viewer_first(context).map(score)).join(between)
}

fn viewer_first(context: &Context<Cambio>) -> impl Iterator<Item = Seat> + use<> {
    let (seats, first) = (context.view.hands.len(), context.me().unwrap_or_default());
    (0..seats).map(move |later| (first + later) % seats)
}

/// A narrow prompt has no room for a border.
fn frame(canvas: &mut Canvas, area: Rect, title: &str, lit: bool) -> Rect {
    if area.width >= 36 {
        return widgets::panel(canvas, area, title, lit);
    }
    canvas.left(area, text::shorten(title, area.width).fg(if lit { EMBER } else { DIM }).bold());
    split_rows(area, 1).1
}

fn question(context: &Context<Cambio>, step: Step, narrow: bool) -> (String, String) {
    let view = context.view;
    let turn = if view.caller.is_some() { "Your last turn" } else { "Your turn" };
    let (title, words) = match (view.phase, step) {
        (_, Step::Calling) if let Some(tally) = &view.tally => {
            let penalty = tally.rules.penalty;
            (
                "Call Cambio?",
                format!("Lowest after the last turns, you score 0. Else {penalty} more."),
            )
        }
        (_, Step::Calling) if view.full => {
            ("Call Cambio?", "The others get one more turn. You lose a tie.".into())
        }
        (_, Step::Calling) => ("Call Cambio?", "The game ends now, and you lose a tie.".into()),
        (_, Step::Switching(own)) => {
            ("Switch", format!("Pick the card to take for your card {own}."))
        }
        (Phase::Power { power: Power::Switch }, _) => {
            ("Switch", "Pick a card of yours to give away, unseen.".into())
        }
        (Phase::Power { power }, _) => ("Peek", format!("You may {}.", does(power))),
        (Phase::Stick, _) => {
            let rank = view.pile.map(Card::a_rank).unwrap_or_default();
            ("Stick?", format!("Know where {rank} lies? A wrong card costs a penalty."))
        }
        (Phase::Give { gap, .. }, _) => {
            ("Give", format!("Pick a card of yours to give {}.", context.names.who(gap.seat)))
        }
        (Phase::Choose, _) => match view.pile.map(Card::points) {
            Some(top) => (turn, format!("Draw, or pick a card of yours to take the pile's {top}.")),
            None => (turn, "Draw a card from the deck.".into()),
        },
        (Phase::Drawn | Phase::Over, _) => {
            let (points, power) =
                view.drawn.map_or((0, None), |card| (card.points(), card.power()));
            let words = match power {
                Some(power) if narrow => format!("Counts {points}. Discard to {}.", does(power)),
                Some(power) => {
                    format!("It counts {points}. Swap it in, or discard it to {}.", does(power))
                }
                None => format!("It counts {points}. Swap it for a card of yours, or discard it."),
            };
            (turn, words)
        }
    };
    (title.into(), words)
}

/// What a second tap will do.
fn confirmation(mv: Move, context: &Context<Cambio>) -> (String, String) {
    let card = |slot| card_at(slot, context.names);
    let own = |position| card(at(context.me().unwrap_or_default(), position));
    let what = match mv {
        Move::Draw => "Draw a card".into(),
        Move::Take(position) => format!("Take the pile's card for {}", own(position)),
        Move::Discard => "Discard it".into(),
        Move::Swap(position) => format!("Swap it for {}", own(position)),
        Move::Cambio => "Call Cambio".into(),
        Move::Peek(slot) => format!("Peek at {}", card(slot)),
        Move::Switch(position, other) => format!("Take {} for {}", card(other), own(position)),
        Move::Skip => "Leave the power unused".into(),
        Move::Stick(slot) => format!("Stick {}", card(slot)),
        Move::Give(position) => format!("Give {}", own(position)),
    };
    ("Tap again".into(), format!("{what}?"))
}

fn remark(
    event: &Event,
    context: &Context<Cambio>,
    shown: &ShownCards,
    narrow: bool,
) -> (String, String, bool) {
    let (title, words, lit) = match event {
        Event::Seen { .. } if context.view.remember => {
            ("Look", "What you see stays face up for you.".into(), true)
        }
        Event::Seen { first: true, .. } => (
            "Remember these",
            "You see them only this once. A key or a tap turns them down.".into(),
            true,
        ),
        Event::Seen { card, .. } => (
            "Remember it",
            format!("It counts {}. A key or a tap turns it down.", card.points()),
            true,
        ),
        Event::Cambio { last_turns: true, .. } => {
            ("Cambio!", "The others have one more turn.".into(), true)
        }
        Event::Cambio { .. } => ("Cambio!", "Cards on the table.".into(), true),
        Event::Miss { .. } => ("Wrong card", "It goes back, and costs a penalty.".into(), true),
        Event::Reveal { totals, caller, .. } if !shown.added.is_empty() => {
            let title = match caller.map(|caller| is_lowest(totals, caller)) {
                Some(true) => "The call stands",
                Some(false) => "The call fails",
                None => "Scores",
            };
            (title, scores(context, shown), true)
        }
        Event::Reveal { .. } => ("The count", sums(context, shown, narrow), true),
        // The line beneath a narrow board is too short for the longer sentences.
        _ if narrow => ("", Cambio::tell(event, context.names), true),
        _ => return at_leisure(context, shown),
    };
    (title.into(), words, lit)
}

/// `You: 3 + 1 + 10 - 1 = 13`, over the cards that are up so far, for the viewer and those after.
fn sums(context: &Context<Cambio>, shown: &ShownCards, only_first: bool) -> String {
    let line = |seat| {
        let up = shown.hands.of(seat).filter_map(|(_, face)| match face {
            Face::Up(card) => Some(card.points()),
            _ => None,
        });
        let head_start = Some(context.view.head_start(seat)).filter(|&points| points != 0);
        let points: Vec<i32> = up.chain(head_start).collect();
        let terms = points.iter().map(i32::to_string).collect::<Vec<String>>().join(" + ");
        let terms =
            if points.len() > 1 { terms.replace("+ -", "- ") + " = " } else { String::new() };
        format!("{}: {terms}{}", context.names.label(seat), points.iter().sum::<i32>())
    };
    let seats = viewer_first(context).take(if only_first { 1 } else { usize::MAX });
    Vec::from_iter(seats.map(line)).join("\n")
}

/// A bot's moves, the best first, in as many columns as fit.
fn ratings(canvas: &mut Canvas, area: Rect, context: &Context<Cambio>, thoughts: &Thoughts) {
    let inside = frame(canvas, area, &context.names.does(thoughts.seat, "think"), true);
    let names = context.names.seen_from(Some(thoughts.seat));
    let line = |rating: &Rating| match (Cambio::spell(&rating.mv, &names), rating.win) {
        (mv, Some(win)) => format!("{:>3} {mv}", percent(win.clamp(0.01, 0.99).into())),
        (mv, None) => format!("{mv}, by rule of thumb"),
    };
    let lines = Vec::from_iter(thoughts.ratings.iter().map(line));
    let width =
        (2 + lines.iter().map(|line| text::width(line)).max().unwrap_or(0)).min(inside.width);
    let mut rest = (0..).zip(&lines).peekable();
    for index in 0..inside.width / width.max(1) {
        let mut column = Rect { x: inside.x + index * width, width, ..inside };
        while let Some((rank, line)) =
            rest.next_if(|(_, line)| text::wrap(line, width).len() <= column.height.into())
        {
            let rows = canvas.paragraph(column, line, if rank == 0 { GOLD } else { TEXT });
            column = split_rows(column, rows).1;
        }
    }
}
