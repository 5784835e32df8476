//! Who may do what. The list of moves and every refusal both come from [`Dixit::check`].

use super::super::script::Play;
use super::super::view::{Move, Phase, check_clue};
use super::Dixit;
use crate::engine::{Illegal, Seat};

impl Dixit {
    pub(super) fn waiting(&self) -> Vec<Seat> {
        let due = |seat: Seat| match self.phase {
            Phase::Tell => usize::from(seat == self.teller),
            _ if seat == self.teller => 0,
            Phase::Offer => self.options.decoys,
            Phase::Vote => 1,
            Phase::Reveal => 0,
        };
        self.seats().filter(|&seat| self.players[seat].chosen.len() < due(seat)).collect()
    }

    /// How many cards `seat` is looking at.
    pub(super) fn positions(&self, seat: Seat) -> usize {
        match self.phase {
            Phase::Tell | Phase::Offer => self.players[seat].hand.len(),
            Phase::Vote | Phase::Reveal => self.laid.len(),
        }
    }

    pub(super) fn check(&self, seat: Seat, mv: &Move) -> Result<(), Illegal> {
        let is_teller = seat == self.teller;
        let refusal = match (self.phase, mv) {
            (Phase::Reveal, _) => "The game is over.",
            (Phase::Tell, _) if !is_teller => "Wait for the teller's clue.",
            (Phase::Offer, _) if is_teller => "You are the teller. Wait for the others to offer.",
            (Phase::Vote, _) if is_teller => "You are the teller, and the teller does not vote.",
            _ if !self.waiting().contains(&seat) => "You have chosen. Wait for the others.",
            (Phase::Tell, Move::Tell(..))
            | (Phase::Offer, Move::Offer(_))
            | (Phase::Vote, Move::Vote(_)) => return self.check_choice(seat, mv),
            (Phase::Tell, _) => "It is time to tell. Type tell, a card's number and a clue.",
            (Phase::Offer, _) => "It is time to offer. Type offer and a card's number.",
            (Phase::Vote, _) => "It is time to vote. Type vote and a card's number.",
        };
        Err(Illegal::new(refusal))
    }

    fn check_choice(&self, seat: Seat, mv: &Move) -> Result<(), Illegal> {
        let (position, most, player) = (mv.position(), self.positions(seat), &self.players[seat]);
        let refuse = |why: &str| Err(Illegal(format!("Card {position} {why}")));
        match mv {
            _ if !(1..=most).contains(&position) => {
                Err(Illegal(format!("There is no card {position}. Choose from 1 to {most}.")))
            }
            Move::Vote(_) => match self.laid[position - 1].1 {
                owner if owner == seat => refuse("is your own. Vote for another."),
                owner if self.options.seer && player.is_bot && owner != self.teller => {
                    refuse("is not the teller's, as a seer knows.")
                }
                _ => Ok(()),
            },
            Move::Offer(_) if player.chosen.contains(&position) => {
                refuse("is offered already. Offer another.")
            }
            Move::Offer(_) => self.check_script(seat, position, None),
            Move::Tell(_, clue) => {
                check_clue(clue).and_then(|()| self.check_script(seat, position, Some(clue)))
            }
        }
    }

    fn check_script(&self, seat: Seat, position: usize, clue: Option<&str>) -> Result<(), Illegal> {
        let hand = &self.players[seat].hand;
        let card = &hand[position - 1].id;
        match self.scripted(seat) {
            Some(play) if play.card == *card && play.topic.as_deref() == clue => Ok(()),
            Some(play) => {
                let place = 1 + hand.iter().take_while(|card| card.id != play.card).count();
                Err(Illegal(match &play.topic {
                    Some(topic) => format!("The script has you type: tell {place} {topic}"),
                    None => format!("The script has you offer card {place}."),
                }))
            }
            None if self.plays(seat).any(|play| play.card == *card) => {
                Err(Illegal(format!("The script keeps card {position} for a later round.")))
            }
            None => Ok(()),
        }
    }

    fn plays(&self, seat: Seat) -> impl Iterator<Item = &Play> {
        let all = self.options.script.iter().flat_map(|script| &script.plays);
        all.filter(move |play| play.seat == seat)
    }

    /// What a script has `seat` play now.
    fn scripted(&self, seat: Seat) -> Option<&Play> {
        let is_due = self.laid.is_empty() && self.players[seat].chosen.is_empty();
        self.plays(seat).find(|play| is_due && play.round == self.round)
    }

    pub(super) fn topic(&self, seat: Seat) -> Option<&str> {
        self.scripted(seat)?.topic.as_deref()
    }

    /// Whether the card that `seat` offers next is to be a stupid one. Of two offers, the first is.
    pub(super) fn is_stupid(&self, seat: Seat) -> bool {
        let player = &self.players[seat];
        let is_planned =
            player.stupid_rounds.contains(&self.round) || self.scripted(seat).is_some();
        self.phase == Phase::Offer && player.chosen.is_empty() && is_planned
    }
}
