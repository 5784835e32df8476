//! One JSON object a line, both ways. `docs/protocol.md` is the promise that this keeps.

use serde::Deserialize;
use serde_json::{Value, json};

use super::plain;
use super::told::Told;
use crate::engine::{Refusal, handle};
use crate::lobby::{Farewell, Lobby, Why};
use crate::night;
use crate::table::{Prompt, Seating, StepView, Turn};
use crate::visit::news::{News, result_of};
use crate::visit::pages::{self, NightReport, Page};

const PROTOCOL: u32 = 1;

/// The words of a client's line, and the prompt that they answer if it says.
pub fn read(line: &str) -> Result<(String, Option<u64>), Refusal> {
    #[derive(Deserialize)]
    struct Line {
        #[serde(rename = "do")]
        words: String,
        prompt: Option<u64>,
    }
    let object = serde_json::from_str::<serde_json::Map<String, Value>>(line).map(Value::Object);
    let line = object.and_then(Line::deserialize).map(|line| (line.words, line.prompt));
    line.map_err(|_| {
        Refusal::illegal(
            r#"A line is one JSON object, such as {"do":"help"} or {"do":"roll","prompt":17}."#,
        )
    })
}

pub fn error(refusal: &Refusal) -> String {
    error_line(refusal).to_string()
}

pub(super) fn farewell(Farewell { why, text }: &Farewell) -> Option<String> {
    match why {
        Why::InputEnded => None,
        Why::Dismissed => Some(error(&Refusal::forbidden(text))),
        Why::Overran => Some(error(&Refusal::limit(text))),
        Why::Fault => Some(error(&Refusal::internal(text))),
        Why::Quit | Why::Dropped | Why::TakenOver | Why::Closing | Why::Erased => {
            Some(info(text).to_string())
        }
    }
}

pub(super) fn tell(news: &News, told: &Told, lobby: &Lobby) -> Vec<Value> {
    let (me, seating) = (&told.me, told.seating.as_deref());
    let line = match (news, seating) {
        (News::Hello, _) => flagged(
            json!({
                "type": "hello", "protocol": PROTOCOL, "name": me.name, "coins": me.coins, "guest": me.guest,
            }),
            me.program,
        ),
        (News::Info(text) | News::NewKey(text) | News::Teach { text, .. }, _) => info(text),
        (News::Progress(Some(text)), _) => info(text),
        (News::Refused(refusal), _) => error_line(refusal),
        (News::Concluded { headline, text }, _) => info(&format!("{headline} {text}")),
        (News::WayBack(_), _) => info(plain::PASS_TIP),
        (News::Left, _) => info("You are in the common room."),
        (News::Chat(chat), _) => {
            flagged(json!({ "type": "chat", "from": chat.from, "text": chat.text }), chat.program)
        }
        (News::NewTurn(turn), _) => new_turn(turn),
        (News::Claim(claim), _) => {
            json!({ "type": "claim", "name": claim.name, "by": claim.by, "text": plain::claim(claim) })
        }
        (News::Page(shown), _) => page(shown),
        (News::Pass(pass), _) => page(&pages::pass(&me.name, pass)),
        (News::Invitation { name, link }, _) => page(&pages::invitation(name, link)),
        (News::History(history), _) => page(&history.page()),
        (News::Corner(corner), _) => page(&corner.page),
        (News::ErasingPreview(preview), _) => page(&preview.page()),
        (News::Rivals, _) => page(&pages::rivals(&lobby.games, me)),
        (News::Keepsakes, _) => page(&pages::keepsakes(me)),
        (News::Recap(recap), _) if !recap.judged => page(&recap.page()),
        (News::Recap(recap), _) => json!({
            "type": "review", "number": recap.id, "game": recap.entry.name, "text": recap.summary(),
            "next_page": recap.next_page,
            "decisions": Vec::from_iter(recap.decisions().map(|(_, judgement)| judgement)),
        }),
        (News::Hint(hint), _) => {
            let mut line = json!({ "type": "hint", "move": hint.best, "text": hint.reason });
            hint.win.into_iter().for_each(|win| line["win"] = json!(win));
            line
        }
        (News::Night(report), _) if !told.knows(&report.run) => night(report),
        (News::NightChoice(choice), _) => {
            let (shown, Prompt { id, moves }) = (choice.page(), &choice.prompt);
            let prompt = json!({ "type": "prompt", "id": id, "view": shown.data, "moves": moves, "seconds": null });
            return [page(&shown)]
                .into_iter()
                .chain((told.prompt != Some(*id)).then_some(prompt))
                .collect();
        }
        (News::Seating(new), _) => return table(new, told, lobby),
        (News::StepView(step_view), Some(seating)) => return step(step_view, seating, told),
        (News::Look(_, Some(step_view)), _) => json!({ "type": "view", "view": step_view.view }),
        (News::Look(seating, None), _) => {
            let text = pages::gathering(lobby, seating).lines().join("\n");
            json!({ "type": "view", "view": null, "text": text })
        }
        (News::Ended(ended), Some(seating)) => {
            let (headline, rest) = result_of(ended, seating);
            let own = ended.settlement.clone().unwrap_or_default();
            json!({
                "type": "result", "winners": ended.winners, "coins": me.coins, "gain": own.gain,
                "rating": own.rating.map(|(_, after)| after), "deeds": own.deeds,
                "called_off": ended.called_off,
                "text": format!("{headline} {}", rest.join(" ")).trim_end(),
            })
        }
        _ => return Vec::new(),
    };
    vec![line]
}

fn night(report: &NightReport) -> Value {
    let (run, share) = (&report.run, report.ending.as_ref().map(|(_, share)| share));
    json!({
        "type": "night", "day": night::date(run.day), "stage": run.stage() + 1, "stages": night::STAGES,
        "candles": run.candles(), "score": run.score, "over": run.is_over(), "won": run.is_won(),
        "share": share, "text": report.lines().join("\n"),
    })
}

fn new_turn(turn: &Turn) -> Value {
    let (code, game, text) = (&turn.code, turn.entry.name, pages::turn(turn));
    match &turn.challenger {
        Some(by) => json!({
            "type": "challenge", "from": by.name, "game": game, "code": code,
            "program": by.program, "options": turn.options, "text": text,
        }),
        None => json!({ "type": "turn", "code": code, "game": game, "text": text }),
    }
}

/// Says so if the line is about a program.
fn flagged(mut line: Value, is_program: bool) -> Value {
    if is_program {
        line["program"] = true.into();
    }
    line
}

fn error_line(Refusal { kind, text }: &Refusal) -> Value {
    json!({ "type": "error", "text": text, "kind": kind })
}

fn info(text: &str) -> Value {
    json!({ "type": "info", "text": text })
}

fn page(page: &Page) -> Value {
    json!({ "type": "info", "text": page.lines().join("\n"), "data": page.data })
}

/// Sent on sitting down, at each deal, and when any of its fields changes.
fn table(new: &Seating, told: &Told, lobby: &Lobby) -> Vec<Value> {
    let line = |seating: &Seating| {
        let Seating { names, players, settings, house, .. } = seating;
        let (options, link) =
            ([settings.words(), house.words()].concat(), lobby.link(&seating.code));
        let tally = seating.tally.iter().map(|(name, wins)| (handle(name), json!(wins)));
        let proposal = seating.proposal.as_ref().map(|proposal| {
            json!({ "by": proposal.by, "game": proposal.entry.name, "options": proposal.settings.words() })
        });
        let mut line = json!({
            "type": "table", "code": seating.code, "game": seating.entry.name, "seats": seating.handles(),
            "seat": names.me, "away": Vec::from_iter(names.seats().filter(|&seat| players[seat].away)),
            "host": seating.host, "options": options, "ssh": link.ssh, "url": link.url,
            "pass": told.pass.as_ref().map(|pass| &pass.secret), "locked": seating.locked,
            "tally": serde_json::Map::from_iter(tally), "proposal": proposal,
            "claimable": seating.claimable, "sitting_out": seating.sitting_out,
            "programs": Vec::from_iter(names.seats().filter(|&seat| players[seat].program)),
        });
        if let Some(study) = &seating.study {
            line["study"] = json!({ "summary": study.summary, "warning": study.warning, "subjects": seating.subjects });
        }
        line
    };
    let old = told.seating.as_deref();
    let dealt = new.game.is_some() && old.is_none_or(|old| old.game != new.game);
    let mut lines = vec![line(new)];
    lines.retain(|now| dealt || old.is_none_or(|old| line(old) != *now));
    if new.game.is_none() && old.is_none_or(|old| old.code != new.code) {
        lines.push(page(&pages::gathering(lobby, new)));
    }
    lines
}

fn step(step_view: &StepView, seating: &Seating, told: &Told) -> Vec<Value> {
    let events = step_view.events.iter().map(|told| {
        let text = seating.entry.rules.tell(&told.event, &seating.names);
        json!({ "type": "event", "text": text, "data": told.event })
    });
    let prompt =
        step_view.prompt.iter().filter(|prompt| step_view.fresh || told.prompt != Some(prompt.id));
    let prompt = prompt.map(|prompt| {
        let seconds = step_view.clock.map(|clock| clock.seconds());
        json!({ "type": "prompt", "id": prompt.id, "view": step_view.view, "moves": prompt.moves, "seconds": seconds })
    });
    events.chain(prompt).collect()
}

#[cfg(test)]
mod tests {
    use super::read;

    #[test]
    fn a_line_is_an_object_with_words_and_perhaps_a_prompt() {
        assert_eq!(read(r#"{"do":"roll","prompt":17,"else":[]}"#), Ok(("roll".into(), Some(17))));
        assert_eq!(read(r#"{"do":"roll","prompt":null}"#), Ok(("roll".into(), None)));
        for line in ["roll", r#"["roll",1]"#, r#"{"do":3}"#, r#"{"do":"roll","prompt":"1"}"#, "{}"]
        {
            assert!(read(line).unwrap_err().text.contains(r#"{"do":"help"}"#), "{line}");
        }
    }
}
