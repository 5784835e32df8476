//! A folder of pictures as a deck: opening it, keeping it, checking it, and who may see it.

mod files;

use serde_json::{Value, json};

use crate::harness::photos::*;
use crate::harness::*;

const HEIC: &[u8] = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic";
const SVG: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 2"><path d="M0 0h2v2H0z"/></svg>"#;
const PREPARING: &str = "Preparing the pictures";

fn has_heard(program: &Program, text: &str) -> bool {
    program.heard.iter().any(|line| line.to_string().contains(text))
}

/// Whether `tavern deck` passes it, and what it printed.
fn checked(tavern: &Tavern, name: &str) -> (bool, String) {
    let output = tavern.command(&["deck", name]);
    assert!(matches!(output.status.code(), Some(0 | 1)));
    (output.status.success(), String::from_utf8(output.stdout).unwrap())
}

/// The paths of the host's pictures that a page is sent next.
fn next_pictures(page: &mut Socket) -> Vec<String> {
    let paths = |message: &Value| {
        let pieces = message["pictures"].as_array().into_iter().flatten();
        let hosts = pieces.filter(|piece| piece[7] == true);
        Vec::from_iter(hosts.map(|piece| format!("/pictures/{}", piece[5].as_str().unwrap())))
    };
    paths(&page.until(|message| !paths(message).is_empty()))
}

#[test]
fn a_deck_is_scaled_once_and_stored_once() {
    let (mut tavern, who) = (Tavern::start(), Who::keyed("ann"));
    tavern.write_photos("E\u{301}te\u{301} 2024", 20);
    let mut ann = tavern.program(&who);
    ann.send("host dixit deck=ÉTÉ-2024").told("0 of 20");
    ann.expect("table");
    assert!(has_heard(&ann, "20 of 20"));

    tavern.restart();
    let mut bob = tavern.program(&Who::keyed("bob"));
    let prompt = bob.send("play dixit easy easy deck=été-2024").expect("prompt");
    assert!(!has_heard(&bob, PREPARING) && has_heard(&bob, "no captions"));
    let card = &prompt["view"]["hand"][0];
    assert!(card["photo"].is_string() && card["picture"].is_null(), "{card}");

    tavern.write_photos("copy", 21);
    tavern.program(&Who::keyed("cat")).host("dixit deck=copy");
    assert_eq!(tavern.count("SELECT count(*) FROM pictures"), 21);
    let telling =
        format!("SELECT count(*) FROM pictures WHERE instr(large, CAST('{LOCATION}' AS BLOB))");
    assert_eq!(tavern.count(&telling), 0);

    tavern.write("decks/copy/1.jpg", jpeg(&quarters((8, 8)), (8, 8), 1));
    tavern.program(&Who::keyed("dan")).send("host dixit deck=copy").told("0 of 1.");
}

#[test]
fn a_game_outlives_its_folder_in_a_backup_and_unused_pictures_do_not() {
    let (tavern, who) = (Tavern::start(), Who::keyed("ann"));
    tavern.write_photos("Mine", 18);
    tavern.write_photos("unused", 20);
    tavern.program(&Who::keyed("bob")).host("dixit deck=unused");
    tavern.program(&who).send("play dixit easy easy deck=Mine seconds=300").expect("prompt");
    let mut restored = Tavern::closed("");
    let copy = restored.path("tavern.db");
    assert!(tavern.command(&["backup", copy.to_str().unwrap()]).status.success());
    restored.open();
    eventually(|| (restored.count("SELECT count(*) FROM pictures") == 18).then_some(()));

    // Only the photographs are this red.
    let shows_photos = |screen: &Screen| {
        let cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
        let grounds =
            cells.filter_map(|(y, x)| Some(screen.terminal.screen().cell(y, x)?.bgcolor()));
        let is_red = |ground: &_| matches!(ground, vt100::Color::Idx(160 | 166 | 196 | 202 | 208));
        grounds.filter(is_red).count() > 60
    };
    let mut screen = restored.screen(&who, "");
    while !shows_photos(&screen) {
        screen.next_frame();
    }
    let mut ann = restored.program(&who);
    assert_eq!(ann.play_out()["type"], "result");
    assert_eq!(restored.count("SELECT count(*) FROM standings WHERE rating IS NOT NULL"), 0);
    restored.restart();
    let mut screen = restored.screen(&who, "");
    screen.see("Dixit").command("replay").see("Step 1").press(RIGHT).press(RIGHT);
    while !shows_photos(&screen) {
        screen.next_frame();
    }
}

#[test]
fn names_are_taken_as_people_and_their_computers_write_them() {
    let tavern = Tavern::start();
    tavern.write_photos("Mine", 14);
    let photo = jpeg(&quarters((8, 8)), (8, 8), 1);
    for name in ["Cafe\u{301} du Port.JPG", "a.jpeg", "a.png", "old/b.jpg"] {
        tavern.write(&format!("decks/Mine/{name}"), &photo);
    }
    tavern.write("decks/Mine/café du port.TOML", "caption = 'A café'");
    tavern.write("decks/Mine/Line Art.SVG", SVG);
    for litter in [".DS_Store", "Thumbs.db", "._1.jpg", "1.HEIC", "1.MOV", "desktop.ini"] {
        tavern.write(&format!("decks/Mine/{litter}"), HEIC);
    }
    let (is_sound, said) = checked(&tavern, "mine");
    assert!(
        is_sound && said.contains("has 18 cards") && said.contains("looked into: old"),
        "{said}"
    );

    let mut people = ["ann", "bob", "cat"].map(|name| tavern.program(&Who::keyed(name)));
    let code = people[0].host("dixit deck=mine");
    people[1..].iter_mut().for_each(|it| drop(it.send(&format!("join {code}")).expect("table")));
    people[0].send("start").expect("prompt");
    let hands = people.each_mut().map(|it| it.send("look").expect("view"));
    let cards = Vec::from_iter(hands.iter().flat_map(|it| it["view"]["hand"].as_array().unwrap()));
    let card = |id: &str| *cards.iter().find(|card| card["id"] == id).unwrap();
    assert_eq!(card("Café du Port")["caption"], "A café");
    assert_eq!(card("Line Art")["picture"], SVG);
    assert_eq!(card("a.jpeg")["photo"], card("a.png")["photo"]);
    assert!(has_heard(&people[1], "17 of the 18 cards have no caption"));
}

#[test]
fn a_whole_deck_of_svgs_keeps_exactly_its_cards() {
    let tavern = Tavern::closed("");
    for card in 1..=18 {
        tavern.write(&format!("decks/old/{card}.svg"), SVG);
        tavern.write(&format!("decks/old/{card}.toml"), "caption='a'\ntags=['b']\nclues=['c']");
    }
    tavern.write("decks/old/preview.jpg", jpeg(&quarters((8, 8)), (8, 8), 1));
    let (is_sound, said) = checked(&tavern, "old");
    assert!(
        is_sound && said.contains("has 18 cards") && said.contains("1 other picture"),
        "{said}"
    );
    tavern.write("decks/old/preview.toml", "");
    assert!(checked(&tavern, "old").1.contains("has 19 cards"));
}

#[test]
fn every_fault_is_named_at_once_and_a_table_refuses_the_deck() {
    let tavern = Tavern::start();
    tavern.write_photos("bad", 18);
    let whole = jpeg(&quarters((256, 256)), (256, 256), 1);
    let png = files::png(&quarters((64, 32)), image::ExtendedColorType::Rgb8);
    let faults: [(&str, &[u8], &str); 10] = [
        ("cut.jpg", &whole[..whole.len() - 200], "its end is missing"),
        ("cut too.png", &png[..png.len() - 40], "damaged"),
        ("huge.jpg", &files::claiming(60_000, 60_000), "250 megapixels"),
        ("IMG_1.HEIC", HEIC, "heif-convert"),
        ("renamed.jpg", HEIC, "it is HEIC"),
        ("scan.tif", b"II*\0", "Save it as JPEG or PNG"),
        ("empty.webp", b"", "it is empty"),
        ("open.svg", b"<svg", "cannot be shown"),
        ("1.toml", b"captoin = 'a'", "line 1"),
        ("lone.toml", b"", "has no picture"),
    ];
    let mut ann = tavern.program(&Who::keyed("ann"));
    for (name, bytes, why) in faults {
        tavern.write(&format!("decks/bad/{name}"), bytes);
        let refusal = ann.refused("host dixit deck=bad");
        assert!(
            refusal.starts_with(&format!("decks/bad/{name}")) && refusal.contains(why),
            "{refusal}"
        );
        std::fs::remove_file(tavern.path(&format!("decks/bad/{name}"))).unwrap();
    }
    faults.iter().for_each(|(name, bytes, _)| tavern.write(&format!("decks/bad/{name}"), bytes));
    let (is_sound, said) = checked(&tavern, "bad");
    let is_named = |&(name, _, why)| {
        said.lines().any(|it| it.contains::<&str>(name) && it.contains::<&str>(why))
    };
    assert!(!is_sound && faults.iter().all(is_named), "{said}");
    assert!(ann.refused("host dixit deck=bads").contains("no folder decks/bads"));
}

#[test]
fn decks_are_offered_by_name_on_the_screen_and_in_plain_mode() {
    let tavern = Tavern::start();
    tavern.write_photos("Nice 2024", 18);
    let lines = "host dixit\nset deck=nice-2024\nadd easy\nadd easy\nstart\n";
    let (_, said) = tavern.run(&Who::keyed("ann"), "plain", lines);
    for part in ["from: set deck=nice-2024", PREPARING, "Plain mode cannot", "1. A picture with no"]
    {
        assert!(said.contains(part), "{said}");
    }
    tavern.write_photos("Oslo", 19);
    tavern.write_photos("Rome", 20);
    let mut screen = tavern.screen_of((120, 40), &Who::keyed("bob"), "pig");
    screen.see("Your turn").command("leave").command("host dixit").with_mouse();
    screen.click("Host's own deck").see("‹ Nice 2024 ›");
    screen.press(RIGHT).see("‹ Oslo ›").press(RIGHT).see("‹ Rome ›");
    assert_eq!(tavern.count("SELECT count(*) FROM pictures"), 18);
    screen.command("add easy").command("add easy").command("start").see("Enter offer");
    assert_eq!(tavern.count("SELECT count(*) FROM pictures"), 20);
}

#[test]
fn a_photograph_is_served_only_to_the_browser_that_was_shown_it() {
    let tavern = Tavern::start();
    tavern.write_photos("mine", 18);
    let mut ann = tavern.program(&Who::keyed("ann"));
    let code = ann.host("dixit deck=mine seconds=300");
    let [own, other] = [(); 2].map(|()| tavern.get("/", &[]).cookie());
    let mut page = tavern.page(&[("cookie", &own)], json!({ "code": code, "name": "Bram" }));
    ann.until(|line| line["seats"][1] == "bram");
    ann.send("add easy").send("start");
    let path = &next_pictures(&mut page)[0];
    let picture = tavern.get(path, &[("cookie", &own)]);
    assert_eq!((picture.status, picture.header("content-type")), (200, "image/jpeg"));
    assert_eq!(tavern.get(path, &[("cookie", &other)]).status, 404);
    assert_eq!(tavern.get(path, &[]).status, 404);
    drop(page);
    eventually(|| (tavern.get(path, &[("cookie", &own)]).status == 404).then_some(()));
}

#[test]
fn a_page_that_goes_on_to_another_table_can_fetch_the_photographs_no_more() {
    let tavern = Tavern::start();
    tavern.write_photos("mine", 18);
    let cookie = tavern.get("/", &[]).cookie();
    let mut page = tavern.page(&[("cookie", &cookie)], json!({ "name": "Bram" }));
    let command = |page: &mut Socket, line: &str| {
        page.send(json!({ "key": "/" })).until(|message| message["field"].is_object());
        page.send(json!({ "line": line }));
    };
    page.send(json!({ "key": "Enter" })).send(json!({ "key": "ArrowUp" }));
    page.send(json!({ "key": "Enter" }));
    command(&mut page, "play dixit easy easy deck=mine seconds=300");
    let path = &next_pictures(&mut page)[0];
    let status = || tavern.get(path, &[("cookie", &cookie)]).status;
    assert_eq!(status(), 200);
    command(&mut page, "resign");
    command(&mut page, "host pig");
    eventually(|| (status() == 404).then_some(()));
}
