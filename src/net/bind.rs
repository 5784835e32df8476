//! Opening a port.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr};

use socket2::{Domain, Socket, Type};
use tokio::net::TcpListener;

#[derive(Debug, thiserror::Error)]
pub enum ListenError {
    #[error("Port {0} is already in use by another program.")]
    Taken(u16),
    #[error("Port {0} needs root.")]
    Forbidden(u16),
    #[error("Cannot listen on {0}: {1}.")]
    Other(SocketAddr, io::Error),
}

impl ListenError {
    fn of(address: SocketAddr, fault: io::Error) -> Self {
        match fault.kind() {
            ErrorKind::AddrInUse => Self::Taken(address.port()),
            ErrorKind::PermissionDenied => Self::Forbidden(address.port()),
            _ => Self::Other(address, fault),
        }
    }
}

/// `[::]` takes IPv4 too, and on a machine without IPv6 takes that alone.
pub fn bind(address: SocketAddr) -> Result<TcpListener, ListenError> {
    let socket = claim(address)?;
    let listener = socket.listen(4096).and_then(|()| TcpListener::from_std(socket.into()));
    listener.map_err(|fault| ListenError::of(address, fault))
}

/// Whether [`bind`] would work. Nothing listens meanwhile.
pub fn try_bind(address: SocketAddr) -> Result<(), ListenError> {
    claim(address).map(drop)
}

fn claim(address: SocketAddr) -> Result<Socket, ListenError> {
    let everywhere = address.is_ipv6() && address.ip().is_unspecified();
    socket_at(address).or_else(|fault| match ListenError::of(address, fault) {
        ListenError::Other(..) if everywhere => {
            claim((Ipv4Addr::UNSPECIFIED, address.port()).into())
        }
        fault => Err(fault),
    })
}

fn socket_at(address: SocketAddr) -> io::Result<Socket> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    Ok(socket)
}
