//! The web door, by its routes and its sockets. What needs a browser is in `tests/browser`.

use std::io::{Read, Write};
use std::net::TcpListener;

use serde_json::{Value, json};

use crate::harness::*;

fn hosted(tavern: &Tavern, game: &str) -> (Program, String) {
    let mut ann = tavern.program(&Who::keyed("ann"));
    let code = ann.host(game);
    (ann, code)
}

fn words(words: &str) -> Value {
    json!({ "do": words })
}

#[test]
fn the_door_is_announced_after_the_released_lines_and_can_be_kept_shut() {
    let tavern = Tavern::start();
    let address = tavern.opening[4].strip_prefix("web on ").unwrap();
    assert!(tavern.opening.iter().any(|line| line.ends_with(&format!("http://{address}/"))));
    let shut = Tavern::with("web = \"off\"");
    assert!(shut.opening.iter().all(|line| !line.contains("web on") && !line.contains("http")));
}

#[test]
fn a_web_port_that_was_asked_for_and_is_taken_stops_the_start() {
    let (closed, taken) = (Tavern::closed(""), TcpListener::bind("127.0.0.1:0").unwrap());
    let taken = taken.local_addr().unwrap().to_string();
    let ended = closed.command(&["--listen", "127.0.0.1:0", "--web", &taken]);
    assert!(!ended.status.success());
    assert!(String::from_utf8_lossy(&ended.stderr).contains("--web"), "{ended:?}");
}

#[test]
fn a_preview_has_a_title_and_a_picture_and_uses_nothing_up() {
    let tavern = Tavern::start();
    let (mut ann, code) = hosted(&tavern, "pig");
    let invitation =
        ann.send("invite Bram").until(|line| line["data"]["url"].to_string().contains('#'));
    let secret = invitation["data"]["url"].as_str().unwrap().split_once('#').unwrap().1;
    let travelers = tavern.count("SELECT count(*) FROM travelers");

    let page = tavern.get(&format!("/{code}"), &[]);
    assert!(page.body.contains(r#""og:title" content="ann invites you to Pig""#), "{page:?}");
    assert!(page.body.contains("/assets/preview.png"));
    assert_eq!(tavern.get("/assets/preview.png", &[]).header("content-type"), "image/png");
    assert_eq!(tavern.count("SELECT count(*) FROM travelers"), travelers);

    let hello = json!({ "view": "plain", "code": code, "secret": secret });
    tavern.page(&[("cookie", &page.cookie())], hello).told("You are Bram");
    assert!(!tavern.log().contains(secret));
}

#[test]
fn a_wrong_code_a_locked_table_and_a_full_tavern_each_say_what_to_do() {
    let tavern = Tavern::with("[limits]\nvisits = 1");
    let (mut ann, code) = hosted(&tavern, "pig");
    for (path, advice) in [("/no-such-table", "Ask your friend"), ("/favicon.ico", "Ask for it")] {
        let page = tavern.get(path, &[]);
        assert!(page.status == 404 && page.body.contains(advice), "{page:?}");
    }
    let full = tavern.page(&[], json!({})).told("The tavern is full. Try again");
    assert_eq!(full["end"]["why"], "refused");
    assert_eq!(tavern.socket("/json", &[]).unwrap().told("is full")["kind"], "limit");

    ann.send("lock").until(|line| line["locked"] == true);
    let page = tavern.get(&format!("/{code}"), &[]);
    assert!(page.status == 403 && page.body.contains("locked"), "{page:?}");
}

#[test]
fn wrong_codes_in_links_count_as_guesses_of_the_address_that_a_trusted_proxy_names() {
    let limits = "[limits]\nwrong_guesses_per_minute = 1\nexempt_loopback = false";
    for (trusted, neighbour) in [("\"127.0.0.1\"", 404), ("", 429)] {
        let tavern = Tavern::with(&format!("trusted_proxies = [{trusted}]\n{limits}"));
        let guess = |from| tavern.get("/no-such-table", &[("x-forwarded-for", from)]).status;
        assert_eq!(guess("192.0.2.1"), 404);
        assert_eq!(guess("192.0.2.7, 192.0.2.1"), 429);
        assert_eq!(guess("192.0.2.2"), neighbour);
    }
}

#[test]
fn a_tavern_for_members_admits_only_a_pass_of_a_members() {
    let (mut tavern, ann) = (Tavern::closed("entry = \"members\""), Who::keyed("ann"));
    tavern.write("keys/members", ann.public_key());
    tavern.open();
    let page = tavern.get("/", &[]);
    let cookie = page.cookie();
    assert_eq!(page.status, 403);
    assert_eq!(
        tavern.page(&[("cookie", &cookie)], json!({})).told("members")["end"]["why"],
        "refused"
    );
    assert_eq!(tavern.socket("/json", &[]).unwrap().told("members")["kind"], "forbidden");

    let pass = tavern.program(&ann).send("pass").until(|line| line["data"]["pass"].is_string());
    for secret in [&pass["data"]["pass"], &Value::Null] {
        let hello = json!({ "view": "plain", "secret": secret });
        tavern.page(&[("cookie", &cookie)], hello).told("You are ann");
    }
}

#[test]
fn the_cookie_is_hidden_from_scripts_and_secure_behind_https() {
    let https = [("x-forwarded-proto", "https")];
    for (settings, is_secure) in [
        ("", false),
        ("trusted_proxies = [\"127.0.0.1\"]", true),
        ("public_url = \"https://tavern.example.org\"", true),
    ] {
        let tavern = Tavern::with(settings);
        let page = tavern.get("/", &https);
        assert!(page.header("set-cookie").contains("; HttpOnly; SameSite=Lax"));
        assert_eq!(page.header("set-cookie").contains("; Secure"), is_secure, "{settings}");
        let cookies = format!("other=é; {}", page.cookie());
        assert_eq!(tavern.get("/", &[https[0], ("cookie", &cookies)]).cookie(), page.cookie());
    }
}

#[test]
fn another_site_cannot_open_a_socket() {
    let tavern = Tavern::with("public_url = \"https://tavern.example.org\"");
    for path in ["/socket", "/json"] {
        for origin in ["https://example.com", "null", "http://here:81", "http://here.example.com"] {
            assert_eq!(tavern.socket(path, &[("origin", origin)]).err(), Some(403), "{origin}");
        }
        for origin in ["http://here", "https://tavern.example.org"] {
            assert!(tavern.socket(path, &[("origin", origin)]).is_ok(), "{origin}");
        }
    }
}

#[test]
fn every_page_has_a_strict_policy_and_keeps_markup_as_text() {
    let tavern = Tavern::with("name = '\"><img src=x> {text}'");
    for path in ["/", "/plain", "/no-such-table", "/a/b/c"] {
        let page = tavern.get(path, &[]);
        let policy = page.header("content-security-policy");
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"));
        assert!(page.body.contains("<title>&quot;&gt;&lt;img src=x&gt; {text}</title>"));
        assert!(!page.body.contains("<img src=x"));
    }
}

#[test]
fn a_program_plays_over_a_socket_and_comes_back_by_its_pass() {
    let tavern = Tavern::start();
    let (mut ann, code) = hosted(&tavern, "swindlestones dice=1");
    let mut bot = tavern.socket("/json", &[("authorization", &format!("Bearer {code}"))]).unwrap();
    let hello = bot.message().unwrap();
    assert_eq!(hello["type"], "hello");
    let pass = bot.until(|line| line["pass"].is_string())["pass"].clone();
    ann.until(|line| line["seats"].as_array().is_some_and(|seats| seats.len() == 2));
    ann.send("start").expect("prompt");
    ann.send("bid 1 copper");
    drop(bot);

    let bearer = format!("Bearer {}", pass.as_str().unwrap());
    let mut bot = tavern.socket("/json", &[("authorization", &bearer)]).unwrap();
    assert_eq!(bot.message().unwrap()["name"], hello["name"]);
    bot.until(|line| line["type"] == "prompt");
    bot.send(format!("{:#}", words("call")));
    assert_eq!(
        bot.until(|line| line["type"] == "result")["winners"],
        ann.expect("result")["winners"]
    );
}

#[test]
fn a_long_line_is_refused_and_a_huge_one_ends_the_visit() {
    let tavern = Tavern::start();
    let mut windbag = tavern.socket("/json", &[]).unwrap();
    windbag.send("a".repeat(5000)).told("That line is too long");
    windbag.send(words("help")).told("leaderboard");
    // The head of a text frame of a terabyte, with its mask.
    let head = [[0x81, 0xff].as_slice(), &(1u64 << 40).to_be_bytes(), &[0; 4]].concat();
    windbag.socket.get_mut().write_all(&head).unwrap();
    assert_eq!(windbag.told("That line is too long")["kind"], "limit");
    assert_eq!(windbag.message(), None);
    assert_eq!(tavern.get("/", &[("x-long", &"a".repeat(40_000))]).status, 431);
}

#[test]
fn connections_that_say_nothing_or_half_a_request_are_closed() {
    let tavern = Tavern::with("[limits]\nsilence_seconds = 2");
    let (mut silent, mut slow) = (tavern.connect_to_web(), tavern.connect_to_web());
    slow.write_all(b"GET / HTTP/1.1\r\nHost: he").unwrap();
    assert_eq!(tavern.socket("/socket", &[]).unwrap().message(), None);
    for stream in [&mut silent, &mut slow] {
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
}

#[test]
fn both_doors_share_one_gate() {
    let tavern = Tavern::with("[limits]\nhandshakes = 1\nsilence_seconds = 600");
    let mut over_ssh = std::net::TcpStream::connect(tavern.address).unwrap();
    over_ssh.set_read_timeout(Some(PATIENCE)).unwrap();
    over_ssh.read_exact(&mut [0; 4]).unwrap();
    assert_eq!(tavern.get("/", &[]).status, 200);
    over_ssh.read_to_end(&mut Vec::new()).unwrap();
}

#[test]
fn a_socket_that_never_reads_is_let_go() {
    let tavern = Tavern::with("[limits]\nstalled_seconds = 1\ninputs_per_second = 1000000");
    let mut deaf = tavern.socket("/json", &[]).unwrap();
    deaf.socket.get_ref().set_write_timeout(Some(PATIENCE)).unwrap();
    for _ in 0..10_000 {
        deaf.send(words("help"));
    }
    tavern.logged("left");
}

#[test]
fn a_page_from_before_an_upgrade_is_told_to_load_again() {
    let tavern = Tavern::start();
    let end = tavern.page(&[], json!({ "version": "older" })).message().unwrap();
    assert_eq!(end["end"]["why"], "outdated");
}

fn pictures_sent(tavern: &Tavern, page: &Socket) -> Vec<String> {
    let pieces = page.heard.iter().filter_map(|message| message["pictures"].as_array()).flatten();
    Vec::from_iter(pieces.map(|piece| {
        let picture = tavern.get(&format!("/pictures/{}", piece[5].as_str().unwrap()), &[]);
        assert!(picture.header("content-security-policy").ends_with("sandbox"), "{picture:?}");
        picture.body
    }))
}

fn all_sent(tavern: &Tavern, page: &Socket) -> String {
    pictures_sent(tavern, page).into_iter().chain(page.heard.iter().map(Value::to_string)).collect()
}

#[test]
fn a_browser_is_sent_no_card_of_another_hand_and_a_television_none_at_all() {
    let tavern = Tavern::start();
    let (mut ann, code) = hosted(&tavern, "dixit");
    let cookie = tavern.get("/", &[]).cookie();
    let mut phone = tavern.page(&[("cookie", &cookie)], json!({ "code": code, "name": "Bram" }));
    ann.until(|line| line["seats"][1] == "bram");
    let hello = json!({ "code": code, "television": true, "size": [122, 34] });
    let mut television = tavern.page(&[("cookie", &cookie)], hello);
    television.until(|message| message["place"]["watching"] == true);
    let prompt = ann.send("add random").send("start").expect("prompt");
    ann.send("say goodnight");
    phone.told("goodnight");
    television.told("goodnight");

    let deck = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/dixit");
    let files = deck.read_dir().unwrap().map(|file| file.unwrap().path());
    let cards = Vec::from_iter(files.filter(|file| file.extension().unwrap() == "svg"));
    let cards_in = |sent: String| {
        let is_sent = |card: &&std::path::PathBuf| {
            let about = std::fs::read_to_string(card.with_extension("toml")).unwrap();
            let about: toml::Table = about.parse().unwrap();
            sent.contains(std::fs::read_to_string(card).unwrap().trim())
                || sent.contains(about["caption"].as_str().unwrap())
        };
        let ids = cards.iter().filter(is_sent).map(|card| card.file_stem().unwrap());
        Vec::from_iter(ids.map(|id| id.to_str().unwrap().to_owned()))
    };
    let (own, anns) = (cards_in(all_sent(&tavern, &phone)), &prompt["view"]["hand"]);
    assert_eq!(own.len(), 6, "{own:?}");
    for card in anns.as_array().unwrap() {
        let id = card["id"].as_str().unwrap();
        assert!(deck.join(format!("{id}.svg")).exists() && !own.iter().any(|own| own == id));
    }
    let on_television = all_sent(&tavern, &television);
    assert!(on_television.contains("crispEdges"), "it has a QR code");
    assert!(!on_television.contains("Dismiss"), "nobody is there to dismiss a notice");
    assert_eq!(cards_in(on_television), [""; 0]);
}

#[test]
fn what_a_television_is_sent_of_hidden_dice_does_not_depend_on_them() {
    let [(first_dice, first_sent), (second_dice, second_sent)] = [1, 2].map(|seed| {
        let tavern = Tavern::with(&format!("seed = {seed}"));
        let (mut ann, code) = hosted(&tavern, "swindlestones");
        let prompt = ann.send("add random").send("start").expect("prompt");
        // Too narrow for the QR code, which differs.
        let hello = json!({ "code": code, "television": true, "size": [100, 30] });
        let mut television = tavern.page(&[], hello);
        television.told("5 dice");
        television.heard.drain(..television.heard.len() - 1);
        let pictures = pictures_sent(&tavern, &television);
        assert!(pictures.len() >= 10);
        (prompt["view"].clone(), pictures)
    });
    assert_ne!(first_dice, second_dice);
    assert_eq!(first_sent, second_sent);
}
