//! What a study asks its subjects while the game stands still: their consent, and their ratings.

use super::super::dealt_card::DealtCard;
use super::super::script::{Role, Script};
use super::super::view::{Event, Move, RATINGS};
use super::round::Round;
use crate::engine::{Illegal, Seat, Told};

/// Those that have yet to be answered. Each seat answers its own in order.
#[derive(Clone, PartialEq, Debug, Default)]
pub struct Questions {
    open: Vec<(Seat, Question)>,
    /// A subject has refused to take part, so nothing more is asked or played.
    pub is_refused: bool,
}

#[derive(Clone, PartialEq, Debug)]
enum Question {
    Consent,
    Rating(DealtCard),
}

impl Questions {
    pub fn before_the_deal(script: Option<&Script>) -> Self {
        let subjects =
            script.filter(|it| it.consent.is_some()).into_iter().flat_map(Script::subjects);
        Self { open: subjects.map(|seat| (seat, Question::Consent)).collect(), is_refused: false }
    }

    /// One for each card that a bot offered. They come as laid out, so that their order does not
    /// tell which of two was the stupid one.
    pub fn after(round: &Round, script: Option<&Script>) -> Self {
        let Some(script) = script.filter(|it| it.question.is_some()) else {
            return Self::default();
        };
        let is_bots_offer = |owner: Seat| script.roles[owner] == Role::Bot && owner != round.teller;
        let offers = || round.laid.iter().filter(|(_, owner)| is_bots_offer(*owner));
        let ask = |seat| offers().map(move |(card, _)| (seat, Question::Rating(card.clone())));
        Self { open: script.subjects().flat_map(ask).collect(), is_refused: false }
    }

    pub fn waiting(&self) -> Vec<Seat> {
        let mut seats = Vec::from_iter(self.open.iter().map(|(seat, _)| *seat));
        seats.dedup();
        seats
    }

    /// The card that `seat` is to rate now.
    pub fn card(&self, seat: Seat) -> Option<&DealtCard> {
        match &self.open[self.next(seat)?].1 {
            Question::Consent => None,
            Question::Rating(card) => Some(card),
        }
    }

    pub fn moves(&self, seat: Seat) -> Vec<Move> {
        match self.next(seat).map(|index| &self.open[index].1) {
            None => Vec::new(),
            Some(Question::Consent) => vec![Move::Consent(true), Move::Consent(false)],
            Some(Question::Rating(_)) => RATINGS.map(Move::Rate).collect(),
        }
    }

    pub fn answer(&mut self, seat: Seat, mv: &Move) -> Result<Told<Event>, Illegal> {
        let not_asked = || Illegal::new("Wait for the others to answer.");
        let index = self.next(seat).ok_or_else(not_asked)?;
        let told = match (&self.open[index].1, mv) {
            (Question::Consent, &Move::Consent(agrees)) => {
                self.is_refused = !agrees;
                Told::all(Event::Consent { seat, agrees })
            }
            (Question::Rating(card), &Move::Rate(rating)) if RATINGS.contains(&rating) => {
                Told::only(seat, Event::Rate { seat, card: card.id.clone(), rating })
            }
            (Question::Consent, _) => return Err(Illegal::new("First type agree, or refuse.")),
            (Question::Rating(_), _) => return Err(Illegal(how_to_rate())),
        };
        self.open.remove(index);
        if self.is_refused {
            self.open.clear();
        }
        Ok(told)
    }

    fn next(&self, seat: Seat) -> Option<usize> {
        self.open.iter().position(|(asked, _)| *asked == seat)
    }
}

pub fn how_to_rate() -> String {
    format!("Type rate and a number from {} to {}.", RATINGS.start(), RATINGS.end())
}
