//! Tables of people.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::harness::*;

/// A host and friends who came by its code alone, with the game not yet started.
pub fn gather<const N: usize>(
    tavern: &Tavern,
    words: &str,
    people: &[Who; N],
) -> (String, [Program; N]) {
    let mut programs = people.each_ref().map(|who| tavern.program(who));
    let code = programs[0].host(words);
    for friend in &mut programs[1..] {
        friend.send(&format!("join {code}")).expect("table");
    }
    (code, programs)
}

/// Everybody plays to the end at once. Returns their results.
fn play_out<const N: usize>(programs: &mut [Program; N]) -> [Value; N] {
    std::thread::scope(|scope| {
        programs
            .each_mut()
            .map(|program| scope.spawn(|| program.play_out()))
            .map(|thread| thread.join().unwrap())
    })
}

#[test]
fn three_people_and_a_bot_finish_a_game_and_nobody_is_sent_anothers_dice() {
    let tavern = Tavern::start();
    let (code, [mut ann, bob, cy]) =
        gather(&tavern, "swindlestones dice=2", &["ann", "bob", "cy"].map(Who::keyed));
    let mut watcher = tavern.program(&Who::keyless("di"));
    assert_eq!(watcher.send(&format!("watch {code}")).expect("table")["seat"], Value::Null);
    ann.send("add classic").send("start");
    let mut all = [ann, bob, cy, watcher];
    let results = play_out(&mut all);
    assert!(results.iter().all(|result| result["winners"] == results[0]["winners"]));
    let won_by_the_bot = results[0]["winners"] == json!([3]);
    let gains: i64 = results.iter().map(|result| result["gain"].as_i64().unwrap()).sum();
    assert_eq!(gains, if won_by_the_bot { -15 } else { 5 });

    for (seat, program) in all.iter().enumerate() {
        // Every list of metals that was sent in a round must be the hand that the reveal then shows.
        let mut sent: Vec<Value> = Vec::new();
        for line in &program.heard {
            let mut line = line.clone();
            if line["data"]["kind"] == "reveal" {
                assert!(
                    sent.drain(..).all(|dice| dice == line["data"]["hands"][seat]),
                    "seat {seat}"
                );
                continue;
            }
            line["view"].as_object_mut().map(|view| view.remove("last"));
            lists_of_metals(&line, &mut sent);
        }
        assert_eq!(program.events().iter().any(|event| event["kind"] == "hand"), seat < 3);
    }
    assert!(
        !["copper", "silver", "gold", "diamond"]
            .iter()
            .any(|metal| tavern.log().replace(&code, "").contains(metal))
    );
}

fn lists_of_metals(value: &Value, found: &mut Vec<Value>) {
    let is_metal =
        |item: &Value| ["copper", "silver", "gold", "diamond"].iter().any(|metal| item == metal);
    match value {
        Value::Array(items) if items.iter().any(is_metal) => found.push(value.clone()),
        Value::Array(items) => items.iter().for_each(|item| lists_of_metals(item, found)),
        Value::Object(fields) => fields.values().for_each(|field| lists_of_metals(field, found)),
        _ => {}
    }
}

#[test]
fn the_line_alone_seats_a_friend_with_no_key_and_no_story() {
    let tavern = Tavern::with("public_address = 'inn.example:2200'");
    let mut ann = tavern.ssh(&Who::keyed("ann"), "plain");
    ann.send("host pig\n");
    let line = ann.expect("Send a friend this line: ");
    let code = line.split_once("ssh ").unwrap().1.strip_suffix("@inn.example -p 2200").unwrap();
    let mut friend = tavern.screen(&Who::keyless(code), "");
    friend.see("What do your friends call you?").press(ENTER).see("I am ready");
    ann.expect("Seated: ann and ");
    ann.send("start\n");
    friend.see("Waiting for ann");
    tavern.program(&Who::keyless(code)).told("you are watching");
}

#[test]
fn only_public_tables_are_listed_and_only_the_host_arranges() {
    let tavern = Tavern::start();
    let (code, [mut ann, mut bob]) = gather(&tavern, "pig", &["ann", "bob"].map(Who::keyless));
    let listed = || tavern.run(&Who::keyless("cy"), "plain", "tables\nlook\nwho").1;
    assert!(!listed().contains(&code) && listed().contains("bob, at Pig"));
    for words in ["start", "add easy", "set public", "remove ann", "next buckshot"] {
        assert!(bob.refused(words).contains("host, ann"));
    }
    ann.send("set public=on goal=10")
        .until(|line| line["options"] == json!(["goal=10", "public=on"]));
    assert!(listed().contains(&format!("join {code}")));
    assert_eq!(ann.send("start").expect("prompt")["view"]["goal"], 10);
}

#[test]
fn the_company_plays_again_and_goes_on_to_another_game_under_the_same_code() {
    let tavern = Tavern::start();
    let (code, mut all) = gather(&tavern, "pig goal=10", &["ann", "bob", "cy"].map(Who::keyed));
    all[0].send("start");
    play_out(&mut all);
    all[1].send("again");
    all[0].told("bob is ready");
    all[0].send("again");
    play_out(&mut all);
    all[0].send("next buckshot").send("start");
    let table = all[2].until(|line| line["game"] == "buckshot" && line["seat"].is_null());
    // The seats turn at each deal, so their order is left aside.
    let players = |table: &Value| -> BTreeSet<String> {
        serde_json::from_value(table["seats"].clone()).unwrap()
    };
    assert_eq!(
        (&table["code"], players(&table)),
        (&json!(code), ["ann", "bob"].map(String::from).into())
    );
    let winner = play_out(&mut all)[0]["winners"][0].as_u64().unwrap() as usize;
    all[0].send("again");
    let next =
        all[2].until(|line| line["sitting_out"].as_array().is_some_and(|out| !out.is_empty()));
    assert_eq!(
        players(&next),
        [table["seats"][winner].as_str().unwrap(), "cy"].map(String::from).into()
    );
    let purses = "SELECT sum(coins) FROM travelers";
    assert_eq!(tavern.count(purses), 300, "among people, coins only change hands");
}

#[test]
fn three_friends_and_a_bot_all_play_at_buckshots_long_table() {
    let tavern = Tavern::start();
    let friends = ["ann", "bob", "cy"].map(Who::keyed);
    let (_, mut all) = gather(&tavern, "buckshot rules=double quick", &friends);
    all[0].send("add easy").send("start");
    let results = play_out(&mut all);
    assert_eq!(results[2]["winners"].as_array().map(Vec::len), Some(1));
    let outs = all[2].events().iter().filter(|event| event["kind"] == "out").count();
    assert_eq!(outs, 2, "of four, the last to fall ends the round");
}

#[test]
fn chat_reaches_its_own_room_and_not_those_who_have_muted() {
    let tavern = Tavern::with("[limits]\nchats_per_minute = 3");
    let [mut cy, mut di] = ["cy", "di"].map(|name| tavern.program(&Who::keyless(name)));
    let (_, [mut ann, mut bob]) = gather(&tavern, "pig", &["ann", "bob"].map(Who::keyless));
    ann.send("say at the table");
    assert_eq!(
        bob.expect("chat"),
        json!({ "type": "chat", "from": "ann", "text": "at the table" })
    );
    di.send("say by the fire");
    assert_eq!(cy.expect("chat")["text"], "by the fire");
    cy.send("mute DI").told("will not hear di");
    di.send("say muted").told("muted");
    assert_eq!(cy.send("say mine").expect("chat")["text"], "mine");
    cy.send("unmute di").told("hear di again");
    di.send("say heard");
    assert_eq!(cy.expect("chat")["text"], "heard");
    assert!((0..9).any(|_| {
        di.send("say more").until(|line| line["type"] == "error" || line["text"] == "more")["type"]
            == "error"
    }));
}

#[test]
fn a_bot_keeps_the_seat_of_somebody_who_is_gone_until_they_are_back() {
    let tavern = Tavern::with("[limits]\naway_seconds = 1");
    let people = ["ann", "bob"].map(Who::keyed);
    let (_, [mut ann, mut bob]) = gather(&tavern, "pig", &people);
    assert!(bob.refused("warm").contains("No game"));
    ann.send("start").expect("prompt");
    drop(ann);
    bob.until(|line| line["away"] == json!([0]));
    let prompt = bob.send("warm").expect("prompt");
    let mut ann = tavern.program(&people[0]);
    bob.told("ann is back");
    bob.answer(&prompt, "roll");
    while let Some(words) = bob.until(|line| {
        line["type"] == "prompt" || line["data"]["kind"] == "hold" || line["data"]["face"] == 1
    })["moves"][1]
        .as_str()
    {
        bob.send(words);
    }
    assert_eq!(ann.expect("prompt")["moves"], json!(["roll"]));
}

#[test]
fn somebody_who_resigns_among_three_loses_and_the_others_play_on() {
    let tavern = Tavern::start();
    let (_, mut all) = gather(&tavern, "pig goal=20", &["ann", "bob", "cy"].map(Who::keyed));
    all[0].send("start").expect("prompt");
    assert!(all[0].refused("hint").contains("hints=on"));
    assert!(all[0].send("resign").refused("roll").contains("only watching"));
    let results = play_out(&mut all);
    assert_eq!(results[0]["coins"], 95);
    assert!(!results[1]["winners"].as_array().unwrap().contains(&json!(0)));
}

#[test]
fn the_bell_rings_on_ones_turn_among_people_unless_it_is_off() {
    let tavern = Tavern::start();
    for (display, rings) in [("bell=on", true), ("bell=off", false)] {
        let (code, [mut ann]) = gather(&tavern, "swindlestones", &[Who::keyless("ann")]);
        let mut bob = tavern.screen(&Who::keyless(&code), "");
        bob.see("What do your friends call you?")
            .press(ENTER)
            .see("I am ready")
            .command(&format!("display {display}"))
            .command("say here")
            .see("here");
        ann.told("here");
        ann.send("start").send("bid 1 gold");
        assert_eq!(bob.see("Your turn").client.output.contains(&7), rings);
    }
}

#[test]
#[ignore = "needs python3 and OpenSSH's ssh"]
fn the_manuals_bot_plays_a_game() {
    let (tavern, bot) = (Tavern::start(), include_str!("../../docs/bot.py"));
    assert!(
        include_str!("../../docs/protocol.md").contains(bot),
        "the manual shows the bot as it is"
    );
    let options = [
        "-F",
        "none",
        "-oStrictHostKeyChecking=no",
        "-oUserKnownHostsFile=/dev/null",
        "-oBatchMode=yes",
    ];
    let mut python = std::process::Command::new("python3");
    python.args(["-c", bot]).args(options).args([
        "-p",
        &tavern.address.port().to_string(),
        "guest@127.0.0.1",
    ]);
    let output = python.output().unwrap();
    assert!(
        output.status.success() && String::from_utf8_lossy(&output.stdout).contains("Rating"),
        "{output:?}"
    );
}
