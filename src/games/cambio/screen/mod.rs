//! Cambio on a screen: the hands above the table's edge; the deck, the pile and the question below.

mod cards;
mod layout;
mod picker;
mod pictures;
mod prompt;
mod shown;
mod tabletop;
#[cfg(test)]
mod tests;

use std::iter::repeat_n;

use ratatui::layout::Rect;

use self::layout::Layout;
use self::picker::{Action, Picker};
use self::shown::{MOVING_BEATS, ShownCards};
use super::hands::FIRST_LOOK;
use super::rules::Cambio;
use super::view::Event;
use crate::engine::Seat;
use crate::term::palette::{PANEL, WOOD};
use crate::term::{Beat, Bindings, Canvas, Context, Intent, Screen, widgets};

#[derive(Default)]
pub struct CambioScreen(Picker);

impl Screen for CambioScreen {
    type Game = Cambio;
    type Action = Action;

    fn beats(event: &Event, me: Option<Seat>) -> Vec<Beat> {
        let movement = |marked: u64, frame: u64, landed: u64| {
            [marked].into_iter().chain([frame; MOVING_BEATS]).chain([landed]).collect()
        };
        // One's own move keeps up with the keys. Another's is slow enough to be remembered.
        let millis: Vec<u64> = match *event {
            Event::Seen { first: true, position, .. } if position == FIRST_LOOK[0] => vec![],
            Event::Seen { .. } | Event::Thoughts(_) => return vec![Beat::Hold],
            Event::Draw { .. } => movement(30, 30, 30),
            Event::Peek { seat, .. } | Event::Skip { seat } if me == Some(seat) => vec![],
            Event::Discard { seat, .. } if me == Some(seat) => movement(30, 30, 250),
            Event::Discard { .. } => movement(200, 40, 800),
            Event::Take { seat, .. }
            | Event::Swap { seat, .. }
            | Event::Switch { seat, .. }
            | Event::Give { seat, .. }
                if me == Some(seat) =>
            {
                movement(100, 60, 600)
            }
            Event::Swap { .. } | Event::Stick { .. } | Event::Penalty { .. } => {
                movement(600, 70, 800)
            }
            Event::Take { .. } => movement(700, 110, 800),
            Event::Switch { .. } | Event::Give { .. } => movement(1000, 110, 1000),
            Event::Attempt { .. } => vec![300],
            Event::Skip { .. } | Event::Deal { .. } => vec![700],
            Event::Refill { .. }
            | Event::Peek { .. }
            | Event::Cambio { .. }
            | Event::Late { .. } => vec![1500],
            Event::Miss { .. } => vec![2000],
            Event::Reveal { ref hands, .. } => {
                let cards = hands.iter().map(Vec::len).max().unwrap_or(1);
                repeat_n(3200 / cards as u64, cards).chain([1200]).collect()
            }
        };
        // The scores of a match stay up until they are read, since the next deal follows.
        let scores = matches!(event, Event::Reveal { scored: Some(_), .. }).then_some(Beat::Hold);
        millis.into_iter().map(Beat::millis).chain(scores).collect()
    }

    fn subtitle(context: &Context<Cambio>) -> String {
        let deal = ShownCards::of(context).tally.map(|tally| format!("deal {}", tally.deal));
        let rules = context.view.full.then(|| "full rules".into());
        Vec::from_iter(deal.into_iter().chain(rules)).join(", ")
    }

    fn draw(&self, context: &Context<Cambio>, area: Rect, canvas: &mut Canvas) {
        let shown = ShownCards::of(context);
        // A penalty on its way needs its place, and a deal that is being counted keeps its own.
        let hands = context.view.hands.iter().zip(&shown.hands.0);
        let lengths = Vec::from_iter(hands.map(|(after, now)| after.len().max(now.len())));
        let layout = Layout::of(area, &lengths, context.me().unwrap_or_default());
        if !layout.portrait.is_empty() {
            widgets::portrait(canvas, layout.portrait, context, portrait_seat(context, &shown));
        }
        widgets::speech(canvas, layout.speech, context);
        canvas.fill(layout.tray.area, PANEL);
        canvas.repeat(Rect { height: 1, ..layout.tray.area }, '▀', WOOD);
        tabletop::hands(canvas, &layout, context, &shown, &self.0);
        tabletop::piles(canvas, &layout, context, &shown, &self.0);
        prompt::draw(canvas, layout.tray.prompt, context, &shown, &self.0);
        tabletop::moving_cards(canvas, &layout, &shown);
    }

    fn keys(&self, context: &Context<Cambio>) -> Bindings<Action> {
        self.0.keys(context)
    }

    fn act(&mut self, action: Action, context: &Context<Cambio>) -> Intent<Cambio> {
        self.0.act(action, context)
    }
}

/// Whose portrait is up: the speaker's, or else that of the last other seat to have the turn.
fn portrait_seat(context: &Context<Cambio>, shown: &ShownCards) -> Seat {
    let seats = shown.hands.seats();
    match (context.speech, shown.turn.unwrap_or(context.view.turn)) {
        (Some(speech), _) => speech.seat,
        (None, turn) if context.me() == Some(turn) => (turn + seats - 1) % seats,
        (None, turn) => turn,
    }
}
