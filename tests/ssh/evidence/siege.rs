//! Many connections that misbehave at once, and a newcomer among them.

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
    });
    windbag.client.send("\n");
    windbag.told("too long");
    windbag.send("who").told("windbag");

    let peak = megabytes(&tavern, "VmHWM");
    println!("megabytes resident at the peak: {peak:.0}");
    assert!(peak < 256.0);
}
