//! What one seat knows, and the answers that bots and the coach give from it.

use crate::engine::{
    Bot, Choice, Illegal, Json, Knowledge, Listing, Names, Rng, Seat, Told, Viewer,
};

/// A [`Knowledge`] that owns its parts, so that it can be taken to another thread.
#[derive(Clone, Debug)]
pub struct SeatKnowledge {
    pub seat: Seat,
    /// As seen from the seat.
    pub names: Names,
    pub view: Json,
    pub events: Vec<Json>,
    pub moves: Vec<String>,
}

pub struct BotMove {
    pub words: String,
    /// An event with the bot's thoughts, if they were asked for.
    pub aloud: Option<Json>,
}

/// An [`Advice`](crate::engine::Advice) in words.
#[derive(Clone, PartialEq, Debug)]
pub struct Hint {
    pub best: String,
    pub reason: String,
    pub win: Option<f64>,
    pub win_is_stated: bool,
}

/// A [`Verdict`](crate::engine::Verdict) in words.
#[derive(Clone, PartialEq, Debug, serde::Serialize)]
pub struct Judgement {
    pub made: String,
    pub best: String,
    pub loss: f64,
    pub win: f64,
    pub exact: bool,
}

impl SeatKnowledge {
    /// Keeps of `told` only what the seat was told.
    pub fn new<'a>(
        seat: Seat,
        names: &Names,
        view: Json,
        told: impl IntoIterator<Item = &'a Told<Json>>,
        moves: Vec<String>,
    ) -> Self {
        let heard = told.into_iter().filter(|told| told.audience.includes(Viewer::Seat(seat)));
        let events = heard.map(|told| told.event.clone()).collect();
        Self { seat, names: names.seen_from(Some(seat)), view, events, moves }
    }

    pub(super) fn typed<G: Listing, T>(
        &self,
        resources: &G::Resources,
        decide: impl FnOnce(&Knowledge<G>) -> T,
    ) -> Result<T, Illegal> {
        let events: Vec<G::Event> = self.events.iter().map(Json::read).collect::<Result<_, _>>()?;
        let moves = parse_all::<G>(&self.moves, &self.names)?;
        let view = self.view.read()?;
        Ok(decide(&Knowledge {
            seat: self.seat,
            view: &view,
            events: &events,
            moves: &moves,
            resources,
        }))
    }

    pub(super) fn think<G: Listing>(
        &self,
        bot: &dyn Bot<G>,
        resources: &G::Resources,
        aloud: bool,
        rng: &mut Rng,
    ) -> Result<BotMove, Illegal> {
        let Choice { mv, thoughts } = self.typed::<G, _>(resources, |known| match aloud {
            true => bot.choose_aloud(known, rng),
            false => Choice { mv: bot.choose(known, rng), thoughts: None },
        })?;
        Ok(BotMove { words: G::spell(&mv, &self.names), aloud: thoughts.as_ref().map(Json::of) })
    }
}

pub(super) fn parse_all<G: Listing>(
    moves: &[String],
    names: &Names,
) -> Result<Vec<G::Move>, Illegal> {
    moves.iter().map(|words| G::parse(words, names)).collect()
}
