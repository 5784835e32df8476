//! Hints and reviews, from the master's figures: exact under the default rules.

use super::bots::exact;
use super::bots::master::RatedMoves;
use super::events::Move;
use super::items::Item;
use super::rules::Buckshot;
use super::shells::Shell;
use super::view::View;
use crate::engine::{Advice, Coach, Knowledge, Names, Occupant, Rng, Seat, Verdict, percent};

impl Coach for Buckshot {
    const LOSS: &'static str = "the chance of winning the round";
    const PUZZLES: bool = true;

    fn advise(known: &Knowledge<Self>, names: &Names, _: &mut Rng) -> Advice<Self> {
        let (view, exact) = (known.view, !known.view.options.arcade);
        let (best, round) = RatedMoves::of(view).best();
        let chance = match exact {
            true => format!("{} against best play", percent(round)),
            false => format!("roughly {}", percent(chance_against(round, view, names))),
        };
        let outlook = format!("Your chance in this round is {chance}.");
        let why = if view.options.double {
            why_at_the_long_table(best, view, names)
        } else {
            why(best, view)
        };
        let reason = format!("{why} {outlook}");
        let win = exact.then(|| game_chance(view, round));
        Advice { best, reason, win, win_is_stated: win == Some(round) }
    }

    fn judge(known: &Knowledge<Self>, &made: &Move, _: &mut Rng) -> Verdict<Self> {
        let rated = RatedMoves::of(known.view);
        let ((best, round), loss) = (rated.best(), rated.loss(made));
        Verdict {
            best: if loss > 0.0 { best } else { made },
            loss,
            win: game_chance(known.view, round),
            exact: !known.view.options.arcade,
        }
    }
}

/// The master reckons on rivals as good as himself. Against weaker bots his odds are better, by
/// factors that were measured.
pub fn chance_against(among_equals: f64, view: &View, names: &Names) -> f64 {
    let occupants = names.occupants();
    let factor = |seat: Seat| match occupants.get(seat) {
        Some(Occupant::Bot(bot)) if bot == "classic" => 1.9,
        Some(Occupant::Bot(bot)) if bot == "easy" => 3.0,
        Some(Occupant::Bot(bot)) if bot == "random" => 8.0,
        _ => 1.0,
    };
    let weakness = view.rivals().map(|seat| 1.0 / factor(seat)).sum::<f64>();
    let against = (1.0 - among_equals) * weakness / view.rivals().count() as f64;
    among_equals / (among_equals + against)
}

/// The chance that the seat with the gun wins the game, given its chance of winning this round.
fn game_chance(view: &View, round: f64) -> f64 {
    let me = view.turn;
    let seats = view.seats().len();
    let if_won_by = |winner: Seat| {
        let mut next = View { round: view.round + 1, ..*view };
        next.wins[winner] += 1;
        next.lives.fill(1);
        match next.winner() {
            Some(seat) => f64::from(seat == me),
            None if view.options.double => game_chance(&next, 1.0 / seats as f64),
            // The loser of a round starts the next.
            None if winner == me => game_chance(&next, 1.0 - exact::opening(next.round)),
            None => game_chance(&next, exact::opening(next.round)),
        }
    };
    let if_lost = view.rivals().map(if_won_by).sum::<f64>() / view.rivals().count() as f64;
    round * if_won_by(me) + (1.0 - round) * if_lost
}

fn why_at_the_long_table(best: Move, view: &View, names: &Names) -> String {
    let next = match view.known() {
        Some(Shell::Live) => "The next shell is live".into(),
        Some(Shell::Blank) => "The next shell is blank".into(),
        None => format!("The next shell is {} likely to be live", percent(view.odds())),
    };
    match (best, best.item()) {
        (Move::Shoot(_), _) if view.known() == Some(Shell::Blank) => {
            format!("{next}, and you do better not to keep the gun.")
        }
        (Move::Shoot(seat), _) if view.lives[seat] <= view.damage() => {
            format!("{next}, and a hit puts {} out.", names.who(seat))
        }
        (Move::Shoot(seat), _) if view.rivals().count() > 1 => {
            format!("{next}, and a hit on {} helps you most.", names.who(seat))
        }
        (Move::Shoot(_), _) => format!("{next}: worth a shot."),
        (_, None) => format!("{next}, and a blank at yourself keeps the turn."),
        (Move::Steal(from, item), _) => {
            format!(
                "Use up {} {item} ({}), and they have it no more.",
                names.whose(from),
                item.does()
            )
        }
        (Move::Cuff(seat), _) => format!("In cuffs, {} misses a shot at you.", names.who(seat)),
        (_, Some(Item::Cigarette)) => "A cigarette gives a life back, and costs no turn.".into(),
        (_, Some(Item::Glass)) => format!("{next}. Look first, and you need not guess."),
        (_, Some(Item::Phone)) => {
            "The phone costs no turn, and any shell it names sharpens the odds.".into()
        }
        (_, Some(Item::Inverter)) => format!("{next}, and the inverter turns that round."),
        (_, Some(Item::Saw)) => format!("{next}: good enough to stake the saw on."),
        (_, Some(Item::Medicine)) => {
            "The medicine stands to gain you more than it may cost.".into()
        }
        (_, Some(_)) => format!("{next}. Eject it, and keep your shot for another."),
    }
}

/// At a table of two, with the five items of the arcade or fewer.
fn why(best: Move, view: &View) -> String {
    let (live, shells) = (view.live, view.shells());
    let odds =
        format!("{live} of the {shells} shells {} live", if live == 1 { "is" } else { "are" });
    match (best, view.known()) {
        (Move::Shoot(_), Some(Shell::Live)) => "The next shell is live, so fire.".into(),
        (Move::Shoot(_) | Move::ShootSelf, Some(Shell::Blank)) if !view.options.arcade => {
            "The next shell is blank, so a shot only passes the gun.".into()
        }
        (Move::Shoot(_), Some(Shell::Blank)) => {
            "The next shell is blank, and you do better not to keep the gun.".into()
        }
        (Move::Shoot(_), None) if view.options.arcade => {
            format!("{odds}: worth a shot, and not worth the risk to yourself.")
        }
        (Move::Shoot(_), None) => format!("{odds}, and a shot ends your turn either way."),
        (Move::ShootSelf, Some(_)) => "A blank at yourself keeps the turn.".into(),
        (Move::ShootSelf, None) => format!("{odds}, and a blank at yourself keeps the turn."),
        (Move::Use(Item::Cigarette), _) => {
            "A cigarette gives a life back, and costs no turn.".into()
        }
        (Move::Use(Item::Glass), _) => format!("{odds}. Look first, and you need not guess."),
        (Move::Use(Item::Saw), Some(_)) => "The next shell is live, so make it take two.".into(),
        (Move::Use(Item::Saw), None) => format!("{odds}: good enough to stake the saw on."),
        (Move::Use(Item::Beer), _) if shells == 1 => {
            "Eject the last shell, and you have the first shot of a new load.".into()
        }
        (Move::Use(Item::Beer), Some(Shell::Blank)) => {
            "The next shell is blank. Eject it, and keep your shot for another.".into()
        }
        (Move::Use(Item::Beer), _) => {
            format!("{odds}. Ejecting one changes who gets each of the rest, in your favour.")
        }
        _ => "The cuffs give you two shots in a row.".into(),
    }
}
