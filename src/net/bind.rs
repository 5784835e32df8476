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

/// `[::]` takes IPv4 too, and on a machine without IPv6 takes that alone.
pub fn bind(address: SocketAddr) -> Result<TcpListener, ListenError> {
    let everywhere = address.is_ipv6() && address.ip().is_unspecified();
    listen(address).or_else(|fault| match fault.kind() {
        ErrorKind::AddrInUse => Err(ListenError::Taken(address.port())),
        ErrorKind::PermissionDenied => Err(ListenError::Forbidden(address.port())),
        _ if everywhere => bind((Ipv4Addr::UNSPECIFIED, address.port()).into()),
        _ => Err(ListenError::Other(address, fault)),
    })
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(4096)?;
    TcpListener::from_std(socket.into())
}
