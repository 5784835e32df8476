//! Terminals of every kind: their keys, their languages and their pictures.

mod graphics;
mod pictures;

use crate::harness::*;

/// The first turn of Pig, on a terminal of this kind whose client sends these variables.
fn pig_on(tavern: &Tavern, kind: &str, variables: &[(&str, &str)]) -> Screen {
    let client = Connection::to(tavern.address).log_in(&Who::keyed("ada")).channel().unwrap();
    for (name, value) in variables {
        block_on(client.channel.set_env(false, *name, *value)).unwrap();
    }
    let mut screen = Screen::new(client.start("pig", Some((kind, (80, 24)))), (80, 24));
    screen.see("Your turn");
    screen
}

#[test]
fn no_sequence_throws_a_draft_away_or_is_typed_into_it() {
    let tavern = Tavern::start();
    let mut screen = pig_on(&tavern, "xterm", &[]);
    // On a Russian keyboard the key marked T sends this letter.
    screen.press("еone two").see("one two");
    screen.press("\x1bb\x1br\x1b[[A\x1b[3$\x1b[M rr\x1bP1$r0m\x1b\\\x1b]11;rgb:0/0/0\x07\x1bOq");
    screen.see("one 1two");
}

#[test]
fn an_old_terminal_is_sent_only_what_it_can_show() {
    let tavern = Tavern::start();
    let sent = |kind, variables| pig_on(&tavern, kind, variables).client.text();
    let vt100 = sent("vt100", &[]);
    assert!(vt100.is_ascii() && !vt100.contains("8;5;") && !vt100.contains("\x1b_"));
    let linux = sent("linux", &[]);
    assert!(!linux.contains(['╭', '▄', '▘']) && !linux.contains("8;5;"));
    assert!(sent("xterm", &[("LC_ALL", "C")]).is_ascii());
}

#[test]
fn a_terminal_that_draws_lines_two_cells_wide_gets_ascii_and_never_wraps() {
    let tavern = Tavern::start();
    let mut screen = pig_on(&tavern, "xterm", &[]);
    assert!(screen.client.text().contains("\x1b[?7l") && screen.client.text().contains("─\x1b[6n"));
    screen.until(|shown| !shown.is_ascii());
    screen.press("\x1b[2;3R").until(|shown| shown.is_ascii() && shown.contains("Your turn"));
    screen.press("\x03").closed();
    assert_eq!(screen.client.text().matches("\x1b[6n").count(), 1);
    assert!(screen.client.text().rfind("\x1b[?7h") > screen.client.text().rfind("\x1b[?7l"));
}

#[test]
fn a_guests_way_back_is_off_the_screen_in_play_and_there_after_a_drop() {
    let mut tavern = Tavern::start();
    let mut screen = tavern.screen(&Who::keyless("wren"), "pig");
    screen.see("Your turn");
    let in_play = screen.text();
    tavern.restart();
    screen.closed();
    screen.terminal.process(b"\x1b[?1049l");
    let shell = screen.text();
    let pass = shell.split([' ', '\n']).find_map(|word| Some(word.split_once('@')?.0)).unwrap();
    assert!(!in_play.contains(pass));
    assert_eq!(tavern.program(&Who::keyless(pass)).hello["name"], "wren");
}

#[test]
fn ordinary_names_sit_side_by_side_and_one_that_would_deceive_is_refused() {
    let tavern = Tavern::start();
    let name_of =
        |user| tavern.program(&Who::keyed(user)).hello["name"].as_str().unwrap().to_owned();
    for name in ["Hùng", "Hưng", "Lan", "Ian", "D’Arcy", "アン・リー", "Gal·la", "ada", "Alice"]
    {
        assert_eq!(name_of(name), name);
    }
    for name in ["аda", "AIice"] {
        assert_ne!(name_of(name), name);
        let (_, said) = tavern.run(&Who::keyless("bo"), "plain", &format!("name {name}\n"));
        assert!(said.contains("looks too like"), "{said}");
    }
}

#[test]
fn a_name_with_many_marks_can_be_muted_removed_and_banned_by_its_handle() {
    let (mut tavern, admin) = (Tavern::closed(""), Who::keyed("ann"));
    tavern.write("keys/admins", admin.public_key());
    tavern.open();
    let name = "İ\u{301}\u{302}\u{303}\u{304}z";
    let (mut ann, mut marked) = (tavern.program(&admin), tavern.program(&Who::keyed(name)));
    assert_eq!(marked.hello["name"], name);
    marked.send(&format!("join {}", ann.host("pig"))).expect("table");
    let handle = name.to_lowercase();
    ann.send(&format!("mute {handle}"))
        .until(|line| line.to_string().contains("You will not hear"));
    ann.send(&format!("remove {handle}"));
    marked.until(|line| line["type"] == "table" && line["seat"].is_null());
    assert_eq!(tavern.run(&admin, &format!("admin ban {handle}"), "").0, 0);
}

#[test]
fn joiners_reach_other_travelers() {
    let tavern = Tavern::start();
    let [mut ann, mut bob] = ["ann", "bob"].map(|name| tavern.program(&Who::keyed(name)));
    let said = "می\u{200c}روم 👩\u{200d}🚀 ❤\u{fe0f}";
    ann.send(&format!("say {said}"));
    assert_eq!(bob.expect("chat")["text"], said);
}
