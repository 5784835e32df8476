//! News as sentences, for screen readers and pipes.

use super::told::Told;
use crate::engine::{Names, Seat, count_of, list, marked, sentence};
use crate::lobby::{Farewell, Lobby, Why};
use crate::table::{Claim, Seating, StepView};
use crate::visit::news::{News, advice_of, result_of};
use crate::visit::pages;
use crate::visit::story::Story;

pub const PASS_TIP: &str = "You are a guest. Type pass for a way back to this game and your coins.";

pub(super) fn tell(news: &News, told: &Told, lobby: &Lobby) -> Vec<String> {
    let me = &told.me;
    let line = match (news, told.seating.as_deref()) {
        (News::Hello, _) => {
            let (tavern, coins) = (&lobby.config().name, count_of(me.coins, "coin", "coins"));
            format!("{tavern}. You are {}, with {coins}. Type help for the commands.", me.name)
        }
        (News::Story(story), _) => return tell_story(story),
        (News::Greeting(who, text), _) => format!("The {who} says: \"{text}\""),
        (News::Info(text) | News::NewKey(text) | News::Progress(Some(text)), _) => text.clone(),
        (News::Refused(refusal), _) => refusal.text.clone(),
        (News::Chat(chat), _) => {
            format!("{} says: {}", marked(&chat.from, chat.program), chat.text)
        }
        (News::NewTurn(turn), _) => pages::turn(turn),
        (News::AskName, _) => format!("You go by {} for now. To change that: name NAME", me.name),
        (News::WayBack(_), _) => PASS_TIP.into(),
        (News::Claim(asked), _) => claim(asked),
        (News::Page(page), _) => return page.lines(),
        (News::Pass(pass), _) => return pages::pass(&me.name, pass).lines(),
        (News::Invitation { name, link }, _) => return pages::invitation(name, link).lines(),
        (News::History(history), _) => return history.page().lines(),
        (News::Corner(corner), _) => return corner.page.lines(),
        (News::ErasingPreview(preview), _) => return preview.page().lines(),
        (News::Rivals, _) => return pages::rivals(&lobby.games, me).lines(),
        (News::Keepsakes, _) => return pages::keepsakes(me).lines(),
        (News::Recap(recap), _) => return recap.page().lines(),
        (News::Night(report), _) if !told.knows(&report.run) => return report.lines(),
        (News::NightChoice(choice), _) => return choice.page().lines(),
        (News::Hint(hint), _) => advice_of(hint),
        (News::Left, _) => "You are in the common room.".into(),
        (News::Seating(new), old) => {
            let old = old.filter(|old| old.code == new.code);
            let lines = seats(new, old, lobby).into_iter().chain(offer_of_seats(new, old));
            return lines.chain(subjects_in_play(new, old)).collect();
        }
        (News::StepView(step_view), Some(seating)) => return step(step_view, seating, told),
        (News::Look(seating, Some(step_view)), _) => {
            let table = seating.entry.rules.describe(&step_view.view, &seating.names);
            return [table, subjects_in_play(seating, None), ask(step_view, seating)].concat();
        }
        (News::Look(seating, None), _) => return pages::gathering(lobby, seating).lines(),
        (News::Ended(ended), Some(seating)) => {
            let (headline, rest) = result_of(ended, seating);
            let next =
                ended.settlement.iter().filter(|_| crate::night::day_of(&seating.house).is_none());
            let next = next.map(|_| match seating.is_blind {
                true => "Type quit to go home.".to_owned(),
                false => "Type again, review or leave.".to_owned(),
            });
            return [[vec![headline], rest].concat().join(" ")].into_iter().chain(next).collect();
        }
        (News::Teach { text, .. }, Some(seating)) => says(&seating.names, 1, text),
        (News::Concluded { headline, text }, _) => {
            format!("{headline} {text} Type again to play, or leave.")
        }
        _ => return Vec::new(),
    };
    vec![line]
}

/// A guest's way back comes last, where it stays in sight.
pub(super) fn farewell(farewell: &Farewell, told: &Told) -> Vec<String> {
    let mut lines = Vec::from_iter(Some(farewell.text.clone()).filter(|text| !text.is_empty()));
    if let Some(pass) = told.pass.as_ref().filter(|_| farewell.why != Why::Erased) {
        lines.push(format!("This brings you back as {}:", told.me.name));
        lines.push(pass.link.ssh.clone());
    }
    lines
}

pub(super) fn claim(Claim { name, by }: &Claim) -> String {
    format!(
        "{by} says that they are {name}, and asks for that seat. Type allow {name}, or deny {name}"
    )
}

fn offer_of_seats(new: &Seating, old: Option<&Seating>) -> Option<String> {
    let is_news = |name| old.is_none_or(|old| !old.claimable.contains(name));
    let claims = list(new.claimable.iter().map(|name| format!("claim {name}")), "or");
    let offer = format!("If your line dropped and a seat here is yours, type: {claims}");
    new.claimable.iter().any(is_news).then_some(offer)
}

/// For the researcher of a study: what has changed for each subject.
fn subjects_in_play(new: &Seating, old: Option<&Seating>) -> Vec<String> {
    let subjects = new.subjects.iter().filter(|_| new.game.is_some());
    let changed = subjects.filter(|subject| old.is_none_or(|old| !old.subjects.contains(subject)));
    changed.map(|subject| subject.text.clone()).collect()
}

fn tell_story(Story { game, host, words }: &Story) -> Vec<String> {
    vec![
        words.road.clone(),
        words.door.clone(),
        format!("The {} says: \"{} {}\"", host.name, words.invitation, words.question),
        format!(
            "Answer yes or no. Or type learn for a short lesson, play {} if you know the game, or look to look around.",
            game.name
        ),
    ]
}

fn says(names: &Names, seat: Seat, text: &str) -> String {
    format!("{}: \"{text}\"", names.does(seat, "say"))
}

fn seats(new: &Seating, old: Option<&Seating>, lobby: &Lobby) -> Vec<String> {
    let old = old.filter(|old| old.entry.name == new.entry.name);
    let Seating { names, entry, code, .. } = new;
    if new.game.is_some() {
        let who =
            |seat| marked(&names.who(seat), new.players[seat].program && names.me != Some(seat));
        let occupants = sentence(&list(names.seats().map(who), "and"));
        let at = if code.is_empty() { String::new() } else { format!(", at the table {code}") };
        let is_new = old.is_none_or(|old| old.game != new.game);
        let newly_missed = new.missed.len() > old.map_or(0, |old| old.missed.len());
        let choice =
            new.is_playing && newly_missed && names.me.is_some_and(|me| !new.missed.contains(&me));
        let choice =
            choice.then(|| "You can wait, or type warm to let a bot keep the seat.".into());
        return is_new
            .then(|| format!("{occupants} play {}{at}.", entry.title))
            .into_iter()
            .chain(choice)
            .collect();
    }
    let lines = pages::gathering(lobby, new).lines();
    match old {
        None => lines,
        Some(old) if old.game.is_some() => {
            pages::tally(new).filter(|_| new.host.is_some()).into_iter().collect()
        }
        Some(old) => {
            let said = pages::gathering(lobby, old).lines();
            lines.into_iter().filter(|line| !said.contains(line)).collect()
        }
    }
}

fn step(step_view: &StepView, seating: &Seating, told: &Told) -> Vec<String> {
    let (rules, names) = (&seating.entry.rules, &seating.names);
    let mut lines = Vec::new();
    if step_view.fresh && step_view.events.is_empty() {
        lines = rules.describe(&step_view.view, names);
    }
    for shown in 0..=step_view.events.len() {
        let remarks = step_view.remarks.iter().filter(|remark| remark.after == shown);
        lines.extend(
            remarks.filter_map(|remark| Some(says(names, remark.seat, remark.text.as_ref()?))),
        );
        lines.extend(step_view.events.get(shown).map(|told| rules.tell(&told.event, names)));
    }
    match (&step_view.prompt, step_view.waiting.as_slice()) {
        (Some(prompt), _) if step_view.fresh || told.prompt != Some(prompt.id) => {
            lines.extend(ask(step_view, seating))
        }
        (None, &[seat])
            if (step_view.own || step_view.fresh)
                && !names.is_bot(seat)
                && names.me != Some(seat) =>
        {
            lines.push(format!("Waiting for {}.", names.who(seat)));
        }
        _ => {}
    }
    lines
}

fn ask(step_view: &StepView, seating: &Seating) -> Vec<String> {
    let Some(prompt) = &step_view.prompt else { return Vec::new() };
    let mut lines = seating.entry.rules.ask(&step_view.view, &prompt.moves, &seating.names);
    lines.extend(step_view.clock.map(|clock| {
        format!("You have {}.", count_of(clock.seconds() as i64, "second", "seconds"))
    }));
    lines
}
