//! Whole games against bots, in words and in JSON.

use serde_json::{Value, json};

use crate::harness::*;

fn games() -> impl Iterator<Item = &'static str> {
    tavern::catalog::GAMES.iter().map(|game| game.name)
}

#[test]
fn every_game_is_played_to_its_end_reviewed_and_exported() {
    let tavern = Tavern::start();
    let mut ann = tavern.program(&Who::keyed("ann"));
    for game in games() {
        let table = ann.send(&format!("play {game}")).expect("table");
        assert_eq!(
            (&table["game"], &table["seats"][table["seat"].as_u64().unwrap() as usize]),
            (&json!(game), &json!("ann"))
        );
        let prompt = ann.expect("prompt");
        let hint = ann.send("hint").expect("hint");
        ann.answer(&prompt, hint["move"].as_str().unwrap());
        let result = ann.play_out();
        assert!(result["rating"].is_null(), "a game with a hint is not rated");

        let review = ann.send("review").expect("review");
        for decision in review["decisions"].as_array().unwrap() {
            assert!(
                decision["made"].is_string()
                    && decision["best"].is_string()
                    && decision["loss"].as_f64() >= Some(0.0)
            );
        }
        let code = table["code"].as_str().unwrap();
        let export: Value =
            serde_json::from_slice(&tavern.command(&["export", code]).stdout).unwrap();
        assert_eq!(export["winners"], result["winners"]);
        let csv = String::from_utf8(tavern.command(&["export", code, "--csv"]).stdout).unwrap();
        assert_eq!(csv.lines().count(), 1 + export["decisions"].as_array().unwrap().len());
    }
}

#[test]
fn every_lesson_is_played_through_for_nothing() {
    let tavern = Tavern::start();
    let mut ann = tavern.program(&Who::keyless("ann"));
    for game in games() {
        ann.send(&format!("learn {game}"));
        let is_over = |line: &Value| {
            line["text"].as_str().is_some_and(|text| text.starts_with("That is the lesson"))
        };
        while let Some(words) =
            ann.until(|line| line["type"] == "prompt" || is_over(line))["moves"][0].as_str()
        {
            ann.send(words);
        }
    }
    assert_eq!(tavern.count("SELECT count(*) FROM games"), 0);
}

#[test]
fn the_protocol_has_the_promised_shapes() {
    let tavern = Tavern::start();
    let mut ann = tavern.program(&Who::keyless("Ann"));
    assert_eq!(
        ann.hello,
        json!({ "type": "hello", "protocol": 1, "name": "Ann", "coins": 100, "guest": true })
    );
    ann.told("seed");
    let table = ann.send("  PLAY   Swindlestones ").expect("table");
    assert_eq!((&table["seats"], &table["seat"]), (&json!(["ann", "old-man"]), &json!(0)));
    let prompt = ann.expect("prompt");
    assert_eq!((&prompt["seconds"], &prompt["view"]["counts"]), (&Value::Null, &json!([5, 5])));
    assert_eq!(prompt["view"]["bids"][0]["seat"], 1, "the Old Man opens");
    assert_eq!(ann.send("look").expect("view")["view"], prompt["view"]);
    let result = ann.send("resign").expect("result");
    assert_eq!((&result["winners"], &result["coins"]), (&json!([1]), &json!(95)));
}

#[test]
fn a_wrong_line_says_what_would_work_and_changes_nothing() {
    let tavern = Tavern::start();
    let mut ann = tavern.program(&Who::keyless("ann"));
    for (words, advice) in [
        ("paly pig", "Did you mean play?"),
        ("play chess", "swindlestones"),
        ("play pig wizard", "easy, medium"),
        ("play pig goal=5", "10 to 200"),
        ("play buckshot easy easy", "seats 2"),
        ("join", "join CODE"),
        ("roll", "play"),
        ("review", "not finished a game"),
    ] {
        assert!(ann.refused(words).contains(advice), "{words}");
    }
    let prompt = ann.send("play swindlestones").expect("prompt");
    for (words, advice) in [
        ("bid 1 copper", "or call"),
        ("bid 11 gold", "10 dice"),
        ("3 glod", "gold"),
        ("play pig", "resign"),
    ] {
        assert!(ann.refused(words).contains(advice), "{words}");
    }
    ann.client.send(format!("call\n{}\n", "x".repeat(5000)));
    assert!(ann.expect("error")["text"].as_str().unwrap().contains("JSON object"));
    assert!(ann.expect("error")["text"].as_str().unwrap().contains("too long"));
    assert_eq!(ann.send("look").expect("view")["view"], prompt["view"]);
    ann.answer(&prompt, "I call").until(|line| line["data"]["kind"] == "reveal");
}

#[test]
fn a_stale_prompt_is_refused() {
    let tavern = Tavern::start();
    let mut ann = tavern.program(&Who::keyless("ann"));
    let first = ann.send("play pig").expect("prompt");
    let second = ann.answer(&first, "roll").expect("prompt");
    assert!(
        ann.answer(&first, "roll").expect("error")["text"].as_str().unwrap().contains("passed")
    );
    assert_eq!(ann.send("look").expect("view")["view"], second["view"]);
}

#[test]
fn a_piped_script_waits_for_the_bots_and_is_answered_to_its_end() {
    let script = "play swindlestones dice=1\ncall\nagain\ncall\nhistory";
    let (status, text) = Tavern::start().run(&Who::keyless("ann"), "", script);
    assert_eq!(status, 0);
    assert!(text.contains("Have you played before?") && text.is_ascii() && !text.contains('\x1b'));
    assert_eq!(text.matches("Type again, review or leave.").count(), 2, "{text}");
    assert!(text.ends_with("or replay 2\n"), "{text}");
}

#[test]
fn the_same_seed_gives_the_same_game_and_no_seed_another() {
    let events = |settings: &str| {
        let mut tavern = Tavern::closed("");
        tavern.write("tavern.toml", settings);
        tavern.open();
        let mut ann = tavern.program(&Who::keyless("ann"));
        ann.send("play swindlestones").play_out();
        json!(ann.events())
    };
    assert_eq!(events("seed = 7"), events("seed = 7"));
    assert_ne!(events(""), events(""));
}

#[test]
fn the_ladder_moves_between_three_and_eight_unless_dice_are_given() {
    let (tavern, who) = (Tavern::start(), Who::keyed("ann"));
    let mut ann = tavern.program(&who);
    let mut lose = |words: &str| {
        let dice = ann.send(words).expect("prompt")["view"]["counts"][0].as_u64().unwrap();
        ann.send("resign").expect("result");
        dice
    };
    let games =
        ["play swindlestones", "play swindlestones dice=7", "play swindlestones", "again", "again"];
    assert_eq!(games.map(&mut lose), [5, 7, 4, 3, 3]);

    let mut ann = tavern.program(&who);
    ann.send("play swindlestones");
    loop {
        let line = ann.turn();
        if line["winners"] == json!([0]) {
            break;
        }
        let words = match line["type"] == "result" {
            true => "again".into(),
            false => ann.send("hint").expect("hint")["move"].as_str().unwrap().to_owned(),
        };
        ann.send(&words);
    }
    assert_eq!(ann.send("again").expect("prompt")["view"]["counts"], json!([4, 4]));
}

#[test]
fn two_visitors_each_have_their_own_game() {
    let tavern = Tavern::start();
    let [mut ann, mut bob] = ["ann", "bob"].map(|name| tavern.program(&Who::keyless(name)));
    let waiting = bob.send("play swindlestones").expect("prompt");
    ann.send("play swindlestones").play_out();
    assert_eq!(bob.send("look").expect("view")["view"], waiting["view"]);
    bob.send("call").play_out();
}

#[test]
fn a_review_finds_mistakes_and_is_only_of_ones_own_games() {
    let tavern = Tavern::start();
    let mut ann = tavern.program(&Who::keyless("ann"));
    ann.send("play pig goal=30").play_out();
    let review = ann.send("review").expect("review");
    let worst = review["decisions"]
        .as_array()
        .unwrap()
        .iter()
        .find(|decision| decision["loss"].as_f64() > Some(0.01));
    let worst = worst.expect("to hold after one roll is a mistake");
    assert_eq!(
        (&worst["made"], &worst["best"], &worst["exact"]),
        (&json!("hold"), &json!("roll"), &json!(true))
    );
    let replay = ann.send("replay 1").told("Replay of game 1");
    assert!(
        replay["data"]["steps"].as_array().unwrap().iter().all(|step| step["hands"] != json!([]))
    );
    assert!(tavern.program(&Who::keyless("bob")).refused("review 1").contains("your history"));
}

#[test]
fn the_puzzle_is_the_same_for_all_and_only_the_first_answer_counts() {
    let tavern = Tavern::start();
    let [mut ann, mut bob] = ["ann", "bob"].map(|name| tavern.program(&Who::keyed(name)));
    let today = tavern::lobby::today();
    let prompt = ann.send("puzzle").expect("prompt");
    let mut verdicts = Vec::new();
    for words in prompt["moves"].as_array().unwrap().iter().map(|words| words.as_str().unwrap()) {
        let verdict = ann.send(words).expect("info")["text"].as_str().unwrap().to_owned();
        verdicts.push((verdict, words));
        ann.send("puzzle").expect("prompt");
    }
    let view = bob.send("puzzle").expect("prompt")["view"].clone();
    // At midnight there is a new puzzle, and nothing to compare.
    if tavern::lobby::today() == today {
        let right: Vec<_> =
            verdicts.iter().filter(|(verdict, _)| verdict.starts_with("Right")).collect();
        assert_eq!((right.len(), &view), (1, &prompt["view"]));
        assert_eq!(right[0].0.contains("1 day"), right[0].1 == verdicts[0].1);
        bob.send(right[0].1).told("Your streak is 1 day");
    }
}

#[test]
fn a_very_long_game_is_replayed_and_reviewed_in_pages_that_miss_nothing() {
    const ROLLS: usize = 2050;
    let tavern = Tavern::start();
    let (_, mut both) = crate::friends::gather(&tavern, "pig", &["ann", "bob"].map(Who::keyed));
    both[0].send("start");
    let mut turn = 0;
    for _ in 0..ROLLS {
        both[turn].expect("prompt");
        let face = both[turn].send("roll").expect("event")["data"]["face"].clone();
        turn ^= usize::from(face == 1);
    }
    let ann = &mut both[0];
    ann.send("resign").expect("result");
    let pages =
        ["replay", "replay 1 2"].map(|words| ann.send(words).told("Replay")["data"].clone());
    assert_eq!([&pages[0]["next_page"], &pages[1]["next_page"]], [&json!(2), &json!(null)]);
    // Each page has one stop more, which says how the game ends or that it goes on.
    let stops = pages.iter().map(|page| page["steps"].as_array().unwrap().len() - 1);
    assert_eq!(stops.sum::<usize>(), ROLLS);
    let decisions = ann.send("review 1 2").expect("review")["decisions"].as_array().unwrap().len();
    assert!((1..=50).contains(&decisions), "{decisions}");
    assert_eq!(ann.refused("replay 1 3"), "That game ends on page 2.");
}
