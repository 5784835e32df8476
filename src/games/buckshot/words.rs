//! How Buckshot Roulette is spoken.

use super::events::{Event, Move};
use super::items::{Hand, Item};
use super::rules::Buckshot;
use super::shells::Shell;
use super::view::{View, other};
use super::{cast, moves};
use crate::engine::{Cue, Game, Illegal, Names, Seat, Viewer, Words, count_of, list};

impl Words for Buckshot {
    const RULES: &'static str = include_str!("rules.txt");

    fn parse(words: &str, names: &Names) -> Result<Move, Illegal> {
        moves::parse(words, names)
    }

    fn spell(&mv: &Move, names: &Names) -> String {
        moves::spell(mv, names)
    }

    fn tell(event: &Event, names: &Names) -> String {
        match *event {
            Event::Round { round, lives, first, favour } => {
                let less =
                    if favour { format!(", less one for {}", names.who(1)) } else { String::new() };
                format!("Round {round}: {lives} lives each{less}. {}.", names.does(first, "start"))
            }
            Event::Deal { items } => {
                // Only those who are out are dealt nothing.
                let is_dealt = |&seat: &Seat| items[seat].size() > 0;
                let holds = |seat| format!("{} {}.", names.does(seat, "hold"), hand(items[seat]));
                Vec::from_iter((0..items.len()).filter(is_dealt).map(holds)).join(" ")
            }
            Event::Load { live, blank } => {
                format!("The gun is loaded with {live} live and {blank} blank.")
            }
            Event::Steal { seat, from, item } => {
                format!("{} adrenaline and {} {item}!", names.does(seat, "take"), names.whose(from))
            }
            Event::Use { seat, item, target } => use_of(item, seat, target, names),
            Event::Heard { position, live } => {
                format!(
                    "A voice says: the {} shell is {}.",
                    ordinal(position),
                    shell(Shell::of(live))
                )
            }
            Event::Dose { seat, cured: true, left } => {
                format!("It works. {} {}.", names.does(seat, "have"), lives(left))
            }
            Event::Dose { seat, left, .. } => {
                let left = if left == 0 { "none".into() } else { left.to_string() };
                format!("It has gone off! {} 1 life: {left} left.", names.does(seat, "lose"))
            }
            Event::Out { seat } => format!("{} out of this round.", names.does(seat, "be")),
            Event::Seen { live } => format!("The next shell is {}.", shell(Shell::of(live))),
            Event::Eject { live, .. } => format!("A {} shell drops out.", shell(Shell::of(live))),
            Event::Shot { seat, target, live, damage, left } => {
                let shot = format!("{} {}.", names.does(seat, "shoot"), aim(seat, target, names));
                let loss = format!("{} {}", names.does(target, "lose"), lives(damage));
                match (live, left) {
                    (false, _) => format!("{shot} Click: a blank."),
                    (true, 0) => format!("{shot} Bang! {loss}: none left."),
                    (true, _) => format!("{shot} Bang! {loss}: {left} left."),
                }
            }
            Event::Skip { seat } => format!("{} a turn in the cuffs.", names.does(seat, "miss")),
            Event::Won { seat, wins, last } => {
                let what = if last { "the round and the game" } else { "the round" };
                let wins_it = names.does(seat, "win");
                let others =
                    (0..wins.len()).filter(|&other| other != seat).map(|other| wins[other]);
                format!("{wins_it} {what}: {} to {}.", wins[seat], list(others, "and"))
            }
        }
    }

    fn describe(view: &View, names: &Names) -> Vec<String> {
        let won = |seat| {
            let (won, goal) = (view.wins[seat], view.options.goal(seat));
            format!("{} won {won} of {goal} needed.", names.does(seat, "have"))
        };
        let wins = Vec::from_iter(view.seats().map(won)).join(" ");
        let mut lines = vec![format!("Round {}. {wins}", view.round)];
        lines.extend(table(view, names));
        if view.winner().is_none() {
            lines.push(format!("{} the gun.", names.does(view.turn, "have")));
        }
        lines
    }

    fn ask(view: &View, moves: &[Move], names: &Names) -> Vec<String> {
        let offer = |&mv: &Move| match (mv, mv.item()) {
            (Move::Steal(..), _) => None,
            (_, Some(item)) => Some(format!("{} ({})", moves::spell(mv, names), item.does())),
            (_, None) => Some(moves::spell(mv, names)),
        };
        // There can be twenty thefts, and the lines above already say who holds what.
        let theft = moves.iter().find(|mv| matches!(mv, Move::Steal(..)));
        let theft =
            theft.map(|&mv| format!("steal NAME ITEM (such as {})", moves::spell(mv, names)));
        let mut lines = table(view, names);
        lines.push(format!("Type {}.", list(moves.iter().filter_map(offer).chain(theft), "or")));
        lines
    }

    fn all_hands(&self, names: &Names) -> Vec<String> {
        let view = self.view(Viewer::Watcher);
        let seat = |seat| {
            let (lives, items) = (lives(view.lives[seat]), hand(view.items[seat]));
            format!("{}: {lives}, {items}", names.label(seat))
        };
        let order: Vec<&str> = self.gun().iter().map(|&next| shell(next)).collect();
        let order = if order.is_empty() { "empty".into() } else { order.join(" ") };
        std::iter::once(format!("Gun: {order}")).chain(view.seats().map(seat)).collect()
    }

    fn cue(event: &Event, speaker: Seat, names: &Names) -> Option<Cue> {
        Some(
            cast::cue(event, speaker)?
                .with("name", names.name(cast::addressee(event, speaker, names))),
        )
    }
}

/// Each player, the viewer last, and then the gun: a line each.
fn table(view: &View, names: &Names) -> Vec<String> {
    let player = |seat| match (view.lives[seat], hand(view.items[seat])) {
        (0, _) if view.round_winner().is_none() => format!("{} out.", names.does(seat, "be")),
        (lives, items) => {
            format!(
                "{} {lives} of {} lives, with {items}.",
                names.does(seat, "have"),
                view.max_lives
            )
        }
    };
    let me = moves::me(names);
    view.seats_after(me).chain([me]).map(player).chain([gun(view, names)]).collect()
}

fn gun(view: &View, names: &Names) -> String {
    let mut gun = format!("The gun holds {} live and {} blank", view.live, view.blank);
    gun += if view.inverted { " as loaded, but the next shell is inverted." } else { "." };
    if let Some(next) = view.chamber {
        let know = if view.options.double { "know" } else { "saw" };
        gun += &format!(" You {know} that the next shell is {}.", shell(next));
    }
    if !view.heard.is_empty() {
        gun += &format!(" You heard that {}.", heard(view));
    }
    if view.sawed {
        gun += " The barrel is sawed.";
    }
    for seat in view.seats().filter(|&seat| view.is_cuffed(seat)) {
        gun += &format!(" {} in cuffs.", names.does(seat, "be"));
    }
    gun
}

/// `the 2nd is live and the 5th is blank`
pub fn heard(view: &View) -> String {
    let one = |(position, heard)| format!("the {} is {}", ordinal(position), shell(heard));
    list(view.heard.shells().map(one), "and")
}

/// For a position behind the chamber.
fn ordinal(position: u8) -> String {
    match position {
        2 => "2nd".into(),
        3 => "3rd".into(),
        _ => format!("{position}th"),
    }
}

fn use_of(item: Item, seat: Seat, target: Option<Seat>, names: &Names) -> String {
    let does = |verb| names.does(seat, verb);
    match item {
        Item::Cigarette => format!("{} a cigarette: one life back.", does("smoke")),
        Item::Beer => format!("{} a beer.", does("drink")),
        Item::Saw => format!("{} off the barrel.", does("saw")),
        Item::Glass => format!("{} through the glass.", does("look")),
        Item::Cuffs => format!("{} {}.", does("cuff"), names.who(target.unwrap_or(other(seat)))),
        Item::Phone => format!("{} to the phone.", does("listen")),
        Item::Inverter => format!("{} the next shell.", does("invert")),
        Item::Adrenaline => format!("{} adrenaline.", does("take")),
        Item::Medicine => format!("{} the medicine.", does("swallow")),
    }
}

/// Whom `seat` points the gun at: `the Dealer`, `yourself`.
pub fn aim(seat: Seat, target: Seat, names: &Names) -> String {
    match seat == target {
        true if names.me == Some(seat) => "yourself".into(),
        true => "themselves".into(),
        false => names.who(target),
    }
}

/// `a beer and 2 saws`.
fn hand(hand: Hand) -> String {
    let some = |item| match (item, hand.count(item)) {
        (Item::Cuffs, 1) => "cuffs".into(),
        (Item::Cuffs, count) => format!("{count} pairs of cuffs"),
        (Item::Adrenaline | Item::Medicine, 1) => item.to_string(),
        (Item::Adrenaline | Item::Medicine, count) => format!("{count} doses of {item}"),
        (Item::Inverter, 1) => "an inverter".into(),
        (_, 1) => format!("a {item}"),
        (Item::Glass, count) => format!("{count} glasses"),
        (_, count) => format!("{count} {item}s"),
    };
    if hand.size() == 0 { "no items".into() } else { list(hand.kinds().map(some), "and") }
}

pub fn lives(count: u8) -> String {
    count_of(count, "life", "lives")
}

pub fn shell(shell: Shell) -> &'static str {
    match shell {
        Shell::Live => "live",
        Shell::Blank => "blank",
    }
}
