//! The rules of Pig.

use serde::{Deserialize, Serialize};

use crate::engine::{Chance, Game, Illegal, Occupant, Outcome, Seat, Told, Viewer, Window};

pub const USUAL_GOAL: u32 = 100;
pub const HIGHEST_GOAL: u32 = 200;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Options {
    pub goal: u32,
    /// Points that seat 0 starts with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub head_start: Option<u32>,
}

/// Pig has no secrets, so the game is its own view.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct Pig {
    pub goal: u32,
    /// What each seat has banked.
    pub scores: Vec<u32>,
    /// Who has the die.
    pub turn: Seat,
    pub turn_total: u32,
    /// The faces of this turn so far.
    pub rolls: Vec<u32>,
    pub last_turn: Option<Turn>,
}

/// A turn that is over. It was lost if its last roll is a 1, and banked if not.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct Turn {
    pub seat: Seat,
    pub rolls: Vec<u32>,
}

impl Turn {
    pub fn was_lost(&self) -> bool {
        self.rolls.last() == Some(&1)
    }

    /// What was banked, or what the 1 took.
    pub fn points(&self) -> u32 {
        self.rolls.iter().filter(|&&face| face != 1).sum()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Move {
    #[default]
    Roll,
    Hold,
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    /// After a 1, `turn_total` is 0 and `lost` is what it was.
    Roll { seat: Seat, face: u32, turn_total: u32, lost: u32 },
    /// `to_go` is 0 for the hold that wins.
    Hold { seat: Seat, banked: u32, score: u32, to_go: u32 },
}

impl Pig {
    pub fn score(&self, seat: Seat) -> u32 {
        self.scores.get(seat).copied().unwrap_or(0)
    }

    /// The score that holding would give whoever has the die.
    pub fn score_if_held(&self) -> u32 {
        self.score(self.turn) + self.turn_total
    }

    pub fn holding_wins(&self) -> bool {
        self.score_if_held() >= self.goal
    }

    pub fn winner(&self) -> Option<Seat> {
        self.scores.iter().position(|&score| score >= self.goal)
    }

    /// The other seats, in the order in which they follow `seat`.
    pub fn rivals(&self, seat: Seat) -> impl Iterator<Item = Seat> {
        let seats = self.scores.len();
        (1..seats).map(move |step| (seat + step) % seats)
    }

    /// The rival with the highest score; of several, the first to follow `seat`.
    pub fn chief_rival(&self, seat: Seat) -> Seat {
        self.rivals(seat).min_by_key(|&rival| std::cmp::Reverse(self.score(rival))).unwrap_or(seat)
    }

    fn roll(&mut self, face: u32) -> Event {
        let seat = self.turn;
        self.rolls.push(face);
        if face == 1 {
            return Event::Roll { seat, face, turn_total: 0, lost: self.pass_the_die() };
        }
        self.turn_total += face;
        Event::Roll { seat, face, turn_total: self.turn_total, lost: 0 }
    }

    fn hold(&mut self) -> Event {
        let (seat, score) = (self.turn, self.score_if_held());
        self.scores[seat] = score;
        let to_go = self.goal.saturating_sub(score);
        Event::Hold { seat, banked: self.pass_the_die(), score, to_go }
    }

    /// Ends the turn, and returns its total.
    fn pass_the_die(&mut self) -> u32 {
        self.last_turn = Some(Turn { seat: self.turn, rolls: std::mem::take(&mut self.rolls) });
        self.turn = (self.turn + 1) % self.scores.len();
        std::mem::take(&mut self.turn_total)
    }
}

impl Game for Pig {
    type Options = Options;
    type Move = Move;
    type View = Self;
    type Event = Event;
    type Resources = ();

    fn start(
        options: &Options,
        occupants: &[Occupant],
        _: &mut Chance,
    ) -> (Self, Vec<Told<Event>>) {
        let start = |seat| options.head_start.filter(|_| seat == 0).unwrap_or(0);
        let game = Self {
            goal: options.goal,
            scores: (0..occupants.len()).map(start).collect(),
            turn: 0,
            turn_total: 0,
            rolls: Vec::new(),
            last_turn: None,
        };
        (game, Vec::new())
    }

    fn window(&self) -> Option<Window> {
        self.winner().is_none().then_some(Window::Turn(self.turn))
    }

    fn moves(&self, seat: Seat) -> Vec<Move> {
        match self.turn_total {
            _ if self.window() != Some(Window::Turn(seat)) => Vec::new(),
            0 => vec![Move::Roll],
            _ => vec![Move::Roll, Move::Hold],
        }
    }

    fn apply(
        &mut self,
        seat: Seat,
        mv: Move,
        chance: &mut Chance,
    ) -> Result<Vec<Told<Event>>, Illegal> {
        let event = match mv {
            _ if self.winner().is_some() => return Err(Illegal::new("The game is over.")),
            _ if seat != self.turn => return Err(Illegal::out_of_turn()),
            Move::Hold if self.turn_total == 0 => {
                return Err(Illegal::new(
                    "There is nothing to hold yet. A turn starts with a roll.",
                ));
            }
            Move::Hold => self.hold(),
            Move::Roll => self.roll(1 + chance.below(6) as u32),
        };
        Ok(vec![Told::all(event)])
    }

    fn view(&self, _: Viewer) -> Self {
        self.clone()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.winner().map(|_| Outcome::ranked(&self.scores))
    }

    #[cfg(test)]
    fn reshuffle(&mut self, _: Viewer, _: &mut Chance) {}
}

#[cfg(test)]
impl Pig {
    /// A game to 100 in which seat 0 has the die.
    pub fn at(scores: &[u32], turn_total: u32) -> Self {
        let scores = scores.to_vec();
        Self { goal: USUAL_GOAL, scores, turn: 0, turn_total, rolls: Vec::new(), last_turn: None }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{json, to_value};

    use super::super::rolling;
    use super::*;

    #[test]
    fn holding_banks_the_turn_total_and_passes_the_die() {
        let mut game = rolling("", 2, &[4, 6]);
        game.play(["roll", "roll"]);
        let view = to_value(game.view(Viewer::Watcher)).unwrap();
        assert_eq!((&view["scores"], &view["turn_total"]), (&json!([0, 0]), &json!(10)));
        game.play(["hold"]);
        assert_eq!((&game.scores[..], game.turn, game.turn_total), (&[10, 0][..], 1, 0));
        let hold = json!({"kind": "hold", "seat": 0, "banked": 10, "score": 10, "to_go": 90});
        assert_eq!(to_value(&game.told[0].event).unwrap(), hold);
    }

    #[test]
    fn a_one_takes_the_turn_total_and_leaves_the_bank() {
        let mut game = rolling("", 3, &[5, 1, 1, 6, 1]);
        game.play(["roll", "hold", "roll", "roll", "roll", "roll"]);
        assert_eq!((&game.scores[..], game.turn, game.turn_total), (&[5, 0, 0][..], 1, 0));
        let roll = json!({"kind": "roll", "seat": 0, "face": 1, "turn_total": 0, "lost": 6});
        assert_eq!(to_value(&game.told[0].event).unwrap(), roll);
    }

    #[test]
    fn a_turn_starts_with_a_roll() {
        let mut game = rolling("", 2, &[]);
        assert!(game.attempt(0, "hold").unwrap_err().0.contains("starts with a roll"));
        assert_eq!(game.attempt(1, "roll"), Err(Illegal::out_of_turn()));
    }

    #[test]
    fn the_goal_counts_only_once_it_is_banked() {
        let mut game = rolling("goal=10", 2, &[6, 6, 1, 5, 5]);
        assert_eq!(game.play(["roll", "roll"]).outcome(), None);
        game.play(["roll", "roll", "roll", "hold"]);
        assert_eq!(game.outcome().unwrap().winners, [1]);
    }

    #[test]
    fn seats_rank_by_what_they_have_banked() {
        let mut game = rolling("goal=10", 4, &[1, 4, 4, 5, 5]);
        game.play(["roll", "roll", "hold", "roll", "hold", "roll", "roll", "hold"]);
        let outcome = game.outcome().unwrap();
        assert_eq!([0, 1, 2, 3].map(|seat| outcome.rank(seat)), [3, 1, 1, 0]);
    }
}
