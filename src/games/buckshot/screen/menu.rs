//! The viewer's choices: the gun or an item, and then whom it is for.

use ratatui::layout::Rect;

use super::pictures;
use super::rows::{self, Row};
use crate::engine::{Seat, sentence};
use crate::games::buckshot::events::Move;
use crate::games::buckshot::items::Item;
use crate::games::buckshot::rules::Buckshot;
use crate::games::buckshot::view::View;
use crate::term::palette::{CREAM, DIM};
use crate::term::{Canvas, Context, widgets};

#[derive(Clone, Copy, Default)]
pub struct Menu {
    pub page: Page,
    pub cursor: usize,
    /// The cursor was put there by a tap, which waits for a second.
    pub was_tapped: bool,
}

#[derive(Clone, Copy, PartialEq, Default)]
pub enum Page {
    /// The gun, and the viewer's own items.
    #[default]
    Hand,
    WhomToShoot,
    WhomToCuff,
    WhomToRob,
    WhatToSteal(Seat),
}

#[derive(Clone, Copy)]
pub enum Action {
    Up,
    Down,
    /// Puts the cursor on a row, counted from 0.
    Point(usize),
    /// Puts the cursor on the move that was tapped, on whichever page has it.
    Tap(Move),
    Choose(Choice),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Open(Page),
    Make(Move),
}

pub const AIM: Choice = Choice::Open(Page::WhomToShoot);
pub const BACK: Choice = Choice::Open(Page::Hand);

impl Choice {
    /// With one rival left, there is no need to ask whom an item is for.
    fn of(item: Item, view: &View) -> Self {
        let only_rival = view.rivals().next().filter(|_| view.rivals().count() == 1);
        match (item, only_rival) {
            (Item::Cuffs, Some(rival)) => Choice::Make(Move::Cuff(rival)),
            (Item::Cuffs, None) => Choice::Open(Page::WhomToCuff),
            (Item::Adrenaline, Some(rival)) => Choice::Open(Page::WhatToSteal(rival)),
            (Item::Adrenaline, None) => Choice::Open(Page::WhomToRob),
            _ => Choice::Make(Move::Use(item)),
        }
    }

    /// An item that is held but of no use just now is listed, and cannot be chosen.
    pub fn is_open(self, moves: &[Move]) -> bool {
        let leads_to = |&mv: &Move| match (self, mv) {
            (Choice::Make(own), _) => own == mv,
            (Choice::Open(Page::WhatToSteal(seat)), Move::Steal(from, _)) => seat == from,
            (Choice::Open(Page::WhomToCuff), Move::Cuff(_))
            | (Choice::Open(Page::WhomToRob), Move::Steal(..))
            | (AIM | BACK, _) => true,
            _ => false,
        };
        moves.iter().any(leads_to)
    }

    pub fn verb(self) -> &'static str {
        match self {
            AIM => "aim",
            BACK => "back",
            Choice::Make(Move::Shoot(_) | Move::ShootSelf) => "fire",
            Choice::Make(Move::Steal(..)) => "steal",
            Choice::Open(_) | Choice::Make(_) => "use",
        }
    }

    /// What its button says.
    pub fn words(self, context: &Context<Buckshot>) -> String {
        let who = |seat| context.names.who(seat);
        sentence(&match self {
            AIM => "pick up the gun".into(),
            BACK => "put it down".into(),
            Choice::Open(Page::WhomToCuff) => "use the cuffs".into(),
            Choice::Open(Page::WhomToRob) => "use the adrenaline".into(),
            Choice::Open(Page::WhatToSteal(seat)) => format!("steal from {}", who(seat)),
            Choice::Make(Move::Shoot(seat)) => format!("shoot {}", who(seat)),
            Choice::Make(Move::ShootSelf) => "shoot yourself".into(),
            Choice::Make(Move::Use(item)) => format!("use the {item}"),
            Choice::Make(Move::Cuff(seat)) => format!("cuff {}", who(seat)),
            Choice::Make(Move::Steal(_, item)) => format!("steal the {item}"),
        })
    }

    /// Lets `area` be tapped for it, if the viewer may choose it now. A move takes two taps.
    pub fn declare(
        self,
        label: String,
        context: &Context<Buckshot>,
        area: Rect,
        canvas: &mut Canvas,
    ) {
        match self {
            _ if !self.is_open(context.moves) => {}
            Choice::Make(mv) => canvas.choice(area, label, Action::Tap(mv), Action::Choose(self)),
            Choice::Open(_) => canvas.target(area, label, Action::Choose(self)),
        }
    }
}

impl Menu {
    /// With the cursor on the first row that can be chosen.
    pub fn at(page: Page, context: &Context<Buckshot>) -> Self {
        let menu = Self { page, ..Self::default() };
        let first = menu.choices(context).iter().position(|choice| choice.is_open(context.moves));
        Self { cursor: first.unwrap_or(0), ..menu }
    }

    /// For a viewer who has the gun.
    pub fn choices(self, context: &Context<Buckshot>) -> Vec<Choice> {
        let view = context.view;
        let mut choices: Vec<Choice> = match self.page {
            Page::Hand => {
                let items = view.items[view.turn].kinds().map(|item| Choice::of(item, view));
                return std::iter::once(AIM).chain(items).collect();
            }
            Page::WhatToSteal(seat) => {
                let items = view.items[seat].kinds().filter(|&item| item != Item::Adrenaline);
                items.map(|item| Choice::Make(Move::Steal(seat, item))).collect()
            }
            Page::WhomToShoot => {
                view.rivals().chain([view.turn]).map(|seat| self.on(seat, view)).collect()
            }
            Page::WhomToCuff | Page::WhomToRob => {
                view.rivals().map(|seat| self.on(seat, view)).collect()
            }
        };
        choices.push(BACK);
        choices
    }

    /// What choosing `seat` means on this page.
    pub fn on(self, seat: Seat, view: &View) -> Choice {
        match self.page {
            Page::WhomToCuff => Choice::Make(Move::Cuff(seat)),
            Page::WhomToRob | Page::WhatToSteal(_) => Choice::Open(Page::WhatToSteal(seat)),
            _ if seat == view.turn => Choice::Make(Move::ShootSelf),
            _ => Choice::Make(Move::Shoot(seat)),
        }
    }

    /// What the cursor is on, if the viewer may choose it now.
    pub fn chosen(self, context: &Context<Buckshot>) -> Option<Choice> {
        let choice = self.choices(context).get(self.cursor).copied();
        choice.filter(|choice| choice.is_open(context.moves))
    }

    /// The seat that the cursor picks out, if any.
    pub fn target(self, context: &Context<Buckshot>) -> Option<Seat> {
        match self.chosen(context).filter(|_| self.page != Page::Hand)? {
            Choice::Make(mv) => mv.rival().or(Some(context.view.turn)),
            Choice::Open(Page::WhatToSteal(seat)) => Some(seat),
            Choice::Open(_) => None,
        }
    }

    pub fn tapped_on(mv: Move, context: &Context<Buckshot>) -> Self {
        let page = match mv {
            Move::Shoot(_) | Move::ShootSelf => Page::WhomToShoot,
            Move::Cuff(_) if context.view.rivals().count() > 1 => Page::WhomToCuff,
            Move::Steal(seat, _) => Page::WhatToSteal(seat),
            Move::Use(_) | Move::Cuff(_) => Page::Hand,
        };
        let menu = Self { page, cursor: 0, was_tapped: true };
        let cursor = menu.choices(context).iter().position(|&choice| choice == Choice::Make(mv));
        Self { cursor: cursor.unwrap_or(0), ..menu }
    }

    pub fn draw(self, context: &Context<Buckshot>, area: Rect, canvas: &mut Canvas) {
        let choices = self.choices(context);
        let rows = Vec::from_iter(choices.iter().map(|&choice| self.row(choice, context)));
        let areas = rows::draw(&rows, Some(self.cursor), area, canvas);
        for ((choice, row), &area) in choices.iter().zip(rows).zip(&areas) {
            choice.declare(sentence(&row.name), context, area, canvas);
        }
    }

    fn row(self, choice: Choice, context: &Context<Buckshot>) -> Row {
        let view = context.view;
        let plain =
            |picture, name: &str, note| Row { picture, name: name.into(), ink: CREAM, note };
        let player =
            |seat, note| plain(widgets::face(context, seat), context.names.name(seat), note);
        let own = |item| Row::of(item, view.items[view.turn]);
        let row = match (self.page, choice) {
            (_, AIM) => plain(pictures::AIM, "Shoot...", "pick up the gun"),
            (Page::WhomToShoot, BACK) => plain(pictures::BACK, "Back", "put the gun down"),
            (_, BACK) => plain(pictures::BACK, "Back", "keep it for later"),
            (_, Choice::Make(Move::Shoot(seat))) => player(seat, ""),
            (_, Choice::Make(Move::ShootSelf)) => {
                let note =
                    if view.options.arcade { "a blank keeps turn" } else { "also ends your turn" };
                plain(widgets::face(context, view.turn), "Yourself", note)
            }
            (Page::WhomToCuff, Choice::Make(Move::Cuff(seat))) => player(seat, "misses a turn"),
            (Page::WhomToRob, Choice::Open(Page::WhatToSteal(seat))) => {
                player(seat, "loses an item")
            }
            (_, Choice::Make(Move::Cuff(_)) | Choice::Open(Page::WhomToCuff)) => own(Item::Cuffs),
            (_, Choice::Open(_)) => own(Item::Adrenaline),
            (_, Choice::Make(Move::Use(item))) => own(item),
            (_, Choice::Make(Move::Steal(seat, item))) => Row::of(item, view.items[seat]),
        };
        let note = match choice {
            _ if choice.is_open(context.moves) => return row,
            Choice::Make(mv) if mv.item() == Some(Item::Cigarette) => "your lives are full",
            Choice::Make(mv) if mv.item() == Some(Item::Phone) => "no later shell",
            Choice::Open(Page::WhomToRob | Page::WhatToSteal(_)) => "nothing to steal",
            _ => "already in use",
        };
        Row { ink: DIM, note, ..row }
    }
}
