//! How Buckshot Roulette is spoken.

use super::cast;
use super::events::{Event, Move};
use super::items::{Hand, Item};
use super::rules::Buckshot;
use super::view::{Shell, View, other};
use crate::engine::{Cue, Game, Illegal, Names, Seat, Viewer, Words, count_of, list, nearest};

impl Words for Buckshot {
    const RULES: &'static str = include_str!("rules.txt");

    fn parse(words: &str, names: &Names) -> Result<Move, Illegal> {
        let words = words.to_lowercase();
        let (verb, object) = words.split_once(' ').unwrap_or((&words, ""));
        match verb {
            "shoot" => target(object, names),
            "use" | "smoke" | "drink" => item(object).map(Move::Use),
            _ => item(&words).map(Move::Use).map_err(|_| {
                let shot = Self::spell(&Move::ShootOther, names);
                Illegal(format!("That is no move. Try {shot}, shoot self or use beer."))
            }),
        }
    }

    fn spell(mv: &Move, names: &Names) -> String {
        match mv {
            Move::ShootSelf => "shoot self".into(),
            Move::ShootOther => match names.handle(rival(names)).as_str() {
                // The handle of a traveler called Self would otherwise mean the shooter.
                "self" => "shoot other".into(),
                handle => format!("shoot {handle}"),
            },
            Move::Use(item) => format!("use {item}"),
        }
    }

    fn tell(event: &Event, names: &Names) -> String {
        match *event {
            Event::Round { round, lives, first, favour } => {
                let less =
                    if favour { format!(", less one for {}", names.who(1)) } else { String::new() };
                format!("Round {round}: {lives} lives each{less}. {}.", names.does(first, "start"))
            }
            Event::Deal { items } => {
                let holds = |seat| format!("{} {}.", names.does(seat, "hold"), hand(items[seat]));
                format!("{} {}", holds(0), holds(1))
            }
            Event::Load { live, blank } => {
                format!("The gun is loaded with {live} live and {blank} blank.")
            }
            Event::Use { seat, item } => use_of(item, seat, names),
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
                format!("{wins_it} {what}: {} to {}.", wins[seat], wins[other(seat)])
            }
        }
    }

    fn describe(view: &View, names: &Names) -> Vec<String> {
        let won = |seat| {
            let (won, goal) = (view.wins[seat], view.options.goal(seat));
            format!("{} won {won} of {goal} needed.", names.does(seat, "have"))
        };
        let mut lines = vec![format!("Round {}. {} {}", view.round, won(0), won(1))];
        lines.extend(table(view, names));
        if view.winner().is_none() {
            lines.push(format!("{} the gun.", names.does(view.turn, "have")));
        }
        lines
    }

    fn ask(view: &View, moves: &[Move], names: &Names) -> Vec<String> {
        let offer = |mv| match mv {
            &Move::Use(item) => format!("use {item} ({})", item.does()),
            shot => Self::spell(shot, names),
        };
        let mut lines = table(view, names);
        lines.push(format!("Type {}.", list(moves.iter().map(offer), "or")));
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
        vec![format!("Gun: {order}"), seat(0), seat(1)]
    }

    fn cue(event: &Event, speaker: Seat, names: &Names) -> Option<Cue> {
        Some(cast::cue(event, speaker)?.with("name", names.name(other(speaker))))
    }
}

/// The viewer's opponent. A watcher sees the table from seat 0.
pub fn rival(names: &Names) -> Seat {
    other(names.me.unwrap_or(0))
}

fn target(words: &str, names: &Names) -> Result<Move, Illegal> {
    let named = |seat| {
        let handle = names.handle(seat);
        [handle.clone(), format!("the-{handle}")].contains(&words.replace(' ', "-"))
    };
    match words {
        "self" => Ok(Move::ShootSelf),
        _ if words == "other" || named(rival(names)) => Ok(Move::ShootOther),
        _ if ["me", "myself"].contains(&words) || names.me.is_some_and(named) => {
            Ok(Move::ShootSelf)
        }
        _ => {
            let shot = Buckshot::spell(&Move::ShootOther, names);
            Err(Illegal(format!("Shoot whom? Try {shot} or shoot self.")))
        }
    }
}

fn item(words: &str) -> Result<Item, Illegal> {
    let word = ["a ", "the ", "my "].iter().find_map(|small| words.strip_prefix(small));
    let word = word.unwrap_or(words);
    Item::ALL.into_iter().find(|item| item.name() == word).ok_or_else(|| {
        Illegal(match nearest(word, Item::ALL.map(Item::name)) {
            Some(meant) => format!("There is no such item. Did you mean use {meant}?"),
            None => format!("Use what? The items are {}.", list(Item::ALL, "and")),
        })
    })
}

/// Both players and the gun, a line each.
fn table(view: &View, names: &Names) -> Vec<String> {
    let player = |seat| {
        let (lives, items) = (view.lives[seat], hand(view.items[seat]));
        format!("{} {lives} of {} lives, with {items}.", names.does(seat, "have"), view.max_lives)
    };
    let mut gun = format!("The gun holds {} live and {} blank.", view.live, view.blank);
    if let Some(seen) = view.chamber {
        gun += &format!(" You saw that the next shell is {}.", shell(seen));
    }
    if view.sawed {
        gun += " The barrel is sawed.";
    }
    if view.cuffed {
        gun += &format!(" {} in cuffs.", names.does(other(view.turn), "be"));
    }
    vec![player(rival(names)), player(other(rival(names))), gun]
}

fn use_of(item: Item, seat: Seat, names: &Names) -> String {
    match item {
        Item::Cigarette => format!("{} a cigarette: one life back.", names.does(seat, "smoke")),
        Item::Beer => format!("{} a beer.", names.does(seat, "drink")),
        Item::Saw => format!("{} off the barrel.", names.does(seat, "saw")),
        Item::Glass => format!("{} through the glass.", names.does(seat, "look")),
        Item::Cuffs => format!("{} {}.", names.does(seat, "cuff"), names.who(other(seat))),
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
