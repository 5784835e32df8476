//! Many connections that misbehave at once, and a newcomer among them.

use std::io::Write;
use std::net::TcpStream;
use std::time::Instant;

use russh::client::Config;

use super::megabytes;
use crate::harness::*;

#[test]
#[ignore = "sends 100 MB"]
fn a_newcomer_plays_during_a_siege() {
    // No deadline comes to the rescue.
    let mut tavern = Tavern::closed("[limits]\nsilence_seconds = 600");
    let mut capped = tavern_under("-d 262144", tavern.home());
    // The stacks of threads count towards the cap, so their number must not depend on the machine.
    capped.env("TOKIO_WORKER_THREADS", "2");
    tavern.open_by(capped);

    let _silent = [(); 200].map(|()| TcpStream::connect(tavern.address).unwrap());
    // Half never open their SSH window. Half open it wide, and never read their socket.
    let _deaf = Vec::from_iter([0, 1 << 30].repeat(10).into_iter().map(|window_size| {
        let config = Config { window_size, channel_buffer_size: 1, ..Config::default() };
        let connection = Connection::with(config, tavern.address).log_in(&Who::keyless("guest"));
        let client = connection.session("plain", None);
        client.send("help\n".repeat(6000));
        client
    }));
    // At the web door: silence, half a request, a socket with no first message, one that never
    // reads, and most of a message of the largest size.
    let _slow =
        Vec::from_iter(["", "GET / HTTP/1.1\r\nHost: "].repeat(100).into_iter().map(|start| {
            let mut stream = tavern.connect_to_web();
            stream.write_all(start.as_bytes()).unwrap();
            stream
        }));
    let _mute = [(); 100].map(|()| tavern.socket("/socket", &[]).unwrap());
    let _deaf_too = [(); 10].map(|()| {
        let mut socket = tavern.socket("/json", &[]).unwrap();
        (0..1000).for_each(|_| _ = socket.send(r#"{"do":"help"}"#));
        socket
    });
    let _unfinished = [(); 100].map(|()| {
        let mut socket = tavern.socket("/socket", &[]).unwrap();
        let frame = [[0x81, 0xfe, 0xff, 0xff, 0, 0, 0, 0].as_slice(), &[b'a'; 65_000]].concat();
        socket.socket.get_mut().write_all(&frame).unwrap();
        socket
    });
    let mut windbag = tavern.program(&Who::keyless("windbag"));
    let send_half = || (0..50).for_each(|_| windbag.client.send(vec![b'a'; 1_000_000]));
    send_half();

    std::thread::scope(|scope| {
        scope.spawn(send_half);
        let start = Instant::now();
        let mut ann = tavern.program(&Who::keyed("ann"));
        ann.send("play swindlestones").expect("prompt");
        println!("from connecting to the first prompt: {:.0?}", start.elapsed());
        ann.send("call").play_out();
        tavern.page(&[], serde_json::json!({})).told("coins");
    });
    windbag.client.send("\n");
    windbag.told("too long");
    windbag.send("who").told("windbag");

    let peak = megabytes(&tavern, "VmHWM");
    println!("megabytes resident at the peak: {peak:.0}");
    assert!(peak < 256.0);
}
