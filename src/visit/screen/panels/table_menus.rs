//! The menus at a table: everyone's, the host's, and the one on a single person.

use super::corner::personal_rows;
use super::menu::{Menu, back_row};
use crate::engine::list;
use crate::table::{CLOCK, HOUSE_OPTIONS, SLOW, Seating};
use crate::visit::command::Command;
use crate::visit::screen::action::{Action, Panel, Purpose};
use crate::visit::screen::keys;
use crate::visit::screen::known::Known;
use crate::visit::screen::layer::Context;
use crate::visit::screen::list::Row;

/// The seconds for a turn that the menu offers. Others can be typed.
const CLOCKS: [u32; 7] = [15, 30, 45, 60, 120, 300, 600];

pub fn table(known: &Known) -> Menu {
    let rows = |context: &Context| {
        let Some(seating) = &context.known.seating else { return vec![back_row()] };
        let mut rows = vec![Row::new("Back to the table", "back", Action::Close)];
        rows.extend(pressing_rows(seating));
        rows.push(match seating.is_playing {
            true => command_row("Get up", Command::Leave)
                .about("The game is kept. You will find it in the common room."),
            false => {
                command_row("Leave", Command::Leave).about("Back to the common room.").two_taps()
            }
        });
        rows.extend(game_rows(seating));
        rows.extend(
            context.known.has_other_people().then(|| Row::new("Talk", "type", keys::say())),
        );
        rows.extend(personal_rows(context));
        let kept = if seating.is_playing { "The game is kept for your next visit." } else { "" };
        rows.push(command_row("Go home", Command::Quit).about(kept).two_taps());
        rows
    };
    Menu::new("At the table", rows).saying(known.bystanders())
}

fn command_row(label: impl Into<String>, command: Command) -> Row {
    Row::new(label, "do it", Action::CloseAndSend(command))
}

/// What somebody is waiting for.
fn pressing_rows(seating: &Seating) -> Vec<Row> {
    let mut rows = Vec::new();
    for claim in &seating.claims {
        let (name, asks) = (&claim.name, format!("{} asks for that seat.", claim.by));
        let allow = command_row(format!("Let {name} back in"), Command::Allow(name.clone()));
        let deny = command_row(format!("That is not {name}"), Command::Deny(name.clone()));
        rows.extend([allow, deny].map(|row| row.about(&asks).two_taps()));
    }
    if let Some(next) =
        seating.proposal.as_ref().filter(|_| seating.is_host && seating.game.is_none())
    {
        let accept = command_row(format!("Accept {}", next.entry.title), Command::Accept);
        rows.push(accept.about(format!("{} proposes it.", next.by)));
    }
    rows.extend(seating.claimable.iter().map(|name| {
        let claim = command_row(format!("I am {name}"), Command::Claim(name.clone()));
        claim.about("Asks for that seat back.").two_taps()
    }));
    if seating.is_playing && !seating.missed.is_empty() {
        let missed = list(seating.missed.iter().map(|&seat| seating.names.name(seat)), "and");
        let warm = command_row("Let a bot play", Command::Warm(None));
        rows.push(warm.about(format!("For {missed}, until they are back.")));
    }
    rows
}

fn game_rows(seating: &Seating) -> impl Iterator<Item = Row> {
    let agreed = list(seating.calling_off.iter().map(|&seat| seating.names.name(seat)), "and");
    let call_off = match agreed.as_str() {
        _ if seating.study.is_some() => "It ends at once, and its data is kept.".into(),
        "" => "If all agree, it ends with no winner.".into(),
        agreed => format!("It ends with no winner if all agree. So far: {agreed}."),
    };
    let invite = if seating.host.is_some() { "Invite friends" } else { "Invite a watcher" };
    let rows = [
        seating.hint.filter(|_| seating.is_playing).map(|cost| {
            Row::new("A hint", "ask", Action::Hint).about(cost.warning().unwrap_or_default())
        }),
        Some(Row::new("The rules", "read", Action::Send(Command::Rules(None)))),
        (!seating.code.is_empty() && !seating.is_blind)
            .then(|| Row::new(invite, "show", Action::Open(Panel::Invitation))),
        seating.is_host.then(|| Row::new("Run the table", "open", Action::Open(Panel::Hosting))),
        (seating.may_call_off)
            .then(|| command_row("Call the game off", Command::CallOff).about(call_off).two_taps()),
        seating.is_playing.then(|| {
            let (label, cost) = match seating.is_blind {
                true => ("Stop taking part", "This ends the study."),
                false => ("Resign", "You lose the game, and the stake."),
            };
            command_row(label, Command::Resign).about(cost).two_taps()
        }),
    ];
    rows.into_iter().flatten()
}

pub fn hosting() -> Menu {
    Menu::new("Run the table", |Context { known, .. }| {
        let Some(seating) = known.seating.as_ref().filter(|seating| seating.is_host) else {
            return vec![back_row()];
        };
        let mut rows = Vec::new();
        if seating.game.is_none() {
            let invite = Action::Type("Their name", Purpose::Command(Command::Invite));
            let invite = Row::new("Keep a seat for someone", "type", invite);
            rows.extend([invite.about("You get a link that is theirs alone."), clock_row(seating)]);
            let set = |word| Action::Send(Command::Set(vec![word]));
            let options = HOUSE_OPTIONS.iter().chain([&SLOW]).filter(|spec| spec.key != CLOCK.key);
            rows.extend(options.map(|spec| Row::option(spec, &seating.house.value(spec), set)));
        }
        let (state, toggle) =
            if seating.locked { ("on", Command::Unlock) } else { ("off", Command::Lock) };
        let lock = Row::setting("Locked").dial(state, [toggle.clone(), toggle].map(Action::Send));
        rows.push(lock.about("Only those who have a seat or an invitation of their own get in."));
        let recode = Row::new("Change the code", "change", Action::CloseAndSend(Command::Recode));
        rows.push(recode.about("The old line and link stop working. Everyone stays.").two_taps());
        let seats = seating.names.seats().filter(|&seat| Some(seat) != seating.names.me);
        let seats = seats.filter(|&seat| seating.game.is_none() || !seating.names.is_bot(seat));
        let seated = seats.map(|seat| (seating.names.name(seat), "seated"));
        let sitting_out = seating.sitting_out.iter().map(|name| (name.as_str(), "sitting out"));
        let watching = seating.watchers.iter().map(|name| (name.as_str(), "watching"));
        let others =
            seated.chain(sitting_out).chain(watching).filter(|(it, _)| *it != known.me.name);
        rows.extend(others.map(|(name, part)| {
            Row::new(seating.marked(name), "open", Action::Open(Panel::Person(name.into())))
                .detail(part)
        }));
        rows.push(back_row());
        rows
    })
}

fn clock_row(seating: &Seating) -> Row {
    let now = seating.house.number(CLOCK.key);
    let shorter = CLOCKS.into_iter().rfind(|&seconds| now.is_none_or(|now| seconds < now));
    let longer = CLOCKS.into_iter().find(|&seconds| now.is_none_or(|now| seconds > now));
    let set = |seconds: Option<u32>| {
        let value = seconds.map_or("off".into(), |seconds| seconds.to_string());
        Action::Send(Command::Set(vec![format!("{}={value}", CLOCK.key)]))
    };
    let value = now.map_or("off".into(), |seconds| format!("{seconds} s"));
    Row::setting(CLOCK.label).about(CLOCK.about).dial(&value, [shorter, longer].map(set))
}

pub fn person(name: String) -> Menu {
    Menu::new(name.clone(), move |Context { known, .. }| {
        let Some(seating) = &known.seating else { return vec![back_row()] };
        let seat = seating.names.seats().find(|&seat| seating.names.name(seat) == name);
        let is_person = seat.is_none_or(|seat| !seating.names.is_bot(seat));
        let rows = [
            (seating.is_host && seat.is_some() && seating.game.is_none())
                .then(|| command_row("Free this seat", Command::Remove(name.clone())).two_taps()),
            (seating.is_host && is_person).then(|| {
                let kick = command_row("Kick out", Command::Kick(name.clone()));
                kick.about("They cannot come back, not even to watch.").two_taps()
            }),
            is_person.then(|| command_row("Mute", Command::Mute(name.clone()))),
        ];
        [Some(back_row())].into_iter().chain(rows).flatten().collect()
    })
}
