//! The header by which a proxy says who its client is: the PROXY protocol, versions 1 and 2.
//!
//! `ppp` parses a whole header. This finds where one ends, and reads not a byte past it, so the
//! stream can be handed on as it is.

use std::io;
use std::net::SocketAddr;

use ppp::{PartialResult, v1, v2};
use tokio::io::{AsyncRead, AsyncReadExt};

/// The specification's longest line of version 1.
const LONGEST_LINE: usize = 107;
/// The part of version 2 that every header has, which ends in the length of the rest.
const FIXED_PART: usize = 16;
/// Version 2 could hold 64 kB, and proxies send a few hundred bytes.
const LONGEST_BLOCK: usize = 4096;

#[derive(Debug, thiserror::Error)]
pub enum HeaderError {
    #[error("It sent no PROXY header. Have the proxy send one, or lead it to listen.")]
    Missing,
    #[error("Its PROXY header is malformed.")]
    Malformed,
    #[error("Its PROXY header is longer than {0} bytes.")]
    TooLong(usize),
    #[error(transparent)]
    Closed(#[from] io::Error),
}

/// The client's address, or `None` if the proxy speaks for itself or for no client of TCP.
pub async fn read(
    stream: &mut (impl AsyncRead + Unpin),
) -> Result<Option<SocketAddr>, HeaderError> {
    let mut start = vec![0; v1::PROTOCOL_PREFIX.len()];
    stream.read_exact(&mut start).await?;
    if start == v1::PROTOCOL_PREFIX.as_bytes() {
        version_1(stream, start).await
    } else if v2::PROTOCOL_PREFIX.starts_with(&start) {
        version_2(stream, start).await
    } else {
        Err(HeaderError::Missing)
    }
}

async fn version_1(
    stream: &mut (impl AsyncRead + Unpin),
    mut line: Vec<u8>,
) -> Result<Option<SocketAddr>, HeaderError> {
    while !line.ends_with(b"\n") {
        if line.len() == LONGEST_LINE {
            return Err(HeaderError::TooLong(LONGEST_LINE));
        }
        line.push(stream.read_u8().await?);
    }
    // `ppp` departs from the specification in these: it minds what follows UNKNOWN, and takes a
    // lone line feed and a port with a sign.
    match line.strip_suffix(b"\r\n") {
        Some(words) if words.starts_with(b"PROXY UNKNOWN ") => return Ok(None),
        Some(words) if !words.contains(&b'+') => {}
        _ => return Err(HeaderError::Malformed),
    }
    Ok(match v1::Header::try_from(&line[..]).or(Err(HeaderError::Malformed))?.addresses {
        v1::Addresses::Tcp4(ends) => Some((ends.source_address, ends.source_port).into()),
        v1::Addresses::Tcp6(ends) => Some((ends.source_address, ends.source_port).into()),
        v1::Addresses::Unknown => None,
    })
}

/// Any TLVs after the addresses are skipped.
async fn version_2(
    stream: &mut (impl AsyncRead + Unpin),
    mut block: Vec<u8>,
) -> Result<Option<SocketAddr>, HeaderError> {
    fill(stream, &mut block, FIXED_PART).await?;
    let [.., command, family, high, low] = &mut block[..] else { unreachable!("it has 16 bytes") };
    // The specification has a LOCAL header's family and addresses ignored, whatever they are.
    if *command == v2::Version::Two | v2::Command::Local {
        *family = v2::AddressFamily::Unspecified | v2::Protocol::Unspecified;
    }
    let length = FIXED_PART + usize::from(u16::from_be_bytes([*high, *low]));
    if v2::Header::try_from(&block[..]).is_err_and(|fault| fault.is_complete()) {
        return Err(HeaderError::Malformed);
    } else if length > LONGEST_BLOCK {
        return Err(HeaderError::TooLong(LONGEST_BLOCK));
    }
    fill(stream, &mut block, length).await?;
    let header = v2::Header::try_from(&block[..]).or(Err(HeaderError::Malformed))?;
    Ok(match header.addresses {
        _ if header.protocol != v2::Protocol::Stream => None,
        v2::Addresses::IPv4(ends) => Some((ends.source_address, ends.source_port).into()),
        v2::Addresses::IPv6(ends) => Some((ends.source_address, ends.source_port).into()),
        v2::Addresses::Unspecified | v2::Addresses::Unix(_) => None,
    })
}

/// Reads until there are `length` bytes.
async fn fill(
    stream: &mut (impl AsyncRead + Unpin),
    bytes: &mut Vec<u8>,
    length: usize,
) -> io::Result<()> {
    let had = bytes.len();
    bytes.resize(length, 0);
    stream.read_exact(&mut bytes[had..]).await.map(drop)
}

#[cfg(test)]
mod tests {
    use tokio::io::AsyncWriteExt;

    use super::*;

    const BANNER: &[u8] = b"SSH-2.0-client\r\n";
    const IPV4: [u8; 12] = [192, 0, 2, 1, 192, 0, 2, 2, 0, 7, 0, 22];

    fn block(command: u8, family: u8, rest: &[u8]) -> Vec<u8> {
        [v2::PROTOCOL_PREFIX, &[command, family], &(rest.len() as u16).to_be_bytes(), rest].concat()
    }

    #[tokio::test]
    async fn a_header_gives_its_client_and_leaves_what_follows_however_it_is_split() {
        let most = "ffff:".repeat(7) + "ffff";
        let longest = format!("PROXY UNKNOWN {most} {most} 65535 65535\r\n");
        let ipv6 = [&[0x20, 1, 0xd, 0xb8][..], &[0; 28], &[0, 7, 0, 22]].concat();
        let with_tlvs = [&IPV4[..], b"\x02\0\x03inn\xea\0\0"].concat();
        for (header, client) in [
            (b"PROXY TCP4 192.0.2.1 192.0.2.2 7 22\r\n".into(), Some("192.0.2.1:7")),
            (b"PROXY TCP6 2001:DB8::1 ::1 7 22\r\n".into(), Some("[2001:db8::1]:7")),
            (b"PROXY UNKNOWN\r\n".into(), None),
            (b"PROXY UNKNOWN any thing at all \xff may follow\r\n".into(), None),
            (longest.into_bytes(), None),
            (block(0x21, 0x11, &IPV4), Some("192.0.2.1:7")),
            (block(0x21, 0x11, &with_tlvs), Some("192.0.2.1:7")),
            (block(0x21, 0x21, &ipv6), Some("[2001:db8::]:7")),
            (block(0x20, 0x00, &[]), None),
            (block(0x20, 0x11, &[]), None),
            (block(0x20, 0x11, &IPV4), None),
            (block(0x21, 0x00, &IPV4), None),
            (block(0x21, 0x12, &IPV4), None),
            (block(0x21, 0x31, &[0; 216]), None),
            (block(0x20, 0x00, &[0; LONGEST_BLOCK - FIXED_PART]), None),
        ] {
            for piece in [1, 7, 8192] {
                let ((mut proxy, mut stream), mut rest) = (tokio::io::duplex(piece), Vec::new());
                let sent = [&header, BANNER].concat();
                tokio::spawn(async move { proxy.write_all(&sent).await });
                let found = read(&mut stream).await.unwrap().map(|client| client.to_string());
                stream.read_to_end(&mut rest).await.unwrap();
                assert_eq!((found.as_deref(), &rest[..]), (client, BANNER), "{header:?}");
            }
        }
    }

    #[tokio::test]
    async fn anything_else_is_refused_without_waiting_for_more() {
        for (header, why) in [
            (BANNER.into(), "no PROXY header"),
            (b"proxy TCP4 192.0.2.1 192.0.2.2 7 22\r\n".into(), "no PROXY header"),
            (b"PROXY TCP4 192.0.2.1 192.0.2.2 7 22\n".into(), "malformed"),
            (b"PROXY TCP4 192.0.2.1 192.0.2.2 7 22 \n".into(), "malformed"),
            (b"PROXY TCP4 192.0.2.01 192.0.2.2 7 22\r\n".into(), "malformed"),
            (b"PROXY TCP4 192.0.2.1 192.0.2.2 +7 22\r\n".into(), "malformed"),
            (b"PROXY TCP4 192.0.2.1 192.0.2.2 65536 22\r\n".into(), "malformed"),
            (b"PROXY TCP4 ::1 ::1 7 22\r\n".into(), "malformed"),
            (b"PROXY TCP4 192.0.2.1\r\n".into(), "malformed"),
            (format!("{:107}", "PROXY UNKNOWN").into_bytes(), "longer than 107"),
            (block(0x31, 0x11, &IPV4)[..FIXED_PART].into(), "malformed"),
            (block(0x22, 0x11, &IPV4), "malformed"),
            (block(0x21, 0x41, &IPV4), "malformed"),
            (block(0x21, 0x13, &IPV4), "malformed"),
            (block(0x21, 0x21, &IPV4), "malformed"),
            (block(0x21, 0x11, &[0; LONGEST_BLOCK])[..FIXED_PART].into(), "longer than 4096"),
        ] {
            let fault = read(&mut &header[..]).await.unwrap_err().to_string();
            assert!(fault.contains(why), "{header:?}: {fault}");
        }
    }
}
