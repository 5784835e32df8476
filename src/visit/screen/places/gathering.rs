//! A table between games: the way in for friends, the seats, the next game, and the talk.

use ratatui::layout::{Rect, Size};

use super::fireside::{draw_scene, draw_talk};
use super::seats;
use crate::engine::{OptionSpec, Seat, Settings, list};
use crate::erased::Offers;
use crate::table::Seating;
use crate::term::layout::{
    LARGE, WIDE, below, padded, take_bottom, take_left, take_right, take_top,
};
use crate::term::{Bindings, Canvas, Key, centred, widgets};
use crate::visit::command::{Command, NextGame};
use crate::visit::screen::action::{Action, Change, Panel, Purpose};
use crate::visit::screen::keys;
use crate::visit::screen::known::Known;
use crate::visit::screen::layer::{Context, Heading, Layer};
use crate::visit::screen::list::{List, Row};
use crate::visit::screen::viewport::Controls;

const HOW_TO_TALK: &str = "Just type to talk";

#[derive(Default)]
pub struct Gathering {
    cursor: usize,
    /// The bot that the host would add, by its place among the game's. `None` for the usual one.
    bot: Option<usize>,
    /// The game that would be next, by its place among the others.
    next_game: usize,
}

impl Gathering {
    fn list(&self, known: &Known, seating: &Seating) -> List {
        let mut rows = vec![first_row(seating)];
        rows.extend(seating.claimable.iter().map(|name| {
            let claim = Action::Send(Command::Claim(name.clone()));
            Row::new(format!("I am {name}"), "ask", claim)
                .about("Asks for that seat back.")
                .two_taps()
        }));
        rows.extend(seating.is_host.then(|| self.bot_row(known, seating)));
        if seating.study.is_some() {
            let invite = Action::Type("Their id", Purpose::Command(Command::Invite));
            let invite = Row::new("Invite a subject", "type", invite);
            rows.push(invite.about("You get a link that is theirs alone."));
        }
        if !seating.is_blind {
            rows.extend(self.next_game_row(known, seating).filter(|_| seating.has_place));
        }
        if !seating.is_blind && seating.study.is_none() {
            let invite = Row::new("Invite friends", "show", Action::Open(Panel::Invitation));
            rows.push(invite.about("The line to send them, and a code to scan."));
        }
        if seating.is_host {
            rows.extend(
                seating
                    .entry
                    .options
                    .iter()
                    .filter_map(|spec| option_row(spec, &known.offers, seating)),
            );
            let hosting = Row::new("Run the table", "open", Action::Open(Panel::Hosting));
            rows.push(hosting.about("The seats, the clock, the lock."));
        }
        rows.push(Row::new("The rules", "read", Action::Send(Command::Rules(None))));
        rows.push(Row::new("Leave", "leave", Action::Send(Command::Leave)).two_taps());
        List::new(rows, self.cursor)
    }

    /// The game's own bots, and after them the visitors' programs.
    fn bot_row(&self, known: &Known, seating: &Seating) -> Row {
        let (bots, usual) = (&seating.entry.bots, seating.entry.usual_bots[0]);
        let at = self.bot.or(bots.iter().position(|bot| bot.name == usual)).unwrap_or(0);
        let own = bots.iter().map(|bot| (bot.name, bot.cast[0].name.to_owned(), bot.about));
        let programs =
            known.programs().map(|it| (it.name.as_str(), it.marked(), "A visitor's own"));
        let choices = Vec::from_iter(own.chain(programs));
        let ((name, shown, about), turn) = turned(&choices, at, Change::Bot);
        let row = Row::new("Add a bot", "add", Action::Send(Command::Add(name.to_string())));
        row.dial(shown, turn).about(format!("{name}: {about}."))
    }

    /// The host changes the game, and anyone else proposes one.
    fn next_game_row(&self, known: &Known, seating: &Seating) -> Option<Row> {
        let others = Vec::from_iter(known.games.iter().filter(|it| it.name != seating.entry.name));
        let (game, turn) =
            (!others.is_empty()).then(|| turned(&others, self.next_game, Change::NextGame))?;
        let choice = NextGame { entry: game, settings: Settings::default() };
        let row = match seating.is_host {
            true => Row::new("Change to", "change", Action::Send(Command::Next(choice)))
                .about("Everyone stays, and the code is the same."),
            false => Row::new("Propose", "propose", Action::Send(Command::Propose(choice)))
                .about("The host can take it up with one key."),
        };
        Some(row.dial(game.title, turn))
    }

    fn draw_menu(&self, canvas: &mut Canvas, mut area: Rect, context: &Context, seating: &Seating) {
        widgets::heading(canvas, take_top(&mut area, 1), seating.entry.title);
        self.list(context.known, seating).draw_with_about(canvas, area, context);
    }

    /// The seats, the menu and the talk side by side.
    fn draw_large(
        &self,
        canvas: &mut Canvas,
        mut area: Rect,
        context: &Context,
        seating: &Seating,
    ) {
        if area.width >= 116 {
            seats::draw_column(
                canvas,
                take_left(&mut area, 32, 4),
                seating,
                &context.known.bystanders(),
            );
            self.draw_menu(canvas, take_left(&mut area, 42, 4), context, seating);
        } else {
            let mut left = take_left(&mut area, 42, 4);
            let rows = seats::brief_rows(seating, left.width) + 1;
            seats::draw_brief(canvas, take_top(&mut left, rows), seating);
            self.draw_menu(canvas, left, context, seating);
        }
        widgets::heading(canvas, take_top(&mut area, 1), "Talk");
        draw_talk(canvas, area, context, HOW_TO_TALK);
    }

    /// The seats beside the menu, and the talk under both.
    fn draw_wide(&self, canvas: &mut Canvas, mut area: Rect, context: &Context, seating: &Seating) {
        let rows = (area.height / 4).max(3);
        draw_talk(canvas, take_bottom(&mut area, rows), context, HOW_TO_TALK);
        seats::draw_column(
            canvas,
            take_left(&mut area, 30, 3),
            seating,
            &context.known.bystanders(),
        );
        self.draw_menu(canvas, area, context, seating);
    }

    /// One above the other.
    fn draw_tall(&self, canvas: &mut Canvas, mut area: Rect, context: &Context, seating: &Seating) {
        let rows = seats::brief_rows(seating, area.width);
        seats::draw_brief(canvas, take_top(&mut area, rows), seating);
        let room =
            below(area, 1 + (area.height / 5).max(2 + u16::from(seating.has_other_people())));
        let rows = 1 + self.list(context.known, seating).height(room, context);
        self.draw_menu(canvas, take_top(&mut area, rows), context, seating);
        draw_talk(canvas, area, context, HOW_TO_TALK);
    }
}

impl Layer for Gathering {
    /// No letter is bound, since a letter starts a line of chat.
    fn bindings(&self, Context { known, .. }: &Context) -> Bindings<Action> {
        let list = known.seating.as_ref().map(|seating| self.list(known, seating).bindings());
        let keys = list.unwrap_or_default().group("A-Z", "talk", [(Key::Char(' '), keys::say())]);
        keys.button("talk").then(keys::tools()).then(keys::table_menu([]))
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) -> Heading {
        let Known { seating: Some(seating), invitation, .. } = context.known else {
            return Heading::default();
        };
        let mut area = context.body;
        let is_calling = is_calling_friends(seating);
        // The QR code matters more than the fire: for a watcher, who may be a television, and on
        // a screen that has no room for both.
        match area.width {
            _ if !seating.has_place => {}
            LARGE.. => draw_scene(canvas, &mut area, 26),
            ..WIDE if is_calling => {}
            _ => draw_scene(canvas, &mut area, 30),
        }
        let mut area = padded(centred(area, 200, area.height));
        // Subjects come by links of their own.
        let invitation = invitation.as_ref().filter(|_| !seating.has_subjects());
        if invitation.is_some() {
            draw_invitation(canvas, &mut area, context, seating);
        }
        match area.width {
            ..WIDE => self.draw_tall(canvas, area, context, seating),
            _ if context.body.width >= LARGE => self.draw_large(canvas, area, context, seating),
            _ => self.draw_wide(canvas, area, context, seating),
        }
        let link = invitation.and_then(|invitation| invitation.link().url.clone());
        let detail = match &seating.study {
            Some(_) => &seating.code,
            None if seating.is_blind => "a study",
            None => "between games",
        };
        Heading { link, ..Heading::new(seating.entry.title, detail) }
    }

    fn change(&mut self, change: Change) {
        match change {
            Change::Point(row) => self.cursor = row,
            Change::Bot(bot) => self.bot = Some(bot),
            Change::NextGame(game) => self.next_game = game,
            Change::ToggleBoard | Change::Lineup(_) => {}
        }
    }
}

/// The choice at a place in a list that is not empty, and what turns to the one before and after.
fn turned<T>(choices: &[T], at: usize, change: fn(usize) -> Change) -> (&T, [Action; 2]) {
    let count = choices.len();
    let turn = [at + count - 1, at + 1].map(|to| Action::Change(change(to % count)));
    (&choices[at % count], turn)
}

/// `None` for an option that a study's script leaves without effect.
fn option_row(spec: &OptionSpec, offers: &Offers, seating: &Seating) -> Option<Row> {
    let value = seating.settings.value(spec);
    let set = |word| Action::Send(Command::Set(vec![word]));
    match &seating.study {
        Some(study) if study.unused.iter().any(|key| key == spec.key) => None,
        Some(study) if study.fixed.get(spec.key).is_some() => {
            Some(Row::setting(spec.label).detail(value).about("The script fixes this."))
        }
        _ => Some(match offers.get(spec.key) {
            Some(names) => Row::offer(spec, &value, names, set),
            None => Row::option(spec, &value, set),
        }),
    }
}

/// What the viewer would most likely do next, and whom the table waits for.
fn first_row(seating: &Seating) -> Row {
    let Seating { entry, names, players, invited, .. } = seating;
    let is_absent = |seat: &Seat| players[*seat].away || invited.contains(seat);
    let absent = Vec::from_iter(names.seats().filter(is_absent).map(|seat| names.name(seat)));
    let host = seating.host.as_deref().unwrap_or("The host");
    let waiting = match (&seating.claiming, &seating.proposal) {
        (Some(name), _) => format!("You have asked for the seat of {name}."),
        _ if seating.host_is_away => format!("Waiting for {host}, who is away, to start the game."),
        (_, Some(next)) => format!("{} proposes {}. {host} decides.", next.by, next.entry.title),
        _ => format!("{host} starts the game."),
    };
    if seating.is_host && !seating.deal_awaits.is_empty() {
        let row = Row::new("Wait in the common room", "go", Action::Send(Command::Leave));
        let awaited = list(&seating.deal_awaits, "and");
        return row.about(format!("The game starts when the challenge to {awaited} is taken up."));
    }
    if !seating.is_host {
        let row = match seating.has_place {
            true => Row::new("I am ready", "say so", Action::Send(Command::Again)),
            false => {
                Row::new("Take a seat", "sit", Action::Send(Command::Join(seating.code.clone())))
            }
        };
        return row.about(waiting);
    }
    if let Some(study) = seating.study.as_ref().filter(|study| !study.summary.is_empty()) {
        return Row::new("Start", "start", Action::Send(Command::Start)).about(&study.summary);
    }
    let about = match entry.seats.start().saturating_sub(names.seats().len() - absent.len()) {
        0 if absent.is_empty() => "Whoever comes later waits for the next game.".into(),
        0 => format!("{} would sit this game out.", list(absent, "and")),
        missing => format!("It needs {missing} more: wait for a friend, or add a bot."),
    };
    Row::new("Start", "start", Action::Send(Command::Start)).about(about)
}

/// Whether the viewer is still bringing people to the table. After the first game, the talk and the
/// tally need the room more than latecomers do.
fn is_calling_friends(seating: &Seating) -> bool {
    seating.tally.is_empty() && (seating.is_host || !seating.has_place) && !seating.has_subjects()
}

/// Cuts the `ssh` line, the link and the QR code off `area`, as far as they fit, and draws them.
fn draw_invitation(canvas: &mut Canvas, area: &mut Rect, context: &Context, seating: &Seating) {
    let Some(invitation) = &context.known.invitation else { return };
    let (rows, is_calling) = (invitation.rows(area.width), is_calling_friends(seating));
    let is_cramped = area.height < rows + if is_calling { 16 } else { 19 };
    if is_cramped && (seating.has_other_people() || !is_calling) {
        return;
    }
    let (large, airy) = (context.body.width >= LARGE, area.height >= 26 && area.width >= WIDE);
    take_top(area, u16::from(airy && large));
    widgets::heading(canvas, take_top(area, 1), "Send a friend this line");
    let lines = take_top(area, rows + u16::from(airy));
    invitation.draw_lines(canvas, lines);
    canvas.target(lines, "The invitation", Action::Open(Panel::Invitation));
    let Some(qr) = invitation.qr() else { return };
    let beside = area.width >= WIDE;
    let height = if seating.has_place { area.height.min(21) } else { area.height };
    let room = match (beside, context.controls) {
        _ if large => Size::new((area.width - 76).min(area.width * 2 / 5), height),
        _ if !is_calling => return,
        (true, _) => Size::new(area.width - 39, height),
        (false, Controls::Drawn) => Size::new(area.width, area.height.saturating_sub(12)),
        (false, Controls::Native) => Size::new(20, area.height.saturating_sub(20)),
    };
    let Some(Size { width, height }) = qr.size(room, canvas, context.controls) else { return };
    let place = match beside {
        true => Rect { height, ..take_right(area, width, 2) },
        false => take_top(area, height),
    };
    qr.draw(canvas, place, context.controls);
}
