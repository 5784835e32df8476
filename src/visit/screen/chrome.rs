//! A whole frame: the bars at top and bottom, and whatever lies between them.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::actions::Action;
use super::menu::List;
use super::menus::Menu;
use super::ui::{Base, Panel, Toast, Ui};
use super::{gathering, log, menus, page, room, story, table};
use crate::term::palette::{
    BAD, BAR, CHOSEN, CREAM, DIM, EMBER, FAINT, GOLD, NIGHT, PANEL, PARCHMENT, TEXT,
};
use crate::term::{Bindings, Canvas, Key, text, widgets};
use crate::visit::model::Model;

const SMALLEST: (u16, u16) = (40, 20);
/// The end of a game's status line says whose turn it is, and no toast may cover that.
const TURN: u16 = 21;

/// What a click would do where.
pub type Targets = Vec<(Rect, Action)>;

pub fn fits(screen: Rect) -> bool {
    screen.width >= SMALLEST.0 && screen.height >= SMALLEST.1
}

/// The screen without its two bars.
pub fn body(screen: Rect) -> Rect {
    screen.inner(Margin::new(0, 1))
}

/// `area` with a margin at each side, where there is room for one.
pub fn padded(area: Rect) -> Rect {
    area.inner(Margin::new(if area.width >= 60 { 2 } else { 1 }, 0))
}

pub fn last_rows(area: Rect, rows: u16) -> Rect {
    let height = rows.min(area.height);
    Rect { y: area.bottom() - height, height, ..area }
}

impl Ui {
    pub fn draw(&mut self, canvas: &mut Canvas, model: &Model) {
        let (screen, mut targets) = (canvas.area(), Targets::new());
        canvas.fill(screen, NIGHT);
        if !fits(screen) {
            let ((columns, rows), Rect { width, height, .. }) = (SMALLEST, screen);
            canvas.paragraph(
                screen,
                &format!("Needs {columns}x{rows}. This is {width}x{height}."),
                CREAM,
            );
            return;
        }
        let body = body(screen);
        let place = match self.panels.last() {
            None => self.draw_base(canvas, body, model, &mut targets),
            Some(Panel::Menu(menu, pointer)) => {
                if !matches!(menu, Menu::Door(_)) {
                    self.draw_base(canvas, body, model, &mut Targets::new());
                    canvas.fade(body);
                }
                let rows = &menu.rows(model, self.seating.as_deref());
                menus::draw(
                    canvas,
                    body,
                    menu,
                    List { rows, pointer: *pointer, targets: &mut targets },
                )
            }
            Some(Panel::Page(page, first)) => page::draw(canvas, body, page, *first),
            Some(Panel::Log(back)) => log::draw_panel(canvas, body, &self.log, *back),
            Some(Panel::Review(review)) => review.draw(canvas, body),
        };
        self.top_bar(canvas, Rect { height: 1, ..screen }, place, model);
        hint_bar(canvas, last_rows(screen, 1), &self.bindings(screen, model), &mut targets);
        self.foot(canvas, body, model);
        self.targets = if model.me.profile.display.flag("mouse") { targets } else { Vec::new() };
    }

    fn draw_base(
        &self,
        canvas: &mut Canvas,
        body: Rect,
        model: &Model,
        targets: &mut Targets,
    ) -> (String, String) {
        let list = List { rows: &self.base_rows(model), pointer: self.cursor, targets };
        match &self.base {
            Base::Story(story, road) => story::draw(canvas, body, story, road.is_some(), list),
            Base::Room => room::draw(canvas, body, self, model, list),
            Base::Gathering(_) => gathering::draw(canvas, body, self, model, list),
            Base::Game(playback) => table::draw(canvas, body, self, playback, list.targets),
        }
    }

    /// `place` is where the visitor is, and a word more on it.
    fn top_bar(
        &self,
        canvas: &mut Canvas,
        bar: Rect,
        (place, more): (String, String),
        model: &Model,
    ) {
        canvas.fill(bar, if self.flash.is_some() { CHOSEN } else { BAR });
        let bar = padded(bar);
        if let Some((chat, _)) = &self.flash {
            let said =
                text::shorten(&chat.text, bar.width.saturating_sub(text::width(&chat.from) + 1));
            canvas.left(bar, log::name(&chat.from).bold() + Span::raw(" ") + said.fg(CREAM));
            return;
        }
        let coins =
            if let Base::Game(playback) = &self.base { playback.coins } else { model.me.coins };
        let mut purse = coins.to_string().fg(GOLD).bold() + " coins".fg(DIM);
        let mut title = place.fg(PARCHMENT) + format!("  {more}").fg(DIM);
        let spare = |title: &Line, purse: &Line| {
            usize::from(bar.width).saturating_sub(title.width() + purse.width() + 2)
        };
        let tavern = [model.lobby.config().name.as_str().fg(EMBER).bold(), "  /  ".fg(FAINT)];
        let name = [log::name(&model.me.name).bold(), Span::raw("   ")];
        if name.iter().map(Span::width).sum::<usize>() <= spare(&title, &purse) {
            purse.spans.splice(..0, name);
        }
        if tavern.iter().map(Span::width).sum::<usize>() <= spare(&title, &purse) {
            title.spans.splice(..0, tavern);
        }
        canvas
            .left(Rect { width: bar.width.saturating_sub(purse.width() as u16 + 1), ..bar }, title);
        canvas.right(bar, purse);
    }

    /// The line being typed, and any toast.
    fn foot(&self, canvas: &mut Canvas, body: Rect, model: &Model) {
        let line = last_rows(body, 1);
        if let Some(typing) = &self.typing {
            canvas.fill(line, CHOSEN);
            let line = padded(line);
            let x = canvas.left(
                line,
                format!("{}> ", text::shorten(&typing.label, line.width / 3)).fg(EMBER).bold(),
            );
            typing.field.draw(canvas, Rect { x, width: line.right().saturating_sub(x), ..line });
        }
        let thinking = Toast { text: "The master is thinking…".into(), is_error: false };
        let Some(Toast { text, is_error }) =
            self.toast.as_ref().or(model.is_coaching().then_some(&thinking))
        else {
            return;
        };
        let ink = if *is_error { BAD } else { CREAM };
        let spared = if matches!(self.base, Base::Game(_)) { TURN } else { 0 };
        let beside = Rect { width: line.width - spared, ..line };
        let ended = matches!(&self.base, Base::Game(playback) if playback.ending.is_some());
        if self.typing.is_none() && !ended && text::wrap(text, padded(beside).width).len() == 1 {
            canvas.fill(beside, NIGHT);
            canvas.fill(
                Rect { width: text::width(text) + 2 * (padded(beside).x - line.x), ..line },
                CHOSEN,
            );
            canvas.left(padded(beside), text.as_str().fg(ink).bold());
            return;
        }
        let width = body.width.min(80);
        let rows = text::wrap(text, width - 4).len() as u16 + 2;
        let card = Rect {
            x: body.x + (body.width - width) / 2,
            width,
            height: rows.min(body.height - 1),
            ..body
        };
        canvas.fill(card, PANEL);
        let inside = widgets::panel(canvas, card, "", true);
        canvas.paragraph(inside, text, ink);
    }
}

/// Help and the way out stay at the right. The rest go from the left, for as long as they fit.
fn hint_bar(canvas: &mut Canvas, bar: Rect, bindings: &Bindings<Action>, targets: &mut Targets) {
    canvas.fill(bar, BAR);
    let (bar, gap) = (padded(bar), if bar.width >= 100 { 3 } else { 2 });
    let shown = bindings.0.iter().filter(|binding| binding.in_bar);
    let is_fixed = |key: &Key| matches!(key, Key::Char('?' | 'q') | Key::Escape);
    let (fixed, own): (Vec<_>, Vec<_>) =
        shown.partition(|binding| binding.keys.first().is_some_and(|(key, _)| is_fixed(key)));
    let narrow = bar.width < 58;
    let (mut left, mut right) = (bar.x, bar.right());
    for (binding, at_right) in
        fixed.into_iter().rev().map(|b| (b, true)).chain(own.into_iter().map(|b| (b, false)))
    {
        let label = match &*binding.label {
            "Up/Down" if narrow => "↑↓",
            "Left/Right" if narrow => "←→",
            label => label,
        };
        let does = if at_right && narrow { String::new() } else { format!(" {}", binding.does) };
        let hint = label.fg(EMBER).bold() + does.fg(TEXT);
        let width = hint.width() as u16;
        if left + width > right {
            continue;
        }
        let area = Rect { x: if at_right { right - width } else { left }, width, ..bar };
        (left, right) =
            if at_right { (left, area.x.saturating_sub(gap)) } else { (area.right() + gap, right) };
        canvas.left(area, hint);
        targets.extend(binding.keys.first().map(|(_, action)| (area, action.clone())));
    }
}
