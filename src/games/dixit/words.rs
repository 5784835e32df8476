//! Dixit's moves, events and views in words.

use super::card::or_no_caption;
use super::clue::{self, MOST_WORDS};
use super::remarks;
use super::reveal::{CONSOLATION, FINDING, Found, Reveal};
use super::rules::{Dixit, how_to_rate};
use super::view::{Event, Move, Phase, View};
use crate::engine::{Cue, Game, Illegal, Illustration, Names, Seat, Viewer, Words, list};

impl Words for Dixit {
    const RULES: &'static str = include_str!("rules.txt");
    const TYPED_FIELDS: &'static [&'static str] = &["clue"];

    fn parse(words: &str, _: &Names) -> Result<Move, Illegal> {
        let mut parts = words.splitn(3, ' ');
        let verb = parts.next().unwrap_or_default().to_lowercase();
        let position = parts.next().and_then(|number| number.parse().ok());
        match (verb.as_str(), position, parts.next()) {
            ("tell", Some(position), Some(clue)) => {
                clue::check(clue).map(|()| Move::Tell(position, clue.into()))
            }
            ("offer", Some(position), None) => Ok(Move::Offer(position)),
            ("vote", Some(position), None) => Ok(Move::Vote(position)),
            ("rate", Some(rating), None) => Ok(Move::Rate(rating)),
            ("agree" | "refuse", ..) if !words.contains(' ') => Ok(Move::Consent(verb == "agree")),
            ("agree" | "refuse", ..) => Err(Illegal(format!("Type that word alone: {verb}"))),
            ("rate", ..) => Err(Illegal(how_to_rate())),
            ("tell", ..) => Err(Illegal(format!(
                "Give a card's number and a clue of 1 to {MOST_WORDS} words: tell 3 the long way home."
            ))),
            ("offer" | "vote", ..) => Err(Illegal(format!("Give one card's number: {verb} 2."))),
            _ => Err(Illegal::new(
                "The moves in Dixit are like tell 3 far away, offer 2 and vote 4.",
            )),
        }
    }

    fn spell(mv: &Move, _: &Names) -> String {
        match mv {
            Move::Tell(position, clue) => format!("tell {position} {clue}"),
            Move::Offer(position) => format!("offer {position}"),
            Move::Vote(position) => format!("vote {position}"),
            Move::Consent(agrees) => if *agrees { "agree" } else { "refuse" }.into(),
            Move::Rate(rating) => format!("rate {rating}"),
        }
    }

    fn tell(event: &Event, names: &Names) -> String {
        match event {
            Event::Ask { seats } => {
                let asked = list(seats.iter().map(|&seat| names.who(seat)), "and");
                format!("Before any card is dealt, consent is asked of {asked}.")
            }
            Event::Consent { seat, agrees } => {
                let verb = if *agrees { "agree" } else { "refuse" };
                format!("{} to take part.", names.does(*seat, verb))
            }
            Event::Rate { seat, rating, .. } => {
                format!("{} the card {rating}.", names.does(*seat, "rate"))
            }
            Event::Round { round, teller } => {
                format!("Round {round}. {} the teller.", names.does(*teller, "be"))
            }
            Event::Clue { seat, clue, .. } => {
                format!("{} the clue \"{clue}\".", names.does(*seat, "give"))
            }
            Event::Offer { seat, caption, timed_out: false, .. } => {
                format!("{}: {}.", names.does(*seat, "offer"), or_no_caption(caption))
            }
            Event::Offer { seat, caption, .. } => {
                let caption = or_no_caption(caption);
                format!("Time is up. {} at random: {caption}.", names.does(*seat, "offer"))
            }
            Event::Laid { owners, .. } => {
                let mark = |(position, owner): (usize, &Option<Seat>)| {
                    Some(format!(" Card {position} is {}.", whose(names, (*owner)?)))
                };
                let marks: String = (1..).zip(owners).filter_map(mark).collect();
                format!("The cards are laid out.{marks}")
            }
            Event::Vote { seat, position: Some(position) } => {
                format!("{} for card {position}.", names.does(*seat, "vote"))
            }
            Event::Vote { seat, .. } => {
                format!("Time is up. {} no vote.", names.does(*seat, "cast"))
            }
            Event::Reveal(reveal) => describe_reveal(reveal, names),
        }
    }

    fn describe(view: &View, names: &Names) -> Vec<String> {
        let mut lines = match &view.consent {
            Some(_) => vec!["No card is dealt until every subject has agreed.".into()],
            None => standing(view, names).into_iter().chain(clue_and_cards(view, names)).collect(),
        };
        if !view.waiting.is_empty() {
            let waiting = list(view.waiting.iter().map(|&seat| names.who(seat)), "and");
            lines.push(format!("Waiting for {waiting}."));
        }
        lines
    }

    fn ask(view: &View, moves: &[Move], names: &Names) -> Vec<String> {
        if view.phase.is_question() {
            return study_question(view, names);
        }
        let numbers = list(moves.iter().map(Move::position), "or");
        let question = match (view.phase, &view.topic) {
            (Phase::Tell, Some(topic)) => {
                format!("The script has you type: tell {numbers} {topic}")
            }
            (Phase::Tell, None) => {
                format!("Type tell, a card's number and a clue of 1 to {MOST_WORDS} words.")
            }
            (Phase::Offer, _) if !view.chosen.is_empty() => {
                return vec![format!("Offer a second card. Type offer and {numbers}.")];
            }
            (Phase::Offer, _) => format!("Which fits the clue? Type offer and {numbers}."),
            _ => format!("Which is {}? Type vote and {numbers}.", names.whose(view.teller)),
        };
        clue_and_cards(view, names).chain([question]).collect()
    }

    fn all_hands(&self, names: &Names) -> Vec<String> {
        let hand = |seat| {
            let cards = self.view(Viewer::Seat(seat)).hand;
            let captions = Vec::from_iter(cards.iter().map(|card| or_no_caption(&card.caption)));
            format!("{}: {}", names.label(seat), captions.join(" / "))
        };
        self.seats().map(hand).collect()
    }

    fn pictures(view: &View) -> Vec<Illustration> {
        view.cards().iter().map(|card| card.illustration()).collect()
    }

    fn cue(event: &Event, speaker: Seat, names: &Names) -> Option<Cue> {
        remarks::cue(event, speaker, names)
    }
}

/// A possessive with no noun after it: `yours`, `the Poet's`.
pub fn whose(names: &Names, seat: Seat) -> String {
    if names.me == Some(seat) { "yours".into() } else { names.whose(seat) }
}

/// Why the round is scored as it is.
pub fn verdict(reveal: &Reveal) -> String {
    let points = format!("0 for the teller, {CONSOLATION} for the rest");
    match reveal.found() {
        Found::Some => {
            format!("Some found it, but not all: {FINDING} for the teller and each finder.")
        }
        Found::All => format!("Everyone found it: {points}."),
        Found::Nobody => format!("Nobody found it: {points}."),
    }
}

fn describe_reveal(reveal: &Reveal, names: &Names) -> String {
    let card = |position: usize| {
        let votes = match list(reveal.voters(position).map(|seat| names.who(seat)), "and") {
            nobody if nobody.is_empty() => "with no votes".into(),
            voters => format!("chosen by {voters}"),
        };
        let owner = whose(names, reveal.owners[position - 1]);
        match reveal.captions[position - 1].as_str() {
            "" => format!("Card {position} was {owner}, {votes}."),
            caption => format!("Card {position} was {owner}, {votes}: {caption}."),
        }
    };
    format!(
        "It was card {}. {} {} Points: {}. Scores: {}.",
        reveal.answer(),
        verdict(reveal),
        (1..=reveal.cards.len()).map(card).collect::<Vec<_>>().join(" "),
        by_seat(&reveal.points, names),
        by_seat(&reveal.scores, names),
    )
}

fn standing(view: &View, names: &Names) -> Vec<String> {
    let end =
        view.goal.map_or(format!(" of {}", view.last_round), |goal| format!(", playing to {goal}"));
    let mut lines = vec![
        format!("Round {}{end}. {} the teller.", view.round, names.does(view.teller, "be")),
        format!("Scores: {}.", by_seat(&view.scores, names)),
    ];
    lines.extend((view.seer == Some(true)).then(|| "The bots are told the teller's card.".into()));
    lines
}

fn study_question(view: &View, names: &Names) -> Vec<String> {
    let Some((position, owner)) = view.to_rate() else {
        let consent = view.consent.iter().flat_map(|text| text.lines());
        let lines = consent.filter(|line| !line.is_empty()).chain(["Type agree, or refuse."]);
        return lines.map(String::from).collect();
    };
    let clue = view.clue.as_deref().unwrap_or_default();
    let caption = or_no_caption(&view.card(position).caption);
    vec![
        format!("{} card {position} for \"{clue}\": {caption}.", names.does(owner, "offer")),
        view.question.clone().unwrap_or_default(),
        how_to_rate(),
    ]
}

fn by_seat(figures: &[u32], names: &Names) -> String {
    let each = figures.iter().enumerate();
    list(each.map(|(seat, figure)| format!("{} {figure}", names.who(seat))), "and")
}

/// A line each.
fn clue_and_cards(view: &View, names: &Names) -> impl Iterator<Item = String> {
    let clue = view.clue.iter().map(|clue| format!("The clue is \"{clue}\"."));
    let title = if view.laid.is_empty() { "Your hand:" } else { "Laid out:" };
    let cards = (1..).zip(view.cards()).map(|(position, card)| {
        let note = match view.owner(position) {
            _ if view.chosen.contains(&position) => " (your choice)".into(),
            Some(owner) => format!(" ({})", whose(names, owner)),
            None => String::new(),
        };
        format!("{position}. {}{note}.", or_no_caption(&card.caption))
    });
    clue.chain((!view.cards().is_empty()).then(|| title.into())).chain(cards)
}
