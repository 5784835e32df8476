//! The bar along the top of every screen, and the hints along the bottom.

use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use tokio::time::Instant;

use super::action::{Action, Panel};
use super::layer::Heading;
use super::log::{Entry, coloured};
use crate::table::Chat;
use crate::term::layout::padded;
use crate::term::palette::{BAR, CHOSEN, DIM, EMBER, FAINT, GOLD, PARCHMENT, TEXT};
use crate::term::text::Columns;
use crate::term::{Binding, Bindings, Canvas, Key, text};

/// How long a line of chat stands in the top bar.
const CHAT_STANDS: Duration = Duration::from_secs(8);

/// Says where the visitor is, who they are and what they have. During a game that has no room for
/// the talk, a line of chat stands there for a while.
pub struct TopBar {
    tavern: String,
    chat: Option<PassingChat>,
}

struct PassingChat {
    chat: Arc<Chat>,
    until: Instant,
    /// A long line hangs down over the game, but only until the next key.
    whole: bool,
}

impl TopBar {
    pub fn new(tavern: String) -> Self {
        Self { tavern, chat: None }
    }

    pub fn show_chat(&mut self, chat: Arc<Chat>) {
        self.chat = Some(PassingChat { chat, until: Instant::now() + CHAT_STANDS, whole: true });
    }

    pub fn fold_chat(&mut self) {
        self.chat.iter_mut().for_each(|passing| passing.whole = false);
    }

    pub fn clear_chat(&mut self) {
        self.chat = None;
    }

    pub fn due(&self) -> Option<Instant> {
        self.chat.as_ref().map(|passing| passing.until)
    }

    pub fn wake(&mut self) {
        self.chat.take_if(|passing| passing.until <= Instant::now());
    }

    pub fn draw(&self, canvas: &mut Canvas, heading: &Heading, name: &str, coins: Option<i64>) {
        let bar = Rect { height: 1, ..canvas.area() };
        let Heading { title, detail, badge, .. } = heading;
        let badge = badge.as_ref().filter(|badge| badge.columns() > 0);
        if let Some(passing) = &self.chat {
            return passing.draw(canvas, bar, badge.cloned().map(Line::from).unwrap_or_default());
        }
        canvas.fill(bar, BAR);
        let words = TopWords { tavern: &self.tavern, title, detail, badge, name, coins };
        canvas.part(padded(bar), words, TopWords::draw);
    }
}

#[derive(Hash)]
struct TopWords<'a> {
    tavern: &'a str,
    title: &'a str,
    detail: &'a str,
    badge: Option<&'a Span<'static>>,
    name: &'a str,
    coins: Option<i64>,
}

impl TopWords<'_> {
    fn draw(self, canvas: &mut Canvas, bar: Rect) {
        let Self { tavern, title, detail, badge, name, coins } = self;
        let mut left = title.fg(PARCHMENT) + format!("  {detail}").fg(DIM);
        let spare = |left: &Line, right: &Line| {
            bar.width.saturating_sub(left.columns() + right.columns() + 1)
        };
        let purse = coins.map(|coins| coins.to_string().fg(GOLD).bold() + " coins".fg(DIM));
        let purse = purse.filter(|purse| spare(&left, purse) > 0).unwrap_or_default();
        let mut right = badge.cloned().map_or(purse, Line::from);
        let name = coloured(name).bold() + Span::raw("   ");
        if coins.is_none() && right.columns() == 0 {
            right = name.spans[0].clone().into();
        } else if right.columns() > 0 && name.columns() < spare(&left, &right) {
            right.spans.splice(..0, name);
        }
        let tavern = tavern.fg(EMBER).bold() + "  /  ".fg(FAINT);
        if tavern.columns() < spare(&left, &right) {
            left.spans.splice(..0, tavern);
        }
        // Where the badge leaves no room for both, the title gives way: the detail changes.
        if left.columns() + right.columns() >= bar.width && !detail.is_empty() {
            let room = bar.width.saturating_sub(right.columns() + 1);
            left = text::shorten(detail, room).fg(DIM).into();
        }
        canvas.left(Rect { width: bar.width.saturating_sub(right.columns()), ..bar }, left);
        canvas.right(bar, right);
    }
}

impl PassingChat {
    fn draw(&self, canvas: &mut Canvas, bar: Rect, badge: Line) {
        let width = padded(bar).width.saturating_sub(badge.columns() + 1);
        let mut rows = Entry::Chat(self.chat.clone()).rows(width);
        if !self.whole && rows.len() > 1 {
            rows.truncate(1);
            rows[0].push_span("…");
        }
        let area = Rect { height: rows.len() as u16, ..bar };
        canvas.fill(area, CHOSEN);
        for (area, row) in padded(area).rows().zip(rows) {
            canvas.left(area, row);
        }
        canvas.right(padded(bar), badge);
        canvas.target(area, "Read the talk", Action::Open(Panel::Log));
    }
}

/// A key, and what it does.
pub fn hint(key: &str, does: &str) -> Line<'static> {
    let does = if does.is_empty() { String::new() } else { format!(" {does}") };
    key.to_owned().fg(EMBER).bold() + does.fg(TEXT)
}

pub fn draw_hints(canvas: &mut Canvas, bar: Rect, bindings: &Bindings<Action>) {
    canvas.fill(bar, BAR);
    canvas.part(bar, Hints(bindings), |hints, canvas, bar| {
        hints.place(bar, |area, hint, _| _ = canvas.left(area, hint));
    });
    if canvas.keeps_targets() {
        Hints(bindings).place(bar, |area, _, binding| canvas.shortcut(area, binding));
    }
}

/// Bindings, as far as the hint bar shows them.
struct Hints<'a>(&'a Bindings<Action>);

impl Hash for Hints<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for binding in self.shown() {
            (&binding.label, &binding.does, arrows(binding), stays_right(binding)).hash(hasher);
        }
    }
}

impl Hints<'_> {
    fn shown(&self) -> impl DoubleEndedIterator<Item = &Binding<Action>> {
        self.0.0.iter().filter(|binding| binding.in_bar)
    }

    /// Help and the way out stay at the right. The rest go from the left, for as long as they fit.
    fn place(&self, bar: Rect, mut put: impl FnMut(Rect, Line, &Binding<Action>)) {
        let (bar, gap) = (padded(bar), if bar.width >= 100 { 3 } else { 2 });
        let (narrow, mut left, mut right) = (bar.width < 58, bar.x, bar.right());
        let at_right = self.shown().rev().filter(|binding| stays_right(binding));
        for binding in at_right.chain(self.shown().filter(|binding| !stays_right(binding))) {
            let label = arrows(binding).filter(|_| narrow).unwrap_or(&binding.label);
            let hint = hint(label, if narrow && stays_right(binding) { "" } else { &binding.does });
            let width = hint.columns();
            if left + width > right {
                continue;
            }
            let x = if stays_right(binding) { right - width } else { left };
            match stays_right(binding) {
                true => right = x.saturating_sub(gap),
                false => left = x + width + gap,
            }
            put(Rect { x, width, ..bar }, hint, binding);
        }
    }
}

fn stays_right(binding: &Binding<Action>) -> bool {
    matches!(binding.keys.first(), Some((Key::Char('?' | 'q') | Key::Escape, _)))
}

/// The short label of a pair of arrows.
fn arrows(binding: &Binding<Action>) -> Option<&'static str> {
    match binding.keys[..] {
        [(Key::Up, _), (Key::Down, _)] => Some("↑↓"),
        [(Key::Left, _), (Key::Right, _)] | [(Key::Right, _), (Key::Left, _), ..] => Some("←→"),
        _ => None,
    }
}
