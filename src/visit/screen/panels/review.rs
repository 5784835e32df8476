//! A finished game: the chance of winning as it went, the costliest decisions, and each step with
//! every hand face up.

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;

use crate::engine::{Illustration, Refusal};
use crate::erased::TableState;
use crate::table::Seating;
use crate::term::layout::{WIDE, below, last_rows, padded, rows_of, take_bottom};
use crate::term::palette::{BAD, BRASS, CREAM, DIM, EMBER, FAINT, GOOD, PARCHMENT, TEXT};
use crate::term::{Bindings, Canvas, Key, centred, text, widgets};
use crate::visit::command::{Command, Past};
use crate::visit::pages::{Recap, Stop, cost};
use crate::visit::screen::action::{Action, Change};
use crate::visit::screen::keys;
use crate::visit::screen::layer::{Context, Heading, Layer};

pub struct Review {
    recap: Arc<Recap>,
    /// The stop on show.
    at: usize,
    /// The game's own screen is shown, as the seat had it.
    shows_board: bool,
}

impl Review {
    /// It opens on the costliest decision.
    pub fn new(recap: Arc<Recap>) -> Self {
        let at = recap.costliest().first().map_or(0, |(at, _)| *at);
        Self { recap, at, shows_board: false }
    }

    fn own_bindings(&self) -> Bindings<Action> {
        let (stops, at) = (&self.recap.stops, self.at);
        let costly: Vec<usize> = self.recap.costliest().iter().map(|(at, _)| *at).collect();
        let rank = costly.iter().position(|&stop| stop == at);
        let ranked =
            |by: usize| Action::point(costly[rank.map_or(0, |rank| (rank + by) % costly.len())]);
        let earlier = Action::point(at.saturating_sub(1));
        let later = match self.recap.next_page.filter(|_| at + 1 == stops.len()) {
            Some(page) => {
                let past = Past { number: Some(self.recap.id), page: page - 1 };
                Action::Send(if self.recap.judged {
                    Command::Review(past)
                } else {
                    Command::Replay(past)
                })
            }
            None => Action::point(at + 1),
        };
        let board = if self.shows_board { "figures" } else { "board" };
        Bindings::default()
            .left_right("step", earlier, later.clone())
            .button("earlier")
            .key(Key::PageDown, "later", later)
            .quietly()
            .button("later")
            .when(!costly.is_empty(), |keys| {
                keys.up_down("costliest", ranked(costly.len() - 1), ranked(1))
            })
            .when(stops[at].asked.is_some(), |keys| {
                keys.letter(' ', board, Action::Change(Change::ToggleBoard))
            })
            .key(Key::Enter, "done", Action::Close)
            .no_button()
    }

    fn draw_figures(&self, canvas: &mut Canvas, body: Rect) {
        let (recap, stop) = (&self.recap, &self.recap.stops[self.at]);
        let (stage, wide) = (centred(padded(body), 110, 34), body.width >= WIDE);
        let figures = match recap.decisions().next() {
            None => 0,
            Some(_) if wide => (stage.height / 3 + 1).min(11),
            Some(_) => (stage.height * 2 / 5).max(8),
        };
        let [_, figures, step] =
            Layout::vertical([Length(wide.into()), Length(figures), Fill(1)]).areas(stage);
        let [chart, costliest] = match wide {
            true => Layout::horizontal([Fill(1), Length(34)]).spacing(2).areas(figures),
            false => Layout::vertical([Fill(1), Length(4)]).areas(figures),
        };
        if !figures.is_empty() {
            self.draw_chart(canvas, chart);
            self.draw_costliest(canvas, costliest);
        }
        let gap = u16::from(wide);
        let mut rest = last_rows(step, step.height - gap);
        widgets::heading(canvas, rest, &format!("Step {} of {}", self.at + 1, recap.stops.len()));
        rest = below(rest, 1);
        let verdict = stop.judgement.iter().map(|judgement| {
            (recap.verdict(judgement), if judgement.made == judgement.best { GOOD } else { CREAM })
        });
        let hands = stop.hands.join(if usize::from(rest.height) > stop.hands.len() + 6 {
            "\n"
        } else {
            "; "
        });
        let nothing = (recap.judged && figures.is_empty()).then(|| (recap.summary(), DIM));
        let skip = |area: Rect, used: u16| last_rows(area, area.height.saturating_sub(used + gap));
        for (words, ink) in verdict.chain(nothing) {
            rest = skip(rest, canvas.paragraph(rest, &words, ink));
        }
        // What was told keeps its rows, and the cards get the others.
        let told = stop.told.join(" ");
        let height = rest.height.saturating_sub(rows_of(&told, rest.width) + gap);
        let (room, asked) = (Rect { height, ..rest }, stop.asked.as_ref());
        let pictures = asked.map_or(Vec::new(), |asked| recap.entry.rules.pictures(&asked.view));
        let used = draw_pictures(canvas, room, &pictures)
            .unwrap_or_else(|| canvas.paragraph(room, &hands, PARCHMENT));
        canvas.paragraph(if used == 0 { rest } else { skip(rest, used) }, &told, TEXT);
    }

    /// One bar for each decision, or for each few. The marks under them show the mistakes.
    fn draw_chart(&self, canvas: &mut Canvas, area: Rect) {
        widgets::heading(canvas, area, "Your chance of winning");
        let [axis, plot] = Layout::horizontal([Length(5), Fill(1)]).areas(below(area, 1));
        let (bars, marks) = (Rect { height: plot.height - 1, ..plot }, last_rows(plot, 1));
        canvas.left(axis, "100%".fg(DIM));
        canvas.left(Rect { y: bars.bottom() - 1, ..axis }, "  0%".fg(DIM));
        canvas.repeat(marks, '─', FAINT);
        let (decisions, costliest) =
            (Vec::from_iter(self.recap.decisions()), self.recap.costliest());
        let here = decisions.iter().rposition(|(at, _)| *at <= self.at).unwrap_or(0);
        let (count, slots) = (decisions.len(), decisions.len().min(plot.width.into()));
        let pitch = (plot.width / slots as u16).min(6);
        for slot in 0..slots {
            let (x, first) = (plot.x + slot as u16 * pitch, slot * count / slots);
            let (shown, width) = (first..(slot + 1) * count / slots, pitch - u16::from(pitch > 2));
            let is_costly = decisions[shown.clone()]
                .iter()
                .any(|(at, _)| costliest.iter().any(|(costly, _)| costly == at));
            let (ink, mark) = match (shown.contains(&here), is_costly) {
                (true, _) => (EMBER, '^'),
                (_, true) => (BAD, '!'),
                _ => (BRASS, '─'),
            };
            let stop = decisions[first].0;
            let label = format!("Step {}", stop + 1);
            canvas.target(Rect { x, width: pitch, ..plot }, label, Action::point(stop));
            let eighths =
                ((decisions[first].1.win * f64::from(bars.height * 8)).round() as usize).max(1);
            for (level, row) in bars.rows().rev().enumerate() {
                let block = eighths
                    .checked_sub(level * 8 + 1)
                    .and_then(|filled| "▁▂▃▄▅▆▇█".chars().nth(filled.min(7)));
                block
                    .into_iter()
                    .for_each(|block| canvas.repeat(Rect { x, width, ..row }, block, ink));
            }
            canvas.repeat(
                Rect { x: x + (width - 1) / 2, width: 1, ..marks },
                mark,
                if mark == '─' { FAINT } else { ink },
            );
        }
    }

    fn draw_costliest(&self, canvas: &mut Canvas, area: Rect) {
        let exact = self.recap.decisions().all(|(_, judgement)| judgement.exact);
        widgets::heading(
            canvas,
            area,
            if exact { "Costliest, exactly" } else { "Costliest, by estimate" },
        );
        let (rows, costliest) = (below(area, 1), self.recap.costliest());
        for (row, (at, judgement)) in rows.rows().zip(&costliest) {
            let what = text::shorten(&format!("{}. {}", at + 1, judgement.made), row.width - 10);
            let rest = widgets::row(canvas, row, what, *at == self.at);
            canvas.right(rest, format!("-{}", cost(judgement.loss)).fg(BAD));
            canvas.target(row, format!("Mistake at step {}", at + 1), Action::point(*at));
        }
        let used = costliest.len() as u16 + u16::from(!costliest.is_empty() && rows.height > 5);
        let (under, summary) =
            (last_rows(rows, rows.height.saturating_sub(used)), self.recap.summary());
        if text::wrap(&summary, under.width).len() <= under.height.into() {
            canvas.paragraph(under, &summary, DIM);
        }
    }

    /// The game's own screen as the seat had it. Returns whether there was a question to draw.
    fn draw_board(
        &self,
        canvas: &mut Canvas,
        mut body: Rect,
        stop: &Stop,
    ) -> Result<bool, Refusal> {
        let Some(asked) = &stop.asked else { return Ok(false) };
        let Seating { names, players, entry, .. } =
            Seating::apart(self.recap.entry, self.recap.names.clone());
        let mut board = entry.rules.screen(&asked.view)?;
        board.take(&[], &asked.view, &asked.moves, &names)?;
        let verdict = stop.judgement.as_ref().map(|judgement| self.recap.verdict(judgement));
        let (verdict, width) = (verdict.unwrap_or_else(|| stop.told.join(" ")), padded(body).width);
        let rows = rows_of(&verdict, width).min(body.height.saturating_sub(17)).max(1);
        let status = padded(take_bottom(&mut body, rows));
        board.draw(&TableState::asking(&[asked.seat], &names, &players), body, canvas);
        // The board is only to be looked at, so this covers its targets.
        canvas.target(body, "Back to the figures", Action::Change(Change::ToggleBoard));
        let verdict = if rows > 1 { verdict } else { text::shorten(&verdict, width) };
        canvas.paragraph(status, &verdict, CREAM);
        Ok(true)
    }
}

/// Draws them in a row over their numbers, and returns the rows used, unless they cannot be made out.
fn draw_pictures(canvas: &mut Canvas, area: Rect, pictures: &[Illustration]) -> Option<u16> {
    let widest = (area.width + 1).checked_div(pictures.len() as u16)?.saturating_sub(1);
    let height = (widest / 2).min(area.height.saturating_sub(1));
    if height < 2 || !canvas.has_colour() {
        return None;
    }
    for (index, picture) in (0..).zip(pictures) {
        let card = Rect { x: area.x + index * (2 * height + 1), width: 2 * height, height, ..area };
        widgets::illustration(canvas, card, picture);
        canvas
            .centre(Rect { y: card.bottom(), height: 1, ..card }, (index + 1).to_string().fg(DIM));
    }
    Some(height + 1)
}

impl Layer for Review {
    fn bindings(&self, _: &Context) -> Bindings<Action> {
        self.own_bindings().then(keys::back())
    }

    fn draw(&self, canvas: &mut Canvas, &Context { body, .. }: &Context) -> Heading {
        canvas.album = self.recap.album.clone();
        let stop = &self.recap.stops[self.at];
        if !(self.shows_board && self.draw_board(canvas, body, stop) == Ok(true)) {
            self.draw_figures(canvas, body);
        }
        Heading::new(if self.recap.judged { "Review" } else { "Replay" }, self.recap.entry.title)
    }

    fn change(&mut self, change: Change) {
        match change {
            Change::Point(stop) => self.at = stop.min(self.recap.stops.len() - 1),
            Change::ToggleBoard => self.shows_board ^= true,
            _ => {}
        }
    }
}
