//! The bar along the top of every screen, and the hints along the bottom.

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
        let badge = heading.badge.clone().filter(|badge| badge.width() > 0).map(Line::from);
        if let Some(passing) = &self.chat {
            return passing.draw(canvas, bar, badge.unwrap_or_default());
        }
        canvas.fill(bar, BAR);
        let bar = padded(bar);
        let mut left =
            heading.title.as_str().fg(PARCHMENT) + format!("  {}", heading.detail).fg(DIM);
        let spare = |left: &Line, right: &Line| {
            usize::from(bar.width).saturating_sub(left.width() + right.width() + 1)
        };
        let purse = coins.map(|coins| coins.to_string().fg(GOLD).bold() + " coins".fg(DIM));
        let purse = purse.filter(|purse| spare(&left, purse) > 0).unwrap_or_default();
        let mut right = badge.unwrap_or(purse);
        let name = [coloured(name).bold(), Span::raw("   ")];
        if coins.is_none() && right.width() == 0 {
            right = name[0].clone().into();
        } else if right.width() > 0
            && name.iter().map(Span::width).sum::<usize>() < spare(&left, &right)
        {
            right.spans.splice(..0, name);
        }
        let tavern = [self.tavern.as_str().fg(EMBER).bold(), "  /  ".fg(FAINT)];
        if tavern.iter().map(Span::width).sum::<usize>() < spare(&left, &right) {
            left.spans.splice(..0, tavern);
        }
        // Where the badge leaves no room for both, the title gives way: the detail changes.
        if left.width() + right.width() >= bar.width.into() && !heading.detail.is_empty() {
            let room = bar.width.saturating_sub(right.width() as u16 + 1);
            left = text::shorten(&heading.detail, room).fg(DIM).into();
        }
        canvas.left(Rect { width: bar.width.saturating_sub(right.width() as u16), ..bar }, left);
        canvas.right(bar, right);
    }
}

impl PassingChat {
    fn draw(&self, canvas: &mut Canvas, bar: Rect, badge: Line) {
        let width = padded(bar).width.saturating_sub(badge.width() as u16 + 1);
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

/// Help and the way out stay at the right. The rest go from the left, for as long as they fit.
pub fn draw_hints(canvas: &mut Canvas, bar: Rect, bindings: &Bindings<Action>) {
    canvas.fill(bar, BAR);
    let (bar, gap) = (padded(bar), if bar.width >= 100 { 3 } else { 2 });
    let narrow = bar.width < 58;
    let stays_right = |binding: &&Binding<Action>| {
        matches!(binding.keys.first(), Some((Key::Char('?' | 'q') | Key::Escape, _)))
    };
    let (at_right, at_left): (Vec<_>, Vec<_>) =
        bindings.0.iter().filter(|binding| binding.in_bar).partition(stays_right);
    let (mut left, mut right) = (bar.x, bar.right());
    for binding in at_right.into_iter().rev().chain(at_left) {
        let keys = Vec::from_iter(binding.keys.iter().map(|(key, _)| key));
        let label = match keys[..] {
            [Key::Up, Key::Down] if narrow => "↑↓",
            [Key::Left, Key::Right] | [Key::Right, Key::Left, ..] if narrow => "←→",
            _ => &binding.label,
        };
        let hint = hint(label, if narrow && stays_right(&binding) { "" } else { &binding.does });
        let width = hint.width() as u16;
        if left + width > right {
            continue;
        }
        let area =
            Rect { x: if stays_right(&binding) { right - width } else { left }, width, ..bar };
        match stays_right(&binding) {
            true => right = area.x.saturating_sub(gap),
            false => left = area.right() + gap,
        }
        canvas.left(area, hint);
        canvas.shortcut(area, binding);
    }
}
