//! The table at the instant being shown, which may be in the middle of a step.

use ratatui::style::Stylize;
use ratatui::text::Span;

use crate::engine::{Seat, Words, percent};
use crate::games::buckshot::events::Event;
use crate::games::buckshot::rules::Buckshot;
use crate::games::buckshot::view::{Shell, View, other};
use crate::games::buckshot::words::{aim, lives, rival, shell};
use crate::term::Context;
use crate::term::palette::{BAD, CREAM, DIM, GOLD};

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
        let View { turn, sawed, cuffed, .. } = shown.view;
        if !shown.is_aiming() {
            shown.view.follow(&event);
        }
        // The gun is drawn as it was fired until the shot has been shown to its end.
        if let Event::Shot { .. } = event {
            shown.view = View { turn, sawed, cuffed, ..shown.view };
        }
        shown
    }

    /// The seat across the table.
    pub fn far(&self) -> Seat {
        rival(self.context.names)
    }

    pub fn near(&self) -> Seat {
        other(self.far())
    }

    pub fn has_the_gun(&self, seat: Seat) -> bool {
        self.view.turn == seat && self.view.round_winner().is_none()
    }

    fn is_aiming(&self) -> bool {
        matches!(self.event, Some(Event::Shot { .. })) && self.beat == AIM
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
            _ => 0,
        }
    }

    /// What is happening, or else what is known of the next shell.
    pub fn caption(&self) -> Span<'static> {
        let names = self.context.names;
        match self.event {
            Some(Event::Shot { seat, target, .. }) if self.is_aiming() => {
                format!("{} at {}...", names.does(seat, "aim"), aim(seat, target, names)).fg(CREAM)
            }
            Some(Event::Shot { live: false, .. }) => "Click. A blank.".fg(CREAM).bold(),
            Some(Event::Shot { target, damage, .. }) => {
                format!("BANG! {} {}.", names.does(target, "lose"), lives(damage)).fg(BAD).bold()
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
        match view.known() {
            Some(next) => {
                let ink = if next == Shell::Live { BAD } else { CREAM };
                format!("{sawed}The next shell is {}.", shell(next).to_uppercase()).fg(ink).bold()
            }
            None => format!("{sawed}Next shell: {} live.", percent(view.odds())).fg(DIM),
        }
    }

    /// What the far seat did in its last turn, for a viewer who skipped the showing of it.
    pub fn recap(&self) -> Option<String> {
        let far = self.far();
        let this_round = self
            .context
            .past
            .iter()
            .rev()
            .take_while(|event| !matches!(event, Event::Round { .. }));
        let steps = this_round.filter_map(|event| match *event {
            Event::Use { seat, item } => Some((seat, item.to_string())),
            Event::Eject { seat, live } => Some((seat, format!("{} out", shell(Shell::of(live))))),
            Event::Shot { seat, target, live, .. } => {
                let whom =
                    if target == seat { "self".into() } else { self.context.names.who(target) };
                Some((seat, format!("shot {whom} ({})", shell(Shell::of(live)))))
            }
            _ => None,
        });
        let turn = steps.skip_while(|&(seat, _)| seat != far).take_while(|&(seat, _)| seat == far);
        let turn = turn.map(|(_, step)| step).reduce(|later, step| format!("{step}, {later}"))?;
        Some(format!("Last turn: {turn}."))
    }
}
