//! Recipes for a rating that was not earned.

use serde_json::Value;

use crate::harness::*;

fn top_of(tavern: &Tavern, game: &str) -> Value {
    let (_, text) = tavern.run(&Who::keyless("guest"), "leaderboard --json", "");
    serde_json::from_str::<Value>(&text).unwrap()[game][0].take()
}

#[test]
fn sixty_wins_over_guests_who_resign_stay_under_1300_and_provisional() {
    let tavern = Tavern::start();
    let mut ann = tavern.program(&Who::keyed("ann"));
    for _ in 0..60 {
        let code = ann.host("pig");
        let mut guest = tavern.program(&Who::keyless(&code));
        guest.expect("table");
        ann.send("start").expect("prompt");
        guest.send("resign").expect("result");
        ann.expect("result");
        // The answer to this comes after all that the table had to say.
        ann.send("leave").send("stats").told("The figures");
    }
    let best = top_of(&tavern, "pig");
    assert!(best["won"] == 60 && best["provisional"] == true, "{best}");
    assert!((1200..1300).contains(&best["rating"].as_i64().unwrap()), "{best}");
}

#[test]
fn never_banking_a_point_against_five_masters_loses_rating() {
    let tavern = Tavern::start();
    let mut ann = tavern.program(&Who::keyed("ann"));
    ann.send("play pig goal=20 master master master master master");
    let result = loop {
        match ann.turn() {
            result if result["type"] == "result" => break result,
            prompt => ann.answer(&prompt, "roll"),
        };
    };
    assert!(result["rating"].as_i64().unwrap() < 1000, "{result}");
}
