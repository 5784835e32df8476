//! A table between games, in words.

use serde_json::json;

use super::Page;
use crate::engine::{list, option_name};
use crate::erased::Offers;
use crate::lobby::Lobby;
use crate::table::{CLOCK, HOUSE_OPTIONS, Proposal, SLOW, Seating};

pub fn gathering(lobby: &Lobby, seating: &Seating) -> Page {
    let Seating { entry, names, code, .. } = seating;
    let (link, offers) = (lobby.link(code), seating.offers());
    let seat = |seat| match seating.marked(names.name(seat)) {
        name if seating.invited.contains(&seat) => format!("{name} (invited)"),
        name if seating.players[seat].away => format!("{name} (away)"),
        name => name,
    };
    let seated = list(names.seats().map(seat), "and");
    let title = format!("A table of {}, with the code {code}", entry.title);
    let page = Page::new(title, json!({ "code": code, "ssh": link.ssh, "url": link.url }));
    if seating.is_blind {
        return page.section("", [format!("Seated: {seated}."), next_step(seating)]);
    }
    let summary = seating.study.as_ref().map(|study| &study.summary).filter(|it| !it.is_empty());
    let lines = [
        Some(format!("Send a friend this line: {}", link.ssh)),
        link.url.as_ref().map(|url| format!("Or this link, for a browser: {url}")),
        seating.locked.then(|| "The table is locked.".into()),
        Some(format!("Seated: {seated}. Options: {}.", options(seating))),
        offered(&offers),
        summary.map(|summary| format!("The script: {summary}")),
        tally(seating),
        seating.proposal.as_ref().map(|proposal| proposed(proposal, seating.is_host)),
    ];
    let subjects = seating.subjects.iter().map(|subject| subject.text.clone());
    page.section("", lines.into_iter().flatten().chain(subjects).chain([next_step(seating)]))
}

fn offered(offers: &Offers) -> Option<String> {
    let commands = offers.iter().flat_map(|(key, names)| {
        names.iter().map(move |name| format!("set {key}={}", option_name(name)))
    });
    (!offers.is_empty())
        .then(|| format!("This tavern has more to choose from: {}", list(commands, "or")))
}

/// The evening's score, once there is one.
pub fn tally(seating: &Seating) -> Option<String> {
    let scores =
        seating.tally.iter().map(|(name, wins)| format!("{} {wins}", seating.marked(name)));
    (!seating.tally.is_empty()).then(|| format!("Games won here: {}.", list(scores, "and")))
}

/// The game's options that were given, and all of the table's.
fn options(Seating { entry, settings, house, .. }: &Seating) -> String {
    let given =
        entry.options.iter().filter_map(|spec| Some((spec.key, settings.get(spec.key)?.into())));
    let of_house = HOUSE_OPTIONS.iter().map(|spec| (spec.key, house.value(spec)));
    let pace =
        [CLOCK.key, SLOW.key].into_iter().filter_map(|key| Some((key, house.get(key)?.into())));
    list(given.chain(of_house).chain(pace).map(|(key, value)| format!("{key}={value}")), "and")
}

fn proposed(Proposal { by, entry, settings }: &Proposal, is_host: bool) -> String {
    let game = [vec![entry.title.to_owned()], settings.words()].concat().join(" ");
    format!("{by} proposes {game}.{}", if is_host { " To play that: accept" } else { "" })
}

fn next_step(seating: &Seating) -> String {
    let host = seating.host.as_deref().unwrap_or("The host");
    if !seating.deal_awaits.is_empty() {
        let awaited = list(&seating.deal_awaits, "and");
        format!("The game starts when the challenge to {awaited} is taken up. You need not stay.")
    } else if seating.has_subjects() && !seating.is_blind {
        let bot = seating.entry.usual_bot().name;
        format!("Seat each bot with add {bot}, and each subject with invite S01. Then type start.")
    } else if seating.is_host {
        format!(
            "Seat a bot with add {}, and type start when ready.",
            seating.entry.usual_bot().name
        )
    } else if !seating.has_place {
        format!("You are watching. To sit down: join {}", seating.code)
    } else if seating.host_is_away {
        format!("You are waiting for {host}, who starts the game. Meanwhile: say TEXT")
    } else if seating.is_blind {
        format!("{host} starts the game. To say that you are ready, type: again")
    } else {
        format!("{host} starts the game.")
    }
}
