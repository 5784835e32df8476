//! What is on the screen, and how news changes it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Rect;
use tokio::time::Instant;

use super::actions::Action;
use super::gathering::Dials;
use super::log::{Log, Said};
use super::menus::Menu;
use super::playback::{Cut, Playback, Shown};
use super::review::Review;
use crate::config::Config;
use crate::table::{Chat, Seating, StepView};
use crate::term::Field;
use crate::visit::front::Order;
use crate::visit::model::pages::Page;
use crate::visit::model::{Model, News, advice_of};
use crate::visit::story::Story;

const ON_THE_ROAD: Duration = Duration::from_secs(9);
/// How long a line of chat stands in the top bar during a game.
const FLASH: Duration = Duration::from_secs(8);
pub const PASS_TIP: &str = "You are a guest. For a pass to come back with: Esc.";

pub struct Ui {
    pub pace: f64,
    pub base: Base,
    /// The chosen row or button of the base.
    pub cursor: usize,
    /// Over the base, the topmost last.
    pub panels: Vec<Panel>,
    pub typing: Option<Typing>,
    /// What was last typed, to be handed back if it is refused.
    pub sent: Option<Typing>,
    /// Stands until the next key.
    pub toast: Option<Toast>,
    pub flash: Option<(Arc<Chat>, Instant)>,
    pub log: Log,
    pub seating: Option<Arc<Seating>>,
    pub orders: VecDeque<Order>,
    pub bell: bool,
    /// When Enter was last pressed, if that was the last key and did not play a move.
    pub idle_enter: Option<Instant>,
    /// What a click would do where, if the mouse is on.
    pub targets: Vec<(Rect, Action)>,
}

pub enum Base {
    /// With a time, the traveler is on the road until then.
    Story(Box<Story>, Option<Instant>),
    Room,
    Gathering(Dials),
    Game(Box<Playback>),
}

pub enum Panel {
    /// And its chosen row.
    Menu(Menu, usize),
    /// And its first row in sight.
    Page(Box<Page>, usize),
    /// And how many rows back from the end.
    Log(usize),
    Review(Review),
}

pub struct Typing {
    pub label: String,
    /// Goes before the text, to make words for the model.
    pub prefix: String,
    pub field: Field,
    /// The prompt that it answers, if it is a move.
    pub prompt: Option<u64>,
}

pub struct Toast {
    pub text: String,
    pub is_error: bool,
}

impl Ui {
    pub fn new(config: &Config) -> Self {
        Self {
            pace: config.pace,
            base: Base::Room,
            cursor: 0,
            panels: Vec::new(),
            typing: None,
            sent: None,
            toast: None,
            flash: None,
            log: Log::default(),
            seating: None,
            orders: VecDeque::new(),
            bell: false,
            idle_enter: None,
            targets: Vec::new(),
        }
    }

    pub fn take(&mut self, news: News, model: &Model) {
        match news {
            News::Hello | News::Changed => {}
            News::Story(story) => {
                let road = Some(Instant::now() + ON_THE_ROAD.mul_f64(self.pace));
                self.go_to(Base::Story(story, road.filter(|_| self.pace > 0.0)));
            }
            News::Greeting(who, text) => self.log.push(Said::Remark(who, text)),
            News::Info(text) => self.inform(text),
            News::PassTip => self.notify(PASS_TIP.into(), false),
            News::Error(text) => {
                self.typing = self.typing.take().or(self.sent.take());
                self.notify(text, true);
            }
            News::Chat(chat) => {
                let in_a_game = matches!(self.base, Base::Game(_));
                self.flash = in_a_game.then(|| (chat.clone(), Instant::now() + FLASH));
                self.log.push(Said::Chat(chat));
            }
            News::Hint(hint) => self.notify(advice_of(&hint), false),
            News::Page(page) => self.open(Panel::Page(page, 0)),
            News::History(history) if history.0.is_empty() => {
                self.open(Panel::Page(Box::new(history.page()), 0))
            }
            News::History(history) => self.open(Panel::Menu(Menu::History(history), 0)),
            News::Recap(recap) => self.open(Panel::Review(Review::new(recap))),
            News::Look(seating, Some(step_view)) => {
                let lines = seating.entry.rules.describe(&step_view.view, &seating.names);
                self.open(Panel::Page(
                    Box::new(Page::new("The table", ().into()).section("", lines)),
                    0,
                ));
            }
            News::Look(..) => self.panels.clear(),
            News::Left => {
                (self.seating, self.log) = (None, Log::default());
                self.go_to(Base::Room);
            }
            News::Seating(seating) => self.reseat(seating),
            News::StepView(step_view) if step_view.fresh => self.begin(step_view, model),
            News::StepView(step_view) => self.queue(Cut::Step(step_view)),
            News::Teach { text, waits } => self.queue(Cut::Teach { text, waits }),
            News::Ended(ended) => self.queue(Cut::Ended(ended)),
            News::Concluded { headline, text } => self.queue(Cut::Concluded { headline, text }),
            News::Clock(ends) => self.with_playback(|playback| playback.start_clock(ends)),
        }
    }

    pub fn due(&self) -> Option<Instant> {
        let base = match &self.base {
            Base::Story(_, road) => *road,
            Base::Game(playback) => playback.due(),
            _ => None,
        };
        base.into_iter().chain(self.flash.as_ref().map(|(_, until)| *until)).min()
    }

    pub fn wake(&mut self) {
        let now = Instant::now();
        self.flash.take_if(|(_, until)| *until <= now);
        if let Base::Story(_, road) = &mut self.base {
            road.take_if(|until| *until <= now);
        }
        self.with_playback(|_| ());
    }

    pub fn go_to(&mut self, base: Base) {
        (self.base, self.cursor, self.flash) = (base, 0, None);
        self.panels.clear();
        self.typing.take_if(|typing| typing.prompt.is_some());
    }

    /// A script could otherwise open panels without end.
    pub fn open(&mut self, panel: Panel) {
        self.panels.drain(..self.panels.len().saturating_sub(4));
        self.panels.push(panel);
    }

    pub fn notify(&mut self, text: String, is_error: bool) {
        let earlier = self.toast.take().filter(|toast| !is_error && !toast.is_error);
        let earlier = earlier.iter().flat_map(|toast| toast.text.lines().rev().take(2));
        let mut lines: Vec<&str> =
            [text.as_str()].into_iter().chain(earlier.filter(|line| *line != text)).collect();
        lines.reverse();
        self.toast = Some(Toast { text: lines.join("\n"), is_error });
    }

    fn inform(&mut self, text: String) {
        let log_in_sight =
            matches!(self.base, Base::Room | Base::Gathering(_)) && self.panels.is_empty();
        if !log_in_sight {
            self.notify(text.clone(), false);
        }
        self.log.push(Said::Note(text));
    }

    fn reseat(&mut self, seating: Arc<Seating>) {
        let old = self.seating.replace(seating.clone());
        let same_table = old.as_ref().is_some_and(|old| old.code == seating.code);
        if old.is_some() && !same_table {
            self.log = Log::default();
        }
        if old.is_some_and(|old| same_table && old.missed.len() > seating.missed.len()) {
            // It would go on saying that somebody is away.
            self.toast = self.toast.take().and_then(|toast| {
                Some(Toast { text: toast.text.lines().next_back()?.into(), ..toast })
            });
        }
        match self.base {
            Base::Game(_) if same_table => self.with_playback(|playback| playback.reseat(&seating)),
            Base::Gathering(_) if same_table => {}
            _ if seating.game.is_none() => self.go_to(Base::Gathering(Dials::default())),
            _ => {}
        }
    }

    fn begin(&mut self, step_view: Arc<StepView>, model: &Model) {
        let Some(seating) = self.seating.clone() else { return };
        if let Base::Game(old) = &self.base
            && let Some(headline) = old.unseen_result()
        {
            self.inform(format!("The last game: {headline}"));
        }
        match Playback::new(seating, &step_view, model.me.coins, self.pace) {
            Ok(playback) => self.go_to(Base::Game(Box::new(playback))),
            Err(why) => self.notify(why.0, true),
        }
        self.queue(Cut::Step(step_view));
    }

    fn queue(&mut self, cut: Cut) {
        self.with_playback(|playback| playback.queue(cut));
    }

    /// Changes the playback, lets it run on, and follows up what it then showed.
    pub fn with_playback(&mut self, change: impl FnOnce(&mut Playback)) {
        let Base::Game(playback) = &mut self.base else { return };
        change(playback);
        for shown in playback.run() {
            match shown {
                Shown::Event(text) => self.log.push(Said::Event(text)),
                Shown::Step(step) => self.orders.push_back(Order::CaughtUp(step)),
                Shown::Question => self.bell |= playback.seating.has_other_people(),
            }
        }
        let prompt = playback.prompt_id();
        for typing in [&mut self.typing, &mut self.sent] {
            typing.take_if(|typing| typing.prompt.is_some() && typing.prompt != prompt);
        }
        let moved_on = |now: &Arc<Seating>| {
            now.game.is_none() && now.entry.name != playback.seating.entry.name
        };
        if playback.ending.is_some() && self.seating.as_ref().is_some_and(moved_on) {
            self.go_to(Base::Gathering(Dials::default()));
        }
    }
}
