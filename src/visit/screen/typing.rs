//! The one text field: a line of chat, a command, a name or a move.

use ratatui::layout::Rect;
use ratatui::style::Stylize;

use super::action::{Action, Purpose};
use super::viewport::Controls;
use crate::term::layout::{last_rows, padded, rows_of};
use crate::term::palette::{CHOSEN, CREAM, EMBER, PANEL};
use crate::term::{Bindings, Canvas, Field, Key, centred, text, widgets};
use crate::visit::command::{Challenging, Command};

pub struct Typing {
    /// In characters.
    limit: usize,
    open: Option<Draft>,
    /// What was last sent, to be handed back if it is refused.
    sent: Option<Draft>,
}

struct Draft {
    label: String,
    purpose: Purpose,
    field: Field,
    /// Asked in a card, where the visitor did not open the field themselves.
    question: Option<String>,
    /// It answers a prompt that has passed, and will not be sent.
    too_late: bool,
}

/// What came of a key.
pub enum Typed {
    Nothing,
    Command(Command),
    /// To be read as a line in plain mode would be.
    Line(String),
    /// Some of the text did not fit.
    Notice(String),
}

impl Typing {
    pub fn new(limit: usize) -> Self {
        Self { limit, open: None, sent: None }
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn is_a_move(&self) -> bool {
        self.open.as_ref().is_some_and(|draft| matches!(draft.purpose, Purpose::Move { .. }))
    }

    pub fn open(&mut self, label: &str, purpose: Purpose, text: String) {
        let field = Field::new(text, self.limit).labelled(label);
        self.open =
            Some(Draft { label: label.into(), purpose, field, question: None, too_late: false });
    }

    pub fn ask_name(&mut self, suggestion: &str) {
        self.open("Your name", Purpose::Command(Command::Name), String::new());
        let question = format!(
            "What do your friends call you?\n\nType a name, or just Enter for {suggestion}."
        );
        self.open.iter_mut().for_each(|draft| draft.question = Some(question.clone()));
    }

    pub fn press(&mut self, key: &Key) -> Typed {
        let Some(mut draft) = self.open.take() else { return Typed::Nothing };
        match key {
            Key::Escape => Typed::Nothing,
            Key::Enter => {
                let typed = draft.finished();
                self.sent = Some(draft).filter(|draft| !matches!(draft.purpose, Purpose::Line));
                typed
            }
            // They did not ask for this field, so the way to a command stays open.
            Key::Char('/') if draft.question.is_some() && draft.field.text().is_empty() => {
                self.open("Command", Purpose::Line, String::new());
                Typed::Nothing
            }
            key => {
                let notice = draft.field.press(key);
                self.open = Some(draft);
                notice.map_or(Typed::Nothing, Typed::Notice)
            }
        }
    }

    /// Opens what was last sent again, for it has been refused.
    pub fn hand_back(&mut self) {
        self.open = self.open.take().or(self.sent.take());
    }

    /// The visitor has gone on to something else.
    pub fn forget_sent(&mut self) {
        self.sent = None;
    }

    /// Says which prompt is open now. A move for another can no longer be sent, but its field stays
    /// until the visitor closes it, or the rest of their typing would play moves. Returns whether
    /// that has just happened.
    pub fn set_prompt(&mut self, now: Option<u64>) -> bool {
        let has_passed = |draft: &Draft| {
            !draft.too_late
                && matches!(draft.purpose, Purpose::Move { prompt, .. } if prompt != now)
        };
        self.sent.take_if(|draft| has_passed(draft));
        let Some(draft) = self.open.as_mut().filter(|draft| has_passed(draft)) else {
            return false;
        };
        (draft.too_late, draft.label) = (true, "Too late".into());
        true
    }

    /// For the hint bar. While the field is open, every key goes to [`Typing::press`].
    pub fn bindings(&self) -> Bindings<Action> {
        let bound = |key: Key| [(key.clone(), Action::FieldKey(key))];
        let keys = Bindings::default().group("Enter", "send", bound(Key::Enter));
        keys.group("Esc", "cancel", bound(Key::Escape))
    }

    pub fn draw(&self, canvas: &mut Canvas, body: Rect, controls: Controls) {
        let Some(Draft { label, field, question, .. }) = &self.open else { return };
        let mut line = last_rows(body, 1);
        if let Some(question) = question {
            let field_rows = if controls == Controls::Drawn { 2 } else { 0 };
            let width = body.width.min(56);
            let card = centred(body, width, rows_of(question, width - 4) + field_rows + 4);
            canvas.fade(body);
            canvas.fill(card, PANEL);
            let inside = widgets::panel(canvas, card, "Welcome", true);
            let inside = centred(inside, inside.width, inside.height.saturating_sub(2));
            canvas.paragraph(inside, question, CREAM);
            line = last_rows(inside, 1);
        }
        if controls == Controls::Native {
            return field.draw(canvas, Rect::default());
        }
        canvas.fill(line, CHOSEN);
        let line = padded(line);
        let label = format!("{}> ", text::shorten(label, line.width / 2));
        let x = canvas.left(line, label.fg(EMBER).bold());
        field.draw(canvas, Rect { x, width: line.right().saturating_sub(x), ..line });
    }
}

impl Draft {
    /// A blank is a change of mind, and sends nothing.
    fn finished(&self) -> Typed {
        let text = text::clean(self.field.text());
        Typed::Command(match &self.purpose {
            Purpose::Option(key) => Command::Set(vec![format!("{key}={text}")]),
            _ if text.is_empty() || self.too_late => return Typed::Nothing,
            Purpose::Challenge(game) => {
                Command::Challenge(Challenging { name: text, game: game.clone() })
            }
            Purpose::Line => return Typed::Line(text),
            Purpose::Command(command) => command(text),
            Purpose::Move { prefix, prompt } => {
                Command::Move { words: format!("{prefix}{text}"), prompt: *prompt }
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typing_a_clue() -> Typing {
        let mut typing = Typing::new(20);
        typing.open(
            "Clue",
            Purpose::Move { prefix: "tell 2 ".into(), prompt: Some(7) },
            "a".into(),
        );
        typing
    }

    #[test]
    fn a_move_is_sent_for_its_prompt_and_comes_back_if_it_is_refused() {
        let mut typing = typing_a_clue();
        let Typed::Command(Command::Move { words, prompt }) = typing.press(&Key::Enter) else {
            panic!("no move was sent")
        };
        assert_eq!((words.as_str(), prompt, typing.is_open()), ("tell 2 a", Some(7), false));
        typing.hand_back();
        assert!(typing.is_a_move());
    }

    #[test]
    fn once_its_prompt_has_passed_the_field_takes_the_rest_of_the_typing_and_sends_nothing() {
        let mut typing = typing_a_clue();
        assert_eq!([7, 8, 9].map(|prompt| typing.set_prompt(Some(prompt))), [false, true, false]);
        typing.press(&Key::Char('r'));
        assert!(typing.is_open());
        assert!(matches!(typing.press(&Key::Enter), Typed::Nothing) && !typing.is_open());
    }

    #[test]
    fn enter_alone_keeps_the_suggested_name() {
        let mut typing = Typing::new(20);
        typing.ask_name("Wren");
        assert!(matches!(typing.press(&Key::Enter), Typed::Nothing) && !typing.is_open());
    }
}
