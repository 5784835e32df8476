//! Hints and reviews, from the `master` bot's analysis. What a rival's bids mean is a guess, so
//! no chance of winning is exact.

use super::bots::master::{self, Analysis};
use super::counts::spoken;
use super::dice::Bid;
use super::odds;
use super::rules::{Move, Swindlestones, View};
use crate::engine::{Advice, Coach, Knowledge, Names, Rng, Verdict, percent, sentence};

/// A hint mentions the others' bids if they change a chance by this much.
const WORTH_MENTIONING: f64 = 0.1;

impl Coach for Swindlestones {
    const PUZZLES: bool = true;

    fn advise(known: &Knowledge<Self>, names: &Names, _: &mut Rng) -> Advice<Self> {
        let (view, analysis) = (known.view, master::analyse(known));
        let best = likeliest(&*analysis);
        let explain = |bid| explain(bid, known, names, &*analysis);
        let reason = match (best, view.standing()) {
            (Move::Bid(bid), _) => explain(bid) + reason_to_bluff(bid, view, &*analysis),
            (Move::Call, Some(bid)) if known.moves.len() > 1 && analysis.chance(bid) > 0.5 => {
                explain(bid) + " A raise is riskier still."
            }
            (Move::Call, Some(bid)) if known.moves.len() > 1 => explain(bid),
            (Move::Call, _) => "No higher bid is left, so you can only call.".into(),
        };
        Advice { best, reason, win: None, win_is_stated: false }
    }

    fn judge(known: &Knowledge<Self>, &made: &Move, _: &mut Rng) -> Verdict<Self> {
        let analysis = master::analyse(known);
        let (mix, (lost, kept)) = (analysis.mix(), analysis.stakes());
        let wins_by = |mv| kept - analysis.risk(mv) * (kept - lost);
        let best = likeliest(&*analysis);
        let win = wins_by(best);
        let mixed_in = mix.iter().any(|&(mv, _)| mv == made);
        let loss = if mixed_in { 0.0 } else { (win - wins_by(made)).max(0.0) };
        Verdict { best: if loss > 0.0 { best } else { made }, loss, win, exact: false }
    }
}

/// The move that `master` makes most often, so that asking twice gets one answer.
fn likeliest(analysis: &dyn Analysis) -> Move {
    let mix = analysis.mix().into_iter();
    mix.max_by(|(_, a), (_, b)| a.total_cmp(b)).map_or(Move::Call, |(mv, _)| mv)
}

/// "You hold two gold. One more among the Old Man's five dice is 76% likely."
fn explain(
    bid: Bid,
    known: &Knowledge<Swindlestones>,
    names: &Names,
    analysis: &dyn Analysis,
) -> String {
    let view = known.view;
    let (held, hidden) = (view.dice.count(bid.metal), view.hidden());
    let hold = format!("You hold {} {}", spoken(held), bid.metal);
    let needed = match bid.count.saturating_sub(held) {
        0 => return format!("{hold}, so {bid} is sure to be true."),
        needed if needed > hidden => return format!("{hold}, so {bid} cannot be true."),
        needed if held == 0 => sentence(&spoken(needed)),
        needed => sentence(&spoken(needed)) + " more",
    };
    let rival = names.seats().find(|&seat| seat != known.seat && view.counts[seat] == hidden);
    let place = match (rival, hidden) {
        (Some(rival), 1) => format!("on {} one die", names.whose(rival)),
        (Some(rival), _) => format!("among {} {} dice", names.whose(rival), spoken(hidden)),
        (None, _) => format!("among the {} hidden dice", spoken(hidden)),
    };
    let (plain, read) = (odds::of_bid(bid, &view.dice, hidden), analysis.chance(bid));
    let by_bids = match (read - plain).abs() {
        ..WORTH_MENTIONING => String::new(),
        _ => format!(", or {} going by the bids", percent(read)),
    };
    format!("{hold}. {needed} {place} is {} likely{by_bids}.", percent(plain))
}

/// Why to make a bid that its odds alone do not explain.
fn reason_to_bluff(bid: Bid, view: &View, analysis: &dyn Analysis) -> &'static str {
    let chance = analysis.chance(bid);
    let call_fails = |standing| analysis.chance(standing) > 0.5;
    if chance < 0.5 && view.standing().is_some_and(call_fails) {
        " Bluff: a call would likely lose."
    } else if chance < 0.5 || view.dice.count(bid.metal) == 0 {
        " A bluff hides your hand."
    } else {
        ""
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::engine::scene::Scene;
    use crate::engine::{Chance, Game, Occupant, Words};
    use crate::games::swindlestones::tests::{dealt, dealt_among};

    fn consult<T>(
        game: &Scene<Swindlestones>,
        ask: impl FnOnce(&Knowledge<Swindlestones>, &mut Rng) -> T,
    ) -> T {
        let seat = game.window().unwrap().seats()[0];
        game.run.consult(seat, |known| ask(known, &mut Rng::seed_from_u64(0)))
    }

    fn hint(game: &Scene<Swindlestones>) -> Advice<Swindlestones> {
        consult(game, |known, rng| Swindlestones::advise(known, &game.names, rng))
    }

    fn review(game: &Scene<Swindlestones>, made: Move) -> Verdict<Swindlestones> {
        consult(game, |known, rng| Swindlestones::judge(known, &made, rng))
    }

    fn mv(words: &str) -> Move {
        Swindlestones::parse(words, &Names::default()).unwrap()
    }

    #[test]
    fn a_reason_gives_what_is_held_and_the_odds_of_the_rest() {
        let reason = |game: &Scene<Swindlestones>, words| {
            let Move::Bid(bid) = mv(words) else { unreachable!() };
            consult(game, |known, _| explain(bid, known, &game.names, &*master::analyse(known)))
        };
        let game = dealt(["CSGGD", "CCCCC"]);
        let expected = "You hold two gold. One more among Bob's five dice is 76% likely.";
        assert_eq!(reason(&game, "3 gold"), expected);
        assert_eq!(reason(&game, "2 gold"), "You hold two gold, so 2 gold is sure to be true.");
        assert_eq!(reason(&game, "8 gold"), "You hold two gold, so 8 gold cannot be true.");
        let expected = "You hold no gold. One among the two hidden dice is 44% likely.";
        assert_eq!(reason(&dealt(["C", "S", "G"]), "1 gold"), expected);
    }

    #[test]
    fn a_hint_calls_a_wild_bid_and_heeds_a_telling_one() {
        let advice = hint(dealt(["CCCCC", "CCSSD"]).play(["5 gold"]));
        assert_eq!((advice.best, advice.win), (Move::Call, None));
        let advice = hint(dealt(["CCCCC", "CSGGD"]).play(["3 gold"]));
        assert!(advice.reason.contains("going by the bids"), "{}", advice.reason);
    }

    #[test]
    fn any_move_that_the_master_mixes_in_is_no_mistake() {
        let game = dealt(["CSGGD", "CCCCC"]);
        let mix = consult(&game, |known, _| master::analyse(known).mix());
        assert!(mix.len() > 1);
        for (made, _) in mix {
            let verdict = review(&game, made);
            assert_eq!((verdict.best, verdict.loss, verdict.exact), (made, 0.0, false));
        }
    }

    #[test]
    fn a_blunder_costs_its_share_of_the_game() {
        let figures = |of: &Verdict<Swindlestones>| format!("{:.4} of {:.4}", of.loss, of.win);
        let last_dice = review(dealt(["C", "S"]).play(["2 gold"]), mv("2 diamond"));
        assert_eq!((last_dice.best, figures(&last_dice)), (Move::Call, "1.0000 of 1.0000".into()));
        // With a die to spare, a sure win becomes the opener's chance at one die each.
        let mut game = dealt_among(&[Occupant::Person, Occupant::Person], &["CC", "SS", "C", "SS"]);
        let to_spare = review(game.play(["4 gold", "call", "3 gold"]), mv("3 diamond"));
        assert_eq!(figures(&to_spare), "0.5625 of 1.0000");
    }

    #[test]
    fn every_reason_fits_and_every_verdict_is_a_chance() {
        for (seed, seats) in (0..24).zip([2, 2, 6].into_iter().cycle()) {
            let options = format!("dice={}", seed % 8 + 1);
            let mut game = Scene::<Swindlestones>::new(&options, seats, Chance::seeded(seed));
            game.names = Names::new(vec![("Sixteen Columns!".into(), Occupant::Person); seats]);
            while let Some(window) = game.window() {
                let (seat, advice) = (window.seats()[0], hint(&game));
                assert!(advice.reason.len() <= 150, "{}", advice.reason);
                let moves = game.moves(seat);
                let any = moves[game.chance.below(moves.len())];
                let Verdict { loss, win, .. } = review(&game, any);
                assert!(0.0 <= loss && loss <= win && win <= 1.0, "{loss} of {win}");
                let made = if game.chance.below(4) == 0 { any } else { advice.best };
                game.run.apply(seat, made, &mut game.chance).unwrap();
            }
        }
    }
}
