//! What the model tells a front end.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::pages::{Corner, ErasingPreview, History, NightChoice, NightReport, Page, Recap};
use super::story::Story;
use super::way_up::WayUp;
use crate::engine::{Refusal, count_of, list, percent, sentence};
use crate::erased::Hint;
use crate::lobby::{Link, Pass, RoomView};
use crate::store::{KeptSeat, Traveler, TravelerId};
use crate::table::{Chat, Claim, Ended, Seating, StepView, Turn};

pub enum News {
    /// Who the visitor is. Always the first, and sent again at every change.
    Traveler(Arc<Traveler>),
    /// Always the second.
    Hello,
    Story(Box<Story>),
    /// A character's words in the common room: who, and what.
    Greeting(&'static str, String),
    Info(String),
    Refused(Refusal),
    Chat(Arc<Chat>),
    /// Why a newcomer does not have the name that they came with, and how to get it back.
    NewKey(String),
    /// A newcomer who came by a table's code has a name that they did not choose.
    AskName,
    /// The pass that a guest came with, or was given on sitting down. It is not shown during play.
    WayBack(Arc<Pass>),
    /// Answers `pass`.
    Pass(Arc<Pass>),
    /// Answers `invite`.
    Invitation {
        name: String,
        link: Link,
    },
    Page(Box<Page>),
    History(History),
    Corner(Box<Corner>),
    /// Answers `rivals`, which is shown from what is known of the traveler.
    Rivals,
    /// Answers `keepsakes`, in the same way.
    Keepsakes,
    /// Answers `erase me`.
    ErasingPreview(Box<ErasingPreview>),
    /// Another traveler has been erased, so what they said is no longer to be kept.
    Erased(TravelerId),
    /// A hint or a recap is being worked out. That, or a refusal, follows.
    Thinking,
    /// How far some long work is, in place of what was said before. `None` when it has ended.
    Progress(Option<String>),
    Recap(Arc<Recap>),
    Hint(Hint),
    /// The common room as it now is. Only a screen is sent it, while the visitor is there.
    Room(Arc<RoomView>),
    /// The tables at which a seat is kept for them, on coming into the common room.
    Kept(Vec<KeptSeat>),
    /// The other tables that wait for them, whenever that list may have changed.
    Turns(Vec<Turn>),
    /// One of those, of which they have not been told.
    NewTurn(Box<Turn>),
    /// They are back in the common room.
    Left,
    Seating(Arc<Seating>),
    StepView(Arc<StepView>),
    /// The clock of the open window has started, and ends then.
    Clock(Instant),
    /// It has been paused, with this much left.
    ClockStopped(Duration),
    /// Somebody asks for a seat, and the visitor may answer.
    Claim(Claim),
    Ended(Arc<Ended>),
    /// Answers `look` at a table: the seats, and the game if there is one to see.
    Look(Arc<Seating>, Option<Arc<StepView>>),
    Night(Arc<NightReport>),
    NightChoice(Arc<NightChoice>),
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
pub fn result_of(ended: &Ended, seating: &Seating) -> (String, Vec<String>) {
    let Seating { entry, names, .. } = seating;
    let headline = match ended.winners.as_slice() {
        _ if ended.called_off => "The game is called off.".into(),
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
    if seating.study.is_some() {
        return (headline, vec![format!("Its data is kept, under the code {}.", seating.code)]);
    }
    let Some(settlement) = &ended.settlement else { return (headline, Vec::new()) };
    if seating.is_blind {
        return (headline, vec!["The study is over. Thank you for your time.".into()]);
    }
    let coins = |count: i64| count_of(count, "coin", "coins");
    let mut lines = vec![match settlement.gain {
        0 => format!("You keep your {}.", coins(settlement.purse)),
        gain @ 1.. => format!("You gain {}, and have {}.", coins(gain), settlement.purse),
        loss => format!("You pay {}, and have {}.", coins(-loss), settlement.purse),
    }];
    let earned = entry.deeds.iter().filter(|deed| settlement.deeds.contains(&deed.id));
    lines.extend(earned.map(|deed| format!("A deed: {}!", deed.title)));
    lines.extend(ended.progress.note.clone());
    let way = settlement.victories.as_ref().map(|victories| WayUp::of(entry, victories));
    lines.extend(way.filter(|way| way.was_helped_by(names)).map(|way| way.what_is_next()));
    lines.extend(
        settlement.rating.map(|(before, after)| format!("Rating {after} ({:+}).", after - before)),
    );
    (headline, lines)
}

/// A hint in words, with the chance of winning where it is exact.
pub fn advice_of(Hint { best, reason, win, win_is_stated }: &Hint) -> String {
    let win = win.filter(|_| !win_is_stated);
    let win = win.map(|win| format!(" Your chance of winning is {}.", percent(win)));
    format!("Hint: {best}. {reason}{}", win.unwrap_or_default())
}
