//! What a key or a click can do.

use ratatui::layout::Rect;

use super::gathering::Dials;
use super::menus::Menu;
use super::page;
use super::ui::{Base, Panel, Typing, Ui};
use crate::erased::AnyIntent;
use crate::term::{Field, Key};
use crate::visit::front::Order;
use crate::visit::model::Model;

#[derive(Clone)]
pub enum Action {
    /// Words for the model.
    Do(String),
    /// The same, closing the panels first.
    DoNow(String),
    Type {
        label: &'static str,
        prefix: String,
    },
    Open(Menu),
    /// Shows this menu in place of the one that is open.
    Become(Menu),
    Close,
    /// Moves the cursor of the topmost list, page or review.
    Point(usize),
    /// Points at a row, and does what Enter would.
    Pick(usize),
    Turn(Dials),
    /// A key of the game's own.
    Play(Key),
    Skip {
        all: bool,
    },
    /// From the road to the door, from the door to the common room, or from a result to the seats.
    Onward,
    /// Shows or hides what lies under a result or a review.
    Lift,
    Log,
    Help,
}

impl Action {
    pub fn of(words: impl Into<String>) -> Self {
        Self::Do(words.into())
    }
}

impl Ui {
    pub fn act(&mut self, action: Action, screen: Rect, model: &Model) {
        match action {
            Action::Do(words) => self.orders.push_back(Order::Words(words, None)),
            Action::DoNow(words) => {
                self.panels.clear();
                self.orders.push_back(Order::Words(words, None));
            }
            Action::Type { label, prefix } => {
                self.start_typing(label.into(), prefix, String::new(), None, model)
            }
            Action::Open(menu) => {
                let row = if let Menu::Door(door) = &menu { door.first_row(model) } else { 0 };
                self.open(Panel::Menu(menu, row));
            }
            Action::Become(new) => {
                if let Some(Panel::Menu(menu, _)) = self.panels.last_mut() {
                    *menu = new;
                }
            }
            Action::Close => drop(self.panels.pop()),
            Action::Point(to) => match self.panels.last_mut() {
                Some(Panel::Menu(_, at) | Panel::Page(_, at) | Panel::Log(at)) => *at = to,
                Some(Panel::Review(review)) => review.at = to,
                None => self.cursor = to,
            },
            Action::Pick(row) => {
                self.act(Action::Point(row), screen, model);
                if let Some(action) = self.bindings(screen, model).find(&Key::Enter).cloned() {
                    self.act(action, screen, model);
                }
            }
            Action::Turn(dials) => self.base = Base::Gathering(dials),
            Action::Play(key) => self.play(&key, model),
            Action::Skip { all } if matches!(self.base, Base::Game(_)) => {
                self.with_playback(|playback| playback.skip(all))
            }
            Action::Skip { .. } | Action::Onward => match &mut self.base {
                Base::Story(_, road @ Some(_)) => *road = None,
                Base::Story(..) => self.go_to(Base::Room),
                _ => self.go_to(Base::Gathering(Dials::default())),
            },
            Action::Lift => match (self.panels.last_mut(), &mut self.base) {
                (Some(Panel::Review(review)), _) => review.lifted ^= true,
                (_, Base::Game(playback)) => {
                    playback.ending.iter_mut().for_each(|ending| ending.lifted ^= true)
                }
                _ => {}
            },
            Action::Log => self.open(Panel::Log(0)),
            Action::Help => {
                let help = page::help(&self.bindings(screen, model), self.seating.as_deref());
                self.open(Panel::Page(Box::new(help), 0));
            }
        }
    }

    fn play(&mut self, key: &Key, model: &Model) {
        let Base::Game(playback) = &mut self.base else { return };
        let prompt = playback.prompt_id();
        match playback.sitting.press(key, &playback.stage.now()) {
            Some(AnyIntent::Move(words)) => self.orders.push_back(Order::Words(words, prompt)),
            Some(AnyIntent::Type { label, prefix, text }) => {
                self.start_typing(label, prefix, text, prompt, model)
            }
            None => {}
        }
    }

    fn start_typing(
        &mut self,
        label: String,
        prefix: String,
        text: String,
        prompt: Option<u64>,
        model: &Model,
    ) {
        let field = Field::new(text, model.lobby.config().limits.typed_characters.count());
        self.typing = Some(Typing { label, prefix, field, prompt });
    }

    pub fn type_key(&mut self, key: &Key) {
        let Some(mut typing) = self.typing.take() else { return };
        let is_blank = typing.field.text().trim().is_empty();
        match key {
            Key::Escape => {}
            // A blank takes an option away, and is otherwise a change of mind.
            Key::Enter if is_blank && !typing.prefix.ends_with('=') => {}
            Key::Enter => {
                let words = format!("{}{}", typing.prefix, typing.field.text());
                self.orders.push_back(Order::Words(words, typing.prompt));
                self.sent = Some(typing).filter(|typing| !typing.prefix.is_empty());
            }
            key => {
                typing.field.press(key).into_iter().for_each(|notice| self.notify(notice, true));
                self.typing = Some(typing);
            }
        }
    }
}
