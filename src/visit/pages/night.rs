//! The night in words: how a run stands, the choice before a table, and the board.

use serde_json::json;

use super::{Item, LISTED, Page};
use crate::engine::{Character, Occupant, Refusal, count_of, list, sentence};
use crate::erased::GameEntry;
use crate::lobby::{Lobby, today};
use crate::night::{self, Choice, FAVOUR_COST, Plan, Run, STAGES, Stage};
use crate::table::Prompt;

/// How a run stands, at its start and after each table.
pub struct NightReport {
    pub run: Run,
    /// Once it is over: the end of the story, and three lines to paste to friends.
    pub ending: Option<(String, [String; 3])>,
    /// It follows a game's result. Otherwise it answers `night`.
    pub follows_result: bool,
}

/// The choice before a table of the night. It is answered as a move.
pub struct NightChoice {
    pub run: Run,
    pub story: String,
    pub game: &'static GameEntry,
    pub offers: Vec<Offer>,
    pub prompt: Prompt,
}

pub struct Offer {
    pub choice: Choice,
    /// `The Miller`, or `A die more`.
    pub label: String,
    /// What it pays or costs.
    pub terms: String,
    /// What it would add to the score.
    pub coins: i64,
    /// The rival's face.
    pub character: Option<&'static Character>,
}

impl NightReport {
    pub fn of(run: Run, plan: &Plan, lobby: &Lobby, follows_result: bool) -> Self {
        let ending = run.is_over().then(|| (night::closing(&run, host(plan)), share(&run, lobby)));
        Self { run, ending, follows_result }
    }

    pub fn lines(&self) -> Vec<String> {
        let Some((closing, share)) = &self.ending else {
            return vec![standing(&self.run, self.follows_result)];
        };
        let paid = count_of(self.run.score, "coin", "coins");
        let end = format!(
            "The night is over, and has paid you {paid}. There is another tomorrow. To tell your friends:"
        );
        [closing.clone(), end].into_iter().chain(share.clone()).collect()
    }
}

impl NightChoice {
    pub fn of(run: Run, plan: &Plan) -> Self {
        let stage = plan.stage(run.stage());
        let offers =
            Vec::from_iter(run.choices().into_iter().map(|choice| offer(choice, &run, stage)));
        let moves = offers.iter().map(|offer| offer.choice.word().into()).collect();
        let id = 1 + 2 * run.stage() as u64 + u64::from(run.has_favour);
        let story = match run.has_favour {
            true => format!("A coin or two changes hands. You get {}.", stage.form.favour),
            false => night::scene(&run, host(plan)),
        };
        Self { run, story, game: stage.game, offers, prompt: Prompt { id, moves } }
    }

    pub fn page(&self) -> Page {
        let item = |offer: &Offer| {
            Item::new(offer.choice.word(), format!("{}, {}.", offer.label, offer.terms))
        };
        let data = |offer: &Offer| json!({ "move": offer.choice.word(), "label": offer.label, "coins": offer.coins });
        let (stage, offers) = (self.run.stage() + 1, Vec::from_iter(self.offers.iter().map(data)));
        let title = format!("Table {stage} of {STAGES}: {}", self.game.title);
        Page::new(title, json!({ "stage": stage, "game": self.game.name, "choices": offers }))
            .section("", [self.story.clone()])
            .section("Type one of these", self.offers.iter().map(item))
    }
}

pub async fn night_board(lobby: &Lobby) -> Result<Page, Refusal> {
    let (day, most) = (today(), LISTED as u32);
    let board = lobby.store().night_board(day, most).await?;
    let lines = board
        .iter()
        .zip(1..)
        .map(|(row, rank)| format!("{rank}. {}: {}.", row.marked(), row.score));
    Ok(Page::new(format!("The night of {}", night::date(day)), json!({ "night": board }))
        .section("", lines)
        .or_else("Nobody has finished it yet. To try: night"))
}

fn offer(choice: Choice, run: &Run, stage: Stage) -> Offer {
    let Choice::Play(rival) = choice else {
        let terms = format!("for {FAVOUR_COST} of tonight's coins");
        return Offer {
            choice,
            label: sentence(stage.form.favour),
            terms,
            coins: -FAVOUR_COST,
            character: None,
        };
    };
    let bots = stage.bots(rival).iter().map(|&bot| Occupant::Bot(bot.into()));
    let names =
        stage.game.names(&Vec::from_iter([Occupant::Person].into_iter().chain(bots)), ["?"]);
    Offer {
        choice,
        label: sentence(&list(names.seats().skip(1).map(|seat| names.who(seat)), "and")),
        terms: format!("for a prize of {}", run.prize(rival)),
        coins: run.prize(rival),
        character: stage.game.characters(&names).into_iter().flatten().next(),
    }
}

fn standing(run: &Run, follows_result: bool) -> String {
    let candles = count_of(run.candles() as i64, "candle", "candles");
    let next = if follows_result { " To go on: night" } else { " A lost table costs a candle." };
    format!(
        "The night: {} of {STAGES} tables played, {candles}, score {}.{next}",
        run.results.len(),
        run.score
    )
}

/// They name no game, rival or choice, so they spoil nothing.
fn share(run: &Run, lobby: &Lobby) -> [String; 3] {
    let mark = |stage| run.results.get(stage).map_or("[ ]", |&won| if won { "[#]" } else { "[x]" });
    let verdict = if run.is_won() { "won" } else { "lost" };
    [
        format!("{}, the night of {}", lobby.config().name, night::date(run.day)),
        format!("{} {verdict}, score {}", String::from_iter((0..STAGES).map(mark)), run.score),
        format!("{} -t night", lobby.config().ssh_line(None)),
    ]
}

/// The name of the character at the last table.
fn host(plan: &Plan) -> &'static str {
    plan.stage(STAGES - 1).game.usual_bot().cast[0].name
}
