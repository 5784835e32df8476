//! The Countess deals the unseen cards by the clues in the others' moves, and plays each deal on
//! after each move. In those games every player, herself too, goes only by what it has seen, so
//! a peek is worth just what it tells.

use super::deal::{Deal, Step, chance, with_edge};
use super::dealer::Dealer;
use super::memory::Memory;
use super::{Mind, by_thumb, clues};
use crate::engine::{Knowledge, OptionKind, OptionSpec, Rng, Seat, Settings};
use crate::games::cambio::hands::Witnesses;
use crate::games::cambio::rules::Cambio;
use crate::games::cambio::view::{Move, Phase, Rating};

const DEALS: u32 = 1024;
/// The work of one move: the steps played out, each counted once for every card in the hands.
const BUDGET: usize = 1_200_000;

/// See [`with_edge`].
const EDGE: f32 = 0.01;
/// The chance that another calls on a turn when the rules of thumb would not.
const WHIM: f32 = 0.1;
/// A deal is played no further once the game is this unlikely to last so long.
const FORGONE: f32 = 0.3;
/// After each batch of deals, the moves that are clearly worse are tried no more.
const BATCH: u32 = 32;

pub const KNOBS: &[OptionSpec] = &[OptionSpec {
    key: "deals",
    kind: OptionKind::Number { min: 1, max: 8192, default: DEALS, step: 1 },
    about: "Deals of the unseen cards",
}];

pub struct Countess {
    deals: u32,
}

struct Trial {
    mv: Move,
    step: Step,
    wins: f32,
    deals: u32,
    goes_on: bool,
}

impl Trial {
    fn win(&self) -> f32 {
        let win = self.wins / self.deals as f32;
        if self.step == Step::Call { win } else { with_edge(win, EDGE) }
    }
}

impl Countess {
    pub const USUAL: Self = Self { deals: DEALS };

    pub fn new(knobs: &Settings) -> Self {
        Self { deals: knobs.number("deals").unwrap_or(DEALS) }
    }

    /// Her candidates and `also`, each with its chance of winning, the best first.
    pub fn weigh(
        &self,
        known: &Knowledge<Cambio>,
        also: Option<Move>,
        rng: &mut Rng,
    ) -> Vec<(Move, f32)> {
        let memory = self.recall(known);
        let dealer = Dealer::new(known, &memory, Some(known.seat));
        let mut moves = dealer.candidates();
        moves.extend(also.filter(|also| !moves.contains(also)));
        self.try_out(&dealer, &moves, also, known.seat, rng)
    }

    /// All moves meet the same deals, so that luck cancels out. `kept` is tried to the last.
    fn try_out(
        &self,
        dealer: &Dealer,
        moves: &[Move],
        kept: Option<Move>,
        me: Seat,
        rng: &mut Rng,
    ) -> Vec<(Move, f32)> {
        let trial = |&mv| Trial { mv, step: dealer.step(mv), wins: 0.0, deals: 0, goes_on: true };
        let mut trials: Vec<Trial> = moves.iter().map(trial).collect();
        let (mut deck, mut work) = (Vec::new(), 0);
        for dealt in 1..=self.deals {
            let deal = dealer.deal(&mut deck, rng);
            for trial in trials.iter_mut().filter(|trial| trial.goes_on) {
                trial.wins += play_out(deal, trial.step, me, &mut work);
                trial.deals += 1;
            }
            if dealt % BATCH == 0 {
                let best =
                    trials.iter().filter(|trial| trial.goes_on).map(Trial::win).fold(0.0, f32::max);
                let bar = best - 1.0 / (dealt as f32).sqrt();
                for trial in &mut trials {
                    trial.goes_on &= trial.win() >= bar || kept == Some(trial.mv);
                }
                if work > BUDGET
                    || kept.is_none() && trials.iter().filter(|trial| trial.goes_on).count() == 1
                {
                    break;
                }
            }
        }
        // The move of the rules of thumb stands unless another beats it by more than luck would.
        let luck = 0.4 / (trials[0].deals as f32).sqrt();
        let merit = |trial: &Trial| trial.win() + if trial.mv == moves[0] { luck } else { 0.0 };
        trials.sort_by(|a, b| b.goes_on.cmp(&a.goes_on).then(merit(b).total_cmp(&merit(a))));
        trials.iter().map(|trial| (trial.mv, trial.win())).collect()
    }
}

impl Mind for Countess {
    fn recall(&self, known: &Knowledge<Cambio>) -> Memory {
        Memory::reading(known, clues::read)
    }

    fn rate(&self, known: &Knowledge<Cambio>, memory: &Memory, rng: &mut Rng) -> Vec<Rating> {
        let dealer = Dealer::new(known, memory, Some(known.seat));
        match dealer.candidates()[..] {
            [only] => by_thumb(only),
            ref moves => {
                let tried = self.try_out(&dealer, moves, None, known.seat, rng).into_iter();
                tried.map(|(mv, win)| Rating { mv, win: Some(win) }).collect()
            }
        }
    }
}

/// The chance of winning after `first`, with every turn of another's a chance of a sudden end.
fn play_out(mut deal: Deal, first: Step, me: Seat, work: &mut usize) -> f32 {
    deal.play(first);
    let (mut win, mut goes_on) = (0.0, 1.0);
    while deal.phase != Phase::Over && goes_on > FORGONE {
        if deal.phase == Phase::Drawn && deal.turn != me && deal.caller.is_none() {
            win += goes_on * WHIM * score(&deal, me);
            goes_on *= 1.0 - WHIM;
        }
        deal.play(deal.by_thumb());
        *work += deal.used;
    }
    win + goes_on * score(&deal, me)
}

/// Two things steady the estimate: cards that nobody saw count at their average, and a narrow win
/// counts for a little less than a wide one.
fn score(deal: &Deal, me: Seat) -> f32 {
    let unseen = deal.held().filter(|(_, _, slot)| slot.seen_by == Witnesses::NONE).count();
    let totals = deal
        .totals(|_, slot| if slot.seen_by == Witnesses::NONE { slot.guess } else { slot.points });
    chance(deal.lead(me, &totals), (4.0 + 22.0 * unseen as f32 / deal.seats as f32).sqrt())
}
