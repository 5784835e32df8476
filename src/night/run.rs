//! One traveler's way through a night: its rules, as a plain state machine.

use serde::{Deserialize, Serialize};

use super::Day;

pub const STAGES: usize = 6;
pub const CANDLES: usize = 3;
/// It is paid from the night's own winnings, so coins from outside buy nothing.
pub const FAVOUR_COST: i64 = 10;
/// For beating the safer rival at each stage. The richer one pays double.
const PRIZES: [i64; STAGES] = [5, 5, 10, 10, 15, 40];
/// For each candle that still burns after winning at the last table.
const CANDLE_PRIZE: i64 = 5;

/// It is stored as JSON, so it may gain a field with a default, but never lose or rename one.
#[derive(Clone, PartialEq, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Run {
    pub day: Day,
    /// Whether each table so far was won.
    pub results: Vec<bool>,
    /// Prizes, less what favours have cost.
    pub score: i64,
    /// A favour has been bought for this stage.
    pub has_favour: bool,
    /// Whom they have chosen to play at this stage.
    pub rival: Option<Rival>,
}

#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rival {
    Safe,
    Rich,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Choice {
    Play(Rival),
    /// Another choice follows it.
    Favour,
}

impl Choice {
    /// As a prompt lists it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Play(Rival::Safe) => "safe",
            Self::Play(Rival::Rich) => "rich",
            Self::Favour => "favour",
        }
    }
}

impl Run {
    pub fn new(day: Day) -> Self {
        Self { day, ..Self::default() }
    }

    /// From 0: the stage to be played next, or once the run is over the last that was.
    pub fn stage(&self) -> usize {
        self.results.len() - usize::from(self.is_over())
    }

    pub fn is_at_last_table(&self) -> bool {
        self.stage() == STAGES - 1
    }

    pub fn candles(&self) -> usize {
        CANDLES.saturating_sub(self.results.iter().filter(|won| !**won).count())
    }

    pub fn is_over(&self) -> bool {
        self.results.len() >= STAGES || self.candles() == 0
    }

    pub fn is_won(&self) -> bool {
        self.results.get(STAGES - 1) == Some(&true)
    }

    pub fn prize(&self, rival: Rival) -> i64 {
        PRIZES[self.stage()] * if rival == Rival::Rich { 2 } else { 1 }
    }

    /// None during a game, or after the end. The last table has only one rival.
    pub fn choices(&self) -> Vec<Choice> {
        let is_open = |choice: &Choice| match choice {
            _ if self.is_over() || self.rival.is_some() => false,
            Choice::Play(Rival::Safe) => true,
            Choice::Play(Rival::Rich) => !self.is_at_last_table(),
            Choice::Favour => !self.has_favour && self.score >= FAVOUR_COST,
        };
        let all = [Choice::Play(Rival::Safe), Choice::Play(Rival::Rich), Choice::Favour];
        all.into_iter().filter(is_open).collect()
    }

    /// `choice` is one of [`Run::choices`].
    pub fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Play(rival) => self.rival = Some(rival),
            Choice::Favour => (self.has_favour, self.score) = (true, self.score - FAVOUR_COST),
        }
    }

    /// Takes the result of the game that was chosen.
    pub fn settle(&mut self, won: bool) {
        let Some(rival) = self.rival.take() else { return };
        self.score += if won { self.prize(rival) } else { 0 };
        self.results.push(won);
        self.has_favour = false;
        if self.is_won() {
            self.score += CANDLE_PRIZE * self.candles() as i64;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(tables: &[(Rival, bool)]) -> Run {
        let mut run = Run::new(0);
        for &(rival, won) in tables {
            assert!(run.choices().contains(&Choice::Play(rival)));
            run.choose(Choice::Play(rival));
            assert_eq!(run.choices(), []);
            run.settle(won);
        }
        run
    }

    #[test]
    fn the_third_lost_table_ends_the_night_with_the_score_so_far() {
        let lost = (Rival::Safe, false);
        let run = after(&[lost, (Rival::Rich, true), lost]);
        assert_eq!((run.candles(), run.stage(), run.is_over()), (1, 3, false));
        let run = after(&[lost, (Rival::Rich, true), lost, lost]);
        assert_eq!((run.is_over(), run.is_won(), run.stage(), run.score), (true, false, 3, 10));
        assert_eq!(run.choices(), []);
    }

    #[test]
    fn winning_the_last_table_also_pays_for_the_candles_left() {
        let mut tables = [(Rival::Safe, true); STAGES];
        tables[0].1 = false;
        assert!(!after(&tables[..STAGES - 1]).choices().contains(&Choice::Play(Rival::Rich)));
        let run = after(&tables);
        assert_eq!((run.is_won(), run.score), (true, 80 + 2 * CANDLE_PRIZE));
    }

    #[test]
    fn a_favour_is_bought_once_from_the_nights_winnings_and_lasts_one_table() {
        assert!(!after(&[(Rival::Safe, true)]).choices().contains(&Choice::Favour));
        let mut run = after(&[(Rival::Rich, true); 2]);
        run.choose(Choice::Favour);
        assert_eq!((run.score, run.choices().contains(&Choice::Favour)), (10, false));
        run.choose(Choice::Play(Rival::Safe));
        run.settle(false);
        assert_eq!((run.has_favour, run.choices().contains(&Choice::Favour)), (false, true));
    }
}
