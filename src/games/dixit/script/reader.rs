//! Reads a script's file, and makes sure that the game it describes can be played to its end.

use std::collections::HashSet;

use toml::Spanned;

use super::super::card::Face;
use super::super::options::Options;
use super::super::rules::{Dixit, first_teller};
use super::super::typed::{Fault, Typed};
use super::super::view::check_clue;
use super::file::{File, Named, Share};
use super::{Play, Role, Script};
use crate::engine::{GameDirs, Seat, Settings, check_seats, nearest};
use crate::term::text;

const MOST_ROUNDS: usize = 100;

struct Reader<'a> {
    typed: Typed<'a>,
    file: &'a File,
    options: &'a Options,
    deck: Vec<Face>,
}

pub fn read(text: &str, given: &Settings, dirs: &GameDirs) -> Result<Options, Fault> {
    let typed = Typed::new(text);
    let file: File = typed.parse()?;
    let options = file.options(typed, given, dirs)?;
    let script =
        Reader { typed, file: &file, options: &options, deck: options.cards() }.script()?;
    // The script's own stupid cards are the ones that `stupid=N` counts.
    let stupid = if file.stupid_rounds.is_empty() { options.stupid } else { 0 };
    Ok(Options { script: Some(script), stupid, ..options })
}

impl Reader<'_> {
    fn script(&self) -> Result<Script, Fault> {
        self.check_seats()?;
        self.check_rounds()?;
        let (mut dealt, mut shares, mut plays) = (HashSet::new(), Vec::new(), Vec::new());
        for (seat, share) in self.file.share.iter().enumerate() {
            let mut cards = Vec::new();
            for named in share.cards.get_ref() {
                let card = self.card(named)?;
                self.require(dealt.insert(card.clone()), named, format!("{card} is dealt twice."))?;
                cards.push(card);
            }
            plays.extend(self.plays(seat, share, &cards)?);
            shares.push(cards);
        }
        Ok(Script { rounds: self.rounds(), roles: self.roles().to_vec(), shares, plays })
    }

    fn check_seats(&self) -> Result<(), Fault> {
        let (at, seats, shares) = (&self.file.seats, self.roles().len(), self.file.share.len());
        check_seats::<Dixit>(seats)
            .and_then(|()| self.options.check_seats(seats))
            .map_err(|why| self.typed.fault(at.span(), why))?;
        let hosts = self.roles().iter().filter(|&&role| role == Role::Host).count();
        self.require(hosts <= 1, at, "A table has one host.")?;
        self.require(
            shares == seats,
            at,
            format!("Each of the {seats} seats needs a [[share]], and there are {shares}."),
        )
    }

    fn check_rounds(&self) -> Result<(), Fault> {
        let (rounds, stupid) = (self.rounds(), &self.file.stupid_rounds);
        let is_sane = (1..=MOST_ROUNDS).contains(&rounds);
        self.require(
            is_sane,
            &self.file.rounds,
            format!("A study has 1 to {MOST_ROUNDS} rounds."),
        )?;
        let mut previous = 0;
        for at in stupid {
            let round = *at.get_ref();
            let why = format!("List stupid rounds from 1 to {rounds}, each once and in order.");
            self.require(previous < round && round <= rounds, at, why)?;
            let offers = |seat| self.roles()[seat] == Role::Bot && seat != self.teller(round);
            let why = format!("No bot offers a card in round {round}.");
            self.require((0..self.roles().len()).any(offers), at, why)?;
            let why = format!("The script fixes stupid={}.", stupid.len());
            self.require([0, stupid.len()].contains(&self.options.stupid), at, why)?;
            previous = round;
        }
        Ok(())
    }

    /// What `seat` must play of its share, whose ids are `cards`.
    fn plays(&self, seat: Seat, share: &Share, cards: &[String]) -> Result<Vec<Play>, Fault> {
        let (at, role, stupid) = (&share.cards, self.roles()[seat], &self.file.stupid_rounds);
        let needed = self.drawn(seat, self.rounds());
        let why = format!("This share needs {needed} cards, and has {}.", cards.len());
        self.require(cards.len() >= needed, at, why)?;
        let (wanted, has) = (stupid.len(), share.stupid.len());
        let why = format!(
            "Every share has a stupid card for each of the stupid-rounds: {wanted}. This one has {has}."
        );
        if has != wanted {
            return Err(self
                .typed
                .fault(share.stupid.first().map_or(at.span(), Spanned::span), why));
        }
        let turns: Vec<usize> = (1..=self.rounds()).filter(|&r| self.teller(r) == seat).collect();
        let (wanted, has) = (turns.len(), share.tells.len());
        let why = format!("This seat tells {wanted} times. Give it that many tells, or none.");
        self.require(role == Role::Subject || has == 0 || has >= wanted, at, why)?;

        // What this seat's role leaves unused is checked too: the shares may be exchanged.
        let tells = share.tells.iter().enumerate().map(|(turn, tell)| {
            (
                &tell.card,
                Some(&tell.topic),
                turns.get(turn).copied().filter(|_| role != Role::Subject),
            )
        });
        let offers = share.stupid.iter().zip(stupid).map(|(card, round)| {
            (
                card,
                None,
                Some(*round.get_ref()).filter(|&r| role == Role::Bot && self.teller(r) != seat),
            )
        });
        let (mut named, mut plays) = (HashSet::new(), Vec::new());
        for (at, topic, round) in tells.chain(offers) {
            let (card, topic) = (self.card(at)?, topic.map(|t| self.topic(t)).transpose()?);
            self.require(cards.contains(&card), at, format!("{card} is not in this share."))?;
            self.require(named.insert(card.clone()), at, format!("{card} is played twice."))?;
            let Some(round) = round else { continue };
            let drawn = self.drawn(seat, round);
            let why = format!(
                "{card} is due in round {round}, so put it among the share's first {drawn}."
            );
            self.require(cards[..drawn].contains(&card), at, why)?;
            plays.push(Play { round, seat, card, topic });
        }
        for round in 1..=self.rounds() {
            let drawn = &cards[..self.drawn(seat, round)];
            let kept = plays.iter().filter(|play| play.round > round && drawn.contains(&play.card));
            let is_free = kept.count() + self.spends(seat, round) <= self.options.hand_size();
            let why = format!(
                "In round {round} this hand is full of cards for later rounds. Deal them later."
            );
            self.require(is_free, at, why)?;
        }
        Ok(plays)
    }

    fn card(&self, named: &Spanned<Named>) -> Result<String, Fault> {
        let ids = || self.deck.iter().map(|card| card.id.as_str());
        let found = match named.get_ref() {
            Named::Number(number) => ids().nth(number.wrapping_sub(1)).ok_or_else(|| {
                format!("There is no card {number}. The deck has 1 to {}.", self.deck.len())
            }),
            Named::Id(id) => {
                ids().find(|known| known == id).ok_or_else(|| match nearest(id, ids()) {
                    Some(near) => format!("There is no card {id}. Is it {near}?"),
                    None => {
                        format!("There is no card {id}. Give its number, or the name of its file.")
                    }
                })
            }
        };
        found.map(String::from).map_err(|why| self.typed.fault(named.span(), why))
    }

    fn topic(&self, topic: &Spanned<String>) -> Result<String, Fault> {
        let clue = text::clean(topic.get_ref());
        check_clue(&clue).map(|()| clue).map_err(|why| self.typed.fault(topic.span(), why))
    }

    fn require<T>(&self, holds: bool, at: &Spanned<T>, why: impl ToString) -> Result<(), Fault> {
        if holds { Ok(()) } else { Err(self.typed.fault(at.span(), why)) }
    }

    fn rounds(&self) -> usize {
        *self.file.rounds.get_ref()
    }

    fn roles(&self) -> &[Role] {
        self.file.seats.get_ref()
    }

    fn teller(&self, round: usize) -> Seat {
        let first = first_teller(self.roles().iter().map(|&role| role == Role::Bot));
        (first + round - 1) % self.roles().len()
    }

    fn spends(&self, seat: Seat, round: usize) -> usize {
        if self.teller(round) == seat { 1 } else { self.options.decoys }
    }

    /// How many cards `seat` has drawn when `round` opens.
    fn drawn(&self, seat: Seat, round: usize) -> usize {
        self.options.hand_size() + (1..round).map(|r| self.spends(seat, r)).sum::<usize>()
    }
}
