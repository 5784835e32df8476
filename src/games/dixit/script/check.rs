//! Makes sure that the game which a script's file describes can be played to its end.

use std::collections::HashSet;
use std::fmt::Display;

use toml::Spanned;
use unicode_normalization::UnicodeNormalization;

use super::super::clue;
use super::super::options::Options;
use super::super::tellers::Tellers;
use super::file::{CardName, ScriptFile, Share};
use super::numbering::{self, Order};
use super::{Role, Script, ScriptedPlay};
use crate::engine::{Seat, nearest};
use crate::term::text;
use crate::text_file::Fault;

const MOST_ROUNDS: usize = 100;
/// In letters. A question must leave room for its card on the smallest screen.
const LONGEST_QUESTION: usize = 200;
const LONGEST_CONSENT: usize = 10_000;

struct Checker<'a> {
    source: &'a str,
    file: &'a ScriptFile,
    options: &'a Options,
    /// The deck's, card 1 first.
    ids: Vec<String>,
}

pub fn checked_script(source: &str, file: &ScriptFile, options: &Options) -> Result<Script, Fault> {
    let ids = numbering::ids(options, file.order.unwrap_or(Order::Text));
    Checker { source, file, options, ids }.script()
}

impl Checker<'_> {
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
            self.check_counts(seat, share)?;
            let own_plays = self.plays(seat, share, &cards)?;
            self.check_free_cards(seat, share, &cards, &own_plays)?;
            plays.extend(own_plays);
            shares.push(cards);
        }
        let ScriptFile { consent, question, blind, order, .. } = self.file;
        Ok(Script {
            rounds: self.rounds(),
            roles: self.roles().to_vec(),
            shares,
            plays,
            options: self.file.settings(),
            consent: consent.as_ref().map(|text| self.consent(text)).transpose()?,
            question: question.as_ref().map(|text| self.question(text)).transpose()?,
            blind: *blind,
            warning: numbering::warning(self.options, *order, &self.file.numbers()),
        })
    }

    /// Keeps its paragraphs and its lines.
    fn consent(&self, typed: &Spanned<String>) -> Result<String, Fault> {
        let lines = Vec::from_iter(typed.get_ref().lines().map(text::clean));
        self.for_subjects(typed, lines.join("\n").trim(), LONGEST_CONSENT)
    }

    fn question(&self, typed: &Spanned<String>) -> Result<String, Fault> {
        let why = "A question is about a bot's card, and this script seats no bot.";
        self.require(self.roles().contains(&Role::Bot), typed, why)?;
        self.for_subjects(typed, &text::clean(typed.get_ref()), LONGEST_QUESTION)
    }

    fn for_subjects(
        &self,
        at: &Spanned<String>,
        words: &str,
        most: usize,
    ) -> Result<String, Fault> {
        let why = "This is put to the subjects, and the script seats none.";
        self.require(self.roles().contains(&Role::Subject), at, why)?;
        let letters = text::length(words);
        let why = format!("This text takes 1 to {most} letters, and has {letters}.");
        self.require((1..=most).contains(&letters), at, why).map(|()| words.into())
    }

    fn check_seats(&self) -> Result<(), Fault> {
        let (at, seats, shares) = (&self.file.seats, self.roles().len(), self.file.share.len());
        self.options.check_seats(seats).map_err(|why| Fault::at(self.source, at.span(), why))?;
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
            let round = at.get_ref().0;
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

    /// Checks that a share has enough cards, stupid cards and clues for its seat.
    fn check_counts(&self, seat: Seat, share: &Share) -> Result<(), Fault> {
        let (at, role) = (&share.cards, self.roles()[seat]);
        let (wanted, has) = (self.drawn(seat, self.rounds()), share.cards.get_ref().len());
        self.require(
            has >= wanted,
            at,
            format!("This share needs {wanted} cards, and has {has}."),
        )?;

        let (wanted, has) = (self.file.stupid_rounds.len(), share.stupid.len());
        if has != wanted {
            let why = format!(
                "Every share has a stupid card for each of the stupid-rounds: {wanted}. This one has {has}."
            );
            return Err(Fault::at(
                self.source,
                share.stupid.first().map_or(at.span(), Spanned::span),
                why,
            ));
        }

        let (wanted, has) = (self.telling_rounds(seat).len(), share.tells.len());
        let why = format!("This seat tells {wanted} times. Give it that many tells, or none.");
        self.require(role == Role::Subject || has == 0 || has >= wanted, at, why)
    }

    /// What `seat` must play of its share, whose ids are `cards`.
    fn plays(
        &self,
        seat: Seat,
        share: &Share,
        cards: &[String],
    ) -> Result<Vec<ScriptedPlay>, Fault> {
        let (role, turns) = (self.roles()[seat], self.telling_rounds(seat));
        // Entries that this seat's role does not use are checked too, since a researcher may
        // reorder the shares for the next subject.
        let tells = share.tells.iter().enumerate().map(|(turn, tell)| {
            (
                &tell.card,
                Some(&tell.topic),
                turns.get(turn).copied().filter(|_| role != Role::Subject),
            )
        });
        let offers = share.stupid.iter().zip(&self.file.stupid_rounds).map(|(card, round)| {
            (
                card,
                None,
                Some(round.get_ref().0).filter(|&r| role == Role::Bot && self.teller(r) != seat),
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
            plays.push(ScriptedPlay { round, seat, card, topic });
        }
        Ok(plays)
    }

    /// Checks that in every round the hand has enough cards that are not reserved for a later one.
    fn check_free_cards(
        &self,
        seat: Seat,
        share: &Share,
        cards: &[String],
        plays: &[ScriptedPlay],
    ) -> Result<(), Fault> {
        for round in 1..=self.rounds() {
            let drawn = &cards[..self.drawn(seat, round)];
            let kept = plays.iter().filter(|play| play.round > round && drawn.contains(&play.card));
            let is_free = kept.count() + self.cards_played(seat, round) <= self.options.hand_size();
            let why = format!(
                "In round {round} this hand is full of cards for later rounds. Deal them later."
            );
            self.require(is_free, &share.cards, why)?;
        }
        Ok(())
    }

    fn card(&self, named: &Spanned<CardName>) -> Result<String, Fault> {
        let ids = || self.ids.iter().map(String::as_str);
        let found = match named.get_ref() {
            CardName::Number(number) => ids().nth(number.wrapping_sub(1)).ok_or_else(|| {
                format!("There is no card {number}. The deck has 1 to {}.", self.ids.len())
            }),
            CardName::Id(id) => ids().find(|known| known.nfc().eq(id.nfc())).ok_or_else(|| {
                match nearest(id, ids()) {
                    Some(near) => format!("There is no card {id}. Is it {near}?"),
                    None => {
                        format!("There is no card {id}. Give its number, or the name of its file.")
                    }
                }
            }),
        };
        found.map(String::from).map_err(|why| Fault::at(self.source, named.span(), why))
    }

    fn topic(&self, topic: &Spanned<String>) -> Result<String, Fault> {
        let words = text::clean(topic.get_ref());
        clue::check(&words).map(|()| words).map_err(|why| Fault::at(self.source, topic.span(), why))
    }

    fn require<T>(&self, holds: bool, at: &Spanned<T>, why: impl Display) -> Result<(), Fault> {
        if holds { Ok(()) } else { Err(Fault::at(self.source, at.span(), why)) }
    }

    fn rounds(&self) -> usize {
        *self.file.rounds.get_ref()
    }

    fn roles(&self) -> &[Role] {
        self.file.seats.get_ref()
    }

    fn teller(&self, round: usize) -> Seat {
        Tellers::new(self.roles().iter().map(|&role| role == Role::Bot)).of_round(round)
    }

    fn telling_rounds(&self, seat: Seat) -> Vec<usize> {
        (1..=self.rounds()).filter(|&round| self.teller(round) == seat).collect()
    }

    fn cards_played(&self, seat: Seat, round: usize) -> usize {
        if self.teller(round) == seat { 1 } else { self.options.decoys }
    }

    /// How many cards `seat` has drawn when `round` opens.
    fn drawn(&self, seat: Seat, round: usize) -> usize {
        self.options.hand_size() + (1..round).map(|r| self.cards_played(seat, r)).sum::<usize>()
    }
}
