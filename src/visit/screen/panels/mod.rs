//! What opens over a place: menus, questions and pages.

mod challenges;
mod corner;
mod corner_page;
mod game_menu;
mod link_page;
mod log_page;
mod menu;
mod page;
mod pictured;
pub mod questions;
mod review;
mod rivals;
mod scroll;
mod shop;
mod table_menus;

pub use corner::history;
pub use corner_page::CornerPage;
pub use link_page::LinkPage;
pub use page::TextPage;
pub use review::Review;
pub use rivals::Rivals;
pub use shop::Shop;

use super::action::{Action, Panel};
use super::known::Known;
use super::layer::Layer;
use crate::term::Bindings;

/// `keys` gives the bindings of the place, which the help lists.
pub fn open(panel: Panel, known: &Known, keys: impl Fn() -> Bindings<Action>) -> Box<dyn Layer> {
    match panel {
        Panel::Game(entry) => Box::new(game_menu::GameMenu::new(entry, known)),
        Panel::Challenge(game) => Box::new(challenges::make(game)),
        Panel::Challenged(turn) => Box::new(challenges::answer(*turn)),
        Panel::Corner => Box::new(corner::corner()),
        Panel::Stakes(entry) => Box::new(game_menu::stakes(entry)),
        Panel::Keepsakes => Box::new(corner::keepsakes()),
        Panel::Corners => Box::new(corner::corners()),
        Panel::Buy(keepsake) => Box::new(shop::question(keepsake)),
        Panel::Display => Box::new(corner::display()),
        Panel::PublicTables => Box::new(corner::public_tables()),
        Panel::Table => Box::new(table_menus::table(known)),
        Panel::Hosting => Box::new(table_menus::hosting()),
        Panel::Person(name) => Box::new(table_menus::person(name)),
        Panel::Invitation => Box::new(LinkPage::of_table()),
        Panel::Log => Box::new(log_page::LogPage::default()),
        Panel::Help => Box::new(TextPage::help(&keys(), known.seating.as_deref())),
    }
}
