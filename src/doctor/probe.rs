//! Asks a port of this machine who is there.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(2);
/// As long as an SSH server's first line can be.
const LONGEST_LINE: u64 = 255;

/// The first line of a server that speaks first, as those of SSH do.
pub fn greeting(address: SocketAddr) -> Option<String> {
    first_line(address, "").ok().filter(|line| !line.is_empty())
}

/// Whether a tavern's web door says that all is well.
pub fn is_healthy(address: SocketAddr) -> bool {
    let status = first_line(address, "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n");
    status.is_ok_and(|status| status == "HTTP/1.1 200 OK")
}

fn first_line(mut address: SocketAddr, request: &str) -> io::Result<String> {
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let (mut stream, mut line) = (TcpStream::connect_timeout(&address, PATIENCE)?, String::new());
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.write_all(request.as_bytes())?;
    BufReader::new(stream.take(LONGEST_LINE)).read_line(&mut line)?;
    Ok(line.trim().into())
}
