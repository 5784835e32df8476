//! Clients of the web door that block: one request, or a WebSocket.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{HandshakeError, Message, WebSocket};

use super::{PATIENCE, Tavern};

pub type Headers<'a> = &'a [(&'static str, &'a str)];

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    head: String,
    pub body: String,
}

impl Response {
    pub fn header(&self, name: &str) -> &str {
        let mut headers = self.head.lines().filter_map(|line| line.split_once(": "));
        headers.find(|(key, _)| *key == name).map_or("", |(_, value)| value)
    }

    /// The cookie that was set, as a browser would send it back.
    pub fn cookie(&self) -> String {
        self.header("set-cookie").split(';').next().unwrap().into()
    }
}

impl Tavern {
    pub fn connect_to_web(&self) -> TcpStream {
        let address = self.opening.iter().find_map(|line| line.strip_prefix("web on "));
        let stream = TcpStream::connect(address.unwrap()).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    pub fn get(&self, path: &str, headers: Headers) -> Response {
        let headers = headers.iter().map(|(name, value)| format!("{name}: {value}\r\n"));
        let request =
            format!("GET {path} HTTP/1.1\r\nHost: here\r\n{}\r\n", String::from_iter(headers));
        let (mut stream, mut answer) = (self.connect_to_web(), Vec::new());
        // A request that is refused halfway is cut off.
        let _ = stream.write_all(request.as_bytes());
        let _ = stream.read_to_end(&mut answer);
        let answer = String::from_utf8_lossy(&answer);
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        Response { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    /// Fails with the status of the refusal.
    pub fn socket(&self, path: &str, headers: Headers) -> Result<Socket, u16> {
        let mut request = format!("ws://here{path}").into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        match tungstenite::client(request, self.connect_to_web()) {
            Ok((socket, _)) => Ok(Socket { socket, heard: Vec::new() }),
            Err(HandshakeError::Failure(tungstenite::Error::Http(no))) => Err(no.status().into()),
            Err(fault) => panic!("{fault}"),
        }
    }

    /// The socket of a phone's page, whose first message has the fields of `hello` too.
    pub fn page(&self, headers: Headers, hello: Value) -> Socket {
        let html = self.get("/", &[]).body;
        let version = html.split("data-version=\"").nth(1).unwrap().split('"').next();
        let mut first = json!({ "version": version, "view": "screen", "size": [44, 38] });
        first.as_object_mut().unwrap().extend(hello.as_object().unwrap().clone());
        let mut socket = self.socket("/socket", headers).unwrap();
        socket.send(first);
        socket
    }
}

pub struct Socket {
    pub socket: WebSocket<TcpStream>,
    /// Every message that has been read.
    pub heard: Vec<Value>,
}

impl Socket {
    /// Says nothing if the visit is over, which shows in what is then read.
    pub fn send(&mut self, message: impl ToString) -> &mut Self {
        let _ = self.socket.send(Message::text(message.to_string()));
        self
    }

    /// `None` once the socket has closed.
    #[track_caller]
    pub fn message(&mut self) -> Option<Value> {
        loop {
            match self.socket.read() {
                Ok(Message::Text(text)) => {
                    self.heard.push(serde_json::from_str(&text).unwrap());
                    return self.heard.last().cloned();
                }
                Ok(_) => {}
                Err(tungstenite::Error::Io(fault))
                    if fault.kind() == std::io::ErrorKind::WouldBlock =>
                {
                    panic!("nothing more came after {:?}", self.heard.last())
                }
                Err(_) => return None,
            }
        }
    }

    #[track_caller]
    pub fn until(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        while let Some(message) = self.message() {
            if wanted(&message) {
                return message;
            }
        }
        panic!("closed after {:?}", self.heard.last());
    }

    /// The next message that holds this text anywhere.
    #[track_caller]
    pub fn told(&mut self, text: &str) -> Value {
        self.until(|message| message.to_string().contains(text))
    }
}
