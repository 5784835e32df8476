//! News as sentences, for screen readers and pipes.

use super::Told;
use crate::engine::{Names, Seat, count_of, list, sentence};
use crate::table::{Seating, StepView};
use crate::visit::model::{Model, News, advice_of, pages, result_of};
use crate::visit::story::Story;

pub const PASS_TIP: &str = "You are a guest. Type pass for a way back to this game and your coins.";

pub(super) fn tell(news: &News, told: &Told, model: &Model) -> Vec<String> {
    let (me, lobby) = (&model.me, &model.lobby);
    let line = match (news, told.seating.as_deref()) {
        (News::Hello, _) => {
            let (tavern, coins) = (&lobby.config().name, count_of(me.coins, "coin", "coins"));
            format!("{tavern}. You are {}, with {coins}. Type help for the commands.", me.name)
        }
        (News::Story(story), _) => return tell_story(story),
        (News::Greeting(who, text), _) => format!("The {who} says: \"{text}\""),
        (News::Info(text) | News::Error(text), _) => text.clone(),
        (News::Chat(chat), _) => format!("{} says: {}", chat.from, chat.text),
        (News::PassTip, _) => PASS_TIP.into(),
        (News::Page(page), _) => return page.lines(),
        (News::History(history), _) => return history.page().lines(),
        (News::Recap(recap), _) => return recap.page().lines(),
        (News::Hint(hint), _) => advice_of(hint),
        (News::Left, _) => "You are in the common room.".into(),
        (News::Seating(new), old) => return seats(new, old, model),
        (News::StepView(step_view), Some(seating)) => return step(step_view, seating, told),
        (News::Look(seating, Some(step_view)), _) => {
            return [
                seating.entry.rules.describe(&step_view.view, &seating.names),
                ask(step_view, seating),
            ]
            .concat();
        }
        (News::Look(seating, None), _) => return pages::gathering(lobby, seating).lines(),
        (News::Ended(ended), Some(seating)) => {
            let (headline, rest) = result_of(ended, seating.entry, &seating.names);
            let next = ended.settlement.iter().map(|_| "Type again, review or leave.".to_owned());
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

fn tell_story(Story { game, host, words }: &Story) -> Vec<String> {
    vec![
        words.road.clone(),
        words.door.clone(),
        format!("The {} says: \"{} {}\"", host.name, words.invitation, words.question),
        format!(
            "Type learn for a short lesson, play {} if you know the game, or look to look around.",
            game.name
        ),
    ]
}

fn says(names: &Names, seat: Seat, text: &str) -> String {
    format!("{}: \"{text}\"", names.does(seat, "say"))
}

fn seats(new: &Seating, old: Option<&Seating>, model: &Model) -> Vec<String> {
    let old = old.filter(|old| old.code == new.code && old.entry.name == new.entry.name);
    let Seating { names, entry, code, .. } = new;
    if new.game.is_some() {
        let occupants = sentence(&list(names.seats().map(|seat| names.who(seat)), "and"));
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
    let lines = pages::gathering(&model.lobby, new).lines();
    match old {
        None => lines,
        Some(old) if old.game.is_some() => Vec::new(),
        Some(old) => {
            let said = pages::gathering(&model.lobby, old).lines();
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
