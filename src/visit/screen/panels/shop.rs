//! The keepsakes that are for sale.

use super::menu::{Menu, back_row};
use super::pictured;
use crate::term::{Bindings, Canvas};
use crate::visit::command::Command;
use crate::visit::keepsakes::{KEEPSAKES, Keepsake};
use crate::visit::screen::action::{Action, Change, Panel};
use crate::visit::screen::keys;
use crate::visit::screen::known::Known;
use crate::visit::screen::layer::{Context, Heading, Layer};
use crate::visit::screen::list::{List, Row};

#[derive(Default)]
pub struct Shop {
    cursor: usize,
}

impl Shop {
    fn list(&self, Known { me, .. }: &Known) -> List {
        let rows = KEEPSAKES.iter().map(|keepsake| {
            let Keepsake { title, about, price, .. } = *keepsake;
            let buy = match me.coins >= price {
                true => Action::Open(Panel::Buy(keepsake)),
                // The refusal says what is lacking.
                false => Action::Send(Command::Buy(keepsake)),
            };
            let row = match keepsake.belongs_to(me) {
                true => Row::new(title, "look", Action::Send(Command::Corner(None))).note("yours"),
                false => Row::new(title, "buy", buy).detail(format!("{price} coins")),
            };
            // The first tap shows the picture.
            row.about(about).two_taps()
        });
        List::new(rows.chain([back_row()]).collect(), self.cursor)
    }
}

impl Layer for Shop {
    fn bindings(&self, context: &Context) -> Bindings<Action> {
        self.list(context.known).bindings().then(keys::back())
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) -> Heading {
        let picture = KEEPSAKES.get(self.cursor).map(|keepsake| keepsake.picture);
        pictured::draw(canvas, context, &self.list(context.known), picture);
        Heading::new("Keepsakes", "")
    }

    fn change(&mut self, change: Change) {
        if let Change::Point(row) = change {
            self.cursor = row;
        }
    }
}

/// It opens on the answer that costs nothing, so that a second Enter buys nothing by accident.
pub fn question(keepsake: &'static Keepsake) -> Menu {
    let rows = move |_: &Context| {
        let buy = Action::CloseAndSend(Command::Buy(keepsake));
        let buy = Row::new(format!("Pay {} coins", keepsake.price), "buy", buy);
        vec![Row::new("Not tonight", "back", Action::Close), buy.two_taps()]
    };
    Menu::new(keepsake.title, rows).saying("It will stand in your corner, for good.")
}
