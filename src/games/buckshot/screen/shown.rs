//! The table at the instant being shown, which may be in the middle of a step.

use ratatui::style::Stylize;
use ratatui::text::Span;

use super::menu::Menu;
use crate::engine::{Seat, Words, percent};
use crate::games::buckshot::events::Event;
use crate::games::buckshot::moves::{me, next_seat};
use crate::games::buckshot::rules::Buckshot;
use crate::games::buckshot::shells::Shell;
use crate::games::buckshot::view::View;
use crate::games::buckshot::words::{aim, heard, lives, shell};
use crate::term::Context;
use crate::term::palette::{BAD, CREAM, DIM, GOLD, GOOD};

/// The beats of a shot.
const AIM: usize = 0;
const FLASH: usize = 1;

pub struct ShownState<'a> {
    pub context: &'a Context<'a, Buckshot>,
    pub view: View,
    pub event: Option<Event>,
    beat: usize,
}

impl<'a> ShownState<'a> {
    pub fn of(context: &'a Context<'a, Buckshot>) -> Self {
        let Some(showing) = &context.showing else {
            return Self { context, view: *context.view, event: None, beat: 0 };
        };
        let event = *showing.event;
        let mut shown =
            Self { context, view: *showing.before, event: Some(event), beat: showing.beat };
        showing.earlier.iter().for_each(|earlier| shown.view.follow(earlier));
        let View { turn, sawed, cuffed, in_cuffs, .. } = shown.view;
        if !shown.is_waiting() {
            shown.view.follow(&event);
        }
        // The gun is drawn as it was fired until the shot has been shown to its end.
        if let Event::Shot { .. } | Event::Dose { .. } = event {
            shown.view = View { turn, sawed, cuffed, in_cuffs, ..shown.view };
        }
        shown
    }

    /// The seat across the table, in a duel.
    pub fn far(&self) -> Seat {
        next_seat(self.context.names)
    }

    pub fn near(&self) -> Seat {
        me(self.context.names)
    }

    pub fn has_the_gun(&self, seat: Seat) -> bool {
        self.view.turn == seat && self.view.round_winner().is_none()
    }

    /// Whether `seat` sits out a round that goes on. The blow that did it is shown first.
    pub fn is_out(&self, seat: Seat) -> bool {
        self.view.options.double && self.view.lives[seat] == 0 && self.wounds(seat) == 0
    }

    /// At the long table the gun's direction does not say who is meant, so that seat is marked.
    pub fn is_targeted(&self, seat: Seat, menu: Menu) -> bool {
        let target = match self.event {
            Some(Event::Shot { target, .. } | Event::Steal { from: target, .. }) => Some(target),
            Some(Event::Use { target, .. }) => target,
            _ => menu.target(self.context),
        };
        self.view.options.double && target == Some(seat)
    }

    /// Whether a shot or a dose has yet to show what it does.
    pub fn is_waiting(&self) -> bool {
        matches!(self.event, Some(Event::Shot { .. } | Event::Dose { .. })) && self.beat == AIM
    }

    /// The shell that has just been fired.
    pub fn fired(&self) -> Option<Shell> {
        match self.event {
            Some(Event::Shot { live, .. }) if self.beat != AIM => Some(Shell::of(live)),
            _ => None,
        }
    }

    pub fn flashes(&self) -> bool {
        self.fired() == Some(Shell::Live) && self.beat == FLASH
    }

    /// The lives that `seat` is losing.
    pub fn wounds(&self, seat: Seat) -> u8 {
        match self.event {
            Some(Event::Shot { target, damage, .. }) if target == seat && self.beat != AIM => {
                damage
            }
            Some(Event::Dose { seat: taker, cured, .. }) if taker == seat && !self.is_waiting() => {
                u8::from(!cured)
            }
            _ => 0,
        }
    }

    /// What is happening, or else what is known of the next shell.
    pub fn caption(&self) -> Span<'static> {
        let names = self.context.names;
        match self.event {
            Some(Event::Shot { seat, target, .. }) if self.is_waiting() => {
                format!("{} at {}...", names.does(seat, "aim"), aim(seat, target, names)).fg(CREAM)
            }
            Some(Event::Shot { live: false, .. }) => "Click. A blank.".fg(CREAM).bold(),
            Some(Event::Shot { target, damage, .. }) => {
                format!("BANG! {} {}.", names.does(target, "lose"), lives(damage)).fg(BAD).bold()
            }
            Some(Event::Dose { .. }) if self.is_waiting() => "It goes down slowly...".fg(CREAM),
            Some(dose @ Event::Dose { cured, .. }) => {
                Buckshot::tell(&dose, names).fg(if cured { GOOD } else { BAD }).bold()
            }
            Some(Event::Deal { .. }) => "Items are dealt.".fg(CREAM),
            Some(won @ Event::Won { .. }) => Buckshot::tell(&won, names).fg(GOLD).bold(),
            Some(event) => Buckshot::tell(&event, names).fg(CREAM),
            None => self.outlook(),
        }
    }

    fn outlook(&self) -> Span<'static> {
        let view = &self.view;
        if let Some(winner) = view.winner() {
            return format!("{} the game.", self.context.names.does(winner, "win")).fg(GOLD).bold();
        }
        let sawed = if view.sawed { "Sawed. " } else { "" };
        let inverted = if view.inverted { "Inverted. " } else { "" };
        let later =
            if view.heard.is_empty() { String::new() } else { format!(" Phone: {}.", heard(view)) };
        match view.known() {
            Some(next) => {
                let ink = if next == Shell::Live { BAD } else { CREAM };
                format!("{sawed}{inverted}The next shell is {}.{later}", shell(next).to_uppercase())
                    .fg(ink)
                    .bold()
            }
            None => format!("{sawed}{inverted}Next shell: {} live.{later}", percent(view.odds()))
                .fg(DIM),
        }
    }

    /// What `player` did in its last turn, for a viewer who skipped the showing of it.
    pub fn recap(&self, player: Seat) -> Option<String> {
        let this_round = self
            .context
            .past
            .iter()
            .rev()
            .take_while(|event| !matches!(event, Event::Round { .. }));
        let steps = this_round.filter_map(|event| match *event {
            Event::Steal { seat, from, .. } => {
                Some((seat, format!("robbed {}", self.context.names.who(from))))
            }
            Event::Use { seat, item, .. } => Some((seat, item.to_string())),
            Event::Eject { seat, live } => Some((seat, format!("{} out", shell(Shell::of(live))))),
            Event::Shot { seat, target, live, .. } => {
                let whom =
                    if target == seat { "self".into() } else { self.context.names.who(target) };
                Some((seat, format!("shot {whom} ({})", shell(Shell::of(live)))))
            }
            _ => None,
        });
        let turn =
            steps.skip_while(|&(seat, _)| seat != player).take_while(|&(seat, _)| seat == player);
        let turn = turn.map(|(_, step)| step).reduce(|later, step| format!("{step}, {later}"))?;
        Some(format!("Last turn: {turn}."))
    }
}
