//! What real terminals send, and what they are sent.

use vt100::Color;

use crate::harness::*;

const HARMFUL: &str = "a\x1b]0;title\x07\x1b[31mb\u{202e}c\u{9b}";

fn at_the_table(tavern: &Tavern) -> Screen {
    let mut screen = tavern.screen(&Who::keyed("ann"), "swindlestones");
    screen.see("Your turn").see("Esc menu");
    screen
}

fn in_the_room(tavern: &Tavern) -> Screen {
    let mut screen = tavern.screen(&Who::keyed("ann"), "");
    screen.see("Have you played before?").press(UP).press(ENTER).see("Press T to say");
    screen
}

fn colours(screen: &Screen) -> Vec<Color> {
    let cells =
        (0..24).flat_map(|y| (0..80).map(move |x| screen.terminal.screen().cell(y, x).unwrap()));
    cells.flat_map(|cell| [cell.bgcolor(), cell.fgcolor()]).collect()
}

/// A table's code is new each time, and so are the blocks of its QR code.
fn without_the_code(sketch: &str) -> String {
    let Some((code, _)) = sketch.split_once("ssh ").and_then(|(_, rest)| rest.split_once('@'))
    else {
        return sketch.into();
    };
    let sketch = sketch.replace(code, "CODE").replace('#', " ");
    Vec::from_iter(sketch.lines().map(str::trim_end)).join("\n")
}

#[test]
fn the_taverns_own_screens_at_four_sizes() {
    let mut sketches = String::new();
    for size in [(80, 24), (40, 20), (44, 38), (200, 60)] {
        // With a link this long, its rows and its QR code have one size whatever the table's code.
        let tavern = Tavern::with(
            "games = ['swindlestones', 'pig']
            public_address = 'inn:22'
            public_url = 'https://the-inn-at-the-end-of-the-road.example'",
        );
        let mut screen = tavern.screen_of(size, &Who::keyed("Wren"), "");
        let steps = [
            ("", "Enter answer"),
            ("\x1b[A\r", "Enter sit"),
            ("\r", "Enter learn"),
            ("/host pig\r", "Enter start"),
            ("/play pig goal=10\rr/resign\r", "Enter again"),
        ];
        for (keys, last_drawn) in steps {
            let sketch = screen.press(keys).see(last_drawn).sketch();
            sketches += &format!("{size:?}\n{}\n", without_the_code(&sketch));
        }
    }
    insta::assert_snapshot!(sketches);
}

#[test]
fn somebody_who_knows_the_game_is_at_the_table_within_three_keys() {
    let tavern = Tavern::with("pace = 100");
    let mut screen = tavern.screen(&Who::keyless("ann"), "");
    screen.see("It has rained").press("x").see("Have you played before?");
    screen.press(DOWN).press(ENTER).see("round 1");
}

#[test]
fn enter_held_through_the_story_never_makes_the_first_move() {
    // In Pig the traveler is asked at once, while the key is still down.
    let tavern = Tavern::with("pace = 100\ngames = ['pig']");
    let mut screen = tavern.screen(&Who::keyless("ann"), "");
    screen.see("It has rained").press(&format!("\r{DOWN}{}", ENTER.repeat(60))).see("Your turn");
    screen.command("who").see("Who is in");
    assert_eq!(tavern.count("SELECT count(*) FROM steps"), 1);
}

#[test]
fn a_whole_game_is_played_with_arrows_and_enter_and_then_reviewed() {
    let tavern = Tavern::start();
    let mut screen = at_the_table(&tavern);
    let at_rest = |now: &str| now.contains("Your turn") || now.contains("[Again]");
    while !screen.text().contains("[Again]") {
        // Left of the lowest bid is the call, or in an opening the highest metal.
        let before = screen.text();
        let pointed = screen.press(LEFT).until(|now| now != before).text();
        screen.press(ENTER).until(|now| now != pointed && at_rest(now));
    }
    screen.press(RIGHT).press(ENTER).see("Your chance of winning").see("Costliest").see("Old Man:");
}

#[test]
fn moving_the_picker_is_under_200_bytes_and_sitting_still_is_none() {
    let tavern = Tavern::start();
    let mut screen = at_the_table(&tavern);
    screen.press(UP).next_frame();
    tavern.program(&Who::keyless("bob")).send("say hello").send("play pig").play_out();
    for key in [UP, RIGHT, RIGHT, "\x1bOD", DOWN, LEFT] {
        let bytes = screen.press(key).next_frame();
        assert!(bytes < 200, "{bytes}");
    }
}

#[test]
fn a_bid_can_be_typed_and_a_wrong_one_is_handed_back_with_the_reason() {
    let tavern = Tavern::start();
    let mut screen = at_the_table(&tavern);
    screen.press("99 gold\r").see("Only 10 dice").see("Your bid> 99 gold");
    screen.press("\x159 gold\r\n").press("\t").see("You bid 9 gold");
}

#[test]
fn while_typing_every_key_is_text_and_backspace_takes_one_character() {
    let tavern = Tavern::start();
    let mut screen = in_the_room(&tavern);
    screen.press("tq?e\u{301}\x7f日本語\x08!").see("Say> q?日本!");
    screen.press(ESC).see("Press T to say");
}

#[test]
fn a_paste_is_cut_with_a_notice_and_no_line_of_it_runs() {
    let tavern = Tavern::start();
    let (mut screen, paste) = (in_the_room(&tavern), "q/quit\r".repeat(1500));
    screen.press(&paste).see("nowhere to paste");
    screen
        .press(&format!("t\x1b[200~{paste}\x1b[201~"))
        .see("Cut to 200 characters")
        .press(ENTER)
        .see("Press T to say");
}

#[test]
fn ctrl_c_and_ctrl_d_leave_the_terminal_as_it_was_and_the_game_kept() {
    let (tavern, who) = (Tavern::start(), Who::keyed("ann"));
    let mut screen = tavern.screen(&who, "swindlestones");
    assert_eq!(
        screen.see("Your turn").terminal.screen().mouse_protocol_mode(),
        vt100::MouseProtocolMode::None
    );
    for key in ["\x03", "\x04"] {
        screen.command("display mouse").press("t").see("Say>").press(key);
        assert!(
            screen.closed() == Some(0) && screen.is_restored() && screen.text().contains("kept")
        );
        screen = tavern.screen(&who, "");
        screen.see("Your turn");
    }
}

#[test]
fn ctrl_l_repaints_everything() {
    let tavern = Tavern::start();
    let mut screen = at_the_table(&tavern);
    let before = screen.text();
    screen.terminal.process(b"\x1b[2J\x1b[5;5Hline noise");
    screen.press("\x0c").until(|now| now == before);
}

#[test]
fn any_resize_is_redrawn_and_too_small_a_window_is_told_the_size() {
    let tavern = Tavern::start();
    let mut screen = at_the_table(&tavern);
    screen
        .resize(39, 19)
        .see("Needs 40x20")
        .press(ENTER)
        .resize(1, 1)
        .resize(40, 20)
        .see("Your turn");
    screen.resize(500, 200);
    for side in [65535, 0] {
        screen.terminal.process(b"\x1b[2J");
        block_on(screen.client.channel.window_change(side, side, 0, 0)).unwrap();
        screen.until(|now| now.lines().nth(199).is_some_and(|row| row.contains("Esc menu")));
    }
    assert_eq!(tavern.count("SELECT count(*) FROM steps"), 2);
}

#[test]
fn an_unknown_terminal_gets_the_screen_and_a_dumb_one_gets_lines() {
    let tavern = Tavern::start();
    let session = |kind| {
        Connection::to(tavern.address)
            .log_in(&Who::keyless("ann"))
            .session("", Some((kind, (0, 0))))
    };
    Screen::new(session("whatsit-3000"), (80, 24)).see("Enter answer");
    let mut dumb = session("dumb");
    dumb.send("whx\x7fo\r");
    dumb.expect("Who is in");
    assert!(!dumb.text().contains('\x1b') && dumb.text().contains("\r\n"));
}

#[test]
fn every_cell_has_its_own_ground_in_256_colours_unless_the_traveler_says_otherwise() {
    let (tavern, who) = (Tavern::start(), Who::keyed("ann"));
    let mut screen = tavern.screen(&who, "swindlestones");
    assert!(
        colours(screen.see("Esc menu"))
            .iter()
            .step_by(2)
            .all(|ground| matches!(ground, Color::Idx(16..)))
    );
    let mut with = |display: &str| {
        screen.command(&format!("display {display}")).command("quit").closed();
        screen = tavern.screen(&who, "");
        screen.see("Esc menu");
        (colours(&screen), screen.client.output.is_ascii())
    };
    assert!(with("colours=true").0.iter().any(|colour| matches!(colour, Color::Rgb(..))));
    assert!(with("colours=16").0.iter().all(|colour| matches!(colour, Color::Idx(..16))));
    let (bare, ascii) = with("colours=none ascii");
    assert!(ascii && bare.iter().all(|colour| *colour == Color::Default));
}

#[test]
fn no_color_counts() {
    let tavern = Tavern::start();
    let client = Connection::to(tavern.address).log_in(&Who::keyless("ann")).channel().unwrap();
    block_on(client.channel.set_env(false, "NO_COLOR", "1")).unwrap();
    let mut screen = Screen::new(client.start("", Some(("xterm", (80, 24)))), (80, 24));
    assert!(colours(screen.see("Enter answer")).iter().all(|colour| *colour == Color::Default));
}

#[test]
fn control_characters_in_a_user_name_or_chat_are_harmless_everywhere() {
    let tavern = Tavern::start();
    let (mut screen, mut plain) = (in_the_room(&tavern), tavern.ssh(&Who::keyless("bob"), "plain"));
    plain.expect("type learn");
    // Up to here, the screen has been sent the tavern's own questions to the terminal.
    let before = screen.client.text().len();
    tavern.program(&Who::keyless(HARMFUL)).send(&format!("say {HARMFUL} end")).expect("chat");
    screen.see("bc end");
    plain.expect("bc end");
    let drawn = screen.client.text().split_off(before).replace("\x1b[", "");
    for sent in [drawn, plain.text(), tavern.log()] {
        assert!(!sent.contains(['\x1b', '\x07', '\u{202e}', '\u{9b}']), "{sent:?}");
    }
}

#[test]
fn no_run_of_keys_at_any_size_makes_a_screen_panic() {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    let tavern = Tavern::with("pace = 0.005\n[limits]\nresizes_per_second = 1000");
    let keys = [
        UP,
        DOWN,
        DOWN,
        LEFT,
        RIGHT,
        ENTER,
        ENTER,
        ENTER,
        " ",
        "1",
        "3",
        "i",
        "?",
        "\t",
        "q",
        "t日本 x\r",
    ];
    let commands = [
        "review", "history", "stats", "puzzle", "leave", "resign", "add easy", "start", "again",
        "look",
    ];
    std::thread::scope(|scope| {
        for (seed, game) in (0..).zip(tavern::catalog::GAMES.iter().map(|game| game.name)) {
            let (tavern, who) = (&tavern, Who::keyed("Sixteen Columns."));
            scope.spawn(move || {
                let (mut rng, mut screen) =
                    (rand::rngs::StdRng::seed_from_u64(seed), tavern.screen(&who, game));
                for _ in 0..250 {
                    let verb = ["play", "learn", "host", "next"].choose(&mut rng).unwrap();
                    match rng.random_range(0..20) {
                        0 | 1 => screen.resize(rng.random_range(38..125), rng.random_range(19..40)),
                        2 | 3 => screen.command(commands.choose(&mut rng).unwrap()),
                        4 => screen.command(&format!("{verb} {game}")),
                        _ => screen.press(keys.choose(&mut rng).unwrap()),
                    };
                    if !screen.press("\x0c").client.receive() {
                        screen = tavern.screen(&who, "");
                    }
                }
            });
        }
    });
    assert!(!tavern.log().contains("panicked"));
}
