//! A game, step by step: deal, tell, offer, lay out, vote, reveal. And what each viewer may see.

mod choices;
mod player;
mod questions;
mod round;

use std::sync::Arc;
use std::time::Duration;

use self::choices::Choices;
use self::player::Player;
use self::questions::Questions;
pub use self::questions::how_to_rate;
use self::round::Round;
use super::dealt_card::DealtCard;
use super::options::Options;
use super::resources::DixitResources;
use super::reveal::Reveal;
use super::study;
use super::tellers::Tellers;
use super::view::{Event, Move, Phase, View};
use crate::engine::{Chance, Game, Illegal, Occupant, Outcome, Seat, Told, Viewer, Window};

#[derive(Clone, PartialEq, Debug)]
pub struct Dixit {
    options: Arc<Options>,
    players: Vec<Player>,
    /// Never shuffled: each draw picks a card at random.
    deck: Vec<DealtCard>,
    tellers: Tellers,
    round: Round,
    questions: Questions,
    /// Reaching the goal does not end the game before this round.
    least_rounds: usize,
    last_round: usize,
    /// The latest reveal, and its cards.
    last_reveal: Option<(Reveal, Vec<DealtCard>)>,
}

impl Game for Dixit {
    type Options = Options;
    type Move = Move;
    type View = View;
    type Event = Event;
    type Resources = DixitResources;

    fn start(
        options: &Options,
        occupants: &[Occupant],
        chance: &mut Chance,
    ) -> (Self, Vec<Told<Event>>) {
        let deck = options.cards();
        let player = |(seat, occupant): (Seat, &Occupant)| Player {
            is_bot: occupant.is_bot(),
            scripted_draws: options.script.iter().flat_map(|it| it.share(seat, &deck)).collect(),
            stupid_rounds: study::stupid_rounds(options, occupants, seat, chance),
            score: options.head_start.filter(|_| seat == 0).unwrap_or(0),
            ..Player::default()
        };
        let tellers = Tellers::new(occupants.iter().map(Occupant::is_bot));
        let mut game = Self {
            options: Arc::new(options.clone()),
            players: occupants.iter().enumerate().map(player).collect(),
            deck,
            tellers,
            round: Round::new(1, tellers.of_round(1), occupants.len(), options.decoys),
            questions: Questions::before_the_deal(options.script.as_ref()),
            least_rounds: study::least_rounds(options, occupants),
            last_round: options.most_rounds(occupants.len()),
            last_reveal: None,
        };
        let opening = match game.questions.waiting() {
            nobody if nobody.is_empty() => game.deal(chance),
            seats => {
                game.round.phase = Phase::Consent;
                Told::all(Event::Ask { seats })
            }
        };
        (game, vec![opening])
    }

    fn window(&self) -> Option<Window> {
        let (phase, seats) = (self.round.phase, self.waiting());
        let id = 8 * self.round.number as u32 + phase as u32;
        let lasts = Duration::from_secs(self.options.seconds.into());
        match phase {
            Phase::Tell => Some(Window::Turn(self.round.teller)),
            Phase::Offer | Phase::Vote => Some(Window::Together { id, seats, lasts }),
            Phase::Consent | Phase::Rate if !seats.is_empty() => Some(Window::Each { id, seats }),
            Phase::Consent | Phase::Rate | Phase::Reveal => None,
        }
    }

    fn moves(&self, seat: Seat) -> Vec<Move> {
        match self.round.phase.is_question() {
            true => self.questions.moves(seat),
            false => self.choices(seat).moves(),
        }
    }

    fn apply(
        &mut self,
        seat: Seat,
        mv: Move,
        chance: &mut Chance,
    ) -> Result<Vec<Told<Event>>, Illegal> {
        if self.round.phase.is_question() {
            return self.answer(seat, &mv, chance);
        }
        self.choices(seat).check(&mv)?;
        let mut told = vec![match mv {
            Move::Tell(position, clue) => self.tell(position, clue),
            Move::Offer(position) => self.offer(seat, position, false),
            Move::Vote(position) => self.vote(seat, Some(position)),
            Move::Consent(_) | Move::Rate(_) => unreachable!("the check refuses an answer"),
        }];
        match self.round.phase {
            _ if !self.round.waiting().is_empty() => {}
            Phase::Offer if self.options.wait => {}
            Phase::Offer => told.push(self.lay_out(chance)),
            _ => told.extend(self.end_round(chance)),
        }
        Ok(told)
    }

    fn expire(&mut self, chance: &mut Chance) -> Vec<Told<Event>> {
        let mut told = Vec::new();
        match self.round.phase {
            Phase::Offer => {
                while let Some(&seat) = self.round.waiting().first() {
                    let moves = self.moves(seat);
                    told.push(self.offer(seat, moves[chance.below(moves.len())].position(), true));
                }
                told.push(self.lay_out(chance));
            }
            Phase::Vote => {
                told.extend(self.round.waiting().into_iter().map(|seat| self.vote(seat, None)));
                told.extend(self.end_round(chance));
            }
            Phase::Consent | Phase::Tell | Phase::Rate | Phase::Reveal => {}
        }
        told
    }

    fn view(&self, viewer: Viewer) -> View {
        let (me, round) = (viewer.seat(), &self.round);
        let (last, last_laid) = self.last_reveal.clone().unzip();
        let (script, card) =
            (self.options.script.as_ref(), me.and_then(|me| self.questions.card(me)));
        let is_dealt = round.phase != Phase::Consent;
        View {
            phase: round.phase,
            round: round.number,
            teller: round.teller,
            clue: round.clue.clone(),
            hand: me.map_or(Vec::new(), |seat| self.players[seat].hand.clone()),
            laid: round.cards(),
            scores: self.scores().collect(),
            owners: self.owners_known_to(me),
            chosen: me.map_or(Vec::new(), |seat| round.chosen[seat].clone()),
            waiting: self.waiting(),
            goal: self.options.script.is_none().then_some(self.options.goal),
            last_round: self.last_round,
            decoys: self.options.decoys,
            seer: Some(self.options.seer).filter(|_| !script.is_some_and(|it| it.blinds(me))),
            topic: me
                .filter(|_| is_dealt)
                .and_then(|seat| self.choices(seat).topic())
                .map(String::from),
            stupid: me.is_some_and(|seat| self.choices(seat).is_stupid()),
            consent: script.filter(|_| !is_dealt).and_then(|script| script.consent.clone()),
            question: card.and(script).and_then(|script| script.question.clone()),
            card: card.cloned(),
            last,
            last_laid: last_laid.unwrap_or_default(),
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        match self.round.phase {
            _ if self.questions.is_refused => Some(Outcome::called_off()),
            Phase::Reveal => Some(Outcome::ranked(self.scores())),
            _ => None,
        }
    }

    #[cfg(test)]
    fn reshuffle(&mut self, viewer: Viewer, chance: &mut Chance) {
        let known = self.owners_known_to(viewer.seat());
        let is_seer = viewer.seat().is_some_and(|me| self.choices(me).is_seer());
        let (laid, teller) = (&mut self.round.laid, self.round.teller);
        let hidden: Vec<usize> = (0..known.len())
            .filter(|&card| known[card].is_none() && !(is_seer && laid[card].1 == teller))
            .collect();
        let mut owners: Vec<Seat> = hidden.iter().map(|&card| laid[card].1).collect();
        owners.sort();
        chance.shuffle(&mut owners);
        hidden.into_iter().zip(owners).for_each(|(card, owner)| laid[card].1 = owner);
        let others = Vec::from_iter(self.seats().filter(|&seat| viewer != Viewer::Seat(seat)));
        self.deck.extend(others.iter().flat_map(|&seat| self.players[seat].hand.clone()));
        self.deck.sort_by(|one, other| one.id.cmp(&other.id));
        for seat in others {
            let mut positions = Vec::from_iter(1..=self.choices(seat).card_count());
            self.round.chosen[seat].fill_with(|| positions.remove(chance.below(positions.len())));
            let player = &mut self.players[seat];
            player.stupid_rounds.clear();
            player.hand.fill_with(|| self.deck.swap_remove(chance.below(self.deck.len())));
        }
    }
}

impl Dixit {
    pub fn seats(&self) -> std::ops::Range<Seat> {
        0..self.players.len()
    }

    fn scores(&self) -> impl Iterator<Item = u32> {
        self.players.iter().map(|player| player.score)
    }

    fn waiting(&self) -> Vec<Seat> {
        if self.round.phase.is_question() { self.questions.waiting() } else { self.round.waiting() }
    }

    fn choices(&self, seat: Seat) -> Choices<'_> {
        Choices { seat, player: &self.players[seat], round: &self.round, options: &self.options }
    }

    fn owners_known_to(&self, me: Option<Seat>) -> Vec<Option<Seat>> {
        let round = &self.round;
        let is_marked = |owner: Seat| {
            self.options.show_bot_card && self.players[owner].is_bot && owner != round.teller
        };
        let is_revealed = matches!(round.phase, Phase::Rate | Phase::Reveal);
        let is_known = |&owner: &Seat| is_revealed || me == Some(owner) || is_marked(owner);
        round.laid.iter().map(|&(_, owner)| Some(owner).filter(is_known)).collect()
    }

    fn deal(&mut self, chance: &mut Chance) -> Told<Event> {
        for player in &mut self.players {
            player.fill_hand(self.options.hand_size(), &mut self.deck, chance);
        }
        Told::all(Event::Round { round: self.round.number, teller: self.round.teller })
    }

    fn tell(&mut self, position: usize, clue: String) -> Told<Event> {
        self.round.tell(position, clue.clone());
        Told::all(Event::Clue { seat: self.round.teller, clue, study: self.options.is_study() })
    }

    fn offer(&mut self, seat: Seat, position: usize, timed_out: bool) -> Told<Event> {
        // A card taken at random is the stupid one only if a script left no other to take.
        let stupid = self.choices(seat).is_stupid() && (!timed_out || self.moves(seat).len() == 1);
        self.round.chosen[seat].push(position);
        let offered = &self.players[seat].hand[position - 1];
        let (card, caption) = (offered.id.clone(), offered.caption.clone());
        Told::only(seat, Event::Offer { seat, card, caption, timed_out, stupid })
    }

    fn lay_out(&mut self, chance: &mut Chance) -> Told<Event> {
        self.round.lay_out(&mut self.players, chance);
        let cards = self.round.laid.iter().map(|(card, _)| card.id.clone()).collect();
        Told::all(Event::Laid { cards, owners: self.owners_known_to(None) })
    }

    fn vote(&mut self, seat: Seat, position: Option<usize>) -> Told<Event> {
        self.round.chosen[seat].extend(position);
        Told::only(seat, Event::Vote { seat, position })
    }

    /// Scores the round, and goes on unless a study has questions about it.
    fn end_round(&mut self, chance: &mut Chance) -> Vec<Told<Event>> {
        let reveal = self.round.reveal(&mut self.players, self.options.is_study());
        self.last_reveal = Some((reveal.clone(), self.round.cards()));
        self.questions = Questions::after(&self.round, self.options.script.as_ref());
        self.round.phase = Phase::Rate;
        [Told::all(Event::Reveal(reveal))].into_iter().chain(self.go_on(chance)).collect()
    }

    fn answer(
        &mut self,
        seat: Seat,
        mv: &Move,
        chance: &mut Chance,
    ) -> Result<Vec<Told<Event>>, Illegal> {
        let answer = self.questions.answer(seat, mv)?;
        Ok([answer].into_iter().chain(self.go_on(chance)).collect())
    }

    /// Once no question is open, deals the round that is due, or ends the game.
    fn go_on(&mut self, chance: &mut Chance) -> Option<Told<Event>> {
        if self.questions.is_refused || !self.questions.waiting().is_empty() {
            return None;
        }
        let played = self.last_reveal.as_ref().map_or(0, |(reveal, _)| reveal.round);
        let is_won =
            played >= self.least_rounds && self.scores().any(|score| score >= self.options.goal);
        if is_won || played == self.last_round {
            self.round.phase = Phase::Reveal;
            return None;
        }
        let teller = self.tellers.of_round(played + 1);
        self.round = Round::new(played + 1, teller, self.players.len(), self.options.decoys);
        Some(self.deal(chance))
    }
}
