//! What the model tells a front end.

use std::sync::Arc;

use tokio::time::Instant;

use super::History;
use super::Recap;
use super::pages::Page;
use crate::engine::{Names, count_of, list, percent, sentence};
use crate::erased::{GameEntry, Hint};
use crate::table::{Chat, Ended, Seating, StepView};
use crate::visit::story::Story;

pub enum News {
    /// Always the first.
    Hello,
    Story(Box<Story>),
    /// A character's words in the common room: who, and what.
    Greeting(&'static str, String),
    Info(String),
    Error(String),
    Chat(Arc<Chat>),
    /// A guest now has something to lose.
    PassTip,
    Page(Box<Page>),
    History(History),
    Recap(Arc<Recap>),
    Hint(Hint),
    /// The common room has changed, or the traveler's own settings have.
    Changed,
    /// They are back in the common room.
    Left,
    Seating(Arc<Seating>),
    StepView(Arc<StepView>),
    Clock(Instant),
    Ended(Arc<Ended>),
    /// Answers `look` at a table: the seats, and the game if there is one to see.
    Look(Arc<Seating>, Option<Arc<StepView>>),
    /// The teacher's words. If it `waits`, a screen goes on only after a key.
    Teach {
        text: String,
        waits: bool,
    },
    /// A lesson or a puzzle is over.
    Concluded {
        headline: String,
        text: String,
    },
}

/// A game's result as a headline, and what it came to for the viewer.
pub fn result_of(ended: &Ended, entry: &GameEntry, names: &Names) -> (String, Vec<String>) {
    let headline = match ended.winners.as_slice() {
        [winner] if names.me == Some(*winner) => "You win!".into(),
        [winner] => format!("{}.", names.does(*winner, "win")),
        all => {
            sentence(&format!("{} share the win.", list(all.iter().map(|&w| names.who(w)), "and")))
        }
    };
    let headline = match ended.resigning {
        Some(seat) => format!("{}. {headline}", names.does(seat, "resign")),
        None => headline,
    };
    let Some(settlement) = &ended.settlement else { return (headline, Vec::new()) };
    let coins = |count: i64| count_of(count, "coin", "coins");
    let mut lines = vec![match settlement.gain {
        0 => format!("You keep your {}.", coins(settlement.purse)),
        gain @ 1.. => format!("You gain {}, and have {}.", coins(gain), settlement.purse),
        loss => format!("You pay {}, and have {}.", coins(-loss), settlement.purse),
    }];
    let earned = entry.deeds.iter().filter(|deed| settlement.deeds.contains(&deed.id));
    lines.extend(earned.map(|deed| format!("A deed: {}!", deed.title)));
    lines.extend(ended.progress.note.clone());
    lines.extend(
        settlement.rating.map(|(before, after)| format!("Rating {after} ({:+}).", after - before)),
    );
    (headline, lines)
}

/// A hint in words, with the exact chance of winning unless the reason has given it already.
pub fn advice_of(Hint { best, reason, win }: &Hint) -> String {
    let win = win.map(percent).filter(|win| !reason.contains(win));
    let win = win.map(|win| format!(" Your chance of winning is {win}.")).unwrap_or_default();
    format!("Hint: {best}. {reason}{win}")
}
