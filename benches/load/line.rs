//! A slow line: a local proxy, whose connections share one narrow pipe each way.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::io::{self, AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

use crate::Result;
use crate::client::Doors;

pub const ROUND_TRIP: Duration = Duration::from_millis(200);
const BITS_A_SECOND: f64 = 256_000.0;
const SEGMENT: usize = 1460;
/// Small, so that what the line cannot carry yet waits on the server's side of it.
const RECEIVE_BUFFER: u32 = 4096;

/// It closes when it is dropped.
pub struct Line {
    pub doors: Doors,
    _tasks: JoinSet<io::Result<()>>,
}

/// When all that has been put in will have gone through.
type Pipe = Arc<Mutex<Instant>>;

impl Line {
    pub async fn to(server: Doors) -> Result<Self> {
        let (pipes, mut tasks) =
            ([(); 2].map(|()| Pipe::new(Instant::now().into())), JoinSet::new());
        let mut open = async |door| {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
            let address = listener.local_addr()?;
            tasks.spawn(accept(listener, door, pipes.clone()));
            io::Result::Ok(address)
        };
        let doors = Doors { ssh: open(server.ssh).await?, web: open(server.web).await? };
        Ok(Self { doors, _tasks: tasks })
    }
}

async fn accept(listener: TcpListener, door: SocketAddr, [up, down]: [Pipe; 2]) -> io::Result<()> {
    let mut connections = JoinSet::new();
    loop {
        let ((client, _), server) = (listener.accept().await?, TcpSocket::new_v4()?);
        server.set_recv_buffer_size(RECEIVE_BUFFER)?;
        let halves = |stream: TcpStream| stream.set_nodelay(true).map(|()| stream.into_split());
        let (client, server) = (halves(client)?, halves(server.connect(door).await?)?);
        connections.spawn(carry(client.0, server.1, up.clone()));
        connections.spawn(carry(server.0, client.1, down.clone()));
    }
}

async fn carry(mut from: OwnedReadHalf, mut to: OwnedWriteHalf, pipe: Pipe) -> io::Result<()> {
    let (sender, mut in_flight) = mpsc::unbounded_channel();
    let sending = async move {
        let mut segment = [0; SEGMENT];
        while let Ok(bytes @ 1..) = from.read(&mut segment).await {
            let through = take_turn(&pipe, bytes);
            let _ = sender.send((through + ROUND_TRIP / 2, segment[..bytes].to_vec()));
            sleep_until(through).await;
        }
        Ok(())
    };
    let arriving = async move {
        while let Some((arrives, segment)) = in_flight.recv().await {
            sleep_until(arrives).await;
            to.write_all(&segment).await?;
        }
        Ok(())
    };
    tokio::try_join!(sending, arriving).map(drop)
}

/// Returns when these bytes will have gone through.
fn take_turn(pipe: &Pipe, bytes: usize) -> Instant {
    let mut free_at = pipe.lock();
    let takes = Duration::from_secs_f64(8.0 * bytes as f64 / BITS_A_SECOND);
    *free_at = Instant::now().max(*free_at) + takes;
    *free_at
}
