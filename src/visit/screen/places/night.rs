//! The night between its tables: the candles, the story, and the choice or the end.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use crate::engine::{Character, Mood};
use crate::night::{self, CANDLES, Choice, Rival, Run, STAGES};
use crate::term::layout::{WIDE, below, padded, rows_of, take_left, take_right, take_top};
use crate::term::palette::{CREAM, DIM, EMBER, GOLD, GOOD, PARCHMENT};
use crate::term::{Bindings, Canvas, Key, centred};
use crate::visit::command::{Board, Command};
use crate::visit::pages::{NightChoice, NightReport};
use crate::visit::screen::action::{Action, Change};
use crate::visit::screen::keys;
use crate::visit::screen::layer::{Context, Heading, Layer};
use crate::visit::screen::list::{List, Row};

const LIT: &str = include_str!("../../../../assets/scenes/candle-lit.svg");
const OUT: &str = include_str!("../../../../assets/scenes/candle-out.svg");

pub struct Night {
    moment: Moment,
    cursor: usize,
}

enum Moment {
    Choosing(Arc<NightChoice>),
    Over(Arc<NightReport>),
}

impl Night {
    pub fn choosing(choice: Arc<NightChoice>) -> Self {
        Self { moment: Moment::Choosing(choice), cursor: 0 }
    }

    pub fn over(report: Arc<NightReport>) -> Self {
        Self { moment: Moment::Over(report), cursor: 0 }
    }

    fn run(&self) -> &Run {
        match &self.moment {
            Moment::Choosing(choice) => &choice.run,
            Moment::Over(report) => &report.run,
        }
    }

    fn leave(&self) -> Action {
        match self.moment {
            Moment::Choosing(_) => Action::Send(Command::Leave),
            Moment::Over(_) => Action::GoOn,
        }
    }

    fn list(&self) -> List {
        let Moment::Choosing(choice) = &self.moment else {
            let board = Action::Send(Command::Leaderboard(Some(Board::Night)));
            let rows = [
                Row::new("Today's board", "read", board),
                Row::new("Common room", "go", self.leave()),
            ];
            return List::new(rows.into(), self.cursor);
        };
        let offers = choice.offers.iter().map(|offer| {
            let (words, prompt) = (offer.choice.word().into(), Some(choice.prompt.id));
            let (verb, about) = match offer.choice {
                Choice::Favour => ("buy", "A favour, for this table alone"),
                Choice::Play(_) if choice.run.is_at_last_table() => ("sit", "The last table"),
                Choice::Play(Rival::Safe) => ("sit", "The safer table"),
                Choice::Play(Rival::Rich) => ("sit", "The richer table"),
            };
            let row = Row::new(&offer.label, verb, Action::Send(Command::Move { words, prompt }));
            row.note(format!("{:+}", offer.coins))
                .about(format!("{about}, {}.", offer.terms))
                .two_taps()
        });
        let rules = Row::new("The rules", "read", Action::Send(Command::Rules(Some(choice.game))));
        let rules = rules.about(format!("{}.", choice.game.about));
        List::new(offers.chain([rules]).collect(), self.cursor)
    }

    /// The rival who is pointed at, or else the first.
    fn rival(&self) -> Option<&'static Character> {
        let Moment::Choosing(choice) = &self.moment else { return None };
        choice
            .offers
            .get(self.cursor)
            .and_then(|offer| offer.character)
            .or(choice.offers[0].character)
    }

    /// The story, and under it a heading for the choice, or the lines to paste.
    fn words(&self) -> (&str, String) {
        match &self.moment {
            Moment::Choosing(choice) if choice.run.results.is_empty() => {
                (&choice.story, format!("{}. A lost table costs a candle.", choice.game.title))
            }
            Moment::Choosing(choice) => (&choice.story, choice.game.title.into()),
            Moment::Over(report) => report
                .ending
                .as_ref()
                .map_or(("", String::new()), |(end, share)| (end, share.join("\n"))),
        }
    }

    /// The candles at the left, and at the right the tables so far and the score.
    fn draw_standing(&self, canvas: &mut Canvas, mut area: Rect) {
        let run = self.run();
        let width = area.height;
        let mut shelf = take_left(&mut area, CANDLES as u16 * (width + 1), 1);
        for candle in 0..CANDLES {
            let (place, is_lit) = (take_left(&mut shelf, width, 1), candle < run.candles());
            canvas.picture_or(place, if is_lit { LIT } else { OUT }, |canvas| {
                draw_candle(canvas, place, is_lit)
            });
        }
        let marks = (0..STAGES).map(|stage| match run.results.get(stage) {
            Some(true) => "[#]".fg(GOOD).bold(),
            Some(false) => "[x]".fg(DIM),
            None if stage == run.results.len() && !run.is_over() => "[?]".fg(EMBER).bold(),
            None => "[ ]".fg(DIM),
        });
        let mut lines = below(area, area.height.saturating_sub(2) / 2);
        canvas.right(take_top(&mut lines, 1), Line::from_iter(marks));
        canvas.right(lines, "score ".fg(DIM) + run.score.to_string().fg(GOLD).bold());
    }
}

fn draw_candle(canvas: &mut Canvas, mut area: Rect, is_lit: bool) {
    if is_lit {
        canvas.centre(take_top(&mut area, 1), "▟▙".fg(GOLD));
    } else {
        area = below(area, area.height - 1);
    }
    area.rows().for_each(|row| canvas.centre(row, "██".fg(if is_lit { CREAM } else { DIM })));
}

impl Layer for Night {
    fn bindings(&self, _: &Context) -> Bindings<Action> {
        let keys = self.list().bindings().then(keys::tools());
        keys.key(Key::Escape, "common room", self.leave()).button("leave")
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) -> Heading {
        let (body, list, (story, sequel)) = (context.body, self.list(), self.words());
        let side = match (self.rival(), body.width, body.height) {
            (None, ..) | (_, ..WIDE, _) => 0,
            (_, ..110, _) | (_, _, ..28) => 13,
            _ => 20,
        };
        let mut stage = centred(padded(body), 2 * side + 54, body.height);
        let portrait = centred(take_right(&mut stage, 2 * side, side.min(2)), 2 * side, side);
        let (story_rows, sequel_rows) =
            (rows_of(story, stage.width), rows_of(&sequel, stage.width));
        let told = story_rows + sequel_rows + 2;
        let room = Rect { height: stage.height.saturating_sub(told + 3), ..stage };
        let choices = list.height(room, context);
        let spare = room.height - choices;
        let candles = 2 + spare.min(3);
        let above = [13, 9]
            .into_iter()
            .find(|rows| side == 0 && self.rival().is_some() && rows + 4 <= spare);
        let above = above.map_or(0, |rows| rows + 1);
        let mut stage = centred(stage, stage.width, candles + 1 + above + told + choices);
        self.draw_standing(canvas, Rect { height: candles, ..take_top(&mut stage, candles + 1) });
        let between = take_top(&mut stage, above);
        let between = centred(between, 2 * above.saturating_sub(1), above.saturating_sub(1));
        for (rival, area) in self
            .rival()
            .into_iter()
            .zip([portrait, between].into_iter().find(|area| !area.is_empty()))
        {
            canvas.picture(area, rival.face(Mood::Calm));
        }
        canvas.paragraph(
            take_top(&mut stage, story_rows + 1),
            story,
            Style::new().fg(PARCHMENT).italic(),
        );
        canvas.paragraph(
            take_top(&mut stage, sequel_rows + 1),
            &sequel,
            Style::new().fg(CREAM).bold(),
        );
        list.draw_with_about(canvas, stage, context);
        let run = self.run();
        match run.is_over() {
            true => {
                Heading { link: Some(sequel), ..Heading::new("The night", night::date(run.day)) }
            }
            false => Heading::new("The night", format!("table {} of {STAGES}", run.stage() + 1)),
        }
    }

    fn change(&mut self, change: Change) {
        if let Change::Point(row) = change {
            self.cursor = row;
        }
    }
}
