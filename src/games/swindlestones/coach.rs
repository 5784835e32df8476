//! Hints and reviews, from the `master` bot's analysis. What a rival's bids mean is a guess, so
//! no chance of winning is exact.

use super::bots::master::{self, Analysis};
use super::bots::model::lean_on_rival;
use super::bots::position::Position;
use super::counts::spoken;
use super::dice::Bid;
use super::reading::Reading;
use super::rules::{Move, Swindlestones, View};
use crate::engine::{Advice, Coach, Knowledge, Names, Rng, Verdict, percent, sentence};

impl Coach for Swindlestones {
    const PUZZLES: bool = true;

    fn advise(known: &Knowledge<Self>, names: &Names, _: &mut Rng) -> Advice<Self> {
        let (view, reading) = (known.view, Reading::of(known, names));
        let best = likeliest(&*analyse(known));
        let explain = |bid| explain(bid, reading.chance(bid), known, names);
        let reason = match (best, view.standing()) {
            (Move::Bid(bid), _) => explain(bid) + reason_to_bluff(bid, view, &reading),
            (Move::Call, Some(bid)) if known.moves.len() > 1 && reading.chance(bid) > 0.5 => {
                explain(bid) + " But no raise is safe."
            }
            (Move::Call, Some(bid)) if known.moves.len() > 1 => explain(bid),
            (Move::Call, _) => "No higher bid is left, so you can only call.".into(),
        };
        Advice { best, reason, win: None, win_is_stated: false }
    }

    fn judge(known: &Knowledge<Self>, &made: &Move, _: &mut Rng) -> Verdict<Self> {
        let analysis = analyse(known);
        let (mix, (lost, kept)) = (analysis.mix(), analysis.stakes());
        let wins_by = |mv| kept - analysis.risk(mv) * (kept - lost);
        let best = likeliest(&*analysis);
        let win = wins_by(best);
        let mixed_in = mix.iter().any(|&(mv, _)| mv == made);
        let loss = if mixed_in { 0.0 } else { (win - wins_by(made)).max(0.0) };
        Verdict { best: if loss > 0.0 { best } else { made }, loss, win, exact: false }
    }
}

fn analyse<'a>(known: &Knowledge<'a, Swindlestones>) -> Box<dyn Analysis + 'a> {
    master::analyse(Position::of(known), lean_on_rival(known))
}

/// The move that `master` makes most often, so that asking twice gets one answer.
fn likeliest(analysis: &dyn Analysis) -> Move {
    let mix = analysis.mix().into_iter();
    mix.max_by(|(_, a), (_, b)| a.total_cmp(b)).map_or(Move::Call, |(mv, _)| mv)
}

/// "You hold two gold. One more among the Old Man's five dice is 76% likely."
fn explain(bid: Bid, chance: f64, known: &Knowledge<Swindlestones>, names: &Names) -> String {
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
    let rivals_have_bid = view.bids.iter().any(|placed| placed.seat != known.seat);
    let by_bids = if rivals_have_bid { ", going by the bids" } else { "" };
    format!("{hold}. {needed} {place} is {} likely{by_bids}.", percent(chance))
}

/// Why to make a bid that is probably false, or that misleads about the hand. Empty for any other.
fn reason_to_bluff(bid: Bid, view: &View, reading: &Reading) -> &'static str {
    let (is_unlikely, misleads) = (reading.chance(bid) < 0.5, view.dice.belies(bid));
    let call_fails = view.standing().is_some_and(|standing| reading.chance(standing) > 0.5);
    match (is_unlikely, misleads) {
        (true, _) if call_fails => " A bluff, as a call would likely lose.",
        (_, true) => " A bluff, to hide what you hold.",
        (true, false) => " A bluff, to make the next move hard.",
        (false, false) => "",
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::engine::scene::Scene;
    use crate::engine::{BotSpec, Chance, Game, Occupant, Settings, Viewer, Window, Words};
    use crate::games::swindlestones::tests::{bot, dealt, dealt_among};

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
            let chance = |known: &Knowledge<_>| Reading::of(known, &game.names).chance(bid);
            consult(game, |known, _| explain(bid, chance(known), known, &game.names))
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
    fn a_hint_that_is_a_bluff_says_so_and_why() {
        let reason = |hand, bids: &[&str], words| {
            let Move::Bid(bid) = mv(words) else { unreachable!() };
            let mut game = dealt([hand, hand]);
            game.play(bids.iter().copied());
            consult(&game, |known, _| {
                reason_to_bluff(bid, known.view, &Reading::of(known, &game.names))
            })
        };
        assert!(reason("CCCSS", &[], "1 gold").ends_with("A bluff, to hide what you hold."));
        assert!(reason("CCCSS", &["3 copper"], "4 gold").ends_with("a call would likely lose."));
        assert!(reason("CCCSS", &[], "6 copper").ends_with("to make the next move hard."));
        assert_eq!(reason("CCCSS", &[], "3 copper"), "");
    }

    /// Each hint's stated chance, and whether its bid was true, for a person who follows the hints.
    fn stated_and_true(rivals: &[&str], games: u64) -> Vec<(f64, bool)> {
        let spec = |name| BotSpec::<Swindlestones>::named(name).unwrap();
        let bots =
            Vec::from_iter(rivals.iter().map(|name| (spec(name).make)(&Settings::default())));
        // A sparring partner stands for a person, of whom the coach knows only the reveals.
        let seat = |&name| if spec(name).cast.is_empty() { Occupant::Person } else { bot(name) };
        let occupants =
            Vec::from_iter([Occupant::Person].into_iter().chain(rivals.iter().map(seat)));
        let (mut hints, mut rng) = (Vec::new(), Rng::seed_from_u64(0));
        for seed in 0..games {
            let mut game =
                Scene::<Swindlestones>::among("dice=4", &occupants, Chance::seeded(seed));
            while let Some(Window::Turn(seat)) = game.window() {
                let mv = consult(&game, |known, _| match seat {
                    0 => likeliest(&*analyse(known)),
                    _ => bots[seat - 1].choose(known, &mut rng),
                });
                let standing = game.view(Viewer::Watcher).standing();
                let about = if let Move::Bid(bid) = mv { Some(bid) } else { standing };
                if let (0, Some(bid)) = (seat, about) {
                    let reading = consult(&game, |known, _| Reading::of(known, &game.names));
                    let found: u8 = game.hands.iter().map(|hand| hand.count(bid.metal)).sum();
                    hints.push((reading.chance(bid), found >= bid.count));
                }
                game.run.apply(seat, mv, &mut game.chance).unwrap();
            }
        }
        hints
    }

    #[test]
    fn stated_chances_are_close_to_what_happens() {
        let alone = ["easy", "classic", "master", "beginner", "trickster", "jumper", "gambler"];
        let tables = alone.map(|rival| vec![rival]).into_iter().chain([vec!["classic", "master"]]);
        let gaps = Vec::from_iter(tables.map(|rivals| {
            let mut hints = stated_and_true(&rivals, 300 / rivals.len() as u64);
            hints.retain(|(stated, _)| (0.001..0.999).contains(stated));
            hints.sort_by(|a, b| a.0.total_cmp(&b.0));
            let gap = |fifth: &[(f64, bool)]| {
                let gaps = fifth.iter().map(|&(stated, was_true)| stated - f64::from(was_true));
                (gaps.sum::<f64>() / fifth.len() as f64).abs()
            };
            let worst = hints.chunks(hints.len().div_ceil(5)).map(gap).fold(0.0, f64::max);
            println!("{rivals:?}: {} hints, at worst {worst:.3} out", hints.len());
            // No model jumps as `jumper` does, so its bids say more than they are read to.
            (worst, if rivals == ["jumper"] { 0.15 } else { 0.1 })
        }));
        assert!(gaps.iter().all(|(gap, most)| gap < most), "{gaps:?}");
    }

    #[test]
    fn any_move_that_the_master_mixes_in_is_no_mistake() {
        let game = dealt(["CSGGD", "CCCCC"]);
        let mix = consult(&game, |known, _| analyse(known).mix());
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
                if let Move::Bid(bid) = advice.best {
                    assert!(!game.hands[seat].belies(bid) || advice.reason.contains("A bluff, "));
                }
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
