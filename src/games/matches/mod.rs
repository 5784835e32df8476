//! Matches: the smallest whole game, written as `docs/adding-a-game.md` says, for the tests alone.
//! Two of its moves, `play` and `pass`, are also commands.

use std::ops::RangeInclusive;
use std::sync::Arc;

use ratatui::layout::Rect;
use serde::{Deserialize, Serialize};

use crate::engine::*;
use crate::term::{Beat, Bindings, Canvas, Context, Intent, Key, Screen, palette};

/// Two seats take one or two matches in turn, and each may pass once. The last match wins.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct Matches {
    left: u32,
    turn: Seat,
    has_passed: [bool; 2],
}

#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
pub enum Move {
    Play,
    PlayTwo,
    Pass,
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    Moved { seat: Seat, made: Move, left: u32 },
}

const MOVES: [(Move, &str); 3] =
    [(Move::Play, "play"), (Move::PlayTwo, "play 2"), (Move::Pass, "pass")];

impl Matches {
    fn after(&self, made: Move) -> Self {
        let mut next = Self { turn: 1 - self.turn, ..self.clone() };
        match made {
            Move::Play => next.left -= 1,
            Move::PlayTwo => next.left -= 2,
            Move::Pass => next.has_passed[self.turn] = true,
        }
        next
    }

    fn winning_move(&self) -> Option<Move> {
        self.moves(self.turn).into_iter().find(|&made| self.after(made).winning_move().is_none())
    }
}

impl Game for Matches {
    type Options = ();
    type Move = Move;
    type View = Self;
    type Event = Event;
    type Resources = ();

    fn start(_: &(), _: &[Occupant], chance: &mut Chance) -> (Self, Vec<Told<Event>>) {
        (Self { left: 4 + chance.below(4) as u32, turn: 0, has_passed: [false; 2] }, Vec::new())
    }

    fn window(&self) -> Option<Window> {
        (self.left > 0).then_some(Window::Turn(self.turn))
    }

    fn moves(&self, seat: Seat) -> Vec<Move> {
        let is_legal = |made: &Move| match made {
            _ if seat != self.turn || self.left == 0 => false,
            Move::Play => true,
            Move::PlayTwo => self.left >= 2,
            Move::Pass => !self.has_passed[seat],
        };
        MOVES.iter().map(|&(made, _)| made).filter(is_legal).collect()
    }

    fn apply(
        &mut self,
        seat: Seat,
        made: Move,
        _: &mut Chance,
    ) -> Result<Vec<Told<Event>>, Illegal> {
        if !self.moves(seat).contains(&made) {
            return Err(Illegal::new("On your turn, play a match or two, or pass once."));
        }
        *self = self.after(made);
        Ok(vec![Told::all(Event::Moved { seat, made, left: self.left })])
    }

    fn view(&self, _: Viewer) -> Self {
        self.clone()
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.left == 0).then(|| Outcome::won_by(vec![1 - self.turn]))
    }

    fn reshuffle(&mut self, _: Viewer, _: &mut Chance) {}
}

impl Words for Matches {
    const RULES: &'static str = "Play one match or two. You may pass once. The last match wins.";

    fn parse(words: &str, _: &Names) -> Result<Move, Illegal> {
        let known = MOVES.iter().find(|(_, known)| known.eq_ignore_ascii_case(words));
        known.map(|&(made, _)| made).ok_or_else(|| Illegal::new("Type play, play 2 or pass."))
    }

    fn spell(made: &Move, _: &Names) -> String {
        MOVES[*made as usize].1.into()
    }

    fn tell(&Event::Moved { seat, made, left }: &Event, names: &Names) -> String {
        let verb = if made == Move::Pass { "wait" } else { "play" };
        format!("{}, leaving {left}.", names.does(seat, verb))
    }

    fn describe(view: &Self, _: &Names) -> Vec<String> {
        vec![format!("{} left.", count_of(view.left, "match", "matches"))]
    }

    fn ask(_: &Self, moves: &[Move], names: &Names) -> Vec<String> {
        vec![format!("Type {}.", list(moves.iter().map(|made| Self::spell(made, names)), "or"))]
    }

    fn all_hands(&self, names: &Names) -> Vec<String> {
        Self::describe(self, names)
    }
}

impl Coach for Matches {
    fn advise(known: &Knowledge<Self>, _: &Names, rng: &mut Rng) -> Advice<Self> {
        let reason = "Leave your rival no move that wins.".into();
        Advice { best: master(known, rng), reason, win: None, win_is_stated: false }
    }

    fn judge(known: &Knowledge<Self>, made: &Move, rng: &mut Rng) -> Verdict<Self> {
        let win = f64::from(known.view.winning_move().is_some());
        let loss = win - f64::from(known.view.after(*made).winning_move().is_none());
        Verdict {
            best: if loss > 0.0 { master(known, rng) } else { *made },
            loss,
            win,
            exact: true,
        }
    }
}

fn master(known: &Knowledge<Matches>, _: &mut Rng) -> Move {
    known.view.winning_move().unwrap_or(Move::Play)
}

impl Listing for Matches {
    const NAME: &'static str = "matches";
    const TITLE: &'static str = "Matches";
    const ABOUT: &'static str = "Play the last match";
    const SEATS: RangeInclusive<usize> = 2..=2;
    const OPTIONS: &'static [OptionSpec] = &[];
    const BOTS: &'static [BotSpec<Self>] = &[BotSpec {
        name: "master",
        about: "Never lets a win go",
        cast: &[&JESTER],
        knobs: &[],
        make: |_| Arc::new(master),
    }];
    const USUAL_BOTS: &'static [&'static str] = &["master"];
    const LESSON: &'static str = include_str!("lesson.toml");

    type Memory = ();

    fn options(_: &Settings, _: &()) -> Result<(), Illegal> {
        Ok(())
    }
}

#[derive(Default)]
pub struct MatchesScreen;

impl Screen for MatchesScreen {
    type Game = Matches;
    type Action = Move;

    fn beats(_: &Event, _: Option<Seat>) -> Vec<Beat> {
        vec![Beat::millis(500)]
    }

    fn draw(&self, context: &Context<Matches>, area: Rect, canvas: &mut Canvas) {
        canvas.centre(area, "| ".repeat(context.view.left as usize));
        if let Some(speech) = context.speech {
            let below = Rect { y: area.y + 2, height: area.height - 2, ..area };
            canvas.paragraph(below, &speech.text, palette::CREAM);
        }
    }

    fn keys(&self, context: &Context<Matches>) -> Bindings<Move> {
        let keys = [Key::Enter, Key::Right, Key::Left].into_iter().zip(MOVES);
        let legal = keys.filter(|(_, (made, _))| context.moves.contains(made));
        legal.fold(Bindings::default(), |all, (key, (made, words))| all.key(key, words, made))
    }

    fn act(&mut self, made: Move, _: &Context<Matches>) -> Intent<Matches> {
        Intent::Move(made)
    }
}
