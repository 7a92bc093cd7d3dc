//! Just enough of an HTTP server for browser extensions: on loopback, and closed to web pages.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::model::units::{KB, MB, show_size};

/// Competitive Companion posts to all of these. `extension/ports.js` lists them too.
const PORTS: [u16; 7] = [1327, 4244, 6174, 10042, 10043, 10045, 27121];
/// Other tools listen on those ports too, so our extension gets this path before it sends a page.
const GREETING_PATH: &str = "/judge";
const GREETING: &str = "judge listen";
/// A browser sends along the cookies of everything else on localhost.
const LARGEST_HEAD: u64 = 64 * KB;
const LARGEST_BODY: u64 = 64 * MB;
/// The time that a whole request may take.
const TIMEOUT: Duration = Duration::from_secs(10);
const MOST_CONNECTIONS: usize = 256;

/// An HTTP status, and the reason for it.
pub type Refusal = (&'static str, String);

/// A request that has been read or refused, and waits for its answer.
pub struct Post {
    pub body: Result<Vec<u8>, Refusal>,
    stream: TcpStream,
}

impl Post {
    pub fn answer(&mut self, status: &str, text: &str) {
        answer(&self.stream, status, text);
    }
}

/// A failure is ignored. The sender may be gone, as Companion waits for half a second only.
fn answer(mut stream: &TcpStream, status: &str, text: &str) {
    let length = text.len() + 1;
    let response = format!(
        "HTTP/1.1 {status}\r\n\
         Content-Type: text/plain; charset=utf-8\r\n\
         Content-Length: {length}\r\n\
         Connection: close\r\n\
         \r\n\
         {text}\n"
    );
    let _ = stream.set_write_timeout(Some(Duration::from_secs(1)));
    if stream.write_all(response.as_bytes()).is_ok() {
        let _ = stream.shutdown(Shutdown::Write);
    }
}

/// Starts to listen in the background. Gives the port, and the channel on which requests arrive.
pub fn start(port: Option<u16>) -> Result<(u16, Receiver<Post>)> {
    let listener = bind(port)?;
    let port = listener.local_addr()?.port();
    let (sender, receiver) = mpsc::sync_channel(0);
    thread::spawn(move || accept_forever(&listener, sender));
    Ok((port, receiver))
}

fn bind(port: Option<u16>) -> Result<TcpListener> {
    let on_loopback = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    match port {
        Some(port) => on_loopback(port).with_context(|| {
            format!("cannot listen on port {port}; choose another, or leave --port out")
        }),
        None => PORTS.into_iter().find_map(|port| on_loopback(port).ok()).context(
            "all of Competitive Companion's ports are taken; \
             add one in its settings and give it as --port",
        ),
    }
}

/// Each connection gets a thread, so that one which stalls holds up no other.
fn accept_forever(listener: &TcpListener, sender: SyncSender<Post>) {
    // Each of those threads holds a reference, so the references count the open connections.
    let sender = Arc::new(sender);
    for stream in listener.incoming() {
        let Ok(stream) = stream else {
            // Most likely we are out of file descriptors, until a stalled request times out.
            thread::sleep(Duration::from_millis(100));
            continue;
        };
        if Arc::strong_count(&sender) <= MOST_CONNECTIONS {
            let sender = Arc::clone(&sender);
            let _ = thread::Builder::new().spawn(move || serve(stream, &sender));
        }
    }
}

fn serve(stream: TcpStream, sender: &SyncSender<Post>) -> io::Result<()> {
    let deadline = Instant::now() + TIMEOUT;
    let mut connection = Connection { stream: stream.try_clone()?, deadline };
    // A browser opens spare connections that it never uses. One that sends nothing is no request.
    let mut received = vec![0];
    connection.read_exact(&mut received)?;
    match read_head(&mut received, &mut connection) {
        Ok(Head { is_greeting: true, .. }) => answer(&stream, "200 OK", GREETING),
        head => {
            let body = head.and_then(|head| read_body(&head, &received, &mut connection));
            let _ = sender.send(Post { body, stream });
        }
    }
    // Closing with data unread would reset the connection, and the answer would be lost.
    io::copy(&mut connection.take(2 * LARGEST_BODY), &mut io::sink())?;
    Ok(())
}

/// A stream whose reads fail from the deadline on.
struct Connection {
    stream: TcpStream,
    deadline: Instant,
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let time_left = self.deadline.saturating_duration_since(Instant::now());
        // A timeout of zero is an error, which is what is wanted here.
        self.stream.set_read_timeout(Some(time_left))?;
        self.stream.read(buffer)
    }
}

/// What the request line and the headers of an acceptable request say.
struct Head {
    size: usize,
    body_size: u64,
    /// Whether the sender waits for our consent before it sends the body.
    expects_continue: bool,
    /// Whether the sender only asks what listens here.
    is_greeting: bool,
}

/// `received` is what has been read of the request so far. It may gain the start of the body.
fn read_head(received: &mut Vec<u8>, connection: &mut Connection) -> Result<Head, Refusal> {
    loop {
        if let Some(head) = parse_head(received)? {
            return Ok(head);
        }
        let mut block = [0; 8192];
        match connection.read(&mut block) {
            Ok(0) | Err(_) => return Err(cut_short()),
            Ok(length) => received.extend_from_slice(&block[..length]),
        }
    }
}

fn read_body(
    head: &Head,
    received: &[u8],
    connection: &mut Connection,
) -> Result<Vec<u8>, Refusal> {
    if head.expects_continue {
        connection.stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n").map_err(|_| cut_short())?;
    }
    let mut body = Vec::new();
    let mut rest = received[head.size..].chain(connection).take(head.body_size);
    match rest.read_to_end(&mut body) {
        Ok(size) if size as u64 == head.body_size => Ok(body),
        _ => Err(cut_short()),
    }
}

fn cut_short() -> Refusal {
    ("408 Request Timeout", "the request stopped halfway".to_owned())
}

/// Gives `None` while the head is incomplete.
fn parse_head(received: &[u8]) -> Result<Option<Head>, Refusal> {
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut headers);
    match request.parse(received) {
        Ok(httparse::Status::Complete(size)) => {
            check_origin(&request)?;
            let is_greeting = request.method == Some("GET") && request.path == Some(GREETING_PATH);
            let body_size = if is_greeting { 0 } else { posted_size(&request)? };
            let expects_continue = header_values(&request, "expect").next().is_some();
            Ok(Some(Head { size, body_size, expects_continue, is_greeting }))
        }
        Ok(httparse::Status::Partial) if received.len() as u64 <= LARGEST_HEAD => Ok(None),
        Ok(httparse::Status::Partial) => {
            let reason = format!("its headers are over {}", show_size(LARGEST_HEAD));
            Err(("431 Request Header Fields Too Large", reason))
        }
        Err(flaw) => Err(("400 Bad Request", format!("it is not HTTP: {flaw}"))),
    }
}

/// The values of the headers with this name, in lower case.
fn header_values(request: &httparse::Request, name: &str) -> impl Iterator<Item = String> {
    let named = request.headers.iter().filter(move |header| header.name.eq_ignore_ascii_case(name));
    named.map(|header| String::from_utf8_lossy(header.value).trim().to_lowercase())
}

fn check_origin(request: &httparse::Request) -> Result<(), Refusal> {
    // A browser names the sender of every POST. Only a program of the user's own names none.
    for origin in header_values(request, "origin") {
        let is_extension =
            origin.split_once("://").is_some_and(|(scheme, _)| scheme.ends_with("-extension"));
        if !is_extension {
            return Err(("403 Forbidden", format!("it comes from a web page, {origin:.80}")));
        }
    }
    Ok(())
}

fn posted_size(request: &httparse::Request) -> Result<u64, Refusal> {
    if request.method != Some("POST") {
        let reason = "this is `judge listen`, which takes only problems that are posted";
        return Err(("405 Method Not Allowed", reason.to_owned()));
    }
    let stated = header_values(request, "content-length").next().unwrap_or_default();
    let Ok(size) = stated.parse::<u128>() else {
        return Err(("411 Length Required", "it does not state its length".to_owned()));
    };
    if size > u128::from(LARGEST_BODY) {
        let reason = format!("it is over the limit of {}", show_size(LARGEST_BODY));
        return Err(("413 Content Too Large", reason));
    }
    Ok(size as u64)
}
