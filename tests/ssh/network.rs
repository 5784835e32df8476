//! Lines that stall, say nothing, or are shared. Long silences are in `src/ssh/tests.rs`, where the
//! clock can be wound.

use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;

use russh::client::Config;

use crate::harness::*;

/// So long that no test passes by waiting it out.
const NO_DEADLINES: &str = "silence_seconds = 3600\nhandshake_seconds = 3600";

fn silent(tavern: &Tavern) -> TcpStream {
    let socket = TcpStream::connect(tavern.address).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket
}

/// Says that it speaks SSH, and then no more.
fn greeting(tavern: &Tavern) -> TcpStream {
    let mut socket = silent(tavern);
    socket.write_all(b"SSH-2.0-scanner\r\n").unwrap();
    socket
}

/// As [`greeting`], once the server has begun to exchange keys.
fn heard(tavern: &Tavern) -> TcpStream {
    let mut socket = greeting(tavern);
    socket.read_exact(&mut [0; 100]).unwrap();
    socket
}

#[track_caller]
fn assert_closed(mut socket: &TcpStream) {
    let end = socket.read_to_end(&mut Vec::new()).map_err(|fault| fault.kind());
    let was_cut = matches!(end, Err(ErrorKind::ConnectionReset | ErrorKind::ConnectionAborted));
    assert!(end.is_ok() || was_cut, "{end:?}");
}

/// A client that has room for no output at all.
fn deaf(tavern: &Tavern, who: &Who) -> Client {
    let config = Config { window_size: 0, ..Config::default() };
    Connection::with(config, tavern.address).log_in(who).session("plain", None)
}

fn until_in(asker: &mut Program, name: &str, wanted: bool) {
    eventually(|| {
        let page = asker.send("who").until(|line| line.get("data").is_some());
        (page["text"].as_str().unwrap().contains(name) == wanted).then_some(())
    });
}

#[test]
fn a_client_that_stops_reading_holds_nobody_up_and_can_be_kicked() {
    let (tavern, admin) = (Tavern::start(), Who::keyed("ann"));
    tavern.write("keys/admins", admin.public_key());
    let mut ann = tavern.program(&admin);
    let code = ann.host("pig goal=30");
    let bob = deaf(&tavern, &Who::keyed("bob"));
    bob.send(format!("watch {code}\nsay here\n"));
    ann.expect("chat");
    ann.send("add easy").send("start").play_out();
    assert_eq!(tavern.run(&admin, "admin kick bob", "").0, 0);
    until_in(&mut ann, "bob", false);
}

#[test]
fn output_that_is_not_read_may_wait_only_so_long() {
    let tavern = Tavern::with("[limits]\nstalled_seconds = 1");
    assert_eq!(deaf(&tavern, &Who::keyed("bob")).exit_status(), None);
    tavern.logged("stopped reading");
}

#[test]
fn output_that_is_not_read_may_pile_only_so_high() {
    let tavern = Tavern::with("[limits]\nqueued_bytes = 2000\nchats_per_minute = 1000000");
    let mut ann = tavern.program(&Who::keyed("ann"));
    let _bob = deaf(&tavern, &Who::keyed("bob"));
    eventually(|| {
        for _ in 0..20 {
            ann.send(&format!("say {}", "a".repeat(200))).expect("chat");
        }
        tavern.log().contains("not reading").then_some(())
    });
}

#[test]
fn a_connection_has_a_deadline_to_speak_and_another_to_log_in() {
    let tavern = Tavern::with("[limits]\nsilence_seconds = 1\nhandshake_seconds = 3600");
    assert_closed(&silent(&tavern));
    let tavern = Tavern::with("[limits]\nsilence_seconds = 3600\nhandshake_seconds = 1");
    assert_closed(&greeting(&tavern));
}

#[test]
fn silent_sockets_give_way_to_visitors() {
    for limit in ["handshakes = 5", "handshakes_per_address = 5\nexempt_loopback = false"] {
        let tavern = Tavern::with(&format!("[limits]\n{NO_DEADLINES}\n{limit}"));
        let at_a_passphrase = Connection::to(tavern.address);
        let sockets = [(); 20].map(|()| silent(&tavern));
        tavern.program(&Who::keyed("ann"));
        sockets[..17].iter().for_each(assert_closed);
        Program::greeted(at_a_passphrase.log_in(&Who::keyed("bob")).session("json", None));
    }
}

#[test]
fn so_do_sockets_that_only_greet_and_connections_that_only_ask_for_help() {
    let tavern = Tavern::with(&format!("[limits]\n{NO_DEADLINES}\nhandshakes = 3"));
    let asker = Connection::to(tavern.address).log_in(&Who::keyless("guest"));
    assert_eq!(asker.session("help", None).exit_status(), Some(0));
    let sockets = [(); 3].map(|()| heard(&tavern));
    tavern.program(&Who::keyed("ann"));
    assert_closed(&sockets[0]);
    assert!(asker.channel().is_err());
}

#[test]
fn what_is_not_ssh_is_closed_and_not_logged() {
    let tavern = Tavern::with(&format!("[limits]\n{NO_DEADLINES}"));
    for noise in
        [&b"GET / HTTP/1.1\r\n\r\n"[..], &[0xff; 999], b"SSH-2.0-x\r\n\xff\xff\xff\xff\0\0\0\0"]
    {
        let mut socket = silent(&tavern);
        socket.write_all(noise).unwrap();
        assert_closed(&socket);
    }
    assert!(!tavern.log().contains("127.0.0.1"), "{}", tavern.log());
}

#[test]
#[cfg_attr(windows, ignore = "needs ulimit")]
fn running_out_of_descriptors_stops_neither_those_inside_nor_a_newcomer() {
    for (idle, silence) in [(silent as fn(&Tavern) -> TcpStream, 3600), (greeting, 3)] {
        let limits = format!("[limits]\nsilence_seconds = {silence}\nhandshake_seconds = 3600");
        let mut tavern = Tavern::closed(&limits);
        tavern.open_by(tavern_under("-n 64", tavern.home()));
        let mut ann = tavern.program(&Who::keyed("ann"));
        let _sockets = [(); 64].map(|()| idle(&tavern));
        tavern.logged("open files");
        ann.send("play pig goal=10").play_out();
        ann.send("review").expect("review");
        tavern.program(&Who::keyed("bob"));
        assert!(!tavern.log().contains("ERROR"));
    }
}

#[test]
fn friends_behind_one_router_all_get_in_and_a_ban_falls_on_one() {
    let (tavern, admin) = (Tavern::with("[limits]\nexempt_loopback = false"), Who::keyed("admin"));
    tavern.write("keys/admins", admin.public_key());
    let friends = ["ann", "bob", "cy", "di", "ed", "flo", "gus", "hal"].map(Who::keyed);
    let _in = std::thread::scope(|scope| {
        let coming = friends.each_ref().map(|who| scope.spawn(|| tavern.program(who)));
        coming.map(|friend| friend.join().unwrap())
    });
    let gets_in = |who| tavern.run(who, "help", "").0 == 0;
    tavern.run(&admin, "admin ban ann", "");
    assert!(!gets_in(&friends[0]) && gets_in(&friends[1]));
    tavern.run(&admin, "admin ban bob --address", "");
    assert!(!gets_in(&friends[2]));
}
