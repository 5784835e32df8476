//! Hints and reviews, from the master's figures: exact under the default rules.

use super::bots::exact;
use super::bots::master::RatedMoves;
use super::events::Move;
use super::items::Item;
use super::rules::Buckshot;
use super::view::{Shell, View, other};
use crate::engine::{Advice, Coach, Knowledge, Names, Rng, Verdict, percent};

impl Coach for Buckshot {
    const LOSS: &'static str = "the chance of winning the round";
    const PUZZLES: bool = true;

    fn advise(known: &Knowledge<Self>, _: &Names, _: &mut Rng) -> Advice<Self> {
        let (view, exact) = (known.view, !known.view.options.arcade);
        let (best, round) = RatedMoves::of(view).best();
        let about = if exact { "" } else { "roughly " };
        let outlook = format!("Your chance in this round is {about}{}.", percent(round));
        let reason = format!("{} {outlook}", why(best, view));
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

/// The chance that the seat with the gun wins the game, given its chance of winning this round.
fn game_chance(view: &View, round: f64) -> f64 {
    let me = view.turn;
    let if_won_by = |winner| {
        let mut next = View { round: view.round + 1, ..*view };
        next.wins[winner] += 1;
        match next.winner() {
            Some(seat) => f64::from(seat == me),
            // The loser of a round starts the next.
            None if winner == me => game_chance(&next, 1.0 - exact::opening(next.round)),
            None => game_chance(&next, exact::opening(next.round)),
        }
    };
    round * if_won_by(me) + (1.0 - round) * if_won_by(other(me))
}

fn why(best: Move, view: &View) -> String {
    let (live, shells) = (view.live, view.shells());
    let odds =
        format!("{live} of the {shells} shells {} live", if live == 1 { "is" } else { "are" });
    match (best, view.known()) {
        (Move::ShootOther, Some(Shell::Live)) => "The next shell is live, so fire.".into(),
        (Move::ShootOther | Move::ShootSelf, Some(Shell::Blank)) if !view.options.arcade => {
            "The next shell is blank, so a shot only passes the gun.".into()
        }
        (Move::ShootOther, Some(Shell::Blank)) => {
            "The next shell is blank, and you do better not to keep the gun.".into()
        }
        (Move::ShootOther, None) if view.options.arcade => {
            format!("{odds}: worth a shot, and not worth the risk to yourself.")
        }
        (Move::ShootOther, None) => format!("{odds}, and a shot ends your turn either way."),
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
        (Move::Use(Item::Cuffs), _) => "The cuffs give you two shots in a row.".into(),
    }
}
