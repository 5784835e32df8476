//! A way in, filling the screen: a table's invitation, a personal one, or a pass.

use ratatui::layout::{Rect, Size};

use crate::lobby::Link;
use crate::term::layout::{WIDE, below, padded, rows_of, take_right, take_top};
use crate::term::palette::{DIM, TEXT};
use crate::term::{Bindings, Canvas, Key, centred};
use crate::visit::screen::action::{Action, Change};
use crate::visit::screen::keys;
use crate::visit::screen::layer::{Context, Heading, Layer};
use crate::visit::screen::link::{ShownLink, broken};

pub struct LinkPage {
    title: String,
    /// Above the link, and under it.
    words: [String; 2],
    /// `None` for the table's own, which may change while it is shown.
    link: Option<ShownLink>,
}

impl LinkPage {
    pub fn of_table() -> Self {
        let words = ["Send a friend this line, or the link:".into(), String::new()];
        Self { title: "Invitation".into(), words, link: None }
    }

    pub fn personal(name: &str, link: Link) -> Self {
        let words = [
            format!("A seat is kept. Send this to {name} alone:"),
            "It works once, and is shown only now.".into(),
        ];
        Self { title: format!("An invitation for {name}"), words, link: Some(ShownLink::new(link)) }
    }

    pub fn pass(name: &str, link: Link) -> Self {
        let advice = "Keep it to yourself. It is shown only now, and any earlier pass is void. \
                      Used with an SSH key, it links that key for good.";
        let words = [format!("This brings you back as {name}:"), advice.into()];
        Self { title: "Your pass".into(), words, link: Some(ShownLink::new(link)) }
    }

    fn advice(&self, link: &ShownLink, width: u16) -> String {
        match (&self.link, &link.link().url) {
            (None, Some(url)) => {
                let watch = broken(&format!("{url}/watch"), width).join("\n");
                format!("For a television, or to look on:\n{watch}")
            }
            _ => self.words[1].clone(),
        }
    }
}

impl Layer for LinkPage {
    fn bindings(&self, _: &Context) -> Bindings<Action> {
        Bindings::default().key(Key::Enter, "done", Action::Close).no_button().then(keys::back())
    }

    fn draw(&self, canvas: &mut Canvas, &Context { known, body, controls }: &Context) -> Heading {
        let Some(link) = self.link.as_ref().or(known.invitation.as_ref()) else {
            return Heading::default();
        };
        let mut area = centred(padded(body), 130, 46);
        let advice_rows = rows_of(&self.advice(link, area.width), area.width);
        let airy = u16::from(area.height >= 28);
        let rows = rows_of(&self.words[0], area.width);
        canvas.paragraph(below(take_top(&mut area, airy + rows), airy), &self.words[0], TEXT);
        let rows = link.rows(area.width) + airy;
        link.draw_lines(canvas, take_top(&mut area, rows));
        let room = match area.width >= WIDE {
            true => Size::new(area.width - 30, area.height),
            false => Size::new(area.width, area.height.saturating_sub(advice_rows)),
        };
        let qr = link.qr().map(|qr| (qr, qr.size(room, canvas, controls)));
        let mut no_room = "";
        match qr {
            Some((qr, Some(Size { width, height }))) if area.width >= WIDE => {
                qr.draw(canvas, Rect { height, ..take_right(&mut area, width, 3) }, controls);
            }
            Some((qr, Some(size))) => qr.draw(canvas, take_top(&mut area, size.height), controls),
            Some((_, None)) if canvas.has_colour() => no_room = "A larger window shows a QR code.",
            _ => {}
        }
        let advice = [&self.advice(link, area.width), no_room].join("\n\n");
        let gap = u16::from(area.height > rows_of(advice.trim(), area.width));
        canvas.paragraph(below(area, gap), advice.trim(), DIM);
        Heading { link: link.link().url.clone(), ..Heading::new(&self.title, "") }
    }

    fn change(&mut self, _: Change) {}
}
