//! Dixit with two people and a bot: drops, restarts, studies, a host's files and the byte budgets.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};

use serde_json::{Value, json};

use crate::harness::*;

/// Ann hosts, Bob joins, and a bot has the third chair. Returns the table's code too.
fn two_and_a_bot(tavern: &Tavern, who: &[Who; 2], options: &str) -> ([Program; 2], String) {
    let [mut ann, mut bob] = who.each_ref().map(|who| tavern.program(who));
    let code = ann.host(&format!("dixit {options}"));
    bob.send(&format!("join {code}")).expect("table");
    event(ann.send("add master").send("start"), "round");
    ([ann, bob], code)
}

fn friends() -> [Who; 2] {
    ["ann", "bob"].map(Who::keyed)
}

fn first_move(prompt: &Value) -> &str {
    prompt["moves"][0].as_str().unwrap()
}

/// Answers the next prompt with its first move, and returns the prompt.
fn step(player: &mut Program) -> Value {
    let prompt = player.expect("prompt");
    player.answer(&prompt, first_move(&prompt));
    prompt
}

fn event(player: &mut Program, kind: &str) -> Value {
    player.until(|line| line["data"]["kind"] == kind)["data"].take()
}

#[test]
fn a_player_who_drops_in_the_middle_of_a_vote_comes_back_to_it() {
    let (tavern, who) = (Tavern::start(), friends());
    let ([mut ann, mut bob], _) = two_and_a_bot(&tavern, &who, "seconds=300");
    step(&mut ann);
    step(&mut bob);
    let asked = bob.expect("prompt");
    drop(bob);
    step(&mut ann);
    event(&mut ann, "vote");

    let mut bob = tavern.program(&who[1]);
    let again = step(&mut bob);
    assert_eq!(
        (&again["view"]["laid"], &again["moves"]),
        (&asked["view"]["laid"], &asked["moves"])
    );
    assert_eq!(again["view"]["waiting"], json!([1]));
    assert!(event(&mut ann, "reveal")["votes"][1].is_number());
}

#[test]
#[ignore = "waits out a real clock"]
fn a_player_who_stays_away_casts_no_vote() {
    let tavern = Tavern::start();
    let ([mut ann, mut bob], _) = two_and_a_bot(&tavern, &friends(), "seconds=10");
    step(&mut ann);
    step(&mut bob);
    bob.expect("prompt");
    drop(bob);
    step(&mut ann);
    let votes = event(&mut ann, "reveal")["votes"].take();
    assert!(votes[0].is_number() && votes[1].is_null(), "{votes}");
}

#[test]
fn a_restart_in_each_phase_asks_the_same_question() {
    let (mut tavern, who) = (Tavern::start(), friends());
    let ([mut ann, _], _) = two_and_a_bot(&tavern, &who, "seconds=300");
    // The third restart comes between a reveal and Ann's first clue.
    for phase in ["offer", "vote", "tell"] {
        let before = ann.expect("prompt");
        tavern.restart();
        let mut bob;
        [ann, bob] = who.each_ref().map(|who| tavern.program(who));
        let after = step(&mut ann);
        assert_eq!(after["view"]["phase"], phase);
        for field in ["round", "clue", "hand", "laid", "scores", "last"] {
            assert_eq!(after["view"][field], before["view"][field], "{field} in the {phase}");
        }
        step(&mut bob);
        event(&mut bob, if phase == "vote" { "vote" } else { "offer" });
    }
}

#[test]
fn the_built_in_study_is_played_and_exported() {
    const CLUES: [&str; 3] = ["=1+1", "yes, \"no\", maybe", "@home"];
    let tavern = Tavern::start();
    let ([mut ann, mut bob], code) = two_and_a_bot(&tavern, &friends(), "script=study");
    let result = std::thread::scope(|scope| {
        scope.spawn(|| ann.play_out());
        let mut clues = CLUES.iter();
        loop {
            let line = bob.turn();
            match line["view"]["phase"].as_str().filter(|_| line["type"] == "prompt") {
                Some("tell") => bob.answer(&line, &format!("tell 1 {}", clues.next().unwrap())),
                Some(_) => bob.answer(&line, first_move(&line)),
                None => return line,
            };
        }
    });
    assert_eq!(result["coins"], bob.hello["coins"]);
    assert!(!json!(bob.heard).to_string().contains("stupid"));

    let export = tavern.command(&["export", &code, "--csv"]).stdout;
    let mut reader = csv::Reader::from_reader(&export[..]);
    let rows: Vec<std::collections::HashMap<String, String>> =
        reader.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 9 * 5);
    let column = |name: &str, seat: &str, phase: &str| -> Vec<&str> {
        let theirs = rows.iter().filter(|row| row["seat"] == seat && row["phase"] == phase);
        theirs.map(|row| row[name].as_str()).collect()
    };
    assert_eq!(
        (column("name", "1", "tell"), column("name", "2", "tell")),
        (vec!["ann"; 3], vec!["bob"; 3])
    );
    assert_eq!(column("clue", "2", "tell"), ["'=1+1", CLUES[1], "'@home"]);
    assert_eq!(column("round", "0", "offer"), ["2", "3", "5", "6", "8", "9"]);
    assert_eq!(
        column("stupid", "0", "offer"),
        ["false", "true", "false", "false", "true", "false"]
    );
    let told = rows.iter().filter(|row| row["phase"] == "tell" && row["seat"] != "0");
    assert_eq!(column("card", "0", "vote"), Vec::from_iter(told.map(|row| &row["card"])), "a seer");
}

#[test]
fn a_bad_script_is_refused_before_the_table_opens() {
    let tavern = Tavern::start();
    tavern.write("scripts/pilot.toml", "rounds = 3\r\nseats = [\"bot\", \"hots\"]\r\n");
    let why = tavern.program(&Who::keyed("ann")).refused("host dixit script=pilot");
    assert!(why.starts_with("scripts/pilot.toml, line 2:") && why.contains("hots"), "{why}");
}

#[test]
fn bots_play_a_hosts_deck_and_the_game_outlives_its_folder() {
    let (mut tavern, who) = (Tavern::start(), Who::keyed("ann"));
    for card in 0..24 {
        let words = format!("caption = 'Square {card}'\ntags = ['red']\nclues = ['hush {card}']");
        tavern.write(&format!("decks/mine/{card}.toml"), words);
        tavern.write(
            &format!("decks/mine/{card}.svg"),
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'><path d='M0 0h1v1z'/></svg>",
        );
    }
    let before = tavern.program(&who).send("play dixit easy master deck=mine").expect("prompt");
    assert!(before["view"]["clue"].as_str().unwrap().starts_with("hush"), "{before}");
    std::fs::remove_dir_all(tavern.path("decks")).unwrap();
    tavern.restart();
    let mut ann = tavern.program(&who);
    assert_eq!(step(&mut ann)["view"]["hand"], before["view"]["hand"]);
    assert_eq!(ann.play_out()["type"], "result");
}

/// A tavern that fetches its model from `hub`, and a traveler whose game has begun the download.
fn downloading(hub: &TcpListener, proxy: Option<String>) -> (Tavern, Program) {
    let mut server = Tavern::closed("");
    let mut command = tavern(server.home());
    command.env_remove("HF_HUB_OFFLINE").envs(proxy.map(|proxy| ("ALL_PROXY", proxy)));
    command.env("HF_ENDPOINT", format!("http://{}", hub.local_addr().unwrap()));
    server.open_by(command);
    let mut ann = server.program(&Who::keyed("ann"));
    ann.send("play dixit").told("Fetching the language model: 0%");
    (server, ann)
}

/// Reads a request for the model's first file, gives the answer, and returns the request's head.
fn serve_tokenizer(mut stream: TcpStream, answer: &str) -> Vec<String> {
    let lines = BufReader::new(&stream).lines().map(Result::unwrap);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let pinned = "/Xenova/all-MiniLM-L6-v2/resolve/751bff37182d3f1213fa05d7196b954e230abad9";
    assert!(head[0].starts_with(&format!("GET {pinned}/tokenizer.json")), "{head:?}");
    write!(stream, "HTTP/1.1 {answer}").unwrap();
    head
}

const NOT_FOUND: &str = "404 Not Found\r\ncontent-length: 0\r\n\r\n";

#[test]
fn a_download_that_breaks_off_is_resumed_and_if_it_fails_the_table_and_the_log_say_so() {
    let hub = TcpListener::bind("127.0.0.1:0").unwrap();
    let (server, mut ann) = downloading(&hub, None);
    serve_tokenizer(hub.accept().unwrap().0, "200 OK\r\ncontent-length: 711661\r\n\r\n{");
    let again = serve_tokenizer(hub.accept().unwrap().0, NOT_FOUND);
    assert!(again.contains(&"range: bytes=1-".into()), "{again:?}");

    ann.told("no language model here, so the bots match words");
    server.logged("bots match words");
    assert!(!server.path("models").exists());
}

#[test]
fn the_download_goes_through_a_socks_proxy_in_all_proxy() {
    let [hub, proxy] = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    let address = format!("socks5://{}", proxy.local_addr().unwrap());
    let (_server, mut ann) = downloading(&hub, Some(address));

    // RFC 1928: agree on no authentication, and grant a connection to an IPv4 address.
    proxy.set_nonblocking(true).unwrap();
    let (mut stream, _) = eventually(|| proxy.accept().ok());
    stream.set_nonblocking(false).unwrap();
    let (mut greeting, mut request) = ([0; 2], [0; 10]);
    stream.read_exact(&mut greeting).unwrap();
    stream.read_exact(&mut vec![0; greeting[1].into()]).unwrap();
    stream.write_all(&[5, 0]).unwrap();
    stream.read_exact(&mut request).unwrap();
    let [high, low] = hub.local_addr().unwrap().port().to_be_bytes();
    assert_eq!(request, [5, 1, 0, 1, 127, 0, 0, 1, high, low]);
    stream.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).unwrap();

    serve_tokenizer(stream, NOT_FOUND);
    ann.told("no language model here");
}

#[test]
#[cfg(unix)]
fn masters_that_wait_for_the_model_hold_up_no_other_bot() {
    let mut server = Tavern::closed("");
    // Reading from a pipe that nobody writes to never ends, so the model stays loading.
    let made = std::process::Command::new("mkfifo").arg(server.path("tokenizer.json")).status();
    assert!(made.unwrap().success());
    let mut command = tavern(server.home());
    command.arg("--model-dir").arg(server.home());
    server.open_by(command);

    // More tables than a small machine has threads for bots to think on.
    let mut waiting = Vec::from_iter((0..30).map(|_| server.program(&Who::keyless("guest"))));
    for player in &mut waiting {
        event(player.send("play dixit"), "round");
    }
    let mut ed = server.program(&Who::keyed("ed"));
    assert_eq!(ed.send("play dixit easy easy goal=5").play_out()["type"], "result");
    assert!(!server.log().contains("language model"), "it is still loading");
}

#[test]
fn each_of_seven_bots_is_a_character_of_its_own() {
    let tavern = Tavern::start();
    for (name, bot) in [("ann", "master "), ("bob", "easy "), ("cy", "random ")] {
        let mut player = tavern.program(&Who::keyed(name));
        let table = player.send(&format!("play dixit {}", bot.repeat(7))).expect("table");
        let seats = table["seats"].as_array().unwrap();
        let names = BTreeSet::from_iter(seats.iter().map(|seat| seat.as_str().unwrap()));
        assert!(names.len() == 8 && !names.iter().any(|name| name.contains('-')), "{names:?}");
    }
}

#[test]
fn on_a_tall_screen_one_click_picks_a_card_and_a_second_offers_it() {
    let tavern = Tavern::start();
    let mut ann = tavern.screen_of((44, 38), &Who::keyed("ann"), "");
    ann.command("display mouse=on").command("play dixit seconds=300").see("Enter offer");
    let row = ann.text().lines().position(|row| row.contains("> 1 <")).unwrap();
    let click = format!("\x1b[<0;35;{row}M");
    ann.press(&click).see("offer 3?").press(&click).see("Enter vote").see("yours");
}

#[test]
fn a_clue_keeps_its_joiners_and_needs_no_spaces() {
    let (tavern, who) = (Tavern::start(), ["ann", "bob", "cy"].map(Who::keyed));
    let mut players = who.each_ref().map(|who| tavern.program(who));
    let code = players[0].host("dixit seconds=300");
    for player in &mut players[1..] {
        player.send(&format!("join {code}")).expect("table");
    }
    players[0].send("start");
    let astronauts = "👩\u{200d}🚀".repeat(100);
    let clues = ["می\u{200c}خواهم ❤\u{fe0f}", "月が綺麗ですね、帰り道は遠いけれど", &astronauts];
    for (teller, clue) in clues.into_iter().enumerate() {
        let prompt = players[teller].expect("prompt");
        players[teller].answer(&prompt, &format!("tell 1 {clue}"));
        for seat in [1, 2, 1, 2].map(|offset| (teller + offset) % 3) {
            assert_eq!(step(&mut players[seat])["view"]["clue"], clue);
        }
    }
}

#[test]
fn a_screen_of_cards_is_under_20_kb_and_a_second_of_the_clock_under_100_bytes() {
    let tavern = Tavern::start();
    let mut ann = tavern.screen(&Who::keyed("ann"), "");
    // Notices may lie over the clock until a key is pressed.
    ann.command("play dixit seconds=300").see("no language model").see("Enter offer");
    ann.press("2").see("offer a decoy").see("offer 2?");
    let clock = |shown: &str| shown.lines().nth(1).map(String::from);
    let mut tick = |keys: &str| {
        let (sent, before) = (ann.client.output.len(), clock(&ann.text()));
        ann.press(keys).until(|shown| clock(shown) != before && shown.contains("Esc menu"));
        ann.client.output.len() - sent
    };
    // The median, since one of these seconds may also bring the bots' offers.
    let mut seconds = [""; 3].map(&mut tick);
    seconds.sort();
    assert!(seconds[1] < 100, "{seconds:?}");
    // Ctrl-L paints it all again, which is over by the time the clock has moved twice.
    let screen = tick("\x0c") + tick("");
    assert!((5_000..20_000).contains(&screen), "{screen}");
}

#[test]
fn a_review_shows_the_cards_and_not_their_file_names() {
    let (tavern, who) = (Tavern::start(), Who::keyed("ann"));
    let mut ann = tavern.program(&who);
    ann.send("play dixit easy easy goal=5").told("understand only English");
    let card = step(&mut ann)["view"]["hand"][0].take();
    ann.play_out();
    let replay = ann.send("replay").told("Replay").to_string();
    let [id, caption] = ["id", "caption"].map(|field| card[field].as_str().unwrap());
    assert!(replay.contains(caption) && !replay.contains(id), "{replay}");
    drop(ann);

    let mut screen = tavern.screen(&who, "");
    // The steps are the deal, the clue, and Ann's offer from her six cards.
    screen.command("replay").see("Step 1 of").press("\x1b[C\x1b[C");
    let numbers = |row: &str| row.split_whitespace().eq(["1", "2", "3", "4", "5", "6"]);
    screen.see("Step 3 of").until(|shown| shown.lines().any(numbers));
}
