//! A guest's way back: the pass, a claim, and a personal invitation.

use serde_json::{Value, json};

use crate::harness::*;

/// Ann's table, with a guest called bo in a game of Swindlestones whose line has dropped.
fn dropped_guest(tavern: &Tavern) -> (Program, String, Who, Value) {
    let mut ann = tavern.program(&Who::keyed("ann"));
    let code = ann.host("swindlestones dice=8");
    let mut bo = tavern.program(&Who::keyless("bo"));
    let pass = bo.send(&format!("join {code}")).expect("table")["pass"].clone();
    ann.send("start").expect("prompt");
    ann.send("bid 1 gold").catch_up();
    let hand = bo.expect("prompt")["view"]["dice"].clone();
    assert_eq!(hand.as_array().unwrap().len(), 8);
    (ann, code, Who::keyless(pass.as_str().unwrap()), hand)
}

/// Comes by the invitation, and asks for bo's seat once it is offered.
fn claimant(tavern: &Tavern, code: &str) -> Program {
    let mut stranger = tavern.program(&Who::keyless(code));
    stranger.until(|line| line["claimable"] == json!(["bo"]));
    stranger.send("claim bo").catch_up();
    stranger
}

#[test]
fn a_guest_is_given_a_pass_on_first_sitting_down_and_nobody_else_is() {
    let tavern = Tavern::start();
    let mut ann = tavern.program(&Who::keyed("ann"));
    let (code, mut bo) = (ann.host("pig"), tavern.program(&Who::keyless("bo")));
    assert_eq!(ann.last("table").get("pass"), Some(&Value::Null));
    assert_eq!(bo.send(&format!("watch {code}")).expect("table")["pass"], Value::Null);
    let pass = bo.send(&format!("join {code}")).expect("table")["pass"].clone();
    assert_eq!(bo.send("leave").send("play pig").expect("table")["pass"], pass);
    let mut back = tavern.program(&Who::keyless(pass.as_str().unwrap()));
    assert_eq!(
        (back.hello["name"].clone(), back.expect("table")["pass"].clone()),
        (json!("bo"), pass)
    );
    assert!(!ann.catch_up().client.text().contains(back.last("table")["pass"].as_str().unwrap()));
}

#[test]
fn plain_mode_mentions_name_and_shows_the_way_back_only_on_leaving() {
    let tavern = Tavern::start();
    let mut ann = tavern.program(&Who::keyed("ann"));
    let (_, said) = tavern.run(&Who::keyless(&ann.host("pig")), "plain", "name Bo\nquit\n");
    assert!(said.contains("To change that: name NAME"), "{said}");
    let way_back = said.lines().last().unwrap();
    let pass = way_back.strip_prefix("ssh ").unwrap().split('@').next().unwrap();
    assert_eq!(said.matches(pass).count(), 1, "{said}");
    let mut back = tavern.program(&Who::keyless(pass));
    assert_eq!(
        (back.hello["name"].clone(), back.expect("table")["seat"].clone()),
        (json!("Bo"), json!(1))
    );
}

#[test]
fn a_claim_shows_no_secret_until_it_is_allowed() {
    let tavern = Tavern::start();
    let (mut ann, code, _, hand) = dropped_guest(&tavern);
    let mut stranger = claimant(&tavern, &code);
    assert_eq!(stranger.send("look").expect("view")["view"]["dice"], json!([]));
    assert_eq!(stranger.refused_as("allow bo"), "forbidden");
    stranger.refused("hint");
    stranger.refused("call");
    assert!(
        stranger.last("prompt").is_null() && !stranger.client.text().contains(&hand.to_string())
    );
    assert_eq!(ann.expect("claim")["name"], "bo");
    ann.send("allow bo");
    assert_eq!(stranger.expect("prompt")["view"]["dice"], hand);
    assert_eq!(stranger.send("stats").told("The figures")["data"]["name"], "bo");
}

#[test]
fn the_old_pass_takes_back_all_that_a_claimant_has_made_of_the_guest() {
    let tavern = Tavern::start();
    let (mut ann, code, bo, hand) = dropped_guest(&tavern);
    let mut thief = claimant(&tavern, &code);
    ann.send("allow bo");
    thief.expect("prompt");
    let stolen = thief.send("pass").told("Your pass")["data"]["pass"].as_str().unwrap().to_owned();
    let key = Who::keyed("thief");
    let mut thief = tavern.program(&key.as_user(&stolen));
    thief.told("this key brings you in as bo");

    let mut back = tavern.program(&bo);
    assert_eq!((&back.hello["name"], &back.hello["guest"]), (&json!("bo"), &json!(true)));
    assert_eq!(back.expect("prompt")["view"]["dice"], hand);
    thief.told("somewhere else");
    assert_eq!(tavern.run(&Who::keyless(&stolen), "plain", "").0, 1);
    assert_eq!(tavern.program(&key).hello["name"], "thief");
}

#[test]
fn a_personal_invitation_seats_one_person_once_under_that_name() {
    let tavern = Tavern::start();
    let mut ann = tavern.program(&Who::keyed("ann"));
    let code = ann.host("pig");
    assert_eq!(ann.refused_as("invite ANN"), "illegal");
    let data = ann.send("lock").send("invite Bo").until(|line| {
        line["text"].is_string()
            && line["data"]["ssh"].is_string()
            && line["data"]["code"].is_null()
    })["data"]
        .clone();
    let secret = data["ssh"].as_str().unwrap()[4..].split('@').next().unwrap().to_owned();
    assert!(data["url"].as_str().unwrap().ends_with(&format!("/{code}#{secret}")), "{data}");

    let mut bo = tavern.program(&Who::keyless(&secret));
    let table = bo.expect("table");
    assert_eq!(
        (&bo.hello["name"], &table["seats"], &table["seat"]),
        (&json!("Bo"), &json!(["ann", "bo"]), &json!(1))
    );
    assert!(table["pass"].is_string() && table["pass"] != secret);
    let (status, said) = tavern.run(&Who::keyless(&secret), "plain", "");
    assert!(status == 1 && said.contains("works once"), "{said}");
}

#[test]
fn a_neighbours_wrong_guesses_keep_nobody_from_their_own_seat() {
    let tavern = Tavern::with("[limits]\nexempt_loopback = false\nwrong_guesses_per_minute = 3");
    let (mut ann, mut cy) = (tavern.program(&Who::keyed("ann")), tavern.program(&Who::keyed("cy")));
    let (code, other) = (ann.host("pig"), cy.host("pig"));
    let invitation = ann.send("invite di").told("An invitation")["data"]["ssh"].clone();
    let invitation = invitation.as_str().unwrap()[4..].split('@').next().unwrap();
    let pass = tavern.program(&Who::keyless(&code)).expect("table")["pass"].clone();

    let mut neighbour = tavern.program(&Who::keyless("neighbour"));
    let kinds = [(); 4].map(|()| neighbour.refused_as("join no-such-table"));
    assert_eq!(kinds, ["unknown", "unknown", "unknown", "limit"]);
    assert_eq!(neighbour.refused_as(&format!("join {code}")), "limit");
    assert!(tavern.run(&Who::keyless("aaaa-bbbb-cccc-1234"), "plain", "").1.contains("Too many"));

    for secret in [pass.as_str().unwrap(), invitation] {
        assert!(tavern.program(&Who::keyless(secret)).expect("table")["seat"].is_u64());
    }
    ann.send("leave").told("common room");
    assert_eq!(ann.refused_as(&format!("join {other}")), "limit");
    assert_eq!(ann.send(&format!("join {code}")).expect("table")["code"], code);
}

#[test]
fn an_invited_tavern_admits_members_and_their_friends_and_nobody_else() {
    let (mut tavern, ann) = (Tavern::closed("entry = \"invited\"\n"), Who::keyed("ann"));
    tavern.write("keys/members", ann.public_key());
    tavern.open();
    let is_refused = |who: &Who| {
        let (status, said) = tavern.run(who, "json", "");
        status == 1 && said.starts_with(r#"{"type":"error""#)
    };
    assert!([Who::keyed("eve"), Who::keyless("eve"), Who::keyless("guest")].iter().all(is_refused));
    let mut host = tavern.program(&ann);
    let (code, cy) = (host.host("pig"), Who::keyed("cy"));
    let mut bo = tavern.program(&Who::keyless(&code));
    let pass = Who::keyless(bo.expect("table")["pass"].as_str().unwrap());
    tavern.program(&cy.as_user(&code)).expect("table");
    assert_eq!(tavern.program(&cy).expect("table")["code"], code);

    let mut bo = tavern.program(&pass);
    assert_eq!(bo.refused_as("host pig"), "forbidden");
    let own = bo.send("play pig").until(|line| line["type"] == "table" && line["code"] != code);
    bo.send("resign").expect("result");
    assert_eq!(bo.refused_as("next pig"), "forbidden");
    assert!(is_refused(&Who::keyless(own["code"].as_str().unwrap())));
    assert!(is_refused(&pass), "they gave up their place at the member's table");
    host.send("lock").catch_up();
    assert!(is_refused(&Who::keyless(&code)));
    host.send("unlock").send("recode").catch_up();
    assert!(is_refused(&Who::keyless(&code)));
}
