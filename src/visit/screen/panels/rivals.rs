//! The way up in every game, with the face of whoever is next.

use ratatui::style::Stylize;
use ratatui::text::Line;

use super::menu::back_row;
use super::pictured;
use crate::engine::Mood;
use crate::erased::GameEntry;
use crate::term::palette::{DIM, GOLD};
use crate::term::{Bindings, Canvas};
use crate::visit::command::{GameChoice, Lineup};
use crate::visit::screen::action::{Action, Change, Panel};
use crate::visit::screen::keys;
use crate::visit::screen::known::Known;
use crate::visit::screen::layer::{Context, Heading, Layer};
use crate::visit::screen::list::{List, Row};
use crate::visit::way_up::{Rival, WayUp};

#[derive(Default)]
pub struct Rivals {
    cursor: usize,
}

impl Rivals {
    fn list(&self, known: &Known) -> List {
        let rows = known.games.iter().map(|game| row(game, &WayUp::of(game, &known.me.victories)));
        List::new(rows.chain([back_row()]).collect(), self.cursor)
    }
}

fn row(game: &'static GameEntry, way: &WayUp) -> Row {
    let row = match way.next() {
        Some(next) => {
            let bots = vec![next.bot.name; game.usual_bots.len()];
            Row::new(game.title, "play", Action::Play(Lineup { game: GameChoice::of(game), bots }))
        }
        None => Row::new(game.title, "higher stakes", Action::Open(Panel::Stakes(game))),
    };
    let all = Vec::from_iter(way.0.iter().map(Rival::name)).join(", ");
    let about =
        format!("{} The way: {all}. Wins count if rated, and without a hint.", way.what_is_next());
    row.styled_detail(marks(way)).about(about).two_taps()
}

/// A mark for each win that is needed, in a group for each rival: `* *- ---`.
fn marks(way: &WayUp) -> Line<'static> {
    let group = |rival: &Rival| {
        let won = rival.wins.min(rival.needed) as usize;
        ["*".repeat(won).fg(GOLD).bold(), ("-".repeat(rival.needed as usize - won) + " ").fg(DIM)]
    };
    way.0.iter().flat_map(group).collect()
}

impl Layer for Rivals {
    fn bindings(&self, context: &Context) -> Bindings<Action> {
        self.list(context.known).bindings().then(keys::back())
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) -> Heading {
        let known = context.known;
        let face = known.games.get(self.cursor).and_then(|game| {
            let way = WayUp::of(game, &known.me.victories);
            let (rival, mood) = match way.next() {
                Some(next) => (next, Mood::Calm),
                None => (way.0.last()?, Mood::Sulking),
            };
            Some(rival.bot.cast[0].face(mood))
        });
        pictured::draw(canvas, context, &self.list(known), face);
        Heading::new("The way up", "")
    }

    fn change(&mut self, change: Change) {
        if let Change::Point(row) = change {
            self.cursor = row;
        }
    }
}
