//! SSH behind a proxy. The header's own forms are tried in `src/net/proxy_header.rs`.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

use crate::harness::*;

const LOCAL: &[u8] = b"\r\n\r\n\0\r\nQUIT\n\x20\0\0\0";

struct Proxied {
    tavern: Tavern,
    address: SocketAddr,
    host: Who,
}

impl Proxied {
    fn trusting(proxy: &str, limits: &str) -> Self {
        let tavern = Tavern::with(&format!(
            "proxy_listen = '127.0.0.1:0'\ntrusted_proxies = ['{proxy}']\n[limits]\n{limits}"
        ));
        let address = tavern.opening[6].strip_prefix("proxied on ").unwrap().parse().unwrap();
        let host = Who::keyed("host");
        tavern.write("keys/admins", host.public_key());
        Self { tavern, address, host }
    }

    fn sent(&self, bytes: &[u8]) -> TcpStream {
        let mut socket = TcpStream::connect(self.address).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        // A stranger may be cut off first.
        let _ = socket.write_all(bytes);
        socket
    }

    fn visit(&self, header: &[u8], name: &str) -> Client {
        Connection::over(self.sent(header)).log_in(&Who::keyed(name)).session("json", None)
    }

    fn admin(&self, words: &str) -> String {
        self.tavern.run(&self.host, &format!("admin {words}"), "").1
    }

    #[track_caller]
    fn address_of(&self, name: &str) -> String {
        let who = self.admin("who");
        let line = who.lines().find(|line| line.starts_with(name)).expect(&who);
        line.rsplit(' ').next().unwrap().into()
    }
}

fn line_from(client: &str) -> Vec<u8> {
    format!("PROXY TCP4 {client} 192.0.2.200 50000 22\r\n").into()
}

#[track_caller]
fn assert_closed_in_silence(mut socket: TcpStream) {
    let end = socket.read(&mut [0]).map_err(|fault| fault.kind());
    assert!(matches!(end, Ok(0) | Err(std::io::ErrorKind::ConnectionReset)), "{end:?}");
}

#[test]
fn a_visitor_has_the_address_in_the_header_or_else_the_proxys() {
    let proxied = Proxied::trusting("127.0.0.1", "");
    let ends = ["[2001:db8::7]:5", "[::1]:22"].map(|end| end.parse::<SocketAddr>().unwrap());
    let binary =
        ppp::v2::Builder::with_addresses(0x21, ppp::v2::Protocol::Stream, (ends[0], ends[1]));
    let binary = binary.write_tlv(ppp::v2::Type::Authority, b"inn").unwrap().build().unwrap();
    for (name, header, address) in [
        ("ann", line_from("192.0.2.1"), "192.0.2.1"),
        ("bob", binary, "2001:db8::7"),
        ("cy", b"PROXY UNKNOWN\r\n".into(), "127.0.0.1"),
        ("di", LOCAL.into(), "127.0.0.1"),
    ] {
        let _visit = Program::greeted(proxied.visit(&header, name));
        assert_eq!(proxied.address_of(name), address);
    }
    // Keys are exchanged only if the greeting that came with the header has been heard.
    let joined = [&line_from("192.0.2.1")[..], b"SSH-2.0-eager\r\n"].concat();
    proxied.sent(&joined).read_exact(&mut [0; 100]).unwrap();
}

#[test]
fn limits_and_bans_fall_on_the_real_address() {
    let limits = "visits_per_address = 1\nhandshakes_per_address = 1\nsilence_seconds = 3600";
    let proxied = Proxied::trusting("127.0.0.0/8", limits);
    let [one, other] = ["192.0.2.1", "192.0.2.2"].map(line_from);
    let _ann = Program::greeted(proxied.visit(&one, "ann"));
    proxied.visit(&one, "bob").expect("from your address");
    let _cy = Program::greeted(proxied.visit(&other, "cy"));
    assert!(proxied.admin("ban ann --address").contains("so is 192.0.2.1"));
    proxied.visit(&one, "di").expect("barred");

    let mut idle = proxied.sent(&line_from("192.0.2.3"));
    idle.read_exact(&mut [0; 8]).unwrap();
    Program::greeted(proxied.visit(&line_from("192.0.2.3"), "ed"));
    idle.read_to_end(&mut Vec::new()).unwrap();
}

#[test]
fn without_a_whole_header_from_a_trusted_proxy_nothing_is_said() {
    let proxied = Proxied::trusting("127.0.0.1", "silence_seconds = 1");
    let stalled = proxied.sent(b"PROXY TCP4 192");
    for wrong in [&b"SSH-2.0-direct\r\n"[..], b"PROXY TCP4 here there 1 2\r\n"] {
        assert_closed_in_silence(proxied.sent(wrong));
    }
    assert_closed_in_silence(stalled);
    let status = proxied.admin("status");
    assert!(status.contains("no PROXY header") && status.contains("malformed"), "{status}");

    let proxied = Proxied::trusting("192.0.2.0/24", "");
    assert_closed_in_silence(proxied.sent(&line_from("192.0.2.1")));
    assert!(proxied.admin("status").contains("not among trusted_proxies"));
}

#[test]
fn the_usual_port_takes_no_header() {
    let proxied = Proxied::trusting("127.0.0.1", "");
    let (mut socket, mut said) = (TcpStream::connect(proxied.tavern.address).unwrap(), Vec::new());
    socket.write_all(&[&line_from("192.0.2.1")[..], b"SSH-2.0-eager\r\n"].concat()).unwrap();
    let _ = socket.read_to_end(&mut said);
    assert!(said.len() < 100, "no keys are exchanged");
}

#[test]
fn many_travelers_from_loopback_are_warned_of_once() {
    let proxied = Proxied::trusting("127.0.0.1", "");
    let (tavern, warning) = (&proxied.tavern, "have come from loopback");
    let regular = Who::keyed("ann");
    for _ in 0..8 {
        tavern.program(&regular);
        Program::greeted(proxied.visit(&line_from("192.0.2.1"), "guest"));
    }
    assert!(!proxied.admin("status").contains(warning));
    for _ in 0..9 {
        tavern.program(&Who::keyless("guest"));
    }
    assert!(proxied.admin("status --json").contains(warning));
    tavern.logged("--json");
    assert_eq!(tavern.log().matches(warning).count(), 1);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs haproxy"]
fn a_game_is_played_through_haproxy_as_the_manual_sets_it_up() {
    use std::net::TcpListener;
    use std::os::fd::OwnedFd;
    use std::process::Command;

    use socket2::{Domain, Socket, Type};

    let manual = include_str!("../../docs/reaching.md");
    let settings = manual.split("```haproxy\n").nth(1).unwrap().split("```").next().unwrap();
    for version in ["send-proxy", "send-proxy-v2", "send-proxy-v2 proxy-v2-options crc32c"] {
        let proxied = Proxied::trusting("127.0.0.1", "");
        // The port is opened here and handed over, so there is no waiting for it.
        let front = TcpListener::bind("127.0.0.1:0").unwrap();
        let (address, file) = (front.local_addr().unwrap(), proxied.tavern.path("haproxy.cfg"));
        let settings =
            settings.replace("bind :2222", "bind fd@0").replace("send-proxy-v2", version);
        std::fs::write(&file, settings.replace("127.0.0.1:2223", &proxied.address.to_string()))
            .unwrap();
        let mut haproxy = Command::new("haproxy");
        haproxy.env("PATH", concat!(env!("PATH"), ":/usr/sbin")).args(["-db", "-f"]).arg(file);
        let _haproxy = Stopped(haproxy.stdin(OwnedFd::from(front)).spawn().unwrap());

        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.bind(&SocketAddr::from(([127, 0, 0, 7], 0)).into()).unwrap();
        socket.connect(&address.into()).unwrap();
        let connection = Connection::over(socket.into()).log_in(&Who::keyed("ann"));
        let mut ann = Program::greeted(connection.session("json", None));
        ann.send("play pig goal=10").play_out();
        assert_eq!(proxied.address_of("ann"), "127.0.0.7", "{version}");
        assert!(proxied.admin("status").contains("Refusals  0"), "its checks are no refusals");
    }
}
