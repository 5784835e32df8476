//! What a host and a monitor can ask a running tavern.

use serde_json::{Value, json};

use crate::harness::*;

#[test]
fn an_admin_sees_visitors_by_door_tables_the_database_and_refusals() {
    let (tavern, host) = (Tavern::start(), Who::keyed("host"));
    tavern.write("keys/admins", host.public_key());
    let (mut ann, mut bob) =
        (tavern.program(&Who::keyed("ann")), tavern.program(&Who::keyed("bob")));
    ann.send("play pig").expect("prompt");
    bob.host("pig");
    let mut cy = tavern.socket("/json", &[]).unwrap();
    cy.told("hello");
    for _ in 0..2 {
        assert_eq!(tavern.run(&Who::keyless("guest"), "admin status", "").0, 1);
    }
    let wrong_pass = "aaaa-bbbb-cccc-dd00";
    let bearer = format!("Bearer {wrong_pass}");
    tavern.socket("/json", &[("authorization", &bearer)]).unwrap().told("not known here");

    let (code, text) = tavern.run(&host, "admin status", "");
    for wanted in [
        concat!("tavern ", env!("CARGO_PKG_VERSION")),
        "3: 2 by ssh, 1 by web",
        "2 in use, 2 kept, 1 game under way",
        "127.0.0.1 by web: That pass",
        "127.0.0.1 by ssh, 2 times: Refused: admin",
    ] {
        assert!(code == 0 && text.contains(wanted) && !text.contains(wrong_pass), "{text}");
    }
    let status = tavern.run(&host, "admin status --json", "").1;
    let status: Value = serde_json::from_str(&status).unwrap();
    assert_eq!(status["visitors"], json!({ "ssh": 2, "web": 1 }));
    assert_eq!(status["database_bytes"], tavern.count("PRAGMA page_count") * 4096);
    assert_eq!(status["refusals"]["total"], 3);
    assert_eq!(status["refusals"]["recent"][0]["door"], "web");
}

#[test]
fn a_monitor_is_answered_whoever_may_enter_and_hears_of_a_broken_database() {
    let tavern = Tavern::with("entry = 'members'");
    let health = tavern.get("/healthz", &[]);
    assert_eq!((health.status, &*health.body, health.header("set-cookie")), (200, "ok\n", ""));
    let db = rusqlite::Connection::open(tavern.path("tavern.db")).unwrap();
    db.execute_batch("ALTER TABLE tables RENAME TO gone").unwrap();
    assert_eq!(tavern.get("/healthz", &[]).status, 503);
}
