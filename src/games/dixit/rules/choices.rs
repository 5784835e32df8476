//! What one seat may choose now. The list of moves and every refusal both come from one check.

use super::super::clue;
use super::super::options::Options;
use super::super::script::ScriptedPlay;
use super::super::view::{Move, Phase};
use super::player::Player;
use super::round::Round;
use crate::engine::{Illegal, Seat};

pub struct Choices<'a> {
    pub seat: Seat,
    pub player: &'a Player,
    pub round: &'a Round,
    pub options: &'a Options,
}

impl<'a> Choices<'a> {
    pub fn moves(&self) -> Vec<Move> {
        let clue = self.topic().unwrap_or(clue::PLACEHOLDER);
        let make = |position| match self.round.phase {
            Phase::Tell => Move::Tell(position, clue.into()),
            Phase::Offer => Move::Offer(position),
            _ => Move::Vote(position),
        };
        (1..=self.card_count()).map(make).filter(|mv| self.check(mv).is_ok()).collect()
    }

    /// How many cards the seat is choosing among.
    pub fn card_count(&self) -> usize {
        match self.round.phase {
            Phase::Consent | Phase::Tell | Phase::Offer => self.player.hand.len(),
            Phase::Vote | Phase::Rate | Phase::Reveal => self.round.laid.len(),
        }
    }

    pub fn check(&self, mv: &Move) -> Result<(), Illegal> {
        self.round.check_turn(self.seat, mv)?;
        let (position, most) = (mv.position(), self.card_count());
        let refuse = |why: &str| Err(Illegal(format!("Card {position} {why}")));
        match mv {
            Move::Consent(_) | Move::Rate(_) => Err(Illegal::new("Nothing is asked just now.")),
            _ if !(1..=most).contains(&position) => {
                Err(Illegal(format!("There is no card {position}. Choose from 1 to {most}.")))
            }
            Move::Vote(_) => match self.round.laid[position - 1].1 {
                owner if owner == self.seat => refuse("is your own. Vote for another."),
                owner if self.is_seer() && owner != self.round.teller => {
                    refuse("is not the teller's, as a seer knows.")
                }
                _ => Ok(()),
            },
            Move::Offer(_) if self.round.chosen[self.seat].contains(&position) => {
                refuse("is offered already. Offer another.")
            }
            Move::Offer(_) => self.check_script(position, None),
            Move::Tell(_, words) => {
                clue::check(words).and_then(|()| self.check_script(position, Some(words)))
            }
        }
    }

    /// Whether this is a bot that is told the teller's card.
    pub fn is_seer(&self) -> bool {
        self.options.seer && self.player.is_bot
    }

    /// The clue that a script has the seat give now.
    pub fn topic(&self) -> Option<&'a str> {
        self.scripted_play()?.topic.as_deref()
    }

    /// Whether the card that the seat offers next is to be its worst. Of two offers, the first is.
    pub fn is_stupid(&self) -> bool {
        let is_planned = self.player.stupid_rounds.contains(&self.round.number)
            || self.scripted_play().is_some();
        self.round.phase == Phase::Offer && self.round.is_first_card(self.seat) && is_planned
    }

    fn scripted_play(&self) -> Option<&'a ScriptedPlay> {
        let play = self.options.script.as_ref()?.play(self.seat, self.round.number);
        play.filter(|_| self.round.is_first_card(self.seat))
    }

    fn check_script(&self, position: usize, clue: Option<&str>) -> Result<(), Illegal> {
        let Some(script) = &self.options.script else { return Ok(()) };
        let hand = &self.player.hand;
        let card = &hand[position - 1].id;
        match self.scripted_play() {
            Some(play) if play.card == *card && play.topic.as_deref() == clue => Ok(()),
            Some(play) => {
                let due = 1 + hand.iter().take_while(|card| card.id != play.card).count();
                Err(Illegal(match &play.topic {
                    Some(topic) => format!("The script has you type: tell {due} {topic}"),
                    None => format!("The script has you offer card {due}."),
                }))
            }
            None if script.reserves(self.seat, card) => {
                Err(Illegal(format!("The script keeps card {position} for a later round.")))
            }
            None => Ok(()),
        }
    }
}
